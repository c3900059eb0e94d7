//! The game itself.

use footlight::MemoryFiles;
use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::*;
use std::time::Duration;

fn small() -> Game {
    game().args(["--set", "window.width=640", "--set", "window.height=360"])
}

fn hero(game: &Harness) -> (Vec2, u32) {
    let (scene, hero) = (game.scene::<Play>(), game.screen::<Play>().hero);
    (scene.world(hero).unwrap().position, scene.get::<Health>(hero).unwrap().left)
}

#[test]
fn it_can_be_played_from_the_splash_to_game_over_and_again() {
    let mut game = small().test(Splash);
    game.step(100)
        .assert_picture("splash")
        .press(Key::Space)
        .run_until(10, Harness::shows::<Menu>)
        .assert_picture("menu");
    game.press(Key::Enter);
    assert_eq!(game.screens(), ["Play", "Hud"]);
    let start = hero(&game);

    game.down(Key::ArrowRight).step(230).press(Key::Space).step(8).assert_picture("play");
    assert_eq!(game.screen::<Play>().embers, 1);
    game.run_until(3000, Harness::shows::<GameOver>).step(50).assert_picture("lost");
    game.press(Key::Space).step(20);
    assert_eq!(
        (game.screens(), hero(&game), game.screen::<Play>().embers),
        (vec!["Play", "Hud"], start, 0)
    );
}

#[test]
fn the_splash_ends_by_itself_and_the_menu_works_with_the_mouse() {
    let mut game = small().test(Splash);
    game.run_until(201, Harness::shows::<Loading>)
        .assert_picture("loading")
        .run_until(5, Harness::shows::<Menu>);
    assert!(game.click(10.0, 10.0).is_running() && !game.click(320.0, 268.0).is_running());
    assert_eq!(game.finish(), 0);
}

#[test]
fn the_walkthrough_lights_the_beacon_and_its_time_is_kept() {
    let saved = MemoryFiles::default();
    let mut game = small().data(saved.clone()).test(Splash);
    game.play(WALKTHROUGH).assert_picture("won");
    let seconds = game.screen::<GameOver>().won_in.unwrap();
    assert_eq!(
        saved.get("records.ini").unwrap(),
        format!("[garden]\nbest_seconds = {seconds}\n").as_bytes()
    );
    game.step(50).press(Key::ArrowDown).press(Key::Enter);
    assert_eq!(game.screens(), ["Menu"]);
    assert!(game.scene::<Menu>().find("best").is_some());
}

#[test]
fn an_idle_hero_is_safe_for_ten_seconds_and_walls_are_solid() {
    let mut game = small().test(Play::default());
    let start = hero(&game);
    assert_eq!(hero(game.step(1000)), start);
    let stopped = hero(game.down(Key::ArrowLeft).step(300));
    assert!((16.0..start.0.x).contains(&stopped.0.x) && hero(game.step(50)) == stopped);
}

#[test]
fn enemies_freeze_under_the_pause_screen_which_escape_or_losing_the_focus_opens() {
    let mut game = small().test(Play::default());
    let level = |game: &Harness| format!("{:?}", game.scene::<Play>());
    let before = level(game.step(50).press(Key::Escape).assert_picture("pause"));
    assert_eq!(level(game.step(100)), before);
    assert_ne!(level(game.press(Key::Escape).step(10)), before);
    game.send(Event::Focus(false)).step(5).send(Event::Focus(true)).step(5);
    assert_eq!(game.screens(), ["Play", "Hud", "Pause"]);
    assert!(
        game.press(Key::Space).scene::<Play>().find("swing").is_none() && !game.shows::<Pause>()
    );
}

#[test]
fn a_blow_shortens_an_enemys_health_bar() {
    let mut game = small().test(Play::default());
    let shortest = |game: &Harness| {
        let scene = game.scene::<Play>();
        let bars = scene
            .find_all("shade")
            .filter_map(|shade| scene.get::<Rectangle>(scene.find_child(shade, "health/fill")?));
        bars.map(|bar| bar.size.x).fold(f32::MAX, f32::min)
    };
    assert_eq!(shortest(game.down(Key::ArrowRight).step(262)), 12.0);
    assert_eq!(shortest(game.press(Key::Space).step(20)), 8.0);
}

#[test]
fn a_gamepad_can_start_steer_and_pause() {
    let mut game = small().test(Menu::default());
    game.play("0 pad 0 press South\n5 pad 0 axis LeftX 1\n105 pad 0 press Start");
    assert!(game.shows::<Pause>() && (hero(&game).0.x - 192.0).abs() < 1.0);
}

#[test]
fn the_state_is_the_same_at_15_60_and_1000_frames_a_second() {
    let [slow, usual, fast] = [15, 60, 1000].map(|rate| {
        let mut game = game().args(["--script", "walkthrough.txt", "--ticks", "900"]).test(Splash);
        while game.engine().step(Duration::from_secs(1) / rate) {}
        assert_eq!(game.services().time.tick, 900);
        game.tree()
    });
    assert!(slow.contains("screen Play") && slow == usual && usual == fast);
}
