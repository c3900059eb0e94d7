//! Spikes and pits, and the way back to the last checkpoint.

use super::feedback::{Deed, Did};
use super::hero::{Hero, State, touching};
use super::level::standing_box;
use super::movement::Legs;
use crate::{Tally, look};
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Harmful;

pub fn spawn_spikes(cx: &mut Context, spikes: &MapObject) -> Result {
    let picture = look::thing(cx, "spikes");
    // Any narrower, and a spiked block's corner is a step out of a crate's room. Any wider, and it
    // hurts a hero that jumps from against the block.
    cx.scene.insert_all(spikes.node, (picture, standing_box(14.0, 5.0).sensor(), Harmful));
    Ok(())
}

/// Makes it harmful to fall out of the bottom of `level`. Its water is only scenery.
pub fn spawn_pit(cx: &mut Context, level: Rect) {
    let pit = Node::new("pit").at(level.center().x, level.max.y + 24.0);
    cx.scene.spawn(pit, (Harmful, Collider::rect(level.size().x, 64.0).sensor()));
}

pub fn hurt(cx: &mut Context) {
    for (hero, _) in touching::<Harmful>(cx) {
        tumble(cx, hero);
    }
}

/// Knocks a hero back, and out of play for a moment.
pub fn tumble(cx: &mut Context, node: NodeId) {
    if let Some((hero, legs, body)) =
        cx.scene.query_one::<(&mut Hero, &mut Legs, &mut Character)>(node)
        && hero.state == State::Playing
    {
        hero.state = State::Hurt(Timer::once(0.6));
        body.velocity.x = -hero.facing * 160.0;
        legs.launch(body, 220.0);
        cx.state.get_or_default::<Tally>().tumbles += 1;
        cx.events.send(Did(node, Deed::Tumble));
    }
}

pub fn recover(cx: &mut Context) {
    for (node, hero, legs, body) in
        cx.scene.query::<(NodeId, &mut Hero, &mut Legs, &mut Character)>()
    {
        if let State::Hurt(timer) = &mut hero.state
            && timer.tick(cx.time)
        {
            (hero.state, hero.facing) = (State::Playing, 1.0);
            (*legs, *body) = (Legs::default(), Character::new());
            let checkpoint = hero.checkpoint;
            cx.commands.run(move |scene| scene.teleport(node, checkpoint));
            cx.events.send(Did(node, Deed::Return));
        }
    }
}
