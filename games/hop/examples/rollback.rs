//! Times what online play does after a wrong guess: goes eight ticks back, runs them again with a snapshot
//! before each, and runs a new one. Both rabbits run to and fro, and jump.

use footlight::Snapshot;
use footlight::prelude::*;
use std::collections::VecDeque;
use std::time::Instant;

const TICKS: usize = 8;
const FRAMES: usize = 600;

fn main() -> Result {
    let mut game = hop::game().test(hop::Play::new(0, 2));
    let (engine, mut past, mut times) =
        (game.engine_mut(), VecDeque::<Snapshot>::new(), Vec::new());
    while times.len() < FRAMES {
        let expected = times.is_empty().then(|| engine.state_hash());
        let start = Instant::now();
        let is_full = past.len() == TICKS;
        if is_full {
            engine.restore(&past[0])?;
            for snapshot in &mut past {
                *snapshot = engine.snapshot();
                engine.run_tick(keys(snapshot.tick()))?;
            }
            if expected.is_some_and(|hash| hash != engine.state_hash()) {
                return Err(Error::new("the ticks went another way the second time"));
            }
            past.pop_front();
        }
        past.push_back(engine.snapshot());
        keys(engine.services().time.tick).for_each(|event| engine.send(event));
        engine.step_tick();
        times.extend(is_full.then(|| start.elapsed()));
    }
    times.sort();
    println!("median: {:.2?} a frame", times[FRAMES / 2]);
    game.try_step(1)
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
