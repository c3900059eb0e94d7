//! Shades and moths, which patrol until they see the hero.

use super::animation::{self, Flipbook};
use super::body::{self, Body, Walls};
use super::combat::{self, Blow, Health};
use super::hero;
use footlight::formats::tiled::{Object, Shape};
use footlight::prelude::*;

const BITE_RANGE: f32 = 9.0;

pub struct Breed {
    tag: &'static str,
    health: u32,
    /// Pixels a second, on patrol and in a chase.
    speeds: (f32, f32),
    sight: f32,
    /// Frames a second.
    flutter: f32,
}

pub const SHADE: Breed =
    Breed { tag: "shade", health: 3, speeds: (22.0, 42.0), sight: 64.0, flutter: 6.0 };
pub const MOTH: Breed =
    Breed { tag: "moth", health: 2, speeds: (34.0, 60.0), sight: 52.0, flutter: 14.0 };

#[derive(Clone, Debug)]
pub struct Enemy {
    speeds: (f32, f32),
    sight: f32,
    /// Walked round and round.
    route: Vec<Vec2>,
    next: usize,
    /// Corners of the way back to the route after a chase, the nearest last.
    trail: Vec<Vec2>,
}

/// Spawns an enemy that walks the polyline of `object`, or else stands where it is.
pub fn spawn(cx: &mut Context, object: &Object, breed: &Breed) {
    let mut route = vec![object.position];
    if let Shape::Polyline(points) = &object.shape {
        route.extend(points.iter().map(|&point| object.position + point));
    }
    if route.first() != route.last() {
        route.extend(route.clone().into_iter().rev());
    }
    let enemy =
        Enemy { speeds: breed.speeds, sight: breed.sight, route, next: 0, trail: Vec::new() };
    let node = Node::new(breed.tag).position(object.position).z(object.position.y);
    let node = cx.scene.spawn(node, (enemy, Body::default(), Health::new(breed.health, 0.3)));

    let first = Region::cell(0, 0, 16, 16);
    let sprite = Sprite::new(cx.assets.load(&format!("{}.png", breed.tag))).region(first);
    let (picture, flutter) =
        (body::dress(cx, node, sprite), Flipbook::looping(cx, first, 4, breed.flutter));
    cx.scene.insert(picture, flutter);
    combat::spawn_bar(cx, node);
}

pub fn think(cx: &mut Context) {
    let Some(walls) = cx.state.get::<Walls>() else { return };
    let hero = hero::find(cx.scene).map(|(_, position)| position);
    for (transform, enemy, body, health) in
        cx.scene.query::<(&Transform, &mut Enemy, &mut Body, &Health)>()
    {
        let here = transform.position;
        let seen =
            hero.filter(|&hero| hero.distance(here) < enemy.sight && walls.is_clear(here, hero));
        if seen.is_some() && enemy.trail.last().is_none_or(|last| last.distance(here) > 12.0) {
            enemy.trail.push(here);
        }
        let goal = enemy.trail.last().copied().unwrap_or(enemy.route[enemy.next]);
        if seen.is_none() && goal.distance(here) < 2.0 && enemy.trail.pop().is_none() {
            enemy.next = (enemy.next + 1) % enemy.route.len();
        }
        let (goal, speed) = seen.map_or((goal, enemy.speeds.0), |hero| (hero, enemy.speeds.1));
        body.walk = if health.is_reeling() {
            Vec2::ZERO
        } else {
            (goal - here).clamp_length_max(1.0) * speed
        };
    }
}

pub fn bite(cx: &mut Context) {
    let Some((target, hero)) = hero::find(cx.scene) else { return };
    for (transform, health) in cx.scene.query::<(&Transform, &Health)>().with::<Enemy>() {
        if transform.position.distance(hero) < BITE_RANGE && !health.is_reeling() {
            cx.events.send(Blow { target, from: transform.position });
        }
    }
}

/// Every enemy goes up in smoke.
pub fn banish(cx: &mut Context) {
    let enemies = cx.scene.read::<(NodeId, &Transform)>().with::<Enemy>();
    for (node, position) in
        enemies.map(|(node, transform)| (node, transform.position)).collect::<Vec<_>>()
    {
        cx.scene.despawn(node);
        animation::puff(cx, position);
    }
}
