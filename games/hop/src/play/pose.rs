//! Chooses each hero's animation.

use super::hero::{Hero, State};
use super::movement::Legs;
use footlight::prelude::*;

pub fn choose(cx: &mut Context) {
    for (hero, legs, body) in cx.scene.read::<(&Hero, &Legs, &Character)>() {
        let clip = match hero.state {
            State::Hurt(_) => "hurt",
            _ if body.velocity.y < 0.0 => "jump",
            _ if body.ground().is_none() => "fall",
            State::Home => "cheer",
            _ if legs.pushing => "push",
            _ if body.velocity.x.abs() > 8.0 => "run",
            _ => "idle",
        };
        // The picture is another node, which cannot be changed while the scene is being read.
        let Hero { picture, facing, .. } = *hero;
        cx.commands.run(move |scene| {
            if let Some(animation) = scene.get_mut::<Animation>(picture) {
                animation.play(clip).sprite.flip_x = facing < 0.0;
            }
        });
    }
}
