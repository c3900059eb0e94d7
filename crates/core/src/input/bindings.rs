//! Bindings as a game declares them, and as a settings file spells them.

use super::{Event, Key, MAX_PLAYERS, MouseButton, PadAxis, PadButton};
use crate::Settings;
use footlight_describe::Describe;
use footlight_formats::ini::Value;
use std::fmt;

/// A game's named actions and axes, with what is bound to each by default.
///
/// They become the settings `player1.NAME`, `player2.NAME` and so on. A player overrides them there,
/// and a game changes them with [`Settings::rebind`].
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
    /// Each with its player and its name.
    actions: Vec<(usize, String, BindingList)>,
    player: usize,
}

impl Bindings {
    /// No bindings yet. Those added next are the first player's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `binding` to the action or axis `name`.
    pub fn bind(mut self, name: &str, binding: impl Into<Binding>) -> Self {
        let name = name.to_lowercase();
        match self.actions.iter_mut().find(|old| old.0 == self.player && old.1 == name) {
            Some((.., list)) => list.0.push(binding.into()),
            None => self.actions.push((self.player, name, BindingList(vec![binding.into()]))),
        }
        self
    }

    /// Binds the axes `x` and `y` to the arrows, WASD, the d-pad and the left stick, for
    /// [`Input::vector`](crate::Input::vector).
    pub fn movement(self, x: &str, y: &str) -> Self {
        self.bind(x, (Key::ArrowLeft, Key::ArrowRight))
            .bind(x, (Key::KeyA, Key::KeyD))
            .bind(x, (PadButton::Left, PadButton::Right))
            .bind(x, PadAxis::LeftX)
            .bind(y, (Key::ArrowUp, Key::ArrowDown))
            .bind(y, (Key::KeyW, Key::KeyS))
            .bind(y, (PadButton::Up, PadButton::Down))
            .bind(y, PadAxis::LeftY)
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
        for (player, name, list) in self.actions {
            settings.declare(&setting(player, &name), list);
            let action = (player, name);
            if !settings.actions.contains(&action) {
                std::sync::Arc::make_mut(&mut settings.actions).push(action);
            }
        }
    }
}

fn setting(player: usize, action: &str) -> String {
    format!("player{}.{action}", player.saturating_add(1))
}

/// What an options screen needs. Players count from 0.
impl Settings {
    /// Each declared action and axis with its player, in the order in which they were first bound.
    /// The names are in lower case.
    pub fn actions(&self) -> impl Iterator<Item = (usize, &str)> {
        self.actions.iter().map(|(player, name)| (*player, &**name))
    }

    /// What is bound to `action` now.
    pub fn bindings(&self, player: usize, action: &str) -> Vec<Binding> {
        self.get(&setting(player, action), BindingList::default()).0
    }

    /// Makes `bindings` all that is bound to `action`, from the next tick, and saves that.
    pub fn rebind(
        &mut self,
        player: usize,
        action: &str,
        bindings: impl IntoIterator<Item = Binding>,
    ) {
        self.set(&setting(player, action), BindingList(bindings.into_iter().collect()));
    }

    /// Gives every action the bindings that the game came with, and saves that.
    pub fn reset_bindings(&mut self) {
        for (player, action) in std::sync::Arc::clone(&self.actions).iter() {
            self.reset(&setting(*player, action));
        }
    }
}

/// One way to work an action or an axis. It is made from a [`Key`], [`MouseButton`], [`PadButton`] or
/// [`PadAxis`], or from a pair of keys or buttons for the negative and positive ends of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
pub struct Binding(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
pub(super) enum Kind {
    Switch(Switch),
    Pair(Switch, Switch),
    Axis(PadAxis),
}

/// A key or a button, of whichever gamepad is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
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
    /// The key or button that `event` presses, if it presses one.
    pub fn pressed_by(event: &Event) -> Option<Self> {
        match *event {
            Event::KeyDown(key) => Some(key.into()),
            Event::MouseDown(button) => Some(button.into()),
            Event::PadDown(_, button) => Some(button.into()),
            _ => None,
        }
    }

    /// An axis whose negative and positive ends are these, if each is one key or button.
    pub fn pair(less: Self, more: Self) -> Option<Self> {
        match (less.0, more.0) {
            (Kind::Switch(less), Kind::Switch(more)) => Some(Self(Kind::Pair(less, more))),
            _ => None,
        }
    }

    /// The negative and positive ends of a pair, or of a stick's axis as buttons.
    pub fn ends(self) -> Option<(Self, Self)> {
        let mut ends = self.switches().map(|switch| Self(Kind::Switch(switch)));
        ends.next().zip(ends.next())
    }

    /// Whether it is on a gamepad, and not on the keyboard or the mouse.
    pub fn is_pad(self) -> bool {
        self.switches().all(|switch| matches!(switch, Switch::Pad(_)))
    }

    /// Whether some key, button or push of a stick works both.
    pub fn overlaps(self, other: Self) -> bool {
        self.switches().any(|own| other.switches().any(|switch| switch == own))
    }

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
