//! The console: the log, and a line for commands.

mod built_in;
mod completion;
mod scrollback;

use crate::field::Field;
use crate::hotkey::{Hotkey, control};
use crate::sketch::*;
use completion::Completion;
use footlight_core::{Blocks, Canvas, Error, Event, Flow, Key, LocalContext, LocalScreen, Result};
use footlight_draw::{Color, Pixels, Rect};
use log::Level;
use scrollback::Scrollback;

/// The seconds that it takes to slide down.
const SLIDE: f32 = 0.12;
/// The most lines that are remembered for the up arrow.
const MOST_HISTORY: usize = 200;

type Keeper = Box<dyn FnMut(Option<&str>, &Pixels) -> Result<String>>;

/// The local screen that Backquote slides down over the running game. It shows the log, and runs
/// [commands](footlight_core::Engine::add_command), with history and completion.
pub struct Console {
    open: bool,
    hotkey: Hotkey,
    /// How far down it is, from 0 to 1.
    slid: f32,
    line: Field,
    completion: Completion,
    history: Vec<String>,
    /// The entry of the history that is shown, and what had been typed before.
    recalled: Option<(usize, String)>,
    scrollback: Scrollback,
    log: fn(&mut u64) -> Vec<(Level, String)>,
    log_seen: u64,
    keeper: Keeper,
    sketch: Sketch,
}

footlight_core::opaque_debug!(Console);

impl Console {
    /// A closed console, which shows no log and has nowhere to keep screenshots.
    pub fn new() -> Self {
        let (slid, line, completion, history, recalled, scrollback, sketch) = Default::default();
        Self {
            open: false,
            hotkey: Hotkey::new(Key::Backquote),
            slid,
            line,
            completion,
            history,
            recalled,
            scrollback,
            log: |_| Vec::new(),
            log_seen: 0,
            keeper: Box::new(|_, _| Err(Error::new("there is nowhere to keep a screenshot"))),
            sketch,
        }
    }

    /// This console, showing what `log` returns. That is given the count of messages that have been
    /// seen, and brings it up to date.
    #[must_use]
    pub fn with_log(self, log: fn(&mut u64) -> Vec<(Level, String)>) -> Self {
        Self { log, ..self }
    }

    /// This console, giving each screenshot to `keep`, with its name if it was given one. A name has
    /// only letters, digits, `-` and `_`. `keep` says where the picture went.
    #[must_use]
    pub fn with_screenshots(
        self,
        keep: impl FnMut(Option<&str>, &Pixels) -> Result<String> + 'static,
    ) -> Self {
        Self { keeper: Box::new(keep), ..self }
    }

    /// The lines that it holds, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.scrollback.lines()
    }

    fn submit(&mut self, cx: &mut LocalContext<'_>) {
        let line = self.line.text().trim().to_owned();
        self.line.set("");
        self.recalled = None;
        self.scrollback.go_to_end();
        if line.is_empty() {
            return;
        }
        self.scrollback.add(&format!("› {line}"), AMBER);
        match self.run_built_in(cx, &line) {
            Some(result) => self.answer(&result),
            None => cx.command(&line),
        }
        self.history.retain(|old| *old != line);
        self.history.drain(..(self.history.len() + 1).saturating_sub(MOST_HISTORY));
        self.history.push(line);
    }

    fn answer(&mut self, result: &Result<String>) {
        match result {
            Ok(text) => self.scrollback.add(text, INK),
            Err(error) => self.scrollback.add(&error.to_string(), RED),
        }
    }

    fn recall(&mut self, older: bool) {
        let (at, draft) =
            self.recalled.take().unwrap_or_else(|| (self.history.len(), self.line.text()));
        let at = if older { at.saturating_sub(1) } else { at + 1 };
        self.line.set(self.history.get(at).unwrap_or(&draft));
        self.recalled = (at < self.history.len()).then_some((at, draft));
    }

    fn lay_out(&mut self, cx: &mut LocalContext<'_>) {
        let sketch = &mut self.sketch;
        sketch.begin(cx.metrics);
        let window = cx.metrics.size.as_vec2();
        let Sketch { row, pad, hair, .. } = *sketch;
        let rows = (window.y * 0.42 / row).floor().max(3.0);
        let height = (rows + 2.0) * row + 4.0 * pad;
        let hidden = (height * (1.0 - self.slid).powi(3)).round();
        let mut panel = Rect::new(0.0, -hidden, window.x, height);
        for (step, alpha) in [0.3, 0.18, 0.08].into_iter().enumerate() {
            let top = panel.max.y + step as f32 * 2.0 * hair;
            sketch.fill(Rect::new(0.0, top, window.x, 2.0 * hair), Color::BLACK.with_alpha(alpha));
        }
        sketch.fill(panel, PANEL);
        sketch.fill(cut_bottom(&mut panel, hair), AMBER);
        let mut bar = cut_bottom(&mut panel, 2.0 * row + 2.0 * pad);
        sketch.fill(bar, BAR);

        bar = inset(bar, 2.0 * pad, pad / 2.0);
        let entry = cut_top(&mut bar, row + pad);
        let entry = sketch.text(entry, "› ", AMBER);
        self.completion.follow(cx, &self.line.text());
        self.line.show(cx, sketch, entry, self.completion.ghost());
        cut_left(&mut bar, 2.0 * sketch.column);
        let speed = if cx.speed() == 1.0 { String::new() } else { format!("×{}  ", cx.speed()) };
        let state = if cx.is_replaying() { "replay  " } else { "" };
        let bar = sketch.text_right(
            bar,
            &format!("{state}{speed}tick {}", cx.game.time.run_tick()),
            FAINT,
        );
        self.completion.show(sketch, bar);
        self.scrollback.show(sketch, inset(panel, 2.0 * pad, pad / 2.0));
    }
}

impl Default for Console {
    fn default() -> Self {
        Self::new()
    }
}

impl LocalScreen for Console {
    fn is_open(&self) -> bool {
        self.open
    }

    fn blocks(&self) -> Blocks {
        Blocks::INPUT
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        if self.hotkey.takes(cx, event, &mut self.open) {
            return Ok(Flow::Stop);
        } else if !self.open {
            return Ok(Flow::Pass);
        }
        match *event {
            Event::KeyDown(Key::Escape) => self.open = false,
            Event::KeyDown(_) | Event::KeyRepeat(_) if self.line.is_composing() => {}
            Event::KeyDown(Key::Enter | Key::NumpadEnter) => self.submit(cx),
            Event::KeyDown(Key::KeyL) if control(cx.input) => {
                self.scrollback = Scrollback::default()
            }
            Event::KeyDown(key) | Event::KeyRepeat(key) => match key {
                Key::ArrowUp | Key::ArrowDown => self.recall(key == Key::ArrowUp),
                Key::PageUp => self.scrollback.page(1.0),
                Key::PageDown => self.scrollback.page(-1.0),
                Key::Tab => {
                    self.completion.follow(cx, &self.line.text());
                    self.line.set(&self.completion.complete());
                }
                _ => self.line.edit(cx, event),
            },
            Event::Wheel(notches) => self.scrollback.scroll(notches.y * 3.0),
            _ => self.line.edit(cx, event),
        }
        Ok(Flow::Stop)
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        if self.open {
            for (level, message) in (self.log)(&mut self.log_seen) {
                match level {
                    Level::Error => self.scrollback.add(&format!("error: {message}"), RED),
                    Level::Warn => self.scrollback.add(&format!("warning: {message}"), AMBER),
                    _ => self.scrollback.add(&message, FAINT),
                }
            }
        }
        cx.replies.iter().for_each(|reply| self.answer(&reply.result));
        if self.open {
            self.slid = (self.slid + cx.frame_time.as_secs_f32() / SLIDE).min(1.0);
            self.lay_out(cx);
        } else {
            self.slid = 0.0;
            self.line.stop_composing();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.sketch.draw(canvas);
    }
}
