//! Packs small images into shared sheets.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;

/// Images up to this size share sheets.
const LARGEST_PACKED: u32 = 512;
const FIRST_SIDE: u32 = 512;
const LAST_SIDE: u32 = 4096;

/// Room on a sheet. No padding is needed, because the shader never reads outside a region.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub sheet: usize,
    pub offset: UVec2,
    allocation: AllocId,
    /// The side of the sheets when this was given out.
    side: u32,
}

/// One sheet that doubles when it is full, and more of them only once it cannot.
pub(crate) struct Atlas {
    sheets: Vec<AtlasAllocator>,
    side: u32,
    last_side: u32,
}

impl Atlas {
    pub fn new(max_side: u32) -> Self {
        Self { sheets: Vec::new(), side: FIRST_SIDE, last_side: LAST_SIDE.min(max_side) }
    }

    pub fn takes(size: UVec2) -> bool {
        size.max_element() <= LARGEST_PACKED
    }

    /// The side of each sheet. When it changes, no earlier spot [holds](Self::holds).
    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn holds(&self, spot: &Spot) -> bool {
        spot.side == self.side
    }

    /// Finds room for something that the atlas [takes](Self::takes).
    pub fn place(&mut self, size: UVec2) -> Spot {
        loop {
            for (sheet, allocator) in self.sheets.iter_mut().enumerate() {
                if let Some(room) = allocator.allocate(size2(size.x as i32, size.y as i32)) {
                    let corner = room.rectangle.min;
                    let offset = UVec2::new(corner.x as u32, corner.y as u32);
                    return Spot { sheet, offset, allocation: room.id, side: self.side };
                }
            }
            if !self.sheets.is_empty() && self.side < self.last_side {
                self.side = (self.side * 2).min(self.last_side);
                self.sheets.clear();
            }
            self.sheets.push(AtlasAllocator::new(size2(self.side as i32, self.side as i32)));
        }
    }

    pub fn free(&mut self, spot: &Spot) {
        if self.holds(spot) {
            self.sheets[spot.sheet].deallocate(spot.allocation);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_sheet_grows_before_a_second_is_started() {
        let mut atlas = Atlas::new(1024);
        let spots = [(); 6].map(|()| atlas.place(UVec2::splat(512)));
        assert_eq!(spots.map(|spot| atlas.holds(&spot)), [false, true, true, true, true, true]);
        assert_eq!(spots.map(|spot| spot.sheet), [0, 0, 0, 0, 0, 1]);
        atlas.free(&spots[2]);
        assert_eq!(atlas.place(UVec2::splat(512)).sheet, 0);
    }
}
