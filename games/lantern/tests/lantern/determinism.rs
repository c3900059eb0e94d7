//! Every tick, run twice.

use footlight::testing::Monkey;

#[test]
fn every_tick_under_the_monkey_is_deterministic() {
    for (seed, screen) in (1..).zip(["name", "menu", "play", "crypt", "summit", "battle"]) {
        let game = || lantern::game().args(["--start", screen]).check_determinism();
        Monkey::new(seed).play(200, || game().test(lantern::splash())).unwrap();
    }
}
