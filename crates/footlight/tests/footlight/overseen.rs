//! What `footlight run` does inside a game's process, with two engines for two builds.

use footlight::draw::CpuRenderer;
use footlight::engine::{Engine, Headless, Job, Launch, Recorder};
use footlight::prelude::*;
use footlight::raw::{Handoff, Marks, Overseer, Oversight, Succession};
use footlight::{Storage, Ticket};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

thread_local! {
    /// These stand for the code.
    static SPEED: Cell<f32> = const { Cell::new(1.0) };
    static BUG: Cell<&'static str> = const { Cell::new("") };
    static JOBS: &'static AtomicU32 = Box::leak(Box::default());
}

fn fail_in(place: &str) {
    assert!(BUG.get() != place, "a bug in {place}");
}

#[derive(Clone, Debug, Default, Describe)]
struct Walk {
    hero: NodeId,
    has_loose_parts: bool,
    job: Option<Ticket>,
}

#[derive(Clone, Debug)]
struct Loose;

#[derive(Clone, Debug)]
struct Looser;

#[derive(Clone, Debug, Describe)]
struct Hat(u8);

#[derive(Clone, Debug, Describe)]
struct Cellar;

impl Screen for Cellar {
    fn init(&mut self, _: &mut Context) -> Result {
        fail_in("init");
        Ok(())
    }
}

impl Screen for Walk {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.hero = cx.scene.spawn(Node::new("hero"), Hat(1));
        if self.has_loose_parts {
            cx.scene.insert(self.hero, Loose);
            cx.state.insert(Looser);
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.scene.need::<Transform>(self.hero)?.position += cx.input.arrows() * SPEED.get();
        if cx.input.pressed(Key::KeyS) {
            let (count, jobs) = (cx.data.get("a.ini", "a.count", 0), JOBS.with(|it| *it));
            cx.data.set("a.ini", "a.count", count + 1);
            let job =
                Job::new(["job"], &cx.time.tick, move |_, _| Ok(_ = jobs.fetch_add(1, Relaxed)));
            self.job = Some(cx.data.send(job)?);
        }
        if cx.input.pressed(Key::KeyC) {
            cx.screens.push(Cellar);
        }
        fail_in("update");
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {
        fail_in("draw");
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let count = cx.data.get("a.ini", "a.ends", 0);
        cx.data.set("a.ini", "a.ends", count + 1);
        cx.data.send(Job::new(["last"], &(), |files, _| files.write("last", &[]))).map(drop)
    }
}

type Work = Box<dyn FnOnce(&mut Oversight)>;

#[derive(Clone, Default)]
struct Hand(Rc<RefCell<Option<Work>>>);

/// The engine knows which keys are really down only if it has a local screen.
impl footlight::LocalScreen for Hand {}

impl Overseer for Hand {
    fn before(&mut self, _: &mut Oversight) {}

    fn after(&mut self, game: &mut Oversight) {
        self.0.take().into_iter().for_each(|work| work(game));
    }
}

struct Process {
    engine: Engine,
    hand: Hand,
    files: MemoryFiles,
    journal: tempfile::NamedTempFile,
}

impl Process {
    fn start(files: &MemoryFiles, first: Walk, prepare: impl FnOnce(&mut Launch)) -> Self {
        let (mut launch, journal) =
            (Launch::new("Walk", "1"), tempfile::NamedTempFile::new().unwrap());
        launch.data = Box::new(files.clone());
        launch.recorders.push(Recorder::new("journal", journal.reopen().unwrap()));
        prepare(&mut launch);
        let (mut engine, hand) = (Engine::new(launch), Hand::default());
        engine.set_frame(Box::new(Headless::new(uvec2(16, 16))));
        engine.set_renderer(Box::new(CpuRenderer::new()));
        engine.services_mut().screens.push(first);
        engine.add_local(hand.clone());
        engine.set_overseer(hand.clone());
        engine.step(Default::default());
        Self { engine, hand, files: files.clone(), journal }
    }

    fn new(has_loose_parts: bool) -> Self {
        Self::start(&MemoryFiles::default(), Walk { has_loose_parts, ..Walk::default() }, |_| {})
    }

    /// Does `work` after a frame with no tick.
    fn with<T: 'static>(&mut self, work: impl FnOnce(&mut Oversight) -> T + 'static) -> T {
        let (sender, outcome) = std::sync::mpsc::channel();
        self.hand.0.replace(Some(Box::new(move |game| sender.send(work(game)).unwrap())));
        self.engine.step(Default::default());
        outcome.try_recv().unwrap()
    }

    fn run(&mut self, events: &[Event], ticks: u32) -> &mut Self {
        events.iter().for_each(|event| self.engine.send(event.clone()));
        assert!((0..ticks).all(|_| self.engine.step_tick()), "{:?}", self.engine.failure());
        self
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.run(&[Event::KeyDown(key), Event::KeyUp(key)], 1)
    }

    fn x(&self) -> f32 {
        let scene = self.engine.services().screens.scene::<Walk>().unwrap();
        scene.get::<Transform>(scene.find("hero").unwrap()).unwrap().position.x
    }

    /// The counts of saves, ends and jobs.
    fn written(&self) -> [u32; 3] {
        let bytes = Storage::read(&self.files, "a.ini").unwrap().unwrap_or_default();
        let ini = footlight::formats::ini::Ini::parse("a.ini", &bytes).unwrap();
        [ini.get("a.count", 0), ini.get("a.ends", 0), JOBS.with(|it| it.load(Relaxed))]
    }

    fn fault(&mut self) -> String {
        self.with(|game| game.fault().map(ToString::to_string).unwrap_or_default())
    }

    /// The next build, with the state if it can be kept. `edit` stands for what that lacks.
    fn successor(&mut self, edit: fn(String) -> String) -> Self {
        let Handoff { state, can_replay, carried } = self.with(|game| game.hand_over().unwrap());
        let journal = std::fs::read(self.journal.path()).unwrap();
        let first = Walk { has_loose_parts: state.is_err(), ..Walk::default() };
        Self::start(&self.files, first, |launch| {
            assert!(can_replay);
            launch.state = state.ok().map(|text| ("state".to_owned(), edit(text)));
            launch.succession = Some(match launch.state {
                Some(_) => Succession::Kept(carried),
                None => Succession::Replayed(carried, journal),
            });
        })
    }

    fn reload(&mut self) -> &mut Self {
        let mut next = self.successor(|text| text);
        self.with(|game| (game.retire(), game.quit()));
        assert_eq!(self.engine.shut_down(), Ok(0));
        next.with(|game| game.thaw());
        *self = next;
        self
    }
}

const RIGHT: [Event; 1] = [Event::KeyDown(Key::ArrowRight)];
const HALT: [Event; 1] = [Event::KeyUp(Key::ArrowRight)];

#[test]
fn play_goes_on_with_its_keys_held_and_each_save_is_written_once() {
    for has_loose_parts in [false, true] {
        JOBS.with(|it| it.store(0, Relaxed));
        let mut game = Process::new(has_loose_parts);
        for round in 1..=3 {
            game.run(&RIGHT, 4).press(Key::KeyS).reload();
            assert_eq!((game.x(), game.written()), (round as f32 * 5.0, [round, 0, round]));
            assert_eq!(game.with(|game| game.drift().map(str::to_owned)), None);
        }
        assert_eq!(game.run(&[], 2).run(&HALT, 2).x(), 17.0);
        assert_eq!(game.engine.shut_down(), Ok(0));
        assert_eq!(game.written(), [3, 1, 3]);
    }
}

#[test]
fn a_replay_names_the_types_that_call_for_it_and_says_how_it_has_drifted() {
    let mut game = Process::new(true);
    let handoff = game.run(&RIGHT, 10).with(|game| game.hand_over().unwrap());
    assert_eq!(
        handoff.state.unwrap_err().to_string(),
        "add `#[derive(Describe)]` to `Loose`, `Looser`"
    );
    SPEED.set(1.5);
    let drift = game.reload().with(|game| game.drift().unwrap().to_owned());
    assert_eq!(drift, "`hero` in Walk is at (15.0, 0.0), and was at (10.0, 0.0)");
}

#[test]
fn a_type_that_is_gone_is_left_out_and_one_that_cannot_be_read_leaves_the_old_game_be() {
    let mut game = Process::new(false);
    let next = game.run(&RIGHT, 3).successor(|text| text.replace("\"Hat\"", "\"Cap\""));
    let hats = next.engine.services().screens.scene::<Walk>().unwrap().read::<&Hat>().count();
    assert_eq!((next.x(), hats), (3.0, 0));

    let mut next =
        game.successor(|text| text.replace("has_loose_parts: false", "has_loose_parts: 7"));
    assert!(next.fault().contains("has_loose_parts") && !next.with(|game| game.has_good_tick()));
    assert_eq!(game.run(&[], 5).x(), 3.0);
    game.with(|game| game.thaw());
    assert_eq!(game.run(&[], 5).x(), 8.0);
}

#[test]
fn after_a_panic_the_game_stands_at_its_last_good_tick_and_what_the_bad_one_saved_is_dropped() {
    for (place, has_loose_parts) in [("update", false), ("init", false), ("update", true)] {
        let mut game = Process::new(has_loose_parts);
        game.run(&RIGHT, 5);
        BUG.set(place);
        game.run(&[Event::KeyDown(Key::KeyS), Event::KeyDown(Key::KeyC)], 3).run(&HALT, 3);
        assert!(game.fault().ends_with(&format!("panicked: a bug in {place}")), "{}", game.fault());
        assert_eq!((game.x(), game.written()), (5.0, [0; 3]));
        BUG.set("");
        assert_eq!((game.reload().run(&[], 3).x(), game.fault()), (5.0, String::new()));
        assert_eq!(game.run(&RIGHT, 1).x(), 6.0);
    }
}

#[test]
fn a_game_that_cannot_be_drawn_stands_too_and_can_go_on_or_be_closed() {
    let mut game = Process::new(false);
    BUG.set("draw");
    assert!(game.run(&RIGHT, 5).fault().contains("in draw"));
    BUG.set("");
    game.with(|game| game.go_on());
    assert_eq!(game.run(&[], 1).x(), 2.0);
    BUG.set("update");
    game.run(&[], 1).run(&[Event::CloseRequested], 1);
    assert!(!game.engine.step_tick());
    assert_eq!((game.engine.shut_down(), game.written()), (Ok(0), [0, 1, 0]));
}

#[test]
fn a_loop_repeats_its_input_under_new_code_and_saves_nothing() {
    for has_loose_parts in [false, true] {
        JOBS.with(|it| it.store(0, Relaxed));
        SPEED.set(1.0);
        let mut game = Process::new(has_loose_parts);
        let hero = game.engine.services().screens.get::<Walk>().unwrap().hero;
        assert!(game.run(&[], 7).with(|game| game.mark()));
        game.run(&RIGHT, 2)
            .press(Key::KeyS)
            .run(&HALT, 2)
            .with(move |game| (game.mark(), game.follow(hero)));
        // The player's own keys count for nothing.
        let lap = |game: &mut Process| [(); 5].map(|()| game.press(Key::ArrowLeft).x());
        assert_eq!([lap(&mut game), lap(&mut game)], [[1.0, 2.0, 3.0, 3.0, 0.0]; 2]);

        SPEED.set(2.0);
        game.run(&[], 2).reload();
        assert_eq!([lap(&mut game), lap(&mut game)], [[2.0, 4.0, 6.0, 6.0, 0.0]; 2]);
        let trails = game.run(&[], 2).with(|game| {
            let Marks::Both(2, 5, trail) = game.marks() else { panic!("{:?}", game.marks()) };
            [trail.last(), &trail.now].map(|places| Vec::from_iter(places.iter().map(|it| it.x)))
        });
        assert_eq!(trails, [vec![0.0, 1.0, 2.0, 3.0, 3.0], vec![0.0, 2.0, 4.0]]);

        game.engine.command("edit hero x 10");
        assert_eq!([lap(&mut game), lap(&mut game)], [[12.0, 14.0, 16.0, 16.0, 10.0]; 2]);
        game.run(&[], 2).with(|game| game.mark());
        assert_eq!((game.run(&[], 9).x(), game.written()), (10.0, [1, 0, 1]));
        assert_eq!(game.press(Key::KeyS).reload().written()[1..], [0, 2]);
        assert_eq!(game.x(), 10.0);
    }
}

#[test]
fn a_restart_is_a_command_and_a_game_that_cannot_be_carried_over_saves_as_it_closes() {
    let mut game = Process::new(false);
    game.run(&RIGHT, 5).run(&HALT, 1).engine.command("restart-screen");
    assert_eq!(game.run(&[], 1).x(), 0.0);
    game.with(|game| (game.hand_over(), game.close()));
    assert_eq!((game.written(), game.run(&[], 3).engine.is_running()), ([0, 1, 0], true));
    game.with(|game| game.quit());
    assert_eq!((game.engine.shut_down(), game.written()), (Ok(0), [0, 1, 0]));
}

#[test]
fn a_replay_leaves_the_game_with_the_players_files_and_settings_as_they_are_now() {
    use footlight::raw::SettingsLayer::Shipped;
    let mut game = Process::new(true);
    let handoff = game.run(&RIGHT, 3).with(|game| game.hand_over().unwrap());
    let journal = std::fs::read(game.journal.path()).unwrap();
    let mut next = Process::start(&game.files, Walk::default(), |launch| {
        launch.settings.insert(Shipped, "settings.ini", "jump.height", "9");
        launch.succession = Some(Succession::Replayed(handoff.carried, journal));
    });
    assert_eq!((next.x(), next.engine.services().settings.get("jump.height", 0)), (3.0, 9));
    assert_eq!(next.engine.shut_down(), Ok(0));
    assert!(game.files.get("last").is_some());
}

#[test]
fn a_settings_file_that_is_edited_during_a_loop_outlasts_the_lap() {
    let mut game = Process::new(false);
    game.with(|game| game.mark());
    game.run(&[], 3).with(|game| game.mark());
    let settings = &mut game.run(&[], 1).engine.services_mut().settings;
    settings.insert(footlight::raw::SettingsLayer::Shipped, "settings.ini", "jump.height", "9");
    assert_eq!(game.run(&[], 7).engine.services().settings.get("jump.height", 0), 9);
}
