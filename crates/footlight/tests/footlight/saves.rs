//! Slots, from a game's side.

mod damage;
mod disk;
mod reruns;
mod screen;
mod whole;

use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{MemoryFiles, Saves, Source, Storage, Ticket};
use serde::{Deserialize, Serialize};

const MAIN: &str = "saves/one.save";
const SPARE: &str = "saves/one.spare";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Purse {
    gold: u32,
}

impl SaveData for Purse {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bank {
    pennies: u64,
}

impl SaveData for Bank {
    const VERSION: u32 = 2;

    fn migrate(old: OldSave) -> Result<Self> {
        Ok(Self { pennies: u64::from(old.read::<Purse>()?.gold) * 100 })
    }
}

/// Continues from the slot `one`. S earns a coin and saves, and Q does so and quits.
#[derive(Clone, Debug, Default)]
struct Miner {
    purse: Purse,
    ticket: Option<Ticket>,
    heard: Vec<String>,
}

impl Screen for Miner {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(Node::new("field"), Rectangle::new(9000.0, 9000.0, Color::GREEN));
        self.purse = cx.saves().load("one").ok().flatten().map(|it| it.data).unwrap_or_default();
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(outcome) = self.ticket.and_then(|ticket| cx.saves().outcome(ticket)) {
            self.ticket = None;
            self.heard.push(format!("{outcome:?} {:?}", cx.saves().list(1)?));
        }
        if cx.input.pressed(Key::KeyS) || cx.input.pressed(Key::KeyQ) {
            self.purse.gold += 1;
            self.ticket = Some(cx.saves().save("one", Save::new(&self.purse)?)?);
        }
        if cx.input.pressed(Key::KeyQ) {
            cx.app.quit(self.purse.gold as u8);
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Idle;

impl Screen for Idle {}

fn small() -> Game {
    footlight::game!("Saves").tools(false).setting("window.width", 64).setting("window.height", 36)
}

fn over(storage: &(impl Storage + Clone + 'static)) -> Harness {
    small().data(storage.clone()).test(Idle)
}

fn saves(game: &mut Harness) -> Saves<'_> {
    game.engine_mut().services_mut().saves()
}

fn purse(gold: u32) -> Save {
    Save::new(&Purse { gold }).unwrap().without_thumbnail()
}

fn put(game: &mut Harness, slot: &str, save: Save) -> Result {
    let ticket = saves(game).save(slot, save)?;
    saves(game.step(2)).outcome(ticket).unwrap()
}

/// The gold in the slot `one` as a new run finds it, and whether that is the spare copy's.
fn found(storage: &(impl Storage + Clone + 'static)) -> Result<Option<(u32, bool)>> {
    Ok(saves(&mut over(storage)).load::<Purse>("one")?.map(|it| (it.data.gold, it.recovered)))
}

/// Files in which `one` has been given each of `golds`.
fn history(golds: &[u32]) -> MemoryFiles {
    let files = MemoryFiles::default();
    let mut game = over(&files);
    golds.iter().for_each(|&gold| put(&mut game, "one", purse(gold)).unwrap());
    files
}

fn text(files: &MemoryFiles, name: &str) -> String {
    String::from_utf8(files.get(name).unwrap()).unwrap()
}

#[test]
fn slots_are_listed_latest_first_loaded_and_deleted() {
    let files = MemoryFiles::default();
    let mut game = over(&files);
    assert!(saves(&mut game).list(1).unwrap().is_empty());
    for (slot, gold) in [("b", 1), ("one", 2), ("a", 3), ("one", 4)] {
        put(&mut game, slot, purse(gold).summary(format!("\"{gold}\"\ngold"))).unwrap();
    }
    let slots = saves(&mut game).list(1).unwrap();
    assert_eq!(Vec::from_iter(slots.iter().map(|slot| &*slot.name)), ["one", "a", "b"]);
    assert_eq!(slots[0].summary, "\"4\"\ngold");
    assert_eq!(slots[2].time.unwrap().to_string(), "2000-01-01 12:00");
    assert_eq!(found(&files), Ok(Some((4, false))));

    let ticket = saves(&mut game).delete("one").unwrap();
    assert_eq!(saves(&mut game).list(1).unwrap().len(), 2);
    assert_eq!(saves(game.step(2)).outcome(ticket), Some(Ok(())));
    assert_eq!(Source::list(&files, "saves"), ["a.save", "b.save"]);
}

#[test]
fn a_save_that_is_under_way_is_what_loads_and_is_not_yet_called_saved() {
    let mut game = over(&history(&[1]));
    let ticket = saves(&mut game).save("one", purse(2)).unwrap();
    assert_eq!(saves(&mut game).outcome(ticket), None);
    assert_eq!(saves(&mut game).load::<Purse>("one").unwrap().unwrap().data.gold, 2);
    assert_eq!(saves(&mut game).list(1).unwrap()[0].state, SlotState::Saving);
    assert_eq!(saves(game.step(2)).list(1).unwrap()[0].state, SlotState::Good);
}

#[test]
fn every_float_and_every_character_comes_back_exactly_after_windows_line_endings() {
    #[derive(Serialize, Deserialize)]
    struct Odd(Vec<f32>, Vec<f64>, Vec<char>, String, Option<Option<u128>>);
    impl SaveData for Odd {}

    let mut rng = fastrand::Rng::with_seed(1);
    let edges = [0.0, -0.0, f32::INFINITY, f32::MIN, f32::MIN_POSITIVE, 1e-45, f32::NAN];
    let singles = (0..2000).map(|_| f32::from_bits(rng.u32(..))).filter(|it| !it.is_nan());
    let singles = singles.chain(edges).collect();
    let doubles =
        (0..2000).map(|_| f64::from_bits(rng.u64(..))).filter(|it| !it.is_nan()).collect();
    let words = "a\r\n\nthumbnail: '\r'\"\\\0é龍";
    let odd = Odd(singles, doubles, words.chars().collect(), words.into(), Some(None));
    let files = MemoryFiles::default();
    put(&mut over(&files), "one", Save::new(&odd).unwrap()).unwrap();
    files.set(MAIN, text(&files, MAIN).replace('\n', "\r\n"));

    let back = saves(&mut over(&files)).load::<Odd>("one").unwrap().unwrap().data;
    assert!(back.0.iter().map(|it| it.to_bits()).eq(odd.0.iter().map(|it| it.to_bits())));
    assert!(back.1.iter().map(|it| it.to_bits()).eq(odd.1.iter().map(|it| it.to_bits())));
    assert_eq!((back.2, back.3, back.4), (odd.2, odd.3, odd.4));
}

#[test]
fn data_that_could_not_be_read_back_is_refused_when_it_is_saved() {
    #[derive(Serialize, Deserialize)]
    struct Chain {
        next: Vec<Chain>,
    }
    impl SaveData for Chain {}
    #[derive(Serialize, Deserialize)]
    struct Pointer(NodeId);
    impl SaveData for Pointer {}

    let (mut game, mut chain, mut deepest) =
        (over(&MemoryFiles::default()), Chain { next: vec![] }, 0);
    while let Ok(save) = Save::new(&chain) {
        saves(&mut game).save("one", save.without_thumbnail()).unwrap();
        saves(&mut game).load::<Chain>("one").unwrap();
        (chain, deepest) = (Chain { next: vec![chain] }, deepest + 1);
    }
    assert!(deepest >= 30, "{deepest}");
    assert!(Save::new(&Pointer(NodeId::default())).unwrap_err().to_string().contains("subtree"));
}

#[test]
fn an_old_save_goes_through_each_migration_in_turn() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Ledger(String);
    impl SaveData for Ledger {
        const VERSION: u32 = 5;

        fn migrate(old: OldSave) -> Result<Self> {
            Ok(Self(format!("{} from {}", old.version(), old.read::<Bank>()?.pennies)))
        }
    }
    #[derive(Debug, Deserialize)]
    struct Stranded;
    impl SaveData for Stranded {
        const VERSION: u32 = 3;

        fn migrate(old: OldSave) -> Result<Self> {
            old.read()
        }
    }

    let files = history(&[7]);
    let (before, mut game) = (files.get(MAIN), over(&files));
    assert_eq!(saves(&mut game).load::<Ledger>("one").unwrap().unwrap().data.0, "1 from 700");
    let error = saves(&mut game).load::<Stranded>("one").unwrap_err().to_string();
    assert_eq!(
        error,
        "saves/one.save: the game has no migration from version 1 of its data to version 3"
    );
    assert_eq!(files.get(MAIN), before);
}

#[test]
fn data_of_another_shape_is_an_error_that_names_its_line() {
    #[derive(Debug, Deserialize)]
    struct Changed {
        #[expect(dead_code, reason = "it is never there")]
        gold: String,
    }
    impl SaveData for Changed {}
    let error = saves(&mut over(&history(&[7]))).load::<Changed>("one").unwrap_err().to_string();
    assert!(error.starts_with("saves/one.save:8: "), "{error}");
}

#[test]
fn a_newer_save_is_refused_and_left_alone_unless_the_game_insists() {
    let newer_data = history(&[1]);
    put(&mut over(&newer_data), "one", Save::new(&Bank { pennies: 5 }).unwrap()).unwrap();
    let newer_format = history(&[1, 2]).with(MAIN, "footlight save 3\nanything at all");
    for files in [newer_data, newer_format] {
        let (before, mut game) = ((files.get(MAIN), files.get(SPARE)), over(&files));
        assert!(found(&files).unwrap_err().to_string().contains("newer version"));
        assert_eq!(saves(&mut game).list(1).unwrap()[0].state, SlotState::Newer);
        assert!(put(&mut game, "one", purse(3)).unwrap_err().to_string().contains("newer version"));
        assert_eq!((files.get(MAIN), files.get(SPARE)), before);
        put(&mut game, "one", purse(3).replace_newer()).unwrap();
        assert_eq!((found(&files), files.get(SPARE)), (Ok(Some((3, false))), before.0));
    }
}

#[test]
fn a_sample_of_the_first_format_opens() {
    let files = MemoryFiles::default().with(MAIN, include_bytes!("saves/format-1.save"));
    let slot = saves(&mut over(&files)).slot("one", 1).unwrap().unwrap();
    assert_eq!(
        (&*slot.summary, slot.time.unwrap().to_string()),
        ("Zoë's mine", "2026-03-01 18:05".into())
    );
    assert_eq!(slot.thumbnail.unwrap().get().unwrap().size(), uvec2(16, 9));
    assert_eq!(found(&files), Ok(Some((42, false))));
}

#[test]
fn the_thumbnail_is_of_the_game_whatever_covers_it_or_comes_next() {
    #[derive(Clone, Debug)]
    struct Cover;
    impl Screen for Cover {}

    let color = |game: &mut Harness, save: Save| {
        saves(game).save("one", save).unwrap();
        let slot = saves(game.step(2)).slot("one", 1).unwrap().unwrap();
        let pixels = slot.thumbnail.unwrap().get().unwrap().to_pixels().unwrap();
        assert!(pixels.rgba().iter().all(|pixel| *pixel == pixels.rgba()[0]));
        pixels.get(0, 0).unwrap()
    };
    let (mut game, save) = (small().test(Miner::default()), Save::new(&Purse::default()).unwrap());
    game.engine_mut()
        .services_mut()
        .screens
        .transition(Fade::new(9.0))
        .push(ready_made::Pause::new());
    assert_eq!(color(game.step(200), save.clone()), Color::GREEN);
    game.engine_mut().services_mut().screens.push(Cover);
    assert_ne!(color(game.step(1), save.clone()), Color::GREEN);
    assert_eq!(color(&mut game, save.clone().thumbnail_of::<Miner>()), Color::GREEN);

    #[derive(Clone, Debug)]
    struct Leaver(Save);
    impl Screen for Leaver {
        fn blocks(&self) -> Blocks {
            Blocks::UPDATE
        }

        fn update(&mut self, cx: &mut Context) -> Result {
            cx.screens.go_to(Idle);
            cx.saves().save("two", self.0.clone()).map(drop)
        }
    }
    let mut game = small().test(Miner::default());
    game.engine_mut().services_mut().screens.push(Leaver(save));
    let slot = saves(game.step(3)).slot("two", 1).unwrap().unwrap();
    assert_eq!(
        slot.thumbnail.unwrap().get().unwrap().to_pixels().unwrap().get(9, 9),
        Some(Color::GREEN)
    );
}

#[test]
fn the_latest_that_can_be_loaded_is_offered() {
    let mut game = crate::stage::game(16, 16).test(Miner::default());
    let latest = |game: &mut Harness| {
        game.step(2).in_screen(|_: &mut Miner, cx| cx.saves().load_latest::<Purse>().unwrap())
    };
    assert!(latest(&mut game).is_none());
    let purses = [("b", 1), ("a", 2)].map(|(slot, gold)| (slot, Save::new(&Purse { gold })));
    for (slot, save) in purses.into_iter().chain([("newer", Save::new(&Bank { pennies: 1 }))]) {
        game.step(2).in_screen(|_: &mut Miner, cx| cx.saves().save(slot, save?)).unwrap();
    }
    assert_eq!(latest(&mut game).map(|it| (it.slot, it.data.gold)), Some(("a".to_owned(), 2)));
}
