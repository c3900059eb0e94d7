//! The player's files in a browser's local storage. Unlike IndexedDB, that says at once whether a
//! write has worked, so a game never shows as saved what is not.

use footlight_core::{Error, Result, Storage};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use web_sys::js_sys::Date;

/// Starts each key. A file is kept as one character for each byte.
const PREFIX: &str = "footlight.1:";

/// A folder that a game keeps files in. In a browser it is a part of the site's local storage.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder of the game `name`, or of the id that its page gives. It does not depend on the page's address, which some hosts change
    /// with each upload.
    pub fn of_game(name: &str) -> Result<Self> {
        let id = crate::web::Page::find().ok().and_then(|page| page.id());
        Ok(Self::new(crate::plain_name(id.as_deref().unwrap_or(name))))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    fn key(&self, name: &str) -> String {
        format!("{PREFIX}{}", self.0.join(name).display())
    }
}

/// A browser may deny it to a page in another site's frame.
fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

impl Storage for DataFolder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let text = storage().and_then(|storage| storage.get_item(&self.key(name)).ok()?);
        let bytes = text.map(|text| text.chars().map(u8::try_from).collect()).transpose();
        bytes.map_err(|_| Error::new("what the browser has stored is damaged").context(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        let failed = |cause| Error::new(cause).context(name);
        let storage =
            storage().ok_or_else(|| failed("the browser lets this page store nothing"))?;
        let text = String::from_iter(bytes.iter().copied().map(char::from));
        let stored = storage.set_item(&self.key(name), &text);
        stored.map_err(|_| failed("the browser's storage for this site is full"))
    }

    fn remove(&mut self, name: &str) -> Result {
        // With no storage there is no such file.
        let _ = storage().map(|storage| storage.remove_item(&self.key(name)));
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let Some(storage) = storage() else { return Ok(Vec::new()) };
        let start = format!("{}/", self.key(folder).trim_end_matches('/'));
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        let names = keys.filter_map(|key| Some(key.strip_prefix(&start)?.to_owned()));
        Ok(names.filter(|name| !name.contains('/')).collect())
    }

    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis(Date::now() as u64)
    }

    fn utc_offset(&self) -> i32 {
        -60 * Date::new_0().get_timezone_offset() as i32
    }
}
