//! The engine's driver: offline, then the lobby, then the session, then offline again.

use crate::OnlineStatus;
use crate::lobby::{Hosting, Joining, Progress};
use crate::online::{Open, Request, Shared, TIMEOUT};
use crate::packet::Terms;
use crate::sample::Actions;
use crate::session::{End, Session};
use footlight_core::{Error, Meeting, Result, Services, TickControl, TickDriver};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

pub(crate) struct Driver {
    open: Open,
    build: Option<String>,
    shared: Rc<RefCell<Shared>>,
    stage: Stage,
    /// What an error in the lobby starts with.
    failing: String,
    /// Games that were hosted, so that each has another seed.
    hosted: u64,
}

enum Stage {
    Offline,
    Hosting(Box<Hosting>),
    Joining(Box<Joining>),
    Playing(Box<Session>),
}

impl Driver {
    pub fn new(open: Open, build: Option<String>, shared: Rc<RefCell<Shared>>) -> Self {
        Self { open, build, shared, stage: Stage::Offline, failing: String::new(), hosted: 0 }
    }

    fn start(&mut self, control: &TickControl<'_>, request: Request) -> Result<Stage> {
        let (game, build) = (control.services(), self.build.as_deref());
        match request {
            Request::Host { .. } | Request::Join(_) if cfg!(target_family = "wasm") => {
                self.failing = "cannot play online".to_owned();
                Err(Error::new("a browser has no UDP"))
            }
            Request::Host { address, players, choice } => {
                self.failing = format!("cannot host at `{address}`");
                Actions::new(&game.settings)?;
                let terms = Terms::of(game, players, choice, game.app.seed() ^ self.hosted);
                self.hosted += 1;
                Ok(Stage::Hosting(Hosting::new(control, build, &address, terms)?.into()))
            }
            Request::Join(address) => {
                self.failing = format!("cannot join `{address}`");
                Ok(Stage::Joining(Joining::new(control, build, &address)?.into()))
            }
            Request::Leave => Ok(Stage::Offline),
        }
    }

    /// A turn in the lobby.
    fn gather(&mut self, control: &mut TickControl<'_>, timeout: Duration) -> Result {
        // What is pressed here is not for the game.
        control.take_input();
        let progress = match &mut self.stage {
            Stage::Hosting(hosting) => hosting.poll(timeout)?,
            Stage::Joining(joining) => joining.poll(timeout)?,
            Stage::Offline | Stage::Playing(_) => return Ok(()),
        };
        match progress {
            Progress::Waiting(status) => self.report(status),
            Progress::Complete(party) => {
                let actions = Actions::new(&control.services().settings)?;
                self.stage = Stage::Playing(Session::begin(control, party, actions)?.into());
            }
        }
        Ok(())
    }

    fn stop(&mut self, control: &mut TickControl<'_>, end: End) -> Result {
        if let Stage::Playing(session) = std::mem::replace(&mut self.stage, Stage::Offline) {
            session.close(control)?;
            self.shared.borrow_mut().guessed = None;
        }
        self.report(match &end {
            End::Finished => OnlineStatus::Offline,
            End::Alone(how) => OnlineStatus::Alone(how.clone()),
            End::Failed(error) => OnlineStatus::Failed(error.clone()),
        });
        match end {
            // No one is there to read a notice.
            End::Failed(error) if control.is_headless() => return Err(error),
            End::Failed(error) => log::error!("{error}"),
            _ => {}
        }
        Ok(())
    }

    fn report(&self, status: OnlineStatus) {
        self.shared.borrow_mut().status = status;
    }
}

impl TickDriver for Driver {
    fn drive(&mut self, control: &mut TickControl<'_>) -> Result<bool> {
        let sure =
            if let Stage::Playing(session) = &self.stage { session.final_tick() } else { u64::MAX };
        let request =
            self.shared.borrow_mut().take_request(sure).filter(|_| !control.is_replaying());
        let mut gathered = Ok(());
        if let Some(request) = request {
            self.stop(control, End::Finished)?;
            gathered = self.start(control, request).map(|stage| self.stage = stage);
        }
        if gathered.is_ok() && matches!(self.stage, Stage::Offline) {
            return Ok(false);
        }
        let (tick, settings) = (control.services().time.run_tick(), &control.services().settings);
        let timeout = Duration::from_millis(settings.get(TIMEOUT.0, TIMEOUT.1).into());
        let end = if let Stage::Playing(session) = &mut self.stage {
            let end = session.turn(control, timeout)?;
            self.shared.borrow_mut().status = session.status();
            end
        } else {
            let gathered = gathered.and_then(|()| self.gather(control, timeout));
            gathered.err().map(|error| End::Failed(error.context(&self.failing)))
        };
        if let Some(end) = end {
            self.stop(control, end)?;
        } else if control.is_headless() && control.services().time.run_tick() == tick {
            // Nothing else keeps a headless run from spinning while it waits.
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(!matches!(self.stage, Stage::Offline))
    }

    fn open(&self, services: &mut Services, meeting: &Meeting) -> Result {
        (self.open)(services, meeting)
    }
}
