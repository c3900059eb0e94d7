//! Keeps passwords and the like out of the journal.

use crate::{Event, Key};

/// How a game is taking a secret, for [`Window::keep_secret`](crate::Window::keep_secret). Each asks
/// for all that the one before does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Secrecy {
    /// A field for one is open, and may get the focus at any moment. The next tick's input is journalled
    /// only once the screens have been offered it.
    Expected,
    /// It is being typed. The journal gets an `x` for each character of this tick's text, and none of the
    /// keys that type.
    Typed,
    /// It is being picked from a keyboard on the screen, so any input would give it away. The journal ends.
    Picked,
}

#[derive(Default)]
pub(crate) struct Censor {
    /// The keys that are down and that the journal has not heard of.
    hidden: Vec<Key>,
}

fn types(key: Key) -> bool {
    key == Key::Space
        || key <= Key::Digit9
        || (Key::Backquote..=Key::IntlYen).contains(&key)
        || (Key::Numpad0..=Key::NumpadEqual).contains(&key) && key != Key::NumpadEnter
}

impl Censor {
    /// What the journal is told of `event`.
    pub fn pass(&mut self, event: &Event, is_secret: bool) -> Option<Event> {
        let mask = |text: &str| text.replace(|c: char| !c.is_control(), "x");
        Some(match event {
            Event::KeyUp(key) | Event::KeyRepeat(key) if self.hidden.contains(key) => {
                self.hidden.retain(|other| *event != Event::KeyUp(*other));
                return None;
            }
            Event::KeyDown(key) if !is_secret => {
                self.hidden.retain(|other| other != key);
                event.clone()
            }
            _ if !is_secret => event.clone(),
            Event::KeyDown(key) if types(*key) => {
                self.hidden.extend(Some(*key).filter(|key| !self.hidden.contains(key)));
                return None;
            }
            Event::Text(text) => Event::Text(mask(text)),
            Event::Paste(text) => Event::Paste(mask(text)),
            Event::Preedit(text, _) => Event::Preedit(mask(text), None),
            _ => event.clone(),
        })
    }
}
