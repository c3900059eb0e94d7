//! The page that a game is on, through the object that its loader leaves at `globalThis.footlight`.

use footlight_core::{Error, Result};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, js_sys};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, Debug)]
    type Loader;

    #[wasm_bindgen(method, getter)]
    fn canvas(this: &Loader) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    fn id(this: &Loader) -> Option<String>;
    #[wasm_bindgen(method, js_name = isFullscreen)]
    fn is_fullscreen(this: &Loader) -> bool;
    #[wasm_bindgen(method)]
    fn flags(this: &Loader, name: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = takeAssets)]
    fn take_assets(this: &Loader) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn file(this: &Loader, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn running(this: &Loader, title: &str);
    #[wasm_bindgen(method)]
    fn ended(this: &Loader, output: &str);
    #[wasm_bindgen(method)]
    fn failed(this: &Loader, message: &str, replay: &[u8]);
}

/// The page that `footlight package --web` writes, which has downloaded all that the game needs.
#[derive(Clone, Debug)]
pub struct Page(Loader);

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

    pub(crate) fn canvas(&self) -> HtmlCanvasElement {
        self.0.canvas()
    }

    /// What tells the game from others of its name, if its `Cargo.toml` gives that.
    pub(crate) fn id(&self) -> Option<String> {
        self.0.id()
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
