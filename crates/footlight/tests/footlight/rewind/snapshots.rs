//! Taking and restoring the whole simulation.

use super::*;
use footlight::Storage;

fn balls(game: &Harness) -> Vec<NodeId> {
    game.scene::<Yard>().read::<NodeId>().with::<Ball>().collect()
}

#[test]
fn the_stack_and_the_parked_screens_come_back() {
    let mut game = yard();
    game.press(Key::KeyS).press(Key::KeyP).press(Key::KeyQ).step(20);
    let (then, tree, picture) = (game.snapshot(), game.tree(), game.picture());
    game.press(Key::Enter).press(Key::KeyP).step(5);
    assert!(game.screens() == ["Yard"] && !game.services().screens.is_parked("yard"));

    game.restore(&then);
    assert_eq!((game.screens(), game.tree(), tick(&game)), (vec!["Yard", "Question"], tree, 26));
    assert!(game.picture() == picture && balls(&game).is_empty());
    assert_eq!(balls(game.press(Key::Enter).press(Key::KeyP)).len(), 1);
}

#[test]
fn nodes_and_screens_get_the_same_ids_again() {
    let mut game = yard();
    game.press(Key::KeyS).press(Key::KeyS).press(Key::KeyD);
    let then = game.snapshot();
    let go_on = |game: &mut Harness| {
        let nodes = balls(game.press(Key::KeyS).press(Key::KeyS));
        (nodes, game.press(Key::KeyR).services().screens.iter().next().unwrap().id)
    };
    let first = go_on(&mut game);
    assert_eq!(first.0.len(), 3);
    game.restore(&then);
    assert_eq!(first.0.iter().filter(|&&ball| game.scene::<Yard>().contains(ball)).count(), 1);
    assert_eq!(go_on(&mut game), first);
}

#[test]
fn timers_tweens_systems_random_numbers_and_an_event_on_its_way_go_on_as_they_did() {
    let mut game = yard();
    // The bell rang on the last tick, and has yet to be heard.
    let then = game.step(11).snapshot();
    let seen = |game: &Harness| {
        let score = game.services().resources.get::<Score>().unwrap().0;
        (score, game.screen::<Yard>().rung, x_of::<Yard>(game, "flag"))
    };
    let (before, next, later) = (seen(&game), seen(game.step(1)), seen(game.step(40)));
    assert!(next.0 > before.0 && later.1 > before.1 && later.2 != before.2);
    assert_eq!(seen(game.restore(&then)), before);
    assert_eq!((seen(game.step(1)), seen(game.step(40))), (next, later));
}

#[test]
fn an_answer_that_was_waiting_is_given_again() {
    let mut game = yard();
    let then = game.press(Key::KeyQ).down(Key::Enter).step(1).snapshot();
    assert!(game.screens() == ["Yard"] && game.screen::<Yard>().answers.is_empty());
    let answers = game.step(1).screen::<Yard>().answers.clone();
    assert_eq!(answers.len(), 1);
    assert_eq!(game.restore(&then).step(5).screen::<Yard>().answers, answers);
}

#[cfg(feature = "physics2d")]
#[test]
fn a_pile_of_bodies_falls_the_same_way_to_the_bit() {
    let mut game = yard();
    (0..12).for_each(|_| _ = game.press(Key::KeyS).step(4));
    let (then, before) = (game.snapshot(), game.tree());
    let end = game.step(150).snapshot();
    assert_ne!(game.tree(), before);
    let again = game.restore(&then).step(150).snapshot();
    assert_eq!(again.difference(&end), None);
}

#[test]
fn a_load_that_was_under_way_is_under_way_again() {
    let mut game = yard();
    let then = game.down(Key::KeyL).step(1).snapshot();
    assert_eq!(game.step(1).screen::<Yard>().answers, [7]);
    assert!(game.restore(&then).screen::<Yard>().note.as_ref().unwrap().is_loading());
    assert_eq!(game.step(1).screen::<Yard>().answers, [7]);
}

#[test]
fn a_tick_that_is_run_again_plays_no_sound_and_the_next_one_does() {
    let mut game = yard();
    let then = game.snapshot();
    assert_eq!(game.press(Key::KeyS).played(), ["plop"]);
    let engine = game.restore(&then).engine_mut();
    engine.run_tick([Event::KeyDown(Key::KeyS)]).unwrap();
    engine.run_tick([Event::KeyUp(Key::KeyS)]).unwrap();
    assert!(game.played().is_empty() && balls(&game).len() == 1);
    assert_eq!(game.step(20).press(Key::KeyS).played().last().unwrap(), "plop");
}

#[test]
fn the_game_forgets_a_file_that_it_wrote_later_but_the_disk_keeps_it() {
    let files = MemoryFiles::default().with("rung", [0; 99]);
    let mut game = yard_game().data(files.clone()).test(Yard::default());
    let then = game.step(30).snapshot();
    assert_eq!(game.press(Key::KeyW).press(Key::KeyW).screen::<Yard>().answers, [99, 4]);
    game.restore(&then);
    assert_eq!(Storage::read(&files, "rung").unwrap().unwrap().len(), 4);
    assert_eq!(game.press(Key::KeyW).screen::<Yard>().answers, [99]);
}

#[test]
fn a_simulated_module_goes_back_and_another_does_not() {
    #[derive(Clone, Debug)]
    struct Count<const N: usize>(u32);

    impl<const N: usize> Module for Count<N> {
        fn tick(&mut self, _: &mut Services) -> Result {
            self.0 += 1;
            Ok(())
        }
    }

    let game = yard_game().simulated_module(Count::<0>(0)).module(Count::<1>(0));
    let mut game = game.test(Yard::default());
    let then = game.step(3).snapshot();
    let modules = &game.step(4).restore(&then).services().modules;
    assert_eq!(
        (modules.get::<Count<0>>().unwrap().0, modules.get::<Count<1>>().unwrap().0),
        (3, 7)
    );
}

#[test]
fn a_game_that_has_quit_comes_back_but_not_from_another_engines_snapshot() {
    let mut game = yard();
    let then = game.snapshot();
    game.engine_mut().services_mut().app.quit(4);
    assert!(!game.step(1).is_running());
    assert_eq!(tick(game.restore(&then).step(3)), 3);
    let error = yard().engine_mut().restore(&then).unwrap_err();
    assert!(error.to_string().contains("another engine"), "{error}");
}

#[test]
fn from_any_snapshot_in_any_order_the_same_input_gives_the_same_ticks_and_the_run_replays() {
    for seed in 0..6 {
        let (mut game, mut rng) = (yard(), fastrand::Rng::with_seed(seed));
        let mut stretches = Vec::new();
        for _ in 0..25 {
            if rng.bool() && !stretches.is_empty() {
                let (then, hash, seed, hashes): &(_, _, _, Vec<_>) =
                    &stretches[rng.usize(..stretches.len())];
                assert_eq!(game.restore(then).state_hash(), *hash);
                let ticks = rng.usize(..=hashes.len());
                assert_eq!(mash(&mut game, *seed, ticks as u64), hashes[..ticks]);
            } else {
                let (then, hash, seed) = (game.snapshot(), game.state_hash(), rng.u64(..));
                stretches.push((then, hash, seed, mash(&mut game, seed, rng.u64(1..30))));
            }
        }
        assert!(stretches.iter().all(|(then, hash, ..)| then.state_hash() == *hash));

        let (end, folder) = ((tick(&game), game.state_hash()), tempfile::tempdir().unwrap());
        let replay = folder.path().join("run.replay");
        std::fs::write(&replay, game.into_recording().to_replay()).unwrap();
        let mut again = yard_game().args(["--replay".into(), replay]).test(Yard::default());
        again.step(u64::MAX);
        assert_eq!((tick(&again), again.state_hash()), end, "seed {seed}");
    }
}
