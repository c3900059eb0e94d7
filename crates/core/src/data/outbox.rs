//! All that the game has asked of the world outside, waiting until it is sure to stand.

use super::change::Edit;
use super::outcomes::Claim;
use super::writer::Target;
use super::{Job, Subject};
use footlight_draw::Pixels;
use std::collections::VecDeque;

pub(crate) enum Item {
    Edit(Target, Edit),
    Job(Claim, Job),
    /// For the clipboard.
    Copy(String),
}

#[derive(Default)]
pub(crate) struct Outbox {
    /// Each with the ticks that had begun, while the last of those is only a guess.
    items: VecDeque<(Option<u64>, Item)>,
    /// How many at the end were added by code that has yet to return.
    uncommitted: usize,
    pub(super) ticks_begun: u64,
    /// The tick that is running may be taken back.
    pub is_guessing: bool,
    /// Ticks are being passed over, and must leave no mark outside.
    pub is_silent: bool,
    /// The game's code was stopped halfway, so its state cannot be trusted from here on.
    pub is_closed: bool,
    /// The game is one that does not count, such as a lap of a loop, so not even its jobs are done.
    pub is_muted: bool,
    /// Under an overseer, how many at the end were added since the game was last at rest. Those wait, since a
    /// failure would take them back.
    pub unsure: Option<usize>,
    /// Whether being closed has kept anything from being written.
    pub(super) has_refused: bool,
}

impl Outbox {
    pub(super) fn add(&mut self, item: Item) {
        // A job that is new to a silent tick is a script's.
        if self.is_closed {
            self.has_refused = true;
        } else if !self.is_muted && (!self.is_silent || matches!(item, Item::Job(..))) {
            self.items.push_back((self.is_guessing.then_some(self.ticks_begun), item));
            self.uncommitted += 1;
            self.unsure = self.unsure.map(|unsure| unsure + 1);
        }
    }

    /// Says that the game's state is whole, and was when it asked for all that is here.
    pub(super) fn commit(&mut self) {
        self.uncommitted = 0;
    }

    /// Takes no more, and drops what is not committed.
    pub(super) fn close(&mut self) {
        self.has_refused |= self.uncommitted > 0;
        self.items.truncate(self.items.len() - std::mem::take(&mut self.uncommitted));
        self.is_closed = true;
    }

    /// Drops the [`unsure`](Self::unsure), and gives `cancel` their jobs.
    pub(super) fn drop_unsure(&mut self, mut cancel: impl FnMut(Claim)) {
        let unsure = self.unsure.as_mut().map_or(0, std::mem::take);
        for (_, item) in self.items.drain(self.items.len().saturating_sub(unsure)..) {
            if let Item::Job(claim, _) = item {
                cancel(claim);
            }
        }
        self.uncommitted = 0;
    }

    /// Says that the first `ticks` are no longer guesses.
    pub fn confirm(&mut self, ticks: u64) {
        self.items.iter_mut().for_each(|(guess, _)| _ = guess.take_if(|begun| *begun <= ticks));
    }

    /// Drops the guesses after the first `ticks`, and gives `cancel` their jobs.
    pub(super) fn take_back(&mut self, ticks: u64, mut cancel: impl FnMut(Claim)) {
        self.items.retain(|(guess, item)| {
            let stands = guess.is_none_or(|begun| begun <= ticks);
            if let (false, Item::Job(claim, _)) = (stands, item) {
                cancel(*claim);
            }
            stands
        });
        self.uncommitted = 0;
    }

    /// The next item, unless it is a guess or still wants its picture or its capture.
    pub(super) fn take(&mut self) -> Option<Item> {
        let is_ready = |(guess, item): &mut (Option<u64>, Item)| {
            let waits = |it: &Job| {
                it.subject.is_some() || it.capture.as_ref().is_some_and(|it| !it.is_taken())
            };
            guess.is_none() && !matches!(item, Item::Job(_, job) if waits(job))
        };
        let is_sure = self.items.len() > self.unsure.unwrap_or(0);
        self.items.pop_front_if(|item| is_sure && is_ready(item)).map(|(_, item)| item)
    }

    /// Those for the data folder, each with its file.
    pub(super) fn edits(&self) -> impl Iterator<Item = (&str, &Edit)> {
        self.items.iter().filter_map(|(_, item)| match item {
            Item::Edit(Target::File(name), edit) => Some((&**name, edit)),
            _ => None,
        })
    }

    /// Gives each job that wants a picture the one that `take` makes of its subject.
    pub fn give_pictures(&mut self, mut take: impl FnMut(Subject) -> Option<Pixels>) {
        for (_, item) in &mut self.items {
            if let Item::Job(_, job) = item
                && let Some(subject) = job.subject.take()
            {
                job.picture = take(subject);
            }
        }
    }

    pub fn wants_pictures(&self) -> bool {
        let wants = |item: &Item| matches!(item, Item::Job(_, Job { subject: Some(_), .. }));
        self.items.iter().any(|(_, item)| wants(item))
    }
}
