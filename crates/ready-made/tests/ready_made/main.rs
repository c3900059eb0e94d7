//! The ready-made screens, worked with each device.

#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use crate::stage::{Stage, game, stage};
use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::Harness;
use ready_made::*;

#[derive(Clone, Debug, Default)]
struct Heard(Vec<String>);

/// A level that opens `screen`, and notes its answers and any jumps.
fn opening(screen: impl Screen) -> Stage {
    stage(move |cx| cx.screens.push(screen.clone())).updating(|cx| {
        let heard = &mut cx.resources.get_or_default::<Heard>().0;
        heard.extend(cx.screens.answer().map(|Confirmed(yes)| yes.to_string()));
        heard.extend(cx.screens.answer().map(|Named(name)| name));
        heard.extend(cx.input.held(Key::Space).then(|| "jump".to_owned()));
    })
}

fn heard(game: &Harness) -> Vec<String> {
    game.services().resources.get::<Heard>().cloned().unwrap_or_default().0
}

fn setting(game: &Harness, name: &str) -> String {
    game.services().settings.get(name, String::new())
}

fn with_controls(game: Game) -> Game {
    let bindings = Bindings::new()
        .bind("move_x", (Key::KeyA, Key::KeyD))
        .bind("move_x", PadAxis::LeftX)
        .bind("lean", (Key::KeyQ, Key::KeyE))
        .bind("jump", Key::Space)
        .bind("jump", PadButton::South);
    game.bindings(bindings)
}

#[test]
fn a_splash_gives_way_after_its_time_or_at_a_press_that_the_menu_does_not_see() {
    let splash = Splash::new(Menu::new("Drift").item("Quit", Action::quit()));
    let mut waited = game(640, 360).test(splash.clone());
    assert_eq!(waited.step(200).shown(), ["Test"]);
    assert_eq!(waited.step(1).screens(), ["Menu"]);
    let quit = waited.rect_of("Quit").center();
    assert!(game(640, 360).test(splash.clone()).click(quit).step(5).is_running());
    assert!(game(640, 360).test(splash).down(Key::Enter).step(100).is_running());
}

#[test]
fn loading_lists_what_failed_and_can_go_on() {
    let mut group = Group::new();
    group.add::<Image>("lost.png").add::<Image>("gone.png");
    let mut game =
        game(640, 360).assets(MemoryFiles::default()).test(Loading::new(group, stage(|_| {})));
    let shown = game.step(50).shown();
    assert!(
        shown[0] == "2 files could not be loaded" && shown[1].contains("lost.png"),
        "{shown:?}"
    );
    assert_eq!(game.press(Key::Enter).screens(), ["Stage"]);
}

#[test]
fn the_key_that_resumes_does_not_jump_and_an_item_can_ask_first() {
    let pause = Pause::new().item("Quit", Action::quit().confirm("Really?"));
    let mut game = game(640, 360).test(opening(pause.clone()));
    assert_eq!(game.click_on("Quit").press(Key::Enter).screens(), ["Stage", "Pause"]);
    game.press(Key::ArrowUp).down(Key::Space).step(20);
    assert_eq!((game.screens(), heard(&game)), (vec!["Stage"], vec![]));
    assert!(
        !self::game(640, 360)
            .test(opening(pause))
            .click_on("Quit")
            .click_on("Yes")
            .step(1)
            .is_running()
    );
}

#[test]
fn dialogs_answer_the_screen_that_opened_them() {
    assert_eq!(
        heard(game(640, 360).test(opening(Confirm::new("?"))).press(PadButton::East)),
        ["false"]
    );
    let mut game = game(640, 360).test(opening(NameEntry::new().limit(6)));
    assert_eq!(game.type_text(" ").press(Key::Enter).screens(), ["Stage", "NameEntry"]);
    assert_eq!(heard(game.type_text("Wren of the fens").click_on("OK").step(1)), ["Wren"]);
}

#[test]
fn options_change_settings_at_once() {
    let files = MemoryFiles::default();
    files.set("en.ftl", b"language-name = English");
    files.set("de.ftl", b"language-name = Deutsch");
    let options = Options::new().toggle("Map", "hud.map").choice(
        "Sea",
        "game.sea",
        [(1, "Calm"), (2, "Rough")],
    );
    let with_strings = |services: &mut Services| {
        services.resources.insert(services.assets.load::<Strings>("en.ftl"));
        Ok(())
    };
    let mut game = game(640, 360)
        .assets(files)
        .setting("hud.map", true)
        .setup(with_strings)
        .test(opening(options));
    game.click_on("Map")
        .click_on("Calm")
        .click_on("Display")
        .click_on("Vsync")
        .click_on("UI scale");
    game.click_on("Window size")
        .step(2)
        .click_on("Window mode")
        .press(PadButton::RightBumper)
        .press(PadButton::Left);
    let names = [
        "hud.map",
        "game.sea",
        "window.vsync",
        "ui.scale",
        "window.width",
        "window.fullscreen",
        "audio.master",
    ];
    assert_eq!(
        names.map(|name| setting(&game, name)),
        ["false", "2", "false", "1.25", "960", "true", "0.95"]
    );
    assert_eq!(game.click_on("Game").click_on("English").shown()[0], "Optionen");
    assert_eq!(game.click_on("Zurück").screens(), ["Stage"]);
}

#[test]
fn rebinding_finds_conflicts_swaps_and_resets() {
    let mut game = with_controls(game(640, 360)).test(opening(Options::new()));
    game.click_on("Controls").click_on("player1.jump.key").press(Key::Escape);
    assert_eq!(setting(&game, "player1.jump"), "Escape, Pad.South");
    game.click_on("Escape").press(Key::KeyA);
    assert!(game.shown().contains(&"A is used for Move left. Swap them?".to_owned()));
    game.click_on("Swap").step(1);
    assert_eq!(
        ["player1.jump", "player1.move_x"].map(|name| setting(&game, name)),
        ["KeyA, Pad.South", "Escape/KeyD, Pad.LeftX"]
    );

    game.click_on("player1.lean.more.pad").step(1);
    for push in [-1.0, 1.0] {
        game.send(Event::PadAxis(0, PadAxis::RightX, push)).step(3);
    }
    assert_eq!(setting(&game, "player1.lean"), "KeyQ/KeyE, Pad.RightX");
    assert_eq!(game.click_on("player1.jump.pad").step(510).screens(), ["Stage", "Options"]);
    game.click_on("Reset controls").click_on("Yes").step(1);
    assert_eq!(setting(&game, "player1.jump"), "Space, Pad.South");
}

#[test]
fn no_words_leave_their_widget_or_the_window_at_any_size_scale_or_language() {
    fn check(screen: impl Screen) {
        for (size, low, scale, language) in [
            ((640, 360), false, 3.0, "de"),
            ((1280, 720), true, 1.0, "de"),
            ((2560, 1080), false, 1.0, "en"),
        ] {
            let game = with_controls(game(size.0, size.1))
                .setting("ui.scale", scale)
                .setting("ui.language", language.to_owned());
            let mut game =
                if low { game.resolution(320, 180, Fit::Whole) } else { game }.test(screen.clone());
            for _ in 0..3 {
                for widget in game.services().screens.iter().flat_map(footlight::raw::survey::shown)
                {
                    let within = |outer: Rect, inner: Rect| {
                        outer.union(inner).size().abs_diff_eq(outer.size(), 1.5)
                    };
                    let whole = Rect::new(0.0, 0.0, size.0 as f32, size.1 as f32);
                    assert!(
                        widget.scroller.is_some() || within(whole, widget.rect),
                        "{size:?} {widget:?}"
                    );
                    assert!(
                        widget.words.iter().all(|(_, rect)| within(widget.rect, *rect)),
                        "{size:?} {widget:?}"
                    );
                }
                game.press(PadButton::RightBumper);
            }
        }
    }
    check(
        (0..12).fold(Menu::new("A rather long title"), |menu, _| menu.item("Item", Action::back())),
    );
    check((0..12).fold(Pause::new(), |pause, _| pause.item("Item", Action::back())));
    check(Options::new());
    check(NameEntry::new());
    check(Confirm::new("Do you want to leave this level, and lose all that you have found in it?"));
}

#[test]
fn a_touch_ends_a_splash() {
    let mut game = game(640, 360).test(Splash::new(Menu::new("Drift")));
    assert_eq!(game.tap_on("Test").screens(), ["Menu"]);
}

#[test]
fn the_two_ends_of_an_axis_can_be_swapped() {
    let mut game = with_controls(game(640, 360)).test(opening(Options::new()));
    game.click_on("Controls").click_on("player1.move_x.less.key").press(Key::KeyD);
    game.click_on("Swap").click_on("player1.move_x.less.pad");
    game.send(Event::PadAxis(0, PadAxis::LeftX, 1.0)).step(3).click_on("Swap").step(1);
    assert_eq!(setting(&game, "player1.move_x"), "KeyD/KeyA, Pad.LeftStickRight/Pad.LeftStickLeft");
}

#[test]
fn options_are_saved_for_the_next_run_and_the_run_that_set_them_replays() {
    let start = || with_controls(game(640, 360));
    let mut played = start().test(opening(Options::new()));
    played.click_on("Vsync").click_on("UI scale").press(PadButton::RightBumper);
    played.down(Key::ArrowLeft).step(60).up(Key::ArrowLeft).tap_on("Controls");
    played.click_on("player1.jump.key").press(Key::KeyJ).step(5);
    let names = ["window.vsync", "ui.scale", "audio.master", "player1.jump"];
    let chosen = names.map(|name| setting(&played, name));
    assert_eq!(chosen, ["false", "1.25", "0.8", "KeyJ, Pad.South"]);

    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().to_str().unwrap();
    let [script, replay] = ["script.txt", "run.replay"].map(|name| format!("{data}/{name}"));
    // A whole run leaves the player's files alone, so only its input is kept.
    let input = played.into_recording().to_script().replacen("0 recording", "# recording", 1);
    std::fs::write(&script, input).unwrap();
    let run = |flags: &[&str], screen: Stage| {
        let args = [&["--headless", "--log", "off", "--data-dir", data], flags].concat();
        assert_eq!(start().args(args).run(screen), ExitCode::SUCCESS);
    };
    run(&["--script", &script, "--record", &replay], opening(Options::new()));
    run(&["--replay", &replay], opening(Options::new()));
    let next = stage(move |cx| {
        assert_eq!(names.map(|name| cx.settings.get(name, String::new())), chosen);
        cx.app.quit(0);
    });
    run(&[], next);
}

#[test]
fn a_transparent_menu_lets_the_game_go_on_and_a_dialog_freezes_it() {
    let below = |menu: Menu| {
        let mut game = game(640, 360).test(opening(menu.item("Again", Action::back())));
        assert_eq!(game.step(5).shown(), ["Over", "Again"]);
        let below = game.services().screens.iter().next().map(|it| (it.shown, it.frozen));
        assert_eq!(game.click_on("Again").screens(), ["Stage"]);
        below.unwrap()
    };
    let menus = [Menu::new("Over"), Menu::new("Over").transparent(), Menu::new("Over").dialog()];
    assert_eq!(menus.map(below), [(false, true), (true, false), (true, true)]);
}

#[test]
fn a_hosted_game_offers_no_quit() {
    let menu =
        Menu::new("Drift").item("Back", Action::back()).item("Quit", Action::quit().when(|_| true));
    assert_eq!(game(640, 360).setting("window.hosted", true).test(menu).shown(), ["Drift", "Back"]);
}

#[test]
#[should_panic(expected = "`Resume` is behind the screen Confirm")]
fn the_harness_does_not_click_through_a_screen() {
    let mut game = game(640, 360).test(Pause::new().item("Quit", Action::quit().confirm("Sure?")));
    game.click_on("Quit").click_on("Resume");
}

#[test]
#[should_panic(expected = "`Resume` is disabled")]
fn a_widget_is_disabled_by_its_tag() {
    let mut game = game(640, 360).test(Pause::new());
    game.in_screen(|_: &mut Pause, cx| cx.ui().set_enabled("item", false));
    game.step(1).click_on("Resume");
}

#[test]
fn an_item_is_offered_while_its_condition_holds_and_not_before_the_delay() {
    let unused = |cx: &mut Context| cx.resources.get::<Heard>().is_none();
    let spend = stage(|cx| {
        cx.resources.insert(Heard::default());
        cx.screens.pop();
    });
    let menu = Menu::new("Drift").item("Spend", Action::open(spend).when(unused)).delay(0.5);
    let mut game = game(640, 360).test(menu);
    assert_eq!(game.click_on("Spend").step(60).shown(), ["Drift", "Spend"]);
    assert_eq!(game.click_on("Spend").step(2).shown(), ["Drift"]);
}
