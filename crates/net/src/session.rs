//! A game that is under way: its packets, who is still there, and whether all agree.

use crate::OnlineStatus;
use crate::lobby::Party;
use crate::packet::{Body, Refusal, Round, coding};
use crate::rollback::{Fault, Rollback};
use crate::sample::Actions;
use crate::vetting::vet;
use crate::wire::Peer;
use bincode::Options;
use footlight_core::{Error, Result, TickControl};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How long the game stands still before the player is told why.
const STALL: Duration = Duration::from_millis(600);
/// Hashes that are kept, of this machine's and of the others'.
const MOST_HASHES: usize = 32;

/// Why a session is over.
pub(crate) enum End {
    /// The game itself has ended.
    Finished,
    Alone(String),
    Failed(Error),
}

pub(crate) struct Session {
    party: Party,
    rollback: Rollback,
    /// Turns between two hashes.
    interval: u64,
    next_check: u64,
    /// Each with its turn.
    own_hashes: VecDeque<(u64, u64)>,
    other_hashes: VecDeque<(u64, u64)>,
    advanced: Instant,
    /// What the others are told when this is dropped.
    farewell: Body,
}

fn keep(hashes: &mut VecDeque<(u64, u64)>, turn: u64, hash: u64) {
    hashes.drain(..hashes.len().saturating_sub(MOST_HASHES));
    hashes.push_back((turn, hash));
}

impl Session {
    pub fn begin(control: &mut TickControl<'_>, party: Party, actions: Actions) -> Result<Self> {
        let (terms, rate) = (&party.terms, control.services().time.rate());
        let rollback = Rollback::new(terms.players, party.player, rate, terms.delay, actions)?;
        log::info!("playing online as player {} of {}", party.player + 1, terms.players);
        control.begin(terms.meeting(), party.player);
        let (next_check, own_hashes, other_hashes) = Default::default();
        let (interval, advanced, farewell) = (rate.into(), Instant::now(), Body::Bye);
        let session = Self {
            party,
            rollback,
            interval,
            next_check,
            own_hashes,
            other_hashes,
            advanced,
            farewell,
        };
        (1..session.party.peers.len()).for_each(|player| session.send_start(player));
        Ok(session)
    }

    pub fn status(&self) -> OnlineStatus {
        let (player, ping) = (self.party.player, self.rollback.ping());
        OnlineStatus::Playing { player, ping, stalled: self.advanced.elapsed() > STALL }
    }

    /// No tick before this one will be run again.
    pub fn final_tick(&self) -> u64 {
        self.rollback.final_turn()
    }

    /// An error is the game's own.
    pub fn turn(
        &mut self,
        control: &mut TickControl<'_>,
        timeout: Duration,
    ) -> Result<Option<End>> {
        for (from, body) in self.party.wire.receive() {
            if let Some(end) = self.take(control, from, body)? {
                return Ok(Some(end));
            }
        }
        let is_silent = |peer: &Option<Peer>| peer.is_some_and(|it| it.heard.elapsed() > timeout);
        if let Some(player) = self.party.peers.iter().position(is_silent)
            && let Some(end) = self.lose(control, player, "has stopped answering")?
        {
            return Ok(Some(end));
        }
        match self.rollback.advance(control) {
            Ok(true) => self.advanced = Instant::now(),
            Ok(false) => {}
            Err(Fault::Game(error)) => return Err(error),
            Err(Fault::Protocol) => {
                return Ok(Some(End::Failed(Error::new(
                    "a player sent input that makes no sense",
                ))));
            }
        }
        self.send_mail();
        let finished = self.rollback.has_ended_everywhere().then_some(End::Finished);
        Ok(self.compare().or(finished))
    }

    /// Leaves the game to this machine alone.
    pub fn close(mut self, control: &mut TickControl<'_>) -> Result {
        let (tick, repeated) = (control.services().time.run_tick(), self.rollback.repeated);
        log::info!("online play is over at tick {tick}; {repeated} ticks were run again");
        if self.rollback.has_ended_here() {
            log::info!("the last state's hash is {:016x}", control.snapshot().state_hash());
        }
        self.rollback.part(control)
    }

    fn take(
        &mut self,
        control: &mut TickControl<'_>,
        from: Peer,
        body: Option<Body>,
    ) -> Result<Option<End>> {
        let (own, is_host) = (self.party.player, self.party.player == 0);
        let sender = self.party.peers.iter().position(|peer| peer.is_some_and(|it| it.is(&from)));
        let Some((sender, body)) = sender.zip(body.clone()) else {
            if is_host && matches!(body, None | Some(Body::Hello(_))) {
                self.party.wire.send(&from, &Body::Refused(Refusal::Full));
            }
            return Ok(None);
        };
        self.party.peers[sender] = Some(from);
        let now = self.rollback.round;
        match body {
            Body::Hello(_) if is_host => self.send_start(sender),
            Body::Game { round, .. } if is_host && round < now.number => {
                self.send(sender, &Body::Regroup(now));
            }
            Body::Game { from, .. } if is_host && usize::from(from) != sender => {}
            Body::Game { to, .. } if is_host && to != 0 => self.send(to.into(), &body),
            Body::Game { round, from, to, message } if (round, to.into()) == (now.number, own) => {
                let mail = vet(&message).map(|message| (from.into(), message));
                self.rollback.mail.borrow_mut().arrived.extend(mail);
            }
            Body::Check { round, turn, hash } if round == now.number => {
                keep(&mut self.other_hashes, turn, hash);
            }
            Body::Regroup(round) if !is_host && self.rollback.can_regroup(round) => {
                self.regroup(control, round)?;
            }
            Body::Bye => {
                // Their last input may have come along with this.
                if let Err(Fault::Game(error)) = self.rollback.advance(control) {
                    return Err(error);
                }
                return self.lose(control, sender, "has left");
            }
            Body::Diverged { turn } => return Ok(Some(self.diverge(turn))),
            _ => {}
        }
        Ok(None)
    }

    /// Goes on without `player`, if there is anyone to go on with.
    fn lose(
        &mut self,
        control: &mut TickControl<'_>,
        player: usize,
        how: &str,
    ) -> Result<Option<End>> {
        if self.rollback.has_ended_here() {
            return Ok(Some(End::Finished));
        }
        let who =
            if player == 0 { "the host".to_owned() } else { format!("player {}", player + 1) };
        log::info!("{who} {how}");
        // If they can still hear, they need not wait.
        self.party.peers[player].take().inspect(|peer| self.party.wire.send_last(peer, &Body::Bye));
        if self.party.peers.iter().all(Option::is_none) {
            return Ok(Some(End::Alone(format!("{who} {how}"))));
        }
        let Round { number, present, .. } = self.rollback.round;
        let first_turn = self.rollback.common_turn();
        let round = Round { number: number + 1, first_turn, present: present & !(1 << player) };
        self.regroup(control, round)?;
        self.send_all(&Body::Regroup(round));
        Ok(None)
    }

    fn regroup(&mut self, control: &mut TickControl<'_>, round: Round) -> Result {
        self.next_check = round.first_turn.next_multiple_of(self.interval);
        (self.own_hashes, self.other_hashes) = Default::default();
        self.rollback.regroup(control, round)
    }

    /// Swaps hashes with the host, or with each who has joined.
    fn compare(&mut self) -> Option<End> {
        if let Some(hash) = self.rollback.hash(self.next_check) {
            let (round, turn) = (self.rollback.round.number, self.next_check);
            self.send_all(&Body::Check { round, turn, hash });
            keep(&mut self.own_hashes, turn, hash);
            self.next_check += self.interval;
        }
        let differs = |own: &&(u64, u64)| {
            self.other_hashes.iter().any(|other| other.0 == own.0 && other.1 != own.1)
        };
        let (turn, _) = *self.own_hashes.iter().find(differs)?;
        Some(self.diverge(turn))
    }

    fn diverge(&mut self, turn: u64) -> End {
        self.farewell = Body::Diverged { turn };
        End::Failed(Error::diverged(format_args!(
            "the players' games had drifted apart by tick {turn}"
        )))
    }

    fn send_mail(&self) {
        let (round, from) = (self.rollback.round.number, self.party.player as u8);
        for (to, message) in self.rollback.mail.borrow_mut().leaving.drain(..) {
            if let Ok(message) = coding().serialize(&message) {
                let by_way_of = if from == 0 { to } else { 0 };
                self.send(by_way_of, &Body::Game { round, from, to: to as u8, message });
            }
        }
    }

    fn send_start(&self, player: usize) {
        self.send(player, &Body::Start { you: player as u8, terms: self.party.terms.clone() });
    }

    fn send(&self, player: usize, body: &Body) {
        if let Some(Some(peer)) = self.party.peers.get(player) {
            self.party.wire.send(peer, body);
        }
    }

    fn send_all(&self, body: &Body) {
        (0..self.party.peers.len()).for_each(|player| self.send(player, body));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let Party { wire, peers, .. } = &self.party;
        peers.iter().flatten().for_each(|peer| wire.send_last(peer, &self.farewell));
    }
}
