//! One player's actions on one tick: read from the devices, and turned back into events.

use footlight_core::MenuControl;
use footlight_core::{Error, Event, Input, PlayerAction, Result, Settings};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Of the game's own, beside the six that work widgets.
const MOST_ACTIONS: usize = 58;

/// By each action's place among the [`Actions`].
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    held: u64,
    /// serde stops at arrays of 32.
    axes: [[i8; 32]; 2],
}

/// The names that travel, in an order that is the same on every machine.
#[derive(Clone)]
pub(crate) struct Actions {
    names: Vec<String>,
    /// How many of them are the game's own.
    own: usize,
    /// What was held in the last sample.
    sent: u64,
    /// Presses that must wait for a sample in which their action is up.
    owed: u64,
}

impl Actions {
    pub fn new(settings: &Settings) -> Result<Self> {
        let own = BTreeSet::from_iter(settings.actions().map(|(_, name)| name));
        if let Some(name) = own.iter().find(|name| PlayerAction::new(0, name).is_none()) {
            let most = PlayerAction::MAX_NAME;
            return Err(Error::new(format_args!(
                "the action `{name}` is longer than {most} bytes"
            )));
        } else if own.len() > MOST_ACTIONS {
            return Err(Error::new(format_args!(
                "online play is limited to {MOST_ACTIONS} actions"
            )));
        }
        let names = own.iter().copied().chain(MenuControl::NAMES);
        Ok(Self { names: names.map(str::to_owned).collect(), own: own.len(), sent: 0, owed: 0 })
    }

    /// Whoever a player is online, they use the first player's bindings. A tap is held for one tick.
    pub fn sample(&mut self, input: &Input, settings: &Settings) -> Sample {
        let (mut sample, mut held, mut pressed) = (Sample::default(), 0, self.owed);
        for (index, name) in self.names[..self.own].iter().enumerate() {
            held |= u64::from(input.held(&**name)) << index;
            pressed |= u64::from(input.pressed(&**name)) << index;
            sample.axes.as_flattened_mut()[index] = (input.axis(name) * 127.0).round() as i8;
        }
        for (index, menu) in (self.own..).zip(MenuControl::all(settings)) {
            held |= u64::from(menu.controls().any(|it| input.held(it))) << index;
            pressed |= u64::from(menu.controls().any(|it| input.pressed(it))) << index;
        }
        self.owed = pressed & self.sent;
        self.sent = (held | pressed) & !self.owed;
        Sample { held: self.sent, ..sample }
    }

    /// Adds to `events` what takes `player` from `old` to `new`.
    pub fn tell(&self, player: usize, old: &Sample, new: &Sample, events: &mut Vec<Event>) {
        if old == new {
            return;
        }
        for (index, name) in self.names.iter().enumerate() {
            let Some(action) = PlayerAction::new(player, name) else { continue };
            let [before, axis] = [old, new].map(|sample| sample.axes.as_flattened()[index]);
            if axis != before {
                events.push(Event::ActionAxis(action, (f32::from(axis) / 127.0).max(-1.0)));
            }
            match [old, new].map(|sample| sample.held >> index & 1) {
                [0, 1] => events.push(Event::ActionDown(action)),
                [1, 0] => events.push(Event::ActionUp(action)),
                _ => {}
            }
        }
    }
}
