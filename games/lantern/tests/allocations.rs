//! A steady frame allocates nothing. It is a program of its own, because it counts the whole process's
//! allocations.

use footlight::draw::CpuRenderer;
use footlight::engine::{Engine, Headless, Loop, Visibility};
use footlight::prelude::*;
use lantern::{Health, Menu, Play};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::cell::Cell;
use std::fmt::Write;
use std::rc::Rc;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// Frames in which buffers reach their sizes, and frames that are counted.
const FRAMES: [u32; 2] = [1000, 300];

/// Notes how many of the counted frames allocate.
struct Counting(Rc<Cell<Option<usize>>>);

impl Loop for Counting {
    fn run(&mut self, engine: &mut Engine) {
        let mut shown = None;
        let mut allocates = |_: &u32| {
            // A frame is not steady if the game makes a new string of the level's clock.
            let clock = engine.services().screens.get::<Play>().map(Play::clock);
            let steady = std::mem::replace(&mut shown, clock) == clock;
            let before = ALLOCATOR.stats();
            assert!(engine.step_tick());
            let change = ALLOCATOR.stats() - before;
            steady && change.allocations + change.reallocations > 0
        };
        let [_, counted] = FRAMES.map(|frames| (0..frames).filter(&mut allocates).count());
        self.0.set(Some(counted));
    }
}

/// Keeps the level's enemies from asking for routes, which come in new lists.
struct Truce;

impl Module for Truce {
    fn systems(&self, systems: &mut Systems) {
        systems.add(|cx: &mut Context| {
            for (node, _) in cx.scene.read::<(NodeId, &Health)>() {
                if cx.scene.tag(node) != Some("hero") {
                    cx.commands.remove::<Health>(node);
                }
            }
        });
    }
}

/// Runs a whole program, crash journal and renderer included. That keeps to one thread, since rayon
/// allocates to hand out work.
fn allocating_frames(first: impl Screen) -> Option<usize> {
    let (folder, found) = (tempfile::tempdir().unwrap(), Rc::new(Cell::new(None)));
    lantern::game()
        .args(["--headless", "--log", "warn", "--data-dir", folder.path().to_str().unwrap()])
        .frame(Headless::new(uvec2(320, 180)).with_visibility(Visibility::Shown))
        .renderer(|_| Ok(CpuRenderer::new().with_threads(1)))
        .module(Truce)
        .run_loop(Counting(Rc::clone(&found)))
        .run(first);
    found.get()
}

/// Something of each kind that moves, changes, comes or goes.
#[derive(Clone, Debug, Default)]
struct Fair {
    crowd: NodeId,
}

#[derive(Clone, Debug)]
struct Bullet(u32);

#[derive(Clone, Debug)]
struct Hit;

impl Screen for Fair {
    fn init(&mut self, cx: &mut Context) -> Result {
        let sway = |x| Tween::move_by(vec2(x, 20.0), 0.4).yoyo().forever();
        let (light, hero) = (cx.assets.load("glow.png"), cx.assets.load("sprites/hero.json"));
        for index in 0..2048 {
            let node = Node::default().at((index % 64 * 90) as f32, (index / 64 * 90) as f32);
            cx.scene.spawn(node.scale(0.1, 0.1), Sprite::new(light.clone()));
        }
        self.crowd = cx.scene.spawn(Node::new("crowd"), (YSort, Opacity(0.9)));
        for index in 0..20 {
            let node = Node::default().child_of(self.crowd).at(index as f32 * 9.0, index as f32);
            cx.scene.spawn(node, (Animation::new(hero.clone(), ""), sway(index as f32)));
        }
        cx.scene.spawn(Node::default(), (Camera::new(), sway(30.0)));
        cx.scene.spawn(Node::default(), (Shape::circle(9.0).fill(Color::RED), sway(5.0)));
        cx.scene.spawn(Node::default(), (Particles::stream(100.0), Text::new("")));
        cx.audio().play_music("sound/music-title.ogg", 0.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let bullet = (Bullet(0), Rectangle::new(2.0, 2.0, Color::WHITE));
        cx.commands.spawn(Node::new("bullet").child_of(self.crowd), bullet);
        for (node, bullet) in cx.scene.query::<(NodeId, &mut Bullet)>() {
            bullet.0 += 1;
            if bullet.0 == 50 {
                cx.commands.despawn(node);
                cx.events.send(Hit);
            }
        }
        for score in cx.scene.query::<&mut Text>() {
            score.text.clear();
            write!(score.text, "Score: {:02}", cx.time.tick % 100).map_err(Error::new)?;
        }
        Ok(())
    }
}

#[test]
fn steady_frames_of_a_menu_a_level_and_a_busy_scene_allocate_nothing() {
    let found = [
        allocating_frames(Menu::Plain),
        allocating_frames(Play::default()),
        allocating_frames(Fair::default()),
    ];
    assert_eq!(found, [Some(0); 3]);
}
