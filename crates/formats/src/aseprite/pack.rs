//! Makes a sprite sheet of all the frames.

use super::compose::Painter;
use super::{Aseprite, area, pixels};
use crate::FormatError;
use crate::sheet::{Atlas, SheetFrame};
use footlight_draw::{Pixels, Region};
use glam::UVec2;
use std::collections::HashMap;

/// The longest side of a page, unless one frame is longer. Every GPU takes this.
const PAGE_SIDE: u32 = 2048;

/// The size and pixels of a trimmed frame.
type Cutout = (UVec2, Vec<[u8; 4]>);

impl Aseprite<'_> {
    /// All the frames, trimmed and packed on pages. Frames that look the same share their pixels.
    pub fn into_atlas(self) -> Result<Atlas<Pixels>, FormatError> {
        let painter = Painter::new(&self, 0..self.milliseconds.len())?;
        let mut numbers = HashMap::<Cutout, usize>::new();
        let mut uses = Vec::new();
        for frame in 0..self.milliseconds.len() {
            let (offset, cutout) = trim(self.size, &painter.frame(frame)?);
            let next = numbers.len();
            uses.push((offset, *numbers.entry(cutout).or_insert(next)));
        }
        let mut cutouts: Vec<_> = numbers.into_iter().collect();
        cutouts.sort_unstable_by_key(|((size, _), number)| (std::cmp::Reverse(size.y), *number));

        let (sizes, places) = shelve(&cutouts);
        let mut pages: Vec<_> = sizes.iter().map(|&s| vec![[0; 4]; area(s) as usize]).collect();
        for ((size, rgba), number) in cutouts {
            let (page, region) = places[number];
            for (y, row) in (usize::from(region.y)..).zip(rgba.chunks(size.x.max(1) as usize)) {
                let start = usize::from(region.x) + sizes[page].x as usize * y;
                pages[page][start..][..row.len()].copy_from_slice(row);
            }
        }
        let frames =
            uses.into_iter().zip(&self.milliseconds).map(|((offset, number), &milliseconds)| {
                let (page, region) = places[number];
                let offset = offset.as_ivec2();
                SheetFrame {
                    page,
                    offset,
                    size: self.size,
                    milliseconds,
                    ..SheetFrame::new(region)
                }
            });
        Ok(Atlas {
            pages: sizes.iter().zip(pages).map(|(&size, rgba)| pixels(size, rgba)).collect(),
            frames: frames.collect(),
            names: Vec::new(),
            clips: self.clips,
            slices: self.slices,
            warnings: self.warnings,
        })
    }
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
    (min, (max - min, kept.concat()))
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
