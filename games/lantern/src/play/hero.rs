//! The keeper of the lantern.

use super::body::{self, Body};
use super::combat::{Blow, Health};
use super::effects;
use super::enemies::Enemy;
use crate::{Bag, look};
use footlight::prelude::*;

const SPEED: f32 = 72.0;
/// How quickly the hero can change speed on ice, in pixels a second, each second.
const ICE_GRIP: f32 = 130.0;
const HEARTS: u32 = 4;
const SWING_SECONDS: f32 = 0.24;
/// The swing hits all within this of a point that is this far ahead.
const REACH: (f32, f32) = (16.0, 10.0);
/// Each way that the hero can face, with its clips for standing, walking and swinging.
const FACINGS: [(Vec2, [&str; 3]); 4] = [
    (Vec2::Y, ["stand_down", "walk_down", "swing_down"]),
    (Vec2::NEG_Y, ["stand_up", "walk_up", "swing_up"]),
    (Vec2::NEG_X, ["stand_left", "walk_left", "swing_left"]),
    (Vec2::X, ["stand_right", "walk_right", "swing_right"]),
];

#[derive(Clone, Debug, Default, Describe)]
pub struct Hero {
    /// An index into `FACINGS`.
    facing: usize,
    swing: Timer,
    speed: f32,
}

impl Hero {
    /// One from a save that was edited may not be.
    pub fn is_sound(&self) -> bool {
        self.facing < FACINGS.len()
    }
}

/// The event of each tick of a swing.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Swing(Vec2);

impl Swing {
    pub fn reaches(self, point: Vec2) -> bool {
        point.distance(self.0) < REACH.0
    }
}

pub fn spawn(cx: &mut Context, &MapObject { node, .. }: &MapObject) -> Result {
    let animation = Animation::new(look::sheet(cx, "hero"), "stand_down");
    cx.scene.insert_all(node, (Hero::default(), Body::default(), Health::new(HEARTS), animation));
    effects::light(cx, node, 1.0, 0.45);
    Ok(())
}

/// Makes the keepsakes in `bag` count.
pub fn equip(scene: &mut Scene, bag: &Bag) {
    for (hero, health) in scene.query::<(&mut Hero, &mut Health)>() {
        hero.speed = if bag.count("feather") > 0 { SPEED * 1.15 } else { SPEED };
        let most = HEARTS + bag.count("locket").min(1);
        (health.left, health.most) = (health.left + most - health.most, most);
    }
}

pub fn heal(cx: &mut Context, hearts: u32) {
    for health in cx.scene.query::<&mut Health>().with::<Hero>() {
        health.left = health.most.min(health.left + hearts);
    }
    cx.audio().play("sound/pickup-heart.ogg");
}

pub fn is_hurt(scene: &Scene) -> bool {
    scene.read::<&Health>().with::<Hero>().any(|health| health.left < health.most)
}

/// The hero's node and place, while the hero lives.
pub fn find(scene: &Scene) -> Option<(NodeId, Vec2)> {
    let (node, transform) = scene.read::<(NodeId, &Transform)>().with::<Hero>().next()?;
    Some((node, transform.position))
}

pub fn steer(cx: &mut Context) {
    let direction = cx.input.vector("move_x", "move_y");
    let ground = body::layer(cx.scene, "ground").zip(find(cx.scene));
    let on_ice = ground.is_some_and(|(ground, (_, feet))| body::is_class(&ground, feet, "ice"));
    for (hero, body, animation) in cx.scene.query::<(&mut Hero, &mut Body, &mut Animation)>() {
        let swinging = !hero.swing.is_done();
        let walk = direction * if swinging { hero.speed / 3.0 } else { hero.speed };
        body.walk = if on_ice { body.walk.move_towards(walk, ICE_GRIP * cx.time.dt) } else { walk };
        // On a diagonal the hero goes on facing the same way.
        for (facing, (way, _)) in FACINGS.iter().enumerate() {
            if !swinging && way.dot(direction) > FACINGS[hero.facing].0.dot(direction) + 0.1 {
                hero.facing = facing;
            }
        }
        let [stand, walk, swing] = FACINGS[hero.facing].1;
        let moving = if direction == Vec2::ZERO { stand } else { walk };
        animation.play(if swinging { swing } else { moving });
    }
}

pub fn tread(cx: &mut Context) {
    for reached in cx.events.read::<FrameReached>() {
        if reached.clip().starts_with("walk") && reached.index % 2 == 1 {
            let pitch = cx.cosmetic_rng.range(0.85..1.15);
            cx.audio().play("sound/footstep.ogg").pitch(pitch);
        }
    }
}

pub fn swing(cx: &mut Context) {
    let Some((node, from)) = find(cx.scene) else { return };
    let Some(hero) = cx.scene.get_mut::<Hero>(node) else { return };
    hero.swing.tick(cx.time);
    let ahead = FACINGS[hero.facing].0;
    if hero.swing.is_done() {
        if !cx.input.pressed("act") {
            return;
        }
        hero.swing = Timer::once(SWING_SECONDS);
        let arc = Node::new("swing").child_of(node).position(ahead * 4.0 - vec2(0.0, 4.0));
        effects::flourish(cx, arc.rotation(ahead.to_angle()).z(0.5), "swing");
        cx.audio().play("sound/swing.ogg");
    }
    let swing = Swing(from + ahead * REACH.1);
    cx.events.send(swing);
    for (target, transform) in cx.scene.query::<(NodeId, &Transform)>().with::<Enemy>() {
        if swing.reaches(transform.position) {
            cx.events.send(Blow { target, from });
        }
    }
}
