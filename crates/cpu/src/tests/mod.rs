//! The renderer against a reference, against itself, and on each rule of the draw list.

mod agreement;
#[cfg(feature = "3d")]
mod both;
mod geometry;
mod images;
#[cfg(feature = "3d")]
mod passes3;
mod reference;
mod scenes;
#[cfg(feature = "3d")]
mod staging;
#[cfg(feature = "3d")]
mod surfaces;

#[cfg(feature = "3d")]
use {passes3::picture, surfaces::assert_light};
#[cfg(feature = "3d")]
both::tests!(cfg(test));

use crate::CpuRenderer;
use crate::blend::unpack;
use fearless_simd::Level;
use footlight_draw::{DrawList, Renderer};

/// The premultiplied RGBA that `renderer` gives for `list`.
fn draw_with(renderer: &mut CpuRenderer, list: &DrawList) -> Vec<[u8; 4]> {
    renderer.render(list).unwrap();
    renderer.last_frame().1.iter().map(|&pixel| unpack(pixel)).collect()
}

/// The premultiplied RGBA of `list`, having checked that every SIMD level gives the same.
#[track_caller]
fn draw(list: &DrawList) -> Vec<[u8; 4]> {
    let picture = draw_with(&mut CpuRenderer::new(), list);
    for level in levels() {
        let mut renderer = CpuRenderer::new().with_threads(1).with_level(level);
        assert!(draw_with(&mut renderer, list) == picture, "{renderer:?} differs");
    }
    picture
}

/// The SIMD levels that this machine has.
fn levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    let levels = [
        Some(Level::fallback()),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse2().map(Level::Sse2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    levels.into_iter().flatten()
}
