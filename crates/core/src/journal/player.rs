//! Feeds a recording to a run, and checks the run against it.

use super::{Record, Recording};
use crate::files::{Contents, FileHash};
use crate::{Error, Layer, Metrics, Result, Settings};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct Player {
    /// Events and arrivals.
    inputs: Vec<(u64, Record)>,
    /// And the starts and ends of online play.
    commands: Vec<(u64, Record)>,
    states: Vec<(u64, u16)>,
    assets: BTreeMap<String, Vec<u64>>,
    changed_assets: BTreeSet<String>,
    pub cursor: Cursor,
    /// The ticks for which the recording is all the input that there is.
    pub sealed_ticks: Option<u64>,
    pub window: Option<Metrics>,
    pub data: BTreeMap<String, Contents>,
}

/// How much of a recording has been played.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    inputs: usize,
    commands: usize,
    states: usize,
    /// The last tick whose state was checked and matched.
    last_match: Option<u64>,
}

fn next_due<T: Clone>(list: &[(u64, T)], cursor: &mut usize, tick: u64) -> Option<T> {
    let (_, item) = list.get(*cursor).filter(|(due, _)| *due <= tick)?;
    *cursor += 1;
    Some(item.clone())
}

impl Player {
    /// Puts what `recording` says of the start into `settings` and `flags`.
    pub fn new(
        recording: Recording,
        settings: &mut Settings,
        flags: &mut BTreeMap<String, String>,
    ) -> Self {
        let mut player =
            Self { sealed_ticks: recording.game().map(|_| recording.ticks()), ..Self::default() };
        if player.sealed_ticks.is_some() {
            [Layer::Shipped, Layer::Player, Layer::Override]
                .into_iter()
                .for_each(|layer| settings.forget(layer));
            flags.clear();
        }
        // The command line outranks a script.
        let overridden = settings.names_in(Layer::Override);
        for (tick, record) in recording.records {
            match record {
                Record::Flag(name, value) => _ = flags.entry(name).or_insert(value),
                Record::Setting(name, _) if overridden.contains(&name.to_lowercase()) => {}
                Record::Setting(name, value) => {
                    settings.insert(Layer::Override, "the recording", &name, &value)
                }
                Record::Shipped(name, value) => {
                    settings.insert(Layer::Shipped, "the recording", &name, &value)
                }
                Record::Window(metrics) => player.window = Some(metrics),
                Record::Data(name, contents) => _ = player.data.insert(name, contents),
                Record::Event(_)
                | Record::Loaded(_)
                | Record::Loading(..)
                | Record::Dropped(_)
                | Record::Forget(_)
                | Record::Unsaved(_) => player.inputs.push((tick, record)),
                Record::Command(_) | Record::Online(_) | Record::Offline | Record::Suspend => {
                    player.commands.push((tick, record))
                }
                Record::AssetHash(path, hash) => player.assets.entry(path).or_default().push(hash),
                Record::StateHash(hash) => player.states.push((tick, hash)),
                Record::Recording(..) | Record::Seed(_) | Record::Reached | Record::End => {}
            }
        }
        player
    }

    /// Whether the recording is the only input for `tick`.
    pub fn is_sealed(&self, tick: u64) -> bool {
        self.sealed_ticks.is_some_and(|ticks| tick < ticks)
    }

    /// Passes over all that had happened when `tick` was about to run.
    pub fn skip_to(&mut self, tick: u64) {
        self.cursor = Cursor {
            inputs: self.inputs.partition_point(|(due, _)| *due < tick),
            commands: self.commands.partition_point(|(due, _)| *due <= tick),
            states: self.states.partition_point(|(due, _)| *due < tick),
            last_match: tick.checked_sub(1),
        };
    }

    pub fn has_input(&self) -> bool {
        self.cursor.inputs < self.inputs.len()
    }

    pub fn next_input(&mut self, tick: u64) -> Option<Record> {
        next_due(&self.inputs, &mut self.cursor.inputs, tick)
    }

    pub fn next_command(&mut self, tick: u64) -> Option<Record> {
        next_due(&self.commands, &mut self.cursor.commands, tick)
    }

    pub fn wants_state(&self, tick: u64) -> bool {
        self.states.get(self.cursor.states).is_some_and(|(due, _)| *due <= tick)
    }

    /// Compares the state after a `tick` that this [wants](Self::wants_state).
    pub fn check_state(&mut self, tick: u64, hash: u16) -> Result {
        if next_due(&self.states, &mut self.cursor.states, tick).is_none_or(|it| it == hash) {
            self.cursor.last_match = Some(tick);
            return Ok(());
        }
        let first = self.cursor.last_match.map_or(0, |tick| tick + 1);
        let since = if first < tick {
            format!(" or on an unchecked tick from {first}")
        } else {
            String::new()
        };
        Err(self.diverged(format_args!("at tick {tick}{since}: the state differs")))
    }

    /// Notes that the game ended by itself after `ticks`, which is wrong if checks are left.
    pub fn check_end(&self, ticks: u64) -> Result {
        match self.sealed_ticks.filter(|&recorded| ticks < recorded && self.wants_state(u64::MAX)) {
            Some(recorded) => Err(self.diverged(format_args!(
                "at tick {}: the game ended, but the recording has {recorded} ticks",
                ticks.saturating_sub(1)
            ))),
            None => Ok(()),
        }
    }

    /// A changed asset is no divergence in itself: new art need not alter what happens.
    pub fn check_asset(&mut self, (path, hash): &FileHash) {
        let recorded = self.assets.get(path).map(Vec::as_slice).unwrap_or_default();
        if !recorded.is_empty()
            && !recorded.contains(hash)
            && self.changed_assets.insert(path.clone())
        {
            log::warn!("the asset {path} has changed since the replay was recorded");
        }
    }

    fn diverged(&self, how: std::fmt::Arguments<'_>) -> Error {
        let changed: Vec<_> = self.changed_assets.iter().map(String::as_str).collect();
        let cause = match changed[..] {
            [] => "the game's code has changed, or it depends on something outside the journal"
                .to_owned(),
            _ => format!("changed assets: {}", changed.join(", ")),
        };
        Error::diverged(format_args!("the run diverged from the replay {how} ({cause})"))
    }
}
