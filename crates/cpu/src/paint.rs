//! What colour a primitive has at each pixel of one tile.

use crate::blend::pack;
use crate::block::{TILE_HEIGHT, TILE_WIDTH};
use crate::occlusion::HIDING_ALPHA;
use crate::shape::Shape;
use crate::texture::Texture;
use footlight_draw::{Blend, Filter, Quad, Region, Style, Vertex};
use glam::{DVec2, UVec2, Vec2};

pub struct Paint<'a> {
    pub texture: &'a Texture,
    pub source: Source,
    pub tint: Tint,
    pub style: &'a Style,
}

/// Where the texels come from.
pub enum Source {
    /// One texel, everywhere.
    Solid(u32),
    /// A texel for a pixel. This is the index, which may have wrapped, for the tile's first pixel.
    Copy(usize),
    /// Any other mapping.
    Mapped { u: Axis, v: Axis },
}

/// What the texels are multiplied by.
pub enum Tint {
    Flat(u32),
    /// Red, green, blue and alpha, each half a level high so that truncating rounds it.
    Gradient([Plane; 4]),
}

/// A value that changes evenly over a tile.
#[derive(Clone, Copy)]
pub struct Plane {
    /// At the centre of the tile's first pixel.
    pub first: f32,
    pub per_column: f32,
    pub per_row: f32,
}

/// One coordinate of the texture, in 256ths of a texel. It is measured from a texel near the tile,
/// so that an `f32` is as precise in a large image as in a small one.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The texel at which `plane` is zero.
    pub base: u32,
    pub plane: Plane,
    /// Where the region's last texel starts.
    pub max: f32,
}

impl<'a> Paint<'a> {
    /// The paint of `quad`, whose snapped corners are `shape`, in the tile at `origin`.
    #[inline(always)]
    pub fn quad(
        quad: &Quad,
        shape: Shape,
        texture: &'a Texture,
        style: &'a Style,
        origin: UVec2,
    ) -> Self {
        let region = quad.region.intersection(Region::whole(texture.size()));
        let (first, size) = (UVec2::new(region.x.into(), region.y.into()), region.size());
        let width = texture.size().x as usize;
        let first_index = first.y as usize * width + first.x as usize;
        let corners = [shape.corner(0), shape.corner(1), shape.corner(3)];
        let source = if size == UVec2::ONE {
            Source::Solid(texture.padded()[first_index])
        } else if let Some([x, y]) = copied_to(shape, size, style.filter) {
            let (x, y) = (origin.x as isize - x as isize, origin.y as isize - y as isize);
            let offset = y.wrapping_mul(width as isize).wrapping_add(x);
            Source::Copy(first_index.wrapping_add_signed(offset))
        } else {
            let (basis, extent) = (Basis::new(corners, origin), size.as_dvec2());
            Source::Mapped {
                u: basis.axis([0.0, extent.x, 0.0], first.x, size.x, style.filter),
                v: basis.axis([0.0, 0.0, extent.y], first.y, size.y, style.filter),
            }
        };
        Self { texture, source, tint: Tint::Flat(pack(quad.tint.premultiplied())), style }
    }

    /// The paint of a triangle, whose snapped corners are `shape`, in the tile at `origin`.
    #[inline(always)]
    pub fn triangle(
        vertices: &[Vertex; 3],
        shape: Shape,
        texture: &'a Texture,
        style: &'a Style,
        origin: UVec2,
    ) -> Self {
        let basis = Basis::new([shape.corner(0), shape.corner(1), shape.corner(2)], origin);
        let size = texture.size();
        let source = if size == UVec2::ONE {
            Source::Solid(texture.padded()[0])
        } else {
            let texels = vertices.map(|vertex| vertex.texel.as_dvec2());
            Source::Mapped {
                u: basis.axis(texels.map(|texel| texel.x), 0, size.x, style.filter),
                v: basis.axis(texels.map(|texel| texel.y), 0, size.y, style.filter),
            }
        };
        let colors = vertices.map(|vertex| vertex.color.premultiplied());
        let tint = if colors == [colors[0]; 3] {
            Tint::Flat(pack(colors[0]))
        } else {
            Tint::Gradient(std::array::from_fn(|channel| {
                let (first, slope) = basis.interpolate(colors.map(|color| color[channel].into()));
                Plane::new(first + 0.5, slope)
            }))
        };
        Self { texture, source, tint, style }
    }

    /// Whether any pixel may be opaque enough to help hide what is behind it.
    #[inline(always)]
    pub fn can_hide(&self) -> bool {
        let tint = match self.tint {
            Tint::Flat(tint) => tint >> 24,
            Tint::Gradient(_) => 255,
        };
        self.style.blend == Blend::Normal
            && tint * u32::from(self.texture.max_alpha()) >= u32::from(HIDING_ALPHA) * 255
    }
}

/// The pixel that takes the first texel, if `shape` shows `size` texels one to a pixel, unchanged.
#[inline(always)]
fn copied_to(shape: Shape, size: UVec2, filter: Filter) -> Option<[i32; 2]> {
    let (corner, size) = (shape.corner(0), size.as_vec2());
    let unscaled = shape.corner(1) - corner == Vec2::new(size.x, 0.0)
        && shape.corner(3) - corner == Vec2::new(0.0, size.y)
        && shape.corner(2) - corner == size;
    if !unscaled {
        return None;
    }
    let fixed = (corner * 256.0).as_ivec2();
    (filter == Filter::Nearest || (fixed.x | fixed.y) & 255 == 0)
        .then(|| [(fixed.x + 127) >> 8, (fixed.y + 127) >> 8])
}

impl Plane {
    /// Values are kept small enough that no sum over a tile is infinite or NaN, which SIMD levels
    /// treat differently.
    #[inline(always)]
    fn new(first: f64, slope: DVec2) -> Self {
        let tame = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1e30, 1e30) as f32 };
        Self { first: tame(first), per_column: tame(slope.x), per_row: tame(slope.y) }
    }
}

/// Three corners, as a frame in which values given at them are interpolated.
struct Basis {
    /// From the first corner to the centre of the tile's first pixel.
    offset: DVec2,
    /// How the weights of the second and third corners change with position.
    slopes: [DVec2; 2],
}

impl Basis {
    #[inline(always)]
    fn new([a, b, c]: [Vec2; 3], origin: UVec2) -> Self {
        let a = a.as_dvec2();
        let (b, c) = (b.as_dvec2() - a, c.as_dvec2() - a);
        let scale = b.perp_dot(c).recip();
        Self { offset: origin.as_dvec2() + 0.5 - a, slopes: [-c.perp() * scale, b.perp() * scale] }
    }

    /// The value at the centre of the tile's first pixel, and its slope.
    #[inline(always)]
    fn interpolate(&self, [a, b, c]: [f64; 3]) -> (f64, DVec2) {
        let slope = self.slopes[0] * (b - a) + self.slopes[1] * (c - a);
        (a + slope.dot(self.offset), slope)
    }

    /// The axis that has `values` at the corners, within the `len` texels from `start`.
    #[inline(always)]
    fn axis(&self, values: [f64; 3], start: u32, len: u32, filter: Filter) -> Axis {
        let (first, slope) = self.interpolate(values);
        let first = match filter {
            // From the centre of a texel, and so that truncating to 256ths rounds.
            Filter::Linear => first - 0.5 + 1.0 / 512.0,
            _ => first + slope.element_sum() / 512.0,
        };
        let tile = DVec2::new(TILE_WIDTH as f64, TILE_HEIGHT as f64);
        let skipped = ((first + slope.min(DVec2::ZERO).dot(tile)) as u32).min(len - 1);
        Axis {
            base: start + skipped,
            plane: Plane::new((first - f64::from(skipped)) * 256.0, slope * 256.0),
            max: ((len - 1 - skipped) * 256) as f32,
        }
    }
}
