//! What a game sees of online play.

use footlight_core::{Error, Meeting, Module, Result, Services, Settings};
use footlight_describe::Internal;
use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

pub(crate) const INPUT_DELAY: (&str, u32) = ("net.input_delay", 3);
pub(crate) const TIMEOUT: (&str, u32) = ("net.timeout_ms", 5000);

pub(crate) type Open = Rc<dyn Fn(&mut Services, &Meeting) -> Result>;

/// The module for online play. Give it to `Game::online`, and find it again in `cx.modules`.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_net::Online;
/// # #[derive(Clone, Debug)] struct Arena { players: usize }
/// # impl Screen for Arena {}
/// let online = Online::new(|game, meeting| {
///     game.screens.push(Arena { players: meeting.players });
///     Ok(())
/// });
///
/// fn on_host_button(cx: &mut Context) {
///     if let Some(online) = cx.modules.get::<Online>() {
///         online.host("7777", 2, "");
///     }
/// }
/// ```
pub struct Online {
    pub(crate) open: Open,
    pub(crate) build: Option<String>,
    pub(crate) menu: Option<String>,
    pub(crate) notices: bool,
    pub(crate) shared: Rc<RefCell<Shared>>,
}

footlight_core::opaque_debug!(Online);

/// How online play is going on this machine. It differs between machines and between runs, so it is
/// for [local screens](footlight_core::LocalScreen) to show, and not for a game's logic.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum OnlineStatus {
    /// No game is online, and no socket is open.
    #[default]
    Offline,
    /// Not all the players are here yet.
    #[non_exhaustive]
    Waiting {
        /// How many are, the host included.
        here: usize,
        /// How many it takes.
        players: usize,
        /// Where this machine listens, if it is the host.
        address: Option<SocketAddr>,
    },
    /// The host has yet to answer.
    Joining,
    /// The game is under way.
    #[non_exhaustive]
    Playing {
        /// Who is at this machine, from 0, which is the host.
        player: usize,
        /// The longest round trip to another player.
        ping: Duration,
        /// Whether the game has stood still for a while, waiting to hear from one.
        stalled: bool,
    },
    /// The game is offline again, because the others have gone. This says how.
    Alone(String),
    /// The game is offline again, or never got online.
    Failed(Error),
}

pub(crate) enum Request {
    Host { address: String, players: usize, choice: String },
    Join(String),
    Leave,
}

/// Between the module and the driver.
#[derive(Default)]
pub(crate) struct Shared {
    pub status: OnlineStatus,
    /// Made since the last tick began or ended. One that a tick makes when it is run again is dropped.
    fresh: Option<Request>,
    due: Option<Request>,
    /// The first that an online tick made, with that tick, which may be a guess.
    pub guessed: Option<(u64, Request)>,
}

impl Shared {
    /// The ticks before `sure` are no guesses.
    pub fn take_request(&mut self, sure: u64) -> Option<Request> {
        let confirmed = self.guessed.take_if(|(tick, _)| *tick < sure).map(|(_, request)| request);
        self.fresh.take().or(self.due.take()).or(confirmed)
    }
}

impl Online {
    /// When all the players are there, each machine closes its screens, goes back to what the game's
    /// setup left, and calls `open`, which pushes the first screen.
    pub fn new(open: impl Fn(&mut Services, &Meeting) -> Result + 'static) -> Self {
        Self { open: Rc::new(open), build: None, menu: None, notices: true, shared: Rc::default() }
    }

    /// Lets all programs that give this `name` play together. By default they must be the same file, byte
    /// for byte. It is for builds of one release for several systems.
    #[must_use]
    pub fn build(self, name: &str) -> Self {
        Self { build: Some(name.to_owned()), ..self }
    }

    /// Makes `action`, such as `pause`, open a menu on this machine alone, from which the player can leave.
    /// The online game never sees that action.
    #[must_use]
    pub fn menu(self, action: &str) -> Self {
        Self { menu: Some(action.to_owned()), ..self }
    }

    /// Shows nothing over the game, for one that has its own local screen for the [`status`](Self::status).
    #[must_use]
    pub fn without_notices(self) -> Self {
        Self { notices: false, ..self }
    }

    /// Listens at `address` until there are `players`, this one included, and then begins. The game stands
    /// still meanwhile. The address is a port, for all of the machine's IPv4 addresses, or `ADDRESS:PORT`.
    /// Every machine gets `choice` in its [`Meeting`].
    pub fn host(&self, address: &str, players: usize, choice: &str) {
        self.ask(Request::Host { address: address.to_owned(), players, choice: choice.to_owned() });
    }

    /// Joins the game at `address`, which is `NAME:PORT` or `ADDRESS:PORT`.
    pub fn join(&self, address: &str) {
        self.ask(Request::Join(address.to_owned()));
    }

    /// Leaves the game or stops waiting, and clears the [`status`](Self::status). A simulated screen runs on
    /// every machine, so if one calls this, all leave once its tick is certain.
    pub fn leave(&self) {
        self.ask(Request::Leave);
    }

    /// How it is going.
    pub fn status(&self) -> OnlineStatus {
        self.shared.borrow().status.clone()
    }

    /// Declares the `[net]` section, keeping any defaults that the game has given. `Game::online` does this.
    #[doc(hidden)]
    pub fn declare_settings(_: Internal, settings: &mut Settings) {
        for (name, default) in [INPUT_DELAY, TIMEOUT] {
            settings.declare_fallback(name, default);
        }
    }

    fn ask(&self, request: Request) {
        self.shared.borrow_mut().fresh = Some(request);
    }

    fn confirm_request(&self, is_real: bool) {
        let Shared { fresh, due, .. } = &mut *self.shared.borrow_mut();
        *due = fresh.take().filter(|_| is_real).or(due.take());
    }
}

impl Module for Online {
    fn tick(&mut self, services: &mut Services) -> Result {
        self.confirm_request(true);
        self.shared.borrow_mut().guessed.take_if(|(tick, _)| *tick >= services.time.run_tick());
        Ok(())
    }

    fn after_tick(&mut self, services: &mut Services) -> Result {
        if services.local_player().is_some() {
            let Shared { fresh, guessed, .. } = &mut *self.shared.borrow_mut();
            *guessed = guessed.take().or(fresh.take().map(|it| (services.time.run_tick() - 1, it)));
        }
        self.confirm_request(!services.is_rerun());
        Ok(())
    }
}
