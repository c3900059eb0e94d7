//! How a game lists, saves, loads and deletes its slots.

use crate::file;
use crate::name::{self, FOLDER, Files};
use crate::save::{Contents, Picture};
use crate::store::{self, Build, Held};
use crate::{Loaded, OldSave, Save, SaveData, Slot, SlotState};
use footlight_core::attachments::Attached;
use footlight_core::{
    App, Assets, Context, Data, Error, Job, LoadedGame, Resources, Result, Screens, Services,
    Ticket,
};
use footlight_describe::Describe;
use footlight_describe::Internal;
use std::collections::BTreeSet;

/// Gives a [`Context`] or the [`Services`] its [`Saves`].
pub trait UseSaves: footlight_core::Sealed {
    /// The player's slots.
    fn saves(&mut self) -> Saves<'_>;
}

impl UseSaves for Context<'_> {
    fn saves(&mut self) -> Saves<'_> {
        Saves {
            data: self.data,
            assets: self.assets,
            resources: self.resources,
            screens: self.screens,
            app: self.app,
        }
    }
}

impl UseSaves for Services {
    fn saves(&mut self) -> Saves<'_> {
        let Self { data, assets, resources, screens, app, .. } = self;
        Saves { data, assets, resources, screens, app }
    }
}

/// The player's slots, from `cx.saves()`. Listing and loading go through whole files, so do them when
/// a screen opens, and not on every tick.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_save::*;
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Progress {
///     level: u32,
/// }
///
/// impl SaveData for Progress {}
///
/// fn go_on(cx: &mut Context) -> Result<Ticket> {
///     let loaded = cx.saves().load::<Progress>("auto")?;
///     let level = loaded.map_or(1, |loaded| loaded.data.level + 1);
///     cx.saves().save("auto", Save::new(&Progress { level })?.summary(format!("Level {level}")))
/// }
/// ```
pub struct Saves<'a> {
    data: &'a mut Data,
    assets: &'a mut Assets,
    resources: &'a mut Resources,
    screens: &'a mut Screens,
    app: &'a App,
}

/// The note on a job: a slot, and the save that is on its way there or with `None` its deletion.
struct Coming(String, Option<Save>);

/// What the last saves and deletions print, so that a rerun or a replay that saves other data is caught.
#[derive(Clone, Debug, Default, Describe)]
#[describe(value)]
struct Writes(Vec<(String, Ticket, Option<String>)>);

/// What a slot has, ready to be read.
struct Found {
    file: String,
    /// With none, it is the whole game.
    version: Option<u32>,
    text: String,
    attached: Attached,
    recovered: bool,
}

pub(crate) fn not_a_game(file: &str) -> Error {
    Error::new(format_args!("{file}: it holds data of the game's own, and not the whole game"))
}

impl Saves<'_> {
    /// Starts putting `save` in `slot`. It fails at once only if the name is empty or over 64 bytes:
    /// ask for the ticket's [`outcome`](Self::outcome) before telling the player that it is saved.
    pub fn save(&mut self, slot: &str, mut save: Save) -> Result<Ticket> {
        let (files, context) = (Files::of(slot)?, format!("could not save {slot:?}"));
        let (text, capture, is_known) = match &mut save.contents {
            Contents::Game(capture) => {
                (None, Some(capture.insert(self.screens.capture(Internal)).clone()), false)
            }
            Contents::Data(data) => (Some(data.text.clone()), None, data.parts.is_empty()),
        };
        let (own, game, check) =
            (save.clone(), self.app.version().to_owned(), self.assets.read_check(Internal));
        let job = Job::new(
            [&files.main, &files.spare].map(String::clone),
            &(text, &save.summary, save.version, save.insists),
            move |storage, picture| {
                store::write(storage, &files, (&own, &game, &check), picture)
                    .map_err(|error| error.context(context))
            },
        );
        let job = if is_known { job } else { job.always(Internal, capture) };
        // A later save that does not insist could not do this one's work.
        let job = if save.insists { job } else { job.replaceable() };
        let job = match save.picture {
            Picture::Usual => job.with_picture(),
            Picture::Without => job,
            Picture::Of(ask) => ask(job),
        };
        self.send(slot, job, Some(save))
    }

    /// Goes on with the [whole game](Save::game) in `slot` when this tick is over, in place of every screen. It gives
    /// `None` if the slot is empty. If it fails nothing changes, and the error names the type and the field.
    pub fn load_game(&mut self, slot: &str) -> Result<Option<Loaded<()>>> {
        let loaded = |recovered| Ok(Some(Loaded { data: (), slot: slot.to_owned(), recovered }));
        if let Some(Some(Save { contents: Contents::Game(Some(capture)), .. })) = self.coming(slot)
            && !capture.is_taken()
        {
            // It will hold the game as this tick leaves it.
            return loaded(false);
        }
        let Some(Found { file, version, text, recovered, .. }) =
            self.find(slot, Save::ANY_VERSION)?
        else {
            return Ok(None);
        };
        if version.is_some() {
            return Err(not_a_game(&file));
        }
        self.screens.load(self.assets.deserialize(|| LoadedGame::read(&file, text))?);
        loaded(recovered)
    }

    /// As [`load_game`](Self::load_game), from the latest slot that holds a whole game and can be loaded.
    pub fn load_latest_game(&mut self) -> Result<Option<Loaded<()>>> {
        let latest =
            self.list(Save::ANY_VERSION)?.into_iter().find(|slot| slot.can_load() && slot.is_game);
        latest.map_or(Ok(None), |slot| self.load_game(&slot.name))
    }

    /// Starts deleting `slot` and its spare copy, whatever they hold.
    pub fn delete(&mut self, slot: &str) -> Result<Ticket> {
        let (files, context) = (Files::of(slot)?, format!("could not delete {slot:?}"));
        let job =
            Job::new([&files.main, &files.spare].map(String::clone), &(), move |storage, _| {
                store::delete(storage, &files).map_err(|error| error.context(context))
            });
        self.send(slot, job, None)
    }

    /// Whether a save or a deletion reached the disk, or `None` while it is under way. After a save
    /// that failed, the slot holds what it did before.
    pub fn outcome(&self, ticket: Ticket) -> Option<Result> {
        self.data.outcome(ticket)
    }

    /// What `slot` holds, or `None` if it is empty. It fails if the slot is [damaged or
    /// newer](SlotState), or does not hold a `T`.
    pub fn load<T: SaveData>(&mut self, slot: &str) -> Result<Option<Loaded<T>>> {
        let Some(Found { file, version, text, attached, recovered }) =
            self.find(slot, T::VERSION)?
        else {
            return Ok(None);
        };
        let whole = || {
            Error::new(format_args!("{file}: it holds the whole game, which is for `load_game`"))
        };
        let save = OldSave {
            file: &file,
            version: version.ok_or_else(whole)?,
            text: &text,
            assets: self.assets,
            wanted: None,
        };
        Ok(Some(Loaded {
            data: attached.provide(|| save.read())?,
            slot: slot.to_owned(),
            recovered,
        }))
    }

    /// What the latest slot that [can be loaded](Slot::can_load) holds, as for a menu's Continue.
    pub fn load_latest<T: SaveData>(&mut self) -> Result<Option<Loaded<T>>> {
        let latest =
            self.list(T::VERSION)?.into_iter().find(|slot| slot.can_load() && !slot.is_game);
        latest.map_or(Ok(None), |slot| self.load(&slot.name))
    }

    /// What a list would say of `slot`, or `None` if it is empty. `version` is the game's
    /// [`SaveData::VERSION`].
    pub fn slot(&mut self, slot: &str, version: u32) -> Result<Option<Slot>> {
        let files = Files::of(slot)?;
        let saving = |save: Save| Slot {
            version: (!save.is_game()).then_some(save.version),
            is_game: save.is_game(),
            summary: save.summary,
            ..Slot::bare(slot, SlotState::Saving)
        };
        Ok(match self.coming(slot) {
            Some(save) => save.map(saving),
            None => {
                let read = &mut |file: &str| self.data.read_head(file, file::without_data);
                Slot::of(
                    slot,
                    store::find(&files, Build { data: version, game: self.app.version() }, read),
                )
            }
        })
    }

    /// Every [`slot`](Self::slot) that is not empty, the latest first.
    pub fn list(&mut self, version: u32) -> Result<Vec<Slot>> {
        let stored = self.data.list(FOLDER)?.into_iter().filter_map(|file| name::slot_of(&file));
        let mut seen = BTreeSet::new();
        let names = self.under_way().map(|(slot, _)| slot.to_owned()).chain(stored);
        let names = Vec::from_iter(names.filter(|name| seen.insert(name.clone())));
        let slots = names.iter().filter_map(|name| self.slot(name, version).transpose());
        let mut slots = slots.collect::<Result<Vec<_>>>()?;
        slots.sort_by_key(|slot| std::cmp::Reverse((slot.state == SlotState::Saving, slot.time)));
        Ok(slots)
    }

    fn send(&mut self, slot: &str, job: Job, save: Option<Save>) -> Result<Ticket> {
        let printed = save.as_ref().map(|save| format!("{save:?}"));
        let ticket = self.data.send(job.with_note(Coming(slot.to_owned(), save)))?;
        let Writes(writes) = self.resources.get_or_default();
        writes.retain(|(_, ticket, _)| self.data.outcome(*ticket).is_none());
        writes.push((slot.to_owned(), ticket, printed));
        Ok(ticket)
    }

    /// The latest first.
    fn under_way(&self) -> impl Iterator<Item = (&str, Option<&Save>)> {
        self.data.notes().map(|Coming(slot, save)| (&**slot, save.as_ref()))
    }

    /// What is on its way to `slot`: a save, or nothing at all.
    fn coming(&self, slot: &str) -> Option<Option<Save>> {
        self.under_way().find(|(name, _)| *name == slot).map(|(_, save)| save.cloned())
    }

    fn find(&mut self, slot: &str, version: u32) -> Result<Option<Found>> {
        let files = Files::of(slot)?;
        if let Some(save) = self.coming(slot) {
            let Some(save) = save else { return Ok(None) };
            let (written, version) = (save.written()?, (!save.is_game()).then_some(save.version));
            let (text, attached) = (written.data.to_string(), written.attached(&files.main));
            return Ok(Some(Found { file: files.main, version, text, attached, recovered: false }));
        }
        match store::find(&files, Build { data: version, game: self.app.version() }, &mut |file| {
            self.data.read(file)
        }) {
            Held::Nothing => Ok(None),
            Held::Good(whole, file, fault) => {
                if let Some(fault) = &fault {
                    log::warn!("{fault}; loading the last good copy, {file}, from {}", whole.time);
                }
                let (version, attached) = (
                    whole.game.is_none().then_some(whole.version),
                    Attached(file.clone(), whole.parts),
                );
                Ok(Some(Found {
                    file,
                    version,
                    text: whole.data,
                    attached,
                    recovered: fault.is_some(),
                }))
            }
            Held::Newer(error, _) | Held::Damaged(error) => {
                log::warn!("{error}");
                Err(error)
            }
        }
    }
}

impl std::fmt::Debug for Saves<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Saves")
    }
}
