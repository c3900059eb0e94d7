//! Finds the picture for each tile id.

use footlight_core::Handle;
use footlight_draw::{Image, Region};
use footlight_formats::tiled::Tile;
use glam::{UVec2, Vec2};
use std::collections::BTreeMap;

/// A tileset with its images.
#[derive(Default)]
pub(super) struct Sheet {
    pub first_id: u32,
    pub image: Option<Handle<Image>>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    pub offset: Vec2,
    pub object_anchor: Vec2,
    /// Tiles with images of their own, by index.
    pub singles: BTreeMap<u32, (Handle<Image>, Region)>,
}

/// In the order of their first ids.
pub(super) struct Sheets(pub Vec<Sheet>);

impl Sheets {
    /// The sheet, image and region of `tile`. `size_of` gives an image's size.
    #[inline]
    pub fn find(
        &self,
        tile: Tile,
        size_of: impl FnOnce(&Handle<Image>) -> UVec2,
    ) -> Option<(&Sheet, &Handle<Image>, Region)> {
        let sheet = self.0[..self.0.partition_point(|sheet| sheet.first_id <= tile.id())].last()?;
        let index = tile.id() - sheet.first_id;
        let Some(image) = &sheet.image else {
            return sheet.singles.get(&index).map(|(image, region)| (sheet, image, *region));
        };
        let (margin, spacing) = (UVec2::splat(sheet.margin), UVec2::splat(sheet.spacing));
        let step = sheet.tile_size.saturating_add(spacing).max(UVec2::ONE);
        let count = size_of(image).saturating_sub(margin).saturating_add(spacing) / step;
        let cell = UVec2::new(index.checked_rem(count.x)?, index / count.x);
        let corner =
            (cell.y < count.y).then(|| cell.saturating_mul(step).saturating_add(margin))?;
        Some((sheet, image, Region::new(corner.x, corner.y, sheet.tile_size.x, sheet.tile_size.y)))
    }

    /// The furthest that any tile reaches from the bottom left corner of its cell.
    pub fn reach(&self) -> f32 {
        let reach = |sheet: &Sheet| {
            let sizes = sheet.singles.values().map(|(_, region)| region.size());
            sizes.fold(sheet.tile_size, UVec2::max).max_element() as f32
                + sheet.offset.abs().max_element()
        };
        self.0.iter().map(reach).fold(0.0, f32::max)
    }
}
