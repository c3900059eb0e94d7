//! Work on the player's files that the game does not wait for.

use crate::{Capture, Result, Screen, Storage};
use footlight_describe::Internal;
use footlight_describe::{Purpose, purpose};
use footlight_draw::Pixels;
use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

type Work = Box<dyn FnOnce(&mut dyn Storage, Option<Pixels>) -> Result + Send>;

/// Work that is done away from the game once its tick is certain, and whose outcome comes back through
/// the journal. Save games are made of these, and so is anything else that cannot be taken back, such as
/// granting an achievement. A replay does none of them, and hears what the recorded run heard.
///
/// ```
/// # use footlight_core::*;
/// fn keep_ghost(cx: &mut Context, laps: Vec<u8>) -> Result<Ticket> {
///     let job = Job::new(["ghost"], &laps.clone(), move |files, _| files.write("ghost", &laps));
///     cx.data.send(job)
/// }
/// ```
#[must_use = "a job does nothing until it is sent"]
pub struct Job {
    pub(super) files: Vec<String>,
    pub(super) fingerprint: u64,
    /// Of a picture that is yet to be taken.
    pub(super) subject: Option<Subject>,
    pub(super) picture: Option<Pixels>,
    pub(super) work: Work,
    pub(super) is_replaceable: bool,
    /// Its `inputs` do not say all that it writes.
    pub(super) is_always_done: bool,
    pub(super) capture: Option<Capture>,
    pub(super) note: Option<Arc<dyn Any + Send + Sync>>,
}

/// The highest screen of this type, or with `None` the highest that hides those below it.
pub(crate) type Subject = Option<TypeId>;

impl Job {
    /// Does `work`, after which the game reads `files` afresh. A tick that is run again may send it
    /// again: it is then done only if its `inputs` differ.
    pub fn new(
        files: impl IntoIterator<Item: Into<String>>,
        inputs: &impl Hash,
        work: impl FnOnce(&mut dyn Storage, Option<Pixels>) -> Result + Send + 'static,
    ) -> Self {
        let files: Vec<String> = files.into_iter().map(Into::into).collect();
        let fingerprint = xxhash_rust::xxh3::Xxh3DefaultBuilder::new().hash_one((&files, inputs));
        let (subject, picture, is_replaceable, is_always_done, capture, note) = Default::default();
        let work = Box::new(work);
        Self {
            files,
            fingerprint,
            subject,
            picture,
            work,
            is_replaceable,
            is_always_done,
            capture,
            note,
        }
    }

    /// This, for work that depends on more than its `inputs`, so that it is done again when its tick is. It waits
    /// until `capture` has been taken, if there is one.
    #[doc(hidden)]
    pub fn always(self, _: Internal, capture: Option<Capture>) -> Self {
        Self { is_always_done: true, capture, ..self }
    }

    /// This, to be skipped if it is still waiting when a later one like it is sent for the same files. It
    /// then has that one's outcome. So a disk that is slower than the game builds up no queue.
    pub fn replaceable(self) -> Self {
        Self { is_replaceable: true, ..self }
    }

    /// This with a value that the game finds in [`Data::notes`](crate::Data::notes) until it hears the
    /// outcome, or sends a [replacement](Self::replaceable).
    pub fn with_note(self, note: impl Any + Send + Sync) -> Self {
        Self { note: Some(Arc::new(note)), ..self }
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

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Job({:?})", self.files)
    }
}

/// Names a [`Job`] that was sent, to ask for its [outcome](crate::Data::outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub(super) u64, pub(super) u32);

impl Ticket {
    /// Stands for one that was sent before the game was saved.
    pub(super) const LOADED: Self = Self(0, u32::MAX);
}

/// It means nothing in another run, so it is not hashed, and one that is loaded has the outcome `Ok`.
impl serde::Serialize for Ticket {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(tick, number) = if purpose() == Purpose::Edit { *self } else { Self::LOADED };
        (tick, number).serialize(to)
    }
}

impl<'de> serde::Deserialize<'de> for Ticket {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        serde::Deserialize::deserialize(from).map(|(tick, number)| Self(tick, number))
    }
}
