//! Where a node is: relative to its parent, and in the world.

use crate::trig;
use footlight_describe::Describe;
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

/// A node's place relative to its parent, in pixels with y down. Every node has one.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component, short = Self::IDENTITY)]
pub struct Transform {
    /// The offset from the parent's origin.
    pub position: Vec2,
    /// The clockwise turn, in radians.
    pub rotation: f32,
    /// The size along the node's own axes. A negative value mirrors.
    pub scale: Vec2,
    /// Added to the parent's z. A higher z is drawn later; at equal z a child is drawn over its
    /// parent, and a later sibling over an earlier one.
    pub z: f32,
}

impl Transform {
    /// Exactly where the parent is.
    pub const IDENTITY: Self = Self::new(Vec2::ZERO);

    /// At `position`, neither turned nor scaled.
    pub const fn new(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE, z: 0.0 }
    }

    /// As [`new`](Self::new), from two numbers.
    pub const fn at(x: f32, y: f32) -> Self {
        Self::new(Vec2::new(x, y))
    }

    /// The world transform of a root, given the sine and cosine of its rotation.
    #[inline]
    pub(crate) fn placed(&self, (sin, cos): (f32, f32)) -> WorldTransform {
        WorldTransform {
            position: self.position,
            x_axis: Vec2::new(cos, sin) * self.scale.x,
            y_axis: Vec2::new(-sin, cos) * self.scale.y,
            z: self.z,
        }
    }
}

impl Default for Transform {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A node's place in its scene: its own [`Transform`] after those of all its ancestors.
///
/// It is only ever a result. Get one from [`Scene::world`](crate::Scene::world), or name it in a
/// query.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct WorldTransform {
    /// Where the node's origin is.
    pub position: Vec2,
    /// Where a step of one along the node's x axis leads.
    pub x_axis: Vec2,
    /// Where a step of one along the node's y axis leads.
    pub y_axis: Vec2,
    /// The sum of the node's z and its ancestors'.
    pub z: f32,
}

impl WorldTransform {
    /// The world's own origin and axes.
    pub const IDENTITY: Self =
        Self { position: Vec2::ZERO, x_axis: Vec2::X, y_axis: Vec2::Y, z: 0.0 };

    /// The clockwise turn of the node's x axis, from -π to π.
    pub fn rotation(&self) -> f32 {
        libm::atan2f(self.x_axis.y, self.x_axis.x)
    }

    /// The lengths of the node's axes. If it is mirrored, y is negative.
    pub fn scale(&self) -> Vec2 {
        let y = self.y_axis.length();
        Vec2::new(
            self.x_axis.length(),
            if self.x_axis.perp_dot(self.y_axis) < 0.0 { -y } else { y },
        )
    }

    /// A point of the node's own space, in the world.
    #[inline]
    pub fn to_world(&self, local: Vec2) -> Vec2 {
        self.position + self.turn(local)
    }

    /// A point of the world, in the node's own space. It is not finite if the node has no area.
    pub fn to_local(&self, world: Vec2) -> Vec2 {
        self.turn_back(world - self.position)
    }

    #[inline]
    fn turn(&self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    fn turn_back(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.perp_dot(self.y_axis), self.x_axis.perp_dot(vector))
            / self.x_axis.perp_dot(self.y_axis)
    }

    /// Where `child`, given as if it were a root, is under this.
    #[inline]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.to_world(child.position),
            x_axis: self.turn(child.x_axis),
            y_axis: self.turn(child.y_axis),
            z: self.z + child.z,
        }
    }

    /// The local transform that comes closest to this under `parent`, if there is one. A local
    /// transform cannot hold skew. With `mirror_x`, a mirrored result has a negative x scale.
    pub(crate) fn relative_to(&self, parent: &Self, mirror_x: bool) -> Option<Transform> {
        let sign = if mirror_x { -1.0 } else { 1.0 };
        let local = Self {
            position: parent.to_local(self.position),
            x_axis: parent.turn_back(self.x_axis) * sign,
            y_axis: parent.turn_back(self.y_axis),
            z: self.z - parent.z,
        };
        let (position, scale) = (local.position, local.scale() * Vec2::new(sign, 1.0));
        (position.is_finite() && scale.is_finite()).then(|| Transform {
            position,
            rotation: local.rotation(),
            scale,
            z: local.z,
        })
    }

    /// The way from `previous` to this, `alpha` along.
    #[inline(always)]
    pub(crate) fn after(&self, previous: &Self, alpha: f32) -> Self {
        // Measured back from this end, so that what stands still is exactly where it stands.
        let back = 1.0 - alpha;
        let position = self.position + (previous.position - self.position) * back;
        let [mut axes, before] = [self, previous].map(|of| Vec4::from((of.x_axis, of.y_axis)));
        if axes != before {
            // A sharp turn or a mirroring is a cut: blending across it would squash the node.
            let (along, across) = (axes * before, axes * before.yxwz());
            if (along + along.yxwz()).cmpgt((across - across.yxwz()).abs()).all() {
                axes += (before - axes) * back;
            }
        }
        Self { position, x_axis: axes.xy(), y_axis: axes.zw(), z: self.z }
    }

    pub(crate) fn to_bits(self) -> [u32; 7] {
        let Self { position, x_axis, y_axis, z } = self;
        [position.x, position.y, x_axis.x, x_axis.y, y_axis.x, y_axis.y, z].map(f32::to_bits)
    }
}

/// The world transform of a node that has no parent.
impl From<Transform> for WorldTransform {
    #[inline]
    fn from(transform: Transform) -> Self {
        transform.placed(trig::sin_cos(transform.rotation))
    }
}

impl From<WorldTransform> for Affine2 {
    #[inline]
    fn from(world: WorldTransform) -> Self {
        Self::from_cols(world.x_axis, world.y_axis, world.position)
    }
}
