//! Crates, which the heroes push and climb on. The levels keep each in a room that it cannot leave,
//! with a way out at both ends.

use super::feedback::dust;
use super::level::standing_box;
use super::movement::Legs;
use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Crate {
    /// Until it next scrapes, if it goes on sliding.
    scrape: Timer,
}

pub fn spawn(cx: &mut Context, entity: &MapObject) -> Result {
    let picture = look::thing(cx, "crate");
    let parts = (
        picture,
        standing_box(16.0, 16.0),
        Body::dynamic().upright(),
        Crate { scrape: Timer::default() },
    );
    cx.scene.insert_all(entity.node, parts);
    Ok(())
}

/// Tells each hero whether it is pushing a crate.
pub fn lean(cx: &mut Context) {
    let crates: Vec<_> = cx.scene.read::<NodeId>().with::<Crate>().collect();
    for (legs, body) in cx.scene.query::<(&mut Legs, &Character)>() {
        legs.pushing = body.wall().is_some_and(|wall| crates.contains(&wall.node));
    }
}

pub fn scrape(cx: &mut Context) {
    for (at, state, body) in cx.scene.query::<(WorldTransform, &mut Crate, &Body)>() {
        state.scrape.tick(cx.time);
        if state.scrape.is_done() && body.velocity.x.abs() > 10.0 && body.velocity.y.abs() < 10.0 {
            state.scrape = Timer::once(0.25);
            cx.commands.play("sound/push.ogg");
            cx.commands.spawn(Node::new("dust").position(at.position).z(3.0), dust(3));
        }
    }
}
