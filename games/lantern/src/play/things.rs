//! What stands still: things to pick up, lamps, and the beacon.

use super::animation::Flipbook;
use super::{Health, OVERHEAD, body, hero};
use crate::look;
use footlight::prelude::*;

const PICKUP_RANGE: f32 = 11.0;
/// Far enough behind a thing to be under anyone who stands in its light.
const BEHIND: f32 = -12.0;

/// A component of what can be picked up, and the event of its being so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pickup {
    Ember,
    Heart,
}

pub fn spawn_pickup(cx: &mut Context, position: Vec2, pickup: Pickup) {
    let (tag, cell) =
        if pickup == Pickup::Ember { ("ember", look::EMBER) } else { ("heart", look::HEART) };
    let node = cx.scene.spawn(Node::new(tag).position(position).z(position.y), (pickup,));
    let sprite = look::item(cx, cell);
    let picture = body::dress(cx, node, sprite);
    if pickup == Pickup::Ember {
        let (flicker, light) = (Flipbook::looping(cx, cell, 4, 8.0), look::glow(cx, 0.5));
        cx.scene.insert(picture, flicker);
        cx.scene.spawn(
            Node::new("light").child_of(node).at(0.0, -4.0).scale(0.5, 0.5).z(BEHIND),
            light,
        );
    }
}

pub fn pick_up(cx: &mut Context) {
    let Some((hero, feet)) = hero::find(cx.scene) else { return };
    let hurt = cx.scene.get::<Health>(hero).is_some_and(|health| health.left < health.most);
    let mut near = cx
        .scene
        .read::<(NodeId, &Transform, &Pickup)>()
        .filter(|(_, at, _)| at.position.distance(feet) < PICKUP_RANGE);
    // A heart is left for when it is needed.
    let Some((node, _, &pickup)) = near.find(|(.., pickup)| hurt || **pickup != Pickup::Heart)
    else {
        return;
    };
    cx.commands.despawn(node);
    cx.events.send(pickup);
    if let (Pickup::Heart, Some(health)) = (pickup, cx.scene.get_mut::<Health>(hero)) {
        health.left += 1;
    }
}

pub fn spawn_lamp(cx: &mut Context, position: Vec2) {
    let light = look::glow(cx, 0.4);
    cx.scene.spawn(Node::new("lamp").position(position).scale(0.5, 0.5).z(OVERHEAD + 1.0), light);
}

pub fn spawn_beacon(cx: &mut Context, foot: Vec2) -> NodeId {
    let sprite = Sprite::new(cx.assets.load("beacon.png"))
        .region(Region::cell(0, 0, 32, 48))
        .anchor(0.5, 1.0);
    cx.scene.spawn(Node::new("beacon").position(foot).z(foot.y), sprite)
}

pub fn light_beacon(cx: &mut Context, beacon: NodeId) {
    let (flames, light) =
        (Flipbook::looping(cx, Region::cell(1, 0, 32, 48), 4, 9.0), look::glow(cx, 0.8));
    cx.scene.insert(beacon, flames);
    cx.scene.spawn(
        Node::new("light").child_of(beacon).at(0.0, -30.0).scale(2.0, 2.0).z(BEHIND * 4.0),
        light,
    );
}

pub fn is_near(scene: &Scene, a: NodeId, b: NodeId, range: f32) -> bool {
    scene.world(a).zip(scene.world(b)).is_some_and(|(a, b)| a.position.distance(b.position) < range)
}
