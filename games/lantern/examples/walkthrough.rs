//! Plays the game by itself and prints its input, for when a change to the game outdates the
//! walkthrough: `cargo run -p lantern --example walkthrough > walkthrough.txt`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/lantern/bot.rs"]
mod bot;

use footlight::testing::Harness;

fn main() {
    let mut game = lantern::game().test(lantern::splash());
    bot::Bot::new(bot::KEYBOARD).play(&mut game, Harness::shows::<lantern::Ending>);
    game.step(100);

    println!(
        "# From the splash to the ending. Written by `cargo run -p lantern --example walkthrough`."
    );
    let script = game.into_recording().to_script();
    let is_input = |line: &&str| !line.starts_with("0 ") && !line.contains(" loaded ");
    script.lines().filter(is_input).for_each(|line| println!("{line}"));
}
