//! Tweens that run beside a node's plain one, each under a name.

use super::Tween;
use footlight_core::{Context, Sealed};
use footlight_describe::Describe;
use footlight_scene::{Bundle, NodeId, Scene};

/// A node's named tweens, which stop neither each other nor its plain [`Tween`]. They run after that, in the
/// order that they were started. This is removed with the last of them.
///
/// ```
/// # use {footlight_2d::*, footlight_motion::*};
/// # use footlight_scene::*;
/// # use glam::vec2;
/// # let mut scene = Scene::new();
/// let bob = Tween::move_by(vec2(0.0, -4.0), 0.5).yoyo().forever();
/// let bat = scene.spawn(Node::new("bat"), Tweens::new().with("bob", bob));
///
/// scene.start_tween(bat, "flash", Tween::fade_to(0.2, 0.05).yoyo());
/// scene.stop_tween(bat, "bob");
/// assert!(scene.has_tween(bat, "flash"));
/// ```
#[derive(Clone, Debug, Default, Describe)]
#[describe(component)]
#[must_use]
pub struct Tweens(Vec<Tween>);

impl Tweens {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// These and `tween`, in place of any that has this `name`.
    pub fn with(mut self, name: &'static str, tween: Tween) -> Self {
        self.0.retain(|old| old.name != name);
        self.0.push(tween.named(name));
        self
    }
}

impl Bundle for Tweens {}

/// Starts and stops the [`Tweens`] of a [`Scene`]'s nodes.
pub trait UseTweens: Sealed {
    /// Runs `tween` on `node` beside its others. One that has this `name` already stops where it is. The name
    /// is also that of its [`TweenEnded`](crate::TweenEnded).
    fn start_tween(&mut self, node: NodeId, name: &'static str, tween: Tween);

    /// Stops the tween that was started under `name` where it is. Returns whether there was one.
    fn stop_tween(&mut self, node: NodeId, name: &str) -> bool;

    /// Whether a tween that was started under `name` is running.
    fn has_tween(&self, node: NodeId, name: &str) -> bool;
}

impl UseTweens for Scene {
    fn start_tween(&mut self, node: NodeId, name: &'static str, tween: Tween) {
        let others = self.get_mut::<Tweens>(node).map(std::mem::take).unwrap_or_default();
        self.insert(node, others.with(name, tween));
    }

    fn stop_tween(&mut self, node: NodeId, name: &str) -> bool {
        let had = self.has_tween(node, name);
        if let Some(Tweens(tweens)) = self.get_mut(node) {
            tweens.retain(|tween| tween.name != name);
            if tweens.is_empty() {
                self.remove::<Tweens>(node);
            }
        }
        had
    }

    fn has_tween(&self, node: NodeId, name: &str) -> bool {
        self.get(node).is_some_and(|Tweens(tweens)| tweens.iter().any(|tween| tween.name == name))
    }
}

pub(crate) fn run_named(cx: &mut Context<'_>) {
    let nodes: Vec<_> = cx.scene.read::<NodeId>().with::<Tweens>().collect();
    for node in nodes {
        let Some(Tweens(mut tweens)) = cx.scene.get_mut(node).map(std::mem::take) else { continue };
        tweens.retain_mut(|tween| !tween.run(cx, node));
        match cx.scene.get_mut::<Tweens>(node) {
            Some(slot) if !tweens.is_empty() => slot.0 = tweens,
            _ => _ = cx.scene.remove::<Tweens>(node),
        }
    }
}
