//! Going back in time, in a game that uses every kind of state.

mod check;
mod past;
mod snapshots;
mod timeline;

use crate::stage::game;
use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::Harness;

/// Each does something to a [`Yard`] or a [`Question`].
const KEYS: [Key; 9] = [
    Key::KeyS,
    Key::KeyD,
    Key::KeyQ,
    Key::KeyP,
    Key::KeyR,
    Key::KeyL,
    Key::KeyW,
    Key::Enter,
    Key::ArrowRight,
];

#[derive(Clone, Debug)]
struct Yard {
    bell: Timer,
    rung: u32,
    answers: Vec<u32>,
    note: Option<Handle<Note>>,
}

#[derive(Debug, serde::Deserialize)]
struct Note(u32);

impl SerdeAsset for Note {}

#[derive(Clone, Debug)]
struct Rang(u32);

/// The game's resource.
#[derive(Clone, Debug, Default, PartialEq)]
struct Score(u32);

#[derive(Clone, Debug)]
struct Ball;

/// It runs before the bell, so it hears each ring on the tick after.
#[derive(Clone, Debug, Default)]
struct Ear {
    heard: u32,
}

impl System for Ear {
    fn run(&mut self, cx: &mut Context) -> Result {
        self.heard += cx.events.read::<Rang>().map(|rang| rang.0).sum::<u32>();
        cx.resources.get_or_default::<Score>().0 = self.heard;
        Ok(())
    }
}

impl Default for Yard {
    fn default() -> Self {
        Self { bell: Timer::every(0.07), rung: 0, answers: Vec::new(), note: None }
    }
}

impl Screen for Yard {
    fn systems(&self, systems: &mut Systems) {
        systems.add(Ear::default()).add(|cx: &mut Context| {
            if cx.time.screen_tick.is_multiple_of(5) {
                cx.events.send(Rang(cx.rng.range(1..100)));
            }
        });
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let sway = Tween::move_by(vec2(20.0, 0.0), 0.3).yoyo().forever();
        cx.scene
            .spawn(Node::new("flag").at(8.0, 8.0), (Rectangle::new(4.0, 4.0, Color::RED), sway));
        cx.scene.spawn(Node::new("hero").at(0.0, 20.0), Rectangle::new(4.0, 4.0, Color::GREEN));
        cx.scene.spawn(Node::new("smoke").at(40.0, 10.0), Particles::stream(30.0));
        #[cfg(feature = "physics2d")]
        cx.scene.spawn(Node::new("floor").at(32.0, 60.0), Collider::rect(200.0, 30.0));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.rung += u32::from(self.bell.tick(cx.time));
        self.answers.extend(cx.screens.answer::<u32>());
        self.answers
            .extend(self.note.take_if(|note| !note.is_loading()).map(|it| it.get().unwrap().0));
        crate::stage::move_by(cx, "hero", cx.input.arrows());
        if cx.input.pressed(Key::KeyS) {
            let at = Node::new("ball").at(cx.rng.range(28.0..36.0), 30.0);
            let look = Shape::circle(cx.cosmetic_rng.range(2.0..4.0)).fill(Color::BLUE);
            let _ball = cx.scene.spawn(at, (Ball, look));
            #[cfg(feature = "physics2d")]
            {
                cx.scene.insert(_ball, Body::dynamic());
                cx.scene.insert(_ball, Collider::circle(3.0));
            }
            let sound = Sound::from_samples(8000, 1, &[0.1; 800])?;
            cx.audio().play(&Handle::new("plop", sound));
        } else if cx.input.pressed(Key::KeyD) {
            let first = cx.scene.read::<NodeId>().with::<Ball>().next();
            first.into_iter().for_each(|ball| _ = cx.scene.despawn(ball));
        } else if cx.input.pressed(Key::KeyL) {
            self.note = Some(cx.assets.load_in_background("note.ron"));
        } else if cx.input.pressed(Key::KeyW) {
            let before = cx.data.read("rung")?.unwrap_or_default();
            self.answers.push(before.len() as u32);
            cx.data.write("rung", vec![0; self.rung as usize])?;
        } else if cx.input.pressed(Key::KeyQ) {
            cx.screens.transition(Fade::new(0.1)).push(Question);
        } else if cx.input.pressed(Key::KeyR) {
            cx.screens.restart();
        } else if cx.input.pressed(Key::KeyP) && cx.screens.is_parked("yard") {
            cx.screens.pop();
            cx.screens.unpark("yard");
        } else if cx.input.pressed(Key::KeyP) {
            cx.screens.park("yard");
            cx.screens.push(Self::default());
        }
        Ok(())
    }
}

/// Answers with a random number when its button is chosen.
#[derive(Clone, Debug)]
struct Question;

impl Screen for Question {
    fn blocks(&self) -> Blocks {
        Blocks::UPDATE | Blocks::INPUT
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(Node::new("OK"), Button::new("OK"));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui().clicked("OK") {
            cx.screens.pop_with(cx.rng.next_u32());
        }
        Ok(())
    }
}

fn yard_game() -> Game {
    game(64, 48).assets(MemoryFiles::default().with("note.ron", "(7)"))
}

fn yard() -> Harness {
    yard_game().test(Yard::default())
}

/// Plays `ticks` ticks of keys that follow from `seed`, and returns the hash after each.
fn mash(game: &mut Harness, seed: u64, ticks: u64) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let tick = |_| {
        match (rng.u8(..5), KEYS[rng.usize(..KEYS.len())]) {
            (0 | 1, Key::ArrowRight) if rng.bool() => _ = game.up(Key::ArrowRight),
            (0 | 1, Key::ArrowRight) => _ = game.down(Key::ArrowRight),
            (0 | 1, key) => _ = game.down(key).up(key),
            _ => {}
        }
        game.step(1).state_hash()
    };
    (0..ticks).map(tick).collect()
}

fn tick(game: &Harness) -> u64 {
    game.services().time.tick
}

fn x_of<S: Screen>(game: &Harness, tag: &str) -> f32 {
    let scene = game.scene::<S>();
    scene.world(scene.find(tag).unwrap()).unwrap().position.x
}
