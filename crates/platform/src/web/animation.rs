//! The loop that follows a browser's animation frames.

use footlight_core::Engine;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_time::{Duration, Instant};

/// A frame that comes this much early still counts, since a browser's times are coarse.
const SLACK: Duration = Duration::from_millis(4);
/// How long a headless run keeps the page busy at a time.
const SPELL: Duration = Duration::from_millis(200);

struct Run {
    engine: Engine,
    paced: bool,
    /// The browser's time for the last frame, in milliseconds.
    last: Option<f64>,
    end: Box<dyn FnOnce(Engine)>,
}

type Shared = Rc<RefCell<Option<Run>>>;

/// Steps `engine` on each of the browser's frames, or unless `paced` as fast as it can, and gives it to
/// `end` when the game is over or its tab is closed. This returns at once. While the tab is hidden the engine is suspended.
pub fn animate(engine: Engine, paced: bool, end: impl FnOnce(Engine) + 'static) {
    let run = Rc::new(RefCell::new(Some(Run { engine, paced, last: None, end: Box::new(end) })));
    let shared = Rc::clone(&run);
    super::listen("visibilitychange", move |_: JsValue| {
        let hidden = web_sys::window().and_then(|it| it.document()).is_some_and(|it| it.hidden());
        // After a panic it is borrowed for good.
        if let Ok(mut run) = shared.try_borrow_mut()
            && let Some(run) = &mut *run
        {
            run.engine.set_suspended(hidden);
            run.last = None;
        }
    });
    let shared = Rc::clone(&run);
    super::listen("pagehide", move |event: web_sys::PageTransitionEvent| {
        // A page that is kept for the Back button may go on.
        let over =
            shared.try_borrow_mut().ok().and_then(|mut run| run.take_if(|_| !event.persisted()));
        over.map(|run| (run.end)(run.engine));
    });
    request_frame(run);
}

fn request_frame(shared: Shared) {
    let frame = Closure::once_into_js(move |now: f64| {
        let over = shared.borrow_mut().take_if(|run| !run.frame(now));
        match over {
            Some(run) => (run.end)(run.engine),
            None if shared.borrow().is_some() => request_frame(shared),
            None => {}
        }
    });
    if let Some(window) = web_sys::window() {
        let _ = window.request_animation_frame(frame.unchecked_ref());
    }
}

impl Run {
    /// Returns whether the game goes on.
    fn frame(&mut self, now: f64) -> bool {
        if !self.paced {
            let start = Instant::now();
            while start.elapsed() < SPELL && self.engine.step_tick() {}
            return self.engine.is_running();
        }
        let elapsed = self.last.map(|last| Duration::from_secs_f64((now - last).max(0.0) / 1000.0));
        if elapsed.is_some_and(|elapsed| elapsed + SLACK < self.engine.frame_interval()) {
            return true;
        }
        self.last = Some(now);
        self.engine.step(elapsed.unwrap_or_default())
    }
}
