//! The player's own files, seen through the journal.

use crate::{Error, Result, Storage};
use footlight_formats::ini::Ini;
use footlight_formats::{limits, path};
use std::collections::BTreeMap;

/// What reading a file gave.
pub(crate) type Contents = Result<Option<Vec<u8>>>;

/// The game's files in the player's data folder: high scores, progress and the like.
///
/// A file is read from the folder once, and what was read goes into the journal. Writes can be read
/// back at once, and reach the folder, atomically, when the frame ends. A replay never touches the
/// folder.
///
/// ```
/// # use footlight_core::*;
/// fn record(cx: &mut Context, score: u32) -> Result {
///     let mut scores = cx.data.read_ini("scores.ini")?;
///     scores.set("best.score", score.max(scores.get("best.score", 0)))?;
///     cx.data.write("scores.ini", scores.to_bytes())
/// }
/// ```
pub struct Data {
    storage: Box<dyn Storage>,
    known: BTreeMap<String, Contents>,
    /// First reads that the journal has not had yet.
    pub(crate) newly_read: Vec<(String, Contents)>,
    unsaved: Vec<String>,
}

impl Data {
    /// Files that are `known` already, from a recording, are not sought in `storage`.
    pub(crate) fn new(storage: Box<dyn Storage>, known: BTreeMap<String, Contents>) -> Self {
        Self {
            storage,
            newly_read: known.clone().into_iter().collect(),
            known,
            unsaved: Vec::new(),
        }
    }

    /// The bytes of `name`, or `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let contents = self.known.entry(checked(name)?).or_insert_with_key(|name| {
            let contents = self.storage.read(name);
            self.newly_read.push((name.clone(), contents.clone()));
            contents
        });
        contents.clone()
    }

    /// The INI file `name`, which is empty if there is no such file.
    pub fn read_ini(&mut self, name: &str) -> Result<Ini> {
        Ok(Ini::parse(name, &self.read(name)?.unwrap_or_default())?)
    }

    /// Replaces `name` with `bytes`. It fails if the name would leave the folder, or the file would
    /// be too large to read back. A failure of the disk comes later, and is logged.
    pub fn write(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result {
        let (name, bytes) = (checked(name)?, bytes.into());
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::new(format_args!(
                "{name}: a file is limited to {} bytes",
                limits::FILE_BYTES
            )));
        }
        if !self.unsaved.contains(&name) {
            self.unsaved.push(name.clone());
        }
        self.known.insert(name, Ok(Some(bytes)));
        Ok(())
    }

    pub(crate) fn flush(&mut self) {
        for name in self.unsaved.drain(..) {
            if let Some(Ok(Some(bytes))) = self.known.get(&name)
                && let Err(error) = self.storage.write(&name, bytes)
            {
                log::error!("could not save {error}");
            }
        }
    }
}

fn checked(name: &str) -> Result<String> {
    let clean = path::normalize(name);
    // A colon names a drive or a hidden stream on Windows.
    if clean.is_empty()
        || !path::is_confined(&clean)
        || clean.contains(|c: char| c == ':' || c.is_control())
    {
        return Err(Error::new(format_args!("{name:?} is not a name inside the data folder")));
    }
    Ok(clean)
}
