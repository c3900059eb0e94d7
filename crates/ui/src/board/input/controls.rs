//! Which keys and buttons work the UI.

use footlight_core::{Key, MenuControl, PadButton, PlayerAction, Settings};
use footlight_describe::Describe;
use glam::Vec2;

#[derive(Clone, Copy, PartialEq, Describe)]
pub(crate) enum Switch {
    Key(Key),
    Pad(PadButton),
    /// One of the [`INTENTS`], from an online player, whose keys are not known here.
    Sent(usize),
}

impl Switch {
    pub fn sent(action: &PlayerAction) -> Option<(Self, u8)> {
        let index = MenuControl::NAMES.iter().position(|name| *name == action.name())?;
        Some((Self::Sent(index), action.player() as u8))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    Move(Vec2),
    Accept,
    Back,
}

/// In the order of [`MenuControl::NAMES`].
const INTENTS: [Intent; 6] = [
    Intent::Move(Vec2::NEG_Y),
    Intent::Move(Vec2::Y),
    Intent::Move(Vec2::NEG_X),
    Intent::Move(Vec2::X),
    Intent::Accept,
    Intent::Back,
];

#[derive(Clone)]
pub(crate) struct Controls(Vec<(Switch, Intent)>);

impl Controls {
    pub fn read(settings: &Settings) -> Self {
        let bound = |(MenuControl { keys, buttons }, intent)| {
            let switches =
                keys.into_iter().map(Switch::Key).chain(buttons.into_iter().map(Switch::Pad));
            switches.map(move |switch| (switch, intent))
        };
        Self(MenuControl::all(settings).into_iter().zip(INTENTS).flat_map(bound).collect())
    }

    pub fn intent(&self, switch: Switch) -> Option<Intent> {
        if let Switch::Sent(index) = switch {
            return INTENTS.get(index).copied();
        }
        self.0.iter().find(|(bound, _)| *bound == switch).map(|(_, intent)| *intent)
    }
}
