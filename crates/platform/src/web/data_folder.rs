//! The player's files in a browser. The loader's `store.js` holds them in memory, and keeps IndexedDB up with that.

use crate::web::Page;
use footlight_core::{Error, Result, Storage};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Date;

#[wasm_bindgen]
extern "C" {
    pub(crate) type Store;

    #[wasm_bindgen(method)]
    fn open(this: &Store, folder: &str, then: JsValue);
    #[wasm_bindgen(method)]
    fn adopt(this: &Store, folder: &str);
    #[wasm_bindgen(method)]
    fn read(this: &Store, path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, catch)]
    fn write(this: &Store, path: &str, bytes: Option<Vec<u8>>) -> std::result::Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn list(this: &Store, folder: &str) -> Vec<String>;
    #[wasm_bindgen(method, catch)]
    fn landed(this: &Store, path: &str) -> std::result::Result<bool, JsValue>;
}

fn store() -> Result<Store> {
    Ok(Page::find()?.0.store())
}

/// The store throws text.
fn error(thrown: JsValue) -> Error {
    Error::new(thrown.as_string().unwrap_or_default())
}

/// A folder that a game keeps files in. In a browser it is a part of the game's own database.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let folder = Self(path.into());
        store().iter().for_each(|store| store.adopt(&folder.key("")));
        folder
    }

    /// The folder of the game `name`, or of the id that its page gives. It does not depend on the page's address, which some hosts change
    /// with each upload.
    pub fn of_game(name: &str) -> Result<Self> {
        Ok(Self::new(Self::id(name)))
    }

    /// Fetches the files of the game `name`, and then calls `then`. No folder can be used before that.
    pub fn fetch(name: &str, then: impl FnOnce() + 'static) -> Result {
        store().map(|store| store.open(&Self::id(name), Closure::once_into_js(then)))
    }

    fn id(name: &str) -> String {
        crate::plain_name(Page::find().ok().and_then(|page| page.0.id()).as_deref().unwrap_or(name))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    fn key(&self, name: &str) -> String {
        self.0.join(name).to_string_lossy().into_owned()
    }
}

impl Storage for DataFolder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(store()?.read(&self.key(name)))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        store()?.write(&self.key(name), Some(bytes.to_vec())).map_err(|it| error(it).context(name))
    }

    fn remove(&mut self, name: &str) -> Result {
        store()?.write(&self.key(name), None).map_err(|it| error(it).context(name))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(store()?.list(&format!("{}/", self.key(folder).trim_end_matches('/'))))
    }

    fn fate(&self, name: &str) -> Option<Result> {
        let has_landed = store().and_then(|store| store.landed(&self.key(name)).map_err(error));
        has_landed.map(|it| it.then_some(())).transpose()
    }

    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis(Date::now() as u64)
    }

    fn utc_offset(&self) -> i32 {
        -60 * Date::new_0().get_timezone_offset() as i32
    }
}
