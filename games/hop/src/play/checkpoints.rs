//! Checkpoints. After a tumble, a hero comes back at the furthest one that it has passed.

use super::hero::{Hero, place, touching};
use super::level::standing_box;
use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Checkpoint;

pub fn spawn(cx: &mut Context, checkpoint: &MapObject) -> Result {
    let picture = look::thing(cx, "checkpoint");
    // Too tall to jump over.
    cx.scene.insert_all(checkpoint.node, (picture, standing_box(12.0, 96.0).sensor(), Checkpoint));
    Ok(())
}

pub fn reach(cx: &mut Context) {
    for (hero, checkpoint) in touching::<Checkpoint>(cx) {
        let at = place(cx.scene, checkpoint);
        if let Some((hero, picture)) =
            cx.scene.query_pair::<&mut Hero, &mut Animation>(hero, checkpoint)
            && at.x > hero.checkpoint.x
        {
            hero.checkpoint = at;
            picture.play("checkpoint_on");
            cx.rumble.play(hero.player, 0.2, 0.1);
            cx.audio().play("sound/checkpoint.ogg");
            let above = Node::new("confetti").child_of(checkpoint).at(0.0, -12.0).z(3.0);
            cx.scene.spawn(above, look::confetti(12, look::GRASS).speed(40.0..110.0));
        }
    }
}
