//! Draws a band of a 3D pass, tile by tile.

use super::Job;
use super::bins::{Item, Primitive, Source};
use super::canvas::{Canvas, NOBODY};
use super::coat::Coat;
use super::fragments::{Fragments, value};
use super::planes::{Planes, Weights};
use super::vector::{get, put, splat};
use crate::block::{Area, Block, Blocks, TILE_HEIGHT, TILE_WIDTH, is_empty};
use crate::paint::Plane;
use crate::simd::{both, lanes, load, ramp};
use fearless_simd::prelude::*;
use glam::UVec2;
use std::ops::Range;

/// The memory in which one thread draws.
#[derive(Default)]
pub struct Raster {
    canvas: Box<Canvas>,
    fragments: Box<Fragments>,
    blocks: Blocks,
    /// The opaque primitives that were nearest somewhere when they came: their bins, their places
    /// there, and their blocks. A pixel's owner is a place in this list.
    owners: Vec<(usize, u32, Range<usize>)>,
}

impl Raster {
    /// Draws band number `band` of `job` over its `rows`.
    #[inline(always)]
    pub fn draw_band<S: Simd>(&mut self, simd: S, job: &Job, band: usize, rows: &mut [u32]) {
        let lens = &job.scene.lens;
        let clip = Area::from(lens.clip);
        for column in
            usize::from(clip.left) / TILE_WIDTH..usize::from(clip.right).div_ceil(TILE_WIDTH)
        {
            let origin = UVec2::new((column * TILE_WIDTH) as u32, (band * TILE_HEIGHT) as u32);
            let area = clip.in_tile(origin);
            self.canvas.depths.fill(lens.depth(lens.far));
            self.canvas.owners.fill(NOBODY);
            self.find_owners(simd, job, band, origin);
            let mut coat = Coat::new(job, Source::Segments { on_top: false });
            if !job.scene.shadows {
                self.canvas.paint_background(simd, job, origin, area);
                for owner in 0..self.owners.len() {
                    let (bins, index, blocks) = self.owners[owner].clone();
                    let primitive = &job.bins[bins].primitives[index as usize];
                    let test = Test::Owner(owner as u32);
                    self.add(simd, job, &mut coat, origin, (primitive, blocks, test));
                }
            }
            for bins in job.bins {
                for item in in_column(bins.items(band, false), origin) {
                    let primitive = &bins.primitives[item.index as usize];
                    self.blocks.clear();
                    let blocks = self.cover(simd, item, primitive, origin);
                    let test = match primitive.source {
                        _ if blocks.is_empty() => continue,
                        Source::Segments { on_top: true } => Test::None,
                        _ => Test::Depth(depth_plane(job, primitive, origin)),
                    };
                    self.add(simd, job, &mut coat, origin, (primitive, blocks, test));
                }
            }
            self.flush(simd, job, &coat, origin);
            self.canvas.show(simd, job, area, origin.x as usize, rows);
        }
    }

    /// Finds the nearest opaque primitive in each pixel of the tile at `origin`.
    #[inline(always)]
    fn find_owners<S: Simd>(&mut self, simd: S, job: &Job, band: usize, origin: UVec2) {
        self.owners.clear();
        self.blocks.clear();
        for (number, bins) in job.bins.iter().enumerate() {
            for item in in_column(bins.items(band, true), origin) {
                let primitive = &bins.primitives[item.index as usize];
                let blocks = self.cover(simd, item, primitive, origin);
                if blocks.is_empty() {
                    continue;
                }
                let (plane, canvas) = (depth_plane(job, primitive, origin), &mut *self.canvas);
                let owner = S::u32s::splat(simd, self.owners.len() as u32);
                let mut shows = 0;
                for block in self.blocks.run(blocks.clone()).iter() {
                    let (at, depth) = (block.offset(), depth_in(simd, plane, block));
                    let before = get(simd, &canvas.depths, at);
                    let nearer = both(block.mask(simd), depth.simd_ge(before));
                    put::<S>(nearer.select(depth, before), &mut canvas.depths, at);
                    let owners = nearer.select(owner, load(simd, &canvas.owners, at));
                    owners.store_slice(&mut canvas.owners[at..at + lanes::<S>()]);
                    shows |= nearer.to_bitmask();
                }
                if shows != 0 && !job.scene.shadows {
                    self.owners.push((number, item.index, blocks));
                } else {
                    self.blocks.truncate(blocks.start);
                }
            }
        }
    }

    /// Adds the blocks that `primitive` covers, and returns where they are.
    #[inline(always)]
    fn cover<S: Simd>(
        &mut self,
        simd: S,
        item: &Item,
        primitive: &Primitive,
        origin: UVec2,
    ) -> Range<usize> {
        let (area, start) = (item.bounds.in_tile(origin), self.blocks.len());
        let mut rows = area.among(&[u64::MAX; TILE_HEIGHT]);
        primitive.shape.cut(simd, &mut rows, origin, area);
        if !is_empty(&rows) {
            self.blocks.extend(simd, &rows, area);
        }
        start..self.blocks.len()
    }

    /// Makes fragments of the pixels in a primitive's blocks that pass a test. Those that are waiting
    /// have `coat`.
    #[inline(always)]
    fn add<'a, S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'a>,
        coat: &mut Coat<'a>,
        origin: UVec2,
        (primitive, mut blocks, test): (&Primitive, Range<usize>, Test),
    ) {
        if coat.source != primitive.source {
            self.flush(simd, job, coat, origin);
            *coat = Coat::new(job, primitive.source);
        }
        let mut planes = None;
        while !blocks.is_empty() {
            for block in self.blocks.run(blocks.clone()).iter() {
                let (at, covered) = (block.offset(), block.mask(simd));
                let chosen = match test {
                    Test::Owner(owner) => {
                        both(covered, load(simd, &self.canvas.owners, at).simd_eq(owner))
                    }
                    Test::Depth(plane) => {
                        let depth = depth_in(simd, plane, block);
                        both(covered, depth.simd_ge(get(simd, &self.canvas.depths, at)))
                    }
                    Test::None => covered,
                };
                self.fragments.push(simd, block, chosen);
                blocks.start += 1;
                if self.fragments.is_full() {
                    break;
                }
            }
            if self.fragments.has_new() {
                let planes =
                    planes.get_or_insert_with(|| Planes::new(job, coat, primitive, origin));
                self.fragments.interpolate(simd, job, coat, planes);
            }
            if self.fragments.is_full() {
                self.flush(simd, job, coat, origin);
            }
        }
    }

    /// Shades and paints the fragments that are waiting.
    fn flush<S: Simd>(&mut self, simd: S, job: &Job, coat: &Coat, origin: UVec2) {
        if self.fragments.len > 0 {
            simd.vectorize(
                #[inline(always)]
                || {
                    self.fragments.shade(simd, job, coat, origin);
                    self.canvas.paint(simd, &self.fragments, coat);
                },
            );
            self.fragments.clear();
        }
    }
}

/// Which of a primitive's pixels show.
#[derive(Clone, Copy)]
enum Test {
    /// Those that have this owner.
    Owner(u32),
    /// Those where this is not behind what is there.
    Depth(Plane),
    None,
}

/// Those of a band's `items` that touch the tile at `origin`.
#[inline(always)]
fn in_column(items: &[Item], origin: UVec2) -> impl Iterator<Item = &Item> {
    let (left, right) = (origin.x as u16, origin.x as u16 + TILE_WIDTH as u16);
    items.iter().filter(move |item| (item.bounds.right > left) & (item.bounds.left < right))
}

#[inline(always)]
fn depth_plane(job: &Job, primitive: &Primitive, origin: UVec2) -> Plane {
    let lens = &job.scene.lens;
    Weights::new(lens, primitive.corners, origin).depth(lens, primitive.corners)
}

#[inline(always)]
fn depth_in<S: Simd>(simd: S, plane: Plane, block: Block) -> S::f32s {
    value::<S>(plane, ramp(simd) + f32::from(block.x()), splat(simd, block.y().into()))
}
