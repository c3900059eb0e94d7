//! Makes the raw stream of events consistent before any screen sees it.

use super::{Button, Event, Input, PadAxis};

/// An axis presses its button past the first of these and lets go below the second, so that a stick
/// which trembles at one point does not chatter.
const PRESS: f32 = 0.55;
const RELEASE: f32 = 0.45;

/// Whether two values of an axis do the same to its buttons.
pub(super) fn presses_alike(a: f32, b: f32) -> bool {
    let zone = |value: f32| [-PRESS, -RELEASE, RELEASE, PRESS].map(|edge| value.partial_cmp(&edge));
    zone(a) == zone(b)
}

impl Input {
    /// Takes `event` into the state of the devices themselves, along with all that it implies.
    /// [`events`](Self::events) then has what screens should be told: every press has one release,
    /// even if the focus or the gamepad went away first.
    pub(crate) fn digest(&mut self, event: &Event, focused: bool) {
        let connected = |input: &Self, pad: u8| input.pads[usize::from(pad)].is_some();
        match *event {
            Event::Focus(now) if now == focused => return,
            Event::Focus(false) => self.let_go(|_| true),
            Event::PadConnected(pad) if connected(self, pad) => return,
            Event::PadDisconnected(pad) if !connected(self, pad) => return,
            Event::PadDisconnected(pad) => self.let_go(|owner| owner == Some(pad)),
            // Gamepads report to every program, not only to the one in front.
            Event::PadDown(..) | Event::PadAxis(..) if !focused => return,
            Event::PadDown(pad, _) | Event::PadAxis(pad, ..) => {
                self.digest(&Event::PadConnected(pad), focused)
            }
            _ => {}
        }
        self.accept(event);
        if let Event::PadAxis(pad, axis, value) = *event {
            for &(direction, button) in axis.buttons() {
                if !(RELEASE..=PRESS).contains(&(value * direction)) {
                    self.accept(&Button::Pad(pad, button).event(value * direction > PRESS));
                }
            }
        }
    }

    /// Adds to `taken` all else that is down, and to `events` what releases it and centres the axes.
    pub(crate) fn take_over(&self, taken: &mut Vec<Button>, events: &mut Vec<Event>) {
        for &button in &self.held {
            if !taken.contains(&button) {
                taken.push(button);
                events.extend(self.forced_release_of(button));
            }
        }
        for (pad, axes) in (0..).zip(self.pads) {
            let pushed = |axis: &&PadAxis| axes.is_some_and(|axes| axes[**axis as usize] != 0.0);
            events.extend(
                PadAxis::ALL.iter().filter(pushed).map(|&axis| Event::PadAxis(pad, axis, 0.0)),
            );
        }
    }

    /// Adds to `events` what brings these devices, as they once were, into line with the `real` ones.
    pub(crate) fn catch_up_with(&self, real: &Self, events: &mut Vec<Event>) {
        let lifted = self.held.iter().filter(|button| !real.held.contains(button));
        events.extend(lifted.flat_map(|&button| self.forced_release_of(button)));
        for (pad, (old, real)) in (0..).zip(self.pads.iter().zip(real.pads)) {
            match (old, real) {
                (Some(_), None) => events.push(Event::PadDisconnected(pad)),
                (None, Some(_)) => events.push(Event::PadConnected(pad)),
                _ => {}
            }
            let Some(real) = real else { continue };
            for &axis in PadAxis::ALL {
                if old.unwrap_or_default()[axis as usize] != real[axis as usize] {
                    events.push(Event::PadAxis(pad, axis, real[axis as usize]));
                }
            }
        }
    }

    fn accept(&mut self, event: &Event) {
        if self.expects(event) {
            self.apply(event, false);
        }
    }

    /// Releases the buttons and centres the axes of the devices that `chosen` picks, by gamepad
    /// number or with `None` for all the others.
    fn let_go(&mut self, chosen: impl Fn(Option<u8>) -> bool) {
        let owner =
            |button: &Button| if let Button::Pad(pad, _) = *button { Some(pad) } else { None };
        while let Some(&button) = self.held.iter().find(|button| chosen(owner(button))) {
            self.forced_release_of(button).for_each(|event| self.apply(&event, false));
        }
        while let Some(&(action, _)) = self.axes.last().filter(|_| chosen(None)) {
            self.apply(&Event::ActionAxis(action, 0.0), false);
        }
        for (pad, axes) in (0..).zip(self.pads) {
            for &axis in PadAxis::ALL {
                if chosen(Some(pad)) && axes.is_some_and(|axes| axes[axis as usize] != 0.0) {
                    self.apply(&Event::PadAxis(pad, axis, 0.0), false);
                }
            }
        }
    }
}
