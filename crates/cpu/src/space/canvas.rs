//! The colours and depths of one tile of a 3D pass, and how they reach the target.

use super::Job;
use super::coat::Coat;
use super::fragments::Fragments;
use super::vector::{Triple, encode, get, level, put, splat, within};
use crate::blend::{self, ALPHA, Wide};
use crate::block::{Area, STRIDE, TILE_HEIGHT};
use crate::simd::{lanes, load, ramp};
use fearless_simd::prelude::*;
use footlight_draw::space::Alpha;
use glam::{UVec2, Vec3, Vec4};

const PIXELS: usize = STRIDE * TILE_HEIGHT;

/// The owner of a pixel that no opaque primitive covers.
pub const NOBODY: u32 = u32::MAX;

#[repr(C, align(64))]
pub struct Canvas {
    /// In linear light, premultiplied.
    colors: [[f32; PIXELS]; 4],
    pub depths: [f32; PIXELS],
    /// The opaque primitive that is nearest.
    pub owners: [u32; PIXELS],
}

impl Default for Canvas {
    fn default() -> Self {
        Self { colors: [[0.0; PIXELS]; 4], depths: [0.0; PIXELS], owners: [0; PIXELS] }
    }
}

impl Canvas {
    /// Paints the background in the vectors of `area` that have a pixel with no owner.
    #[inline(always)]
    pub fn paint_background<S: Simd>(&mut self, simd: S, job: &Job, origin: UVec2, area: Area) {
        let (pass3, lens) = (job.scene.pass3, &job.scene.lens);
        let plain = pass3.background.map(|color| Vec4::from(color.to_linear()));
        for y in usize::from(area.top)..area.bottom.into() {
            for x in (usize::from(area.left)..area.right.into()).step_by(lanes::<S>()) {
                let at = y * STRIDE + x;
                if !load(simd, &self.owners, at).simd_eq(NOBODY).any_true() {
                    continue;
                }
                let color = if let Some(color) = plain {
                    Triple::splat(simd, color.truncate() * color.w)
                } else {
                    let (direction, angle) = if lens.perspective {
                        let x = ramp(simd) + (origin.x + x as u32) as f32;
                        let y = splat(simd, (origin.y + y as u32) as f32);
                        (lens.offset(simd, x, y, splat(simd, 1.0)).normalized(), lens.scale.recip())
                    } else {
                        (Triple::splat(simd, -lens.axes.z_axis), 0.0)
                    };
                    let light = job.dome.light(simd, direction, angle);
                    light.times(splat(simd, pass3.exposure)).within(simd, 0.0, 1.0)
                };
                color.store(&mut self.colors, at);
                put::<S>(splat(simd, plain.map_or(1.0, |color| color.w)), &mut self.colors[3], at);
            }
        }
    }

    /// Paints `fragments`, which are shaded, in order.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, fragments: &Fragments, coat: &Coat) {
        let steps = S::u32s::from_fn(simd, |lane| lane as u32);
        for first in (0..fragments.len).step_by(lanes::<S>()) {
            let (places, count) = (load(simd, &fragments.places, first), fragments.len - first);
            let offsets = (places >> 8) * STRIDE as u32 + (places & 255);
            let color = Triple::load(simd, &fragments.colors, first);
            let in_a_row = count >= lanes::<S>() && (places - steps).simd_eq(places[0]).all_true();
            let (at, count) = (offsets[0] as usize, count.min(lanes::<S>()));
            if coat.alpha == Alpha::Opaque {
                if in_a_row {
                    color.store(&mut self.colors, at);
                    put::<S>(splat(simd, 1.0), &mut self.colors[3], at);
                } else {
                    for lane in 0..count {
                        let color = [color.0[lane], color.1[lane], color.2[lane], 1.0];
                        for (plane, value) in self.colors.iter_mut().zip(color) {
                            plane[offsets[lane] as usize] = value;
                        }
                    }
                }
                continue;
            }
            let (alpha, depth) =
                (get(simd, &fragments.colors[3], first), get(simd, &fragments.depths, first));
            let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
            // What is painted is `color * share`, and `1 - cover` of what is under it is kept.
            let (share, hides) = match coat.alpha {
                Alpha::Mask(least) => (alpha.simd_ge(least).select(one, zero), true),
                _ => (within(simd, alpha, 0.0, 1.0), false),
            };
            let cover = if coat.alpha == Alpha::Add { zero } else { share };
            if in_a_row && !hides {
                let color = [color.0 * share, color.1 * share, color.2 * share, cover];
                for (plane, color) in self.colors.iter_mut().zip(color) {
                    put::<S>(get(simd, plane, at) * (one - cover) + color, plane, at);
                }
                continue;
            }
            for lane in 0..count {
                let (at, share, cover) = (offsets[lane] as usize, share[lane], cover[lane]);
                // A fragment may have been hidden by an earlier one since it was tested.
                if share == 0.0 || (hides && depth[lane] < self.depths[at]) {
                    continue;
                }
                let color = Vec3::new(color.0[lane], color.1[lane], color.2[lane]) * share;
                for (plane, color) in self.colors.iter_mut().zip(color.extend(cover).to_array()) {
                    plane[at] = plane[at] * (1.0 - cover) + color;
                }
                if hides {
                    self.depths[at] = depth[lane];
                }
            }
        }
    }

    /// Paints `area` over the `rows` of its band, in which the tile starts at column `left`.
    #[inline(always)]
    pub fn show<S: Simd>(&self, simd: S, job: &Job, area: Area, left: usize, rows: &mut [u32]) {
        let columns = usize::from(area.left)..usize::from(area.right);
        for y in usize::from(area.top)..area.bottom.into() {
            let row = &mut rows[y * job.width + left..][columns.clone()];
            let start = y * STRIDE + columns.start;
            if job.scene.shadows {
                row.copy_from_slice(bytemuck::cast_slice(&self.depths[start..][..row.len()]));
                continue;
            }
            for (index, out) in row.chunks_mut(lanes::<S>()).enumerate() {
                let mut pixels = self.pixels(simd, start + index * lanes::<S>());
                if job.opacity < 255 {
                    let opacity = Wide::level(S::u32s::splat(simd, job.opacity.into()));
                    pixels = Wide::<S>::new(pixels).times(opacity).narrow();
                }
                if out.len() < lanes::<S>() {
                    let mut under = S::u32s::splat(simd, 0);
                    under.as_mut_slice()[..out.len()].copy_from_slice(out);
                    let pixels = blend::normal::<S>(pixels, under) & job.channels;
                    out.copy_from_slice(&pixels.as_slice()[..out.len()]);
                    continue;
                } else if !(pixels >> 24).simd_eq(255).all_true() {
                    pixels = blend::normal::<S>(pixels, load(simd, out, 0));
                }
                (pixels & job.channels).store_slice(out);
            }
        }
    }

    /// The vector at `at`, as an image has it: premultiplied in sRGB. What is brighter than its alpha
    /// allows is added light.
    #[inline(always)]
    fn pixels<S: Simd>(&self, simd: S, at: usize) -> S::u32s {
        let (color, alpha) = (Triple::load(simd, &self.colors, at), get(simd, &self.colors[3], at));
        if alpha.simd_eq(1.0).all_true() {
            return packed(simd, color);
        } else if (alpha + color.0 + color.1 + color.2).simd_eq(0.0).all_true() {
            return S::u32s::splat(simd, 0);
        }
        let cover = level::<S>(within(simd, alpha, 0.0, 1.0) * 255.0);
        let straight = Wide::<S>::new(packed(simd, color.times(alpha.recip())));
        let paint = straight.times(Wide::level(cover)).narrow();
        let light = color - Triple(alpha, alpha, alpha);
        if light.0.max(light.1).max(light.2).simd_gt(0.0).any_true() {
            return blend::normal::<S>(paint, packed(simd, light) & !ALPHA);
        }
        paint
    }
}

#[inline(always)]
fn packed<S: Simd>(simd: S, color: Triple<S>) -> S::u32s {
    let Triple(r, g, b) = color.within(simd, 0.0, 1.0);
    (encode(simd, r) << 16) | (encode(simd, g) << 8) | encode(simd, b) | ALPHA
}
