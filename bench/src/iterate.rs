//! `iterate`, `iterate-query` and `iterate-parallel`: `position += velocity` over every node.

use crate::bodies::{Numbers, Velocity};
use crate::verify;
use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Position(Vec2);

#[derive(Clone, Debug)]
pub struct Iterate {
    pub count: usize,
    pub way: Way,
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    ForEach,
    For,
    Parallel,
}

impl Screen for Iterate {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        for _ in 0..self.count {
            let body = numbers.body();
            cx.scene.spawn(Node::default(), (Position(body.position), body.velocity));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let query = cx.scene.query::<(&mut Position, &Velocity)>();
        match self.way {
            Way::ForEach => query.for_each(|(position, velocity)| position.0 += velocity.0),
            Way::Parallel => query.par_for_each(|(position, velocity)| position.0 += velocity.0),
            Way::For => {
                for (position, velocity) in query {
                    position.0 += velocity.0;
                }
            }
        }
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        let last = (0..self.count).map(|_| numbers.body()).last();
        let expected = last.map(|body| {
            (0..cx.time.tick).fold(body.position, |position, _| position + body.velocity.0)
        });
        verify(
            cx.scene.read::<&Position>().last().map(|position| position.0) == expected,
            "the last node is out of place",
        )
    }
}
