//! From the world to pixels, for a camera or for a sun's shadows.

use super::vector::{Triple, splat};
use crate::shape::snap;
use fearless_simd::prelude::*;
use footlight_draw::space::{Optics, Pass3};
use footlight_draw::{Rect, Region};
use glam::{Affine3, DVec3, Mat3, Vec2, Vec3, Vec4};

/// A projection. It turns a point into a *corner*: a snapped place in the target, and a distance
/// along the line of sight. A point that is too near has no place, so its corner has the place
/// times [`w`](Self::w).
#[derive(Clone, Copy)]
pub struct Lens {
    pub eye: Vec3,
    /// Its right, up and back, in the world.
    pub axes: Mat3,
    /// Where the line of sight meets the target.
    pub centre: Vec2,
    /// Pixels to a metre: at a distance of 1, in perspective.
    pub scale: f32,
    pub near: f32,
    pub far: f32,
    pub perspective: bool,
    /// The pixels that are drawn.
    pub clip: Region,
}

impl Lens {
    /// The camera of `pass3`, drawing only in `clip`.
    pub fn of(pass3: &Pass3, clip: Region) -> Self {
        let (perspective, height, near, far) = match pass3.projection {
            Optics::Perspective { fov, near, far } => {
                (true, 2.0 * libm::tanf(fov / 2.0), near.max(1e-9), far.max(1e-9))
            }
            Optics::Orthographic { height, near, far } => (false, height, near, far),
            _ => (false, f32::NAN, 0.0, 0.0),
        };
        let (eye, axes) = (pass3.camera.translation, pass3.camera.matrix3);
        let centre = Rect::from(pass3.viewport).center();
        let scale = f32::from(pass3.viewport.height) / height;
        Self { eye, axes, centre, scale, near, far, perspective, clip }
    }

    /// What leads to the lens's own space from that which `transform` places in the world.
    pub fn view(&self, transform: &Affine3) -> Affine3 {
        let back = self.axes.transpose();
        let translation = back * (transform.translation - self.eye);
        Affine3 { matrix3: back * transform.matrix3, translation }
    }

    /// What places are divided by at `distance`.
    #[inline(always)]
    pub fn w(&self, distance: f32) -> f32 {
        if self.perspective { distance } else { 1.0 }
    }

    /// The depth of what is at `distance`. It is greater for what is nearer, and changes evenly
    /// over the picture of a plane.
    pub fn depth(&self, distance: f32) -> f32 {
        if self.perspective { distance.recip() } else { -distance }
    }

    /// The corner of `point`, which is in the lens's own space.
    #[inline(always)]
    pub fn corner(&self, point: Vec3) -> Vec3 {
        let (offset, distance) = (Vec2::new(point.x, -point.y) * self.scale, -point.z);
        if distance >= self.near {
            snapped(self.centre + offset / self.w(distance)).extend(distance)
        } else {
            (self.centre * self.w(distance) + offset).extend(distance)
        }
    }

    /// `point`, in the lens's own space, a few pixels' widths nearer. A line that lies on a surface then
    /// shows, as it does on the GPU.
    pub fn nudged(&self, point: Vec3) -> Vec3 {
        let pixel = self.scale.recip();
        if self.perspective {
            point * (1.0 - 3.0 * pixel.min(0.01))
        } else {
            point + Vec3::Z * 2.0 * pixel
        }
    }

    /// `corner`'s place times its `w`, and that `w`. These change evenly through space.
    #[inline(always)]
    pub fn homogeneous(&self, corner: Vec3) -> DVec3 {
        let w = f64::from(self.w(corner.z));
        (corner.truncate().as_dvec2() * if corner.z >= self.near { w } else { 1.0 }).extend(w)
    }

    /// Where the edge from the corner `kept` to one that is too near is cut off.
    pub fn crossing(&self, kept: Vec3, lost: Vec3) -> Vec2 {
        let [near, from, to] = [self.near, kept.z, lost.z].map(f64::from);
        let (kept, lost) = (self.homogeneous(kept), self.homogeneous(lost));
        let place = (kept + (lost - kept) * ((near - from) / (to - from))).truncate();
        snapped((place / f64::from(self.w(self.near))).as_vec2())
    }

    /// The way from the eye to what is at `distance` in the pixels at `x` and `y`, in the world.
    #[inline(always)]
    pub fn offset<S: Simd>(&self, simd: S, x: S::f32s, y: S::f32s, distance: S::f32s) -> Triple<S> {
        let size = if self.perspective { distance } else { splat(simd, 1.0) } * self.scale.recip();
        Triple::splat(simd, self.axes.x_axis).times((x + (0.5 - self.centre.x)) * size)
            - Triple::splat(simd, self.axes.y_axis).times((y + (0.5 - self.centre.y)) * size)
            - Triple::splat(simd, self.axes.z_axis).times(distance)
    }
}

#[inline(always)]
fn snapped(place: Vec2) -> Vec2 {
    snap(Vec4::new(place.x, place.y, 0.0, 0.0)).truncate().truncate()
}
