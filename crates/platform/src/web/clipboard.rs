//! The clipboard, as a page may use it.

use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, KeyboardEvent};

/// A page may read the clipboard without asking only in the `paste` event that the shortcut causes.
pub(super) struct Clipboard {
    pasted: Rc<Cell<Option<String>>>,
}

impl Default for Clipboard {
    fn default() -> Self {
        let pasted = Rc::<Cell<_>>::default();
        let place = Rc::clone(&pasted);
        crate::web::listen("paste", move |event: ClipboardEvent| {
            place.set(event.clipboard_data().and_then(|data| data.get_data("text").ok()));
        });
        // winit stops the browser from acting on any key. These are the ones that it should act on.
        let keep = Closure::<dyn Fn()>::new(|| {}).into_js_value();
        crate::web::listen("keydown", move |event: KeyboardEvent| {
            let pastes = (event.ctrl_key() || event.meta_key())
                && (event.key().eq_ignore_ascii_case("v")
                    || !event.key().is_ascii() && event.code() == "KeyV")
                || event.shift_key() && event.key() == "Insert";
            if pastes || event.key() == "F11" {
                let _ = web_sys::js_sys::Reflect::set(&event, &"preventDefault".into(), &keep);
            }
        });
        Self { pasted }
    }
}

impl Clipboard {
    /// The browser refuses, and says so in its console, unless the player has just pressed something.
    pub fn copy(&mut self, text: &str) {
        // A page that is not secure has no clipboard.
        match web_sys::window().map(|window| window.navigator().clipboard()) {
            Some(clipboard) if !clipboard.is_undefined() => _ = clipboard.write_text(text),
            _ => log::warn!("this page cannot use the clipboard"),
        }
    }

    /// What the shortcut pasted, if it was text.
    pub fn paste(&mut self) -> Option<String> {
        self.pasted.take()
    }
}
