//! `particles`: one fountain that keeps a number of fading particles in the air.

use crate::bodies::AREA;
use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;

#[derive(Clone, Debug, Default)]
pub struct Fountain {
    pub count: usize,
    /// The quads of the last frame.
    pub drawn: Cell<usize>,
}

impl Screen for Fountain {
    fn init(&mut self, cx: &mut Context) -> Result {
        let spray = Particles::stream(self.count as f32 / 2.0)
            .life(1.5..2.5)
            .area(Area::Circle(20.0))
            .speed(20.0..110.0)
            .gravity(0.0, 30.0)
            .colors([Color::WHITE, Color::hex(0x40a0ff), Color::BLUE.with_alpha(0.1)])
            .sizes([4.0, 2.0]);
        cx.scene.spawn(Node::new("fountain").position(AREA / 2.0 - vec2(0.0, 50.0)), spray.warm());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set(canvas.list.quads().len());
    }

    fn cleanup(&mut self, _: &mut Context) -> Result {
        let error = self.drawn.get().abs_diff(self.count);
        verify(error <= self.count / 50 + 10, "the number of particles drawn is off by over 2%")
    }
}
