//! Gathering the players, up to the moment when the game begins.

use crate::identity::Identity;
use crate::online::INPUT_DELAY;
use crate::packet::{Body, Packet, Refusal, Terms};
use crate::wire::{Peer, Wire};
use crate::{LONGEST_DELAY, MOST_PLAYERS, OnlineStatus};
use footlight_core::MenuControl;
use footlight_core::{Error, Meeting, Metrics, Result, Services, TickControl};
use glam::UVec2;
use std::hash::{BuildHasher, RandomState};
use std::net::ToSocketAddrs;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const HELLO_EVERY: Duration = Duration::from_millis(100);

pub(crate) enum Progress {
    Waiting(OnlineStatus),
    Complete(Party),
}

/// All that a game needs to begin.
pub(crate) struct Party {
    pub wire: Wire,
    /// By player. One who has joined knows only the host.
    pub peers: Vec<Option<Peer>>,
    pub player: usize,
    pub terms: Terms,
}

/// Work on another thread, so that frames go on.
struct Task<T>(Option<JoinHandle<Result<T>>>);

impl<T: Send + 'static> Task<T> {
    fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<Self> {
        Ok(Self(Some(std::thread::Builder::new().name("online".into()).spawn(work)?)))
    }

    /// Gives its result once.
    fn poll(&mut self) -> Result<Option<T>> {
        let done = self.0.take_if(|thread| thread.is_finished());
        let panicked = |_| Err(Error::new("reading the game's files panicked"));
        done.map(|thread| thread.join().unwrap_or_else(panicked)).transpose()
    }
}

pub(crate) struct Hosting {
    /// `None` once the party has it.
    wire: Option<Wire>,
    hashing: Task<Identity>,
    identity: Option<Identity>,
    terms: Terms,
    guests: Vec<Peer>,
    /// Each is logged once, though it asks many times.
    last_refused: Option<Peer>,
}

impl Hosting {
    pub fn new(
        control: &TickControl<'_>,
        build: Option<&str>,
        address: &str,
        mut terms: Terms,
    ) -> Result<Self> {
        if !(2..=MOST_PLAYERS).contains(&terms.players.into()) {
            return Err(Error::usage(format_args!("a game is for 2 to {MOST_PLAYERS} players")));
        }
        terms.keep_shared_settings();
        if Packet::encode(true, 0, &Body::Start { you: 1, terms: terms.clone() }).is_none() {
            return Err(Error::new(
                "the choice and the game's settings are limited to 8,000 bytes",
            ));
        }
        let wire = Wire::listen(address)?;
        wire.address().inspect(|address| log::info!("hosting at {address}"));
        let hashing = Task::start(Identity::prepare(control, build))?;
        let (identity, guests, last_refused) = Default::default();
        Ok(Self { wire: Some(wire), hashing, identity, terms, guests, last_refused })
    }

    pub fn poll(&mut self, timeout: Duration) -> Result<Progress> {
        self.identity = self.identity.or(self.hashing.poll()?);
        let wire = self.wire.take().ok_or_else(|| Error::new("the game has begun"))?;
        let players = usize::from(self.terms.players);
        for (from, body) in wire.receive() {
            let seat = self.guests.iter().position(|guest| guest.is(&from));
            let refusal = match (body, self.identity, seat) {
                (Some(Body::Bye), _, Some(seat)) => {
                    self.guests.remove(seat);
                    continue;
                }
                (Some(Body::Hello(_)), _, Some(seat)) => {
                    self.guests[seat] = from;
                    None
                }
                (Some(Body::Hello(_)), None, _) => None,
                (Some(Body::Hello(theirs)), Some(own), _) => match () {
                    () if theirs.build != own.build => Some(Refusal::Build),
                    () if theirs.assets != own.assets => Some(Refusal::Assets),
                    () if self.guests.len() + 1 == players => Some(Refusal::Full),
                    () => {
                        log::info!("{} has joined", from.address);
                        self.guests.push(from);
                        None
                    }
                },
                (None, ..) => Some(Refusal::Build),
                _ => continue,
            };
            if let Some(refusal) = refusal
                && self.last_refused.replace(from).is_none_or(|last| !last.is(&from))
            {
                log::info!("told {} that {}", from.address, refusal.explain());
            }
            let (here, players) = (self.guests.len() as u8 + 1, self.terms.players);
            wire.send(&from, &refusal.map_or(Body::Waiting { here, players }, Body::Refused));
        }
        self.guests.retain(|guest| guest.heard.elapsed() < timeout);
        let (here, address) = (self.guests.len() + 1, wire.address());
        if here < players {
            self.wire = Some(wire);
            return Ok(Progress::Waiting(OnlineStatus::Waiting { here, players, address }));
        }
        let peers = [None].into_iter().chain(self.guests.drain(..).map(Some)).collect();
        Ok(Progress::Complete(Party { wire, peers, player: 0, terms: self.terms.clone() }))
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some(wire) = &self.wire {
            self.guests.iter().for_each(|guest| wire.send_last(guest, &Body::Bye));
        }
    }
}

pub(crate) struct Joining {
    preparing: Task<(Wire, Peer, Identity)>,
    line: Option<(Wire, Peer, Identity)>,
    said_hello: Option<Instant>,
    status: OnlineStatus,
}

impl Joining {
    pub fn new(control: &TickControl<'_>, build: Option<&str>, address: &str) -> Result<Self> {
        let address = address.trim().to_owned();
        if address.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
            return Err(Error::usage("expected ADDRESS:PORT"));
        }
        let identity = Identity::prepare(control, build);
        let preparing = Task::start(move || {
            // A host that gave only a port listens on IPv4.
            let host = address.to_socket_addrs()?.min_by_key(|address| address.is_ipv6());
            let (host, identity) = (host.ok_or_else(|| Error::new("no such name"))?, identity()?);
            Ok((Wire::towards(host)?, Peer::new(host, RandomState::new().hash_one(())), identity))
        })?;
        Ok(Self { preparing, line: None, said_hello: None, status: OnlineStatus::Joining })
    }

    pub fn poll(&mut self, timeout: Duration) -> Result<Progress> {
        self.line = self.line.take().or(self.preparing.poll()?);
        let Some((wire, host, identity)) = &mut self.line else {
            return Ok(Progress::Waiting(OnlineStatus::Joining));
        };
        let mut start = None;
        for (from, body) in wire.receive() {
            if !from.is(host) {
                continue;
            }
            *host = from;
            match body.unwrap_or(Body::Refused(Refusal::Build)) {
                Body::Refused(refusal) => return Err(Error::new(refusal.explain())),
                Body::Bye => return Err(Error::new("the host has stopped waiting")),
                Body::Waiting { here, players } => {
                    let (here, players) = (here.into(), players.into());
                    self.status = OnlineStatus::Waiting { here, players, address: None };
                }
                Body::Start { you, terms } if terms.are_valid_for(you) => {
                    start = Some((you, terms))
                }
                _ => {}
            }
        }
        if self.said_hello.is_none_or(|last| last.elapsed() >= HELLO_EVERY) {
            wire.send(host, &Body::Hello(*identity));
            self.said_hello = Some(Instant::now());
        }
        if host.heard.elapsed() > timeout {
            return Err(Error::new("the host does not answer; is its UDP port open?"));
        }
        let line = self.line.take_if(|_| start.is_some());
        let Some(((you, mut terms), (wire, host, _))) = start.zip(line) else {
            return Ok(Progress::Waiting(self.status.clone()));
        };
        terms.keep_shared_settings();
        Ok(Progress::Complete(Party { wire, peers: vec![Some(host)], player: you.into(), terms }))
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        self.line.iter().for_each(|(wire, host, _)| wire.send_last(host, &Body::Bye));
    }
}

impl Refusal {
    fn explain(self) -> &'static str {
        match self {
            Self::Build => "the host has another build of the game, or another tick rate",
            Self::Assets => "the host has other assets",
            Self::Full => "the game is full",
        }
    }
}

impl Terms {
    /// What the host `game` offers.
    pub fn of(game: &Services, players: usize, choice: String, seed: u64) -> Self {
        let (settings, Metrics { size, scale, .. }) = (&game.settings, game.window.metrics());
        let value = |name: &str| (name.to_owned(), settings.get(name, String::new()));
        Self {
            players: players.try_into().unwrap_or(0),
            delay: settings.get(INPUT_DELAY.0, INPUT_DELAY.1).min(LONGEST_DELAY.into()) as u8,
            seed,
            window: (size.x, size.y, scale),
            choice,
            settings: settings.names().map(value).collect(),
        }
    }

    pub fn meeting(&self) -> Meeting {
        let window = Metrics::new(UVec2::new(self.window.0, self.window.1), self.window.2);
        let mut meeting = Meeting::new(self.players.into(), self.seed, window);
        (meeting.choice, meeting.settings) = (self.choice.clone(), self.settings.clone());
        meeting
    }

    fn are_valid_for(&self, player: u8) -> bool {
        (1..self.players).contains(&player)
            && usize::from(self.players) <= MOST_PLAYERS
            && self.delay <= LONGEST_DELAY
            && self.meeting().is_valid()
    }

    /// Each player keeps those of their own window, sound and controls.
    fn keep_shared_settings(&mut self) {
        let controls = MenuControl::NAMES;
        self.settings.retain(|(name, _)| {
            let name = name.to_lowercase();
            let section = name.split('.').next().unwrap_or_default();
            let section = section.trim_end_matches(|c: char| c.is_ascii_digit());
            !["window", "engine", "input", "audio", "net", "player"].contains(&section)
                && !controls.contains(&&*name)
        });
    }
}
