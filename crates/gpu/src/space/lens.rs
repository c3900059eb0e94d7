//! A 3D pass's camera, as matrices for the part of its viewport that shows.

use footlight_draw::Region;
use footlight_draw::space::{Optics, Pass3};
use glam::{Mat3, Mat4, Vec2, Vec4};

pub(super) struct Lens {
    /// From the world, counted from the camera, to clip space. Depth falls from 1 at the near plane to 0,
    /// which gives floats an even precision.
    pub clip: Mat4,
    pub rays: Mat3,
    pub perspective: bool,
    /// Half of the whole viewport's width and height, a metre away.
    pub reach: Vec2,
    pub pixel: f32,
    pub near: f32,
    pub far: f32,
}

impl Lens {
    pub fn new(pass3: &Pass3, shown: Region) -> Self {
        let (perspective, half, near, far) = match pass3.projection {
            Optics::Perspective { fov, near, far } => (true, (fov / 2.0).tan(), near, far),
            Optics::Orthographic { height, near, far } => (false, height / 2.0, near, far),
            _ => (true, f32::NAN, 0.0, 0.0),
        };
        let (whole, size) = (pass3.viewport.size().as_vec2(), shown.size().as_vec2());
        let pixel = 2.0 * half / whole.y;
        let corner =
            Vec2::new((shown.x - pass3.viewport.x).into(), (shown.y - pass3.viewport.y).into());
        let middle = (corner + (size - whole) / 2.0) * Vec2::new(pixel, -pixel);
        let extent = size * pixel / 2.0;

        let shift = middle / extent;
        let (z_axis, w_axis) = if perspective {
            let slope = near / (far - near);
            (shift.extend(slope).extend(-1.0), Vec4::Z * near * (1.0 + slope))
        } else {
            let depth = (far - near).min(1e5);
            (Vec4::Z / depth, (-shift).extend(1.0 + near / depth).extend(1.0))
        };
        let projection = Mat4::from_cols(Vec4::X / extent.x, Vec4::Y / extent.y, z_axis, w_axis);
        let (spread, middle) = if perspective { (extent, middle) } else { Default::default() };
        let axes = pass3.camera.matrix3;
        Self {
            clip: projection * Mat4::from_mat3(axes.transpose()),
            rays: Mat3::from_cols(
                axes.x_axis * spread.x,
                axes.y_axis * spread.y,
                axes * middle.extend(-1.0),
            ),
            perspective,
            reach: whole * pixel / 2.0,
            pixel,
            near,
            far,
        }
    }
}
