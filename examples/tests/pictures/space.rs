//! The 3D examples.
#![cfg(feature = "physics3d")]

use footlight::prelude::*;

examples! {
    solids "../../solids.rs" 30;
    walker "../../walker.rs" 30;
}

#[test]
fn the_walker_climbs_the_stairs_and_the_physics_is_outlined() {
    let game = walker::game().setting("window.width", 640).setting("window.height", 360);
    let mut game = game.test(walker::Demo::default());
    game.press(Key::Tab).step(1).assert_picture("walker-outlined");
    game.down(Key::ArrowLeft).step(87).up(Key::ArrowLeft).down(Key::ArrowUp).step(200);
    let feet = game
        .scene::<walker::Demo>()
        .read::<&Transform3>()
        .with::<Character3>()
        .next()
        .unwrap()
        .position
        .y
        - 0.9;
    assert!((feet - 1.5).abs() < 0.05, "{feet}");
}
