//! The console: the log, and a line for commands.

mod built_in;
mod completion;
mod scrollback;

use crate::form::{Clicks, Form};
use crate::hotkey::{Hotkey, control};
use crate::look::{self, AMBER, FAINT, INK, RED};
use completion::Completion;
use footlight_core::{Blocks, Error, Event, Flow, Key, LocalContext, LocalScreen, Result};
use footlight_draw::Pixels;
use footlight_scene::{Node, NodeId};
use footlight_ui::{Class, Layout, Panel, PointerOnly, TextField, percent};
use log::Level;
use scrollback::Scrollback;

/// The seconds that it takes to slide down.
const SLIDE: f32 = 0.12;
/// The most lines that are remembered for the up arrow.
const MOST_HISTORY: usize = 200;

/// The most characters in the line. Any line of them is within a command's limit.
const LONGEST: usize = 1000;

type Keeper = Box<dyn FnMut(Option<&str>, &Pixels) -> Result<String>>;

/// The local screen that Backquote slides down over the running game. It shows the log, and runs
/// [commands](footlight_core::Engine::add_command), with history and completion.
pub struct Console {
    open: bool,
    hotkey: Hotkey,
    /// How far down it is, from 0 to 1.
    slid: f32,
    panel: NodeId,
    /// The text field.
    line: NodeId,
    completion: Completion,
    history: Vec<String>,
    /// The entry of the history that is shown, and what had been typed before.
    recalled: Option<(usize, String)>,
    scrollback: Scrollback,
    log: fn(&mut u64) -> Vec<(Level, String)>,
    log_seen: u64,
    keeper: Keeper,
}

footlight_core::opaque_debug!(Console);

impl Console {
    /// A closed console, which shows no log and has nowhere to keep screenshots.
    pub fn new() -> Self {
        let (slid, panel, line, completion, history, recalled, scrollback) = Default::default();
        Self {
            open: false,
            hotkey: Hotkey::new(Key::Backquote),
            slid,
            panel,
            line,
            completion,
            history,
            recalled,
            scrollback,
            log: |_| Vec::new(),
            log_seen: 0,
            keeper: Box::new(|_, _| Err(Error::new("there is nowhere to keep a screenshot"))),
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

    fn text(&self, cx: &LocalContext<'_>) -> String {
        cx.scene.get::<TextField>(self.line).map(|it| it.text.clone()).unwrap_or_default()
    }

    fn set_text(&self, cx: &mut LocalContext<'_>, text: &str) {
        cx.scene.insert(self.line, TextField::new(text).limit(LONGEST));
    }

    fn submit(&mut self, cx: &mut LocalContext<'_>) {
        let line = self.text(cx).trim().to_owned();
        self.set_text(cx, "");
        self.recalled = None;
        self.scrollback.seeks_end = true;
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

    fn recall(&mut self, cx: &mut LocalContext<'_>, older: bool) {
        let (at, draft) =
            self.recalled.take().unwrap_or_else(|| (self.history.len(), self.text(cx)));
        let at = if older { at.saturating_sub(1) } else { at + 1 };
        self.set_text(cx, self.history.get(at).unwrap_or(&draft));
        self.recalled = (at < self.history.len()).then_some((at, draft));
    }

    fn lay_out(&mut self, cx: &mut LocalContext<'_>) -> Result {
        look::dress(cx)?;
        let window = cx.metrics.size.as_vec2() / cx.metrics.scale;
        let (height, columns) = ((window.y * 0.5).round(), look::columns(cx, window.x).max(1));
        let layout = Layout::column().anchor(0.5, 0.0).size(percent(100.0), height).gap(0.0);
        cx.scene.insert(self.panel, layout.offset(0.0, -height * (1.0 - self.slid).powi(3)));
        self.completion.follow(cx, &self.text(cx));
        let speed = if cx.speed() == 1.0 { String::new() } else { format!("×{}  ", cx.speed()) };
        let state = if cx.is_replaying() { "replay  " } else { "" };
        let status = format!("{state}{speed}tick {}", cx.game.time.run_tick());

        let clicks = &mut Clicks::default();
        let mut form = Form::of(cx, clicks, self.panel);
        let above = Layout::column().height(0.0).grow(1.0);
        self.scrollback.lay_out(&mut form.open("above", (above, PointerOnly)), columns);
        let mut entry = form.bar("entry");
        entry.text("›", AMBER);
        let field = TextField::new("").limit(LONGEST);
        self.line = entry.keep("line", || (field, Class("bare"), Layout::new().grow(1.0)));
        drop(entry);
        let mut foot = form.bar("foot");
        self.completion.show(&mut foot.open("choices", Layout::row().width(0.0).grow(1.0)));
        foot.text(&status, FAINT);
        Ok(())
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

    fn looks_like_game(&self) -> bool {
        false
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        let was_open = self.open;
        if self.hotkey.takes(cx, event, &mut self.open) {
            if !was_open && self.open {
                if !cx.scene.contains(self.panel) {
                    self.panel = cx.scene.spawn(Node::new("console"), (Panel, Class("paused")));
                }
                // It may have closed in the middle of a composition, and not heard the end.
                self.set_text(cx, &self.text(cx));
                self.lay_out(cx)?;
            }
            return Ok(Flow::Stop);
        } else if !self.open {
            return Ok(Flow::Pass);
        }
        let is_composing = cx.scene.get(self.line).is_some_and(TextField::is_composing);
        match *event {
            Event::KeyDown(Key::Escape) => self.open = false,
            _ if is_composing => return Ok(Flow::Pass),
            Event::KeyDown(Key::Enter | Key::NumpadEnter) => self.submit(cx),
            Event::KeyDown(Key::KeyL) if control(cx.input) => self.scrollback.clear(),
            Event::KeyDown(key) | Event::KeyRepeat(key) => match key {
                Key::ArrowUp | Key::ArrowDown => self.recall(cx, key == Key::ArrowUp),
                Key::PageUp | Key::PageDown => self.scrollback.page(cx, key == Key::PageUp),
                Key::Tab => {
                    self.completion.follow(cx, &self.text(cx));
                    let line = self.completion.complete();
                    self.set_text(cx, &line);
                }
                _ => return Ok(Flow::Pass),
            },
            _ => return Ok(Flow::Pass),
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
            self.lay_out(cx)?;
        } else {
            self.slid = 0.0;
        }
        Ok(())
    }

    fn settle(&mut self, cx: &mut LocalContext<'_>) -> Result {
        self.scrollback.fill(cx);
        Ok(())
    }
}
