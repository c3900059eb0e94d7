//! What came of jobs, kept for as long as a tick may send or hear of them again.

use super::Ticket;
use super::state::DataState;
use crate::files::Contents;
use crate::{Error, Result};
use std::collections::{BTreeMap, VecDeque};

/// Starts what the journal calls an outcome. No file has a colon in its name.
const KEY: &str = ":errand:";

/// Names one doing of a job. After a restore, its ticket may be given to another.
#[derive(Clone, Copy)]
pub(crate) struct Claim(pub Ticket, u64);

#[derive(Default)]
pub(super) struct Outcomes {
    sent: BTreeMap<Ticket, Sent>,
    claims: u64,
    /// How many ticks are a recording's.
    sealed_ticks: Option<u64>,
    /// Each with its `heard`, as that was.
    heard: VecDeque<(u64, Ticket)>,
}

#[derive(Default)]
struct Sent {
    /// With the number of its claim, unless it is a recording's.
    fingerprint: Option<(u64, u64)>,
    /// The first tick that has not been told that it is still away.
    untold: u64,
    /// The tick on which the simulation hears of it, and what it hears.
    report: Option<(u64, Result)>,
    /// A count of ticks begun, from which no snapshot needs it.
    heard: u64,
}

fn parse(key: &str, contents: &Contents) -> Option<(Ticket, Sent)> {
    let (tick, number) = key.strip_prefix(KEY)?.split_once('.')?;
    let report = contents.as_ref().map_or_else(
        |error| (0, Err(error.clone())),
        |report| {
            let report = String::from_utf8_lossy(report.as_deref().unwrap_or_default());
            let (tick, error) = report.split_once(' ').unzip();
            let tick = tick.unwrap_or(&report).parse().unwrap_or(0);
            (tick, error.map_or(Ok(()), |error| Err(Error::new(error))))
        },
    );
    let ticket = Ticket(tick.parse().ok()?, number.parse().ok()?);
    Some((ticket, Sent { report: Some(report), ..Sent::default() }))
}

impl Outcomes {
    pub fn of_recording(recorded: &BTreeMap<String, Contents>, sealed_ticks: Option<u64>) -> Self {
        let sent = recorded.iter().filter_map(|(key, contents)| parse(key, contents)).collect();
        Self { sent, sealed_ticks, ..Self::default() }
    }

    /// `None` if the job is not to be done: a recording has its outcome, or its tick is being run again
    /// to the same end, or [silently](super::Outbox::is_silent).
    pub fn claim(
        &mut self,
        ticket: Ticket,
        (fingerprint, is_always_done): (u64, bool),
        is_silent: bool,
    ) -> Option<Claim> {
        let stands = |sent: &Sent| {
            is_silent || sent.fingerprint.is_none_or(|it| it.0 == fingerprint && !is_always_done)
        };
        if self.sent.get(&ticket).is_some_and(stands) {
            return None;
        } else if let Some(end) = self.sealed_ticks.filter(|end| ticket.0 <= *end) {
            // The recorded run ended before it heard the outcome.
            self.sent.insert(ticket, Sent { report: Some((end, Ok(()))), ..Sent::default() });
            return None;
        }
        self.claims += 1;
        let fingerprint = Some((fingerprint, self.claims));
        self.sent.insert(ticket, Sent { fingerprint, ..Sent::default() });
        Some(Claim(ticket, self.claims))
    }

    /// Its tick was a wrong guess, and it was not done.
    pub fn cancel(&mut self, Claim(ticket, _): Claim) {
        self.sent.remove(&ticket);
    }

    /// Has `tick`, or the first one after that is free to, hear `result`. Returns that for the journal.
    pub fn report(
        &mut self,
        claim: Claim,
        tick: u64,
        result: Result,
    ) -> Option<(String, Contents)> {
        let Claim(ticket, number) = claim;
        let sent =
            self.sent.get_mut(&ticket).filter(|it| it.fingerprint.unzip().1 == Some(number))?;
        let tick = tick.max(sent.untold);
        let text =
            result.as_ref().map_or_else(|error| format!("{tick} {error}"), |()| tick.to_string());
        sent.report = Some((tick, result));
        Some((format!("{KEY}{}.{}", ticket.0, ticket.1), Ok(Some(text.as_bytes().into()))))
    }

    /// The outcome, if `tick` is to hear it. The ticks begun have been as many as `furthest`.
    pub fn take(&mut self, ticket: Ticket, tick: u64, furthest: u64) -> Option<Result> {
        let sent = self.sent.get_mut(&ticket)?;
        let (_, result) = sent.report.as_ref().filter(|(due, _)| *due <= tick)?;
        if std::mem::replace(&mut sent.heard, furthest) != furthest {
            self.heard.push_back((furthest, ticket));
        }
        Some(result.clone())
    }

    pub fn note_away(&mut self, ticket: Ticket, tick: u64) {
        self.sent.entry(ticket).and_modify(|sent| sent.untold = sent.untold.max(tick + 1));
    }

    /// Drops those that `state` has heard, as has every snapshot, in which at least `oldest` ticks had begun.
    pub fn tidy(&mut self, state: &DataState, oldest: u64) {
        while let Some((heard, ticket)) = self.heard.pop_front_if(|(heard, _)| *heard <= oldest) {
            if self.sent.get(&ticket).is_some_and(|it| it.heard == heard) && !state.is_away(ticket)
            {
                self.sent.remove(&ticket);
            }
        }
    }

    /// Has the jobs from now on done, though no tick has begun since the recording's last.
    pub fn unseal(&mut self) {
        self.sealed_ticks = None;
    }

    /// Keeps only a recording's, since the tickets are to be counted from 0 again.
    pub fn start_again(&mut self) {
        self.sent.retain(|_, sent| sent.fingerprint.is_none());
        self.heard.clear();
    }
}
