//! The keys and buttons that work menus. They are settings, which widgets obey and online play sends.

use crate::{Control, Key, PadButton, Settings};
use footlight_formats::ini::Value;
use std::fmt;

const DEFAULTS: [&str; 6] = [
    "ArrowUp, Pad.Up, Pad.LeftStickUp",
    "ArrowDown, Pad.Down, Pad.LeftStickDown",
    "ArrowLeft, Pad.Left, Pad.LeftStickLeft",
    "ArrowRight, Pad.Right, Pad.LeftStickRight",
    "Enter, NumpadEnter, Space, Pad.South",
    "Escape, Pad.East",
];

/// The keys and buttons for one thing that is done in menus.
#[derive(Clone, Debug, Default)]
pub struct MenuControl {
    /// Its keys.
    pub keys: Vec<Key>,
    /// Its buttons.
    pub buttons: Vec<PadButton>,
}

impl MenuControl {
    /// The names of their settings, and of an online player's [actions](crate::PlayerAction) for them.
    pub const NAMES: [&str; 6] =
        ["ui.up", "ui.down", "ui.left", "ui.right", "ui.accept", "ui.back"];

    fn usual(index: usize) -> Self {
        Self::parse(DEFAULTS[index]).unwrap_or_default()
    }

    /// Declares their settings.
    pub fn declare(settings: &mut Settings) {
        (0..)
            .zip(Self::NAMES)
            .for_each(|(index, name)| settings.declare_fallback(name, Self::usual(index)));
    }

    /// One for each of the [`NAMES`](Self::NAMES).
    pub fn all(settings: &Settings) -> [Self; 6] {
        std::array::from_fn(|index| settings.get(Self::NAMES[index], Self::usual(index)))
    }

    /// Its keys and buttons.
    pub fn controls(&self) -> impl Iterator<Item = Control<'static>> {
        self.keys.iter().map(|&key| key.into()).chain(self.buttons.iter().map(|&it| it.into()))
    }
}

impl Value for MenuControl {
    fn parse(text: &str) -> Result<Self, String> {
        let mut own = Self::default();
        for name in text.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            match name.split_once('.') {
                Some((device, name)) if device.eq_ignore_ascii_case("pad") => {
                    own.buttons.push(name.parse()?)
                }
                _ => own.keys.push(name.parse()?),
            }
        }
        Ok(own)
    }
}

impl fmt::Display for MenuControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buttons = self.buttons.iter().map(|button| format!("Pad.{button}"));
        f.write_str(&Vec::from_iter(self.keys.iter().map(Key::to_string).chain(buttons)).join(", "))
    }
}
