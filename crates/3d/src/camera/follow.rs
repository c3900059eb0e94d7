//! A camera that trails a node.

use footlight_describe::Describe;
use footlight_scene::{Bundle, NodeId, Scene, Transform3, WorldTransform3};
use glam::{Quat, Vec3};

/// Moves its node after another and looks at it, when physics has run. It starts in its place.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let car = scene.spawn(Node::new("car"), Transform3::IDENTITY);
/// let chase = Follow3::new(car).offset(0.0, 2.0, 6.0).behind().lag(0.3);
/// scene.spawn(Node::new("camera"), (Camera3::new(), chase));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component, short = Self::new(NodeId::default()))]
#[non_exhaustive]
#[must_use]
pub struct Follow3 {
    /// The node to follow. While there is no such node, or it is at NaN, this one stays where it is.
    pub target: NodeId,
    /// From the target to where this node should be.
    pub offset: Vec3,
    /// From the target to the point that is looked at.
    pub aim: Vec3,
    /// Whether those two turn about y with the target, so that +z is behind it. Otherwise they are in the
    /// world.
    pub behind: bool,
    /// The seconds in which it makes up about two thirds of the distance. With 0 it keeps up.
    pub lag: f32,
    /// Where it is and what it looks at, in the world, or `None` before a cut.
    now: Option<[Vec3; 2]>,
}

impl Follow3 {
    /// Keeps 3 metres above `target` and 6 toward +z.
    pub fn new(target: NodeId) -> Self {
        let offset = Vec3::new(0.0, 3.0, 6.0);
        Self { target, offset, aim: Vec3::ZERO, behind: false, lag: 0.0, now: None }
    }

    /// This with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32, z: f32) -> Self {
        Self { offset: Vec3::new(x, y, z), ..self }
    }

    /// This with another [`aim`](#structfield.aim).
    pub fn aim(self, x: f32, y: f32, z: f32) -> Self {
        Self { aim: Vec3::new(x, y, z), ..self }
    }

    /// This, keeping [`behind`](#structfield.behind) its target.
    pub fn behind(self) -> Self {
        Self { behind: true, ..self }
    }

    /// This with another [`lag`](#structfield.lag).
    pub fn lag(self, lag: f32) -> Self {
        Self { lag, ..self }
    }

    /// Cuts straight to its place, as after a teleport.
    pub fn cut(&mut self) {
        self.now = None;
    }

    pub(super) fn cut_if_due(self, scene: &mut Scene, node: NodeId) {
        if self.now.is_none() {
            self.advance(scene, node, 0.0);
        }
    }

    pub(super) fn advance(self, scene: &mut Scene, node: NodeId, seconds: f32) {
        let is_sound = |target: &WorldTransform3| !self.behind || target.z_axis.is_finite();
        let Some(target) = scene.world3(self.target).filter(is_sound) else { return };
        let back = (-target.forward()).with_y(0.0).try_normalize().filter(|_| self.behind);
        let turn =
            back.map_or(Quat::IDENTITY, |back| Quat::from_rotation_y(libm::atan2f(back.x, back.z)));
        let goals = [self.offset, self.aim].map(|offset| target.position + turn * offset);
        let share = if self.lag > 0.0 { 1.0 - libm::expf(-seconds / self.lag) } else { 1.0 };
        let now = self.now.map_or(goals, |now| [0, 1].map(|at| now[at].lerp(goals[at], share)));

        let world = WorldTransform3::from(Transform3::new(now[0]).looking_at(now[1]));
        let parent = scene.parent(node).and_then(|parent| scene.world3(parent));
        let local = world.relative_to(&parent.unwrap_or(WorldTransform3::IDENTITY));
        let Some(local) = local.filter(|_| now.iter().all(|at| at.is_finite())) else { return };
        super::place(scene, node, Some(local.position), local.rotation);
        if self.now.is_none() {
            scene.reset_interpolation(node);
        }
        scene.get_mut::<Self>(node).into_iter().for_each(|own| own.now = Some(now));
    }
}

impl Bundle for Follow3 {}
