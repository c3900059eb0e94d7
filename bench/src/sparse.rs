//! `sparse`: a query over two components that one node in a hundred has, after long churn.

use crate::bodies::{Numbers, Velocity};
use crate::verify;
use footlight::prelude::*;

/// How many times over the nodes are replaced, at random, before the first frame.
const TURNOVERS: usize = 5;

#[derive(Clone, Debug)]
struct Position(Vec2);

/// What the other nodes have.
#[derive(Clone, Debug)]
struct Idle;

#[derive(Clone, Debug, Default)]
pub struct Sparse {
    pub count: usize,
    /// The nodes that have both components.
    pub chosen: usize,
}

impl Screen for Sparse {
    fn init(&mut self, cx: &mut Context) -> Result {
        let (mut numbers, mut nodes) = (Numbers::START, vec![NodeId::default(); self.count]);
        for turn in 0..self.count * (1 + TURNOVERS) {
            let any = numbers.between(0.0, self.count as f32) as usize % self.count;
            let index = if turn < self.count { turn } else { any };
            cx.scene.despawn(nodes[index]);
            let (position, velocity) = (Position(Vec2::ZERO), Velocity(Vec2::X));
            // Each of the two is common without the other.
            nodes[index] = match numbers.between(0.0, 100.0) {
                ..1.0 => cx.scene.spawn(Node::default(), (position, velocity)),
                ..50.0 => cx.scene.spawn(Node::default(), (position, Idle)),
                _ => cx.scene.spawn(Node::default(), (velocity, Idle)),
            };
        }
        self.chosen = nodes.iter().filter(|&&node| !cx.scene.has::<Idle>(node)).count();
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (position, velocity) in cx.scene.query::<(&mut Position, &Velocity)>() {
            position.0 += velocity.0;
        }
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let travelled: u64 = cx.scene.read::<&Position>().map(|it| it.0.x as u64).sum();
        verify(travelled == self.chosen as u64 * cx.time.tick, "the wrong nodes were moved")
    }
}
