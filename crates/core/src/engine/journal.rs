//! The engine's side of the journal: what it writes, and when it checks a replay.

use crate::journal::{Censor, Cursor, Player, Record};
use crate::{Event, Layer, Recorder, Result, Secrecy, Services};

/// Ticks between marks of progress, which bounds what a killed run's replay loses.
const MARK_EVERY: u64 = 100;
/// Each time this many more nodes are in the game, one more tick passes between hashes, which keeps
/// the cost of recording flat.
const NODES_PER_HASH: usize = 2000;

pub(super) struct Journal {
    pub player: Player,
    recorders: Vec<Recorder>,
    /// The player closed the window on a replay.
    pub interrupted: bool,
    /// Ticks are being run again with the input that the journal has already.
    pub muted: bool,
    pub mark: Mark,
    /// All the records so far, on whatever line of play.
    written: Count,
    /// The tick that has begun has records that must be written before it runs.
    is_urgent: bool,
    censor: Censor,
    /// Text has been pasted, or typed into a field.
    pub has_text: bool,
    /// A script's news of assets, which waits for the next tick.
    pub arrivals: Vec<Record>,
    /// How far a script's time is ahead of the game's, after pauses and seeks outside a replay.
    pub script_lead: i64,
}

/// Where in the journal a state of the simulation is.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    /// Includes a tick that is running, or that failed.
    pub ticks_begun: u64,
    /// The ticks whose states have had their chance to be hashed.
    ticks_checked: u64,
    next_hash: u64,
    /// The tick that the last command came before.
    commanded: u64,
    /// The records up to the last one that led here.
    after: Count,
    cursor: Cursor,
}

/// Records, as a recorder without and one with checks counts them.
#[derive(Clone, Copy, Default, PartialEq)]
struct Count {
    plain: u64,
    checked: u64,
}

impl Journal {
    /// Records the start as it is before any of the game's code has run.
    pub fn new(
        player: Player,
        recorders: Vec<Recorder>,
        services: &Services,
        start: Option<&super::state_file::Start>,
    ) -> Self {
        let (interrupted, muted, mark, written, is_urgent, censor, has_text) = Default::default();
        let mut journal = Self {
            player,
            recorders,
            interrupted,
            muted,
            mark,
            written,
            is_urgent,
            censor,
            has_text,
            arrivals: Vec::new(),
            script_lead: 0,
        };
        let app = &services.app;
        journal.add(&Record::Recording(app.name.clone(), app.version.clone()));
        journal.add(&Record::Seed(app.seed));
        for (name, value) in &app.flags {
            journal.add(&Record::Flag(name.clone(), value.clone()));
        }
        for (layer, name, value) in services.settings.outside_values() {
            let record = if layer == Layer::Shipped { Record::Shipped } else { Record::Setting };
            journal.add(&record(name.to_owned(), value.to_owned()));
        }
        start.inspect(|start| journal.add(&start.record()));
        journal
    }

    /// Has the run begin at `tick`. With `skip`, the recording began earlier.
    pub fn start_at(&mut self, tick: u64, skip: bool) {
        (self.mark.ticks_begun, self.mark.ticks_checked) = (tick, tick);
        if skip {
            self.player.skip_to(tick);
        }
    }

    pub fn begin(&mut self, services: &Services) {
        self.add(&Record::Window(services.window.metrics));
        self.flush();
    }

    /// Whether the last recorder has all of the run so far.
    pub fn is_whole(&self) -> bool {
        self.recorders.last().is_some_and(Recorder::is_recording)
    }

    pub fn here(&self) -> Mark {
        Mark { cursor: self.player.cursor, ..self.mark }
    }

    /// A replay goes back too. A script stands for the devices, which do not.
    pub fn go_to(&mut self, mark: Mark) {
        self.mark = mark;
        if self.player.sealed_ticks.is_some() {
            self.player.cursor = mark.cursor;
        }
    }

    /// Its [events](Self::add_events) must follow.
    pub fn begin_tick(&mut self, arrivals: &[Record]) {
        let mark = self.mark.ticks_begun % MARK_EVERY == MARK_EVERY - 1;
        self.mark.ticks_begun += 1;
        if mark {
            self.add(&Record::Reached);
        }
        arrivals.iter().for_each(|news| self.add(news));
        self.is_urgent |= mark || !arrivals.is_empty();
    }

    /// Journals the events of the tick that has begun, as far as `secrecy` allows. All of a tick's input is
    /// written in one go, so that a journal which is cut short has none of it or all.
    pub fn add_events(&mut self, events: &[Event], is_typing: bool, secrecy: Option<Secrecy>) {
        if self.muted {
            return;
        } else if secrecy >= Some(Secrecy::Picked) && !events.is_empty() {
            let (tick, cause) = (self.mark.ticks_begun - 1, "a secret is being entered");
            return self.recorders.iter_mut().for_each(|recorder| recorder.stop(tick, cause));
        }
        for event in events {
            let is_secret = secrecy >= Some(Secrecy::Typed);
            let is_text =
                matches!(event, Event::Paste(_)) || is_typing && matches!(event, Event::Text(_));
            self.has_text |= is_text && !is_secret;
            self.censor
                .pass(event, is_secret)
                .into_iter()
                .for_each(|it| self.add(&Record::Event(it)));
        }
        if std::mem::take(&mut self.is_urgent) || !events.is_empty() {
            self.flush();
        }
    }

    /// Journals a command that is about to run, or the like, under the tick that comes after it.
    pub fn add_command(&mut self, record: &Record) {
        self.mark.commanded = self.mark.ticks_begun;
        self.add(record);
        self.flush();
    }

    /// Journals the files that were read since the last call.
    pub fn note_files(&mut self, services: &mut Services) {
        if self.muted {
            return;
        }
        for file in services.assets.newly_read.drain(..) {
            self.player.check_asset(&file);
            self.add(&Record::AssetHash(file.0, file.1));
        }
        for (name, contents) in services.data.newly_read.drain(..) {
            self.add(&Record::Data(name, contents));
            self.flush();
        }
    }

    /// Records or compares the state, the first time that it is at rest after a tick.
    pub fn check_state(&mut self, services: &Services) -> Result {
        if std::mem::replace(&mut self.mark.ticks_checked, self.mark.ticks_begun)
            == self.mark.ticks_begun
            || self.muted
        {
            return Ok(());
        }
        let tick = self.mark.ticks_begun - 1;
        let record =
            tick >= self.mark.next_hash && self.recorders.iter().any(|recorder| recorder.checks);
        let compare = self.player.wants_state(tick);
        // A collision only delays the report by a tick.
        let hash = if record || compare { services.state().hash() as u16 } else { 0 };
        if record {
            let nodes: usize = services.screens.bodies().map(|body| body.scene.len()).sum();
            self.mark.next_hash = tick + 1 + (nodes / NODES_PER_HASH) as u64;
            self.add(&Record::StateHash(hash));
        }
        if compare { self.player.check_state(tick, hash) } else { Ok(()) }
    }

    pub fn finish(&mut self, services: &mut Services) -> Result {
        self.note_files(services);
        let mut result = Ok(());
        self.add_at(self.mark.ticks_begun, &Record::End);
        for recorder in self.recorders.drain(..) {
            result = result.and(recorder.finish());
        }
        result
    }

    /// Adds `record` under the last tick that began, or that of a later command.
    fn add(&mut self, record: &Record) {
        let tick = self.mark.ticks_begun.saturating_sub(1).max(self.mark.commanded);
        self.add_at(tick, record);
    }

    fn add_at(&mut self, tick: u64, record: &Record) {
        if self.muted {
            return;
        }
        let after = self.mark.after;
        for recorder in &mut self.recorders {
            if after != self.written {
                recorder.branch(if recorder.checks { after.checked } else { after.plain }, tick);
            }
            recorder.add(tick, record);
        }
        self.written.checked += 1;
        self.written.plain += u64::from(!matches!(record, Record::StateHash(_)));
        self.mark.after = self.written;
    }

    fn flush(&mut self) {
        self.recorders.iter_mut().for_each(Recorder::flush);
    }
}
