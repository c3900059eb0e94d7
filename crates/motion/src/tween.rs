//! Changes to a node's values over time.

use super::track::{Field, Track};
use crate::{Ease, Tweenable};
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_formats::warn_once;
use footlight_scene::Opacity;
use footlight_scene::{Bundle, Component, NodeId, Scene, Transform};
use glam::{Vec2, Vec4};
use std::fmt;
use std::sync::Arc;

/// Changes values of its node over time, and is then removed. Each change starts from whatever the
/// value is when its turn first comes.
///
/// A node has one of these, so inserting another stops the first. For more, see [`Tweens`](crate::Tweens).
///
/// ```
/// # use {footlight_2d::*, footlight_motion::*};
/// # use footlight_draw::Color;
/// # use footlight_scene::*;
/// # use glam::vec2;
/// # let mut scene = Scene::new();
/// # let coin = scene.spawn(Node::new("coin"), ());
/// let rise = Tween::move_by(vec2(0.0, -20.0), 0.3).ease(Ease::OutBack);
/// let blush = Tween::to(|sprite: &mut Sprite| &mut sprite.tint, Color::RED, 0.3);
/// scene.insert(coin, rise.with(blush).then(Tween::fade_to(0.0, 0.2)).despawn());
/// ```
#[derive(Clone, Describe)]
#[describe(component, written = super::written::Plan)]
#[must_use]
pub struct Tween {
    /// In the order of their starts.
    pub(crate) steps: Vec<Step>,
    /// The seconds that one pass takes, and where its last stage starts.
    pub(crate) length: f32,
    pub(crate) stage: f32,
    /// With none, it goes on for ever.
    pub(crate) passes: Option<u32>,
    pub(crate) yoyo: bool,
    pub(crate) despawn: bool,
    pub(crate) name: &'static str,
    pub(crate) ticks: u64,
}

#[derive(Clone, Describe)]
pub(crate) struct Step {
    #[describe(with = super::written::brief)]
    pub(crate) track: Arc<dyn Track>,
    pub(crate) node: Option<NodeId>,
    pub(crate) start: f32,
    pub(crate) seconds: f32,
    pub(crate) ease: Option<Ease>,
    pub(crate) from: Option<Vec4>,
    pub(crate) to: Vec4,
    /// `to` is added to the value.
    pub(crate) relative: bool,
    /// How much of the change is made.
    pub(crate) made: f32,
    /// What the value was too coarse to take of a relative change, as a colour often is.
    pub(crate) owed: Vec4,
}

/// The event that is sent when a [`Tween`] has run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct TweenEnded {
    /// The node that had it.
    pub node: NodeId,
    /// Its [name](Tween::named), which may be empty.
    pub name: &'static str,
}

impl Tween {
    /// Takes the value that `field` finds in a component to `target`, over `seconds`.
    pub fn to<C: Component, V: Tweenable>(
        field: fn(&mut C) -> &mut V,
        target: V,
        seconds: f32,
    ) -> Self {
        Self::of(Field { reach: field, missing: None }, target, seconds, false)
    }

    /// Adds `change` to that value, a little on each tick, so that other things can change it too.
    pub fn by<C: Component, V: Tweenable>(
        field: fn(&mut C) -> &mut V,
        change: V,
        seconds: f32,
    ) -> Self {
        Self::of(Field { reach: field, missing: None }, change, seconds, true)
    }

    /// Does nothing for `seconds`.
    pub fn wait(seconds: f32) -> Self {
        let (steps, length) = (Vec::new(), seconds.max(0.0));
        Self {
            steps,
            length,
            stage: 0.0,
            passes: Some(1),
            yoyo: false,
            despawn: false,
            name: "",
            ticks: 0,
        }
    }

    /// Moves the node to `position`.
    pub fn move_to(position: Vec2, seconds: f32) -> Self {
        Self::to(|transform: &mut Transform| &mut transform.position, position, seconds)
    }

    /// Moves the node by `offset`.
    pub fn move_by(offset: Vec2, seconds: f32) -> Self {
        Self::by(|transform: &mut Transform| &mut transform.position, offset, seconds)
    }

    /// Takes the node's rotation to `radians`, through each angle between the two numbers.
    pub fn turn_to(radians: f32, seconds: f32) -> Self {
        Self::to(|transform: &mut Transform| &mut transform.rotation, radians, seconds)
    }

    /// Turns the node clockwise by `radians`.
    pub fn turn_by(radians: f32, seconds: f32) -> Self {
        Self::by(|transform: &mut Transform| &mut transform.rotation, radians, seconds)
    }

    /// Takes the node's scale to `scale`.
    pub fn scale_to(scale: Vec2, seconds: f32) -> Self {
        Self::to(|transform: &mut Transform| &mut transform.scale, scale, seconds)
    }

    /// Takes the node's [`Opacity`] to `opacity`, from 1 if it has none.
    pub fn fade_to(opacity: f32, seconds: f32) -> Self {
        Self::of(
            Field { reach: |Opacity(opacity)| opacity, missing: Some(Opacity(1.0)) },
            opacity,
            seconds,
            false,
        )
    }

    pub(crate) fn of(
        track: impl Track + 'static,
        to: impl Tweenable,
        seconds: f32,
        relative: bool,
    ) -> Self {
        let (track, to, seconds) = (Arc::new(track), to.to_numbers(), seconds.max(0.0));
        let step = Step {
            track,
            node: None,
            start: 0.0,
            seconds,
            ease: None,
            from: None,
            to,
            relative,
            made: 0.0,
            owed: Vec4::ZERO,
        };
        Self { steps: vec![step], ..Self::wait(seconds) }
    }

    /// Gives `ease` to all its changes so far that have no other.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.steps.iter_mut().for_each(|step| _ = step.ease.get_or_insert(ease));
        self
    }

    /// Makes its changes so far to `node`, in place of the node that has the tween.
    pub fn on(mut self, node: NodeId) -> Self {
        self.steps.iter_mut().for_each(|step| _ = step.node.get_or_insert(node));
        self
    }

    /// This, and when it is over, the changes and waits of `next`. Repeats, the name and despawning
    /// are for a whole tween, so say them last.
    pub fn then(self, next: Self) -> Self {
        Self { stage: self.length, ..self }.with(next)
    }

    /// This, with `other` starting together with what the last [`then`](Self::then) added, or with
    /// all of it.
    pub fn with(mut self, other: Self) -> Self {
        if other.yoyo || other.passes != Some(1) {
            warn_once(
                "a part of a tween cannot repeat or yoyo; say that of the whole, or start the part with `start_tween`",
            );
        }
        self.steps.extend(
            other.steps.into_iter().map(|step| Step { start: step.start + self.stage, ..step }),
        );
        self.steps.sort_by(|a, b| a.start.total_cmp(&b.start));
        self.length = self.length.max(self.stage + other.length);
        self.despawn |= other.despawn;
        Self { name: if self.name.is_empty() { other.name } else { self.name }, ..self }
    }

    /// Plays it `times` times in all.
    pub fn repeat(self, times: u32) -> Self {
        Self { passes: Some(times), ..self }
    }

    /// Plays it again and again.
    pub fn forever(self) -> Self {
        Self { passes: None, ..self }
    }

    /// Plays it backwards after each time forwards.
    pub fn yoyo(self) -> Self {
        Self { yoyo: true, ..self }
    }

    /// Despawns its node at the end.
    pub fn despawn(self) -> Self {
        Self { despawn: true, ..self }
    }

    /// Gives it a name, for [`TweenEnded`].
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Runs one tick for `node`, does what is due at the end, and returns whether it has ended.
    pub(crate) fn run(&mut self, cx: &mut Context<'_>, node: NodeId) -> bool {
        let has_ended = self.advance(cx.scene, node, cx.time.rate());
        if has_ended {
            cx.events.send(TweenEnded { node, name: self.name });
            if self.despawn {
                cx.scene.despawn(node);
            }
        }
        has_ended
    }

    /// Makes the changes of one tick, and returns whether that was the last.
    fn advance(&mut self, scene: &mut Scene, node: NodeId, rate: u32) -> bool {
        // A pass of under a tick is stretched to one, which bounds the work.
        let length = f64::from(self.length).max(1.0 / f64::from(rate));
        let legs = self.passes.map_or(u64::MAX, |passes| u64::from(passes) << u32::from(self.yoyo));
        // The slack lets a tenth of a second, which an `f32` overstates, end on the tick that was meant.
        let leg_at = |ticks: u64| ((ticks as f64 + 0.01) / f64::from(rate) / length) as u64;
        let (before, leg) = (leg_at(self.ticks), leg_at(self.ticks + 1).min(legs));
        self.ticks += 1;
        for ended in before..leg {
            let backwards = self.yoyo && ended % 2 == 1;
            self.seek(
                scene,
                node,
                if backwards { f32::NEG_INFINITY } else { f32::INFINITY },
                backwards,
            );
            if !self.yoyo && ended + 1 < legs {
                self.steps.iter_mut().filter(|step| step.relative).for_each(|step| step.made = 0.0);
                self.seek(scene, node, f32::NEG_INFINITY, true);
            }
        }
        if leg < legs {
            let time = (self.ticks as f64 / f64::from(rate) - leg as f64 * length) as f32;
            let backwards = self.yoyo && leg % 2 == 1;
            self.seek(scene, node, if backwards { self.length - time } else { time }, backwards);
        }
        leg >= legs
    }

    /// Brings each value to where it is `time` into a pass.
    fn seek(&mut self, scene: &mut Scene, node: NodeId, time: f32, backwards: bool) {
        let count = self.steps.len();
        for index in 0..count {
            let step = &mut self.steps[if backwards { count - 1 - index } else { index }];
            let made = step.ease.unwrap_or_default().apply((time - step.start) / step.seconds);
            let before = std::mem::replace(&mut step.made, made);
            if before == 0.0 && made != 0.0 {
                step.check(scene, step.node.unwrap_or(node));
            }
            if made != before && step.to.is_finite() {
                step.owed =
                    step.track.update(scene, step.node.unwrap_or(node), &mut |value| match step
                        .relative
                    {
                        true => value + step.to * (made - before) + step.owed,
                        false => {
                            // No way leads from NaN, so that part starts at its target.
                            let from = Vec4::select(value.is_finite_mask(), value, step.to);
                            *step.from.get_or_insert(from) * (1.0 - made) + step.to * made
                        }
                    });
            }
        }
    }
}

impl Step {
    /// Warns if it will do nothing to `node`.
    fn check(&self, scene: &Scene, node: NodeId) {
        let fault = match self.to.is_finite() {
            true => self.track.fault(scene, node),
            false => Some("its target is not a finite number".to_owned()),
        };
        if let Some((fault, tag)) = fault.zip(scene.tag(node)) {
            warn_once(format_args!("a tween of the node `{tag}` does nothing: {fault}"));
        }
    }
}

impl Bundle for Tween {}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Tween({:?}, {} changes in {} s, tick {})",
            self.name,
            self.steps.len(),
            self.length,
            self.ticks
        )
    }
}

pub(crate) fn run_tweens(cx: &mut Context<'_>, nodes: &[NodeId]) {
    for &node in nodes {
        let Some(slot) = cx.scene.get_mut::<Tween>(node) else { continue };
        let mut tween = std::mem::replace(slot, Tween::wait(0.0));
        if tween.run(cx, node) {
            cx.scene.remove::<Tween>(node);
        } else if let Some(slot) = cx.scene.get_mut(node) {
            *slot = tween;
        }
    }
}
