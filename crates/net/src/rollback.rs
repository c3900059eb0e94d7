//! Runs the game as ggrs asks: ahead on guesses, and back when one was wrong.

use crate::MOST_PLAYERS;
use crate::packet::Round;
use crate::sample::{Actions, Sample};
use footlight_core::{Error, Event, Result, Snapshot, TickControl};
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

/// How far the game runs ahead of the input that it has, before it waits.
const GUESS_MILLISECONDS: u32 = 300;
/// ggrs holds 128 samples of each player: twice this, and twice the input delay.
const MOST_GUESSED: u32 = 40;
/// A machine that is ahead of the others lets one turn in this many go by.
const YIELD_EVERY: u32 = 8;

struct Types;

impl ggrs::Config for Types {
    type Input = Sample;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// Snapshots are kept here, since a new round needs older ones than ggrs does.
    type State = ();
    /// A player.
    type Address = usize;
}

/// ggrs's messages, each with the player that it is from or for.
#[derive(Default)]
pub(crate) struct Mail {
    pub arrived: Vec<(usize, Message)>,
    pub leaving: Vec<(usize, Message)>,
}

struct Mailbox(Rc<RefCell<Mail>>);

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &Message, player: &usize) {
        self.0.borrow_mut().leaving.push((*player, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.0.borrow_mut().arrived)
    }
}

/// What the simulation has been told.
#[derive(Clone, Copy)]
struct Told {
    /// `None` for one who is not in the game.
    samples: [Option<Sample>; MOST_PLAYERS],
    /// The turn before which the game ended, if it has.
    ended: Option<u64>,
}

pub(crate) struct Rollback {
    pub round: Round,
    pub mail: Rc<RefCell<Mail>>,
    /// The ticks that have been run again.
    pub repeated: u64,
    ggrs: P2PSession<Types>,
    player: usize,
    rate: u32,
    delay: u64,
    actions: Actions,
    told: Told,
    /// The state before each of the last turns.
    saved: VecDeque<(u64, Snapshot, Told)>,
    /// The turn that comes next.
    turn: u64,
    /// All input before this turn is known, and has been played.
    certain: u64,
    /// This machine's input for the next turn. ggrs takes only the first that it is given.
    sample: Option<Sample>,
    calls: u32,
}

fn window(rate: u32) -> u64 {
    (rate * GUESS_MILLISECONDS / 1000).clamp(4, MOST_GUESSED).into()
}

fn start(
    round: Round,
    (player, rate, delay): (usize, u32, u64),
) -> Result<(P2PSession<Types>, Rc<RefCell<Mail>>)> {
    // Who has gone is decided outside ggrs.
    let never = Duration::from_secs(1 << 30);
    let mut builder = SessionBuilder::new()
        .with_num_players(round.players().count())?
        .with_fps(rate as usize)?
        .with_max_prediction_window(window(rate) as usize)
        .with_input_delay(delay as usize)
        .with_disconnect_timeout(never)
        .with_disconnect_notify_delay(never);
    for (handle, who) in round.players().enumerate() {
        let kind = if who == player { PlayerType::Local } else { PlayerType::Remote(who) };
        builder = builder.add_player(kind, handle)?;
    }
    let mail = Rc::<RefCell<Mail>>::default();
    Ok((builder.start_p2p_session(Mailbox(Rc::clone(&mail)))?, mail))
}

/// What went wrong in a turn.
pub(crate) enum Fault {
    Game(Error),
    /// ggrs was sent what no player's program sends.
    Protocol,
}

impl Rollback {
    pub fn new(players: u8, player: usize, rate: u32, delay: u8, actions: Actions) -> Result<Self> {
        let round = Round { number: 0, first_turn: 0, present: (1 << players) - 1 };
        let (ggrs, mail) = start(round, (player, rate, delay.into()))?;
        let samples = std::array::from_fn(|player| round.has(player).then(Sample::default));
        let (repeated, saved, turn, certain, sample, calls) = Default::default();
        let (told, delay) = (Told { samples, ended: None }, delay.into());
        Ok(Self {
            round,
            mail,
            repeated,
            ggrs,
            player,
            rate,
            delay,
            actions,
            told,
            saved,
            turn,
            certain,
            sample,
            calls,
        })
    }

    /// Takes in the mail, puts wrong guesses right, and runs one more tick if it may. Returns whether it did.
    pub fn advance(&mut self, control: &mut TickControl<'_>) -> Result<bool, Fault> {
        if self.saved.is_empty() {
            self.save(control);
        }
        self.calls = self.calls.wrapping_add(1);
        let is_early = self.ggrs.frames_ahead() > 1 && !control.is_headless();
        let yields = is_early && self.calls.is_multiple_of(YIELD_EVERY);
        let waits = yields || self.ggrs.current_state() != SessionState::Running;
        if !waits && self.sample.is_none() {
            self.sample =
                Some(self.actions.sample(&control.take_input(), &control.services().settings));
        }
        let handle = self.round.players().take_while(|&other| other < self.player).count();
        let (ggrs, sample) = (&mut self.ggrs, self.sample.filter(|_| !waits));
        let requests = catch_unwind(AssertUnwindSafe(|| {
            ggrs.poll_remote_clients();
            ggrs.events().for_each(drop);
            let Some(sample) = sample else { return Ok(None) };
            ggrs.add_local_input(handle, sample)?;
            ggrs.advance_frame().map(Some)
        }));
        let requests = requests.ok().and_then(Result::ok).ok_or(Fault::Protocol)?;
        let Some(requests) = requests else { return Ok(false) };
        let before = self.turn;
        requests.into_iter().try_for_each(|it| self.obey(control, it)).map_err(Fault::Game)?;
        let known = u64::try_from(self.ggrs.confirmed_frame() + 1).unwrap_or(0);
        self.certain = self.turn.min(self.round.first_turn + known);
        self.sample.take_if(|_| self.turn > before);
        control
            .guess_since(self.saved_at(self.certain).filter(|_| self.certain < self.turn).cloned());
        control.confirm(self.final_turn());
        Ok(self.turn > before)
    }

    fn obey(&mut self, control: &mut TickControl<'_>, request: GgrsRequest<Types>) -> Result {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, None, None);
                self.save(control);
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                let turn = self.round.first_turn + frame as u64;
                self.repeated += self.turn - turn;
                self.load(control, turn)?;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let mut samples = [None; MOST_PLAYERS];
                for (player, (sample, _)) in self.round.players().zip(inputs) {
                    samples[player] = Some(sample);
                }
                self.play(control, samples)?;
            }
        }
        Ok(())
    }

    fn play(
        &mut self,
        control: &mut TickControl<'_>,
        samples: [Option<Sample>; MOST_PLAYERS],
    ) -> Result {
        let mut events = Vec::new();
        let before = std::mem::replace(&mut self.told.samples, samples);
        for (player, (old, new)) in before.into_iter().zip(samples).enumerate() {
            let Some(old) = old else { continue };
            self.actions.tell(player, &old, &new.unwrap_or_default(), &mut events);
            events.extend(new.is_none().then_some(Event::PlayerLeft(player)));
        }
        control.run_tick(events)?;
        self.turn += 1;
        self.told.ended = self.told.ended.or(control.has_ended().then_some(self.turn));
        Ok(())
    }

    fn save(&mut self, control: &TickControl<'_>) {
        let oldest = self.turn.saturating_sub(self.reach());
        self.saved.retain(|(turn, ..)| (oldest..self.turn).contains(turn));
        self.saved.push_back((self.turn, control.snapshot(), self.told));
    }

    /// How many turns it can be taken back: to put a guess right, or to start a new round behind the
    /// machine that is furthest ahead. A game of two has no new round.
    fn reach(&self) -> u64 {
        let window = window(self.rate);
        if self.round.players().count() > 2 { 3 * window + 2 * self.delay + 4 } else { window + 4 }
    }

    /// No turn before this one will be run again.
    pub fn final_turn(&self) -> u64 {
        let oldest = self.saved.front().map_or(0, |saved| saved.0);
        if self.round.players().count() > 2 { oldest.min(self.certain) } else { self.certain }
    }

    fn saved_at(&self, turn: u64) -> Option<&Snapshot> {
        self.saved.iter().find(|saved| saved.0 == turn).map(|saved| &saved.1)
    }

    fn load(&mut self, control: &mut TickControl<'_>, turn: u64) -> Result {
        let saved = self.saved.iter().find(|saved| saved.0 == turn);
        let (_, snapshot, told) = saved.ok_or_else(|| Error::new("the turn is not kept"))?;
        (self.turn, self.told) = (turn, *told);
        control.restore(snapshot)
    }

    /// The latest turn that every player is known to be certain of. None can have sent the input that this
    /// machine has of them while guessing further back.
    pub fn common_turn(&self) -> u64 {
        let behind = window(self.rate) + self.delay + 2;
        self.certain.saturating_sub(behind).max(self.round.first_turn)
    }

    /// Whether this machine can play on from the start of `round`.
    pub fn can_regroup(&self, round: Round) -> bool {
        round.number > self.round.number
            && round.present & !self.round.present == 0
            && [0, self.player].into_iter().all(|player| round.has(player))
            && self.saved.iter().any(|saved| saved.0 == round.first_turn)
    }

    /// Goes back to the start of `round`. ggrs can drop a player by itself, but with three or more it may
    /// then ask for input that it has thrown away.
    pub fn regroup(&mut self, control: &mut TickControl<'_>, round: Round) -> Result {
        self.load(control, round.first_turn)?;
        (self.ggrs, self.mail) = start(round, (self.player, self.rate, self.delay))?;
        (self.round, self.certain) = (round, round.first_turn);
        control.guess_since(None);
        Ok(())
    }

    /// Takes back the guesses, which can no longer be checked, and runs a tick that lets go of all that is
    /// held and says that the others have left.
    pub fn part(&mut self, control: &mut TickControl<'_>) -> Result {
        if self.certain < self.turn {
            self.load(control, self.certain)?;
        }
        control.guess_since(None);
        control.confirm(u64::MAX);
        self.play(control, std::array::from_fn(|who| (who == self.player).then(Sample::default)))
    }

    /// The hash of the state before `turn`, once that is certain. There is none past the end of the game,
    /// since another machine may have been given more `--ticks`.
    pub fn hash(&self, turn: u64) -> Option<u64> {
        let last = self.told.ended.map_or(self.certain, |ended| ended.min(self.certain));
        self.saved_at(turn).filter(|_| turn <= last).map(Snapshot::state_hash)
    }

    /// Whether the game has ended on input that is no guess.
    pub fn has_ended_here(&self) -> bool {
        self.told.ended.is_some_and(|turn| turn <= self.certain)
    }

    /// Whether it has on every machine, so that none needs this one any more.
    pub fn has_ended_everywhere(&self) -> bool {
        self.told.ended.is_some_and(|turn| turn <= self.common_turn())
    }

    pub fn ping(&self) -> Duration {
        let others = self.ggrs.remote_player_handles().into_iter();
        let pings = others.filter_map(|handle| Some(self.ggrs.network_stats(handle).ok()?.ping));
        Duration::from_millis(pings.max().unwrap_or(0).try_into().unwrap_or(u64::MAX))
    }
}
