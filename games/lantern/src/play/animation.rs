//! Sprites that step along a row of their sheet.

use footlight::prelude::*;

#[derive(Clone, Debug)]
pub struct Flipbook {
    first: Region,
    frames: u32,
    /// Frames a second.
    rate: f32,
    /// In frames.
    age: f32,
    /// Its node goes when it ends.
    once: bool,
}

impl Flipbook {
    /// Starts part of the way through, so that neighbours are out of step.
    pub fn looping(cx: &mut Context, first: Region, frames: u32, rate: f32) -> Self {
        Self { first, frames, rate, age: cx.cosmetic_rng.range(0.0..frames as f32), once: false }
    }

    pub fn once(first: Region, frames: u32, seconds: f32) -> Self {
        Self { first, frames, rate: frames as f32 / seconds, age: 0.0, once: true }
    }
}

pub fn animate(cx: &mut Context) {
    for (node, book, sprite) in cx.scene.query::<(NodeId, &mut Flipbook, &mut Sprite)>() {
        book.age += book.rate * cx.time.dt;
        if book.once && book.age >= book.frames as f32 {
            cx.commands.despawn(node);
        }
        book.age %= book.frames as f32;
        sprite.region =
            Some(Region { x: book.first.x + book.age as u16 * book.first.width, ..book.first });
    }
}

/// Spawns the smoke that something leaves when it goes.
pub fn puff(cx: &mut Context, position: Vec2) {
    let first = Region::cell(0, 0, 16, 16);
    let sprite = Sprite::new(cx.assets.load("puff.png")).region(first);
    let node = Node::new("puff").position(position - vec2(0.0, 5.0)).z(position.y);
    cx.scene.spawn(node, (sprite, Flipbook::once(first, 4, 0.4)));
}
