//! A save that is ready to be put in a slot.

use crate::SaveData;
use footlight_core::attachments::{self, Attached, Attachment};
use footlight_core::{Capture, Error, Job, LoadedGame, Result, Screen};
use footlight_describe::Describe;
use footlight_formats::limits;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

const SUMMARY_CHARACTERS: usize = 1000;

/// What is to be put in a slot by [`Saves::save`](crate::Saves::save): the whole game, or data of the game's own.
#[derive(Clone, Describe)]
#[must_use = "nothing is written until it is given to `cx.saves().save`"]
pub struct Save {
    pub(crate) contents: Contents,
    pub(crate) version: u32,
    pub(crate) summary: String,
    pub(crate) insists: bool,
    pub(crate) picture: Picture,
}

#[derive(Clone, Describe)]
pub(crate) enum Contents {
    /// It has a capture once it has been given a slot.
    Game(#[describe(skip)] Option<Capture>),
    Data(Data),
}

#[derive(Clone)]
pub(crate) struct Data {
    pub text: Arc<str>,
    pub parts: Vec<Attachment>,
    /// Of the text alone.
    sum: u32,
    /// Reads the text as the type that it was made from. Serde can write some shapes that it cannot read.
    read_back: fn(&str) -> Result,
}

#[derive(Clone, Copy, Describe)]
pub(crate) enum Picture {
    Usual,
    Without,
    Of(fn(Job) -> Job),
}

/// All of a save's text.
pub(crate) struct Written {
    pub data: Arc<str>,
    pub parts: Vec<Arc<str>>,
}

impl Written {
    pub fn attached(&self, file: &str) -> Attached {
        Attached(file.to_owned(), self.parts.iter().map(|part| (0, part.to_string())).collect())
    }
}

impl Data {
    fn parts(&self) -> Result<Vec<Arc<str>>> {
        self.parts.iter().map(|part| part()).collect()
    }
}

impl Serialize for Data {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if footlight_describe::is_brief() {
            return to.serialize_u32(self.sum);
        }
        (&self.text, self.parts().map_err(serde::ser::Error::custom)?).serialize(to)
    }
}

impl<'de> serde::Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (text, parts): (Arc<str>, Vec<Arc<str>>) = serde::Deserialize::deserialize(from)?;
        let parts =
            parts.into_iter().map(|part| Arc::new(move || Ok(Arc::clone(&part))) as Attachment);
        Ok(Self {
            sum: crc32fast::hash(text.as_bytes()),
            text,
            parts: parts.collect(),
            read_back: |_| Ok(()),
        })
    }
}

fn check_size(bytes: usize) -> Result {
    // The rest of the file is under 1 MiB.
    if bytes > limits::TEXT_BYTES - (1 << 20) {
        return Err(Error::new(format_args!(
            "a save is limited to {} MiB",
            limits::TEXT_BYTES >> 20
        )));
    }
    Ok(())
}

impl Save {
    /// In place of a [version](SaveData::VERSION), for listing the slots of a game that saves itself whole.
    pub const ANY_VERSION: u32 = u32::MAX;

    /// A save of the whole game, with a thumbnail and no summary. Nothing is captured until it is given a slot:
    /// it then has the game as that tick ends, without the menus that cover it.
    ///
    /// Each type that the game holds must be described. If one is not, the save's outcome is an error that names it.
    pub fn game() -> Self {
        Self::of(Contents::Game(None), Self::ANY_VERSION)
    }

    /// A save of `data`, with a thumbnail and no summary. It fails if `data` cannot be serialized.
    pub fn new<T: SaveData + Serialize>(data: &T) -> Result<Self> {
        let read_back = |text: &str| crate::versions::read::<T>("its data", text).map(drop);
        let (text, parts) = attachments::collect(|| crate::versions::write(data));
        Self::of_data(text, parts, T::VERSION, read_back)
    }

    fn of_data(
        text: Result<String, String>,
        parts: Vec<Attachment>,
        version: u32,
        read_back: fn(&str) -> Result,
    ) -> Result<Self> {
        let text = text.map_err(|cause| Error::new(cause).context("the game cannot be saved"))?;
        check_size(text.len())?;
        let sum = crc32fast::hash(text.as_bytes());
        Ok(Self::of(Contents::Data(Data { text: text.into(), parts, sum, read_back }), version))
    }

    fn of(contents: Contents, version: u32) -> Self {
        Self { contents, version, summary: String::new(), insists: false, picture: Picture::Usual }
    }

    /// The [version](SaveData::VERSION) of its data, or for the whole game [`ANY_VERSION`](Self::ANY_VERSION).
    pub fn version(&self) -> u32 {
        self.version
    }

    pub(crate) fn is_game(&self) -> bool {
        matches!(self.contents, Contents::Game(_))
    }

    /// This can take long, the first time.
    pub(crate) fn written(&self) -> Result<Written> {
        let written = match &self.contents {
            Contents::Game(capture) => {
                Written { data: capture.clone().unwrap_or_default().text()?, parts: Vec::new() }
            }
            Contents::Data(data) => Written { data: Arc::clone(&data.text), parts: data.parts()? },
        };
        check_size(written.parts.iter().fold(written.data.len(), |sum, part| sum + part.len()))
            .map(|()| written)
    }

    /// Reads what was `written` of it.
    pub(crate) fn read_back(&self, written: &Written) -> Result {
        match &self.contents {
            Contents::Game(_) => LoadedGame::read("its data", written.data.to_string()).map(drop),
            Contents::Data(data) => {
                written.attached("its subtree").provide(|| (data.read_back)(&written.data))
            }
        }
    }

    /// This with a line for lists of slots, such as the place and the time played. It is cut at 1,000
    /// characters.
    pub fn summary(self, summary: impl AsRef<str>) -> Self {
        Self { summary: summary.as_ref().chars().take(SUMMARY_CHARACTERS).collect(), ..self }
    }

    /// This with a thumbnail of the screen `S`, for a game whose menus hide it.
    pub fn thumbnail_of<S: Screen>(self) -> Self {
        Self { picture: Picture::Of(Job::with_picture_of::<S>), ..self }
    }

    /// This with no thumbnail, which spares drawing the game once more.
    pub fn without_thumbnail(self) -> Self {
        Self { picture: Picture::Without, ..self }
    }

    /// This, replacing even a save from a newer version of the game. That becomes the slot's spare copy.
    pub fn replace_newer(self) -> Self {
        Self { insists: true, ..self }
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.contents {
            Contents::Game(_) => write!(f, "Save({:?}, the whole game)", self.summary),
            Contents::Data(data) => write!(
                f,
                "Save({:?}, version={}, data={:08x})",
                self.summary, self.version, data.sum
            ),
        }
    }
}
