//! Bindings as a game declares them, and as a settings file spells them.

use super::{Key, MAX_PLAYERS, MouseButton, PadAxis, PadButton};
use crate::Settings;
use footlight_formats::ini::Value;
use std::collections::BTreeMap;
use std::fmt;

/// A game's named actions and axes, with what is bound to each by default.
///
/// They become the settings `player1.NAME`, `player2.NAME` and so on. A player overrides them there,
/// and a game rebinds one by setting it.
///
/// ```
/// # use footlight_core::*;
/// let bindings = Bindings::new()
///     .bind("jump", Key::Space)
///     .bind("jump", PadButton::South)
///     .bind("move_x", (Key::ArrowLeft, Key::ArrowRight))
///     .bind("move_x", PadAxis::LeftX)
///     .player(1)
///     .bind("jump", Key::KeyW);
/// ```
///
/// ```ini
/// [player1]
/// jump = Space, Pad.South
/// move_x = ArrowLeft/ArrowRight, Pad.LeftX
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Bindings {
    by_setting: BTreeMap<String, BindingList>,
    player: usize,
}

impl Bindings {
    /// No bindings yet. Those added next are the first player's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `binding` to the action or axis `name`.
    pub fn bind(mut self, name: &str, binding: impl Into<Binding>) -> Self {
        let setting = format!("player{}.{name}", self.player + 1);
        self.by_setting.entry(setting).or_default().0.push(binding.into());
        self
    }

    /// Makes the bindings that follow those of the player `index`, from 0.
    ///
    /// # Panics
    /// If `index` is 16 or more.
    pub fn player(self, index: usize) -> Self {
        assert!(index < MAX_PLAYERS, "there can be {MAX_PLAYERS} local players");
        Self { player: index, ..self }
    }

    /// Makes these the defaults in `settings`.
    pub fn declare(self, settings: &mut Settings) {
        for (name, list) in self.by_setting {
            settings.declare(&name, list);
        }
    }
}

/// One way to work an action or an axis. It is made from a [`Key`], [`MouseButton`], [`PadButton`] or
/// [`PadAxis`], or from a pair of keys or buttons for the negative and positive ends of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Switch(Switch),
    Pair(Switch, Switch),
    Axis(PadAxis),
}

/// A key or a button, of whichever gamepad is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Switch {
    Key(Key),
    Mouse(MouseButton),
    Pad(PadButton),
}

macro_rules! switches {
    ($($variant:ident($type:ty))*) => {$(
        impl From<$type> for Switch {
            fn from(button: $type) -> Self {
                Self::$variant(button)
            }
        }

        impl From<$type> for Binding {
            fn from(button: $type) -> Self {
                Self(Kind::Switch(button.into()))
            }
        }

        impl From<($type, $type)> for Binding {
            fn from((less, more): ($type, $type)) -> Self {
                Self(Kind::Pair(less.into(), more.into()))
            }
        }
    )*};
}

switches!(Key(Key) Mouse(MouseButton) Pad(PadButton));

impl From<PadAxis> for Binding {
    fn from(axis: PadAxis) -> Self {
        Self(Kind::Axis(axis))
    }
}

impl Binding {
    /// The buttons that press it as an action.
    pub(super) fn switches(&self) -> impl Iterator<Item = Switch> {
        let (own, of_axis) = match self.0 {
            Kind::Switch(switch) => ([Some(switch), None], &[][..]),
            Kind::Pair(less, more) => ([Some(less), Some(more)], &[][..]),
            Kind::Axis(axis) => ([None, None], axis.buttons()),
        };
        own.into_iter().flatten().chain(of_axis.iter().map(|&(_, button)| Switch::Pad(button)))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let axis = || after_device(text, "Pad")?.parse().ok();
        Ok(Self(match (text.split_once('/'), axis()) {
            (Some((less, more)), _) => {
                Kind::Pair(Switch::parse(less.trim())?, Switch::parse(more.trim())?)
            }
            (None, Some(axis)) => Kind::Axis(axis),
            (None, None) => Kind::Switch(Switch::parse(text)?),
        }))
    }
}

impl Switch {
    fn parse(text: &str) -> Result<Self, String> {
        match (after_device(text, "Pad"), after_device(text, "Mouse")) {
            (Some(name), _) => name.parse().map(Self::Pad),
            (_, Some(name)) => name.parse().map(Self::Mouse),
            _ => text.parse().map(Self::Key),
        }
    }
}

fn after_device<'a>(text: &'a str, device: &str) -> Option<&'a str> {
    text.split_once('.')
        .filter(|(start, _)| start.eq_ignore_ascii_case(device))
        .map(|(_, name)| name)
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(f),
            Self::Mouse(button) => write!(f, "Mouse.{button}"),
            Self::Pad(button) => write!(f, "Pad.{button}"),
        }
    }
}

/// As a settings file spells it.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Switch(switch) => switch.fmt(f),
            Kind::Pair(less, more) => write!(f, "{less}/{more}"),
            Kind::Axis(axis) => write!(f, "Pad.{axis}"),
        }
    }
}

/// The value of one action's setting.
#[derive(Clone, Debug, Default)]
pub(super) struct BindingList(pub Vec<Binding>);

impl Value for BindingList {
    fn parse(text: &str) -> Result<Self, String> {
        let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
        parts.map(Binding::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for BindingList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Binding::to_string).collect::<Vec<_>>().join(", "))
    }
}
