//! Packs whole frames on the pages of a sheet.

use super::{Atlas, SheetFrame};
use footlight_draw::{Pixels, Region};
use glam::UVec2;
use std::collections::HashMap;

/// The longest side of a page, unless one frame is longer. Every GPU takes this.
const PAGE_SIDE: u32 = 2048;

/// The size and pixels of a trimmed frame. As plain bytes they are hashed many times faster.
type Cutout = (UVec2, Vec<u8>);

/// Trims frames of one size as they come. Those that look the same share their pixels.
pub(crate) struct Packer {
    size: UVec2,
    numbers: HashMap<Cutout, usize>,
    /// Each frame's offset, its cutout's number, and its milliseconds.
    uses: Vec<(UVec2, usize, u32)>,
}

impl Packer {
    pub fn new(size: UVec2) -> Self {
        Self { size, numbers: HashMap::new(), uses: Vec::new() }
    }

    pub fn add(&mut self, rgba: &[[u8; 4]], milliseconds: u32) {
        let ((offset, cutout), next) = (trim(self.size, rgba), self.numbers.len());
        self.uses.push((offset, *self.numbers.entry(cutout).or_insert(next), milliseconds));
    }

    /// The frames, with no clips or slices yet.
    pub fn finish(self) -> Atlas<Pixels> {
        let mut cutouts: Vec<_> = self.numbers.into_iter().collect();
        cutouts.sort_unstable_by_key(|((size, _), number)| (std::cmp::Reverse(size.y), *number));

        let (sizes, places) = shelve(&cutouts);
        let mut pages = vec![Vec::new(); sizes.len()];
        for ((size, rgba), number) in cutouts {
            let (page, region) = places[number];
            // A page is made as late as it can be, when the cutouts before it have been freed.
            pages[page].resize(area(sizes[page]) as usize, [0; 4]);
            for (y, row) in
                (usize::from(region.y)..).zip(rgba.as_chunks().0.chunks(size.x.max(1) as usize))
            {
                let start = usize::from(region.x) + sizes[page].x as usize * y;
                pages[page][start..][..row.len()].copy_from_slice(row);
            }
        }
        let frames = self.uses.into_iter().map(|(offset, number, milliseconds)| {
            let ((page, region), offset) = (places[number], offset.as_ivec2());
            SheetFrame { page, offset, size: self.size, milliseconds, ..SheetFrame::new(region) }
        });
        let page = |(size, rgba): (&UVec2, _)| {
            Pixels::from_rgba(size.x, size.y, rgba).expect("there is a value for each pixel")
        };
        let (names, clips, slices, warnings) = Default::default();
        let (pages, frames) = (sizes.iter().zip(pages).map(page).collect(), frames.collect());
        Atlas { pages, frames, names, clips, slices, warnings }
    }
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// What is drawn of a frame, and where. A clear rim of one pixel stays, so that a filter gives the
/// same soft edge as it would untrimmed.
fn trim(size: UVec2, rgba: &[[u8; 4]]) -> (UVec2, Cutout) {
    let rows = || rgba.chunks(size.x as usize);
    let (mut min, mut max) = (size, UVec2::ZERO);
    for (y, row) in (0..).zip(rows()) {
        let inked = |pixel: &[u8; 4]| pixel[3] != 0;
        if let Some(first) = row.iter().position(inked) {
            let last = row.iter().rposition(inked).unwrap_or(first);
            min = min.min(UVec2::new(first as u32, y));
            max = max.max(UVec2::new(last as u32, y) + 1);
        }
    }
    if max == UVec2::ZERO {
        return Default::default();
    }
    let (min, max) = (min.saturating_sub(UVec2::ONE), (max + 1).min(size));
    let kept = rows().take(max.y as usize).skip(min.y as usize);
    let kept: Vec<_> = kept.map(|row| &row[min.x as usize..max.x as usize]).collect();
    (min, (max - min, kept.concat().into_flattened()))
}

/// Lays out `cutouts`, which come tallest first, in rows. It gives each page's size, and each
/// cutout's page and region by its number.
fn shelve(cutouts: &[(Cutout, usize)]) -> (Vec<UVec2>, Vec<(usize, Region)>) {
    let total: u64 = cutouts.iter().map(|((size, _), _)| area(*size)).sum();
    let width = (total.isqrt() as u32).next_power_of_two().min(PAGE_SIDE);
    let (mut pages, mut at) = (vec![UVec2::ZERO], UVec2::ZERO);
    let mut places = vec![Default::default(); cutouts.len()];
    for &((size, _), number) in cutouts {
        let mut page = pages.len() - 1;
        if at.x > 0 && at.x + size.x > width {
            at = UVec2::new(0, pages[page].y);
        }
        if at.y > 0 && at.y + size.y > PAGE_SIDE {
            pages.push(UVec2::ZERO);
            (page, at) = (page + 1, UVec2::ZERO);
        }
        places[number] = (page, Region::new(at.x, at.y, size.x, size.y));
        pages[page] = pages[page].max(at + size);
        at.x += size.x;
    }
    (pages, places)
}
