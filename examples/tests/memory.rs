//! A screen's assets go when it does. This is a program of its own, because it counts the whole
//! process's allocations.

use footlight::engine::{Engine, Loop};
use footlight::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[derive(Clone, Debug)]
struct Home;

impl Screen for Home {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(Node::new("coin"), Sprite::new(cx.assets.load("spinning-coin.png")));
        Ok(())
    }
}

/// It has an asset of each kind, and shares one with `Home`.
#[derive(Clone, Debug)]
struct Visit;

impl Screen for Visit {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>("maps/shore.tmx");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        MapSpawner::new(cx.assets.load("maps/shore.tmx")).spawn(cx, Node::new("map"))?;
        let (robot, coin) = (cx.assets.load("robot.aseprite"), cx.assets.load("spinning-coin.png"));
        cx.scene.spawn(Node::new("robot"), (Animation::new(robot, ""), Sprite::new(coin)));
        let words =
            Text::new("12").font(cx.assets.load("gold.fnt")).fallback(cx.assets.load("emoji.otf"));
        cx.scene.spawn(Node::new("words"), words);
        cx.audio().play("sound/bee.wav");
        Ok(())
    }
}

/// Makes `times` visits, and returns the assets' counts and the bytes in use.
fn visit(engine: &mut Engine, times: u32) -> (String, usize) {
    for _ in 0..times {
        engine.services_mut().screens.push(Visit);
        assert!(engine.step_tick() && engine.services().assets.list().len() >= 8);
        engine.picture().unwrap();
        engine.services_mut().screens.pop();
        engine.step_tick();
    }
    engine.step_tick();
    engine.picture().unwrap();
    let counts = format!("{:?}", engine.services().assets.list());
    let stats = ALLOCATOR.stats();
    (counts, stats.bytes_allocated - stats.bytes_deallocated)
}

/// A loop and not the harness, whose journal is in memory and so grows.
struct Visits;

impl Loop for Visits {
    fn run(&mut self, engine: &mut Engine) {
        let (counts, _) = visit(engine, 0);
        // Caches, and lists that are used again and again, reach their size first.
        let (_, before) = visit(engine, 300);
        let after = visit(engine, 1000);
        assert_eq!(after.0, counts);
        assert!(after.1 < before + 2048, "{before} bytes became {}", after.1);
    }
}

#[test]
fn a_thousand_visits_leave_the_counts_and_the_memory_where_they_began() {
    let game = footlight::game!("Memory").setting("window.width", 64).setting("window.height", 64);
    let args = ["--headless", "--log", "warn", "--data-dir", env!("CARGO_TARGET_TMPDIR")];
    assert_eq!(game.args(args).crash_reports(false).run_loop(Visits).run(Home), ExitCode::SUCCESS);
}
