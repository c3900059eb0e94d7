//! Saving, and going on from a save.

use crate::bot::{Bot, KEYBOARD};
use crate::command_line::run;
use crate::{hero, says, small};
use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::{Harness, Monkey};
use lantern::*;

fn save_in(game: &mut Harness, slot: &str) {
    game.press(Key::Escape).click_on("Save").step(2).click_on(slot).step(4);
    assert!(says(game, "Saved"));
}

/// All that a player would miss.
fn standing(game: &Harness) -> String {
    let (play, scene) = (game.screen::<Play>(), game.scene::<Play>());
    let lit = Vec::from_iter(scene.read::<&Brazier>().map(|brazier| brazier.lit));
    let left = ["ember", "heart", "shade", "wight", "moth", "warden"]
        .map(|tag| scene.find_all(tag).count());
    let chests = scene.read::<&Chest>().count();
    format!("{:?}", (hero(game), &play.journey, play.embers, play.clock(), lit, left, chests))
}

#[test]
fn continue_goes_on_from_the_middle_of_a_level_to_its_end() {
    let files = MemoryFiles::default();
    let mut game =
        small().data(files.clone()).test(Play::new(Journey { level: 1, ..Journey::default() }));
    save_in(&mut game, "slot-3");
    game.press(Key::Escape).step(2).press(Key::Escape).step(2);
    Bot::new(KEYBOARD).play(&mut game, |game| game.screen::<Play>().embers >= 3);
    save_in(&mut game, "slot-2");
    game.step(30).assert_picture("slots");

    let mut next = small().data(files).test(Menu::Plain);
    next.step(100).assert_picture("continue").down(Key::Enter).step(1).up(Key::Enter);
    assert_eq!(standing(next.run_until(9, Harness::shows::<Play>)), standing(&game));
    Bot::new(KEYBOARD).play(&mut next, Harness::shows::<ready_made::Loading>);
}

#[test]
fn a_save_of_the_first_version_opens_and_its_level_can_be_started_again() {
    let files = MemoryFiles::default().with("saves/1.save", include_str!("version-1.save"));
    let mut game = small().data(files).test(Menu::Plain);
    game.click_on("Load").step(2).click_on("slot-1").step(100);
    assert_eq!(game.screen::<Play>().embers, 1);
    game.press(Key::Escape).click_on("Restart").step(2).click_on("Yes").step(100);
    assert_eq!((game.screens(), game.screen::<Play>().embers), (vec!["Play", "Hud"], 0));
}

#[test]
fn continue_says_when_it_would_fall_back_to_the_save_before() {
    let files = MemoryFiles::default().with("saves/1.spare", include_str!("version-1.save"));
    let mut game = small().data(files.with("saves/1.save", "wreck")).test(Menu::Plain);
    assert!(says(game.click_on("Continue").step(2), "using the previous save"));
    assert_eq!(game.press(Key::Enter).step(100).screen::<Play>().embers, 1);
}

#[test]
fn a_run_that_continues_and_saves_replays_without_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, saves) = (folder.path(), folder.path().join("dätä/saves"));
    std::fs::create_dir_all(&saves).unwrap();
    std::fs::write(saves.join("1.save"), include_str!("version-1.save")).unwrap();
    // Continue, pause, Save, and the second slot.
    let keys = ["Enter", "Escape", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter"];
    let ticks = [5, 100, 105, 110, 115, 120, 125];
    let script = ticks.iter().zip(keys).map(|(tick, key)| format!("{tick} press {key}\n"));
    std::fs::write(folder.join("in.txt"), String::from_iter(script) + "140 end").unwrap();
    let args = "--headless --start menu --script in.txt --record r --check-determinism --dump-tree";
    let first = run(folder, args);
    assert!(first.code == 0 && first.out.contains("screen SaveSlots"), "{}", first.log);
    assert!(saves.join("2.save").exists() && !saves.join("2.spare").exists());

    std::fs::remove_dir_all(&saves).unwrap();
    let again = run(folder, "--headless --replay r --dump-tree");
    assert_eq!((again.code, again.out, saves.exists()), (0, first.out, false), "{}", again.log);
}

#[test]
fn a_game_that_is_saved_at_any_tick_goes_on_as_if_it_had_not_stopped() {
    assert!(Monkey::new(2).check_saves(600, small, level(0).ambushed()).unwrap() >= 5);
}

fn level(level: usize) -> Play {
    Play::new(Journey { level, ..Journey::default() })
}

#[test]
#[ignore = "needs some minutes"]
fn slow_the_menus_and_each_level_can_be_saved_at_any_tick() {
    Monkey::new(1).check_saves(1500, small, splash()).unwrap();
    for number in 0..3 {
        assert!(
            Monkey::new(3 + number as u64).check_saves(600, small, level(number)).unwrap() >= 5
        );
    }
}

#[test]
fn a_save_of_the_whole_game_in_the_second_format_opens() {
    let files = MemoryFiles::default().with("saves/1.save", include_str!("format-2.save"));
    let mut game = small().data(files).test(Menu::Plain);
    let play = game.click_on("Continue").step(100).screen::<Play>();
    assert_eq!((play.journey.level, play.embers), (1, 2));
}
