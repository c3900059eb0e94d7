//! The flag at the end of a level, which is cleared when every hero has reached it.

use super::hero::{Hero, State, touching};
use super::level::standing_box;
use crate::look;
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Flag;

pub fn spawn(cx: &mut Context, flag: &MapObject) -> Result {
    let picture = look::standing(cx, "flag.aseprite", "wave");
    // Too tall to jump over.
    cx.scene.insert_all(flag.node, (picture, standing_box(12.0, 96.0).sensor(), Flag));
    Ok(())
}

pub fn reach(cx: &mut Context) {
    for (hero, flag) in touching::<Flag>(cx) {
        let Some(hero) = cx.scene.get_mut::<Hero>(hero) else { continue };
        hero.state = State::Home;
        cx.rumble.play(hero.player, 0.4, 0.3);
        if !all_are_home(cx.scene) {
            cx.audio().play("sound/checkpoint.ogg");
        }
        for color in [look::GOLD, look::RED, look::TEAL, look::WHITE] {
            let top = Node::new("confetti").child_of(flag).at(0.0, -28.0).z(3.0);
            cx.scene.spawn(top, look::confetti(14, color));
        }
    }
}

pub fn all_are_home(scene: &Scene) -> bool {
    scene.read::<&Hero>().all(|hero| hero.state == State::Home)
}
