//! Replaces the game's process: with its state kept, or else replayed, or else restarted.

use super::build::Program;
use super::process::Process;
use super::{End, Session, TURN, say};
use footlight::raw::link::{Order, Report, Way};
use std::time::{Duration, Instant};

/// A game that has not finished a frame in this long is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(5);

/// How a new process's try at taking over has gone.
enum Try {
    /// With how its replay has drifted.
    Shown(Process, Option<String>),
    Refused(String),
    /// Its code is at fault, so no other way would do better.
    Crashed(String),
    /// A source has been saved again.
    Outdated,
}

impl Session {
    /// Has `program` take over, or start if no game runs. Returns false if a later save has come first.
    pub(super) fn replace(
        &mut self,
        program: &Program,
        saved: Option<Instant>,
    ) -> Result<bool, End> {
        self.order(&Order::HandOver);
        let stopping = self.await_report(false, |it| (it == Report::Stopping).then_some(()))?;
        let handed = |report| match report {
            Report::HandedOver(obstacle, can_replay) => Some((obstacle, can_replay)),
            _ => None,
        };
        let handed = if stopping.is_some() { self.await_report(true, handed)? } else { None };
        let Some((obstacle, can_replay)) = handed else {
            if let Some(mut stuck) = self.game.take() {
                stuck.kill();
                announce(saved, Way::Restarted, &["the old game did not answer".to_owned()]);
            }
            self.game = Some(self.start(program, &Order::Start(None))?);
            return Ok(true);
        };
        let ways =
            [(Way::Kept, obstacle.is_none()), (Way::Replayed, can_replay), (Way::Restarted, true)];
        let mut notes = Vec::from_iter(obstacle.map(|it| format!("the state was not kept: {it}")));
        for (way, _) in ways.into_iter().filter(|(_, is_open)| *is_open) {
            if way == Way::Restarted {
                self.order(&Order::Close);
                self.await_report(true, |it| (it == Report::Closed).then_some(()))?;
            }
            let problem = match self.try_way(program, way)? {
                Try::Shown(new, drift) => {
                    notes.extend(drift.map(|it| format!("the replay has drifted: {it}")));
                    let line = announce(saved, way, &notes);
                    return self.switch_to(new, line).map(|()| true);
                }
                Try::Refused(cause) if way != Way::Restarted => {
                    let how = if way == Way::Kept { "kept" } else { "replayed" };
                    notes.push(format!("the state was not {how}: {cause}"));
                    continue;
                }
                Try::Refused(cause) | Try::Crashed(cause) => Some(cause),
                Try::Outdated => None,
            };
            problem.iter().for_each(|it| say(format_args!("not reloaded: {it}")));
            if way == Way::Restarted {
                self.let_go();
            }
            let is_done = problem.is_some();
            self.order(&Order::Resume(problem));
            return Ok(is_done);
        }
        Ok(true)
    }

    fn try_way(&mut self, program: &Program, way: Way) -> Result<Try, End> {
        let folder = self.game.as_ref().map(|old| old.folder().to_string_lossy().into_owned());
        let mut new =
            self.start(program, &Order::Start(Some((way, folder.unwrap_or_default()))))?;
        let outcome = loop {
            let status = new.status();
            match (new.report(), status) {
                (Some(Report::Shown(drift)), _) => return Ok(Try::Shown(new, drift)),
                (Some(Report::Refused(cause)), _) => break Try::Refused(cause),
                (Some(Report::Panicked(cause) | Report::Failed(cause)), _) => {
                    break Try::Crashed(cause);
                }
                (_, Some(status)) => {
                    break Try::Crashed(format!("the new build has ended ({status})"));
                }
                // A long replay, or new code that is stuck, gives way to the next save.
                _ if self.sources.is_changed() => {
                    new.kill();
                    break Try::Outdated;
                }
                _ => self.pass(TURN)?,
            }
        };
        self.leaving.push(new);
        Ok(outcome)
    }

    fn switch_to(&mut self, mut new: Process, line: String) -> Result<(), End> {
        self.order(&Order::Leave);
        let words = |report| if let Report::Left(words) = report { Some(words) } else { None };
        // Even if the run is ending, the game is now the new one's to save.
        let words = self.await_report(false, words);
        new.order(&Order::Go(words.as_ref().ok().cloned().flatten(), line));
        self.let_go();
        self.game = Some(new);
        words.map(drop)
    }

    fn let_go(&mut self) {
        self.leaving.extend(self.game.take().map(Process::dismissed));
    }

    /// The first report of the game's that `pick` takes, unless there is no game or it is stuck. If it `may_be_long`, only
    /// another save says that it is.
    fn await_report<T>(
        &mut self,
        may_be_long: bool,
        pick: impl Fn(Report) -> Option<T>,
    ) -> Result<Option<T>, End> {
        let began = Instant::now();
        while let Some(game) = &mut self.game
            && (began.elapsed() < PATIENCE || may_be_long && !self.sources.is_changed())
        {
            match game.report() {
                Some(report) if let Some(picked) = pick(report.clone()) => return Ok(Some(picked)),
                Some(_) => {}
                None => self.pass(TURN)?,
            }
        }
        Ok(None)
    }
}

/// Says how a reload has gone, and returns the same for the game to show.
fn announce(saved: Option<Instant>, way: Way, notes: &[String]) -> String {
    let how = match way {
        Way::Kept => "state kept",
        Way::Replayed => "replayed",
        Way::Restarted => "restarted",
    };
    let milliseconds = saved.map_or(0, |saved| saved.elapsed().as_millis());
    let notes = String::from_iter(notes.iter().map(|note| format!("\n  {note}")));
    let text = format!("reloaded in {milliseconds} ms: {how}{notes}");
    say(&text);
    text
}
