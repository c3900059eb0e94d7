//! The page that a game is on, through the object that its loader leaves at `globalThis.footlight`.

use footlight_core::{Appearance, Error, Result};
use footlight_draw::NativeWindow;
use raw_window_handle::{WebDisplayHandle, WebWindowHandle};
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, js_sys};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, Debug)]
    pub(crate) type Loader;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn canvas(this: &Loader) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn id(this: &Loader) -> Option<String>;
    #[wasm_bindgen(method, js_name = isFullscreen)]
    fn is_fullscreen(this: &Loader) -> bool;
    #[wasm_bindgen(method)]
    fn flags(this: &Loader, name: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = takeAssets)]
    fn take_assets(this: &Loader) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn file(this: &Loader, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = onTyped)]
    pub(crate) fn on_typed(this: &Loader, call: JsValue);
    #[wasm_bindgen(method)]
    fn follow(this: &Loader, grabs: bool, caret: &[f32], is_secret: bool);
    #[wasm_bindgen(method)]
    pub(crate) fn letter(this: &Loader, text: &str, size: f32) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = spareCanvas)]
    fn spare_canvas(this: &Loader) -> u32;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn store(this: &Loader) -> crate::data_folder::Store;
    #[wasm_bindgen(method)]
    fn running(this: &Loader, title: &str);
    #[wasm_bindgen(method)]
    fn ended(this: &Loader, output: &str);
    #[wasm_bindgen(method)]
    fn failed(this: &Loader, message: &str, replay: &[u8]);
}

/// The page that `footlight package --web` writes, which has downloaded all that the game needs.
#[derive(Clone, Debug)]
pub struct Page(pub(crate) Loader);

impl Page {
    /// The page, unless something else has loaded the program.
    pub fn find() -> Result<Self> {
        let loader = js_sys::Reflect::get(&js_sys::global(), &"footlight".into());
        let loader = loader.ok().filter(JsValue::is_object).map(JsCast::unchecked_into);
        loader.map(Self).ok_or_else(|| {
            Error::new(
                "this page has no loader for the game; make one with `footlight package --web`",
            )
        })
    }

    /// Tells the page whether to lock the pointer on a click, and where text is being entered.
    pub(crate) fn follow(&self, appearance: &Appearance) {
        let caret = appearance.text_input.map(|it| [it.min.x, it.min.y, it.size().y]);
        self.0.follow(
            appearance.grab_cursor,
            caret.as_ref().map_or(&[], |it| it),
            appearance.is_secret,
        );
    }

    /// A new canvas over the game's own, which keeps for ever the kind of context that it was first given.
    #[expect(unsafe_code, reason = "a canvas is known only by its number")]
    pub fn spare_canvas(&self) -> Arc<dyn NativeWindow> {
        let canvas = WebWindowHandle::new(self.0.spare_canvas());
        // SAFETY: The canvas stays on the page, and a page has one thread.
        Arc::new(unsafe { crate::RawView::new(canvas.into(), WebDisplayHandle::new().into()) })
    }

    /// Whether the game fills the screen. The player can end that without the game's say.
    pub fn is_fullscreen(&self) -> bool {
        self.0.is_fullscreen()
    }

    /// The values that the address gives the flag `name`, as in `?name=value`.
    pub fn flags(&self, name: &str) -> Vec<String> {
        self.0.flags(name)
    }

    /// The zip archive of the assets. It is given once.
    pub fn take_assets(&self) -> Option<Vec<u8>> {
        self.0.take_assets()
    }

    /// A file that a flag names, such as a script.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.0.file(name)
    }

    /// Takes the progress bar away, and gives the game's name.
    pub fn show_running(&self, title: &str) {
        self.0.running(title);
    }

    /// Says that the game has ended, with whatever it would have printed.
    pub fn show_ended(&self, output: &str) {
        self.0.ended(output);
    }

    /// Shows `message`, and offers the `replay` as a download unless it is empty.
    pub fn show_failure(&self, message: &str, replay: &[u8]) {
        self.0.failed(message, replay);
    }
}
