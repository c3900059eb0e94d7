//! `sprites`, `startup` and `submit`: soft-edged discs that bounce around the window.

use crate::bodies::{AREA, Numbers, RADIUS, Velocity};
use crate::verify;
use footlight::Pixels;
use footlight::prelude::*;
use std::cell::Cell;

const IMAGES: usize = 200;

/// What the sprites are drawn in the order of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Tree,
    /// A z that never changes.
    Fixed,
    /// A z that is set to y on each tick.
    Rising,
    /// Their parent's `YSort`.
    YSort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Art {
    #[default]
    One,
    /// Each sprite has the next of `IMAGES` images.
    Many,
    /// A frame of a sheet.
    Sheet,
}

#[derive(Clone, Debug, Default)]
pub struct Sprites {
    pub count: usize,
    pub order: Order,
    pub art: Art,
    pub rotated: bool,
    pub filter: Filter,
    pub blend: Blend,
    pub transparency: f32,
    /// The quads of the last frame.
    pub drawn: Cell<usize>,
    /// They were not from the top of the window to the bottom, and should have been.
    pub shuffled: Cell<bool>,
}

impl Screen for Sprites {
    fn systems(&self, systems: &mut Systems) {
        match self.order {
            Order::Rising => systems.add(fly::<true>),
            _ => systems.add(fly::<false>),
        };
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let sprite = |index: usize| {
            let sprite = match self.art {
                Art::Sheet => {
                    Sprite::from_sheet(Handle::new("sheet", Sheet::grid(disc(0), 32, 32)), 0)
                }
                _ => Sprite::new(disc(index as u8)),
            };
            sprite
                .filter(self.filter)
                .blend(self.blend)
                .tint(Color::WHITE.with_alpha(1.0 - self.transparency))
        };
        let sprites: Vec<_> =
            (0..if self.art == Art::Many { IMAGES } else { 1 }).map(sprite).collect();
        let parent = (self.order == Order::YSort).then(|| cx.scene.spawn(Node::default(), YSort));
        let mut numbers = Numbers::START;
        for sprite in sprites.iter().cycle().take(self.count) {
            let body = numbers.body();
            let or_zero = |used| if used { body.z } else { 0.0 };
            let node = Node::default()
                .position(body.position)
                .z(or_zero(self.order == Order::Fixed))
                .rotation(or_zero(self.rotated));
            cx.scene.spawn(
                parent.into_iter().fold(node, Node::child_of),
                (sprite.clone(), body.velocity),
            );
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let quads = canvas.list.quads();
        self.drawn.set(quads.len());
        if matches!(self.order, Order::Rising | Order::YSort) {
            // z is that of the tick's end, and a sprite is drawn up to a step short of there.
            let sample = quads.iter().step_by(quads.len() / 50 + 1).map(|quad| quad.origin.y);
            self.shuffled.set(!sample.is_sorted_by(|above, below| *above <= below + 8.0));
        }
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let mut first = Numbers::START.clone().body();
        (0..cx.time.tick).for_each(|_| bounce(&mut first.position, &mut first.velocity.0));
        let found = cx
            .scene
            .read::<&Transform>()
            .with::<Sprite>()
            .next()
            .map(|transform| transform.position);
        verify(found == Some(first.position), "the first sprite is out of place")?;
        verify(!self.shuffled.get(), "the sprites are not sorted by y")?;
        verify(self.drawn.get() == self.count, "not every sprite was drawn")
    }
}

fn fly<const SETS_Z: bool>(cx: &mut Context) {
    cx.scene.query::<(&mut Transform, &mut Velocity)>().par_for_each(|(transform, velocity)| {
        bounce(&mut transform.position, &mut velocity.0);
        if SETS_Z {
            transform.z = transform.position.y;
        }
    });
}

/// The picture that every engine draws, if `variant` is 0.
pub fn disc(variant: u8) -> Handle<Image> {
    let pixels = Pixels::from_fn(32, 32, |x, y| {
        let depth = RADIUS - (uvec2(x, y).as_vec2() + 0.5 - RADIUS).length();
        let alpha = (depth / 4.0).clamp(0.0, 1.0) * 255.0;
        Color::rgba(x as u8 * 8, y as u8 * 8, 200 - variant, alpha as u8)
    });
    Handle::new("disc", Image::new(pixels))
}

#[inline]
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    let outside = position.cmplt(Vec2::splat(RADIUS)) | position.cmpgt(AREA - RADIUS);
    *velocity = Vec2::select(outside, -*velocity, *velocity);
}
