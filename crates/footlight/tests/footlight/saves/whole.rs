//! The whole game in a save, and later builds that load it.

use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use footlight::{Pixels, Source};

mod corners;

#[derive(Clone, Debug, Default, PartialEq, Describe)]
struct Health {
    #[describe(range = 0..=20)]
    left: u32,
    most: u32,
}

#[derive(Clone, Debug, Describe)]
struct Friend(NodeId);

#[derive(Clone, Debug, Default, Describe)]
struct Score(u64);

#[derive(Clone, Debug, Default, Describe)]
struct Spawner {
    made: u32,
    rng: Option<Rng>,
}

impl System for Spawner {
    fn run(&mut self, cx: &mut Context) -> Result {
        let rng = self.rng.get_or_insert_with(|| Rng::new(9));
        if rng.chance(0.1) {
            self.made += 1;
            let fall = Tween::move_by(vec2(0.0, cx.rng.range(0.0..50.0)), 0.7).despawn();
            let friend = Friend(cx.scene.find("hero").unwrap_or_default());
            cx.scene.spawn(Node::new("spark"), (fall, friend, Particles::burst(5)));
            cx.resources.get_or_default::<Score>().0 += 1;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, Describe)]
struct Town {
    hero: NodeId,
}

impl Screen for Town {
    fn systems(&self, systems: &mut Systems) {
        systems.add(Spawner::default());
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.past.keep(0.2, 2);
        let sheet = Sheet::grid(cx.assets.load("a.png"), 2, 2).clip("walk", 0..4, 10.0);
        let parts =
            (Health { left: 3, most: 5 }, Animation::new(sheet.into(), "walk"), Timer::every(0.3));
        self.hero = cx.scene.spawn(Node::new("hero"), parts);
        let mut map = TileMap::new(cx.assets.load("a.png"), 2, 2);
        map.tiles.set(ivec2(-40, 3), Tile::new(1));
        cx.scene.spawn(Node::new("ground"), map);
        cx.scene.spawn(Node::new("name"), TextField::new(""));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.held(Key::ArrowLeft) {
            cx.past.rewind();
        } else if cx.input.pressed(Key::Escape) {
            let options = ready_made::Action::open(ready_made::Options::new());
            cx.screens.push(ready_made::Pause::new().item("Options", options));
        }
        Ok(())
    }
}

fn art() -> MemoryFiles {
    MemoryFiles::default().with("a.png", png::encode("", &Pixels::new(4, 4, Color::RED)).unwrap())
}

fn game(files: &MemoryFiles) -> Game {
    crate::stage::game(320, 180).assets(art()).data(files.clone())
}

fn with<T>(game: &mut Harness, call: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    game.engine_mut().services_mut().in_screen(|_: &mut Town, cx| call(cx))
}

fn save(game: &mut Harness) -> Result {
    let ticket = with(game, |cx| cx.saves().save("one", Save::game().without_thumbnail()))?;
    with(game.step(2), |cx| cx.saves().outcome(ticket).unwrap())
}

fn load(game: &mut Harness) -> Result {
    with(game, |cx| cx.saves().load_game("one").map(|it| assert!(it.is_some())))?;
    game.try_step(1)
}

fn text(files: &MemoryFiles) -> String {
    String::from_utf8(files.get("saves/one.save").unwrap()).unwrap()
}

/// The files of a game that had `component` on its hero, with each `old` in the save made `new`. That stands
/// for a later build, in which the type of the same name is another.
fn saved_with(component: impl footlight::Component, edits: &[[&str; 2]]) -> MemoryFiles {
    let files = MemoryFiles::default();
    let mut first = game(&files).test(Town::default());
    with(first.step(30), |cx| {
        let _: () = cx.scene.insert(cx.scene.find("hero").unwrap(), component);
        Ok(())
    })
    .unwrap();
    save(&mut first).unwrap();
    let edited = edits.iter().fold(text(&files), |text, [old, new]| {
        assert!(text.contains(old), "{text}");
        text.replace(old, new)
    });
    let checksum = edited.lines().nth(1).unwrap();
    MemoryFiles::default().with("saves/one.save", edited.replace(checksum, "checksum: off"))
}

fn loaded<T: footlight::Component>(files: &MemoryFiles) -> Result<T> {
    let mut later = game(files).test(Town::default());
    load(&mut later)?;
    Ok(later.scene::<Town>().get::<T>(later.screen::<Town>().hero).unwrap().clone())
}

#[test]
fn a_game_goes_on_from_any_tick_as_if_it_had_not_stopped() {
    for seed in 0..3 {
        let game = || game(&MemoryFiles::default());
        assert!(Monkey::new(seed).check_saves(800, game, Town::default()).unwrap() > 5);
    }
}

#[test]
fn ids_in_a_games_data_name_the_same_nodes_after_the_world_is_emptied() {
    let files = MemoryFiles::default();
    let mut game = game(&files).test(Town::default());
    with(game.step(50), |cx| {
        let [a, b] = ["a", "b"].map(|tag| cx.scene.spawn(Node::new(tag), ()));
        let c = cx.scene.spawn(Node::new("c").child_of(b), Friend(a));
        let _: () = cx.scene.insert(a, Friend(c));
        Ok(())
    })
    .unwrap();
    save(&mut game).unwrap();
    with(&mut game, |cx| {
        Vec::from_iter(cx.scene.nodes()).into_iter().for_each(|it| _ = cx.scene.despawn(it));
        Ok(cx.scene.spawn(Node::new("later"), ()))
    })
    .unwrap();
    load(&mut game).unwrap();
    let scene = game.scene::<Town>();
    let [a, c] = ["a", "b/c"].map(|path| scene.find_path(path).unwrap());
    assert_eq!([a, c].map(|it| scene.get::<Friend>(it).unwrap().0), [c, a]);
    assert_eq!((scene.tag(game.screen::<Town>().hero), scene.find("later")), (Some("hero"), None));
}

#[test]
fn a_later_build_matches_fields_and_variants_by_name() {
    #[derive(Clone, Debug, Describe)]
    enum OldMood {
        Calm,
        Angry { at: u8 },
    }
    #[derive(Clone, Debug, Describe)]
    struct OldGuard {
        hp: u32,
        dropped: String,
        moods: Vec<OldMood>,
    }
    #[derive(Clone, Debug, PartialEq, Describe)]
    enum Mood {
        #[describe(was = "Calm")]
        Easy,
        Wary,
        Angry {
            at: u8,
            since: u32,
        },
    }
    #[derive(Clone, Debug, PartialEq, Describe)]
    #[describe(was = "Sentry")]
    struct Guard {
        moods: Vec<Mood>,
        #[describe(default = 7)]
        armour: u32,
        name: String,
        #[describe(was = "hp")]
        health: u64,
    }
    let moods = vec![OldMood::Angry { at: 2 }, OldMood::Calm];
    let old = OldGuard { hp: 9, dropped: "x".into(), moods };
    let moods = vec![Mood::Angry { at: 2, since: 0 }, Mood::Easy];
    let wanted = Guard { moods, armour: 7, name: String::new(), health: 9 };
    assert_eq!(loaded(&saved_with(old, &[["OldGuard", "Sentry"]])), Ok(wanted));
}

#[test]
fn a_type_goes_through_each_of_its_migrations_wherever_it_is() {
    #[derive(Clone, Debug, Describe)]
    struct Purse1 {
        gold: u32,
    }
    #[derive(Clone, Debug, Describe)]
    #[describe(version = 2, from = Purse1)]
    struct Purse2 {
        silver: u32,
    }
    #[derive(Clone, Debug, PartialEq, Describe)]
    #[describe(version = 3, from = Purse2)]
    struct Purse {
        pennies: u32,
    }
    impl From<Purse1> for Purse2 {
        fn from(old: Purse1) -> Self {
            Self { silver: old.gold * 10 }
        }
    }
    impl From<Purse2> for Purse {
        fn from(old: Purse2) -> Self {
            Self { pennies: old.silver * 10 }
        }
    }
    #[derive(Clone, Debug, Describe)]
    struct OldBelt(Vec<Purse1>);
    #[derive(Clone, Debug, PartialEq, Describe)]
    struct Belt(Vec<Purse>);

    let purse = Purse { pennies: 900 };
    assert_eq!(loaded(&saved_with(Purse1 { gold: 9 }, &[["Purse1", "Purse"]])), Ok(purse.clone()));
    let second = saved_with(Purse2 { silver: 90 }, &[["Purse2", "Purse"]]);
    assert_eq!(loaded(&second), Ok(purse.clone()));
    assert_eq!(loaded(&saved_with(purse.clone(), &[])), Ok(purse.clone()));
    let belt = saved_with(OldBelt(vec![Purse1 { gold: 9 }]), &[["OldBelt", "Belt"]]);
    assert_eq!(loaded(&belt), Ok(Belt(vec![purse.clone()])));
    let newer = saved_with(purse, &[["\"Purse\": 3", "\"Purse\": 4"]]);
    assert!(loaded::<Purse>(&newer).unwrap_err().to_string().contains("newer"));
}

#[test]
fn a_load_that_fails_names_the_place_and_changes_nothing() {
    for (edit, wanted) in [
        (["left: 11", "left: \"x\""], "`Health.left`"),
        (["\"Health\"", "\"Helth\""], "no type is described as `Helth`"),
        (["footlight save 2", "footlight save 3"], "newer"),
    ] {
        let files = saved_with(Health { left: 11, most: 12 }, &[edit]);
        let (mut game, before) = (game(&files).test(Town::default()), text(&files));
        let hash = game.step(30).state_hash();
        let error = load(&mut game).unwrap_err().to_string();
        assert!(error.contains("saves/one.save") && error.contains(wanted), "{error}");
        assert_eq!((game.state_hash(), text(&files)), (hash, before));
    }
}

#[test]
fn a_save_from_a_newer_build_is_neither_loaded_nor_written_over() {
    let files = MemoryFiles::default();
    let build = |version| Game::new("Test", version, ".").assets(art()).data(files.clone());
    save(&mut build("1.10.0").test(Town::default())).unwrap();
    let (mut older, before) = (build("1.9.2").test(Town::default()), text(&files));
    for outcome in [load(&mut older), save(&mut older)] {
        assert!(outcome.unwrap_err().to_string().contains("newer"));
    }
    assert_eq!(text(&files), before);
    load(&mut build("2.0.0").test(Town::default())).unwrap();
}

#[test]
fn what_cannot_be_saved_is_an_error_unless_it_is_marked() {
    #[derive(Clone, Debug)]
    struct Plain;
    #[derive(Clone, Debug, Describe)]
    #[describe(unsaved)]
    struct Glint;

    let files = MemoryFiles::default();
    let mut game = game(&files).test(Town::default());
    let node = with(&mut game, |cx| Ok(cx.scene.spawn(Node::new("odd"), (Plain,)))).unwrap();
    let error = save(&mut game).unwrap_err().to_string();
    for wanted in ["odd", "Plain", "#[derive(Describe)]"] {
        assert!(error.contains(wanted), "{error}");
    }
    assert_eq!(files.paths(), [""; 0]);
    with(&mut game, |cx| {
        cx.scene.spawn(Node::new("kept"), Glint);
        cx.scene.spawn(Node::new("below").child_of(node), ());
        let _: () = cx.scene.insert(node, Unsaved);
        Ok(())
    })
    .unwrap();
    // Its past, too, must have the mark.
    save(game.step(30)).and_then(|()| load(&mut game)).unwrap();
    let scene = game.scene::<Town>();
    assert_eq!(["odd", "below", "kept"].map(|it| scene.find(it).is_some()), [false, false, true]);
    assert_eq!(scene.read::<&Glint>().count(), 0);
}

#[test]
fn the_slots_screen_saves_the_game_under_it_and_none_of_the_menus() {
    use ready_made::SaveSlots;
    let files = MemoryFiles::default();
    let mut first = game(&files).test(Town::default());
    first.step(40).press(Key::Escape).step(2);
    first.engine_mut().services_mut().screens.push(SaveSlots::save(Save::game()));
    first.step(2).click_on("slot-2").step(3);
    assert!(first.shown().contains(&"Saved".to_owned()), "{:?}", first.shown());

    let mut second = game(&files).test(SaveSlots::load_game());
    second.step(1).down(Key::Enter).step(1).up(Key::Enter).run_until(3, Harness::shows::<Town>);
    let score = |game: &Harness| game.services().resources.get::<Score>().unwrap().0;
    assert_eq!((second.screens(), score(&second)), (vec!["Town"], score(&first)));
}

#[cfg(feature = "prefabs")]
#[test]
fn a_patch_to_a_prefab_reaches_what_the_saved_game_had_not_changed() {
    let files = MemoryFiles::default();
    let build = |prefab: &str| game(&files).assets(art().with("orc.prefab", prefab));
    let mut first = build("(tag: \"orc\", Health: (left: 5, most: 5))").test(Town::default());
    let spawn = |cx: &mut Context| cx.spawn_prefab("orc.prefab", Node::default());
    let orcs = [(); 2].map(|()| with(&mut first, spawn).unwrap());
    with(first.step(1), |cx| {
        let _: () = cx.scene.insert(orcs[0], Health { left: 2, most: 5 });
        Ok(())
    })
    .unwrap();
    save(&mut first).unwrap();

    let patched = "(tag: \"orc\", Health: (left: 8, most: 9), children: [(tag: \"club\")])";
    let mut later = build(patched).test(Town::default());
    load(&mut later).unwrap();
    let scene = later.scene::<Town>();
    let healths = orcs.map(|orc| scene.get::<Health>(orc).map(|it| (it.left, it.most)));
    assert_eq!((healths, scene.find_all("club").count()), ([Some((2, 9)), Some((8, 9))], 2));
}

#[test]
fn a_run_goes_on_from_the_state_that_another_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("script"), "20 down ArrowLeft\n45 up ArrowLeft\n").unwrap();
    let run = |ticks: &str, to: &str, more: &[&str]| {
        let (script, data, to) = (path("script"), path("data"), path(to));
        let args = ["--headless", "--seed", "4", "--script", &script, "--data-dir", &data];
        let args = [&args[..], &["--ticks", ticks, "--save-state", &to], more].concat();
        let game = crate::stage::game(320, 180).assets(art()).args(args);
        assert_eq!(game.run(Town::default()), ExitCode::SUCCESS);
        std::fs::read_to_string(to).unwrap()
    };
    run("30", "half", &[]);
    assert_eq!(run("90", "second", &["--load-state", &path("half")]), run("90", "whole", &[]));
}

#[test]
fn the_sample_of_the_second_format_opens() {
    let files = MemoryFiles::default().with("saves/one.save", include_str!("format-2.save"));
    let mut game = game(&files).test(Town::default());
    load(&mut game).unwrap();
    let (scene, hero) = (game.scene::<Town>(), game.screen::<Town>().hero);
    assert_eq!(scene.get(hero), Some(&Health { left: 11, most: 12 }));
    let map = scene.get::<TileMap>(scene.find("ground").unwrap()).unwrap();
    assert_eq!(map.tiles.get(ivec2(-40, 3)), Tile::new(1));
    game.step(100);
}

#[test]
fn no_mutation_of_a_save_panics() {
    let whole = text(&saved_with(Health::default(), &[])).into_bytes();
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let (mut bytes, at) = (whole.clone(), rng.usize(100..whole.len() - 20));
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |it| at + it);
        let from = rng.usize(..whole.len() - 20);
        match rng.u8(..4) {
            0 => {
                _ = bytes.splice(at..at + rng.usize(..9), whole[from..][..rng.usize(..9)].to_vec())
            }
            1 => _ = bytes.splice(digit..=digit, *b"4294967295"),
            _ => bytes[digit] = b'0' + rng.u8(..10),
        }
        let mut game =
            game(&MemoryFiles::default().with("saves/one.save", bytes)).test(Town::default());
        match load(&mut game) {
            Ok(()) => opened += game.try_step(3).map(|()| 1).unwrap(),
            Err(error) => {
                assert!(game.is_running() && !error.to_string().contains("panic"), "{error}")
            }
        }
    }
    assert!(opened > 50);
}

/// Its hashes are checked, so this fails if the way of making them changes.
#[test]
fn the_sample_of_the_third_replay_format_plays_hash_for_hash() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/footlight/saves/format-3.replay");
    let game = || game(&MemoryFiles::default()).args(["--headless", "--replay", sample]);
    assert_eq!(game().run(Town::default()), ExitCode::SUCCESS);
    let richer = game().setup(|game| Ok(_ = game.resources.insert(Score(1))));
    assert_eq!(richer.run(Town::default()), ExitCode::from(3));
}
