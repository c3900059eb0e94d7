//! The character component, and the box that it moves as.

use super::shapes::{edges, for_each_outline};
use super::*;
use footlight_describe::Describe;
use rapier::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier::prelude::{Cuboid, PhysicsWorld, RigidBody};

/// Moves its node by its velocity as a platform game would: it walks up slopes and steps, keeps to
/// the ground, rides platforms, pushes dynamic bodies, and stops at walls and ceilings.
///
/// It moves as the upright box around its solid colliders. Its node is given a kinematic
/// [`Body`](crate::Body) if it has none; while that is of another kind, the character is idle.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// fn steer(cx: &mut Context) {
///     for hero in cx.scene.query::<&mut Character>() {
///         hero.velocity.x = cx.input.arrows().x * 120.0;
///         if hero.ground().is_some() && cx.input.pressed(Key::Space) {
///             hero.velocity.y = -320.0;
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct Character {
    /// Pixels a second, on top of the motion of what it stands on. Each step adds gravity, and takes
    /// away what runs into something.
    pub velocity: Vec2,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The way from the ground to its head. With zero there is no ground, and all is wall.
    pub up: Vec2,
    /// The steepest slope that it stands on, in radians. The default is 50°.
    pub max_slope: f32,
    /// The highest step that it walks up or down. The default is 4.
    pub step_height: f32,
    /// The most force with which it pushes dynamic bodies. The default of 1,000,000 moves a crate of
    /// about 45 pixels a side.
    pub push_force: f32,
    pub(super) ground: Option<Support>,
    pub(super) wall: Option<Support>,
    pub(super) ceiling: Option<Support>,
    pub(super) crushed: bool,
    pub(super) dropping: bool,
}

impl Character {
    /// A character seen from the side.
    pub const fn new() -> Self {
        Self::with(4.0, 1e6)
    }

    /// A character seen from above, with no gravity and no [`up`](#structfield.up).
    pub const fn top_down() -> Self {
        Self { gravity_scale: 0.0, up: Vec2::ZERO, ..Self::new() }
    }
}

/// The most faces that one move slides along.
pub(super) const TURNS: usize = 4;

/// The upright box that a character moves as.
#[derive(Clone, Copy, Describe)]
pub(crate) struct Figure {
    pub center: Vec2,
    half: Vec2,
}

impl Figure {
    /// `None` if the body has nothing solid.
    pub fn of(world: &PhysicsWorld, body: &RigidBody, _up: Vec2) -> Option<Self> {
        let bounds =
            solids(world, body).map(|part| part.compute_aabb()).reduce(|a, b| a.merged(&b))?;
        Some(Self { center: ours(bounds.center()), half: ours(bounds.half_extents()) })
    }

    /// Half of the box around it.
    pub fn half(&self) -> Vec2 {
        self.half
    }

    /// How far it reaches from its centre along `way`.
    pub fn extent(&self, way: Vec2) -> f32 {
        way.abs().dot(self.half)
    }

    /// From its feet to its centre.
    pub fn stature(&self, up: Vec2) -> Vec2 {
        up * self.half
    }

    /// How far it may have to be pushed out of things.
    pub fn leeway(&self) -> f32 {
        2.0 * self.half.max_element()
    }

    /// Gives `room` each convex piece of `part` that is `near`, grown by this figure.
    pub fn grow(&self, _: &PhysicsWorld, part: &Part, near: &Aabb, room: &mut Growing<'_>) {
        let half = (self.half - SKIN).max(Vec2::ZERO);
        let mut ring = std::mem::take(room.corners);
        let mut add = |ring: &[Vec2]| {
            let sides = edges(ring).filter_map(|(from, to)| (from - to).perp().try_normalize());
            let slanted = sides.filter(|normal| normal.x != 0.0 && normal.y != 0.0);
            for normal in [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X].into_iter().chain(slanted) {
                room.plane(normal, farthest(ring, normal) + normal.abs().dot(half));
            }
            room.end_piece(ring);
        };
        if part.user_data & CHARACTER != 0 {
            // It moves as a box, so it must be met as one.
            let bounds = part.compute_aabb();
            let pose = Pose::from_translation(bounds.center() - raw(self.center));
            for_each_outline(&Cuboid::new(bounds.half_extents()), &pose, near, &mut ring, &mut add);
        } else {
            let pose = Pose::from_parts(part.translation() - raw(self.center), part.rotation());
            for_each_outline(part.shape(), &pose, near, &mut ring, &mut add);
        }
        *room.corners = ring;
    }
}

/// What is left of a level `step` that meets a wall. In the plane there is no way along one.
pub(super) fn along_wall(_step: Vec2, _wall: Vec2, _before: Option<Vec2>, _up: Vec2) -> Vec2 {
    Vec2::ZERO
}

/// What is left of a `step` that meets a face.
pub(super) fn deflect(step: Vec2, face: Vec2, _before: Option<Vec2>) -> Vec2 {
    step.reject_from_normalized(face)
}

/// Whether two steep faces make a V that holds a character.
pub(super) fn is_wedge(a: Vec2, b: Vec2, up: Vec2, _level: f32) -> bool {
    a.perp_dot(up) * b.perp_dot(up) < 0.0
}
