//! What is saved when the game's own code fails.

use super::*;

/// Takes the gold out of the purse, and fails on tick 3 before it has put it back.
#[derive(Clone, Debug)]
struct Shop(u32, fn(&mut Context) -> Result);

impl Screen for Shop {
    fn update(&mut self, cx: &mut Context) -> Result {
        let gold = std::mem::take(&mut self.0);
        match cx.time.tick {
            2 => cx.data.set("a.ini", "earlier", 1),
            3 => self.1(cx)?,
            _ => {}
        }
        self.0 = gold;
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        save(cx, "one", self.0);
        cx.data.set("a.ini", "gold", self.0);
        Ok(())
    }
}

/// The saved gold and the INI file, after a game that had 7 in its slot and has earned one more.
fn after(screen: impl Screen) -> (Option<u32>, String) {
    let files = MemoryFiles::default();
    with(&mut over(&files), |cx| save(cx, "one", 7));
    let mut game = game(8, 8).data(files.clone()).test(screen);
    // One frame runs them all, so the earlier ticks' writes are still waiting.
    game.engine_mut().step(std::time::Duration::from_millis(90));
    assert!(game.engine_mut().shut_down().is_err());
    (with(&mut over(&files), |cx| load(cx, "one")), text(&files, "a.ini"))
}

#[test]
fn state_that_a_panic_or_an_error_has_interrupted_replaces_no_file() {
    let failures: [fn(&mut Context) -> Result; 3] = [
        |_| panic!("planted"),
        |_| Err(Error::new("planted")),
        |cx| {
            cx.saves().delete("one")?;
            cx.data.set("a.ini", "half", 1);
            panic!("planted")
        },
    ];
    for failure in failures {
        assert_eq!(after(Shop(8, failure)), (Some(7), "earlier = 1\n".into()));
    }
}

#[test]
fn a_save_that_comes_before_an_error_or_the_next_screens_panic_is_kept() {
    let failures: [fn(&mut Context) -> Result; 2] = [
        |cx| Err(Error::new(format!("{:?}", save(cx, "one", 9)))),
        |cx| {
            save(cx, "one", 9);
            cx.screens.push(stage(|_| panic!("planted")));
            Ok(())
        },
    ];
    failures.into_iter().for_each(|failure| assert_eq!(after(Shop(8, failure)).0, Some(9)));
}

#[test]
fn a_panic_in_drawing_leaves_the_state_whole_so_that_is_saved() {
    let screen = stage(|_| {}).drawing(|canvas| assert_eq!(canvas.time.tick, 0));
    assert_eq!(after(screen.cleaning_up(|cx| _ = save(cx, "one", 8))).0, Some(8));
}

#[test]
fn a_panic_in_cleanup_undoes_what_that_hook_saved() {
    let screen = stage(|_| {}).cleaning_up(|cx| panic!("{:?}", save(cx, "one", 0)));
    assert_eq!(after(screen).0, Some(7));
}
