//! Draws a band, tile by tile: front to back to find what shows, then back to front to blend it.

use crate::bands::{Bands, InColumn, Item};
use crate::blend::{self, ALPHA};
use crate::block::{Blocks, Grid, Run, STRIDE, TILE_HEIGHT, TILE_WIDTH, count_widest, is_empty};
use crate::occlusion::Occlusion;
use crate::sample::shade;
use crate::simd::{MAX_LANES, lanes, load};
use crate::texture::Texture;
use fearless_simd::prelude::*;
use footlight_draw::{Blend, Cache, DrawList, Image};
use glam::UVec2;
use std::ops::Range;

/// How many colours the first sweep may keep for the second. Once they are spent, primitives
/// farther back hide nothing, and are coloured as they are blended.
const KEPT_COLORS: usize = 96 * TILE_WIDTH * TILE_HEIGHT;

/// One pass, as the threads that draw it see it.
pub struct Job<'a> {
    pub list: &'a DrawList,
    pub textures: &'a Cache<Image, Texture>,
    pub bands: &'a Bands,
    /// The length of the target's rows.
    pub width: usize,
    /// The pixel to start from, or `None` for what is in the target.
    pub clear: Option<u32>,
    /// The bits of each pixel that the target takes.
    pub channels: u32,
}

/// The part of a primitive that shows in a tile.
struct Layer {
    item: Item,
    blocks: Range<usize>,
    blend: Blend,
    /// Where its colours start, if the first sweep kept them.
    colors: Option<usize>,
}

/// The memory in which one thread draws.
pub struct Tile {
    pixels: Grid<u32>,
    occlusion: Occlusion,
    /// From front to back.
    layers: Vec<Layer>,
    blocks: Blocks,
    /// A vector for each block that was kept, and room for one more layer.
    colors: Vec<u32>,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            pixels: Grid([0; STRIDE * TILE_HEIGHT]),
            occlusion: Occlusion::default(),
            layers: Vec::new(),
            blocks: Blocks::default(),
            colors: vec![0; KEPT_COLORS + TILE_WIDTH * TILE_HEIGHT + MAX_LANES],
        }
    }
}

impl Tile {
    /// Draws band number `band` of `job` into its `rows`.
    #[inline(always)]
    pub fn draw_band<S: Simd>(&mut self, simd: S, job: &Job, band: usize, rows: &mut [u32]) {
        let (top, height) = (band * TILE_HEIGHT, rows.len() / job.width);
        for left in (0..job.width).step_by(TILE_WIDTH) {
            let width = TILE_WIDTH.min(job.width - left);
            let origin = UVec2::new(left as u32, top as u32);
            self.occlusion.reset(UVec2::new(width as u32, height as u32));
            let kept = self.find_layers(simd, job, job.bands.items(band), origin);
            if self.layers.is_empty() && job.clear.is_none() {
                continue;
            }
            self.begin(job, rows, left..left + width);
            self.blend_layers(simd, job, origin, kept);
            let tile_rows = self.pixels.0.chunks_exact(STRIDE);
            for (row, tile_row) in rows.chunks_exact_mut(job.width).zip(tile_rows) {
                for (out, pixel) in row[left..left + width].iter_mut().zip(tile_row) {
                    *out = pixel & job.channels;
                }
            }
        }
    }

    /// The first sweep. Returns where the colours that it kept end.
    #[inline(always)]
    fn find_layers<S: Simd>(&mut self, simd: S, job: &Job, items: &[Item], origin: UVec2) -> usize {
        self.layers.clear();
        self.blocks.clear();
        // Vectors that start on a cache line are quicker to store and load.
        let mut kept = self.colors.as_ptr().align_offset(64).min(MAX_LANES);
        let mut budget = KEPT_COLORS;
        for item in InColumn::new(job.list, items, origin.x as u16) {
            let area = item.bounds.in_tile(origin);
            let mut visible = area.among(self.occlusion.open());
            if is_empty(&visible) {
                continue;
            }
            let shape = item.shape(job.list);
            if !shape.is_upright() {
                shape.cut(simd, &mut visible, origin, area);
                if is_empty(&visible) {
                    continue;
                }
            }
            let start = self.blocks.len();
            self.blocks.extend(simd, &visible, area);
            let blocks = self.blocks.run(start..self.blocks.len());
            let paint = item.paint(job.list, job.textures, shape, origin);
            // Every level pays as the widest does, so that all run out at the same primitive.
            let cost = count_widest(simd, &visible, area.left) * MAX_LANES;
            let keep = paint.can_hide() && cost <= budget;
            self.layers.push(Layer {
                item,
                blocks: start..start + blocks.len(),
                blend: paint.style.blend,
                colors: keep.then_some(kept),
            });
            if keep {
                shade(simd, &paint, blocks, &mut self.colors[kept..]);
                self.occlusion.cover(simd, blocks, &self.colors[kept..]);
                kept += blocks.len() * lanes::<S>();
                budget -= cost;
                if is_empty(self.occlusion.open()) {
                    break;
                }
            }
        }
        kept
    }

    /// Fills the tile with what is behind its layers.
    #[inline(always)]
    fn begin(&mut self, job: &Job, rows: &[u32], columns: Range<usize>) {
        if let Some(clear) = job.clear {
            self.pixels.0.fill(clear);
            if clear >= ALPHA {
                return;
            }
        }
        let tile_rows = self.pixels.0.chunks_exact_mut(STRIDE).zip(self.occlusion.open());
        for (row, (tile_row, open)) in rows.chunks_exact(job.width).zip(tile_rows) {
            if job.clear.is_none() {
                tile_row[..columns.len()].copy_from_slice(&row[columns.clone()]);
            }
            // What a closed pixel leaves out may be opaque, and then the pixel must be too.
            for (half, open) in
                tile_row.chunks_exact_mut(32).zip([*open as u32, (open >> 32) as u32])
            {
                for (x, pixel) in half.iter_mut().enumerate() {
                    *pixel |= if open & (1 << x) == 0 { ALPHA } else { 0 };
                }
            }
        }
    }

    /// The second sweep. The colours from `spare` on are free to use.
    #[inline(always)]
    fn blend_layers<S: Simd>(&mut self, simd: S, job: &Job, origin: UVec2, spare: usize) {
        for layer in self.layers.iter().rev() {
            let blocks = self.blocks.run(layer.blocks.clone());
            let colors = &mut self.colors[layer.colors.unwrap_or(spare)..];
            if layer.colors.is_none() {
                let shape = layer.item.shape(job.list);
                let paint = layer.item.paint(job.list, job.textures, shape, origin);
                shade(simd, &paint, blocks, colors);
            }
            let pixels = &mut self.pixels;
            match layer.blend {
                Blend::Add => blend_blocks(simd, pixels, blocks, colors, blend::add::<S>),
                Blend::Multiply => blend_blocks(simd, pixels, blocks, colors, blend::multiply::<S>),
                Blend::Screen => blend_blocks(simd, pixels, blocks, colors, blend::screen::<S>),
                _ => blend_blocks(simd, pixels, blocks, colors, blend::normal::<S>),
            }
        }
    }
}

#[inline(always)]
fn blend_blocks<S: Simd>(
    simd: S,
    pixels: &mut Grid<u32>,
    blocks: Run,
    colors: &[u32],
    mode: impl Fn(S::u32s, S::u32s) -> S::u32s,
) {
    for (block, colors) in blocks.iter().zip(colors.chunks_exact(lanes::<S>())) {
        let under = &mut pixels.0[block.offset()..][..lanes::<S>()];
        mode(block.keep(simd, load(simd, colors, 0)), load(simd, under, 0)).store_slice(under);
    }
}
