//! Plays the clips of a model, and fades between them.

use super::Model;
use super::pose::Pose;
use super::spawned::{Record, SpawnedModel};
use footlight_core::{Context, Result, System};
use footlight_describe::Describe;
use footlight_motion::AnimationEnded;
use footlight_scene::{Bundle, NodeId, Scene, write_changed};
use std::fmt;
use std::sync::Arc;

/// The most clips that fade out at once. Past that, the faintest is dropped.
const FADING: usize = 8;
/// It keeps a clip or a fade that lasts a whole number of ticks from taking one more.
const SLACK: f64 = 1e-6;

/// Plays a clip of the model whose root node it is on, by setting the transforms and the morph weights of
/// the model's nodes. The name `""` means all the clips at once.
///
/// It moves after the screen's own systems, and sends [`AnimationEnded`].
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// fn spawn(cx: &mut Context) -> Result {
///     let idle = Animation3::new("idle").fade(0.2);
///     ModelSpawner::new(cx.assets.load("hero.glb")).spawn(cx, Node::new("hero"), idle)?;
///     Ok(())
/// }
///
/// fn walk(cx: &mut Context) {
///     let is_still = cx.input.arrows().length() == 0.0;
///     for animation in cx.scene.query::<&mut Animation3>() {
///         animation.play(if is_still { "idle" } else { "walk" });
///     }
/// }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, written = Written)]
#[must_use]
pub struct Animation3 {
    /// Multiplies the clips' own rate. At 0 they are paused, and below it they play backward.
    pub speed: f32,
    /// The seconds over which one clip gives way to the next, whatever the speed.
    pub fade: f32,
    playing: Layer,
    /// With `playing`, their weights add up to 1.
    fading: Vec<Layer>,
    phase: Phase,
    /// Whether the nodes are as all the above says.
    pub(super) is_posed: bool,
}

#[derive(Clone, Debug, PartialEq, Describe)]
struct Layer {
    clip: Arc<str>,
    once: bool,
    time: f64,
    weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
enum Phase {
    /// At its start, which is the clip's end if it plays backward.
    Starting,
    /// At a time that the game chose, which has not been shown.
    Sought,
    Playing,
    Finished,
    /// It has played backward to its start.
    Rewound,
}

impl Animation3 {
    /// Plays `clip` over and over.
    pub fn new(clip: &str) -> Self {
        Self {
            speed: 1.0,
            fade: 0.0,
            playing: Layer { clip: clip.into(), once: false, time: 0.0, weight: 1.0 },
            fading: Vec::new(),
            phase: Phase::Starting,
            is_posed: false,
        }
    }

    /// This animation, playing its clip as [`play_once`](Self::play_once) does.
    pub fn once(mut self) -> Self {
        self.playing.once = true;
        self
    }

    /// This animation with another [`speed`](#structfield.speed).
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// This animation with another [`fade`](#structfield.fade).
    pub fn fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// Changes to `clip`, which loops. If that is the clip already, it is not restarted, so this can be
    /// called on every tick.
    pub fn play(&mut self, clip: &str) -> &mut Self {
        self.change(clip, false)
    }

    /// As [`play`](Self::play), but the clip ends after one round, and its last pose stays.
    pub fn play_once(&mut self, clip: &str) -> &mut Self {
        self.change(clip, true)
    }

    /// Goes back to the start of the clip.
    pub fn restart(&mut self) {
        (self.phase, self.playing.time, self.is_posed) = (Phase::Starting, 0.0, false);
    }

    /// Goes to `seconds` from the clip's start, and plays on from there even if it had ended.
    pub fn seek(&mut self, seconds: f32) {
        (self.phase, self.playing.time, self.is_posed) = (Phase::Sought, finite(seconds), false);
    }

    /// The clip's name.
    pub fn clip(&self) -> &str {
        &self.playing.clip
    }

    /// Seconds from the clip's start.
    pub fn time(&self) -> f32 {
        self.playing.time as f32
    }

    /// Whether the clip has ended. Turning its [`speed`](#structfield.speed) round plays it from there.
    pub fn is_finished(&self) -> bool {
        match self.phase {
            Phase::Finished => finite(self.speed) >= 0.0,
            Phase::Rewound => finite(self.speed) <= 0.0,
            _ => false,
        }
    }

    fn change(&mut self, clip: &str, once: bool) -> &mut Self {
        if *self.playing.clip != *clip {
            // A loop that is still fading out comes back from where it has got to.
            let known = self.fading.iter().position(|it| *it.clip == *clip && !it.once && !once);
            let new = || Layer { clip: clip.into(), once, time: 0.0, weight: 0.0 };
            let new = known.map_or_else(new, |at| self.fading.remove(at));
            let old = std::mem::replace(&mut self.playing, new);
            self.fading.extend(Some(old).filter(|old| old.weight > 0.0));
            self.phase = if known.is_some() { Phase::Playing } else { Phase::Starting };
            self.is_posed = false;
        } else if !once && self.is_finished() {
            self.restart();
        }
        self.playing.once = once;
        self
    }

    /// Moves on by a tick of `seconds`, and returns whether the clip has just ended. With `shown`, a
    /// first pose has been on show for that long.
    fn advance(&mut self, model: &Model, seconds: f64, shown: bool) -> bool {
        let step = seconds * finite(self.speed);
        self.fading.iter_mut().for_each(|layer| _ = layer.advance(model, step));
        self.mix(seconds);
        self.is_posed = false;
        let is_new = match self.phase {
            _ if self.is_finished() => return false,
            Phase::Playing | Phase::Finished | Phase::Rewound => false,
            Phase::Starting | Phase::Sought => true,
        };
        self.playing.time = self.start(model);
        let has_ended = self.playing.advance(model, if is_new && !shown { 0.0 } else { step });
        self.phase = match has_ended {
            true if step < 0.0 => Phase::Rewound,
            true => Phase::Finished,
            false => Phase::Playing,
        };
        has_ended
    }

    /// The playing clip's time, which is its end if it is about to play backward.
    fn start(&self, model: &Model) -> f64 {
        match self.phase {
            Phase::Starting if self.speed < 0.0 => self.playing.duration(model),
            _ => self.playing.time,
        }
    }

    /// Gives the playing clip the weight that it gains in `seconds`. The others keep their proportions,
    /// so an interrupted fade goes on from the pose that it had reached.
    fn mix(&mut self, seconds: f64) {
        if self.fading.len() > FADING
            && let Some(faintest) =
                self.fading.iter_mut().min_by(|a, b| a.weight.total_cmp(&b.weight))
        {
            faintest.weight = 0.0;
        }
        let rest: f32 = self.fading.iter().map(|layer| layer.weight).sum();
        let gain = if self.fade > 0.0 { seconds / f64::from(self.fade) } else { 1.0 };
        let weight = f64::from(self.playing.weight) + gain;
        self.playing.weight =
            if rest > 0.0 && weight < 1.0 - 10.0 * SLACK { weight as f32 } else { 1.0 };
        let share = if rest > 0.0 { (1.0 - self.playing.weight) / rest } else { 0.0 };
        self.fading.iter_mut().for_each(|layer| layer.weight *= share);
    }

    /// Adds its clips to `pose`. One that has faded out is added a last time, with no weight, which puts
    /// what only it moved back at rest.
    fn add_to(&mut self, pose: &mut Pose, record: &Record) {
        let model = &*record.model;
        self.mix(0.0);
        let others = self.fading.iter().map(|layer| (layer, layer.time));
        for (number, (layer, time)) in
            others.chain([(&self.playing, self.start(model))]).enumerate()
        {
            for clip in model.clips_called(&layer.clip).unwrap_or_default() {
                let is_looping = !layer.once && clip.duration > 0.0;
                let time = if is_looping { time.rem_euclid(clip.duration.into()) } else { time };
                clip.channels.iter().for_each(|it| pose.add(it, time as f32, layer.weight, number));
            }
        }
        self.fading.retain(|layer| layer.weight > 0.0);
        self.is_posed = true;
        pose.finish(record);
    }
}

impl Layer {
    /// A clip that the model lacks takes no time, so a game that waits for its end goes on.
    fn duration(&self, model: &Model) -> f64 {
        model
            .duration(&self.clip)
            .map_err(|error| model.warnings.warn(error))
            .map_or(0.0, f64::from)
    }

    /// Moves on by `step` seconds, and returns whether it has come to an end.
    fn advance(&mut self, model: &Model, step: f64) -> bool {
        let (duration, time) = (self.duration(model), self.time + step);
        let slack = SLACK * duration;
        if !self.once {
            // Clips that play together each go round in their own time.
            let is_lone = model.clips_called(&self.clip).is_none_or(|clips| clips.len() == 1);
            self.time = if is_lone && duration > 0.0 { time.rem_euclid(duration) } else { time };
            return false;
        }
        let is_at_end = step > 0.0 && time >= duration - slack;
        let is_at_start = step < 0.0 && time <= slack;
        self.time = if is_at_end {
            duration
        } else if is_at_start {
            0.0
        } else {
            time.clamp(0.0, duration)
        };
        is_at_end || is_at_start
    }
}

fn finite(number: f32) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX).into() }
}

impl Bundle for Animation3 {}

/// Its form in saves and prefabs.
#[derive(Describe)]
#[describe(short = Self::from(&Animation3::new("")))]
struct Written {
    clip: Arc<str>,
    once: bool,
    speed: f32,
    fade: f32,
    time: f64,
    weight: f32,
    fading: Vec<Layer>,
    phase: Phase,
    is_posed: bool,
}

impl From<&Animation3> for Written {
    fn from(animation: &Animation3) -> Self {
        let Animation3 { speed, fade, playing, fading, phase, is_posed } = animation.clone();
        let Layer { clip, once, time, weight } = playing;
        Self { clip, once, speed, fade, time, weight, fading, phase, is_posed }
    }
}

#[doc(hidden)]
impl From<Written> for Animation3 {
    fn from(
        Written { clip, once, speed, fade, time, weight, fading, phase, is_posed }: Written,
    ) -> Self {
        Self { speed, fade, playing: Layer { clip, once, time, weight }, fading, phase, is_posed }
    }
}

impl fmt::Debug for Animation3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layer { clip, once, time, weight } = &self.playing;
        write!(f, "Animation3({clip:?}, time={time}{}", if *once { ", once" } else { "" })?;
        if *weight != 1.0 {
            write!(f, ", weight={weight}")?;
        }
        let plain = Self { phase: Phase::Playing, is_posed: true, ..Self::new("") };
        write_changed!(f, self, plain, speed fade phase fading is_posed)
    }
}

/// Puts the model under `root` in the pose of its animation, if it has one.
pub(super) fn pose(scene: &mut Scene, root: NodeId) {
    if let Some((animation, spawned)) = scene.query_one::<(&mut Animation3, &SpawnedModel)>(root) {
        let mut pose = Pose::default();
        animation.add_to(&mut pose, &spawned.record);
        pose.apply(scene);
    }
}

/// Moves every [`Animation3`] along. All that it holds is memory to work in.
#[derive(Default, Describe)]
#[describe(unsaved)]
pub(super) struct AnimateModels {
    /// One for each page of nodes.
    poses: Vec<Pose>,
}

impl System for AnimateModels {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        let seconds = 1.0 / f64::from(cx.time.rate());
        // What `init` spawned was drawn before this first tick. Any other clip starts on its tick.
        let shown = cx.time.screen_tick == 0;
        for (root, animation, spawned) in
            cx.scene.query::<(NodeId, &mut Animation3, &SpawnedModel)>()
        {
            let is_moving = !animation.is_finished() || !animation.fading.is_empty();
            if is_moving && animation.advance(&spawned.record.model, seconds, shown) {
                cx.events.send(AnimationEnded::new(root, Arc::clone(&animation.playing.clip)));
            }
        }
        self.settle(cx)
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        for (root, _) in cx.scene.read::<(NodeId, &Animation3)>().without::<SpawnedModel>() {
            let tag = cx.scene.tag(root).unwrap_or_default();
            footlight_formats::warn_once(format_args!(
                "the `Animation3` of the node `{tag}` does nothing: put it on the node that `ModelSpawner::spawn` returns"
            ));
        }
        if cx.scene.read::<&Animation3>().with::<SpawnedModel>().any(|it| !it.is_posed) {
            let animations = cx.scene.query::<(&mut Animation3, &SpawnedModel)>();
            animations.par_fold(&mut self.poses, Pose::default, |pose, (animation, spawned)| {
                if !animation.is_posed {
                    animation.add_to(pose, &spawned.record);
                }
            });
            self.poses.iter_mut().for_each(|pose| pose.apply(cx.scene));
        }
        Ok(())
    }
}

impl Clone for AnimateModels {
    fn clone(&self) -> Self {
        Self::default()
    }
}

footlight_scene::silent_debug!(AnimateModels);
