//! `--check-determinism`: runs every few ticks a second time, and compares.

use super::snapshot::Step;
use super::{Engine, Snapshot};
use crate::state::Transcript;
use crate::{Error, Result};

/// Ticks that are run again in one go. What a snapshot misses may take a few to show.
const SPAN: usize = 8;

#[derive(Default)]
pub(super) struct Checker {
    /// The ticks that have been run only once.
    unchecked: Vec<Unchecked>,
    /// What the tick that is under way started from, unless that is how the last one ended.
    before: Option<Snapshot>,
    /// Something other than a tick may have changed the game since the last one.
    pub disturbed: bool,
}

struct Unchecked {
    before: Option<Snapshot>,
    step: Step,
    outcome: Transcript,
}

impl Engine {
    pub(super) fn prepare_check(&mut self) {
        if self.rewind.checker.as_ref().is_some_and(|it| it.disturbed || it.unchecked.is_empty()) {
            let before = Some(self.snapshot());
            self.rewind.checker =
                self.rewind.checker.take().map(|it| Checker { before, disturbed: false, ..it });
        }
    }

    /// Notes the outcome of the tick that has just come to rest.
    pub(super) fn check_tick(&mut self, step: &Step) -> Result {
        let at_limit = self.is_at_limit();
        let (services, Some(checker)) = (&self.services, &mut self.rewind.checker) else {
            return Ok(());
        };
        if checker.before.is_some() || !checker.unchecked.is_empty() {
            let (before, outcome) = (checker.before.take(), Transcript::of(&services.state()));
            checker.unchecked.push(Unchecked { before, step: step.clone(), outcome });
        }
        let is_last = at_limit || services.app.exit_code.is_some() || services.screens.is_empty();
        if is_last || checker.unchecked.len() >= SPAN { self.check_span() } else { Ok(()) }
    }

    /// Checks the ticks that are left, at any time between two.
    pub(super) fn finish_check(&mut self) -> Result {
        if self.rewind.checker.as_ref().is_some_and(|checker| !checker.unchecked.is_empty()) {
            let now = self.snapshot();
            self.check_span()?;
            self.go_back_to(&now);
        }
        Ok(())
    }

    /// The game goes on from the second run.
    fn check_span(&mut self) -> Result {
        let Some(checker) = &mut self.rewind.checker else { return Ok(()) };
        let (span, exit_code) =
            (std::mem::take(&mut checker.unchecked), self.services.app.exit_code);
        for Unchecked { before, step, outcome } in &span {
            before.iter().for_each(|before| self.go_back_to(before));
            let difference = match self.repeat(step) {
                Ok(()) => {
                    let again = Transcript::of(&self.services.state());
                    outcome.difference(&again, ["first", "again"])
                }
                Err(error) => Some(format!("  it failed only the second time: {error}")),
            };
            if let Some(difference) = difference {
                return Err(diverged(step.tick, &difference));
            }
        }
        match span.last().filter(|_| exit_code != self.services.app.exit_code) {
            Some(last) => Err(diverged(last.step.tick, "  it quit in only one of the two")),
            None => Ok(()),
        }
    }
}

fn diverged(tick: u64, how: &str) -> Error {
    Error::diverged(format_args!(
        "tick {tick} is not deterministic: run again on the same input, it ended differently\n\
             {how}\n\
             Look for a clock, a static, a `HashMap`'s order, or state shared through an `Arc` or `Rc`."
    ))
}
