//! Which of a slot's files counts, and the order of writes that keeps one good at every moment.

use crate::file::{self, Head, Reading, Whole};
use crate::name::Files;
use crate::{Save, SaveTime, thumbnail};
use footlight_core::{Error, ReadCheck, Result, Storage, set_aside};
use footlight_draw::Pixels;
use footlight_formats::text::excerpt;

/// What a slot holds.
pub(crate) enum Held {
    Nothing,
    /// With the name of its file and, if that is the spare copy, what is wrong with the main one.
    Good(Whole, String, Option<Error>),
    /// With its head, if only the game's data is newer.
    Newer(Error, Option<Whole>),
    Damaged(Error),
}

type Contents = Result<Option<Vec<u8>>>;

/// What a build of a game can read.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    /// The version of its own data.
    pub data: u32,
    /// That of the game itself.
    pub game: &'a str,
}

impl Build<'_> {
    /// Whether it is older than the game of the version `other`. Only the numbers before any `-` or `+` count.
    fn is_before(self, other: &str) -> bool {
        let numbers = |version: &str| {
            let numbers = version.split(['-', '+']).next().unwrap_or_default().split('.');
            Vec::from_iter(numbers.map(|number| number.parse::<u64>().unwrap_or(0)))
        };
        numbers(self.game) < numbers(other)
    }
}

/// What the slot holds for `build`.
pub(crate) fn find(
    files: &Files,
    build: Build<'_>,
    read: &mut dyn FnMut(&str) -> Contents,
) -> Held {
    let mut look =
        |file| read(file).map_or_else(Held::Damaged, |it| examine(file, it.as_deref(), build));
    let fault = match look(&files.main) {
        Held::Nothing => None,
        Held::Damaged(fault) => Some(fault),
        held => return held,
    };
    let missing = || Error::new(format_args!("{}: it is missing", files.main));
    match (look(&files.spare), fault) {
        (Held::Good(whole, file, _), fault) => {
            Held::Good(whole, file, Some(fault.unwrap_or_else(missing)))
        }
        (Held::Nothing | Held::Damaged(_), Some(fault)) => {
            Held::Damaged(Error::new(format_args!("{fault}, and there is no good copy")))
        }
        (held, _) => held,
    }
}

fn newer(file: &str, what: &str) -> Error {
    Error::new(format_args!("{file}: it is from a newer version of the game ({what})"))
}

pub(crate) fn newer_format(file: &str, format: u32) -> Error {
    newer(file, &format!("format {format}"))
}

pub(crate) fn examine(file: &str, bytes: Option<&[u8]>, build: Build<'_>) -> Held {
    let version = build.data;
    match bytes.map(|bytes| file::read(file, bytes)) {
        None => Held::Nothing,
        Some(Reading::Damaged(fault)) => Held::Damaged(fault.into()),
        Some(Reading::Newer(format)) => Held::Newer(newer_format(file, format), None),
        Some(Reading::Whole(whole)) if whole.version > version => {
            let what =
                format!("its data is of version {}, and this reads {version}", whole.version);
            Held::Newer(newer(file, &what), Some(whole))
        }
        Some(Reading::Whole(whole))
            if whole.game.as_ref().is_some_and(|it| build.is_before(it)) =>
        {
            let what = format!(
                "it is of version {}, and this is {}",
                excerpt(whole.game.as_deref().unwrap_or_default()),
                build.game
            );
            Held::Newer(newer(file, &what), Some(whole))
        }
        Some(Reading::Whole(whole)) => Held::Good(whole, file.to_owned(), None),
    }
}

/// Each write is atomic, and the main file is written last. So a failure or a kill at any point leaves
/// the slot holding what it did.
pub(crate) fn write(
    storage: &mut dyn Storage,
    files: &Files,
    (save, game, check): (&Save, &str, &ReadCheck),
    picture: Option<Pixels>,
) -> Result {
    let (written, build) = (save.written()?, Build { data: save.version, game });
    check
        .run(|| save.read_back(&written))
        .map_err(|error| error.context("it could not be loaded again"))?;
    let thumbnail = picture.and_then(|picture| thumbnail::encode(&picture));
    // What cannot be read may be good, or newer, so it is not written over.
    let (main, spare) = (storage.read(&files.main)?, storage.read(&files.spare)?);
    let examine = |file, bytes: &Option<Vec<u8>>| examine(file, bytes.as_deref(), build);
    let held = (examine(&files.main, &main), examine(&files.spare, &spare));
    if let (Held::Newer(error, _), _) | (Held::Nothing | Held::Damaged(_), Held::Newer(error, _)) =
        &held
        && !save.insists
    {
        return Err(error.clone());
    }
    let time = SaveTime::now(storage);
    match (main, &held.0) {
        (None, _) => {}
        (Some(main), Held::Damaged(_)) => set_aside(storage, &files.main, &main)?,
        (Some(main), _) => {
            if let (Some(spare), Held::Damaged(_)) = (spare, &held.1) {
                set_aside(storage, &files.spare, &spare)?;
            }
            storage.write(&files.spare, &main)?;
        }
    }
    let (version, game) = if save.is_game() { (0, Some(game)) } else { (save.version, None) };
    let head = Head { version, time, summary: &save.summary, game };
    storage
        .write(&files.main, &file::write(head, &written.data, &written.parts, thumbnail.as_deref()))
}

/// The spare copy goes first, or a kill between the two would bring an older save back.
pub(crate) fn delete(storage: &mut dyn Storage, files: &Files) -> Result {
    storage.remove(&files.spare)?;
    storage.remove(&files.main)
}
