//! What a game is told of a slot.

use crate::file::{self, Reading, Whole};
use crate::store::{self, Held};
use crate::{SaveTime, thumbnail};
use footlight_core::{Error, Handle, Result};
use footlight_describe::Describe;
use footlight_describe::Raw;
use footlight_draw::Image;
use footlight_formats::FormatError;

/// One line of a list of saves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// What it was saved as.
    pub name: String,
    /// Whether it can be loaded.
    pub state: SlotState,
    /// Why it is recovered, damaged or newer, naming the file.
    pub problem: Option<Error>,
    /// What [`Save::summary`](crate::Save::summary) was given.
    pub summary: String,
    /// The [version](crate::SaveData::VERSION) of its data, if that is known.
    pub version: Option<u32>,
    /// Whether it holds the [whole game](crate::Save::game), and not data of the game's own.
    pub is_game: bool,
    /// When it was saved, if that is known.
    pub time: Option<SaveTime>,
    /// The game as it looked, at most 256 pixels a side.
    pub thumbnail: Option<Handle<Image>>,
}

/// Whether a slot can be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum SlotState {
    /// It is as it was saved.
    Good,
    /// A save is on its way to it, which is what loading gives. It has no time or thumbnail yet.
    Saving,
    /// Its file is damaged or missing, and loading gives the save before that one.
    Recovered,
    /// It is damaged, and there is no good copy.
    Damaged,
    /// It is from a newer version of the game.
    Newer,
}

impl Slot {
    /// The one save in the `bytes` of `file`, for tools. It fails if that is damaged, or of a newer
    /// format than the engine's. The data is checked for its syntax only.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let whole = match file::read(file, bytes) {
            Reading::Whole(whole) => whole,
            Reading::Newer(format) => return Err(store::newer_format(file, format)),
            Reading::Damaged(fault) => return Err(fault.into()),
        };
        for (before, text) in
            [(0, &whole.data)].into_iter().chain(whole.parts.iter().map(|it| (it.0, &it.1)))
        {
            let placed = |error: footlight_describe::Error| {
                FormatError::at(file, before + error.line().unwrap_or(1), error)
            };
            Raw::parse(text.clone()).map_err(placed)?;
        }
        Ok(Self::bare(file, SlotState::Good).with_head(whole))
    }

    /// Whether it is neither damaged nor newer.
    pub fn can_load(&self) -> bool {
        !matches!(self.state, SlotState::Damaged | SlotState::Newer)
    }

    pub(crate) fn bare(name: &str, state: SlotState) -> Self {
        let (problem, summary, version, is_game, time, thumbnail) = Default::default();
        Self { name: name.to_owned(), state, problem, summary, version, is_game, time, thumbnail }
    }

    fn with_head(self, Whole { version, time, summary, game, thumbnail, .. }: Whole) -> Self {
        let pixels = thumbnail.as_deref().and_then(thumbnail::decode);
        let thumbnail = pixels.map(|pixels| Handle::new("thumbnail", Image::new(pixels)));
        Self {
            summary,
            version: game.is_none().then_some(version),
            is_game: game.is_some(),
            time: Some(time),
            thumbnail,
            ..self
        }
    }

    pub(crate) fn of(name: &str, held: Held) -> Option<Self> {
        let (state, problem, whole) = match held {
            Held::Nothing => return None,
            Held::Good(whole, _, None) => (SlotState::Good, None, Some(whole)),
            Held::Good(whole, _, fault) => (SlotState::Recovered, fault, Some(whole)),
            Held::Newer(error, whole) => (SlotState::Newer, Some(error), whole),
            Held::Damaged(error) => (SlotState::Damaged, Some(error), None),
        };
        let slot = Self { problem, ..Self::bare(name, state) };
        Some(whole.into_iter().fold(slot, Self::with_head))
    }
}

/// What was in a slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The game's data, migrated to its present version.
    pub data: T,
    /// The slot's name.
    pub slot: String,
    /// Whether the slot's file is damaged or missing, so that this is the save before that one.
    pub recovered: bool,
}
