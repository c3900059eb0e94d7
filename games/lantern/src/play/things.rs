//! What stands still: things to pick up, chests, lamps, the beacon and its warden.

use super::{effects, hero};
use crate::{Foe, Item, look};
use footlight::prelude::*;

const PICKUP_RANGE: f32 = 11.0;

/// A component of what can be picked up, and the event of its being so.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub enum Pickup {
    Ember,
    Heart,
}

pub fn spawn_pickup(cx: &mut Context, object: &MapObject, pickup: Pickup) -> Result {
    let animation = Animation::new(look::sheet(cx, "pickups"), &object.class);
    cx.scene.insert_all(object.node, (pickup, animation));
    if pickup == Pickup::Ember {
        effects::light(cx, object.node, 0.5, 0.5);
    }
    Ok(())
}

pub fn pick_up(cx: &mut Context) {
    let Some((_, feet)) = hero::find(cx.scene) else { return };
    // A heart is left for when it is needed.
    let hurt = hero::is_hurt(cx.scene);
    let found = cx.scene.read::<(NodeId, &Transform, &Pickup)>().find(|(_, at, pickup)| {
        at.position.distance(feet) < PICKUP_RANGE && (hurt || **pickup != Pickup::Heart)
    });
    let Some((node, &Transform { position, .. }, &pickup)) = found else { return };
    cx.scene.despawn(node);
    cx.events.send(pickup);
    effects::sparks(cx, position, 16);
    match pickup {
        Pickup::Ember => _ = cx.audio().play("sound/pickup-ember.ogg"),
        Pickup::Heart => hero::heal(cx, 1),
    }
}

/// A chest that is still shut, and the event of its being opened.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Chest(pub Item);

pub fn spawn_chest(cx: &mut Context, chest: &MapObject) -> Result {
    let name: String = chest.get("item")?;
    let item = Item::named(&name).ok_or_else(|| chest.properties.error("item", "is no item"))?;
    let animation = Animation::new(look::sheet(cx, "chest"), "shut");
    cx.scene.insert_all(chest.node, (Chest(item), animation));
    Ok(())
}

/// A touch opens a chest, and so does a swing.
pub fn open_chests(cx: &mut Context) {
    let Some((_, feet)) = hero::find(cx.scene) else { return };
    let swing = cx.events.read::<hero::Swing>().last();
    let found = cx.scene.read::<(NodeId, &Transform, &Chest)>().find(|(_, at, _)| {
        at.position.distance(feet) < PICKUP_RANGE || swing.is_some_and(|it| it.reaches(at.position))
    });
    let Some((node, &Transform { position, .. }, &chest)) = found else { return };
    cx.scene.remove::<Chest>(node);
    cx.events.send(chest);
    effects::play(cx.scene, node, "open");
    let icon = look::icon(cx, chest.0.name);
    let rise = Tween::move_by(vec2(0.0, -22.0), 0.4).ease(Ease::OutBack).then(Tween::wait(0.8));
    let prize = Node::new("prize").position(position).z(effects::OVERHEAD);
    cx.scene.spawn(prize, (icon, rise.then(Tween::fade_to(0.0, 0.3)).despawn()));
    cx.audio().play("sound/chest.ogg");
}

pub fn spawn_warden(cx: &mut Context, warden: &MapObject) -> Result {
    let name: String = warden.get("foe")?;
    let foe = Foe::named(&name).ok_or_else(|| warden.properties.error("foe", "is no foe"))?;
    let animation = Animation::new(look::sheet(cx, "wardens"), foe.name);
    cx.scene.insert_all(warden.node, (foe, animation));
    effects::light(cx, warden.node, 0.5, 0.3);
    Ok(())
}

pub fn spawn_lamp(cx: &mut Context, lamp: &MapObject) -> Result {
    effects::light(cx, lamp.node, 0.5, 0.4);
    Ok(())
}

pub fn spawn_beacon(cx: &mut Context, beacon: &MapObject) -> Result {
    let animation = Animation::new(look::sheet(cx, "beacon"), "cold");
    cx.scene.insert(beacon.node, animation);
    Ok(())
}

pub fn light_beacon(cx: &mut Context, beacon: NodeId) {
    effects::play(cx.scene, beacon, "lit");
    let sparks = Particles::stream(40.0).area(Area::Circle(8.0)).gravity(0.0, -40.0);
    let sparks = sparks.speed(5.0..25.0).colors([look::CREAM, look::AMBER, look::CRIMSON]);
    let flame = Node::new("flame").child_of(beacon).at(0.0, -30.0);
    let flame = cx.scene.spawn(flame, sparks.sizes([1.0]));
    effects::light(cx, flame, 2.0, 0.8);
    effects::jolt(cx, 0.7, 0.8);
    cx.audio().play("sound/beacon-light.ogg");
}
