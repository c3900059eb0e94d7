//! One player's view of the input: keys and buttons, and the actions bound to them.

use super::bindings::{Kind, Switch};
use super::{Binding, Button, Input, Key, MouseButton, PadAxis, PadButton};
use glam::Vec2;

/// What can be asked about: a [`Key`], a [`MouseButton`], a [`PadButton`], or an action's name.
#[derive(Clone, Copy, Debug)]
pub struct Control<'a>(Target<'a>);

#[derive(Clone, Copy, Debug)]
enum Target<'a> {
    Switch(Switch),
    Action(&'a str),
}

impl<'a> From<&'a str> for Control<'a> {
    fn from(action: &'a str) -> Self {
        Self(Target::Action(action))
    }
}

macro_rules! controls {
    ($($type:ty)*) => {$(
        impl From<$type> for Control<'_> {
            fn from(button: $type) -> Self {
                Self(Target::Switch(button.into()))
            }
        }
    )*};
}

controls!(Key MouseButton PadButton);

/// One local player's input, from [`Input::player`]. Its methods mean what those of [`Input`] do.
#[derive(Clone, Copy, Debug)]
pub struct PlayerInput<'a> {
    pub(super) input: &'a Input,
    pub(super) index: usize,
}

impl PlayerInput<'_> {
    /// Whether `control` went down on this tick. An action that is already held through another of
    /// its bindings is not pressed again.
    pub fn pressed<'a>(self, control: impl Into<Control<'a>>) -> bool {
        let Input { pressed, was_held, released, .. } = self.input;
        self.edge(control.into(), pressed, was_held, released)
    }

    /// Whether `control` is down.
    pub fn held<'a>(self, control: impl Into<Control<'a>>) -> bool {
        self.edge(control.into(), &self.input.held, &[], &[])
    }

    /// Whether `control` came up on this tick. An action does when the last of its bindings does.
    pub fn released<'a>(self, control: impl Into<Control<'a>>) -> bool {
        let Input { released, held, pressed, .. } = self.input;
        self.edge(control.into(), released, held, pressed)
    }

    /// Whether `control` was pressed, or is due to repeat: after it has been held for `delay` seconds, and
    /// then every `interval` seconds.
    pub fn repeated<'a>(self, control: impl Into<Control<'a>>, delay: f32, interval: f32) -> bool {
        let control = control.into();
        let is_its = |(button, _): &&(Button, _)| self.edge(control, &[*button], &[], &[]);
        let is_due = |&(_, [before, now]): &(_, [f32; 2])| {
            // A sum of ticks can fall a hair short of the time that it stands for.
            let [before, now] = [before, now].map(|age| age + 1e-4 - delay);
            let beat = |time: f32| (time / interval.max(1e-6)).floor();
            now >= 0.0 && beat(now) > beat(before)
        };
        self.pressed(control) || self.input.ages.iter().find(is_its).is_some_and(is_due)
    }

    /// The named axis, from -1 to 1: the sum of its bindings. A lone button counts as 1.
    pub fn axis(self, name: &str) -> f32 {
        let buttons = || self.input.held.iter().chain(&self.input.carried);
        let down = |switch| f32::from(buttons().any(|&button| self.is(switch, button)));
        let value = |binding: &Binding| match binding.0 {
            Kind::Switch(switch) => down(switch),
            Kind::Pair(less, more) => down(more) - down(less),
            Kind::Axis(axis) => self.pad_axis(axis),
        };
        let bindings = self.input.actions.bindings(self.index, name);
        let sent = self.input.axes.iter().find(|(action, _)| action.is(self.index, name));
        bindings
            .iter()
            .fold(sent.map_or(0.0, |(_, value)| *value), |sum, binding| sum + value(binding))
            .clamp(-1.0, 1.0)
    }

    /// Two named axes as a direction, no longer than 1.
    pub fn vector(self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }

    /// An axis of the player's gamepad. The dead zone, the setting `input.dead_zone`, is round, and
    /// what is outside it is stretched to start from 0.
    pub fn pad_axis(self, axis: PadAxis) -> f32 {
        let dead_zone = self.input.actions.dead_zone;
        let pads = (0..).zip(&self.input.pads).filter(|&(pad, _)| self.owns(pad));
        let values = pads.filter_map(|(_, axes)| *axes).map(|axes| {
            let other = axis.partner().map_or(0.0, |partner| axes[partner as usize]);
            let (value, length) =
                (axes[axis as usize], Vec2::new(axes[axis as usize], other).length());
            if length <= dead_zone {
                0.0
            } else {
                value / length * (length.min(1.0) - dead_zone) / (1.0 - dead_zone)
            }
        });
        values.fold(0.0, |sum, value| sum + value).clamp(-1.0, 1.0)
    }

    /// Whether one of `changed` is a button of `control`, and none of `steady` is, apart from those
    /// that are also in `interrupted`.
    fn edge(
        self,
        control: Control<'_>,
        changed: &[Button],
        steady: &[Button],
        interrupted: &[Button],
    ) -> bool {
        let alone;
        let bindings = match control.0 {
            Target::Action(name) => self.input.actions.bindings(self.index, name),
            Target::Switch(switch) => {
                alone = [Binding(Kind::Switch(switch))];
                &alone
            }
        };
        let bound = |&button: &Button| match (button, control.0) {
            (Button::Action(action), Target::Action(name)) => action.is(self.index, name),
            _ => bindings.iter().flat_map(Binding::switches).any(|s| self.is(s, button)),
        };
        changed.iter().any(bound)
            && !steady.iter().any(|button| bound(button) && !interrupted.contains(button))
    }

    fn is(self, switch: Switch, button: Button) -> bool {
        match (switch, button) {
            (Switch::Key(a), Button::Key(b)) => a == b,
            (Switch::Mouse(a), Button::Mouse(b)) => a == b,
            (Switch::Pad(a), Button::Pad(pad, b)) => a == b && self.owns(pad),
            _ => false,
        }
    }

    /// Whether the gamepad with the number `pad` is this player's. With one player, all are.
    pub fn owns(self, pad: u8) -> bool {
        usize::from(pad) == self.index || (self.index == 0 && self.input.actions.is_single_player())
    }
}
