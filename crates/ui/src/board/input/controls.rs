//! Which keys and buttons work the UI.

use footlight_core::{Control, Key, PadButton, PlayerAction, Settings};
use footlight_describe::Describe;
use footlight_formats::ini::Value;
use glam::Vec2;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Describe)]
pub(crate) enum Switch {
    Key(Key),
    Pad(PadButton),
    /// One of the [`DEFAULTS`], from an online player, whose keys are not known here.
    Sent(usize),
}

impl Switch {
    pub fn sent(action: &PlayerAction) -> Option<(Self, u8)> {
        let index = DEFAULTS.iter().position(|(name, ..)| *name == action.name())?;
        Some((Self::Sent(index), action.player() as u8))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    Move(Vec2),
    Accept,
    Back,
}

const DEFAULTS: [(&str, Intent, &str); 6] = [
    ("ui.up", Intent::Move(Vec2::NEG_Y), "ArrowUp, Pad.Up, Pad.LeftStickUp"),
    ("ui.down", Intent::Move(Vec2::Y), "ArrowDown, Pad.Down, Pad.LeftStickDown"),
    ("ui.left", Intent::Move(Vec2::NEG_X), "ArrowLeft, Pad.Left, Pad.LeftStickLeft"),
    ("ui.right", Intent::Move(Vec2::X), "ArrowRight, Pad.Right, Pad.LeftStickRight"),
    ("ui.accept", Intent::Accept, "Enter, NumpadEnter, Space, Pad.South"),
    ("ui.back", Intent::Back, "Escape, Pad.East"),
];

#[derive(Clone)]
pub(crate) struct Controls(Vec<(Switch, Intent)>);

impl Controls {
    pub fn read(settings: &Settings) -> Self {
        let bound = |(name, intent, default): (&str, Intent, &str)| {
            let switches = settings.get(name, Switches::parse(default).unwrap_or_default()).0;
            switches.into_iter().map(move |switch| (switch, intent))
        };
        Self(DEFAULTS.into_iter().flat_map(bound).collect())
    }

    pub fn intent(&self, switch: Switch) -> Option<Intent> {
        if let Switch::Sent(index) = switch {
            return Some(DEFAULTS[index].1);
        }
        self.0.iter().find(|(bound, _)| *bound == switch).map(|(_, intent)| *intent)
    }
}

pub(crate) fn by_setting(settings: &Settings) -> [(&'static str, Vec<Control<'static>>); 6] {
    let all = Controls::read(settings).0;
    DEFAULTS.map(|(name, intent, _)| {
        let control = |&(switch, its): &(Switch, Intent)| match switch {
            Switch::Key(key) if its == intent => Some(key.into()),
            Switch::Pad(button) if its == intent => Some(button.into()),
            _ => None,
        };
        (name, all.iter().filter_map(control).collect())
    })
}

pub(crate) fn declare_controls(settings: &mut Settings) {
    for (name, _, default) in DEFAULTS {
        settings.declare_fallback(name, Switches::parse(default).unwrap_or_default());
    }
}

#[derive(Default)]
struct Switches(Vec<Switch>);

impl Value for Switches {
    fn parse(text: &str) -> Result<Self, String> {
        let switch = |name: &str| match name.split_once('.') {
            Some((device, name)) if device.eq_ignore_ascii_case("pad") => {
                name.parse().map(Switch::Pad)
            }
            _ => name.parse().map(Switch::Key),
        };
        let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        names.map(switch).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Switches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |switch: &Switch| match switch {
            Switch::Key(key) => key.to_string(),
            Switch::Pad(button) => format!("Pad.{button}"),
            Switch::Sent(index) => DEFAULTS[*index].0.to_owned(),
        };
        f.write_str(&self.0.iter().map(name).collect::<Vec<_>>().join(", "))
    }
}
