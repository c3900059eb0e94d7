//! Places the cascades of a sun's shadows.
//!
//! Each covers a ball around one stretch of the view. The ball keeps its size however the camera turns,
//! and moves in whole texels along axes that depend only on the sun, so shadows never shimmer.

use super::lens::Lens;
use footlight_draw::space::{Bounds, LampKind, Pass3};
use glam::{Mat3, Mat4, Vec2, Vec3};

pub(super) const CASCADES: usize = 3;
/// Of each cascade, in texels. Every GPU can hold this.
pub(super) const SIDE: u32 = 2048;
/// How far a cascade reaches toward the sun, in radii.
pub(super) const DEPTH: f32 = 512.0;
/// The share of its stretch over which a cascade gives way to the next.
pub(super) const FADE: f32 = 0.15;

pub(super) struct Cascades {
    /// The sun's place among the lamps.
    pub lamp: usize,
    /// From the world's axes to the sun's, whose z is toward it.
    pub to_sun: Mat3,
    /// The distance from the camera at which the first starts.
    pub start: f32,
    pub each: [Cascade; CASCADES],
}

#[derive(Clone, Copy)]
pub(super) struct Cascade {
    /// The camera's place in the sun's axes, counted from the middle of the side farthest from the sun.
    pub offset: Vec3,
    pub radius: f32,
    /// The distance from the camera at which it ends.
    pub end: f32,
}

impl Cascades {
    /// Those of the first sun that casts shadows, if there is one.
    pub fn new(pass3: &Pass3, lens: &Lens) -> Option<Self> {
        let mut lamps = pass3.lamps.iter().take(Pass3::MAX_LAMPS).enumerate();
        let (lamp, direction, distance) = lamps.find_map(|(index, lamp)| match lamp.kind {
            LampKind::Sun { shadows } if shadows > 0.0 => Some((index, lamp.direction, shadows)),
            _ => None,
        })?;
        let z_axis = -direction.try_normalize()?;
        // As the sun moves, these axes turn no more than they must.
        let (x_axis, y_axis) = z_axis.cross(Vec3::Y).try_normalize().map_or_else(
            || z_axis.any_orthonormal_pair(),
            |across| (-across, across.cross(z_axis)),
        );
        let to_sun = Mat3::from_cols(x_axis, y_axis, z_axis).transpose();

        let corner = lens.reach.length();
        let (start, ends) = if lens.perspective {
            let end = distance.min(lens.far * corner.hypot(1.0)).min(1e5);
            let ratio = (end / 4.0).sqrt().clamp(2.5, 5.0);
            (0.0, [end / (ratio * ratio), end / ratio, end])
        } else {
            let end = distance.min(lens.far).min(1e5);
            let start = lens.near.max(-distance.min(1e5));
            (start, [1.0, 2.0, 3.0].map(|thirds| start + (end - start) * thirds / 3.0))
        };
        let (mut from, mut last_end) = (start, start);
        let each = ends.map(|end| {
            let (ahead, radius) = ball(lens.perspective, corner, from, end);
            (from, last_end) = (end - (end - last_end) * FADE, end);
            // The filter needs a margin, and steps keep a slow zoom from changing the size on each frame.
            let radius = ((radius.log2() * 8.0 + 0.1).ceil() / 8.0).exp2();
            let middle = to_sun * pass3.camera.matrix3.z_axis * -ahead - Vec3::Z * radius;
            let texel = f64::from(radius) * 2.0 / f64::from(SIDE);
            let offset = [0, 1, 2].map(|axis| {
                let terms = to_sun.row(axis).to_array().into_iter();
                let terms = terms.zip(pass3.camera.translation.to_array());
                let eye: f64 = terms.map(|(a, b)| f64::from(a) * f64::from(b)).sum();
                (eye - ((eye + f64::from(middle[axis])) / texel).round() * texel) as f32
            });
            Cascade { offset: offset.into(), radius, end }
        });
        let sound = each.iter().all(|it| it.offset.is_finite() && it.end > start);
        sound.then_some(Self { lamp, to_sun, start, each })
    }

    /// From the world, counted from the camera, to a cascade's clip space.
    pub fn clip(&self, cascade: &Cascade) -> Mat4 {
        Mat4::from_scale(Vec3::new(1.0, 1.0, 1.0 / DEPTH) / cascade.radius)
            * Mat4::from_translation(cascade.offset)
            * Mat4::from_mat3(self.to_sun)
    }

    /// Which cascades a thing within `bounds`, counted from the camera, may throw a shadow into.
    pub fn reached_by(&self, bounds: Bounds) -> [bool; CASCADES] {
        let (middle, reach) =
            (self.to_sun * bounds.center(), self.to_sun.abs() * bounds.size() / 2.0);
        self.each.map(|Cascade { offset, radius, .. }| {
            let middle = middle + offset;
            (middle.abs() - reach).truncate().max_element() <= radius && middle.z + reach.z >= 0.0
        })
    }
}

/// How far ahead the smallest ball around the view between two distances is, and its radius. `corner` is
/// how far the view's corner is from its axis, a metre away.
fn ball(perspective: bool, corner: f32, from: f32, to: f32) -> (f32, f32) {
    if !perspective {
        return ((from + to) / 2.0, corner.hypot((to - from) / 2.0));
    }
    let edge = Vec2::new(1.0, corner).normalize();
    let ahead = ((from + to) / (2.0 * edge.x)).min(to * edge.x);
    let rim = [edge * from, edge * to, Vec2::X * from, Vec2::X * to];
    (ahead, rim.map(|point| point.distance(Vec2::X * ahead)).into_iter().fold(0.0, f32::max))
}
