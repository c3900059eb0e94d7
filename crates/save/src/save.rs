//! A save that is ready to be put in a slot.

use crate::SaveData;
use footlight_core::{Assets, Errand, Error, Result, Screen};
use footlight_formats::{limits, ron};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

const SUMMARY_CHARACTERS: usize = 1000;

/// A game's data as it was at one moment, ready for [`Saves::save`](crate::Saves::save).
#[derive(Clone)]
#[must_use = "nothing is written until it is given to `cx.saves().save`"]
pub struct Save {
    pub(crate) text: Arc<str>,
    /// Of the text, for `Debug` to print.
    sum: u32,
    pub(crate) version: u32,
    pub(crate) summary: String,
    pub(crate) insists: bool,
    pub(crate) ask_for_picture: fn(Errand) -> Errand,
    /// Reads the text as the type that it was made from. Serde can write some shapes that it cannot read.
    pub(crate) read_back: fn(&str) -> Result,
}

impl Save {
    /// A save of `data`, with a thumbnail and no summary. It fails if `data` cannot be serialized.
    pub fn new<T: SaveData + Serialize>(data: &T) -> Result<Self> {
        let read_back =
            |text: &str| Assets::try_deserializing(|| Ok(ron::from_text::<T>("its data", text)?));
        Self::of(ron::to_text(data), T::VERSION, read_back)
    }

    fn of(
        text: Result<String, String>,
        version: u32,
        read_back: fn(&str) -> Result,
    ) -> Result<Self> {
        let text = text.map_err(|cause| Error::new(cause).context("the game cannot be saved"))?;
        // The rest of the file is under 1 MiB.
        if text.len() > limits::TEXT_BYTES - (1 << 20) {
            let most = limits::TEXT_BYTES >> 20;
            return Err(Error::new(format_args!("a save is limited to {most} MiB")));
        }
        let (sum, text, summary) = (crc32fast::hash(text.as_bytes()), text.into(), String::new());
        Ok(Self {
            text,
            sum,
            version,
            summary,
            insists: false,
            ask_for_picture: Errand::with_picture,
            read_back,
        })
    }

    /// The [version](SaveData::VERSION) of its data.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// This with a line for lists of slots, such as the place and the time played. It is cut at 1,000
    /// characters.
    pub fn summary(self, summary: impl AsRef<str>) -> Self {
        Self { summary: summary.as_ref().chars().take(SUMMARY_CHARACTERS).collect(), ..self }
    }

    /// This with a thumbnail of the screen `S`, for a game whose menus hide it.
    pub fn thumbnail_of<S: Screen>(self) -> Self {
        Self { ask_for_picture: Errand::with_picture_of::<S>, ..self }
    }

    /// This with no thumbnail, which spares drawing the game once more.
    pub fn without_thumbnail(self) -> Self {
        Self { ask_for_picture: |errand| errand, ..self }
    }

    /// This, replacing even a save from a newer version of the game. That becomes the slot's spare copy.
    pub fn replace_newer(self) -> Self {
        Self { insists: true, ..self }
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Save({:?}, version={}, data={:08x})", self.summary, self.version, self.sum)
    }
}
