//! What makes a hero's deeds felt: sound, squash and stretch, dust, rumble and shake.

use super::cameras;
use super::hero::{Hero, place};
use crate::look;
use footlight::prelude::*;

/// The event that a hero did something.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Did(pub NodeId, pub Deed);

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub enum Deed {
    Jump,
    Land,
    Spring,
    Stomp,
    Tumble,
    Return,
}

pub fn give(cx: &mut Context) {
    for Did(node, deed) in cx.events.read::<Did>() {
        let Some(&hero) = cx.scene.get::<Hero>(node) else { continue };
        let (sound, stretch, particles, rumble) = match deed {
            Deed::Jump => ("sound/jump.ogg", 1.3, dust(5), 0.0),
            Deed::Land => ("sound/land.ogg", 0.7, dust(8), 0.15),
            Deed::Spring => ("sound/spring.ogg", 1.5, dust(10), 0.4),
            Deed::Stomp => ("sound/stomp.ogg", 0.7, puff(look::SPARKLE), 0.5),
            Deed::Tumble => ("sound/hurt.ogg", 0.8, puff(look::RED), 1.0),
            Deed::Return => ("sound/land.ogg", 0.4, puff(look::WHITE), 0.0),
        };
        // The same sound over and over is less tiring if it varies a little.
        let pitch = cx.cosmetic_rng.range(0.95..1.05);
        cx.audio().play(sound).pitch(pitch);
        cx.rumble.play(hero.player, rumble, 0.08 + 0.2 * rumble);

        let squash = Tween::scale_to(vec2(2.0 - stretch, stretch), 0.03);
        cx.scene
            .insert(hero.picture, squash.then(Tween::scale_to(Vec2::ONE, 0.2).ease(Ease::OutQuad)));
        cx.scene.spawn(Node::new("dust").position(place(cx.scene, node)).z(3.0), particles);
        if deed == Deed::Tumble {
            cameras::shake(cx.scene, node);
        }
    }
}

pub fn kick_up_dust(cx: &mut Context) {
    for (body, at) in cx.scene.read::<(&Character, WorldTransform)>() {
        let running = body.ground().is_some() && body.velocity.x.abs() > 80.0;
        if running && cx.time.screen_tick.is_multiple_of(12) {
            cx.commands.spawn(Node::new("dust").position(at.position).z(1.0), dust(1));
        }
    }
}

pub fn dust(count: u32) -> Particles {
    Particles::burst(count)
        .area(Area::Rect(10.0, 1.0))
        .aim(-90_f32.to_radians(), 3.0)
        .speed(15.0..50.0)
        .drag(5.0)
        .life(0.2..0.4)
        .colors([look::WHITE, look::DUST])
        .sizes([3.0, 2.0, 0.0])
}

fn puff(color: Color) -> Particles {
    Particles::burst(16)
        .area(Area::Ring(4.0))
        .speed(50.0..110.0)
        .drag(6.0)
        .life(0.25..0.5)
        .colors([look::WHITE, color, color])
        .sizes([4.0, 2.0, 0.0])
}
