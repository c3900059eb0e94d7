//! The window, as a game sees it.

use crate::accessible::Announcements;
use crate::{Event, Handle, Metrics, Secrecy};
use footlight_describe::Describe;
use footlight_draw::{Color, Image, Rect};
use glam::UVec2;

/// The game's window. Set its fields at any time; they take effect when the frame ends. Its size,
/// fullscreen and vsync are [settings](crate::Settings), which a player can change too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Window {
    /// The text in the title bar. At first it is the game's name.
    pub title: String,
    /// The picture in the title bar and task bar, where the system takes one from a window.
    pub icon: Option<Handle<Image>>,
    /// The colour behind everything.
    pub clear_color: Color,
    /// What the mouse pointer looks like.
    pub cursor: Cursor,
    /// Keeps the pointer in the window, or with a hidden cursor in one place, as a game that uses
    /// [`Input::motion`](crate::Input::motion) wants. It is let go while the window has no focus. macOS
    /// and browsers hold even a visible cursor in one place.
    pub grab_cursor: bool,
    pub(crate) metrics: Metrics,
    focused: bool,
    /// It has lost the focus, if only for a moment, and the screens have yet to be paused for that.
    pub(crate) blurred: bool,
    /// Where text is being entered, as of this tick.
    pub(crate) caret: Option<Rect>,
    /// Whether the pointer is captured, as of this tick.
    pub(crate) captured: bool,
    /// As of this tick.
    pub(crate) secrecy: Option<Secrecy>,
    /// On its way to the clipboard.
    pub(crate) copied: Option<String>,
    pub(crate) announcements: Announcements,
}

/// What the mouse pointer looks like over the window.
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's arrow.
    #[default]
    Arrow,
    /// Nothing.
    Hidden,
    /// An image, and the pixel of it that points.
    Image(Handle<Image>, UVec2),
}

impl Window {
    pub(crate) fn new(title: String) -> Self {
        Self {
            title,
            icon: None,
            clear_color: Color::BLACK,
            cursor: Cursor::Arrow,
            grab_cursor: false,
            metrics: Metrics::new(UVec2::ONE, 1.0),
            focused: true,
            blurred: false,
            caret: None,
            captured: false,
            secrecy: None,
            copied: None,
            announcements: Announcements::default(),
        }
    }

    /// Says that the player is entering text at `caret`, in the window's real pixels. Call it on every
    /// tick while a field has the focus. That turns on the input method, which puts its candidates
    /// beside the caret, and pasting: see [`Event::Preedit`] and [`Event::Paste`].
    pub fn text_input(&mut self, caret: Rect) {
        self.caret = Some(caret);
    }

    /// Keeps a password or the like out of the journal, and so out of crash reports and replays. Call it on
    /// every tick while a field for one is open. A secret `TextField` does so itself.
    pub fn keep_secret(&mut self, secrecy: Secrecy) {
        self.secrecy = self.secrecy.max(Some(secrecy));
    }

    /// Hides the pointer and holds it in place, for looking around with
    /// [`Input::motion`](crate::Input::motion). Call it on every tick that wants it. So the pointer is free
    /// again when the screen is frozen or gone.
    pub fn capture_pointer(&mut self) {
        self.captured = true;
    }

    /// Whether [`capture_pointer`](Self::capture_pointer) has been called on this tick.
    pub fn is_pointer_captured(&self) -> bool {
        self.captured
    }

    /// Puts `text` on the system's clipboard once this tick is certain, unless a replay is playing.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }

    /// Has a screen reader say `line`, if the player uses one.
    pub fn announce(&mut self, line: impl Into<String>) {
        self.announcements.add(line.into());
    }

    /// Its size and scale as of this tick. A minimised window keeps the size that it had.
    pub fn metrics(&self) -> Metrics {
        self.metrics
    }

    /// Whether it has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Makes it the window of the run that saved the game.
    pub(crate) fn resume(&mut self, metrics: Metrics, focused: bool) {
        if [Event::Resized(metrics.size), Event::Rescaled(metrics.scale)]
            .iter()
            .all(Event::is_valid)
        {
            (self.metrics, self.focused) = (metrics, focused);
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Resized(size) => self.metrics.size = size,
            Event::Rescaled(scale) => self.metrics.scale = scale,
            Event::Focus(focused) => {
                (self.focused, self.blurred) = (focused, self.blurred || !focused)
            }
            _ => {}
        }
    }
}
