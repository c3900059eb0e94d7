//! The ready-made screen.

use super::*;
use ready_made::{SaveSlots, Saved};

fn open(files: &(impl Storage + Clone + 'static), slots: SaveSlots) -> Harness {
    let game = small().setting("window.width", 640).setting("window.height", 360);
    let mut game = game.data(files.clone()).test(Miner::default());
    let push = |_: &mut Miner, cx: &mut Context| {
        cx.screens.push(slots);
        Ok(())
    };
    game.engine_mut().services_mut().in_screen(push).unwrap();
    game.step(2);
    game
}

fn loader() -> SaveSlots {
    SaveSlots::load(|cx, loaded: Loaded<Purse>| _ = cx.resources.insert(loaded.data))
}

fn says(game: &Harness, words: &str) -> bool {
    game.shown().iter().any(|shown| shown.contains(words))
}

#[test]
fn keys_save_and_are_asked_before_they_overwrite_or_delete() {
    let files = MemoryFiles::default();
    let mut game = open(&files, SaveSlots::save(purse(4).summary("Four coins")));
    assert!(says(game.press(Key::ArrowDown).press(Key::Enter).step(2), "Saved"));
    assert!(says(&game, "Four coins") && says(&game, "2000-01-01 12:00"));
    assert!(says(game.press(Key::Enter), "Replace the save in Slot 2?"));
    game.press(Key::Enter).step(4);
    assert_eq!(Source::list(&files, "saves"), ["2.save"]);
    game.press(Key::Enter).press(Key::ArrowLeft).press(Key::Enter).step(4);
    assert_eq!(Source::list(&files, "saves"), ["2.save", "2.spare"]);

    assert!(says(game.press(Key::ArrowRight).press(Key::Enter), "Delete the save in Slot 2?"));
    game.click_on("Yes").step(4);
    assert!(says(&game, "Deleted") && Source::list(&files, "saves").is_empty());
    game.click_on("slot-3").step(4).press(Key::Escape);
    let answer =
        game.engine_mut().services_mut().in_screen(|_: &mut Miner, cx| Ok(cx.screens.answer()));
    assert_eq!(answer, Ok(Some(Saved("3".into()))));
}

#[test]
fn a_pad_a_mouse_and_a_finger_each_load_and_the_latest_has_the_focus() {
    let files = MemoryFiles::default();
    for (slot, gold) in [("1", 1), ("3", 3), ("auto", 9), ("2", 2)] {
        put(&mut over(&files), slot, purse(gold)).unwrap();
    }
    type Choose = fn(&mut Harness) -> &mut Harness;
    let ways: [(Choose, u32); 3] = [
        (|game| game.press(PadButton::South), 2),
        (|game| game.click_on("slot-auto"), 9),
        (|game| game.tap_on("slot-3"), 3),
    ];
    for (choose, gold) in ways {
        let mut game = open(&files, loader().slot("auto", "Autosave"));
        assert_eq!(choose(&mut game).step(2).screens(), ["Miner"]);
        assert_eq!(game.services().resources.get(), Some(&Purse { gold }));
    }
}

#[test]
fn recovered_damaged_and_newer_slots_are_shown_as_such() {
    let files = MemoryFiles::default();
    let bank = Save::new(&Bank { pennies: 1 }).unwrap().summary("The vault");
    for (slot, save) in [("1", purse(1).summary("The mine")), ("1", purse(2)), ("3", bank)] {
        put(&mut over(&files), slot, save).unwrap();
    }
    let files = files.with("saves/1.save", "wreck").with("saves/2.save", "wreck");
    let newer = files.get("saves/3.save");
    let mut game = open(&files, loader());
    game.step(30).assert_picture("save_slots").click_on("slot-2").click_on("slot-3").step(2);
    assert!(
        game.shows::<SaveSlots>()
            && says(&game, "the previous save")
            && says(&game, "cannot be loaded")
    );
    assert_eq!(
        game.click_on("slot-1").step(2).services().resources.get(),
        Some(&Purse { gold: 1 })
    );

    let mut game = open(&files, SaveSlots::save(purse(5)));
    game.engine_mut().services_mut().settings.set("ui.language", "de");
    assert!(
        says(game.step(1).click_on("slot-3").step(4), "neueren Version")
            && says(&game, "01.01.2000")
    );
    assert_eq!(files.get("saves/3.save"), newer);
}

#[test]
fn a_save_that_fails_is_not_called_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game =
        open(&footlight::platform::DataFolder::new(file.path()), SaveSlots::save(purse(1)));
    game.press(Key::Enter).step(2);
    // Windows says that a file under a file is missing, and the others that it cannot be read.
    if !cfg!(windows) {
        game.click_on("Yes");
    }
    game.step(4);
    assert!(says(&game, "Not saved") && !says(&game, "Saved"));
}
