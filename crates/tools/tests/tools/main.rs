//! The console and the inspector, driven by keys and clicks.

#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use crate::stage::*;
use footlight::engine::{Console, Inspector};
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{LocalContext, LocalScreen};

/// A hero of 40 by 40 at (60, 100), who walks by the arrow keys, in front of a wall.
fn level() -> Stage {
    let init = |cx: &mut Context| {
        cx.scene.spawn(Node::new("wall").at(60.0, 100.0), Shape::circle(50.0).fill(Color::BLUE));
        let party = cx.scene.spawn(Node::new("party"), ());
        let body = Shape::rect(Rect::new(-20.0, -20.0, 40.0, 40.0), 0.0).fill(Color::RED);
        cx.scene.spawn(Node::new("hero").child_of(party).at(60.0, 100.0), body);
    };
    stage(init).updating(|cx| move_by(cx, "hero", cx.input.arrows()))
}

fn with_tools() -> Game {
    game(640, 360).tools(true).command("warp", "X: move the hero", |game, words| {
        let x = words.first().ok_or(Error::new("expected a place"))?.parse()?;
        game.in_screen(|_: &mut Stage, cx| {
            cx.scene.teleport(cx.scene.find("hero").unwrap(), vec2(x, 100.0));
            Ok(format!("warped to {x}"))
        })
    })
}

fn hero(game: &Harness) -> Vec2 {
    let scene = game.scene::<Stage>();
    scene.world(scene.find("hero").unwrap()).unwrap().position
}

fn is_open(game: &Harness, name: &str) -> bool {
    game.tree().contains(&format!("screen {name} "))
}

/// Enters `line`, and returns the console's last line.
fn enter(game: &mut Harness, line: &str) -> String {
    game.type_text(line).press(Key::Enter);
    game.engine_mut().local::<Console>().unwrap().lines().last().unwrap_or_default().to_owned()
}

fn selected(game: &mut Harness) -> String {
    let node = game.engine_mut().local::<Inspector>().unwrap().selected();
    node.and_then(|node| game.scene::<Stage>().tag(node)).unwrap_or_default().to_owned()
}

fn with_control(game: &mut Harness, key: Key) -> &mut Harness {
    game.down(Key::ControlLeft).press(key).up(Key::ControlLeft).step(1)
}

#[test]
fn closed_tools_leave_no_trace_and_a_game_can_do_without_them() {
    let (mut with, mut without) =
        (with_tools().test(level()), with_tools().tools(false).test(level()));
    for game in [&mut with, &mut without] {
        game.press(Key::F12).press(Key::Backquote).press(Key::Backquote).press(Key::F12);
    }
    assert!(with.tree() == without.tree() && with.picture() == without.picture());
    assert!(!is_open(without.press(Key::Backquote), "Console"));
}

#[test]
fn the_console_takes_the_keyboard_while_the_game_goes_on() {
    let mut game = with_tools().test(level());
    game.down(Key::ArrowRight)
        .step(5)
        .down(Key::Backquote)
        .type_text("`")
        .up(Key::Backquote)
        .step(20);
    assert!(is_open(&game, "Console"));
    assert_eq!((hero(&game).x, game.services().time.tick), (65.0, 26));
    assert_eq!(enter(&mut game, "warp 200"), "warped to 200");
    game.down(Key::Backquote).type_text("`").up(Key::Backquote).step(5);
    assert_eq!((hero(&game).x, is_open(&game, "Console")), (200.0, false));
    let script = game.into_recording().to_script();
    assert!(
        script.ends_with("0 down ArrowRight\n5 up ArrowRight\n27 command \"warp 200\"\n35 end\n"),
        "{script}"
    );
}

#[test]
fn the_console_completes_recalls_and_edits_its_line() {
    let mut game = with_tools().test(level());
    game.press(Key::Backquote).type_text("wa").press(Key::Tab);
    assert_eq!(enter(&mut game, "12"), "warped to 12");
    game.press(Key::ArrowUp).press(Key::Backspace);
    assert_eq!(enter(&mut game, "5"), "warped to 15");
    game.type_text("ed")
        .press(Key::Tab)
        .type_text("he")
        .press(Key::Tab)
        .send(Event::Paste("y 9\n".into()));
    enter(&mut game, "");
    assert_eq!(hero(&game), vec2(15.0, 9.0));
    game.type_text("set window.v").press(Key::Tab);
    assert_eq!(enter(&mut game, "false"), "window.vsync = false");
    assert!(!game.services().settings.get("window.vsync", true));
}

#[test]
fn the_built_in_commands_answer_and_so_do_mistakes() {
    let mut game = with_tools().test(level());
    game.press(Key::Backquote);
    for (line, answer) in [
        ("help warp", "warp  X: move the hero"),
        ("dump stage", "| hero  pos=(60, 100)"),
        ("assets", "in 0 assets"),
        ("set window.wi", "window.width = 640"),
        ("timescale 0.5", "0.5 times"),
        ("timescale NaN", "expected a number from 0.01 to 100"),
        ("screenshot ../up", "only letters"),
        ("dupm", "did you mean `dump`?"),
        ("warp", "expected a place"),
    ] {
        let last = enter(&mut game, line);
        assert!(last.contains(answer), "{line}: {last}");
    }
    assert_eq!(enter(&mut game, "clear"), "");
}

#[test]
fn a_key_that_the_game_binds_or_types_is_the_games_unless_control_is_held() {
    let bound = with_tools().bindings(Bindings::new().bind("photo", Key::F12));
    let mut game = bound.test(level().updating(|cx| cx.window.text_input(Rect::default())));
    game.step(1).down(Key::F12).down(Key::Backquote).type_text("`");
    let input = &game.services().input;
    assert!(input.pressed("photo") && input.text() == "`" && !game.tree().contains(" local\n"));
    with_control(game.up(Key::F12).up(Key::Backquote), Key::F12);
    assert!(
        is_open(with_control(&mut game, Key::Backquote), "Console") && is_open(&game, "Inspector")
    );
}

#[test]
fn a_click_selects_through_the_resolution_and_another_goes_deeper() {
    let mut game = with_tools().resolution(320, 180, Fit::Whole).test(level());
    assert_eq!(selected(game.press(Key::F12).click(vec2(120.0, 200.0))), "hero");
    assert_eq!(game.picture().get(80, 180), Some(Color::hex(0xffc05c)));
    assert_eq!(selected(game.click(vec2(120.0, 200.0))), "wall");
    assert_eq!(selected(game.click(vec2(300.0, 10.0))), "");
    assert_eq!(game.into_recording().events().count(), 0);
}

#[test]
fn the_mouse_pauses_drags_a_number_and_hides_a_node_that_is_under_a_veil() {
    let veil = |cx: &mut Context| {
        let shade = Rectangle::new(640.0, 360.0, Color::BLACK.with_alpha(0.2));
        cx.scene.spawn(Node::new("veil").at(320.0, 180.0), shade);
    };
    let mut game = with_tools().test(level());
    game.engine_mut().services_mut().screens.push(stage(veil).over(Backdrop::NONE));
    game.press(Key::F12).click_on("Pause").click(vec2(60.0, 100.0));
    let (x, tick) = (game.rect_of("x").center(), game.services().time.tick);
    game.point_at(x).send(Event::MouseDown(MouseButton::Left)).step(1);
    game.point_at(x + vec2(30.0, 0.0)).send(Event::MouseUp(MouseButton::Left)).step(1);
    game.click_on("visible").step(1);
    assert!(
        game.tree().contains("hero  pos=(90, 100) rot=0 z=0 (local 0) hidden"),
        "{}",
        game.tree()
    );
    assert_eq!(game.services().time.tick, tick);
}

#[test]
fn the_inspector_searches_edits_pauses_and_steps_from_the_keyboard() {
    let mut game = with_tools().test(level());
    with_control(game.press(Key::F12).press(Key::F9), Key::KeyF).type_text("SHAPE");
    assert_eq!(selected(game.press(Key::ArrowDown).press(Key::ArrowDown)), "hero");
    game.press(Key::Tab).type_text("7.5").press(Key::Tab).type_text("oops").press(Key::Enter);
    assert_eq!((hero(&game), game.services().time.tick), (vec2(7.5, 100.0), 2));
    game.down(Key::ArrowDown).press(Key::F10).press(Key::F10);
    assert_eq!(hero(&game), vec2(7.5, 102.0));
    assert_eq!(hero(game.press(Key::F12)), vec2(7.5, 104.0));
}

#[test]
fn the_tools_survive_any_input_at_any_size_and_the_run_replays() {
    let folder = tempfile::tempdir().unwrap();
    let (data, replay) = (folder.path().to_str().unwrap(), folder.path().join("run.replay"));
    let script = folder.path().join("script.txt");
    let mut rng = fastrand::Rng::with_seed(3);
    let mut lines =
        "0 press F12\n2 click 60 100\n4 press Backquote\n6 text screenshot\n7 press Enter\n"
            .to_owned();
    let keys = "Backquote Tab Enter Escape ArrowUp ArrowDown ArrowLeft Backspace Delete PageUp F9 F10 KeyF KeyX";
    let (keys, mut size) = (Vec::from_iter(keys.split(' ')), uvec2(640, 360));
    for tick in 10..700 {
        let (x, y) = (rng.u32(..size.x), rng.u32(..size.y));
        let line = match rng.u8(..20) {
            0..6 => format!("press {}", keys[rng.usize(..keys.len())]),
            6..11 => format!("click {x} {y}"),
            11 => "click 60 100".to_owned(),
            12 => format!("wheel 0 {}", rng.i8(..)),
            13 => format!("{} ControlLeft", ["down", "up"][rng.usize(..2)]),
            14 => format!("{} ShiftLeft", ["down", "up"][rng.usize(..2)]),
            15 => {
                size =
                    [uvec2(1, 1), uvec2(90, 400), uvec2(640, 360), uvec2(640, 360)][rng.usize(..4)];
                format!("resize {} {}", size.x, size.y)
            }
            16 => "preedit 日本 3 3".to_owned(),
            _ => format!("text {}", ["1", "é", "dump", "warp 9", "İ", "\"edit \""][rng.usize(..6)]),
        };
        lines += &format!("{tick} {line}\n");
    }
    std::fs::write(&script, lines).unwrap();
    let run = |flags: &[&str]| {
        let args = ["--headless", "--log", "off", "--data-dir", data]
            .into_iter()
            .chain(flags.iter().copied());
        with_tools().args(args).run(level())
    };
    let (script, replay) = (script.to_str().unwrap(), replay.to_str().unwrap());
    assert_eq!(run(&["--script", script, "--record", replay]), ExitCode::SUCCESS);
    assert_eq!(run(&["--replay", replay]), ExitCode::SUCCESS);
    assert!(folder.path().join("screenshots/001.png").is_file());
}

#[test]
fn a_games_own_local_screen_measures_asks_and_draws_without_changing_the_game() {
    #[derive(Default)]
    struct Meter(Vec<&'static str>);

    impl LocalScreen for Meter {
        fn update(&mut self, cx: &mut LocalContext) -> Result {
            cx.measure(|| std::time::Duration::ZERO);
            self.0 = cx
                .costs
                .iter()
                .filter(|cost| cost.owner == "Stage")
                .map(|cost| cost.name)
                .collect();
            let id = cx.game.screens.iter().next().unwrap().id;
            cx.ask(id, |copy| move_by(copy, "hero", Vec2::ONE));
            Ok(())
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.list.fill(Rect::new(0.0, 0.0, 4.0, 4.0), Color::GREEN);
        }
    }

    let mut game = game(640, 360).local(Meter::default()).test(level());
    assert_eq!(hero(game.step(3)), vec2(60.0, 100.0));
    assert_eq!(game.picture().get(1, 1), Some(Color::GREEN));
    let names = &game.engine_mut().local::<Meter>().unwrap().0;
    assert!(["update", "type_text", "draw"].iter().all(|name| names.contains(name)), "{names:?}");
}

#[test]
fn keys_during_a_composition_leave_the_consoles_line_alone() {
    let mut game = with_tools().test(level());
    game.press(Key::Backquote).type_text("warp 12").send(Event::Preedit("ni".into(), None));
    game.press(Key::Backspace).press(Key::Enter).send(Event::Preedit(String::new(), None));
    assert_eq!(enter(&mut game, "3"), "warped to 123");
    // The end of a composition that was open when the console closed goes to the game.
    game.send(Event::Preedit("`".into(), None)).press(Key::Escape).press(Key::Backquote);
    assert_eq!(enter(game.press(Key::ArrowUp), ""), "warped to 123");
    assert_eq!(
        game.engine_mut()
            .local::<Console>()
            .unwrap()
            .lines()
            .filter(|line| line.starts_with("warped"))
            .count(),
        2
    );
}

#[test]
fn a_local_screen_has_widgets_and_systems_that_no_journal_hears_of() {
    #[derive(Default)]
    struct Volume(u32);

    impl LocalScreen for Volume {
        fn systems(&self, systems: &mut Systems) {
            systems.add(|cx: &mut Context| {
                if cx.ui().clicked("Louder") {
                    cx.ui().say("level", "loud");
                    cx.app.quit(1);
                }
            });
        }

        fn init(&mut self, cx: &mut LocalContext) -> Result {
            let panel = cx.scene.spawn(Node::new("panel"), (Panel, PointerOnly));
            cx.scene.spawn(Node::new("level").child_of(panel), Label::new("quiet"));
            cx.scene.spawn(Node::new("Louder").child_of(panel), Button::new("Louder"));
            Ok(())
        }

        fn update(&mut self, cx: &mut LocalContext) -> Result {
            self.0 += u32::from(cx.ui().clicked("Louder"));
            Ok(())
        }
    }

    let (mut with, mut without) =
        (game(640, 360).local(Volume::default()).test(level()), game(640, 360).test(level()));
    assert_eq!(with.click_on("Louder").step(3).shown(), ["loud", "Louder"]);
    assert_eq!(with.engine().local::<Volume>().unwrap().0, 1);
    without.step(with.services().time.tick);
    assert!(with.is_running() && with.state_hash() == without.state_hash());
    assert!(with.picture() != without.picture());
    let tree = with.engine_mut().accessible_tree();
    assert!(tree.nodes.iter().any(|node| node.name == "Louder"));
    assert!(!with.into_recording().to_script().contains("Mouse"));
}

#[test]
fn the_consoles_line_is_edited_by_whole_characters_and_its_log_scrolls() {
    let mut game = with_tools().test(level());
    game.press(Key::Backquote).step(10).type_text("warp 7👩‍👩‍👧").press(Key::Backspace);
    assert_eq!(enter(&mut game, ""), "warped to 7");
    (0..30).for_each(|x| _ = enter(&mut game, &format!("warp {x}")));
    let sees = |game: &Harness, line: &str| game.shown().iter().any(|it| it == line);
    assert!(sees(game.step(1), "warped to 29") && !sees(&game, "warped to 22"));
    assert!(sees(game.press(Key::PageUp), "warped to 22") && !sees(&game, "warped to 29"));
    enter(&mut game, "warp 99");
    assert!(sees(game.step(1), "warped to 99"));
}

#[test]
fn the_inspectors_rows_fold_and_select_and_a_long_one_is_cut() {
    let mut game = with_tools().test(level());
    game.press(Key::F12).click_on("▸").click_on("hero");
    assert_eq!(selected(&mut game), "hero");
    game.click_on("Frame").step(1);
    assert!(game.shown().contains(&"systems and hooks".to_owned()));
    let long = |cx: &mut Context| _ = cx.scene.spawn(Node::new("é".repeat(300)), ());
    let mut game = with_tools().test(stage(long));
    let shown = game.press(Key::F12).shown();
    assert!(shown.iter().any(|it| it.starts_with("ééé") && it.ends_with('…')), "{shown:?}");
}
