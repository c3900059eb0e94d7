//! Random input, to find the panics that no one thought to test for.

use super::Harness;
use crate::platform::write_atomically;
use crate::{Error, Event, Key, MouseButton, PadAxis, PadButton, Result, Rng, Touch, TouchPhase};
use glam::{UVec2, Vec2};
use std::fmt;
use std::path::PathBuf;

/// Ticks between pictures. Drawing code runs on every tick; this is for the renderer.
const PICTURE_EVERY: u64 = 2000;

/// Mashes keys, buttons, sticks and fingers, mostly those that the game binds, and now and then
/// resizes the window or takes its focus. The same seed mashes the same way.
///
/// ```
/// # use footlight::prelude::*;
/// # use footlight::testing::Monkey;
/// # #[derive(Clone, Debug)] struct Title;
/// # impl Screen for Title {}
/// Monkey::new(1).play(500, || footlight::game!("Drift").test(Title)).unwrap();
/// ```
#[derive(Clone, Debug)]
pub struct Monkey {
    seed: u64,
    pub(super) rng: Rng,
    folder: Option<PathBuf>,
    favourites: Vec<Key>,
    /// What is down, as the events that let it go.
    releases: Vec<Event>,
}

/// How a game failed under a [`Monkey`].
#[non_exhaustive]
pub struct MonkeyFailure {
    /// What went wrong.
    pub error: Error,
    /// The script of the failing run, for `--script`, or why it could not be written.
    pub script: Result<PathBuf>,
}

impl Monkey {
    /// A monkey whose every move follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            rng: Rng::new(seed),
            folder: None,
            favourites: Vec::new(),
            releases: Vec::new(),
        }
    }

    /// Leaves the script of a failing run in `folder`, in place of the game's `tests/expected`.
    #[must_use]
    pub fn script_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Plays `ticks` ticks of the game that `start` starts, starting it again whenever it ends.
    /// Returns the game as it is at the end.
    pub fn play(
        &mut self,
        ticks: u64,
        mut start: impl FnMut() -> Harness,
    ) -> Result<Harness, MonkeyFailure> {
        let (mut game, mut left) = (start(), ticks);
        loop {
            let before = game.services().time.run_tick();
            game = self.resume(left, game)?;
            // A game that ends before its first tick still uses one up.
            left = left.saturating_sub((game.services().time.run_tick() - before).max(1));
            if left == 0 {
                return Ok(game);
            } else if let Err(error) = game.engine_mut().shut_down() {
                return Err(self.failure(error, game));
            }
            game = start();
        }
    }

    /// Plays up to `ticks` more ticks of `game`, and stops early if it ends.
    pub fn resume(&mut self, ticks: u64, mut game: Harness) -> Result<Harness, MonkeyFailure> {
        let settings = &game.services().settings;
        let bindings = settings
            .names()
            .filter(|name| name.starts_with("player"))
            .map(|name| settings.get(name, String::new()));
        let bindings = bindings.collect::<Vec<_>>().join(",");
        self.favourites =
            bindings.split([',', '/']).filter_map(|name| name.trim().parse().ok()).collect();
        self.favourites.extend([
            Key::ArrowLeft,
            Key::ArrowRight,
            Key::ArrowUp,
            Key::ArrowDown,
            Key::Space,
            Key::Enter,
            Key::Escape,
        ]);

        for _ in 0..ticks {
            if !game.is_running() {
                break;
            }
            while self.rng.chance(0.15) {
                let event = self.next_event(
                    game.services().window.metrics().size.as_vec2(),
                    game.services().window.is_focused(),
                );
                game.send(event);
            }
            let look = game.services().time.run_tick() % PICTURE_EVERY == PICTURE_EVERY - 1;
            let stepped = game
                .try_step(1)
                .and_then(|()| if look { game.engine_mut().picture().map(drop) } else { Ok(()) });
            if let Err(error) = stepped {
                return Err(self.failure(error, game));
            }
        }
        Ok(game)
    }

    pub(super) fn failure(&self, error: Error, game: Harness) -> MonkeyFailure {
        let folder =
            self.folder.clone().unwrap_or_else(|| game.source_folder().join("tests/expected"));
        let path = folder.join(format!("monkey-{}.actual.txt", self.seed));
        let script =
            write_atomically(&path, game.into_recording().to_script().as_bytes()).map(|()| path);
        MonkeyFailure { error, script }
    }

    fn next_event(&mut self, window: Vec2, focused: bool) -> Event {
        let rng = &mut self.rng;
        if !focused && rng.chance(0.3) {
            return Event::Focus(true);
        }
        // The more that is down, the likelier a release, so a few things are held at a time.
        if rng.range(0..6_usize) < self.releases.len() {
            return self.releases.swap_remove(rng.range(0..self.releases.len()));
        }
        let point = (Vec2::new(rng.range(-0.05..1.05), rng.range(-0.05..1.05)) * window).round();
        let (pad, nudge) =
            (rng.range(0..2), Vec2::new(rng.range(-3..=3_i8).into(), rng.range(-3..=3_i8).into()));
        let (press, release) = match rng.range(0..200) {
            0..100 => pick(rng, &self.favourites, |key| (Event::KeyDown(key), Event::KeyUp(key))),
            100..115 => pick(rng, Key::ALL, |key| {
                // These would open the console or the inspector, and could leave the game paused.
                let key = if matches!(key, Key::Backquote | Key::F12) { Key::F8 } else { key };
                (Event::KeyDown(key), Event::KeyUp(key))
            }),
            115..130 => pick(rng, MouseButton::ALL, |button| {
                (Event::MouseDown(button), Event::MouseUp(button))
            }),
            130..145 => pick(rng, PadButton::ALL, |button| {
                (Event::PadDown(pad, button), Event::PadUp(pad, button))
            }),
            145..155 => {
                let tilt = rng.range(-1.0..1.0);
                pick(rng, PadAxis::ALL, |axis| {
                    (Event::PadAxis(pad, axis, tilt), Event::PadAxis(pad, axis, 0.0))
                })
            }
            155..160 => {
                let touch = Touch::new(pad.into(), point);
                (Event::Touch(TouchPhase::Down, touch), Event::Touch(TouchPhase::Up, touch))
            }
            160..182 => return Event::PointerMoved(point),
            182..186 => return Event::MouseMotion(nudge),
            186..191 => return Event::Wheel(nudge),
            191..197 => {
                return pick(
                    rng,
                    &["a", "Z", "7", " ", "é", "\"", "日本", "שלום", "🙂"],
                    |text| Event::Text(text.into()),
                );
            }
            197 => return Event::PadDisconnected(pad),
            198 => return Event::Resized(UVec2::new(rng.range(1..=1600), rng.range(1..=900))),
            _ => return Event::Focus(false),
        };
        self.releases.push(release);
        press
    }
}

fn pick<T: Copy, R>(rng: &mut Rng, items: &[T], make: impl FnOnce(T) -> R) -> R {
    make(items[rng.range(0..items.len())])
}

impl fmt::Display for MonkeyFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.script {
            Ok(path) => write!(
                f,
                "{}\nTo see it again, start the game at the same screen with `.args([\"--script\", {path:?}])`, and step it to its end.",
                self.error
            ),
            Err(error) => write!(f, "{}\nIts script could not be saved: {error}", self.error),
        }
    }
}

/// The same as `Display`, so that `unwrap` is readable.
impl fmt::Debug for MonkeyFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for MonkeyFailure {}
