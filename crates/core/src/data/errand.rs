//! Work on the player's files that the game does not wait for.

use crate::{Result, Screen, Storage};
use footlight_draw::Pixels;
use std::any::TypeId;
use std::fmt;
use std::hash::{BuildHasher, Hash};

type Work = Box<dyn FnOnce(&mut dyn Storage, Option<Pixels>) -> Result + Send>;

/// Work on the data folder that is done away from the game, whose outcome comes back through the
/// journal. Save games are made of these. A replay does none of them, and hears what the recorded
/// run heard.
///
/// ```
/// # use footlight_core::*;
/// fn keep_ghost(cx: &mut Context, laps: Vec<u8>) -> Result<Ticket> {
///     let errand = Errand::new(["ghost"], &laps.clone(), move |files, _| files.write("ghost", &laps));
///     cx.data.send(errand)
/// }
/// ```
#[must_use = "an errand does nothing until it is sent"]
pub struct Errand {
    pub(super) files: Vec<String>,
    pub(super) fingerprint: u64,
    /// Of a picture that is yet to be taken.
    pub(super) subject: Option<Subject>,
    pub(super) picture: Option<Pixels>,
    pub(super) work: Work,
}

/// The highest screen of this type, or with `None` the highest that hides those below it.
pub(crate) type Subject = Option<TypeId>;

impl Errand {
    /// Does `work`, after which the game reads `files` afresh. A tick that is run again may send it
    /// again: it is then done only if its `inputs` differ.
    pub fn new(
        files: impl IntoIterator<Item: Into<String>>,
        inputs: &impl Hash,
        work: impl FnOnce(&mut dyn Storage, Option<Pixels>) -> Result + Send + 'static,
    ) -> Self {
        let files: Vec<String> = files.into_iter().map(Into::into).collect();
        let fingerprint = xxhash_rust::xxh3::Xxh3DefaultBuilder::new().hash_one((&files, inputs));
        Self { files, fingerprint, subject: None, picture: None, work: Box::new(work) }
    }

    /// This, with a picture of the game for its work. The picture is of the highest screen that hides
    /// those below, with the screens over it up to the first that freezes it: so it has a level and its
    /// HUD, and no pause menu or transition. There is none if the renderer fails or no screen is open.
    pub fn with_picture(self) -> Self {
        Self { subject: Some(None), ..self }
    }

    /// As [`with_picture`](Self::with_picture), of the highest `S` if one is open.
    pub fn with_picture_of<S: Screen>(self) -> Self {
        Self { subject: Some(Some(TypeId::of::<S>())), ..self }
    }
}

impl fmt::Debug for Errand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Errand({:?})", self.files)
    }
}

/// Names an [`Errand`] that was sent, to ask for its [outcome](crate::Data::outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub(super) u64, pub(super) u32);

impl Ticket {
    /// What the journal calls its outcome. No file has a colon in its name.
    pub(super) fn key(self) -> String {
        format!(":errand:{}.{}", self.0, self.1)
    }
}
