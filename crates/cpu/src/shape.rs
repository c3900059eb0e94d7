//! Which pixels a quad or a triangle covers.

use crate::block::{Area, Rows, TILE_HEIGHT, TILE_WIDTH};
use crate::simd::both;
use fearless_simd::prelude::*;
use footlight_draw::{Quad, Region, Vertex};
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use std::hint::select_unpredictable;

/// From this value to twice it, an `f32` counts in 256ths, so adding it rounds to them.
const GRID: f32 = 32_768.0;

/// `value` rounded to 256ths, ties to even.
#[inline(always)]
pub fn snap(value: Vec4) -> Vec4 {
    let grid = Vec4::splat(GRID).copysign(value);
    Vec4::select(value.abs().cmplt(Vec4::splat(GRID)), (value + grid) - grid, value)
}

/// The corners of a primitive, in order around it. A triangle's last corner is there twice.
#[derive(Clone, Copy)]
pub struct Shape {
    pub x: Vec4,
    pub y: Vec4,
}

impl Shape {
    #[inline(always)]
    pub fn quad(quad: &Quad) -> Self {
        let right = quad.origin + quad.x_axis;
        Self::new([quad.origin, right, right + quad.y_axis, quad.origin + quad.y_axis])
    }

    #[inline(always)]
    pub fn triangle([a, b, c]: &[Vertex; 3]) -> Self {
        Self::new([a.position, b.position, c.position, c.position])
    }

    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { x: Vec4::new(a.x, b.x, c.x, d.x), y: Vec4::new(a.y, b.y, c.y, d.y) }
    }

    /// The pixels of `clip` whose centres are in the box around the snapped corners, or `None` if
    /// there are none or a corner is not finite.
    #[inline(always)]
    pub fn bounds(self, clip: Region) -> Option<Area> {
        let Self { x, y } = self;
        let edges = Vec4::new(x.min_element(), y.min_element(), x.max_element(), y.max_element());
        let low = Vec2::new(clip.x.into(), clip.y.into());
        let high = low + clip.size().as_vec2();
        let edges = edges.max(Vec4::from((low, low))).min(Vec4::from((high, high))) + GRID;
        let [left, top, right, bottom] = edges
            .to_array()
            .map(|edge| (edge.to_bits().wrapping_sub(GRID.to_bits() - 127) >> 8) as u16);
        let finite = (x * 0.0).cmpeq(y * 0.0).all();
        (finite && left < right && top < bottom).then_some(Area { left, top, right, bottom })
    }

    /// This shape with its corners rounded to 1/256 of a pixel, ties to even.
    #[inline(always)]
    pub fn snapped(self) -> Self {
        Self { x: snap(self.x), y: snap(self.y) }
    }

    #[inline(always)]
    pub fn corner(self, index: usize) -> Vec2 {
        Vec2::new(self.x[index], self.y[index])
    }

    /// Whether the shape fills its [`bounds`](Self::bounds).
    #[inline(always)]
    pub fn is_upright(self) -> bool {
        let Self { x, y } = self;
        (x == x.wzyx() && y == y.yxwz()) || (x == x.yxwz() && y == y.wzyx())
    }

    /// Clears the bits of `rows` for the pixels of `area`, in the tile at `origin`, that the shape
    /// does not cover.
    #[inline(always)]
    pub fn cut<S: Simd>(self, simd: S, rows: &mut Rows, origin: UVec2, area: Area) {
        // Each edge flips the pixels on and to the right of it, from its top row up to but not
        // including its bottom one: the top-left rule, whichever way the shape faces.
        let mut inside = [0; TILE_HEIGHT];
        let centre = origin.as_dvec2() + 0.5;
        let (len, down) = (S::f64s::LEN, S::f64s::from_fn(simd, |y| y as f64));
        let (none, all) = (S::u64s::splat(simd, 0), S::u64s::splat(simd, u64::MAX));
        for index in 0..4 {
            let a = self.corner(index).as_dvec2() - centre;
            let b = self.corner((index + 1) % 4).as_dvec2() - centre;
            // Shapes that share an edge take its ends in the same order, so they agree on every
            // pixel even beyond 65,536, where the products below stop being exact.
            let (a, b) = select_unpredictable(a.y < b.y, (a, b), (b, a));
            let (step, start) = (b - a, a.x * b.y - a.y * b.x);
            let first = (a.y as u16).max(area.top);
            let end = ((b.y + 1.0) as u16).min(area.bottom);
            for group in usize::from(first) / len..usize::from(end).div_ceil(len) {
                let y = down + f64::from((group * len) as u8);
                let x = (y * step.x + start) / step.y;
                let crossed = both(y.simd_ge(a.y), y.simd_lt(b.y));
                let crossed = both(crossed, x.simd_le(TILE_WIDTH as f64 - 1.0));
                let flipped = crossed.select(all << ceil::<S>(x.max(0.0)), none);
                let inside = &mut inside[group * len..][..len];
                (S::u64s::from_slice(simd, inside) ^ flipped).store_slice(inside);
            }
        }
        for (row, inside) in rows.iter_mut().zip(&inside) {
            *row &= inside;
        }
    }
}

/// `value` rounded up, if it is from 0 to 63, and otherwise some number in that range.
#[inline(always)]
fn ceil<S: Simd>(value: S::f64s) -> S::u64s {
    // From this value to twice it, the low bits of an `f64` are its units.
    const UNITS: f64 = (1_u64 << 52) as f64;
    let nearest = value + UNITS;
    let rounded_down: S::u64s = (nearest - UNITS).simd_lt(value).to_vector().bitcast();
    (nearest.to_bits() - rounded_down) & 63
}
