//! The key that opens and closes a tool, which the game has the first claim to.

use footlight_core::{Event, Input, Key, LocalContext};

pub(crate) struct Hotkey {
    key: Key,
    /// The last event was its press or repeat, so a character that follows is its own.
    struck: bool,
    /// Its last press was taken, and so are its repeats.
    held: bool,
}

impl Hotkey {
    pub const fn new(key: Key) -> Self {
        Self { key, struck: false, held: false }
    }

    /// Flips `open` if `event` is the key's press, and returns whether the event is used up. A key that
    /// the game has bound, or that would type into one of its fields, opens the tool only with Control.
    pub fn takes(&mut self, cx: &LocalContext<'_>, event: &Event, open: &mut bool) -> bool {
        let struck = std::mem::take(&mut self.struck);
        match *event {
            Event::KeyDown(key) if key == self.key => {
                let claimed = cx.is_bound(key) || (key == Key::Backquote && cx.is_typing());
                // With Shift it types a tilde, which a console's line may need.
                let typed = *open && key == Key::Backquote && shift(cx.input);
                self.struck = !typed && (*open || !claimed || control(cx.input));
                self.held = self.struck;
                *open ^= self.struck;
                self.struck
            }
            Event::KeyRepeat(key) if key == self.key => {
                self.struck = self.held;
                self.held
            }
            Event::Text(ref text) => struck && text.chars().count() == 1,
            _ => false,
        }
    }
}

/// Control or Command. Windows reports AltGr as Control with Alt, and that is for typing.
pub(crate) fn control(input: &Input) -> bool {
    let keys = [Key::ControlLeft, Key::ControlRight, Key::MetaLeft, Key::MetaRight];
    keys.into_iter().any(|key| input.held(key)) && !input.held(Key::AltRight)
}

pub(crate) fn shift(input: &Input) -> bool {
    input.held(Key::ShiftLeft) || input.held(Key::ShiftRight)
}
