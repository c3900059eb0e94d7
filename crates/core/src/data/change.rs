//! What is to become of one file. Keys are changed in what the disk holds at that moment, so that
//! those of another copy of the game, or of the player, stay.

use crate::{Error, Result, Storage};
use footlight_formats::ini::Ini;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Damaged copies that one file can have set aside.
const MOST_DAMAGED: u32 = 1000;

#[derive(Clone)]
pub(crate) enum Edit {
    /// These bytes, whatever it held.
    Replace(Arc<[u8]>),
    /// This INI text, with the values that the file has for any key that is not edited.
    Rewrite(Arc<[u8]>),
    /// With `None`, a rewrite has left it out on purpose.
    Key(String, Option<String>),
}

/// The edits that make `bytes` of a file. If the game has read that as an `original` INI file, this is
/// brought up to date. If the game `is_rewound`, the disk may differ from that in any key.
pub(super) fn edits_of(
    name: &str,
    bytes: &Arc<[u8]>,
    original: Option<&mut Ini>,
    is_rewound: bool,
) -> Vec<Edit> {
    let Some((old, new)) = original.and_then(|old| Some((old, Ini::parse(name, bytes).ok()?)))
    else {
        return vec![Edit::Replace(Arc::clone(bytes))];
    };
    let names = old.entries().chain(new.entries()).map(|entry| entry.name);
    let changed = names.filter(|name| is_rewound || old.text(name) != new.text(name));
    let keys = changed.map(|name| Edit::Key(name.clone(), new.text(&name).map(str::to_owned)));
    let edits = [Edit::Rewrite(Arc::clone(bytes))].into_iter().chain(keys).collect();
    *old = new;
    edits
}

/// Any number of edits, in no more room than their outcome takes.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// With whether it takes the place of all that the file holds.
    text: Option<(Arc<[u8]>, bool)>,
    /// In the order of their first edits.
    keys: Vec<(String, Option<String>)>,
    /// The place of each among those, by its name in lower case.
    places: FxHashMap<String, usize>,
}

impl Change {
    pub fn add(&mut self, edit: Edit) {
        match edit {
            Edit::Replace(bytes) => *self = Self { text: Some((bytes, true)), ..Self::default() },
            Edit::Rewrite(bytes) => self.text = Some((bytes, self.replaces())),
            Edit::Key(name, value) => {
                let place = *self.places.entry(name.to_lowercase()).or_insert(self.keys.len());
                match self.keys.get_mut(place) {
                    Some((_, old)) => *old = value,
                    None => self.keys.push((name, value)),
                }
            }
        }
    }

    pub fn then(mut self, later: Self) -> Self {
        let edit =
            |(bytes, replaces)| if replaces { Edit::Replace(bytes) } else { Edit::Rewrite(bytes) };
        let keys = later.keys.into_iter().map(|(name, value)| Edit::Key(name, value));
        later.text.map(edit).into_iter().chain(keys).for_each(|edit| self.add(edit));
        self
    }

    fn is_empty(&self) -> bool {
        self.text.is_none() && self.keys.is_empty()
    }

    pub fn replaces(&self) -> bool {
        self.text.as_ref().is_some_and(|(_, replaces)| *replaces)
    }

    /// What the file `name` becomes, if it holds `old`.
    pub fn applied_to(&self, name: &str, old: Option<Vec<u8>>) -> Option<Vec<u8>> {
        if self.is_empty() {
            return old;
        }
        let new = self.merged(name, old.as_deref().unwrap_or_default());
        new.map(|(bytes, _)| bytes.to_vec()).ok().or(old)
    }

    /// The new bytes, and whether the `old` ones are a damaged INI file.
    fn merged(&self, name: &str, old: &[u8]) -> Result<(Arc<[u8]>, bool)> {
        let old = if self.replaces() { &[] } else { old };
        let (theirs, damage) = Ini::salvage(name, old);
        let mut ini = match &self.text {
            Some((bytes, true)) if self.keys.is_empty() => return Ok((Arc::clone(bytes), false)),
            Some((bytes, _)) => {
                let (mut ini, _) = Ini::salvage(name, bytes);
                let mut kept = theirs.entries().filter(|it| !self.places.contains_key(&it.name));
                kept.try_for_each(|it| {
                    ini.set(&it.name, theirs.text(&it.name).unwrap_or_default())
                })?;
                ini
            }
            None => theirs,
        };
        for (key, value) in &self.keys {
            value.iter().try_for_each(|value| ini.set(key, value))?;
        }
        Ok((ini.to_bytes().into(), damage.is_some()))
    }

    /// Makes the change in `storage`, unless the file is that way already. What it holds is set aside if
    /// that is damaged, or `is_unseen`: the game tried to read it and could not.
    pub fn make(&self, name: &str, storage: &mut dyn Storage, is_unseen: bool) -> Result {
        if self.is_empty() {
            return Ok(());
        }
        let is_needless = self.replaces() && !is_unseen;
        let old = storage.read(name).or_else(|it| if is_needless { Ok(None) } else { Err(it) })?;
        let (new, is_damaged) = self.merged(name, old.as_deref().unwrap_or_default())?;
        match old {
            Some(old) if *old == *new => return Ok(()),
            Some(old) if is_damaged || is_unseen => set_aside(storage, name, &old)?,
            _ => {}
        }
        storage.write(name, &new)
    }
}

/// Keeps the `bytes` of a damaged `file` as `FILE.damaged1`, or under the next number that is free, for
/// whoever can mend them.
pub fn set_aside(storage: &mut dyn Storage, file: &str, bytes: &[u8]) -> Result {
    for number in 1..=MOST_DAMAGED {
        let name = format!("{file}.damaged{number}");
        match storage.read(&name)? {
            Some(kept) if kept != bytes => continue,
            Some(_) => return Ok(()),
            None => {
                log::warn!("{file} could not be read; keeping it as {name}");
                return storage.write(&name, bytes);
            }
        }
    }
    Err(Error::new(format_args!("{file}: delete some of its {MOST_DAMAGED} damaged copies")))
}
