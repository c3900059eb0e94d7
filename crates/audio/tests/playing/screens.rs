//! What screens do to their sounds and their music.

use super::*;
use footlight::MemoryFiles;

fn music(hertz: u32, seconds: f32) -> Stage {
    stage(move |cx| _ = cx.audio().play_music(&tone(hertz), seconds))
}

/// How loud 400 Hz and 600 Hz are, once `ticks` more have passed.
fn tones(game: &mut Harness, ticks: u64) -> [f32; 2] {
    game.listen(ticks);
    let mix = game.listen(1);
    [400.0, 600.0].map(|hertz| mix.tone(hertz)[0] * 4.0)
}

#[test]
fn a_frozen_screen_is_silent_and_goes_on_from_where_it_was() {
    let mut game = playing(|cx| _ = cx.audio().play(&clock()));
    assert_near([last(&mut game, 20)], [0.2]);
    services(&mut game).screens.push(stage(|_| {}).over(Backdrop::NONE));
    game.listen(1);
    assert!(game.listen(200).is_silent());
    services(&mut game).screens.pop();
    // It used one tick to fade.
    assert_near([last(&mut game, 10)], [0.31]);
}

#[test]
fn a_parked_screen_is_silent_until_it_is_back() {
    let mut game = start(stage(|_| {}));
    services(&mut game).screens.push(music(400, 0.0));
    assert_near(tones(&mut game, 1), [1.0, 0.0]);
    services(&mut game).screens.park("level");
    assert_near(tones(&mut game, 1), [0.0, 0.0]);
    services(&mut game).screens.unpark("level");
    assert_near(tones(&mut game, 1), [1.0, 0.0]);
}

#[test]
fn sounds_outlast_a_pause_or_their_screen_only_when_told_to() {
    let mut game = playing(|cx| {
        cx.audio().play(&tone(400)).unpausable();
        cx.audio().play(&tone(600)).detached();
    });
    services(&mut game).screens.push(stage(|_| {}));
    assert_near(tones(&mut game, 1), [1.0, 1.0]);
    services(&mut game).screens.go_to(stage(|_| {}));
    assert_near(tones(&mut game, 1), [0.0, 1.0]);
}

#[test]
fn a_closed_screen_leaves_no_sound_and_no_asset() {
    let files = MemoryFiles::default().with("hum.wav", wav(&[4096; 9600]));
    let mut game = game(16, 16).assets(files).test(stage(|_| {}));
    services(&mut game).screens.push(stage(|cx| {
        cx.audio().play("hum.wav");
        cx.audio().play_music("hum.wav", 0.0);
    }));
    assert_eq!((last(&mut game, 2), game.services().assets.count()), (0.25, 2));
    services(&mut game).screens.pop();
    game.listen(1);
    assert!(game.listen(1).is_silent() && game.services().assets.count() == 0);
}

#[test]
fn music_cross_fades_from_that_of_the_screen_before() {
    let mut game = start(music(400, 0.0));
    game.listen(5);
    services(&mut game).screens.replace(music(600, 0.41));
    assert_near(tones(&mut game, 20), [0.707, 0.707]);
    assert_near(tones(&mut game, 20), [0.0, 1.0]);
    services(&mut game).audio().stop_music(0.1);
    game.listen(10);
    assert!(game.listen(1).is_silent());
}

#[test]
fn the_same_music_goes_on_unbroken_across_a_restart_and_a_menu() {
    let clock = clock();
    let level = stage(move |cx| _ = cx.audio().play_music(&clock, 0.0));
    let level = || level.clone();
    let mut game = start(level());
    let mut frames = game.listen(3).frames;
    services(&mut game).screens.restart();
    frames.extend(game.listen(3).frames);
    services(&mut game).screens.push(level());
    frames.extend(game.listen(3).frames);
    services(&mut game).screens.pop();
    frames.extend(game.listen(3).frames);
    assert!(frames == start(level()).listen(12).frames);
    assert_eq!(game.played(), ["clock"]);
}

#[test]
fn a_frozen_screens_music_comes_back_with_it() {
    let mut game = start(music(400, 0.0));
    game.listen(1);
    services(&mut game).screens.push(music(600, 0.1));
    assert_near(tones(&mut game, 30), [0.0, 1.0]);
    services(&mut game).screens.pop();
    assert_near(tones(&mut game, 1), [1.0, 0.0]);
}
