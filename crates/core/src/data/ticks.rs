//! The engine's side of the data folder: what a tick is told, and when its writes leave.

use super::Data;
use super::change::Edit;
use super::outbox::Item;
use super::writer::{Target, Writer};
use crate::journal::Record;
use crate::{Error, ErrorKind, Services, Storage};
use std::sync::Arc;
use std::time::Duration;

/// The ticks between two looks for what no snapshot needs any more, while nothing happens.
const TIDY_EVERY: u64 = 128;

impl Data {
    /// What the next tick of live play is to be told.
    pub(crate) fn news(&self, rate: u32) -> impl Iterator<Item = Record> + use<> {
        let era = self.state.wanted_era(self.next.0, rate).filter(|_| !self.is_scripted);
        let failure = self.writer.failure();
        let is_new = failure.is_some() != self.state.failure.is_some();
        let cause = is_new.then(|| failure.map(|error| error.to_string()).unwrap_or_default());
        era.map(Record::Forget).into_iter().chain(cause.map(Record::Unsaved))
    }

    /// Tells the simulation its `news`, and of the jobs that are done. With `wait`, that is all that
    /// have left.
    pub(crate) fn begin_tick(&mut self, tick: u64, news: &[Record], wait: bool) {
        let begun = tick + 1;
        (self.next.0, self.next.1, self.outbox.ticks_begun) = (begun, 0, begun);
        let (furthest, mut has_changed) = (self.pins.furthest.max(begun), false);
        self.pins.furthest = furthest;
        for record in news {
            match record {
                Record::Forget(era) => {
                    Arc::make_mut(&mut self.state).forget(*era, begun);
                    has_changed = true;
                }
                Record::Unsaved(cause) => {
                    let failure = (!cause.is_empty()).then(|| Error::new(cause));
                    Arc::make_mut(&mut self.state).failure = failure;
                }
                _ => {}
            }
        }
        if wait {
            self.writer.wait(true);
        }
        self.take_reports(tick);
        while let Some(ticket) = self.state.first_away()
            && let Some(outcome) = self.outcomes.take(ticket, tick, furthest)
        {
            Arc::make_mut(&mut self.state).hear(outcome);
            has_changed = true;
        }
        self.state.away().for_each(|ticket| self.outcomes.note_away(ticket, tick));
        if has_changed || tick.is_multiple_of(TIDY_EVERY) {
            let oldest = self.pins.oldest().map_or(begun, |oldest| oldest.min(begun));
            self.readings.tidy(&self.state, furthest, oldest);
            self.outcomes.tidy(&self.state, oldest);
        }
    }

    fn take_reports(&mut self, tick: u64) {
        for (claim, result) in self.writer.take_done() {
            self.newly_read.extend(self.outcomes.report(claim, tick, result));
        }
    }

    /// Goes on in the player's own `storage`, after a replay of what led to it.
    pub(crate) fn leave_recording(
        &mut self,
        storage: Box<dyn Storage>,
        settings_file: Option<(Box<dyn Storage>, String)>,
    ) {
        (self.writer, self.is_scripted) = (Writer::new(storage, settings_file), false);
        self.outcomes.unseal();
        // If the replay went another way, the disk does not have what it wrote.
        self.is_rewound = true;
    }

    /// The player is back, perhaps from another copy of the game.
    pub(crate) fn doubt(&mut self) {
        if !self.state.is_empty() {
            Arc::make_mut(&mut self.state).is_stale = true;
        }
    }

    /// Starts on all that is certain, and returns what of that is for the clipboard.
    fn flush(&mut self) -> Option<String> {
        let mut copied = None;
        self.writer.start(|batch| {
            while let Some(item) = self.outbox.take() {
                match item {
                    Item::Edit(target, edit) => batch.edit(target, edit),
                    Item::Job(claim, job) => batch.job(claim, job),
                    Item::Copy(text) => copied = Some(text),
                }
            }
        });
        copied
    }

    /// Tries again what has failed, if that is due. With `wait`, it returns when all writes have been tried.
    pub(crate) fn end_frame(&mut self, elapsed: Duration, wait: bool) {
        self.writer.retry(elapsed);
        if wait {
            self.writer.wait(false);
        }
    }

    /// Returns when all that has left, or has failed, has been tried. Outcomes are reported as usual.
    pub(crate) fn wait_for_writer(&mut self) {
        self.writer.start(|batch| batch.retry());
        self.writer.wait(true);
    }

    /// Does all that is left to do, before the game exits.
    pub(crate) fn finish(&mut self) {
        self.outbox.unsure = None;
        self.outbox.give_pictures(|_| None);
        self.outbox.take_back(0, drop);
        self.flush();
        self.writer.finish();
        self.take_reports(self.next.0);
        if self.outbox.has_refused {
            log::warn!(
                "what the game wrote as it failed was not saved, since it may be half changed"
            );
        }
    }
}

impl Services {
    /// Says that none of the game's code is halfway through a change, so what it has asked for stands.
    pub(crate) fn commit(&mut self) {
        let outbox = &mut self.data.outbox;
        while let Some((name, value)) = self.settings.unsaved.pop_first() {
            outbox.add(Item::Edit(Target::Settings, Edit::Key(name, Some(value))));
        }
        self.window.copied.take().into_iter().for_each(|text| outbox.add(Item::Copy(text)));
        outbox.commit();
    }

    /// Says that `error` has stopped the game's code halfway. Nothing that it writes from here on is
    /// saved, nor after a panic what it has written since the last [commit](Self::commit).
    pub(crate) fn interrupt(&mut self, error: ErrorKind) {
        if error != ErrorKind::Panicked {
            self.commit();
        }
        self.data.outbox.close();
    }

    /// Drops all that the game has asked for since it was last at rest.
    pub(crate) fn drop_unsure(&mut self) {
        self.commit();
        self.data.outbox.drop_unsure(|claim| self.data.outcomes.cancel(claim));
    }

    /// Commits, and sends off all that is certain. Returns what of that is for the clipboard.
    pub(crate) fn flush(&mut self) -> Option<String> {
        self.commit();
        self.data.flush()
    }
}
