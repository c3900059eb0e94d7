//! The keeper of the lantern.

use super::animation::Flipbook;
use super::body::{self, Body};
use super::combat::{Blow, Health};
use super::enemies::Enemy;
use crate::look;
use footlight::prelude::*;

const SPEED: f32 = 72.0;
const SWING_SECONDS: f32 = 0.24;
/// The swing hits all within this of a point that is this far ahead.
const REACH: (f32, f32) = (16.0, 10.0);
/// The directions of the rows of `hero.png`.
const FACINGS: [Vec2; 4] = [Vec2::Y, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X];

#[derive(Clone, Debug, Default)]
pub struct Hero {
    /// An index into `FACINGS`.
    facing: usize,
    /// Seconds left of the swing.
    swinging: f32,
}

pub fn spawn(cx: &mut Context, position: Vec2) -> NodeId {
    let node = Node::new("hero").position(position).z(position.y);
    let hero = cx.scene.spawn(node, (Hero::default(), Body::default(), Health::new(4, 1.0)));
    let light = look::glow(cx, 0.45);
    cx.scene.spawn(Node::new("light").child_of(hero).at(0.0, -4.0).z(-12.0), light);
    let sprite = Sprite::new(cx.assets.load("hero.png")).region(Region::cell(0, 0, 16, 16));
    body::dress(cx, hero, sprite);
    hero
}

/// The hero's node and place, while the hero lives.
pub fn find(scene: &Scene) -> Option<(NodeId, Vec2)> {
    scene
        .read::<(NodeId, &Transform)>()
        .with::<Hero>()
        .next()
        .map(|(node, transform)| (node, transform.position))
}

pub fn steer(cx: &mut Context) {
    let direction = cx.input.vector("move_x", "move_y");
    for (hero, body) in cx.scene.query::<(&mut Hero, &mut Body)>() {
        body.walk = direction * if hero.swinging > 0.0 { SPEED / 3.0 } else { SPEED };
        // On a diagonal the hero goes on facing the same way.
        for (facing, way) in FACINGS.iter().enumerate() {
            if hero.swinging == 0.0
                && way.dot(direction) > FACINGS[hero.facing].dot(direction) + 0.1
            {
                hero.facing = facing;
            }
        }
    }
}

pub fn swing(cx: &mut Context) {
    let Some((node, from)) = find(cx.scene) else { return };
    let Some(hero) = cx.scene.get_mut::<Hero>(node) else { return };
    hero.swinging = (hero.swinging - cx.time.dt).max(0.0);
    let (ahead, starts) = (FACINGS[hero.facing], hero.swinging == 0.0 && cx.input.pressed("act"));
    if !starts && hero.swinging == 0.0 {
        return;
    }
    if starts {
        hero.swinging = SWING_SECONDS;
        let first = Region::cell(0, 0, 32, 32);
        let arc = Node::new("swing")
            .child_of(node)
            .position(ahead * 4.0 - vec2(0.0, 4.0))
            .rotation(ahead.to_angle())
            .z(8.0);
        let sprite = Sprite::new(cx.assets.load("swing.png")).region(first);
        cx.scene.spawn(arc, (sprite, Flipbook::once(first, 3, SWING_SECONDS)));
    }
    for (target, transform) in cx.scene.query::<(NodeId, &Transform)>().with::<Enemy>() {
        if transform.position.distance(from + ahead * REACH.1) < REACH.0 {
            cx.events.send(Blow { target, from });
        }
    }
}

/// Picks the cell of the sheet: two for standing, four for walking and one for the swing.
pub fn pose(cx: &mut Context) {
    let Some((node, hero, body)) = cx.scene.read::<(NodeId, &Hero, &Body)>().next() else { return };
    let column = match (hero.swinging > 0.0, body.walk != Vec2::ZERO) {
        (true, _) => 6,
        (false, true) => 2 + (cx.time.elapsed() * 9.0) as u32 % 4,
        (false, false) => (cx.time.elapsed() * 1.5) as u32 % 2,
    };
    let cell = Region::cell(column, hero.facing as u32, 16, 16);
    if let Some(sprite) =
        cx.scene.find_child(node, "body").and_then(|body| cx.scene.get_mut::<Sprite>(body))
    {
        sprite.region = Some(cell);
    }
}
