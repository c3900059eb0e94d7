//! Carries out the tool's orders between frames, and keeps the notice up to date.

use super::{BELONGINGS, Belongings, STATE, panics, read, write};
use crate::engine::Inspector;
use crate::platform::SystemWindow;
use crate::{ErrorKind, Event, Result};
use footlight_core::{Handoff, Marks, Overseer, Oversight};
use footlight_platform::Spot;
use footlight_platform::link::{Link, Order, Report, Way};
use footlight_tools::ReloadNotice;
use std::rc::Rc;
use std::sync::mpsc::TryRecvError;

/// Seconds for which a line of news stays, and more for each of its characters.
const NEWS: (f32, f32) = (1.0, 0.04);

/// The input that a process had after it froze, and where its window was last.
type LastWords = (Vec<Event>, Option<Spot>);

pub(super) struct Attendant {
    link: Rc<Link>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// It is taking over, and its window is hidden.
    Arriving(Way),
    /// Its window shows, and is to be drawn once more.
    Revealed,
    /// It waits for the earlier process to leave.
    Shown,
    Playing,
    /// It is to hand over when it is at rest.
    Stopping,
    /// It has closed or left, and stays until the tool lets go of it.
    Gone,
}

impl Attendant {
    pub fn new(link: Rc<Link>, way: Option<Way>) -> Self {
        Self { link, stage: way.map_or(Stage::Playing, Stage::Arriving) }
    }

    fn obey(&mut self, game: &mut Oversight<'_>, order: Order) {
        match order {
            Order::Start(_) => {}
            Order::Building => tell(game, |it| it.news = Some(("Building…".to_owned(), f32::MAX))),
            Order::Resume(problem) => {
                tell(game, |it| (it.problem, it.news) = (problem, None));
                game.thaw();
                if self.stage == Stage::Stopping {
                    self.stage = Stage::Playing;
                }
            }
            Order::HandOver => {
                self.link.report(&Report::Stopping);
                self.stage = Stage::Stopping;
            }
            Order::Close => {
                game.close();
                self.stage = Stage::Gone;
                self.link.report(&Report::Closed);
            }
            Order::Leave => {
                let words: LastWords = (game.late_events(), spot(game));
                game.retire();
                self.stage = Stage::Gone;
                self.link.report(&Report::Left(write(&words).unwrap_or_default()));
            }
            Order::Go(words, line) => {
                let words = words.and_then(|words| read::<LastWords>(words).ok());
                let (events, spot) = words.unwrap_or_default();
                game.frame::<SystemWindow>().into_iter().for_each(|it| it.take_spot(spot));
                events.into_iter().for_each(|event| game.engine().services_mut().send(event));
                let seconds = NEWS.0 + NEWS.1 * line.len() as f32;
                tell(game, |it| it.news = Some((line, seconds)));
                game.thaw();
                self.stage = Stage::Playing;
            }
        }
    }

    fn hand_over(&self, game: &mut Oversight<'_>, handoff: Handoff) -> Result<Report> {
        let Handoff { state, can_replay, carried } = handoff;
        let inspector = game.engine().local::<Inspector>().map(Inspector::view);
        let belongings = write(&Belongings { carried, spot: spot(game), inspector })?;
        // Neither outlasts the run, and the next process starts only once both are whole.
        std::fs::write(self.link.folder.join(BELONGINGS), belongings)?;
        if let Ok(state) = &state {
            std::fs::write(self.link.folder.join(STATE), state)?;
        } else if can_replay {
            tell(game, |it| it.news = Some(("Replaying…".to_owned(), f32::MAX)));
        }
        Ok(Report::HandedOver(state.err().map(|error| error.to_string()), can_replay))
    }

    /// A game that cannot get to where the old one stands leaves that one be.
    fn arrive(&mut self, game: &mut Oversight<'_>, way: Way) {
        match game.fault().filter(|_| !game.has_good_tick() && way != Way::Restarted) {
            Some(error) => {
                self.link.report(&match error.kind() {
                    ErrorKind::Panicked => Report::Panicked(panics::placed(error)),
                    _ => Report::Refused(error.to_string()),
                });
                game.retire();
                game.quit();
            }
            None if game.is_frozen() || game.fault().is_some() => {
                game.frame::<SystemWindow>().into_iter().for_each(SystemWindow::reveal);
                self.stage = Stage::Revealed;
            }
            None => {}
        }
    }
}

impl Overseer for Attendant {
    fn before(&mut self, game: &mut Oversight<'_>) {
        loop {
            match self.link.order() {
                Ok(order) => self.obey(game, order),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    // Until it goes, the game is still the earlier process's to save.
                    if !matches!(self.stage, Stage::Playing | Stage::Stopping) {
                        game.retire();
                    }
                    return game.quit();
                }
            }
        }
        if self.stage == Stage::Stopping
            && let Some(handoff) = game.hand_over()
        {
            let report = self.hand_over(game, handoff);
            let failed = |error: crate::Error| Report::HandedOver(Some(error.to_string()), false);
            self.link.report(&report.unwrap_or_else(failed));
            self.stage = Stage::Playing;
        }
        take_keys(game);
        // A loop with no clock would otherwise take a whole core from the compiler.
        if (game.is_frozen() || game.fault().is_some()) && game.engine().frame_interval().is_zero()
        {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    fn after(&mut self, game: &mut Oversight<'_>) {
        match self.stage {
            Stage::Arriving(way) => self.arrive(game, way),
            Stage::Revealed => {
                self.link.report(&Report::Shown(game.drift().map(str::to_owned)));
                self.stage = Stage::Shown;
            }
            _ => {}
        }
        show_progress(game);
    }
}

fn spot(game: &mut Oversight<'_>) -> Option<Spot> {
    game.frame::<SystemWindow>().map(|window| window.spot())
}

fn tell(game: &mut Oversight<'_>, change: impl FnOnce(&mut ReloadNotice)) {
    game.engine().local_mut().map(change);
}

fn take_keys(game: &mut Oversight<'_>) {
    let (mut goes_on, mut marks) = (false, false);
    tell(game, |it| (goes_on, marks) = (std::mem::take(&mut it.wants_to_go_on), it.wants_mark));
    if goes_on {
        game.go_on();
        // The next fault may come in this very frame.
        tell(game, |it| it.fault = None);
    }
    if marks && game.mark() {
        tell(game, |it| it.wants_mark = false);
    }
    if let Some(node) = game.engine().local::<Inspector>().and_then(Inspector::selected) {
        game.follow(node);
    }
}

fn show_progress(game: &mut Oversight<'_>) {
    let rate = game.engine().services().time.rate() as f32;
    let seconds = |ticks: u64| ticks as f32 / rate;
    let (marks, trail) = match game.marks() {
        Marks::None => (None, None),
        Marks::Start(ago) => {
            (Some(format!("Marking {:.1} s. F3 marks the end.", seconds(ago))), None)
        }
        Marks::Both(at, ticks, trail) => {
            let hint = if trail.node.is_some() { "" } else { " For a trail, select a node (F12)." };
            let (at, length) = (seconds(at), seconds(ticks));
            (
                Some(format!("Looping {at:.1} of {length:.1} s. F3 stops.{hint}")),
                Some(trail.clone()),
            )
        }
    };
    let (fault, can_go_on) = (game.fault().cloned(), game.has_good_tick());
    tell(game, |notice| {
        (notice.marks, notice.trail) = (marks, trail);
        notice.fault = fault.map(|error| {
            notice.fault.take().unwrap_or_else(|| {
                let text = panics::placed(&error);
                log::error!("{text}");
                (text, can_go_on)
            })
        });
    });
}
