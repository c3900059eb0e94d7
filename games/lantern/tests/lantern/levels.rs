//! What happens in the levels.

use crate::bot::{Bot, KEYBOARD};
use crate::{hero, hurry, says, small, start_at};
use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::*;

#[test]
fn a_hero_who_falls_can_start_again() {
    let mut game = start_at("play");
    let start = hero(&game);
    game.down(Key::ArrowRight).step(230).press(Key::Space).step(8).assert_picture("play");
    assert_eq!(game.screen::<Play>().embers, 1);
    game.run_until(3000, |game| game.services().rumble.strength(0) > 0.5);
    game.run_until(3000, Harness::shows::<GameOver>).step(50).assert_picture("lost");
    game.up(Key::ArrowRight).press(Key::Space).step(20);
    assert_eq!(
        (game.screens(), hero(&game), game.screen::<Play>().embers),
        (vec!["Play", "Hud"], start, 0)
    );
}

#[test]
fn an_idle_hero_is_safe_for_ten_seconds_and_walls_are_solid() {
    let mut game = start_at("play");
    let start = hero(&game);
    assert_eq!(hero(game.step(1000)), start);
    let stopped = hero(game.down(Key::ArrowLeft).step(300));
    assert!((16.0..start.0.x).contains(&stopped.0.x) && hero(game.step(50)) == stopped);
}

#[test]
fn a_blow_shortens_an_enemys_health_bar() {
    let mut game = start_at("play");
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
fn the_crypts_gate_is_shut_until_its_brazier_burns() {
    let mut game = start_at("crypt");
    assert_eq!(hero(game.down(Key::ArrowUp).step(200)).0.y, 531.0);
    game.up(Key::ArrowUp);
    Bot::new(KEYBOARD).play(&mut game, |game| hero(game).0.y < 500.0);
    assert_eq!(game.scene::<Play>().read::<&Brazier>().filter(|it| it.lit).count(), 1);
    game.assert_picture("crypt");
}

#[test]
fn the_summits_wind_moves_an_idle_hero_whom_its_ice_does_not_stop() {
    let mut game = start_at("summit");
    let start = hero(&game).0;
    assert_eq!(hero(game.step(440)).0, start);
    assert!(hero(game.step(200)).0.x > start.x + 20.0);
    Bot::new(KEYBOARD).play(&mut game, |game| hero(game).0.x > 420.0);
    let let_go = hero(game.assert_picture("summit")).0;
    assert!(hero(game.step(10)).0.distance(let_go) > 2.0);
}

#[test]
fn a_timed_game_ends_when_the_oil_does_and_an_ember_adds_to_it() {
    let mut game = small().test(Play::new(Journey { mode: Mode::Timed, ..Journey::default() }));
    game.down(Key::ArrowRight).step(110).up(Key::ArrowRight).step(10);
    assert!(says(&game, "1:24"));
    hurry(&mut game, 84, Harness::shows::<GameOver>);
    assert!(says(&game, "oil has burnt"));
    assert_eq!(game.step(50).click_on("Menu").step(2).screens(), ["Menu"]);
}
