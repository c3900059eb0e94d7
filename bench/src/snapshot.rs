//! `snapshot`: going back in time.

use crate::bodies::{Numbers, Velocity};
use crate::verify;
use footlight::engine::Engine;
use footlight::prelude::*;

/// Nodes that all move on every tick.
#[derive(Clone, Debug)]
pub struct Swarm {
    pub count: usize,
}

impl Screen for Swarm {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        for body in (0..self.count).map(|_| numbers.body()) {
            cx.scene.spawn(Node::default().position(body.position), (body.velocity,));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (transform, velocity) in cx.scene.query::<(&mut Transform, &Velocity)>() {
            transform.position += velocity.0;
        }
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        let expected = (0..self.count).map(|_| numbers.body()).map(|body| {
            (0..cx.time.tick).fold(body.position, |position, _| position + body.velocity.0)
        });
        let found = cx.scene.read::<&Transform>().map(|transform| transform.position);
        verify(found.eq(expected), "a tick that was taken back has left its mark")
    }
}

/// Takes a snapshot, moves every node, and restores it. A snapshot puts its copying off until something
/// changes, so leaving out that tick would leave out most of the cost.
pub fn take_and_restore(engine: &mut Engine) -> Result {
    let before = engine.snapshot();
    engine.run_tick([])?;
    engine.restore(&before)
}
