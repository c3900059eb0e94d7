//! Turns winit's events into the engine's.

use super::clipboard::Clipboard;
use footlight_core::{Event, Key, MouseButton, Touch, TouchPhase};
use glam::{UVec2, Vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{DeviceEvent, ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Meaning, KeyCode, ModifiersState, NamedKey, PhysicalKey};

/// Logical pixels of a touchpad's scrolling that count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// What the window's events have said so far.
#[derive(Default)]
pub(super) struct Listener {
    pub events: Vec<Event>,
    pub size: UVec2,
    pub scale: f32,
    /// `None` until the window first has the focus.
    pub focused: Option<bool>,
    pub occluded: bool,
    /// Something happened after which the window may be minimised, or on another display.
    pub moved: bool,
    /// Something happened after which the picture may be gone.
    pub exposed: bool,
    pub destroyed: bool,
    /// X11 reports each raw motion twice while the pointer is grabbed.
    pub echoes: bool,
    /// The motion whose echo has yet to come.
    pub unechoed: Option<Vec2>,
    pub clipboard: Clipboard,
    pub modifiers: ModifiersState,
    /// The game has asked for text input.
    pub typing: bool,
    /// An input method has text that it has not committed.
    pub composing: bool,
}

impl Listener {
    pub fn on_window(&mut self, event: WindowEvent) {
        let event = self.translate(event);
        self.events.extend(event);
    }

    pub fn on_device(&mut self, event: &DeviceEvent) {
        if let (&DeviceEvent::MouseMotion { delta: (x, y) }, Some(true)) = (event, self.focused) {
            self.motion(Vec2::new(x as f32, y as f32));
        }
    }

    fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        use WindowEvent::*;
        self.moved |= matches!(
            event,
            Resized(_) | Moved(_) | Focused(_) | Occluded(_) | ScaleFactorChanged { .. }
        );
        self.exposed |= self.moved || event == RedrawRequested;
        Some(match event {
            // winit makes these up for the keys that are down when the focus comes, such as the Tab
            // of Alt-Tab.
            KeyboardInput { is_synthetic: true, .. } => return None,
            KeyboardInput { event, .. } => return self.key(&event),
            ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            Ime(winit::event::Ime::Preedit(text, cursor)) => return self.preedit(text, cursor),
            Ime(winit::event::Ime::Commit(text)) if !text.is_empty() => Event::Text(text),
            Ime(winit::event::Ime::Disabled) => return self.preedit(String::new(), None),
            CursorMoved { position, .. } => Event::PointerMoved(point(position)),
            MouseInput { state: ElementState::Pressed, button, .. } => {
                Event::MouseDown(mouse_button(button)?)
            }
            MouseInput { button, .. } => Event::MouseUp(mouse_button(button)?),
            MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                Event::Wheel(Vec2::new(x, y))
            }
            MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Event::Wheel(point(pixels) / (PIXELS_PER_NOTCH * self.scale))
            }
            Touch(touch) => Event::Touch(
                touch_phase(touch.phase),
                self::Touch::new(touch.id, point(touch.location)),
            ),
            // Some systems say that a new window has no focus, just before they give it.
            Focused(false) if self.focused.is_none() => return None,
            Focused(focused) => Event::Focus(*self.focused.insert(focused)),
            Resized(size) => {
                self.size = UVec2::new(size.width, size.height);
                Event::Resized(self.size)
            }
            ScaleFactorChanged { scale_factor, .. } => {
                self.scale = scale_factor as f32;
                Event::Rescaled(self.scale)
            }
            CloseRequested => Event::CloseRequested,
            Occluded(occluded) => {
                self.occluded = occluded;
                return None;
            }
            Destroyed => {
                self.destroyed = true;
                return None;
            }
            _ => return None,
        })
    }

    fn motion(&mut self, motion: Vec2) {
        if self.unechoed.take() != Some(motion) {
            self.unechoed = self.echoes.then_some(motion);
            self.events.push(Event::MouseMotion(motion));
        }
    }

    /// Not every system reports the end of a composition when the input method is turned off.
    pub fn set_typing(&mut self, typing: bool) {
        self.typing = typing;
        let end = self.preedit(String::new(), None);
        self.events.extend(end);
    }

    fn preedit(&mut self, text: String, cursor: Option<(usize, usize)>) -> Option<Event> {
        let was_composing = std::mem::replace(&mut self.composing, !text.is_empty());
        let cursor = cursor
            .map(|(a, b)| (a.min(b), a.max(b)))
            .filter(|&(start, end)| self.composing && text.get(start..end).is_some());
        (was_composing || self.composing).then_some(Event::Preedit(text, cursor))
    }

    /// Adds the key's own event, and returns the text that it typed or pasted.
    fn key(&mut self, event: &KeyEvent) -> Option<Event> {
        let taken = self.composing || event.logical_key == NamedKey::Process;
        if taken && event.state.is_pressed() {
            return None;
        }
        let kind = match (event.state, event.repeat) {
            (ElementState::Pressed, false) => Event::KeyDown,
            (ElementState::Pressed, true) => Event::KeyRepeat,
            (ElementState::Released, _) => Event::KeyUp,
        };
        if let PhysicalKey::Code(code) = event.physical_key {
            self.events.extend(key(code).map(kind));
        }
        let (meaning, text) = self.meaning_and_text(event);
        if self.typing
            && event.state.is_pressed()
            && pastes(self.modifiers, &meaning, event.physical_key)
        {
            return self.clipboard.paste().map(tidy).filter(|it| !it.is_empty()).map(Event::Paste);
        }
        if self.modifiers.super_key() {
            return None;
        }
        let text: String = text?.chars().filter(|c| !c.is_control()).collect();
        (event.state.is_pressed() && !text.is_empty()).then_some(Event::Text(text))
    }

    /// With Control held, a letter gives a control character, and so types nothing.
    #[cfg(not(target_family = "wasm"))]
    fn meaning_and_text<'a>(&self, event: &'a KeyEvent) -> (Meaning, Option<&'a str>) {
        use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
        (event.key_without_modifiers(), event.text_with_all_modifiers())
    }

    /// A browser gives the letter even with Control held. With Alt too, that is AltGr on Windows.
    #[cfg(target_family = "wasm")]
    fn meaning_and_text<'a>(&self, event: &'a KeyEvent) -> (Meaning, Option<&'a str>) {
        let types = !self.modifiers.control_key() || self.modifiers.alt_key();
        (event.logical_key.clone(), event.text.as_deref().filter(|_| types))
    }
}

/// Whether this is a shortcut for pasting. On a layout with no Latin letters, V goes by its place.
fn pastes(modifiers: ModifiersState, meaning: &Meaning, place: PhysicalKey) -> bool {
    let command = (modifiers.control_key() || modifiers.super_key()) && !modifiers.alt_key();
    match meaning {
        Meaning::Character(text) if text.is_ascii() => command && text.eq_ignore_ascii_case("v"),
        Meaning::Character(_) => command && place == KeyCode::KeyV,
        _ => *meaning == NamedKey::Insert && modifiers == ModifiersState::SHIFT,
    }
}

/// Cuts `text` to the most that an event holds, and gives it the same line breaks on every system.
fn tidy(text: String) -> String {
    text[..text.floor_char_boundary(Event::MAX_PASTE)].replace("\r\n", "\n")
}

/// Both sides name their keys as the W3C does, but for the logo keys.
fn key(code: KeyCode) -> Option<Key> {
    let name = format!("{code:?}").replace("Super", "Meta");
    Key::ALL.iter().copied().find(|key| key.name() == name)
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton::*;
    Some(match button {
        Left => MouseButton::Left,
        Right => MouseButton::Right,
        Middle => MouseButton::Middle,
        Back => MouseButton::Back,
        Forward => MouseButton::Forward,
        Other(_) => return None,
    })
}

fn touch_phase(phase: winit::event::TouchPhase) -> TouchPhase {
    use winit::event::TouchPhase::*;
    match phase {
        Started => TouchPhase::Down,
        Moved => TouchPhase::Move,
        Ended => TouchPhase::Up,
        Cancelled => TouchPhase::Cancel,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motion_that_x11_reports_twice_counts_once() {
        for (echoes, expected) in [(true, 3), (false, 6)] {
            let mut listener = Listener { echoes, ..Listener::default() };
            [Vec2::X, Vec2::X, Vec2::X, Vec2::X, Vec2::Y, Vec2::Y]
                .into_iter()
                .for_each(|motion| listener.motion(motion));
            assert_eq!(listener.events.len(), expected);
        }
    }

    #[test]
    fn a_long_paste_is_cut_between_characters() {
        assert_eq!(tidy("語".repeat(100_000)), "語".repeat(Event::MAX_PASTE / 3));
        assert_eq!(tidy("a\r\nb".to_owned()), "a\nb");
    }

    #[test]
    fn pasting_follows_the_letter_and_not_its_place() {
        let with = |modifiers, letter: &str, place: KeyCode| {
            pastes(modifiers, &Meaning::Character(letter.into()), place.into())
        };
        assert!(with(ModifiersState::CONTROL, "v", KeyCode::Period));
        assert!(with(ModifiersState::SUPER, "м", KeyCode::KeyV));
        assert!(!with(ModifiersState::CONTROL, "k", KeyCode::KeyV));
        assert!(!with(ModifiersState::CONTROL | ModifiersState::ALT, "v", KeyCode::KeyV));
    }

    #[test]
    fn a_composition_ends_once_even_if_the_field_goes_first() {
        let mut listener = Listener::default();
        assert_eq!(listener.preedit(String::new(), Some((0, 0))), None);
        assert_eq!(
            listener.preedit("に".into(), Some((1, 1))),
            Some(Event::Preedit("に".into(), None))
        );
        listener.set_typing(false);
        assert_eq!(listener.events, [Event::Preedit(String::new(), None)]);
        assert_eq!(listener.preedit(String::new(), None), None);
    }

    #[test]
    fn keys_keep_their_w3c_names() {
        let codes =
            [KeyCode::KeyW, KeyCode::Digit0, KeyCode::SuperLeft, KeyCode::NumpadEnter, KeyCode::Fn];
        let keys =
            [Some(Key::KeyW), Some(Key::Digit0), Some(Key::MetaLeft), Some(Key::NumpadEnter), None];
        assert_eq!(codes.map(key), keys);
    }
}
