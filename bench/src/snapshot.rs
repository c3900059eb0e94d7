//! `snapshot` and `rollback`: going back in time.

use crate::bodies::{Numbers, Velocity};
use crate::verify;
use footlight::Snapshot;
use footlight::engine::Engine;
use footlight::prelude::*;
use std::collections::VecDeque;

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

/// What online play does after a wrong guess: goes `ticks` back, and runs them again with a snapshot
/// before each. Both rabbits run to and fro, and jump.
pub fn roll_back(ticks: usize) -> impl FnMut(&mut Engine) -> Result {
    let (mut past, mut checked) = (VecDeque::<Snapshot>::new(), false);
    move |engine| {
        if past.len() == ticks {
            let expected = (!std::mem::replace(&mut checked, true)).then(|| engine.state_hash());
            engine.restore(&past[0])?;
            for snapshot in &mut past {
                *snapshot = engine.snapshot();
                engine.run_tick(keys(snapshot.tick()))?;
            }
            let is_same = expected.is_none_or(|hash| hash == engine.state_hash());
            verify(is_same, "the ticks went another way the second time")?;
            past.pop_front();
        }
        past.push_back(engine.snapshot());
        keys(engine.services().time.tick).for_each(|event| engine.send(event));
        Ok(())
    }
}

fn keys(tick: u64) -> impl Iterator<Item = Event> {
    let (rightwards, jumping) = (tick % 300 < 180, tick % 70 < 30);
    let keys = [
        ([Key::ArrowRight, Key::KeyD], rightwards),
        ([Key::ArrowLeft, Key::KeyA], !rightwards),
        ([Key::Space, Key::KeyW], jumping),
    ];
    let keys = keys.into_iter().filter(move |_| tick.is_multiple_of(10));
    keys.flat_map(|(keys, down)| keys.map(if down { Event::KeyDown } else { Event::KeyUp }))
}
