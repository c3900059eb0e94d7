//! The stars and storms that blow by: one component, and two systems that run on each tick.

use crate::{VIEW, look};
use footlight::prelude::*;

#[derive(Clone, Copy, Debug, Describe)]
pub enum Drifter {
    Star,
    Storm,
}

/// Adds a drifter beyond the right edge whenever its timer goes off.
#[derive(Clone, Debug, Describe)]
pub struct Spawner(pub Timer);

impl System for Spawner {
    fn run(&mut self, cx: &mut Context) -> Result {
        if self.0.tick(cx.time) {
            let (drifter, sprite) = match cx.rng.chance(0.4) {
                true => (Drifter::Storm, look::sprite(cx, "storm.png")),
                false => (Drifter::Star, look::sprite(cx, "star.png")),
            };
            let place = VIEW * vec2(0.6, cx.rng.range(-0.35..0.35));
            let node = Node::new("drifter").position(place).scale(0.5, 0.5);
            let sway = Tween::turn_by(0.2, 0.7).ease(Ease::InOutSine);
            let parts = (drifter, sprite, sway.yoyo().forever());
            cx.scene.spawn(node.rotation(-0.1), parts);
        }
        Ok(())
    }
}

/// Carries the drifters to the left, faster and faster.
pub fn blow(cx: &mut Context) {
    let speed = 260.0 + 6.0 * cx.time.elapsed();
    for (node, at, _) in cx.scene.query::<(NodeId, &mut Transform, &Drifter)>() {
        at.position.x -= speed * cx.time.dt;
        if at.position.x < -VIEW.x {
            cx.commands.despawn(node);
        }
    }
}
