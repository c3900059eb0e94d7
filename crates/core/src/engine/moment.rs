//! A stretch of play that is run again and again with the same input, to tune the game by.
//!
//! A lap is neither journalled nor saved, so the game that really happened ends where the stretch starts.

use super::overseer::Oversight;
use super::{Engine, Phase, Snapshot};
use crate::Event;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Transform3};
use glam::Vec3;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) enum Moment {
    #[default]
    Off,
    /// It has a start, and the input of the ticks since that had any.
    Marked(Snapshot, BTreeMap<u64, Vec<Event>>),
    /// With no start, that is taken when the game is next at rest.
    Looping(Option<Snapshot>, Stretch),
}

#[derive(Clone, Describe)]
pub(super) struct Stretch {
    first: u64,
    /// For each tick.
    input: Vec<Vec<Event>>,
    trail: Trail,
}

/// Where a node has gone in a loop, as a place in the world for each tick.
#[derive(Clone, Debug, Default, Describe)]
#[non_exhaustive]
pub struct Trail {
    /// The node.
    pub node: Option<NodeId>,
    /// The screen that it is in.
    pub screen: u32,
    /// Whether it has a `Transform3`.
    pub is_3d: bool,
    /// On this lap so far.
    pub now: Vec<Vec3>,
    /// On the last whole lap.
    whole: Vec<Vec3>,
    /// On the last whole lap before the code, an asset or a value changed.
    earlier: Vec<Vec3>,
}

impl Trail {
    /// On the last lap before a change, or with no change on the last lap.
    pub fn last(&self) -> &[Vec3] {
        if self.earlier.is_empty() { &self.whole } else { &self.earlier }
    }

    fn age(&mut self) {
        if !self.whole.is_empty() {
            self.earlier = std::mem::take(&mut self.whole);
        }
    }
}

/// How far the marking of a loop has got.
#[derive(Clone, Copy, Debug)]
pub enum Marks<'a> {
    /// There are none.
    None,
    /// Its start was so many ticks ago.
    Start(u64),
    /// It is at the first of these ticks, and has the second.
    Both(u64, u64, &'a Trail),
}

impl Moment {
    pub fn is_looping(&self) -> bool {
        matches!(self, Self::Looping(..))
    }

    pub fn note_input(&mut self, tick: u64, events: &[Event]) {
        if let Self::Marked(_, input) = self {
            input.remove(&tick);
            input.extend((!events.is_empty()).then(|| (tick, events.to_vec())));
        }
    }

    /// All that `tick` gets, if it is in a lap.
    pub fn input_of(&self, tick: u64) -> Option<&[Event]> {
        let Self::Looping(_, stretch) = self else { return None };
        Some(stretch.input.get(tick.checked_sub(stretch.first)? as usize)?)
    }

    /// The loop as the next build is to have it.
    pub fn for_successor(&self) -> Option<Stretch> {
        let Self::Looping(_, stretch) = self else { return None };
        let mut stretch = stretch.clone();
        stretch.trail.age();
        Some(stretch)
    }
}

impl Engine {
    fn mute(&mut self, is_muted: bool) {
        (self.journal.muted, self.services.data.outbox.is_muted) = (is_muted, is_muted);
    }

    /// Goes back to the start of the loop, if there is one.
    pub(super) fn begin_lap(&mut self) {
        if let Moment::Looping(Some(start), stretch) = &mut self.live.moment {
            stretch.trail.now.clear();
            let start = start.clone();
            self.journal.script_lead += self.services.time.run_tick() as i64 - start.tick() as i64;
            // Their files may have been edited since.
            let settings = self.services.settings.clone();
            self.go_back_to(&start);
            self.services.settings.take_files_of(&settings);
            self.live.good = Some(self.snapshot());
        }
    }

    /// As [`begin_lap`](Self::begin_lap), for laps that will differ from those so far.
    pub(super) fn vary_laps(&mut self) {
        if let Moment::Looping(_, stretch) = &mut self.live.moment {
            stretch.trail.age();
            self.begin_lap();
        }
    }

    /// Ends the lap if it is over. A command changes the loop's start, so that it lasts.
    pub(super) fn turn_lap(&mut self) {
        let (services, has_command) = (&self.services, !self.locals.requests.commands.is_empty());
        let is_over = self.live.moment.input_of(services.time.run_tick()).is_none()
            || services.app.exit_code.is_some()
            || services.screens.is_empty();
        let Moment::Looping(Some(_), stretch) = &mut self.live.moment else { return };
        if is_over {
            stretch.trail.whole = std::mem::take(&mut stretch.trail.now);
            self.begin_lap();
        }
        if has_command {
            self.vary_laps();
            self.mute(false);
            if let Moment::Looping(start, _) = &mut self.live.moment {
                *start = None;
            }
        }
        self.phase = Phase::Settling;
    }

    /// Runs when the game is at rest.
    pub(super) fn follow_moment(&mut self) {
        let fresh = matches!(self.live.moment, Moment::Looping(None, _)).then(|| self.snapshot());
        let Moment::Looping(start, Stretch { first, trail, .. }) = &mut self.live.moment else {
            return;
        };
        *start = fresh.or(start.take());
        let lap_tick = self.services.time.run_tick().saturating_sub(*first) as usize;
        let found = self.services.screens.iter().find_map(|screen| {
            let (node, scene) = (trail.node?, screen.scene);
            let is_3d = scene.has::<Transform3>(node);
            let place = match is_3d {
                true => scene.world3(node)?.position,
                false => scene.world(node)?.position.extend(0.0),
            };
            Some((screen.id, is_3d, place))
        });
        if let Some((screen, is_3d, place)) = found {
            (trail.screen, trail.is_3d) = (screen, is_3d);
            trail.now.resize(lap_tick + 1, place);
        }
        self.mute(true);
    }

    /// Stops looping, and gives the player the game at the loop's start.
    pub(super) fn leave_moment(&mut self) {
        self.begin_lap();
        if std::mem::take(&mut self.live.moment).is_looping() {
            self.mute(false);
            self.rewind.history.travelled = true;
        }
    }
}

impl Oversight<'_> {
    /// Marks the start of a loop, or its end, or stops it, whichever is next. Returns false, to be called again, if the
    /// game is not at rest.
    pub fn mark(&mut self) -> bool {
        let engine = &mut *self.0;
        let now = engine.services.time.run_tick();
        if engine.phase != Phase::Ready || engine.live.is_frozen {
            return false;
        }
        match std::mem::take(&mut engine.live.moment) {
            _ if engine.driving.leads || engine.journal.player.is_sealed(now) => {
                log::warn!("a game that is online or in a replay cannot be looped");
            }
            Moment::Off => engine.live.moment = Moment::Marked(engine.snapshot(), BTreeMap::new()),
            Moment::Marked(start, mut input) if start.tick() < now => {
                // The timeline may have been sought across ticks that were not run again.
                let of = |tick| match engine.rewind.history.step(tick) {
                    Some(step) => step.events.clone(),
                    None => input.remove(&tick).unwrap_or_default(),
                };
                let (first, input) = (start.tick(), (start.tick()..now).map(of).collect());
                let stretch = Stretch { first, input, trail: Trail::default() };
                engine.live.moment = Moment::Looping(Some(start), stretch);
                engine.forget_history();
                engine.begin_lap();
                engine.mute(true);
            }
            Moment::Marked(..) => {}
            looping => {
                engine.live.moment = looping;
                engine.leave_moment();
            }
        }
        true
    }

    /// What has been [marked](Self::mark).
    pub fn marks(&self) -> Marks<'_> {
        let since = |first| self.0.services.time.run_tick().saturating_sub(first);
        match &self.0.live.moment {
            Moment::Off => Marks::None,
            Moment::Marked(start, _) => Marks::Start(since(start.tick())),
            Moment::Looping(_, it) => {
                Marks::Both(since(it.first), it.input.len() as u64, &it.trail)
            }
        }
    }

    /// Has the loop keep the trail of `node`.
    pub fn follow(&mut self, node: NodeId) {
        if let Moment::Looping(_, Stretch { trail, .. }) = &mut self.0.live.moment
            && trail.node != Some(node)
        {
            *trail = Trail { node: Some(node), ..Trail::default() };
        }
    }
}
