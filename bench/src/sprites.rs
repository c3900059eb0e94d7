//! `sprites`, `startup` and `submit`: soft-edged discs that bounce around the window.

use crate::bodies::{AREA, Numbers, RADIUS, Velocity};
use crate::verify;
use footlight::Pixels;
use footlight::prelude::*;
use std::cell::Cell;

#[derive(Clone, Debug, Default)]
pub struct Sprites {
    pub count: usize,
    pub sorted: bool,
    pub rotated: bool,
    pub filter: Filter,
    pub transparency: f32,
    /// The quads of the last frame.
    pub drawn: Cell<usize>,
}

impl Screen for Sprites {
    fn systems(&self, systems: &mut Systems) {
        systems.add(|cx: &mut Context| {
            for (transform, velocity) in cx.scene.query::<(&mut Transform, &mut Velocity)>() {
                bounce(&mut transform.position, &mut velocity.0);
            }
        });
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let disc = Pixels::from_fn(32, 32, |x, y| {
            let depth = RADIUS - (uvec2(x, y).as_vec2() + 0.5 - RADIUS).length();
            Color::rgba(
                x as u8 * 8,
                y as u8 * 8,
                200,
                ((depth / 4.0).clamp(0.0, 1.0) * 255.0) as u8,
            )
        });
        let sprite = Sprite::new(Handle::new("disc", Image::new(disc)));
        let sprite =
            sprite.filter(self.filter).tint(Color::WHITE.with_alpha(1.0 - self.transparency));
        let mut numbers = Numbers::START;
        for _ in 0..self.count {
            let body = numbers.body();
            let or_zero = |used| if used { body.z } else { 0.0 };
            let node = Node::default()
                .position(body.position)
                .z(or_zero(self.sorted))
                .rotation(or_zero(self.rotated));
            cx.scene.spawn(node, (sprite.clone(), body.velocity));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set(canvas.list.quads().len());
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let mut first = Numbers::START.clone().body();
        (0..cx.time.tick).for_each(|_| bounce(&mut first.position, &mut first.velocity.0));
        let found = cx.scene.read::<&Transform>().next().map(|transform| transform.position);
        verify(found == Some(first.position), "the first sprite is out of place")?;
        verify(self.drawn.get() == self.count, "not every sprite was drawn")
    }
}

#[inline]
fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    let outside = position.cmplt(Vec2::splat(RADIUS)) | position.cmpgt(AREA - RADIUS);
    *velocity = Vec2::select(outside, -*velocity, *velocity);
}
