//! What stands still: things to pick up, lamps, and the beacon.

use super::{Health, effects, hero};
use crate::look;
use footlight::prelude::*;

const PICKUP_RANGE: f32 = 11.0;

/// A component of what can be picked up, and the event of its being so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pickup {
    Ember,
    Heart,
}

pub fn spawn_pickup(cx: &mut Context, object: &MapObject, pickup: Pickup) -> Result {
    let animation = Animation::new(look::sheet(cx, "pickups"), &object.class);
    cx.scene.insert(object.node, pickup);
    cx.scene.insert(object.node, animation);
    if pickup == Pickup::Ember {
        effects::light(cx, object.node, 0.5, 0.5);
    }
    Ok(())
}

pub fn pick_up(cx: &mut Context) {
    let Some((hero, feet)) = hero::find(cx.scene) else { return };
    // A heart is left for when it is needed.
    let hurt = cx.scene.get::<Health>(hero).is_some_and(|health| health.left < health.most);
    let found = cx.scene.read::<(NodeId, &Transform, &Pickup)>().find(|(_, at, pickup)| {
        at.position.distance(feet) < PICKUP_RANGE && (hurt || **pickup != Pickup::Heart)
    });
    let Some((node, &Transform { position, .. }, &pickup)) = found else { return };
    cx.scene.despawn(node);
    cx.events.send(pickup);
    effects::sparks(cx, position, 16);
    if pickup == Pickup::Ember {
        cx.audio().play("sound/pickup-ember.ogg");
    } else if let Some(health) = cx.scene.get_mut::<Health>(hero) {
        health.left += 1;
        cx.audio().play("sound/pickup-heart.ogg");
    }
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
    if let Some(animation) = cx.scene.get_mut::<Animation>(beacon) {
        animation.play("lit");
    }
    let sparks = Particles::stream(40.0).area(Area::Circle(8.0)).gravity(0.0, -40.0);
    let sparks = sparks.speed(5.0..25.0).colors([look::CREAM, look::AMBER, look::CRIMSON]);
    let flame = Node::new("flame").child_of(beacon).at(0.0, -30.0);
    let flame = cx.scene.spawn(flame, sparks.sizes([1.0]));
    effects::light(cx, flame, 2.0, 0.8);
    effects::jolt(cx, 0.7, 0.8);
    cx.audio().play("sound/beacon-light.ogg");
}

pub fn is_near(scene: &Scene, a: NodeId, b: NodeId, range: f32) -> bool {
    scene.world(a).zip(scene.world(b)).is_some_and(|(a, b)| a.position.distance(b.position) < range)
}
