//! How the hero handles, and what happens when it goes wrong.

use crate::pilot::Move::*;
use crate::pilot::{body, follow, place, tally};
use crate::routes::{CAVE, DUSK, MEADOW};
use crate::story::start;
use footlight::prelude::*;
use footlight::testing::Harness;
use hop::Play;

fn level(index: usize) -> Harness {
    let mut game = start(Play::new(index, 1));
    game.step(5);
    game
}

fn is_grounded(game: &Harness) -> bool {
    body(game, "hero").ground().is_some()
}

/// The height of a jump for which Space is held for `ticks`.
fn jump_height(ticks: u64) -> f32 {
    let mut game = level(0);
    let ground = place(&game, "hero").y;
    game.down(Key::Space).step(ticks).up(Key::Space);
    game.run_until(100, |game| body(game, "hero").velocity.y >= 0.0);
    ground - place(&game, "hero").y
}

#[test]
fn a_held_jump_clears_three_cells_but_not_four_and_a_tap_is_much_lower() {
    let (held, tapped) = (jump_height(33), jump_height(3));
    assert!((52.0..60.0).contains(&held) && (16.0..30.0).contains(&tapped), "{held}, {tapped}");
}

#[test]
fn a_jump_works_just_after_a_ledge_but_not_long_after() {
    for (late, works) in [(6, true), (14, false)] {
        let mut game = level(0);
        follow(&mut game, &MEADOW[0][..3]);
        game.down(Key::ArrowRight).run_until(200, |game| !is_grounded(game));
        game.step(late).down(Key::Space).step(2);
        assert_eq!(body(&game, "hero").velocity.y < 0.0, works, "{late} ticks late");
    }
}

#[test]
fn a_jump_is_remembered_just_before_landing_but_not_long_before() {
    for (height, works) in [(12.0, true), (50.0, false)] {
        let mut game = level(0);
        let ground = place(&game, "hero").y;
        game.down(Key::Space).step(36).up(Key::Space).step(1);
        game.run_until(100, |game| place(game, "hero").y > ground - height);
        game.down(Key::Space).run_until(100, is_grounded).step(3);
        assert_eq!(is_grounded(&game), !works, "{height} pixels up");
    }
}

#[test]
fn down_drops_through_one_plank() {
    let mut game = level(0);
    follow(&mut game, &[MEADOW[0], &MEADOW[1][..5]].concat());
    let top = place(&game, "hero").y;
    game.press(Key::ArrowDown).step(80);
    assert_eq!((place(&game, "hero").y - top).round(), 32.0);
}

#[test]
fn a_jump_on_a_moving_lift_comes_down_where_it_began() {
    let mut game = level(2);
    follow(&mut game, &DUSK[0][..3]);
    let seat = |game: &Harness| place(game, "hero").x - place(game, "Lift").x;
    let (before, from) = (seat(game.step(110)), place(&game, "hero").x);
    game.down(Key::Space).step(5).run_until(100, is_grounded).step(10);
    assert!(place(&game, "hero").x > from + 25.0);
    assert!((seat(&game) - before).abs() < 10.0, "{before}, then {}", seat(&game));
}

#[test]
fn a_crate_is_pushed_slowly_and_steadily() {
    let mut game = level(1);
    follow(&mut game, CAVE[0]);
    let from = place(&game, "Crate");
    game.down(Key::ArrowRight);
    for _ in 0..50 {
        let scene = game.step(1).scene::<Play>();
        let picture = scene.find_path("hero/picture").unwrap();
        assert_eq!(scene.get::<Animation>(picture).unwrap().clip(), "push");
    }
    let moved = place(&game, "Crate") - from;
    assert!((18.0..26.0).contains(&moved.x) && moved.y.abs() < 0.1, "{moved}");
}

#[test]
fn a_spiked_block_can_be_jumped_from_right_against_it() {
    let mut game = level(1);
    game.down(Key::ArrowRight).run_until(200, |game| body(game, "hero").wall().is_some());
    game.down(Key::Space).step(80);
    assert!(place(&game, "hero").x > 12.0 * 16.0 && tally(&game).tumbles == 0);
}

#[test]
fn the_high_road_leads_out_when_the_crate_is_pushed_the_wrong_way() {
    let mut game = level(1);
    follow(&mut game, &[Run(8.7), Jump(13.0), Run(16.0), Jump(20.0), Stop(13.0)]);
    follow(
        &mut game,
        &[Jump(12.3), Jump(12.5), Jump(15.5), Run(17.0), Jump(20.5), Run(21.0), Jump(25.0)],
    );
    follow(&mut game, &[Stop(26.0)]);
    assert!(place(&game, "Crate").x < 13.0 * 16.0);
}

#[test]
fn spikes_beetles_and_pits_send_the_hero_back_to_its_checkpoint() {
    let to_pit = [CAVE[0], &CAVE[1][..6]].concat();
    let cases = [(0, MEADOW[0], 3.0), (1, &to_pit[..6], 26.0), (1, &to_pit[..], 26.0)];
    for (index, route, checkpoint) in cases {
        let mut game = level(index);
        follow(&mut game, route);
        game.down(Key::ArrowRight)
            .run_until(500, |game| tally(game).tumbles == 1)
            .up(Key::ArrowRight);
        assert!(game.step(1).played().contains(&"sound/hurt.ogg".to_owned()));
        game.step(100);
        assert_eq!((place(&game, "hero").x, tally(&game).tumbles), (checkpoint * 16.0 + 8.0, 1));
        assert!(is_grounded(&game));
    }
}

#[test]
fn each_gamepad_steers_and_rumbles_for_its_own_hero() {
    let mut game = start(Play::new(1, 2));
    game.play("0 pad 0 connect\n0 pad 1 connect\n5 pad 1 axis LeftX 1");
    game.run_until(200, |game| body(game, "hero2").wall().is_some());
    game.play("0 pad 1 press South").run_until(100, |game| tally(game).tumbles == 1);
    let rumble = &game.services().rumble;
    assert_eq!((rumble.strength(0), rumble.strength(1)), (0.0, 1.0));
    assert_eq!(place(&game, "hero").x, 56.0);
}

#[test]
fn the_hero_keeps_its_feet_and_its_speed_on_slopes() {
    let mut game = level(1);
    follow(&mut game, &[CAVE[0], &CAVE[1][..3], &[Run(27.0)]].concat());
    game.down(Key::ArrowRight);
    while place(&game, "hero").x < 33.0 * 16.0 {
        assert!(is_grounded(game.step(1)) && body(&game, "hero").velocity.x == 112.0);
    }
}
