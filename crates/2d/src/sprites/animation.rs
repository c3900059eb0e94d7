//! Sprites that play the clips of a sheet.

use super::cut::Gap;
use super::found::FoundSheets;
use super::reel::Reel;
use super::stamps::{self, Stamped};
use super::{PlayDirection, Sheet, Sprite};
use crate::drawable::Drawable;
use crate::pen::Pen;
use crate::scratch::Forget;
use crate::y_sorting::YSorting;
use footlight_core::{Context, Handle, Result, System};
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_motion::AnimationEnded;
use footlight_scene::{Bundle, Cluster, NodeId, WorldTransform};
use std::fmt;
use std::sync::Arc;

/// The frames that one animation can go through in a tick. Time beyond them is dropped.
const STEPS_IN_A_TICK: u32 = 1024;
/// Seconds. It keeps a frame that lasts a whole number of ticks from taking one more.
const SLACK: f64 = 1e-7;

/// Draws a [`Sheet`]'s clips at its node, which needs no [`Sprite`] as well.
///
/// It moves after the screen's own systems, and sends [`FrameReached`] and [`AnimationEnded`].
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// fn spawn(cx: &mut Context) {
///     cx.scene.spawn(Node::new("hero"), Animation::new(cx.assets.load("hero.aseprite"), "idle"));
/// }
///
/// fn walk(cx: &mut Context) {
///     let step = cx.input.arrows().x;
///     for animation in cx.scene.query::<&mut Animation>() {
///         animation.play(if step == 0.0 { "idle" } else { "walk" });
///         animation.sprite.flip_x = step < 0.0;
///     }
/// }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, written = super::written::Moving)]
#[must_use]
pub struct Animation {
    /// Its sheet and its looks. The clip takes the place of its `frame`.
    pub sprite: Sprite,
    /// Multiplies the clip's own rate. At 0 or less it is paused.
    pub speed: f32,
    /// The order of the frames, or `None` for each clip's own. After a change it goes on from the frame
    /// that shows, even if the clip had ended.
    pub direction: Option<PlayDirection>,
    pub(super) clip: Arc<str>,
    pub(super) once: bool,
    pub(super) phase: Phase,
    pub(super) step: u64,
    /// The `direction` that `step` counts in, once it has started.
    pub(super) heading: Option<PlayDirection>,
    /// The seconds spent on this step.
    pub(super) elapsed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub(super) enum Phase {
    /// Its first frame shows, but has not been announced.
    Starting,
    Playing,
    Finished,
}

/// An event: an [`Animation`] has come to a frame. Every frame is told of, the first too, even if it
/// was over too soon to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct FrameReached {
    /// The animation's node.
    pub node: NodeId,
    /// The frame's place in the clip, from 0.
    pub index: u32,
    /// The frame's place in the sheet, from 0.
    pub frame: u32,
    clip: Arc<str>,
}

impl FrameReached {
    /// The clip's name.
    pub fn clip(&self) -> &str {
        &self.clip
    }
}

impl Animation {
    /// Plays the clip of `sheet` that is called `clip`. The name `""` means all its frames.
    pub fn new(sheet: Handle<Sheet>, clip: &str) -> Self {
        Self {
            sprite: Sprite::from_sheet(sheet, 0),
            speed: 1.0,
            direction: None,
            clip: clip.into(),
            once: false,
            phase: Phase::Starting,
            step: 0,
            heading: None,
            elapsed: 0.0,
        }
    }

    /// This animation, playing its clip as [`play_once`](Self::play_once) does.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// This animation with another [`speed`](#structfield.speed).
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// This animation with another [`direction`](#structfield.direction).
    pub fn direction(self, direction: PlayDirection) -> Self {
        Self { direction: Some(direction), ..self }
    }

    super::sprite_builders!();

    /// Changes to `clip`, which repeats as its sheet says. If that is the clip already, it is not
    /// restarted, so this can be called on every tick.
    pub fn play(&mut self, clip: &str) -> &mut Self {
        self.change(clip, false)
    }

    /// As [`play`](Self::play), but a clip that would loop for ever ends after one round.
    pub fn play_once(&mut self, clip: &str) -> &mut Self {
        self.change(clip, true)
    }

    /// Goes back to the start of the clip.
    pub fn restart(&mut self) {
        (self.phase, self.step, self.heading, self.elapsed) = (Phase::Starting, 0, None, 0.0);
    }

    /// The clip's name.
    pub fn clip(&self) -> &str {
        &self.clip
    }

    /// Whether the clip has ended. Its last frame stays.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished && self.turned().is_none()
    }

    /// Which frame of the sheet shows.
    pub fn frame(&self) -> u32 {
        let sheet = self.sprite.sheet().filter(|sheet| !sheet.is_loading());
        let sheet = sheet.and_then(|sheet| sheet.get().ok());
        sheet.map_or(self.sprite.frame, |sheet| self.frame_of(&sheet))
    }

    fn change(&mut self, clip: &str, once: bool) -> &mut Self {
        if *self.clip != *clip {
            self.clip = clip.into();
            self.restart();
        } else if self.once && !once && self.is_finished() {
            self.restart();
        }
        self.once = once;
        self
    }

    #[inline(always)]
    fn reel<'a>(&self, sheet: &'a Sheet) -> Option<Reel<'a>> {
        let direction = if self.phase == Phase::Starting { self.direction } else { self.heading };
        Reel::new(sheet, &self.clip, direction, self.once)
    }

    /// The step of `reel` that shows.
    fn step_in(&self, reel: &Reel<'_>) -> u64 {
        reel.last.filter(|_| self.phase == Phase::Finished).unwrap_or(self.step)
    }

    /// The step and the seconds spent on it that it goes on from, if its direction has been changed.
    fn turned(&self) -> Option<(u64, f64)> {
        if self.heading == self.direction || self.phase == Phase::Starting {
            return None;
        }
        let sheet = self.sprite.sheet().filter(|sheet| !sheet.is_loading())?.get().ok()?;
        let (old, new) =
            (self.reel(&sheet)?, Reel::new(&sheet, &self.clip, self.direction, self.once)?);
        let elapsed = if self.phase == Phase::Finished { 0.0 } else { self.elapsed };
        (!new.goes_as(&old)).then(|| (new.step_like(&old, self.step_in(&old)), elapsed))
    }

    /// Takes up a change of direction.
    pub(super) fn turn(&mut self) {
        if let Some((step, elapsed)) = self.turned() {
            (self.phase, self.step, self.elapsed) = (Phase::Playing, step, elapsed);
        }
        self.heading = self.direction.filter(|_| self.phase != Phase::Starting);
    }

    /// Worked out afresh, so that it is right before any tick, and on a frozen screen after a reload.
    #[inline(always)]
    fn frame_of(&self, sheet: &Sheet) -> u32 {
        self.reel(sheet).map_or(self.sprite.frame, |reel| reel.frame(self.step_in(&reel)))
    }

    /// Moves on by a tick of `seconds`. With `shown`, a first frame has been on show for that long.
    fn advance(
        &mut self,
        node: NodeId,
        seconds: f64,
        shown: bool,
        Part { sheets, events }: &mut Part,
    ) {
        let Some(sheet) = self.sprite.sheet().map(|sheet| sheets.get(sheet)) else { return };
        if let Err(Gap::Unseen) = sheet {
            return;
        }
        self.turn();
        let Some(reel) = sheet.as_deref().ok().and_then(|sheet| self.reel(sheet)) else {
            // A game that waits for the end of a clip goes on, though its art is missing.
            if self.once && !sheet.as_ref().is_ok_and(|sheet| sheet.is_loading()) {
                self.finish(node, events);
            }
            return;
        };
        if self.phase == Phase::Starting {
            (self.phase, self.heading) = (Phase::Playing, self.direction);
            self.reach(node, &reel, 0, events);
            if !shown {
                return;
            }
        }
        self.elapsed +=
            seconds * f64::from(if self.speed > 0.0 { self.speed.min(f32::MAX) } else { 0.0 });
        for _ in 0..STEPS_IN_A_TICK {
            let duration = reel.seconds(self.step);
            if self.elapsed + SLACK < duration {
                return;
            }
            self.elapsed = (self.elapsed - duration).max(0.0);
            match reel.after(self.step) {
                Some(step) => self.reach(node, &reel, step, events),
                None => return self.finish(node, events),
            }
        }
        self.elapsed = 0.0;
    }

    fn reach(&mut self, node: NodeId, reel: &Reel<'_>, step: u64, events: &mut News) {
        let (index, frame) = (reel.index(step), reel.frame(step));
        (self.step, self.sprite.frame) = (step, frame);
        events.0.push(FrameReached { node, index, frame, clip: Arc::clone(&self.clip) });
    }

    fn finish(&mut self, node: NodeId, events: &mut News) {
        (self.phase, self.elapsed) = (Phase::Finished, 0.0);
        events.1.push(AnimationEnded::new(node, Arc::clone(&self.clip)));
    }
}

/// Moves every [`Animation`] along. All that it holds is memory to work in.
#[derive(Default, Describe)]
#[describe(unsaved)]
struct Animate {
    parts: Vec<Part>,
}

/// What one page of nodes needs, and gives.
#[derive(Default)]
struct Part {
    sheets: FoundSheets,
    events: News,
}

type News = (Vec<FrameReached>, Vec<AnimationEnded>);

impl System for Animate {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        if cx.scene.read::<&Animation>().next().is_none() {
            return Ok(());
        }
        let seconds = 1.0 / f64::from(cx.time.rate());
        // What `init` spawned was drawn before this first tick. Any other clip starts on its tick.
        let shown = cx.time.screen_tick == 0;
        let animations = cx.scene.query::<(NodeId, &mut Animation)>();
        animations.par_fold(&mut self.parts, Part::default, |part, (node, animation)| {
            if !animation.is_finished() {
                animation.advance(node, seconds, shown, part);
            }
        });
        for Part { sheets, events: (reached, ended) } in &mut self.parts {
            sheets.forget();
            cx.events.send_all(reached.drain(..));
            cx.events.send_all(ended.drain(..));
        }
        Ok(())
    }
}

impl Clone for Animate {
    fn clone(&self) -> Self {
        Self::default()
    }
}

footlight_scene::silent_debug!(Animate);

impl Stamped for Animation {
    #[inline(always)]
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    #[inline(always)]
    fn frame(&self, sheets: &FoundSheets) -> Option<u32> {
        Some(self.frame_of(sheets.known(self.sprite.sheet()?)?))
    }
}

impl Drawable for Animation {
    const ORDER: i32 = -4;

    fn systems(systems: &mut footlight_core::Systems) {
        systems.add(Animate::default());
    }

    fn draw_clusters(clusters: &mut [Cluster<'_, Self>], sorting: &YSorting, pen: &mut Pen<'_>) {
        stamps::draw_clusters(clusters, sorting, pen);
    }

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        self.sprite.draw_frame(pen, world, |sheet| self.frame_of(sheet));
    }

    fn local_bounds(&self) -> Option<Rect> {
        self.sprite.frame_extent(|sheet| self.frame_of(sheet))
    }
}

impl Bundle for Animation {}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Animation({:?}, {:?}", self.clip, self.sprite)?;
        let plain = Self {
            speed: 1.0,
            direction: None,
            once: false,
            phase: Phase::Playing,
            step: 0,
            elapsed: 0.0,
            ..self.clone()
        };
        footlight_scene::write_changed!(f, self, plain, speed direction once phase step elapsed)
    }
}
