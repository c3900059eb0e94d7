//! A game that a host drives.

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;
use footlight::{HostView, HostedGame, MemoryFiles, Metrics};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

fn view(width: u32, height: u32) -> HostView {
    HostView::pixels(Metrics::new(uvec2(width, height), 1.0))
}

fn host(first: Stage) -> HostedGame {
    game(1, 1).args(["--headless"]).host(view(8, 4), first).unwrap()
}

fn painted(color: Color) -> Stage {
    stage(move |cx| _ = cx.scene.spawn(Node::new("fill"), Rectangle::new(99.0, 99.0, color)))
}

#[test]
fn going_to_another_screen_swaps_the_picture_and_frees_the_old_screen() {
    let held = Arc::new(());
    let watched = Arc::downgrade(&held);
    let held = RefCell::new(Some(held));
    let first = stage(move |cx| {
        let parts = (Rectangle::new(99.0, 99.0, Color::RED), held.take().unwrap());
        cx.scene.spawn(Node::new("fill"), parts);
    });
    let mut game = game(1, 1).tools(false).args(["--headless"]).host(view(8, 4), first).unwrap();
    game.step(TICK);
    assert_eq!(game.take_pixels().unwrap().get(3, 3), Some(Color::RED));
    game.engine_mut().services_mut().screens.replace(painted(Color::BLUE));
    game.step(TICK);
    assert_eq!(game.take_pixels().unwrap().get(3, 3), Some(Color::BLUE));
    assert!(watched.upgrade().is_none());
}

#[test]
fn a_picture_is_given_only_when_it_has_changed_and_follows_the_view() {
    let mut game = host(painted(Color::RED));
    let mut next = |change: &dyn Fn(&mut HostedGame)| {
        change(&mut game);
        (0..3).for_each(|_| assert!(game.step(TICK)));
        game.take_pixels().map(|it| (it.size(), game.engine().services().window.metrics().size))
    };
    assert_eq!(next(&|_| {}), Some((uvec2(8, 4), uvec2(8, 4))));
    assert_eq!(next(&|_| {}), None);
    assert_eq!(next(&|game| game.resize(Metrics::new(UVec2::ZERO, 1.0))), None);
    assert_eq!(
        next(&|game| game.send(Event::Resized(uvec2(5, 6)))),
        Some((uvec2(5, 6), uvec2(5, 6)))
    );
    assert_eq!(next(&|game| game.set_view(view(2, 3)).unwrap()), Some((uvec2(2, 3), uvec2(2, 3))));
}

#[test]
fn a_suspended_game_loses_no_time_and_comes_back_with_its_keys_released() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&seen);
    let mut game = host(stage(|_| {}).updating(move |cx| {
        log.borrow_mut().push((cx.input.held(Key::KeyA), cx.window.is_focused()));
    }));
    game.send(Event::KeyDown(Key::KeyA));
    game.step(TICK);
    game.suspend();
    game.send(Event::KeyDown(Key::KeyA));
    assert!(game.step(TICK * 5));
    game.resume();
    game.step(Duration::from_secs(60));
    game.step(TICK);
    assert_eq!(*seen.borrow(), [(true, true), (false, true)]);
}

#[test]
fn a_save_that_is_under_way_is_written_by_the_time_that_the_game_is_suspended() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Progress(u32);
    impl SaveData for Progress {
        const VERSION: u32 = 1;
    }
    let files = MemoryFiles::default();
    let first = stage(|cx| _ = cx.saves().save("one", Save::new(&Progress(7)).unwrap()));
    let mut game = game(1, 1).data(files.clone()).host(view(8, 4), first).unwrap();
    game.step(TICK);
    game.suspend();
    assert!(files.get("saves/one.save").is_some());
}

#[test]
fn a_failure_ends_the_game_and_not_its_host() {
    let mut game = host(stage(|_| {}).updating(|_| panic!("lost the plot")));
    assert!(!game.step(TICK));
    assert!(game.finish().unwrap_err().to_string().contains("lost the plot"));
}

#[test]
fn a_game_that_pauses_when_it_loses_the_focus_is_paused_after_a_suspension() {
    #[derive(Clone, Debug)]
    struct Play;
    impl Screen for Play {
        fn pause(&mut self, cx: &mut Context, cause: Paused) -> Result {
            if cause == Paused::Unfocused {
                cx.screens.push(painted(Color::RED));
            }
            Ok(())
        }
    }
    let mut game = game(1, 1).args(["--headless"]).host(view(8, 4), Play).unwrap();
    game.step(TICK);
    game.suspend();
    game.resume();
    (0..2).for_each(|_| assert!(game.step(TICK)));
    assert_eq!(game.take_pixels().unwrap().get(3, 3), Some(Color::RED));
}
