//! Drives one headless game, a tick at a time.

use super::Pressable;
use super::expected::Expected;
use super::journal::{self, Journal};
use crate::engine::{Engine, Recorder};
use crate::launch::{self, Args, Stock};
use crate::{
    Component, Context, Event, Game, MouseButton, Pixels, Recording, Result, Scene, Screen,
    Services, Snapshot, Touch, TouchPhase,
};
use glam::Vec2;
use std::path::PathBuf;
use std::time::Duration;

/// A running game that a test drives and looks into. Loads finish before the next tick, so every run
/// is the same. If the game fails or panics, so does the method that stepped it.
///
/// ```
/// use footlight::prelude::*;
///
/// #[derive(Clone, Debug)]
/// struct Title;
///
/// impl Screen for Title {
///     fn update(&mut self, cx: &mut Context) -> Result {
///         if cx.input.pressed(Key::Escape) {
///             cx.app.quit(7);
///         }
///         Ok(())
///     }
/// }
///
/// let mut game = footlight::game!("Drift").test(Title);
/// game.step(100).press(Key::Enter);
/// assert_eq!(game.screens(), ["Title"]);
/// game.press(Key::Escape);
/// assert_eq!(game.finish(), 7);
/// ```
pub struct Harness {
    engine: Engine,
    journal: Journal,
    source_folder: PathBuf,
}

impl Game {
    /// Starts the game headless at `first`, for a test to drive. It has the shipped settings, and
    /// none of the player's files.
    ///
    /// # Panics
    /// If the game fails to start.
    #[track_caller]
    pub fn test(self, first: impl Screen) -> Harness {
        let hot_reload = self.hot_reload.unwrap_or(false);
        match Harness::start(self.hot_reload(hot_reload).starting_with(first)) {
            Ok(harness) => harness,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Harness {
    pub(crate) fn start(mut game: Game) -> Result<Self> {
        journal::show_warnings();
        let args = Args::parse(game.args.take().unwrap_or_default(), &game.flags)?
            .without_outputs("a test")?;
        let folder = args.data_dir.as_ref().map(crate::platform::DataFolder::new);
        let (mut launch, journal) =
            (launch::gather(&mut game, &args, folder.as_ref())?, Journal::new());
        launch::schedule(&mut launch, &args, true);
        launch.settings_file.take_if(|_| args.config.is_some());
        launch.recorders.push(Recorder::new("the test's journal", journal.clone()));
        let mut engine = Engine::new(launch);
        let (frame, source_folder) = (game.frame.take(), game.source_folder.clone());
        engine.install(&mut Stock::new(game, &Args { headless: true, ..args }, frame))?;
        engine.step(Duration::ZERO);
        match engine.failure() {
            Some(error) => Err(error.clone()),
            None => Ok(Self { engine, journal, source_folder }),
        }
    }

    /// Runs `ticks` ticks, or as many as the game lasts.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        or_panic(self.try_step(ticks));
        self
    }

    /// As [`step`](Self::step), giving back the game's failure in place of panicking.
    pub fn try_step(&mut self, ticks: u64) -> Result {
        (0..ticks).all(|_| self.engine.step_tick());
        self.engine.failure().cloned().map_or(Ok(()), Err)
    }

    /// Steps until `condition` holds, which it may already.
    ///
    /// # Panics
    /// If it does not within `most` ticks, or before the game ends.
    #[track_caller]
    pub fn run_until(&mut self, most: u64, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        let mut ticks = 0;
        while !condition(self) {
            let state = if self.is_running() { "is at" } else { "has ended at" };
            assert!(
                ticks < most && self.is_running(),
                "still not so after {ticks} ticks; the game {state} {:?}",
                self.screens()
            );
            self.step(1);
            ticks += 1;
        }
        self
    }

    /// Queues any event for the next tick.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.engine.send(event);
        self
    }

    /// Holds a key or a button down from the next tick on.
    pub fn down(&mut self, button: impl Pressable) -> &mut Self {
        self.send(button.down())
    }

    /// Lets a key or a button go on the next tick.
    pub fn up(&mut self, button: impl Pressable) -> &mut Self {
        self.send(button.up())
    }

    /// Presses and releases a key or a button, which takes two ticks.
    #[track_caller]
    pub fn press(&mut self, button: impl Pressable) -> &mut Self {
        self.down(button).step(1).up(button).step(1)
    }

    /// Moves the pointer to `at`, in the window's pixels, on the next tick.
    pub fn point_at(&mut self, at: Vec2) -> &mut Self {
        self.send(Event::PointerMoved(at))
    }

    /// Clicks the left button `at` a point, in the window's pixels, which takes two ticks.
    #[track_caller]
    pub fn click(&mut self, at: Vec2) -> &mut Self {
        self.point_at(at).press(MouseButton::Left)
    }

    /// Drags the mouse from `from` to `to`, in the window's pixels, which takes ten ticks.
    #[track_caller]
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.point_at(from).down(MouseButton::Left).step(1);
        way(from, to).for_each(|at| _ = self.send(Event::PointerMoved(at)).step(1));
        self.up(MouseButton::Left).step(1)
    }

    /// Lands, moves or lifts a finger `at` a point of the window, on the next tick.
    pub fn touch(&mut self, phase: TouchPhase, at: Vec2) -> &mut Self {
        self.send(Event::Touch(phase, Touch::new(0, at)))
    }

    /// As [`drag`](Self::drag), with a finger.
    #[track_caller]
    pub fn swipe(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.touch(TouchPhase::Down, from).step(1);
        way(from, to).for_each(|at| _ = self.touch(TouchPhase::Move, at).step(1));
        self.touch(TouchPhase::Up, to).step(1)
    }

    /// Types `text`, which takes one tick.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.to_owned())).step(1)
    }

    /// Plays the events and commands of a `script` to its end, counting its ticks from now.
    ///
    /// # Panics
    /// If it has a line about the start of a run, such as a seed. To play that, start the game with
    /// `.args(["--script", FILE])`.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        let script = or_panic(Recording::parse("the script", script.as_bytes()));
        if let Some(line) = script.first_setup_line() {
            panic!(
                "`{line}` cannot be played in a game that has begun; give the script to --script"
            );
        }
        let events = script.events().map(|(tick, event)| (tick, Ok(event)));
        let mut lines =
            Vec::from_iter(events.chain(script.commands().map(|(tick, line)| (tick, Err(line)))));
        lines.sort_by_key(|(tick, _)| *tick);
        let mut now = 0;
        for (tick, line) in lines {
            self.step(tick - std::mem::replace(&mut now, tick));
            match line {
                Ok(event) => self.engine.send(event.clone()),
                Err(command) => self.engine.command(command),
            }
        }
        self.step(script.ticks().saturating_sub(now))
    }

    /// The whole simulation as it is now.
    pub fn snapshot(&self) -> Snapshot {
        self.engine.snapshot()
    }

    /// Goes back, or forward, to `snapshot`. The keys that were held then are held again.
    #[track_caller]
    pub fn restore(&mut self, snapshot: &Snapshot) -> &mut Self {
        or_panic(self.engine.restore(snapshot));
        self
    }

    /// A hash of all the game's state, as [`Engine::state_hash`] has it.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }

    /// Whether the game has yet to end.
    pub fn is_running(&self) -> bool {
        self.engine.is_running()
    }

    /// The names of the screens on the stack, from the bottom up.
    pub fn screens(&self) -> Vec<&'static str> {
        self.services().screens.names().collect()
    }

    /// Whether an `S` is on the stack.
    pub fn shows<S: Screen>(&self) -> bool {
        self.services().screens.contains::<S>()
    }

    /// The highest `S` on the stack. It panics if there is none.
    #[track_caller]
    pub fn screen<S: Screen>(&self) -> &S {
        self.found::<S, _>(self.services().screens.get())
    }

    /// The scene of the highest `S` on the stack. It panics if there is none.
    #[track_caller]
    pub fn scene<S: Screen>(&self) -> &Scene {
        self.found::<S, _>(self.services().screens.scene::<S>())
    }

    /// The `T` in the `cx.state` of the highest `S` on the stack. It panics if there is no `S`.
    #[track_caller]
    pub fn state<S: Screen, T: Component>(&self) -> Option<&T> {
        self.found::<S, _>(self.services().screens.state::<S>()).get()
    }

    /// Runs `code` as a hook of the highest `S` on the stack, to set a scene up or to ask what needs a
    /// [`Context`]. What it changes is in no recording. It panics if there is no `S`.
    #[track_caller]
    pub fn in_screen<S: Screen, T>(
        &mut self,
        code: impl FnOnce(&mut S, &mut Context<'_>) -> T,
    ) -> T {
        or_panic(self.engine.services_mut().in_screen(|screen, cx| Ok(code(screen, cx))))
    }

    /// The game's resources, settings, clock and the rest.
    pub fn services(&self) -> &Services {
        self.engine.services()
    }

    /// The engine itself, for what the harness does not cover.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// As [`engine`](Self::engine), to change.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The screens and their nodes, as `--dump-tree` prints them.
    pub fn tree(&self) -> String {
        format!("{:?}", self.services().screens)
    }

    /// The game as it is now, at the window's size.
    #[track_caller]
    pub fn picture(&mut self) -> Pixels {
        or_panic(self.engine.picture())
    }

    /// Checks that the picture is exactly `tests/expected/NAME.png` of the game's crate.
    ///
    /// # Panics
    /// If not, after writing `NAME.actual.png` and `NAME.diff.png` beside it. With the environment
    /// variable `FOOTLIGHT_ACCEPT=1`, the new picture is stored instead.
    #[track_caller]
    pub fn assert_picture(&mut self, name: &str) -> &mut Self {
        let picture = self.picture();
        or_panic(self.expected(name, "png").check_picture(&picture));
        self
    }

    /// As [`assert_picture`](Self::assert_picture), for the [`tree`](Self::tree) and `NAME.txt`.
    #[track_caller]
    pub fn assert_tree(&mut self, name: &str) -> &mut Self {
        or_panic(self.expected(name, "txt").check_text(&self.tree()));
        self
    }

    /// Shuts the game down, and returns its exit code.
    #[track_caller]
    pub fn finish(mut self) -> u8 {
        or_panic(self.engine.shut_down())
    }

    /// Shuts the game down, and returns the whole of its run, which `--script` or `--replay` repeats.
    #[track_caller]
    pub fn into_recording(mut self) -> Recording {
        // A run that failed is the one most worth having.
        let _ = self.engine.shut_down();
        or_panic(
            self.journal
                .bytes()
                .map_err(Into::into)
                .and_then(|bytes| Recording::parse("the test's journal", &bytes)),
        )
    }

    pub(super) fn source_folder(&self) -> &std::path::Path {
        &self.source_folder
    }

    fn expected(&self, name: &str, extension: &str) -> Expected {
        Expected::new(&self.source_folder.join("tests/expected"), name, extension)
    }

    #[track_caller]
    fn found<S, T>(&self, value: Option<T>) -> T {
        let Some(value) = value else {
            panic!("there is no {} in {:?}", std::any::type_name::<S>(), self.screens())
        };
        value
    }
}

/// The places that a drag passes through.
fn way(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    (1..=8).map(move |step| from.lerp(to, step as f32 / 8.0))
}

/// Panics at the line of the test, with the error as it would be logged.
#[track_caller]
fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl std::fmt::Debug for Harness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Harness at tick {} of {:?}", self.services().time.run_tick(), self.screens())
    }
}
