//! One node keeping up with another, as a camera does with a hero.

use footlight_core::Context;
use footlight_describe::Describe;
use footlight_scene::{Bundle, NodeId, Scene, Transform};
use glam::Vec2;

/// Moves its node after another, when the screen's own systems have run. It starts on its target.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let hero = scene.spawn(Node::new("hero"), ());
/// let follow = Follow::new(hero).dead_zone(40.0, 60.0).lag(0.2);
/// scene.spawn(Node::new("camera"), (Camera::new(), follow));
/// ```
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component, short = Self::new(NodeId::default()))]
#[non_exhaustive]
#[must_use]
pub struct Follow {
    /// The node to follow. While there is no such node, or it is at NaN, this one stays where it is.
    pub target: NodeId,
    /// From the target to the point that is followed, in the world.
    pub offset: Vec2,
    /// The size of a box around this node in which that point can move without being followed.
    pub dead_zone: Vec2,
    /// The seconds in which it makes up about two thirds of the distance. With 0 it keeps up.
    #[describe(range = 0.0..)]
    pub lag: f32,
    #[describe(name = "cut")]
    jump: bool,
}

impl Follow {
    /// Keeps exactly on `target`.
    pub fn new(target: NodeId) -> Self {
        Self { target, offset: Vec2::ZERO, dead_zone: Vec2::ZERO, lag: 0.0, jump: true }
    }

    /// This with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    /// This with another [`dead_zone`](#structfield.dead_zone).
    pub fn dead_zone(self, width: f32, height: f32) -> Self {
        Self { dead_zone: Vec2::new(width, height), ..self }
    }

    /// This with another [`lag`](#structfield.lag).
    pub fn lag(self, lag: f32) -> Self {
        Self { lag, ..self }
    }

    /// Cuts straight to the target, as after a teleport.
    pub fn cut(&mut self) {
        self.jump = true;
    }

    /// Where it is about to cut to.
    pub(super) fn pending_cut(&self, scene: &Scene) -> Option<Vec2> {
        let goal = scene.world(self.jump.then_some(self.target)?)?.position + self.offset;
        goal.is_finite().then_some(goal)
    }
}

impl Bundle for Follow {}

pub(super) fn follow_targets(cx: &mut Context<'_>, followers: &[NodeId]) {
    let scene = &mut *cx.scene;
    for &node in followers {
        let Some(follow) = scene.get::<Follow>(node).cloned() else { continue };
        let (Some(own), Some(target)) = (scene.world(node), scene.world(follow.target)) else {
            continue;
        };
        let (goal, slack) = (target.position + follow.offset, follow.dead_zone.abs() / 2.0);
        let gap = goal - own.position;
        let share = if follow.lag > 0.0 { 1.0 - libm::expf(-cx.time.dt / follow.lag) } else { 1.0 };
        let place = if follow.jump || !own.position.is_finite() {
            goal
        } else {
            own.position + (gap - gap.max(-slack).min(slack)) * share
        };
        let parent = scene.parent(node).and_then(|parent| scene.world(parent));
        let local = parent.map_or(place, |parent| parent.to_local(place));
        if !local.is_finite() {
            continue;
        } else if follow.jump {
            scene.teleport(node, local);
            scene.insert(node, Follow { jump: false, ..follow });
        } else if let Some(transform) = scene.get_mut::<Transform>(node) {
            transform.position = local;
        }
    }
}
