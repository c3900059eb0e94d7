//! What a game has in a browser: its page, and the browser's own loop.
//!
//! The other files of this folder take the places of their namesakes on the desktop.

mod animation;
mod page;

pub use animation::animate;
pub use page::Page;

use wasm_bindgen::convert::FromWasmAbi;
use wasm_bindgen::prelude::*;
use web_sys::console;

/// Calls `call` with each event of that `name`, before any element sees it, for as long as the page lasts.
pub(crate) fn listen<E: FromWasmAbi + 'static>(name: &str, call: impl FnMut(E) + 'static) {
    let call = Closure::<dyn FnMut(E)>::new(call).into_js_value();
    if let Some(window) = web_sys::window() {
        let _ = window.add_event_listener_with_callback_and_bool(name, call.unchecked_ref(), true);
    }
}

pub(crate) fn log(level: log::Level, message: &str) {
    let write = match level {
        log::Level::Error => console::error_2,
        log::Level::Warn => console::warn_2,
        log::Level::Info => console::info_2,
        _ => console::debug_2,
    };
    write(&"%s".into(), &message.into());
}
