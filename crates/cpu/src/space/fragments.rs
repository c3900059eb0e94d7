//! Pixels of one material that wait to be coloured.
//!
//! They are packed together from however many triangles, so small ones fill vectors as well as large
//! ones do. Each step of the shading is then a short loop over all of them.

use super::Job;
use super::bins::Source;
use super::coat::Coat;
use super::light::tone_mapped;
use super::mipmaps::byte;
use super::planes::Planes;
use super::vector::{Triple, get, put, splat, within};
use crate::block::Block;
use crate::paint::Plane;
use crate::simd::{MAX_LANES, lanes, load};
use fearless_simd::prelude::*;
use footlight_draw::space::{Alpha, Bounds};
use glam::{UVec2, Vec3};

/// There is room for another block while there are fewer fragments than this.
const FULL: usize = 256;
const ROOM: usize = FULL + 2 * MAX_LANES;

/// One value for each fragment.
type Column = [f32; ROOM];

#[repr(C, align(64))]
pub struct Fragments {
    /// The row in the tile times 256, plus the column.
    pub places: [u32; ROOM],
    pub depths: Column,
    /// In linear light, with straight alpha.
    pub colors: [Column; 4],
    normals: [Column; 3],
    /// For each map: where it is read, and the square of a pixel's width in its texels.
    uvs: [[Column; 3]; 3],
    /// The way from the camera.
    offsets: [Column; 3],
    distances: Column,
    /// The light that falls on them from lamps.
    lights: [Column; 3],
    /// The texels of one map.
    texels: [u32; ROOM],
    pub len: usize,
    /// Those from here on have only their places.
    interpolated: usize,
}

impl Default for Fragments {
    fn default() -> Self {
        const ZERO: Column = [0.0; ROOM];
        Self {
            places: [0; ROOM],
            depths: ZERO,
            colors: [ZERO; 4],
            normals: [ZERO; 3],
            uvs: [[ZERO; 3]; 3],
            offsets: [ZERO; 3],
            distances: ZERO,
            lights: [ZERO; 3],
            texels: [0; ROOM],
            len: 0,
            interpolated: 0,
        }
    }
}

/// The value of `plane` in the columns `x` and rows `y` of its tile.
#[inline(always)]
pub fn value<S: Simd>(plane: Plane, x: S::f32s, y: S::f32s) -> S::f32s {
    x * plane.per_column + (y * plane.per_row + plane.first)
}

impl Fragments {
    pub fn clear(&mut self) {
        (self.len, self.interpolated) = (0, 0);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= FULL
    }

    /// Whether some have been pushed and not yet interpolated.
    #[inline(always)]
    pub fn has_new(&self) -> bool {
        self.len > self.interpolated
    }

    /// Adds the pixels of `block` that are `chosen`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, block: Block, chosen: S::mask32s) {
        let first = u32::from(block.y()) * 256 + u32::from(block.x());
        let places = S::u32s::from_fn(simd, |lane| lane as u32) + first;
        places.compress(chosen).store_slice(&mut self.places[self.len..][..lanes::<S>()]);
        self.len += chosen.to_bitmask().count_ones() as usize;
    }

    /// The columns and rows of the fragments from `at`.
    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, at: usize) -> (S::f32s, S::f32s) {
        let places = load(simd, &self.places, at);
        (byte::<S>(places, 0), byte::<S>(places, 8))
    }

    /// Gives the new fragments their values from `planes`.
    #[inline(always)]
    pub fn interpolate<S: Simd>(&mut self, simd: S, job: &Job, coat: &Coat, planes: &Planes) {
        let perspective = job.scene.lens.perspective;
        let Plane { per_column: across, per_row: down, .. } = planes.depth;
        let (across, down) = if perspective { (across, down) } else { (0.0, 0.0) };
        for at in (self.interpolated..self.len).step_by(lanes::<S>()) {
            let (x, y) = self.place(simd, at);
            let depth = value::<S>(planes.depth, x, y);
            let w = if perspective { depth.recip() } else { splat(simd, 1.0) };
            put::<S>(depth, &mut self.depths, at);
            put::<S>(if perspective { w } else { -depth }, &mut self.distances, at);
            for (channel, column) in self.colors.iter_mut().enumerate() {
                let mut color = splat(simd, planes.color[channel]);
                if let Some(planes) = &planes.vertex_colors {
                    color *= value::<S>(planes[channel], x, y) * w;
                }
                put::<S>(color, column, at);
            }
            if coat.lit {
                for (column, plane) in self.normals.iter_mut().zip(&planes.normal) {
                    put::<S>(value::<S>(*plane, x, y) * w, column, at);
                }
            }
            for (index, map) in coat.maps.iter().enumerate() {
                let Some((_, image)) = map else { continue };
                let ([u_plane, v_plane], size) = (planes.uvs[index], image.size.as_vec2());
                let (u, v) = (value::<S>(u_plane, x, y) * w, value::<S>(v_plane, x, y) * w);
                let (wide, high) = (w * size.x, w * size.y);
                let ux = (u * across - u_plane.per_column) * wide;
                let vx = (v * across - v_plane.per_column) * high;
                let uy = (u * down - u_plane.per_row) * wide;
                let vy = (v * down - v_plane.per_row) * high;
                let (along, athwart) = (ux * ux + vx * vx, uy * uy + vy * vy);
                let spread = along.simd_gt(athwart).select(along, athwart);
                Triple::<S>(u, v, spread).store(&mut self.uvs[index], at);
            }
        }
        self.interpolated = self.len;
    }

    /// Gives them the colours that are shown, from 0 to 1. They are in the tile at `origin`.
    #[inline(always)]
    pub fn shade<S: Simd>(&mut self, simd: S, job: &Job, coat: &Coat, origin: UVec2) {
        let (pass3, vectors) = (job.scene.pass3, (0..self.len).step_by(lanes::<S>()));
        if let Some((_, image)) = coat.maps[0] {
            self.sample(simd, coat, 0);
            for at in vectors.clone() {
                let (color, alpha) = image.light(simd, load(simd, &self.texels, at));
                (Triple::load(simd, &self.colors, at) * color).store(&mut self.colors, at);
                put::<S>(get(simd, &self.colors[3], at) * alpha, &mut self.colors[3], at);
            }
        }
        if job.scene.shadows {
            return;
        }
        let fog = pass3.fog.filter(|_| matches!(coat.source, Source::Batch(_)));
        if coat.lit || fog.is_some() {
            for at in vectors.clone() {
                let ((x, y), distance) = (self.place(simd, at), get(simd, &self.distances, at));
                let (x, y) = (x + origin.x as f32, y + origin.y as f32);
                job.scene.lens.offset(simd, x, y, distance).store(&mut self.offsets, at);
            }
        }
        if coat.lit {
            self.light(simd, job, coat);
        }
        for at in vectors {
            let color = Triple::load(simd, &self.colors, at);
            let mut color = if coat.lit {
                tone_mapped(simd, color.times(splat(simd, pass3.exposure)), pass3.tone_map)
            } else {
                color.within(simd, 0.0, 1.0)
            };
            if let Some(fog) = fog {
                let offset = Triple::load(simd, &self.offsets, at);
                let thickening = (fog.end - fog.start).max(1e-6).recip();
                let t =
                    within(simd, (offset.dot(offset).sqrt() - fog.start) * thickening, 0.0, 1.0);
                let haze = if coat.alpha == Alpha::Add { Vec3::ZERO } else { fog.color };
                let haze = Triple::splat(simd, haze.max(Vec3::ZERO).min(Vec3::ONE));
                color = color.mix(haze, t * t * (t * -2.0 + 3.0));
            }
            color.store(&mut self.colors, at);
        }
    }

    /// Reads map number `index` of `coat` into `texels`.
    fn sample<S: Simd>(&mut self, simd: S, coat: &Coat, index: usize) {
        let Some((map, image)) = coat.maps[index] else { return };
        simd.vectorize(
            #[inline(always)]
            || {
                for at in (0..self.len).step_by(lanes::<S>()) {
                    let Triple(u, v, spread) = Triple::load(simd, &self.uvs[index], at);
                    let texels = image.sample(simd, &map.sampler, [u, v], spread);
                    texels.store_slice(&mut self.texels[at..at + lanes::<S>()]);
                }
            },
        );
    }

    /// Turns their base colours into the light that leaves them.
    #[inline(always)]
    fn light<S: Simd>(&mut self, simd: S, job: &Job, coat: &Coat) {
        let vectors = (0..self.len).step_by(lanes::<S>());
        for at in vectors.clone() {
            Triple::load(simd, &self.normals, at).normalized().store(&mut self.normals, at);
            Triple::splat(simd, Vec3::ZERO).store(&mut self.lights, at);
        }
        let all_suns = job.beams.iter().all(|beam| beam.is_sun());
        let bounds = if all_suns { Bounds::EMPTY } else { self.bounds(simd) };
        for (index, beam) in job.beams.iter().enumerate() {
            if beam.misses(bounds) {
                continue;
            }
            let shadows = job.shadows.as_ref().filter(|(sun, _)| *sun == index);
            for at in vectors.clone() {
                let offset = Triple::load(simd, &self.offsets, at);
                let normal = Triple::load(simd, &self.normals, at);
                let mut share = beam.on(simd, offset, normal);
                if let Some((_, shadows)) = shadows
                    && share.simd_gt(0.0).any_true()
                {
                    share *= shadows.light(simd, offset, normal, get(simd, &self.distances, at));
                }
                let light = Triple::splat(simd, beam.power).times(share);
                (Triple::load(simd, &self.lights, at) + light).store(&mut self.lights, at);
            }
        }
        self.sample(simd, coat, 2);
        for at in vectors.clone() {
            let mut sky = job.ambient.on(simd, Triple::load(simd, &self.normals, at));
            if coat.maps[2].is_some() {
                let hidden = byte::<S>(load(simd, &self.texels, at), 16) / 255.0 - 1.0;
                sky = sky.times(hidden * coat.occlusion_strength + 1.0);
            }
            let matte = Triple::load(simd, &self.colors, at).times(splat(simd, 1.0 - coat.sheen));
            let light = matte * (sky + Triple::load(simd, &self.lights, at));
            (light + sky.times(splat(simd, coat.sheen))).store(&mut self.colors, at);
        }
        if coat.emissive != Vec3::ZERO {
            self.sample(simd, coat, 1);
            for at in vectors {
                let mut glow = Triple::splat(simd, coat.emissive);
                if let Some((_, image)) = coat.maps[1] {
                    glow = glow * image.light(simd, load(simd, &self.texels, at)).0;
                }
                (Triple::load(simd, &self.colors, at) + glow).store(&mut self.colors, at);
            }
        }
    }

    /// A box around their offsets, and perhaps around some that are left from before.
    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for (axis, column) in self.offsets.iter().enumerate() {
            let (mut low, mut high) = (splat(simd, f32::MAX), splat(simd, f32::MIN));
            for at in (0..self.len).step_by(lanes::<S>()) {
                let value = get(simd, column, at);
                low = value.simd_lt(low).select(value, low);
                high = value.simd_gt(high).select(value, high);
            }
            (bounds.min[axis], bounds.max[axis]) = (low.reduce_min(), high.reduce_max());
        }
        bounds
    }
}
