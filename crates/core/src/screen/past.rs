//! One screen's memory of itself, for games in which going back in time is a part of play.

use super::body::{AnyScreen, Body};
use super::systems::Listed;
use crate::state::{resources_apart_from, systems_memory, value_memory};
use crate::{Events, Resources};
use footlight_describe::Internal;
use footlight_scene::Scene;
use std::cell::OnceCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

/// The most states of one screen that are kept.
const MOST_MOMENTS: usize = 4096;

/// Lets a screen go back in time while the rest of the game goes on. What goes back is the screen's
/// own value, its scene, its `cx.state` with the physics, its systems, its events and its
/// [`screen_tick`](crate::Time::screen_tick). Its input, its sounds and all that is the whole game's
/// do not.
///
/// It is a part of the simulation, so it replays, and a snapshot shares it.
///
/// ```
/// # use footlight_core::*;
/// #[derive(Clone, Debug)]
/// struct Level;
///
/// impl Screen for Level {
///     fn init(&mut self, cx: &mut Context) -> Result {
///         cx.past.keep(5.0, 2);
///         Ok(())
///     }
///
///     fn update(&mut self, cx: &mut Context) -> Result {
///         if cx.input.held("rewind") {
///             cx.past.rewind();
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone, Default)]
pub struct Past {
    /// Oldest first.
    pub(super) moments: Rc<VecDeque<Rc<Moment>>>,
    pub(super) pace: Pace,
}

#[derive(Clone, Copy, Default, footlight_describe::Describe)]
#[describe(short = Self::default())]
pub(super) struct Pace {
    /// The seconds that are kept.
    span: f32,
    speed: u32,
    /// The seconds from the oldest moment to now.
    left: f32,
    dt: f32,
    asked: bool,
    rewinding: bool,
}

pub(super) struct Moment {
    pub ticks: u64,
    pub screen: Rc<dyn AnyScreen>,
    pub scene: Scene,
    pub state: Resources,
    pub systems: Vec<Listed>,
    pub events: Events,
    /// What it holds that the one before did not, once a history has asked.
    pub bytes: OnceCell<usize>,
}

impl Past {
    /// Remembers the last `seconds` from now on, to go back through at `speed` times the rate of play.
    /// One tick in `speed` is kept, up to 4,096 of them, so a higher one takes less memory. With 0 for
    /// either, it forgets.
    pub fn keep(&mut self, seconds: f32, speed: u32) {
        match seconds > 0.0 && speed > 0 {
            true => (self.pace.span, self.pace.speed) = (seconds, speed),
            false => *self = Self::default(),
        }
    }

    /// Makes the screen go a step back when its `update` is over, in place of running its systems. At
    /// the oldest moment it stands still. Asked for by a system, that is on the next tick.
    pub fn rewind(&mut self) {
        self.pace.asked = true;
    }

    /// Whether the screen went back on the last tick that it finished.
    pub fn is_rewinding(&self) -> bool {
        self.pace.rewinding
    }

    /// How many seconds of play there are to go back through.
    pub fn seconds(&self) -> f32 {
        self.pace.left
    }

    pub(crate) fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        let is_shared = |moment: &Rc<Moment>| {
            let Some(other) = other.map(|other| &other.moments) else { return false };
            let found = other.binary_search_by_key(&moment.ticks, |moment| moment.ticks);
            found.is_ok_and(|index| Rc::ptr_eq(&other[index], moment))
        };
        let mut before: Option<&Moment> = None;
        let mut bytes = self.moments.len() * size_of::<usize>();
        for moment in self.moments.iter() {
            if !is_shared(moment) {
                bytes += moment.bytes.get_or_init(|| {
                    moment.scene.memory_apart_from(before.map_or(&Scene::new(), |it| &it.scene))
                        + resources_apart_from(&moment.state, before.map(|it| &it.state))
                        + value_memory(moment.screen.held(), before.map(|it| it.screen.held()))
                        + systems_memory(&moment.systems)
                });
            }
            before = Some(moment);
        }
        bytes
    }

    fn measure(&mut self, now: u64) {
        let oldest = self.moments.front().map_or(now, |moment| moment.ticks);
        self.pace.left = now.saturating_sub(oldest) as f32 * self.pace.dt;
    }
}

/// Each moment was hashed when it was the present.
impl fmt::Debug for Past {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moments, pace: Pace { span, speed, asked, rewinding, .. } } = self;
        write!(f, "Past({} of {span}s at {speed}, {asked}, {rewinding})", moments.len())
    }
}

impl Body {
    /// Goes back a step if that was asked for, and returns whether it was.
    pub(super) fn go_back(&mut self) -> bool {
        let past = &mut self.past;
        past.pace.rewinding = std::mem::take(&mut past.pace.asked) && !past.moments.is_empty();
        if !past.pace.rewinding {
            return false;
        }
        if past.moments.len() > 1 {
            Rc::make_mut(&mut past.moments).pop_back_if(|moment| moment.ticks >= self.ticks);
        }
        if let Some(moment) = past.moments.back() {
            self.scene.restore(Internal, &moment.scene);
            (self.ticks, self.screen) = (moment.ticks, Rc::clone(&moment.screen));
            (self.state, self.events) = (moment.state.clone(), moment.events.clone());
            self.systems.clone_from(&moment.systems);
        }
        past.measure(self.ticks);
        true
    }

    /// Ends a tick that went forwards.
    pub(super) fn remember(&mut self, rate: u32) {
        let past = &mut self.past;
        if past.pace.speed == 0 {
            return;
        }
        if past
            .moments
            .back()
            .is_none_or(|last| self.ticks >= last.ticks + u64::from(past.pace.speed))
        {
            let steps = (past.pace.span * rate as f32 / past.pace.speed as f32).round() as usize;
            let moments = Rc::make_mut(&mut past.moments);
            moments.drain(..moments.len().saturating_sub(steps.min(MOST_MOMENTS - 1)));
            moments.push_back(Rc::new(Moment {
                ticks: self.ticks,
                screen: Rc::clone(&self.screen),
                scene: self.scene.clone(),
                state: self.state.clone(),
                systems: self.systems.clone(),
                events: self.events.clone(),
                bytes: OnceCell::new(),
            }));
        }
        past.pace.dt = (rate as f32).recip();
        past.measure(self.ticks);
    }
}
