//! `labels`: texts that each say something new on every tick.

use crate::bodies::{AREA, Numbers};
use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;
use std::fmt::Write;

#[derive(Clone, Debug)]
struct Score(u32);

#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub count: usize,
    /// The quads of the last frame.
    pub drawn: Cell<usize>,
}

impl Screen for Labels {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        for _ in 0..self.count {
            let node = Node::default()
                .at(numbers.between(80.0, AREA.x - 80.0), numbers.between(20.0, AREA.y - 20.0));
            cx.scene.spawn(node, (Text::new(""), Score(numbers.between(0.0, 1e6) as u32)));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (label, score) in cx.scene.query::<(&mut Text, &mut Score)>() {
            score.0 += 1;
            label.text.clear();
            write!(label.text, "Score: {}", score.0).map_err(Error::new)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set(canvas.list.quads().len());
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let inked: usize = cx.scene.read::<&Text>().map(|label| label.text.len() - 1).sum();
        verify(self.drawn.get() == inked, "not every character was drawn")
    }
}
