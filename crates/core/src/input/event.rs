//! All that can happen to a game from outside.

use super::{Key, MAX_PLAYERS, MouseButton, PadAxis, PadButton, PlayerAction};
use crate::ReaderAction;
use footlight_describe::Describe;
use footlight_draw::Image;
use glam::{UVec2, Vec2};

/// Something that the player or the system did. Positions are in the window's real pixels, from its
/// top left corner. Gamepads are numbered from 0; a new one takes the lowest free number.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// A key that is held repeated, at the system's rate.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed, after the keyboard's layout, or an input method committed it.
    Text(String),
    /// An input method is composing this text, with its cursor over this range of bytes. The text is
    /// empty when the composition ends, and what was chosen then comes as [`Text`](Self::Text). It comes
    /// only during [text input](crate::Window::text_input).
    Preedit(String, Option<(usize, usize)>),
    /// The player pasted this text, which may have line breaks and is at most
    /// [`MAX_PASTE`](Self::MAX_PASTE) bytes. It comes only during
    /// [text input](crate::Window::text_input).
    Paste(String),
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The mouse moved this far, in its own units, even if the pointer could not.
    MouseMotion(Vec2),
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The release of the left button that comes next is the engine's and not the player's, as when the
    /// focus is lost. It cancels a [`Drag`](crate::Drag).
    MouseCancelled,
    /// The wheel turned this many notches. Away from the player is positive y.
    Wheel(Vec2),
    /// A finger did something.
    Touch(TouchPhase, Touch),
    /// A gamepad was plugged in.
    PadConnected(u8),
    /// A gamepad was unplugged.
    PadDisconnected(u8),
    /// A gamepad's button went down.
    PadDown(u8, PadButton),
    /// A gamepad's button came up.
    PadUp(u8, PadButton),
    /// A gamepad's axis has this value, before the dead zone.
    PadAxis(u8, PadAxis, f32),
    /// A player's action went down, online or through touch controls.
    ActionDown(PlayerAction),
    /// Such an action came up.
    ActionUp(PlayerAction),
    /// Such an axis has this value, from -1 to 1.
    ActionAxis(PlayerAction, f32),
    /// This player, from 0, has left an online game or lost touch with it. All that they held has been
    /// released. One who leaves hears this of all the others.
    PlayerLeft(usize),
    /// A screen reader asks this of the [`Accessible`](crate::Accessible) that has this id.
    Reader(u64, ReaderAction),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window has this size, in real pixels.
    Resized(UVec2),
    /// The window has this many real pixels to a logical one.
    Rescaled(f32),
    /// The player asked to close the window. The game ends unless a screen
    /// [stops](crate::Flow::Stop) this event.
    CloseRequested,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Touch {
    /// The same from when it lands until it lifts.
    pub id: u64,
    /// Where it is.
    pub position: Vec2,
}

impl Touch {
    /// The finger `id`, at `position`.
    pub const fn new(id: u64, position: Vec2) -> Self {
        Self { id, position }
    }
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It landed.
    Down,
    /// It moved.
    Move,
    /// It lifted.
    Up,
    /// The system or another screen took it away. This is not a tap.
    Cancel,
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
pub(crate) enum Button {
    Key(Key),
    Mouse(MouseButton),
    Pad(u8, PadButton),
    Finger(u64),
    Action(PlayerAction),
}

impl Button {
    pub fn event(self, down: bool) -> Event {
        match (self, down) {
            (Self::Key(key), true) => Event::KeyDown(key),
            (Self::Key(key), false) => Event::KeyUp(key),
            (Self::Mouse(button), true) => Event::MouseDown(button),
            (Self::Mouse(button), false) => Event::MouseUp(button),
            (Self::Pad(pad, button), true) => Event::PadDown(pad, button),
            (Self::Pad(pad, button), false) => Event::PadUp(pad, button),
            (Self::Action(action), true) => Event::ActionDown(action),
            (Self::Action(action), false) => Event::ActionUp(action),
            (Self::Finger(id), true) => Event::Touch(TouchPhase::Down, Touch::new(id, Vec2::ZERO)),
            (Self::Finger(id), false) => {
                Event::Touch(TouchPhase::Cancel, Touch::new(id, Vec2::ZERO))
            }
        }
    }
}

/// What an event says of a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Down,
    /// It is still down.
    Held,
    Up,
}

impl Event {
    /// The most bytes in a [`Paste`](Self::Paste) or a [`Preedit`](Self::Preedit).
    pub const MAX_PASTE: usize = 64 << 10;

    pub(crate) fn edge(&self) -> Option<(Button, Edge)> {
        Some(match *self {
            Self::KeyDown(key) => (Button::Key(key), Edge::Down),
            Self::KeyRepeat(key) => (Button::Key(key), Edge::Held),
            Self::KeyUp(key) => (Button::Key(key), Edge::Up),
            Self::MouseDown(button) => (Button::Mouse(button), Edge::Down),
            Self::MouseUp(button) => (Button::Mouse(button), Edge::Up),
            Self::PadDown(pad, button) => (Button::Pad(pad, button), Edge::Down),
            Self::PadUp(pad, button) => (Button::Pad(pad, button), Edge::Up),
            Self::ActionDown(action) => (Button::Action(action), Edge::Down),
            Self::ActionUp(action) => (Button::Action(action), Edge::Up),
            Self::Touch(TouchPhase::Down, touch) => (Button::Finger(touch.id), Edge::Down),
            Self::Touch(TouchPhase::Move, touch) => (Button::Finger(touch.id), Edge::Held),
            Self::Touch(_, touch) => (Button::Finger(touch.id), Edge::Up),
            _ => return None,
        })
    }

    pub(crate) fn is_release(&self) -> bool {
        self.edge().is_some_and(|(_, edge)| edge == Edge::Up)
    }

    /// Whether it is news for every screen, rather than input that one can block.
    pub(crate) fn is_broadcast(&self) -> bool {
        use Event::*;
        matches!(
            self,
            PadConnected(_)
                | PadDisconnected(_)
                | PlayerLeft(_)
                | MouseCancelled
                | Focus(_)
                | Resized(_)
                | Rescaled(_)
                | CloseRequested
        )
    }

    /// Whether its numbers are ones that a game can rely on.
    pub(crate) fn is_valid(&self) -> bool {
        let known = |pad: u8| usize::from(pad) < MAX_PLAYERS;
        match *self {
            Self::PointerMoved(vector) | Self::MouseMotion(vector) | Self::Wheel(vector) => {
                vector.is_finite()
            }
            Self::Paste(ref text) => text.len() <= Self::MAX_PASTE,
            Self::Preedit(ref text, cursor) => {
                text.len() <= Self::MAX_PASTE
                    && cursor.is_none_or(|(start, end)| text.get(start..end).is_some())
            }
            Self::Touch(_, touch) => touch.position.is_finite(),
            Self::PadConnected(pad) | Self::PadDisconnected(pad) => known(pad),
            Self::PadDown(pad, _) | Self::PadUp(pad, _) => known(pad),
            Self::PadAxis(pad, _, value) => known(pad) && value.abs() <= 1.0,
            Self::ActionAxis(_, value) => value.abs() <= 1.0,
            Self::Reader(_, ReaderAction::Set(number)) => number.is_finite(),
            Self::PlayerLeft(player) => player < MAX_PLAYERS,
            Self::Resized(size) => {
                size.min_element() > 0 && size.max_element() <= Image::MAX_SIDE / 2
            }
            Self::Rescaled(scale) => (0.1..=16.0).contains(&scale),
            _ => true,
        }
    }

    /// Adds it to `events`, or folds it into one of the movements that those end with, if the two say no more
    /// than one would. Devices report far more often than a game ticks.
    pub(crate) fn add_to(self, events: &mut Vec<Self>) {
        use Event::*;
        for old in events.iter_mut().rev() {
            match (old, &self) {
                (PointerMoved(old), PointerMoved(new)) => return *old = *new,
                (MouseMotion(old), MouseMotion(new)) => return *old += *new,
                (Resized(old), Resized(new)) => return *old = *new,
                (Touch(TouchPhase::Move, old), Touch(TouchPhase::Move, new))
                    if old.id == new.id =>
                {
                    return *old = *new;
                }
                (PadAxis(pad, axis, old), PadAxis(p, a, new)) if (*pad, *axis) == (*p, *a) => {
                    if super::devices::presses_alike(*old, *new) {
                        return *old = *new;
                    }
                    break;
                }
                (old, new) if old.is_movement() && new.is_movement() => {}
                _ => break,
            }
        }
        events.push(self);
    }

    fn is_movement(&self) -> bool {
        use Event::*;
        matches!(self, PointerMoved(_) | MouseMotion(_) | PadAxis(..) | Touch(TouchPhase::Move, _))
    }
}
