//! Enemies, which patrol until they see the hero, and then hunt.

use super::body::{self, Body};
use super::combat::{self, Blow, Health};
use super::{effects, hero};
use crate::look;
use footlight::maps::Shape;
use footlight::prelude::*;

const BITE_RANGE: f32 = 9.0;
/// For how long an enemy follows a hero who is out of its sight.
const GRUDGE_SECONDS: f32 = 2.0;

/// A kind of enemy. Speeds are in pixels a second.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Breed {
    health: u32,
    stroll: f32,
    chase: f32,
    sight: f32,
}

pub const SHADE: Breed = Breed { health: 3, stroll: 22.0, chase: 42.0, sight: 64.0 };
pub const MOTH: Breed = Breed { health: 2, stroll: 34.0, chase: 60.0, sight: 52.0 };
pub const WIGHT: Breed = Breed { health: 4, stroll: 16.0, chase: 34.0, sight: 84.0 };
pub const WISP: Breed = Breed { health: 1, stroll: 40.0, chase: 68.0, sight: 72.0 };

#[derive(Clone, Debug, Describe)]
pub struct Enemy {
    breed: Breed,
    /// Walked round and round, from the first.
    patrol: Vec<Vec2>,
    /// While this runs, it is after the hero.
    grudge: Timer,
    /// The corner of its route that it is heading for, and when to look for the route again.
    heading: Vec2,
    rethink: Timer,
}

impl Enemy {
    /// One from a save that was edited may not be.
    pub fn is_sound(&self) -> bool {
        !self.patrol.is_empty()
    }
}

/// Makes `object` an enemy that walks its polyline, or else stands where it is.
pub fn spawn(cx: &mut Context, object: &MapObject, breed: Breed) -> Result {
    let mut patrol = match &object.shape {
        Shape::Polyline(points) => points.iter().map(|&point| object.position + point).collect(),
        _ => Vec::new(),
    };
    if patrol.first() != patrol.last() {
        patrol.extend(patrol.clone().into_iter().rev());
    }
    patrol.push(object.position);
    let (grudge, rethink) = (Timer::default(), Timer::every(0.2));
    let animation = Animation::new(look::sheet(cx, &object.class), "move");
    cx.scene
        .insert(object.node, Enemy { breed, patrol, grudge, heading: object.position, rethink });
    cx.scene.insert_all(object.node, (Body::default(), Health::new(breed.health), animation));
    combat::spawn_bar(cx, object.node);
    Ok(())
}

pub fn think(cx: &mut Context) {
    let Some(walls) = body::layer(cx.scene, "walls") else { return };
    let (walls, hero) = (walls.obstacles(), hero::find(cx.scene).map(|(_, position)| position));
    for (transform, enemy, body, health) in
        cx.scene.query::<(&Transform, &mut Enemy, &mut Body, &Health)>()
    {
        let here = transform.position;
        enemy.grudge.tick(cx.time);
        if hero.is_some_and(|at| at.distance(here) < enemy.breed.sight && walls.sees(here, at)) {
            enemy.grudge = Timer::once(GRUDGE_SECONDS);
        }
        if enemy.patrol[0].distance(here) < 2.0 {
            enemy.patrol.rotate_left(1);
        }
        let (goal, speed) = match hero {
            Some(hero) if !enemy.grudge.is_done() => (hero, enemy.breed.chase),
            _ => (enemy.patrol[0], enemy.breed.stroll),
        };
        if enemy.rethink.tick(cx.time) {
            let route = walls.route(body::feet(here), goal, Pathfinder::eight_ways().limit(600));
            enemy.heading = route.ok().and_then(|route| route.first().copied()).unwrap_or(goal);
        }
        let speed = if health.is_reeling() { 0.0 } else { speed };
        body.walk = (enemy.heading - here).clamp_length_max(1.0) * speed;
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
    for node in Vec::from_iter(cx.scene.read::<NodeId>().with::<Enemy>()) {
        effects::vanish(cx, node);
    }
}
