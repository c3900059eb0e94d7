//! The state that events add up to.

use super::drag::{Drag, Drags};
use super::event::Edge;
use super::{
    Actions, Button, Control, Event, Key, MAX_PLAYERS, MouseButton, PadAxis, PlayerAction,
    PlayerInput, Touch, TouchPhase,
};
use footlight_describe::Describe;
use glam::Vec2;
use std::sync::Arc;

pub(super) type Axes = [f32; PadAxis::ALL.len()];

/// The input that has reached one screen, as of this tick.
///
/// Exactly one tick sees each press, release, wheel step and typed character, at any frame rate. A
/// screen sees only the presses that began while input reached it: a key that is held when a screen
/// opens or is uncovered is up for that screen until it is pressed again. Axes and
/// [`arrows`](Self::arrows) do count it, so that a player who holds a direction moves at once.
///
/// ```
/// # use footlight_core::*;
/// fn fly(cx: &mut Context) {
///     let direction = cx.input.vector("move_x", "move_y");
///     if cx.input.pressed("fire") || cx.input.pressed(Key::Space) {}
///     if cx.input.player(1).held("shield") {}
/// }
/// ```
#[derive(Clone, Debug, Default, Describe)]
#[describe(short = Self::default())]
pub struct Input {
    pub(super) held: Vec<Button>,
    /// The seconds that each of those had been held by the last tick, and has by this one.
    pub(super) ages: Vec<(Button, [f32; 2])>,
    pub(super) pressed: Vec<Button>,
    pub(super) released: Vec<Button>,
    /// Held when the tick began.
    pub(super) was_held: Vec<Button>,
    /// Down, but stopped by the screen's `event` hook, which is still owed their release.
    claimed: Vec<Button>,
    /// Down since before input reached the screen. Only axes count them.
    pub(super) carried: Vec<Button>,
    reached: bool,
    pub(super) pads: [Option<Axes>; MAX_PLAYERS],
    /// Those of online players that are not at 0.
    pub(super) axes: Vec<(PlayerAction, f32)>,
    pub(super) touches: Vec<Touch>,
    #[describe(skip)]
    pub(super) actions: Arc<Actions>,
    pointer: Vec2,
    drags: Drags,
    motion: Vec2,
    wheel: Vec2,
    #[describe(skip)]
    text: String,
    #[describe(with = releases)]
    events: Vec<Event>,
}

impl Input {
    /// Whether `control` went down on this tick. It is a key, a button, or the name of one of the
    /// first player's actions.
    pub fn pressed<'a>(&self, control: impl Into<Control<'a>>) -> bool {
        self.player(0).pressed(control)
    }

    /// Whether `control` is down. A tap within one tick is pressed and released, but not held.
    pub fn held<'a>(&self, control: impl Into<Control<'a>>) -> bool {
        self.player(0).held(control)
    }

    /// Whether `control` came up on this tick, or the screen lost its input while it was down. A
    /// screen that was frozen too sees that on its first update afterwards.
    pub fn released<'a>(&self, control: impl Into<Control<'a>>) -> bool {
        self.player(0).released(control)
    }

    /// Whether `control` was [pressed](Self::pressed), or is due to repeat: after it has been held for
    /// `delay` seconds, and then every `interval` seconds.
    pub fn repeated<'a>(&self, control: impl Into<Control<'a>>, delay: f32, interval: f32) -> bool {
        self.player(0).repeated(control, delay, interval)
    }

    /// The first player's named axis, from -1 to 1.
    pub fn axis(&self, name: &str) -> f32 {
        self.player(0).axis(name)
    }

    /// Two of the first player's named axes as a direction, no longer than 1.
    pub fn vector(&self, x: &str, y: &str) -> Vec2 {
        self.player(0).vector(x, y)
    }

    /// An axis of the first player's gamepad, after the dead zone.
    pub fn pad_axis(&self, axis: PadAxis) -> f32 {
        self.player(0).pad_axis(axis)
    }

    /// The input of one local player, from 0. Each has the gamepad of the same number, except that
    /// the first has them all in a game that binds nothing for any other.
    pub fn player(&self, index: usize) -> PlayerInput<'_> {
        PlayerInput { input: self, index }
    }

    /// The direction of the arrow keys, of length 1 or 0.
    pub fn arrows(&self) -> Vec2 {
        let down = |key: Key| f32::from(self.held(key) || self.carried.contains(&Button::Key(key)));
        let axis = |less, more| down(more) - down(less);
        Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown))
            .normalize_or_zero()
    }

    /// Whether any key or button went down, or a finger landed, on this tick.
    pub fn any_pressed(&self) -> bool {
        !self.pressed.is_empty()
    }

    /// Where the pointer last was, in the window's real pixels.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The press of the left mouse button or of a finger that is under way, or has just ended. Any other
    /// that begins meanwhile is not one.
    pub fn drag(&self) -> Option<Drag> {
        self.drags.now()
    }

    /// Whether the pointer moved on this tick.
    pub fn pointer_moved(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::PointerMoved(_)))
    }

    /// How far the mouse moved on this tick, in its own units, even if the pointer is held still.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// The notches that the wheel turned on this tick. Away from the player is positive y.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// What was typed on this tick.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The fingers on the screen, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// The numbers of the gamepads that are plugged in.
    pub fn pads(&self) -> impl Iterator<Item = u8> {
        (0..MAX_PLAYERS as u8).filter(|&pad| self.pads[usize::from(pad)].is_some())
    }

    /// This tick's events, in order. After a freeze they begin with the releases that the screen slept through.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn binds(&self, key: Key) -> bool {
        self.actions.all().any(|binding| binding.overlaps(key.into()))
    }

    pub(crate) fn actions(&self) -> Arc<Actions> {
        Arc::clone(&self.actions)
    }

    pub(crate) fn set_actions(&mut self, actions: Arc<Actions>) {
        self.actions = actions;
    }

    /// A screen that was `asleep` has yet to see the releases that it was given.
    pub(crate) fn begin_tick(&mut self, asleep: bool) {
        self.was_held.clone_from(&self.held);
        self.pressed.clear();
        if !asleep {
            self.released.clear();
            self.drags.next_tick();
        }
        self.text.clear();
        self.events.retain(|event| asleep && event.is_release());
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }

    /// All that is held has been so for `seconds` more.
    pub(crate) fn age(&mut self, seconds: f32) {
        self.ages.iter_mut().for_each(|(_, ages)| *ages = [ages[1], ages[1] + seconds]);
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.drags.end(TouchPhase::Cancel);
    }

    /// Catches up with what a screen may know of the `devices` whether or not it saw the events.
    /// If input does not reach it, all that it holds is let go.
    pub(crate) fn follow(&mut self, devices: &Self, reached: bool) {
        if !Arc::ptr_eq(&self.actions, &devices.actions) {
            self.actions = Arc::clone(&devices.actions);
        }
        if std::mem::replace(&mut self.reached, reached) != reached {
            self.carried.clear();
            self.carried.extend(devices.held.iter().filter(|_| reached));
        }
        self.pointer = devices.pointer;
        self.drags.point_at(devices.pointer);
        self.axes.clear();
        self.axes.extend(devices.axes.iter().filter(|_| reached));
        self.pads =
            devices.pads.map(|axes| axes.map(|axes| if reached { axes } else { Axes::default() }));
    }

    /// Once the tick's events are in: forgets the carried buttons that were let go, and centres each stick
    /// whose push was stopped before it got here.
    pub(crate) fn catch_up(&mut self, devices: &Self) {
        self.carried
            .retain(|button| devices.held.contains(button) && !devices.released.contains(button));
        let taken =
            |button: &&Button| !self.held.contains(button) && !self.carried.contains(button);
        for button in devices.held.iter().filter(taken) {
            let Button::Pad(pad, button) = *button else { continue };
            let pushed = PadAxis::ALL
                .iter()
                .find(|axis| axis.buttons().iter().any(|(_, its)| *its == button));
            if let (Some(&axis), Some(axes)) = (pushed, &mut self.pads[usize::from(pad)]) {
                axes[axis as usize] = 0.0;
                axes[axis.partner().unwrap_or(axis) as usize] = 0.0;
            }
        }
    }

    /// The event that lets go of one more of the buttons that are down, if any are.
    pub(crate) fn next_release(&self) -> Option<Event> {
        self.held.first().or(self.claimed.first()).map(|&button| self.release_of(button))
    }

    pub(super) fn release_of(&self, button: Button) -> Event {
        let mut event = button.event(false);
        if let Event::Touch(_, lifted) = &mut event {
            *lifted =
                self.touches.iter().copied().find(|touch| touch.id == lifted.id).unwrap_or(*lifted);
        }
        event
    }

    /// As [`release_of`](Self::release_of), with word that it was not the player who let go.
    pub(super) fn forced_release_of(&self, button: Button) -> impl Iterator<Item = Event> + use<> {
        let is_left = button == Button::Mouse(MouseButton::Left);
        is_left.then_some(Event::MouseCancelled).into_iter().chain([self.release_of(button)])
    }

    /// Whether `event` follows from what has been seen: no second press, and no release or repeat of
    /// a button that is not down.
    pub(crate) fn expects(&self, event: &Event) -> bool {
        event.edge().is_none_or(|(button, edge)| {
            (self.held.contains(&button) || self.claimed.contains(&button)) != (edge == Edge::Down)
        })
    }

    /// Takes in an event that this [expects](Self::expects). One that was `stopped` leaves no mark,
    /// unless it ends a press that did.
    pub(crate) fn apply(&mut self, event: &Event, stopped: bool) {
        match event.edge() {
            Some((button, Edge::Down)) if stopped => return self.claimed.push(button),
            Some((button, edge)) if self.claimed.contains(&button) => {
                return self.claimed.retain(|&claimed| claimed != button || edge != Edge::Up);
            }
            Some((button, Edge::Down)) => {
                self.held.push(button);
                self.ages.push((button, [0.0; 2]));
                self.pressed.push(button);
            }
            Some((button, Edge::Up)) => {
                self.held.retain(|&held| held != button);
                self.ages.retain(|&(held, _)| held != button);
                self.released.push(button);
            }
            _ if stopped => return,
            _ => {}
        }
        match *event {
            Event::Text(ref text) => self.text.push_str(text),
            Event::PointerMoved(position) => {
                self.pointer = position;
                self.drags.point_at(position);
            }
            Event::MouseDown(left @ MouseButton::Left) => {
                self.drags.follow(Button::Mouse(left), TouchPhase::Down, self.pointer);
            }
            Event::MouseUp(left @ MouseButton::Left) => {
                self.drags.follow(Button::Mouse(left), TouchPhase::Up, self.pointer);
            }
            Event::MouseCancelled => {
                self.drags.follow(
                    Button::Mouse(MouseButton::Left),
                    TouchPhase::Cancel,
                    self.pointer,
                );
            }
            Event::MouseMotion(motion) => self.motion += motion,
            Event::Wheel(notches) => self.wheel += notches,
            Event::Touch(phase, touch) => {
                self.drags.follow(Button::Finger(touch.id), phase, touch.position);
                match self.touches.iter_mut().find(|old| old.id == touch.id) {
                    Some(old) => *old = touch,
                    None => self.touches.push(touch),
                }
                self.touches.retain(|touch| self.held.contains(&Button::Finger(touch.id)));
            }
            Event::ActionAxis(action, value) => {
                self.axes.retain(|(other, _)| *other != action);
                self.axes.extend((value != 0.0).then_some((action, value)));
            }
            Event::PadConnected(pad) => self.pads[usize::from(pad)] = Some(Axes::default()),
            Event::PadDisconnected(pad) => self.pads[usize::from(pad)] = None,
            Event::PadAxis(pad, axis, value) => {
                self.pads[usize::from(pad)].get_or_insert_default()[axis as usize] = value;
            }
            _ => {}
        }
        self.events.push(event.clone());
    }
}

/// The next tick keeps no other events, and they may hold what was typed.
mod releases {
    use super::Event;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(events: &[Event], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(events.iter().filter(|event| event.is_release()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Event>, D::Error> {
        Vec::deserialize(from).map(|events| events.into_iter().filter(Event::is_valid).collect())
    }
}
