//! The engine's side of the journal: what it writes, and when it checks a replay.

use crate::journal::{Player, Record};
use crate::{Event, Layer, Recorder, Result, Services};
use std::fmt::{self, Write};
use xxhash_rust::xxh3::Xxh3Default;

/// Ticks between marks of progress, which bounds what a killed run's replay loses.
const MARK_EVERY: u64 = 100;
/// Each time this many more nodes are in the game, one more tick passes between hashes, which keeps
/// the cost of recording flat.
const NODES_PER_HASH: usize = 2000;

pub(super) struct Tape {
    pub player: Player,
    recorders: Vec<Recorder>,
    /// Includes a tick that is running, or that failed.
    pub ticks_begun: u64,
    /// The player closed the window on a replay.
    pub interrupted: bool,
    /// The ticks whose states have had their chance to be hashed.
    ticks_checked: u64,
    next_hash: u64,
    /// The tick that the last command came before.
    commanded: u64,
}

impl Tape {
    /// Records the start as it is before any of the game's code has run.
    pub fn new(player: Player, recorders: Vec<Recorder>, services: &Services) -> Self {
        let mut tape = Self {
            player,
            recorders,
            ticks_begun: 0,
            interrupted: false,
            ticks_checked: 0,
            next_hash: 0,
            commanded: 0,
        };
        let app = &services.app;
        tape.add(&Record::Recording(app.name.clone(), app.version.clone()));
        tape.add(&Record::Seed(app.seed));
        for (name, value) in &app.flags {
            tape.add(&Record::Flag(name.clone(), value.clone()));
        }
        for (layer, name, value) in services.settings.outside_values() {
            let record = if layer == Layer::Shipped { Record::Shipped } else { Record::Setting };
            tape.add(&record(name.to_owned(), value.to_owned()));
        }
        tape
    }

    pub fn begin(&mut self, services: &Services) {
        self.add(&Record::Window(services.window.metrics));
        self.flush();
    }

    pub fn begin_tick(&mut self, services: &mut Services, arrivals: Vec<Record>, events: &[Event]) {
        let mark = self.ticks_begun % MARK_EVERY == MARK_EVERY - 1;
        let urgent = mark || !events.is_empty() || !arrivals.is_empty();
        self.ticks_begun += 1;
        if mark {
            self.add(&Record::Reached);
        }
        arrivals.iter().for_each(|news| self.add(news));
        events.iter().for_each(|event| self.add(&Record::Event(event.clone())));
        self.note_files(services);
        if urgent {
            self.flush();
        }
    }

    /// Journals a command that is about to run, under the tick that comes after it.
    pub fn add_command(&mut self, line: &str) {
        self.commanded = self.ticks_begun;
        self.add(&Record::Command(line.to_owned()));
        self.flush();
    }

    /// Journals the files that were read since the last call.
    pub fn note_files(&mut self, services: &mut Services) {
        for file in services.assets.newly_read.drain(..) {
            self.player.check_asset(&file);
            self.add(&Record::AssetHash(file.0, file.1));
        }
        for (name, contents) in services.data.newly_read.drain(..) {
            if contents != Ok(None) {
                self.add(&Record::Data(name, contents));
                self.flush();
            }
        }
    }

    /// Records or compares the state, the first time that it is at rest after a tick.
    pub fn check_state(&mut self, services: &Services) -> Result {
        if std::mem::replace(&mut self.ticks_checked, self.ticks_begun) == self.ticks_begun {
            return Ok(());
        }
        let tick = self.ticks_begun - 1;
        let record =
            tick >= self.next_hash && self.recorders.iter().any(|recorder| recorder.checks);
        let compare = self.player.wants_state(tick);
        let hash = if record || compare { hash_state(services) } else { 0 };
        if record {
            let nodes: usize = services.screens.bodies().map(|body| body.scene.len()).sum();
            self.next_hash = tick + 1 + (nodes / NODES_PER_HASH) as u64;
            self.add(&Record::StateHash(hash));
        }
        if compare { self.player.check_state(tick, hash) } else { Ok(()) }
    }

    pub fn finish(&mut self, services: &mut Services) -> Result {
        self.note_files(services);
        let mut result = Ok(());
        for mut recorder in self.recorders.drain(..) {
            recorder.add(self.ticks_begun, &Record::End);
            result = result.and(recorder.finish());
        }
        result
    }

    /// Adds `record` under the last tick that began, or that of a later command.
    fn add(&mut self, record: &Record) {
        let tick = self.ticks_begun.saturating_sub(1).max(self.commanded);
        self.recorders.iter_mut().for_each(|recorder| recorder.add(tick, record));
    }

    fn flush(&mut self) {
        self.recorders.iter_mut().for_each(Recorder::flush);
    }
}

/// Of all that the simulation's state prints. A collision only delays the report by a tick.
fn hash_state(services: &Services) -> u16 {
    struct Hashing(Xxh3Default);

    impl Write for Hashing {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.update(text.as_bytes());
            Ok(())
        }
    }

    let mut hashing = Hashing(Xxh3Default::new());
    // An error could only come from a game's own `Debug`, and would come on every run alike.
    let _ = write!(hashing, "{:?}", (&services.rng, &services.cosmetic_rng, &services.resources));
    services.screens.bodies().for_each(|body| _ = write!(hashing, "{body:?}"));
    hashing.0.digest() as u16
}
