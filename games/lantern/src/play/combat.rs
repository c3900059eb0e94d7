//! Health, blows, and the bars that show them.

use super::body::Body;
use super::effects::{self, OVERHEAD};
use super::hero::Hero;
use crate::look;
use footlight::prelude::*;

const SHOVE: f32 = 190.0;
const BAR: Vec2 = vec2(12.0, 1.0);

/// How many more blows an actor can take.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Health {
    /// At 0 the actor is gone.
    pub left: u32,
    /// What it started with.
    pub most: u32,
    /// While this runs, blows do nothing.
    reeling: Timer,
}

impl Health {
    pub(super) fn new(most: u32) -> Self {
        Self { left: most, most, reeling: Timer::default() }
    }

    pub(super) fn is_reeling(&self) -> bool {
        !self.reeling.is_done()
    }
}

#[derive(Clone, Debug, Describe)]
pub struct Blow {
    pub target: NodeId,
    pub from: Vec2,
}

pub fn spawn_bar(cx: &mut Context, actor: NodeId) {
    let frame = Rectangle::new(BAR.x + 2.0, BAR.y + 2.0, look::INK).anchor(0.5, 0.0);
    let frame =
        cx.scene.spawn(Node::new("health").child_of(actor).at(0.0, -18.0).z(OVERHEAD), frame);
    let fill = Rectangle::new(BAR.x, BAR.y, look::CRIMSON).anchor(0.0, 0.0);
    cx.scene.spawn(Node::new("fill").child_of(frame).at(-BAR.x / 2.0, 1.0), fill);
}

/// Brings the bar over `actor` to its health.
pub fn show_health(scene: &mut Scene, actor: NodeId) {
    if let Some((fill, health)) =
        scene.find_child(actor, "health/fill").zip(scene.get::<Health>(actor))
    {
        let width = BAR.x * health.left as f32 / health.most as f32;
        scene.insert(fill, Tween::to(|bar: &mut Rectangle| &mut bar.size.x, width, 0.1));
    }
}

pub fn take_blows(cx: &mut Context) {
    for health in cx.scene.query::<&mut Health>() {
        health.reeling.tick(cx.time);
    }
    for blow in cx.events.read() {
        land(cx, blow);
    }
}

fn land(cx: &mut Context, Blow { target, from }: Blow) {
    let is_hero = cx.scene.has::<Hero>(target);
    let hit = cx.scene.query_one::<(&Transform, &mut Health, &mut Body)>(target);
    let Some((&Transform { position, .. }, health, body)) = hit else { return };
    if health.is_reeling() {
        return;
    }
    let blinks = if is_hero { 6 } else { 2 };
    health.left -= 1;
    health.reeling = Timer::once(blinks as f32 * 0.16);
    body.shove = (position - from).normalize_or(Vec2::Y) * SHOVE;
    let left = health.left;

    cx.scene.insert(target, look::blink(blinks));
    show_health(cx.scene, target);
    effects::sparks(cx, position, 10);
    effects::jolt(cx, if is_hero { 0.8 } else { 0.25 }, 0.2);
    cx.audio().play(match (is_hero, left) {
        (true, 0) => "sound/hero-fall.ogg",
        (true, _) => "sound/hero-hurt.ogg",
        (false, 0) => "sound/enemy-vanish.ogg",
        (false, _) => "sound/enemy-hit.ogg",
    });

    if left == 0 {
        effects::puff(cx, position);
        if is_hero {
            // The node stays, for the camera and the HUD.
            cx.scene.set_enabled(target, false);
            cx.scene.set_visible(target, false);
        } else {
            cx.scene.despawn(target);
        }
    }
}
