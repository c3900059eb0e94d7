//! Random play: no panic, and no growth in memory. It is a program of its own, because it counts the
//! whole process's allocations.

use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use lantern::{Menu, Play, splash};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// Brings the game to one state, the start of the level in a window of one size, and measures it.
fn kibibytes_at_rest(game: &mut Harness) -> usize {
    game.engine_mut().services_mut().screens.go_to(Play::default());
    game.send(Event::Focus(false))
        .send(Event::Focus(true))
        .send(Event::Resized(uvec2(640, 360)))
        .step(300)
        .picture();
    let stats = ALLOCATOR.stats();
    (stats.bytes_allocated - stats.bytes_deallocated) / 1024
}

/// `MONKEY_TICKS=1000000 cargo test --release --test monkey -- --nocapture` is the long run.
#[test]
fn the_monkey_finds_no_panic_and_memory_stays_flat() {
    const LAPS: u64 = 10;
    let ticks = std::env::var("MONKEY_TICKS").map_or(20_000, |ticks| ticks.parse().unwrap());
    let mut monkey = Monkey::new(1);
    monkey.play(ticks / LAPS, || lantern::game().test(splash())).unwrap();

    // Quitting would hide a leak, so one engine plays all the laps, and is steered away from the menu.
    let mut game = lantern::game().module(NoMenu).test(splash());
    let mut used = Vec::new();
    for _ in 0..LAPS {
        game = monkey.resume(ticks / LAPS, game).unwrap();
        used.push(kibibytes_at_rest(&mut game));
    }
    println!("KiB in use after each lap: {used:?}");
    assert!(game.is_running() && game.services().time.tick > ticks);
    // Buffers grow to fit the largest window so far, so the first laps are left out.
    let (early, late) = (used[..5].iter().max().unwrap(), used[5..].iter().max().unwrap());
    assert!(*late < early + early / 5, "{used:?}");
}

struct NoMenu;

impl Module for NoMenu {
    fn process(&mut self, services: &mut Services, _: std::time::Duration) -> Result {
        if services.screens.contains::<Menu>() {
            services.screens.go_to(Play::default());
        }
        Ok(())
    }
}
