//! Footlight's CPU renderer: it needs no driver, and gives the same bytes on every machine.
//!
//! ```
//! # use footlight_cpu::CpuRenderer;
//! # use footlight_draw::*;
//! # use glam::UVec2;
//! let mut list = DrawList::new(UVec2::new(320, 180), Color::BLACK);
//! list.fill(Rect::new(10.0, 10.0, 50.0, 20.0), Color::RED);
//! let picture = CpuRenderer::new().capture(&list)?;
//! assert_eq!(picture.get(10, 10), Some(Color::RED));
//! # Ok::<(), RenderError>(())
//! ```
//!
//! # How it works
//!
//! The primitives of a pass are sorted into *bands* of rows, which threads take one at a time. A
//! band is drawn as *tiles* that are small enough to stay in the cache, each in two sweeps:
//!
//! 1. **Front to back**, to find what shows. A tile has one bit for each pixel that is still
//!    *open*. The open pixels that a primitive covers are cut into *blocks* of one SIMD vector.
//!    If the primitive can hide things, its blocks are coloured now, and close the pixels that
//!    they hide. The sweep ends when no pixel is open.
//! 2. **Back to front**, to blend those blocks in the list's order, in eight-bit integers.
//!
//! Solid colours and 1:1 copies are read with no arithmetic, and upright images that are not
//! shrunk are read a row at a time. These paths give the same bytes as the general one.
//!
//! With the feature `3d` it also draws 3D passes, which part a pass's other batches into those before
//! and those after.
//!
//! # How exact it is
//!
//! Every decision that changes a result is taken for a pixel or a tile, never for a vector or a
//! thread, and there is no fused multiply-add. So neither the SIMD level nor the number of threads
//! changes a byte.
//!
//! Opaque texels, 1:1 copies and solid fills are exact, and so is one normal or additive blend, to
//! the nearest of 255 levels. Otherwise a picture differs from exact arithmetic in two ways:
//!
//! - The bilinear filter (whose weights have eight bits), the tint and the greying each round to
//!   whole levels. Together they move a primitive's colour by up to about 2 levels.
//! - A pixel closes once the layers in front let less than 1/256 through, and what is behind is
//!   left out. Only layers that are at least a quarter opaque count, since eight-bit blending
//!   through fainter ones never forgets where it began. This moves a pixel by at most 4 levels,
//!   and seldom by more than 1.
//!
//! Roundings add up where many filtered or tinted layers show through each other. The tests hold
//! random scenes of 6 primitives to 3 levels of a floating-point reference, and scenes of 300 to 5.

#![forbid(unsafe_code)]

mod bands;
mod blend;
mod block;
mod occlusion;
mod paint;
mod renderer;
mod sample;
mod shape;
mod simd;
#[cfg(feature = "3d")]
mod space;
mod texture;
mod tile;
mod window;
mod workers;

#[cfg(test)]
mod tests;

pub use renderer::CpuRenderer;
