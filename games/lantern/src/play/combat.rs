//! Health, blows, and the bars that show them.

use super::body::Body;
use super::hero::Hero;
use super::{OVERHEAD, animation};
use crate::look;
use footlight::prelude::*;

const SHOVE: f32 = 190.0;
const BAR: Vec2 = vec2(12.0, 1.0);

/// How many more blows an actor can take.
#[derive(Clone, Copy, Debug)]
pub struct Health {
    /// At 0 the actor is gone.
    pub left: u32,
    /// What it started with.
    pub most: u32,
    /// Seconds for which blows do nothing after one lands.
    grace: f32,
    safe_for: f32,
}

impl Health {
    pub(super) fn new(most: u32, grace: f32) -> Self {
        Self { left: most, most, grace, safe_for: 0.0 }
    }

    pub(super) fn is_reeling(&self) -> bool {
        self.safe_for > 0.0
    }
}

#[derive(Clone, Debug)]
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

pub fn take_blows(cx: &mut Context) {
    for health in cx.scene.query::<&mut Health>() {
        health.safe_for = (health.safe_for - cx.time.dt).max(0.0);
    }
    for Blow { target, from } in cx.events.read() {
        let hit = cx.scene.query_one::<(&Transform, &mut Health, &mut Body)>(target);
        let Some((&Transform { position, .. }, health, body)) =
            hit.filter(|(_, health, _)| !health.is_reeling())
        else {
            continue;
        };
        (health.left, health.safe_for) = (health.left.saturating_sub(1), health.grace);
        body.shove = (position - from).normalize_or(Vec2::Y) * SHOVE;
        if health.left > 0 {
            continue;
        }
        animation::puff(cx, position);
        // The hero's node stays, for the camera and the HUD.
        if cx.scene.remove::<Hero>(target).is_some() {
            cx.scene.remove::<Body>(target);
            cx.scene.set_visible(target, false);
        } else {
            cx.scene.despawn(target);
        }
    }
}

/// Sizes each bar, and makes those who were just hit flicker.
pub fn show_health(cx: &mut Context) {
    for (actor, &health) in cx.scene.query::<(NodeId, &Health)>() {
        cx.commands.run(move |scene| {
            if let Some(fill) = scene
                .find_child(actor, "health/fill")
                .and_then(|fill| scene.get_mut::<Rectangle>(fill))
            {
                fill.size.x = BAR.x * health.left as f32 / health.most as f32;
            }
            if let Some(sprite) =
                scene.find_child(actor, "body").and_then(|body| scene.get_mut::<Sprite>(body))
            {
                sprite.tint = if health.safe_for % 0.2 > 0.1 {
                    look::CRIMSON.with_alpha(0.6)
                } else {
                    Color::WHITE
                };
            }
        });
    }
}
