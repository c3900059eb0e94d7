//! Ticks that are run more than once.

use super::disk::Faulty;
use super::*;
use ready_made::SaveSlots;
use std::sync::atomic::Ordering;

const PLENTY: i32 = 1000;

fn writes(disk: &Faulty) -> i32 {
    PLENTY - disk.writes_left.load(Ordering::Relaxed)
}

#[test]
fn checking_determinism_saves_once_wherever_in_a_span_the_save_falls() {
    let run = |game: Game| {
        let files = history(&[5]);
        let disk = Faulty::new(&files, PLENTY);
        let mut game = game.data(disk.clone()).test(Miner::default());
        for wait in 0..10 {
            game.press(Key::KeyS).step(wait);
        }
        let heard = game.step(20).screen::<Miner>().heard.len();
        game.press(Key::KeyQ);
        let status = game.finish();
        assert!(text(&files, SPARE).contains("gold: 15"));
        (status, heard, writes(&disk), found(&files))
    };
    // Each save writes the spare copy and the main file.
    let expected = (16, 10, 22, Ok(Some((16, false))));
    assert_eq!(run(small()), expected);
    assert_eq!(run(small().check_determinism()), expected);
}

#[test]
fn a_rewound_game_saves_again_only_if_it_goes_another_way() {
    let files = MemoryFiles::default();
    let disk = Faulty::new(&files, PLENTY);
    let mut game = small().data(disk.clone()).test(Miner::default());
    let start = game.step(3).snapshot();
    let end = game.press(Key::KeyS).step(5).state_hash();
    assert_eq!(game.restore(&start).press(Key::KeyS).step(5).state_hash(), end);
    assert_eq!(writes(&disk), 1);

    // The game has gone back to before the save, and the disk has not.
    assert!(saves(game.restore(&start)).load::<Purse>("one").unwrap().is_none());
    assert_eq!(found(&files), Ok(Some((1, false))));
    game.step(1).press(Key::KeyS).press(Key::KeyS).step(5);
    assert_eq!(saves(&mut game).load::<Purse>("one").unwrap().unwrap().data.gold, 2);
    assert_eq!(found(&files), Ok(Some((2, false))));
}

#[test]
fn the_slot_screen_is_deterministic_under_the_monkey() {
    #[derive(Clone, Debug)]
    struct Opener(u32);
    impl Screen for Opener {
        fn update(&mut self, cx: &mut Context) -> Result {
            self.0 += 1;
            cx.screens.push(match self.0 % 3 {
                0 => SaveSlots::load(|cx, loaded: Loaded<Purse>| {
                    _ = cx.resources.insert(loaded.data)
                }),
                _ => SaveSlots::save(purse(self.0)),
            });
            Ok(())
        }
    }
    let disk = Faulty::new(&MemoryFiles::default(), PLENTY);
    let game = || small().data(disk.clone()).check_determinism().test(Opener(0));
    footlight::testing::Monkey::new(1).play(1000, game).unwrap();
    assert!(writes(&disk) > 0);
}

#[test]
fn checking_determinism_catches_a_save_of_what_is_not_in_the_simulation() {
    static SAVES: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(100);
    #[derive(Clone, Debug)]
    struct Counter;
    impl Screen for Counter {
        fn update(&mut self, cx: &mut Context) -> Result {
            cx.saves().save("one", purse(SAVES.fetch_add(1, Ordering::Relaxed))).map(drop)
        }
    }
    let error = small().check_determinism().test(Counter).try_step(20).unwrap_err();
    assert!(error.to_string().contains("is not deterministic"), "{error}");
}
