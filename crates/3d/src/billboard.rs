//! Solids that turn to whoever looks.

use footlight_describe::Describe;
use footlight_scene::Bundle;
use glam::{Affine3, Mat3, Vec3};

/// Draws its node's [`Solid`](crate::Solid) with its +z toward each camera. The node's position and scale
/// count, and its rotation does not.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// fn plant(cx: &mut Context) {
///     let leaves = Material3::textured(cx.assets.load("tree.png")).alpha(Alpha::Mask(0.5));
///     let tree = Solid::new(Mesh::quad(3.0, 5.0), leaves);
///     cx.scene.spawn(Node::new("tree"), (Transform3::at(0.0, 2.5, 0.0), tree, Billboard::Upright));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub enum Billboard {
    /// Square on to the picture, as a spark or a marker is.
    Facing,
    /// Turned only about y, as a tree or a person is.
    Upright,
}

impl Billboard {
    /// `world`, turned for a camera with these `axes`.
    pub(crate) fn turn(self, world: Affine3, axes: Mat3) -> Affine3 {
        let right = axes.x_axis.with_y(0.0).normalize_or(Vec3::X);
        let axes = match self {
            Self::Facing => axes,
            Self::Upright => Mat3::from_cols(right, Vec3::Y, right.cross(Vec3::Y)),
        };
        let own = world.matrix3;
        let across = own.x_axis.length().copysign(own.determinant());
        let scale = Vec3::new(across, own.y_axis.length(), own.z_axis.length());
        Affine3 { matrix3: axes * Mat3::from_diagonal(scale), ..world }
    }
}

impl Bundle for Billboard {}
