//! The examples about sound.

examples! {
    sound "../../sound.rs" 60;
}

#[test]
fn the_bee_is_heard_on_the_side_that_it_flies() {
    let mut game = sound::game().setting("audio.music", 0).test(sound::Demo::default());
    let [left, right] = game.step(100).listen(10).rms();
    assert!(right > left * 1.5, "{left} {right}");
    let [left, right] = game.step(110).listen(10).rms();
    assert!(left > right * 1.5, "{left} {right}");
    assert_eq!(game.played(), ["sound/bee.wav", "sound/day.ogg"]);
}
