//! A sun's shadows: one map of depths, as the sun sees them.

use super::bins::Scene;
use super::lens::Lens;
use super::vector::{Triple, gather, splat, within};
use crate::simd::both;
use fearless_simd::prelude::*;
use footlight_draw::Region;
use footlight_draw::space::Bounds;
use glam::{Mat3, UVec2, Vec2, Vec3};

/// The width and the height of the map.
pub const SIDE: usize = 1024;

/// How the sun that shines along `direction` sees the casters of `scene` that can shade what is
/// within `reach` of its camera, or `None` if there are none.
///
/// The map moves by whole texels and zooms by halves, so that shadows do not crawl.
pub fn sun_lens(scene: &Scene, direction: Vec3, reach: f32) -> Option<Lens> {
    let (Scene { pass3, poses, lens: camera, .. }, back) = (scene, -direction.try_normalize()?);
    let (right, up) = back.any_orthonormal_pair();
    let axes = Mat3::from_cols(right, up, back);
    let mut lens = Lens {
        eye: Vec3::ZERO,
        axes,
        centre: Vec2::splat(SIDE as f32 / 2.0),
        scale: 1.0,
        near: f32::NEG_INFINITY,
        far: f32::INFINITY,
        perspective: false,
        clip: Region::whole(UVec2::splat(SIDE as u32)),
    };
    let mut casters = Bounds::EMPTY;
    for index in 0..pass3.batches.len() {
        for instance in scene.instances(index) {
            let bounds = poses
                .bounds(index, instance)?
                .transformed(&lens.view(&pass3.instances[instance].transform));
            if bounds.min.is_finite() && bounds.max.is_finite() {
                casters = casters.union(bounds);
            }
        }
    }
    // A sphere around what the camera sees is the same size whichever way it turns.
    let reach = reach.min(camera.far).min(1e6);
    let corner = pass3.viewport.size().as_vec2().length() / 2.0 / camera.scale * camera.w(reach);
    let ahead = if camera.perspective { reach + corner * corner / reach } else { reach } / 2.0;
    let ahead = ahead.min(reach);
    let radius = Vec2::new(reach - ahead, corner).length();
    let middle = axes.transpose() * (camera.eye - camera.axes.z_axis * ahead);
    let low = (middle - radius).max(casters.min).truncate();
    let high = (middle + radius).min(casters.max).truncate();
    if !(low.cmplt(high).all() && radius.is_finite()) {
        return None;
    }
    let mut side = radius * 2.0;
    while side / 2.0 >= (high - low).max_element() {
        side /= 2.0;
    }
    // The margin keeps the map's edge clear of the casters that it fits.
    lens.scale = (SIDE - 8) as f32 / side;
    let centre = ((low + high) / 2.0 * lens.scale).round() / lens.scale;
    lens.eye = axes * centre.extend(middle.z.min(casters.max.z));
    Some(lens)
}

/// A finished map.
pub struct Shadows<'a> {
    /// The bits of each texel's depth.
    depths: &'a [u32],
    /// From an offset from the camera to the map's column, row and depth.
    rows: [(Vec3, f32); 3],
    /// The width of a texel, in metres.
    texel: f32,
    reach: f32,
}

impl<'a> Shadows<'a> {
    /// The `depths` that `sun` saw, for a camera at `eye` that sees shadows as far as `reach`.
    pub fn new(depths: &'a [u32], sun: &Lens, eye: Vec3, reach: f32) -> Self {
        let row = |axis: Vec3, start: f32| (axis, axis.dot(eye - sun.eye) + start);
        let rows = [
            row(sun.axes.x_axis * sun.scale, sun.centre.x - 0.5),
            row(sun.axes.y_axis * -sun.scale, sun.centre.y - 0.5),
            row(sun.axes.z_axis, sun.scale.recip()),
        ];
        Self { depths, rows, texel: sun.scale.recip(), reach }
    }

    /// The share of the sun's light that arrives at `offset` from the camera, `distance` ahead of it.
    #[inline(always)]
    pub fn light<S: Simd>(
        &self,
        simd: S,
        offset: Triple<S>,
        normal: Triple<S>,
        distance: S::f32s,
    ) -> S::f32s {
        // Lifted clear of the four texels that are read, a surface does not shade itself.
        let point = offset + normal.times(splat(simd, self.texel * 1.5));
        let [across, down, toward] = self.rows;
        let x = point.dot(Triple::splat(simd, across.0)) + across.1;
        let y = point.dot(Triple::splat(simd, down.0)) + down.1;
        let depth = point.dot(Triple::splat(simd, toward.0)) + toward.1;
        let last = (SIDE - 2) as f32;
        let (inner_x, inner_y) = (within(simd, x, 0.0, last), within(simd, y, 0.0, last));
        let strength = within(simd, (distance * (-1.0 / self.reach) + 1.0) * 10.0, 0.0, 1.0);
        let inside = both(both(inner_x.simd_eq(x), inner_y.simd_eq(y)), strength.simd_gt(0.0));
        if !inside.any_true() {
            return splat(simd, 1.0);
        }
        let (column, row) = (S::i32s::truncate_from(inner_x), S::i32s::truncate_from(inner_y));
        let (x, y) = (inner_x - S::f32s::float_from(column), inner_y - S::f32s::float_from(row));
        let place = row * SIDE as i32 + column;
        let upper = self.shade(simd, place, depth, x);
        let shade = upper + (self.shade(simd, place + SIDE as i32, depth, x) - upper) * y;
        inside.select(-shade * strength + 1.0, splat(simd, 1.0))
    }

    /// How much of `depth` is hidden, `share` of the way from the texel at `place` to the next.
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, place: S::i32s, depth: S::f32s, share: S::f32s) -> S::f32s {
        let left = S::f32s::from_bits(gather(simd, self.depths, place)).simd_gt(depth);
        let right = S::f32s::from_bits(gather(simd, self.depths, place + 1)).simd_gt(depth);
        let none = splat(simd, 0.0);
        left.select(-share + 1.0, none) + right.select(share, none)
    }
}
