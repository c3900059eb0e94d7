//! Gamepads, through gilrs.

use crate::motors::Motors;
use footlight_core::{Event, Module, PadAxis, PadButton, Result, Services};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};
use std::time::Duration;

/// The module that turns gamepads into events, and makes them rumble. If the system has no gamepad support, it warns once
/// and the game goes on.
#[derive(Default)]
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    motors: Motors,
    frames: u8,
    /// The last tick that was seen, and the time since.
    stalled: (u64, Duration),
    numbers: Numbers<GamepadId>,
}

footlight_core::opaque_debug!(Gamepads);

impl Module for Gamepads {
    fn process(&mut self, services: &mut Services, frame_time: Duration) -> Result {
        // Finding the devices takes a while, so the first picture goes up before.
        self.frames = self.frames.saturating_add(1);
        if self.frames == 2 {
            // The engine has a dead zone of its own.
            let built =
                GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
            self.gilrs = built.inspect_err(|error| log::warn!("no gamepads: {error}")).ok();
            for (id, _) in self.gilrs.iter().flat_map(Gilrs::gamepads) {
                services.send(Event::PadConnected(self.numbers.of(id)));
            }
        }
        let Some(gilrs) = &mut self.gilrs else { return Ok(()) };
        while let Some(event) =
            gilrs.next_event().filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)
        {
            // The filter releases a direction only if gilrs has been told of the press that it made.
            gilrs.update(&event);
            if event.event == EventType::Disconnected {
                self.motors.forget(event.id);
            }
            if let Some(event) = self.numbers.translate(event.id, event.event) {
                services.send(event);
            }
        }
        // A rumble is counted in ticks, so it must not outlast a load or a pause that stops them.
        let (tick, since) = self.stalled;
        self.stalled = (
            services.time.run_tick(),
            if tick == services.time.run_tick() { since + frame_time } else { Duration::ZERO },
        );
        let is_live = services.window.is_focused() && self.stalled.1 < Duration::from_millis(150);
        for (pad, id) in (0..).zip(&self.numbers.0).filter_map(|(pad, id)| Some((pad, (*id)?))) {
            let strength = match (services.input.player(0).owns(pad), services.local_player()) {
                (true, online) => services.rumble.strength(online.unwrap_or(0)),
                (false, None) => services.rumble.strength(pad.into()),
                (false, Some(_)) => 0.0,
            };
            let wanted = strength > 0.0 && is_live && services.settings.get("input.rumble", true);
            self.motors.set(gilrs, id, if wanted { strength } else { 0.0 });
        }
        Ok(())
    }

    fn set_suspended(&mut self, _: bool) {
        self.motors.stop();
    }
}

/// Gives each gamepad the lowest free number, so that one which is plugged in again is the same
/// player.
struct Numbers<Id>(Vec<Option<Id>>);

impl<Id> Default for Numbers<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + PartialEq> Numbers<Id> {
    fn of(&mut self, id: Id) -> u8 {
        let position = |wanted| self.0.iter().position(|slot| *slot == wanted);
        let index = position(Some(id)).or(position(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = Some(id);
        u8::try_from(index).unwrap_or(u8::MAX)
    }

    fn translate(&mut self, id: Id, event: EventType) -> Option<Event> {
        let (axis, value) = match event {
            EventType::Connected => return Some(Event::PadConnected(self.of(id))),
            EventType::Disconnected => {
                let pad = self.of(id);
                self.0[usize::from(pad)] = None;
                return Some(Event::PadDisconnected(pad));
            }
            EventType::ButtonPressed(button, _) => {
                return Some(Event::PadDown(self.of(id), button_of(button)?));
            }
            EventType::ButtonReleased(button, _) => {
                return Some(Event::PadUp(self.of(id), button_of(button)?));
            }
            // The engine makes the triggers' buttons from their axes.
            EventType::ButtonChanged(Button::LeftTrigger2, value, _) => (PadAxis::LeftPull, value),
            EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
                (PadAxis::RightPull, value)
            }
            EventType::AxisChanged(Axis::LeftStickX, value, _) => (PadAxis::LeftX, value),
            EventType::AxisChanged(Axis::LeftStickY, value, _) => (PadAxis::LeftY, -value),
            EventType::AxisChanged(Axis::RightStickX, value, _) => (PadAxis::RightX, value),
            EventType::AxisChanged(Axis::RightStickY, value, _) => (PadAxis::RightY, -value),
            _ => return None,
        };
        // No gamepad is finer than this, and whole steps take less room in the journal.
        let value = (value.clamp(-1.0, 1.0) * 32768.0).round() / 32768.0;
        Some(Event::PadAxis(self.of(id), axis, value))
    }
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::Mode => PadButton::Guide,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_that_is_plugged_in_late_takes_the_lowest_free_number() {
        let mut numbers = Numbers::default();
        assert_eq!(['a', 'b', 'a'].map(|id| numbers.of(id)), [0, 1, 0]);
        assert_eq!(
            numbers.translate('a', EventType::Disconnected),
            Some(Event::PadDisconnected(0))
        );
        assert_eq!(numbers.translate('c', EventType::Connected), Some(Event::PadConnected(0)));
        assert_eq!(numbers.of('b'), 1);
    }
}
