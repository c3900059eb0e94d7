//! The screens around the levels.

use crate::{hero, says, small, start_at};
use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::*;
use ready_made::{Loading, NameEntry, Pause};

#[test]
fn enter_alone_gets_a_new_player_from_the_splash_into_the_garden() {
    let mut game = small().test(splash());
    game.step(100).assert_picture("splash").run_until(110, Harness::shows::<Loading>);
    game.run_until(100, Harness::shows::<NameEntry>).step(100).assert_picture("name");
    game.press(Key::Enter).step(100).assert_picture("menu").press(Key::Enter);
    assert_eq!(game.screens(), ["Play", "Hud"]);
}

#[test]
fn a_name_is_asked_for_once_and_stays_as_it_was_typed() {
    let saved = MemoryFiles::default();
    let mut game = small().data(saved.clone()).test(Menu::Opening);
    for _ in "Robin".chars() {
        game.press(Key::Backspace);
    }
    game.type_text("Zoë {x};").press(Key::Enter).step(2);
    let mut game = small().data(saved).test(Menu::Opening);
    assert_eq!(game.screens(), ["Menu"]);
    assert_eq!(game.press(Key::Enter).screen::<Play>().journey.keeper, "Zoë {x};");
    assert_eq!(start_at("name").screens(), ["Menu", "NameEntry"]);
}

#[test]
fn enemies_freeze_under_the_pause_screen_which_escape_or_losing_the_focus_opens() {
    let mut game = start_at("play");
    let level = |game: &Harness| format!("{:?}", game.scene::<Play>());
    let before = level(game.step(50).press(Key::Escape).step(30).assert_picture("pause"));
    assert_eq!(level(game.step(100)), before);
    assert_ne!(level(game.press(Key::Escape).step(10)), before);
    game.send(Event::Focus(false)).step(5).send(Event::Focus(true)).step(5);
    assert_eq!(game.screens(), ["Play", "Hud", "Pause"]);
    assert!(
        game.press(Key::Space).scene::<Play>().find("swing").is_none() && !game.shows::<Pause>()
    );
    game.press(Key::Escape).click_on("Menu").step(2).click_on("Yes").step(5);
    assert_eq!(game.screens(), ["Menu"]);
}

#[test]
fn the_options_switch_parts_of_the_hud_off_and_change_the_language() {
    let mut game = start_at("play");
    game.press(Key::Escape).click_on("Options").step(50).assert_picture("options");
    game.click_on("Show the clock")
        .click_on("Show hearts")
        .press(Key::Escape)
        .step(2)
        .press(Key::Escape);
    let hud = game.step(2).scene::<Hud>();
    let shown = Hud::PARTS.map(|(tag, _)| hud.is_visible(hud.find(tag).unwrap()));
    assert_eq!(shown, [false, true, false, true, true]);
    game.engine_mut().services_mut().settings.set("ui.language", "de");
    assert!(says(game.step(2), "Sammle die Glut"));
}

#[test]
fn every_message_is_in_every_language() {
    let keys = |text: &'static str| {
        Vec::from_iter(text.lines().filter_map(|it| Some(it.split_once(" = ")?.0)))
    };
    assert_eq!(
        keys(include_str!("../../assets/text/en.ftl")),
        keys(include_str!("../../assets/text/de.ftl"))
    );
}

#[test]
fn the_satchel_scrolls_describes_and_heals() {
    let mut game = start_at("play");
    game.press(Key::KeyI).step(50).assert_picture("satchel").press(Key::Enter);
    assert!(game.tree().contains("screen Satchel blocks=draw,update,input"));
    assert!(says(&game, "Still warm") && !says(&game, "Letter"));
    assert!(says(game.press(Key::End).step(50), "take a scarf") && !says(&game, "Bread"));

    game.click_on("Back").step(2).down(Key::ArrowRight).run_until(3000, |game| hero(game).1 == 3);
    game.press(Key::KeyI).step(30).click_on("Bread").step(2);
    assert_eq!((hero(&game).1, game.screen::<Play>().journey.bag.count("bread")), (4, 1));
}

#[test]
fn a_battle_shows_sp_only_where_there_is_some_and_rings_the_command_under_the_pointer() {
    let mut game = start_at("battle");
    assert_eq!(game.step(100).assert_picture("battle").screens(), ["Play", "Hud", "Battle"]);
    let visible = |game: &Harness, tag| {
        let scene = game.scene::<Battle>();
        Vec::from_iter(scene.find_all(tag).map(|node| scene.is_visible(node)))
    };
    assert!(game.scene::<Battle>().len() >= 40);
    assert_eq!(visible(&game, "sp"), [false, true, false]);
    let guard = game.rect_of("guard").center();
    game.point_at(guard).step(8);
    assert_eq!(visible(&game, "ring"), [false, false, true, false, false]);
    let scene = game.scene::<Battle>();
    let icon = scene.find_path("bottom/commands/guard/seat/icon").unwrap();
    assert!(scene.get::<Transform>(icon).unwrap().position.y < -2.0);
}

#[test]
fn a_battle_answers_the_level_whether_it_is_fled_won_or_lost() {
    let has_warden = |game: &Harness| game.scene::<Play>().find("warden").is_some();
    let mut game = start_at("battle");
    game.click_on("item").step(30).click_on("Firecracker").step(30);
    assert_eq!(game.screen::<Battle>().fight.foe.hp.left, 80 - 24);
    game.click_on("flee").step(2);
    assert_eq!(game.played().iter().filter(|it| it.contains("music-garden")).count(), 2);
    assert!(!game.shows::<Battle>() && has_warden(&game));
    assert_eq!(game.screen::<Play>().journey.bag.count("cracker"), 0);

    for (level, won) in [(0, true), (2, false)] {
        let mut game = small().test(Play::new(Journey { level, ..Journey::default() }).ambushed());
        while game.shows::<Battle>() {
            game.press(Key::Enter).step(20);
        }
        assert_eq!((has_warden(game.step(5)), game.shows::<GameOver>()), (!won, !won));
    }
}

#[test]
fn the_console_goes_to_a_level_and_gives_an_item() {
    let mut game = start_at("play");
    game.press(Key::Backquote).type_text("give locket").press(Key::Enter).step(2);
    game.type_text("level 3").press(Key::Enter).step(2);
    assert_eq!((game.screen::<Play>().journey.place(), hero(&game).1), ("summit", 5));
}
