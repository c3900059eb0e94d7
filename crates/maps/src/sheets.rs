//! Finds the picture for each tile id, and its place in a cell.

use footlight_core::Handle;
use footlight_draw::{Color, Image, Rect, Region};
use footlight_formats::tiled::{Orientation, Tile, TileInfo, TileLayout, Tileset};
use glam::{Affine2, Mat2, UVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_3;
use std::sync::{Arc, OnceLock};

pub(crate) type Singles = BTreeMap<u32, (Handle<Image>, Region)>;

/// A tileset with its images.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub set: Tileset,
    image: Option<Handle<Image>>,
    /// Tiles with images of their own, by index.
    singles: Arc<Singles>,
    /// Each size that those come in.
    sizes: Arc<BTreeSet<[u32; 2]>>,
    /// For each animated tile, when each of its frames ends, and that frame's index.
    animations: Arc<BTreeMap<u32, Vec<(u64, u32)>>>,
}

/// What a tile is drawn as.
pub(crate) enum Look<'a> {
    Part(&'a Handle<Image>, Region),
    Solid(Color),
}

impl Sheet {
    pub fn new(set: Tileset, image: Option<Handle<Image>>, singles: Singles) -> Self {
        let animated = set.tiles.iter().filter(|(_, tile)| !tile.frames.is_empty());
        let animations = animated.map(|(&index, tile)| {
            let ends = tile.frames.iter().scan(0_u64, |end, frame| {
                // As in Tiled, a frame with no duration is never left.
                *end = match frame.milliseconds {
                    0 => u64::MAX,
                    milliseconds => end.saturating_add(milliseconds.into()),
                };
                Some((*end, frame.index))
            });
            (index, ends.collect())
        });
        let sizes = Arc::new(singles.values().map(|(_, region)| region.size().into()).collect());
        Self {
            animations: Arc::new(animations.collect()),
            set,
            image,
            singles: singles.into(),
            sizes,
        }
    }

    pub fn is_animated(&self, index: u32) -> bool {
        self.animations.contains_key(&index)
    }

    /// The index of the tile that `index` shows at `milliseconds`.
    #[inline]
    pub fn frame(&self, index: u32, milliseconds: u64) -> u32 {
        let Some(ends) = self.animations.get(&index) else { return index };
        let time = milliseconds % ends[ends.len() - 1].0;
        ends[ends.partition_point(|(end, _)| *end <= time)].1
    }

    /// The look of the tile `index`. `size_of` gives an image's size.
    #[inline]
    pub fn look(
        &self,
        index: u32,
        size_of: impl FnOnce(&Handle<Image>) -> UVec2,
    ) -> Option<Look<'_>> {
        let Some(image) = &self.image else {
            let single = self.singles.get(&index).map(|(image, region)| Look::Part(image, *region));
            return single.or_else(|| self.set.tiles.get(&index)?.color.map(Look::Solid));
        };
        let Tileset { tile_size, margin, spacing, columns, .. } = self.set;
        let (margin, spacing) = (UVec2::splat(margin), UVec2::splat(spacing));
        let (step, size) = (tile_size.saturating_add(spacing).max(UVec2::ONE), size_of(image));
        let across =
            columns.unwrap_or(size.x.saturating_sub(margin.x).saturating_add(spacing.x) / step.x);
        let cell = UVec2::new(index.checked_rem(across)?, index / across);
        let corner = cell.saturating_mul(step).saturating_add(margin);
        // LDtk counts the part of a tile that is left at an image's edge, and Tiled does not.
        let shown = size.saturating_sub(corner).min(tile_size);
        (shown == tile_size || columns.is_some() && shown.min_element() > 0)
            .then(|| Look::Part(image, Region::new(corner.x, corner.y, shown.x, shown.y)))
    }

    /// The size of the tile `index` before any scaling.
    #[inline]
    pub fn size_of(&self, index: u32) -> Vec2 {
        self.singles.get(&index).map_or(self.set.tile_size, |(_, region)| region.size()).as_vec2()
    }

    /// The size at which the tile `index` draws its frame `shown`, which is stretched over it.
    #[inline]
    pub fn size_showing(&self, index: u32, shown: u32) -> Vec2 {
        self.size_of(if self.set.keep_aspect { shown } else { index })
    }

    /// What a picture of `natural` size covers when it is fitted to `area`.
    #[inline]
    pub fn fit(&self, natural: Vec2, area: Rect) -> Rect {
        let scale = area.size() / natural.max(Vec2::ONE);
        let scale = if self.set.keep_aspect { Vec2::splat(scale.min_element()) } else { scale };
        Rect::centered(area.center() + self.set.offset * scale, natural * scale)
    }

    /// The upright box of `tile`, which is of `natural` size, from its cell's bottom left corner.
    #[inline]
    pub fn area(&self, tile: Tile, natural: Vec2, layout: &TileLayout) -> Rect {
        let size = if self.set.fit_cell { layout.cell_size } else { natural };
        let area = Rect { min: Vec2::new(0.0, -size.y), max: Vec2::new(size.x, 0.0) };
        let area = match self.set.fit_cell {
            true => self.fit(natural, area),
            false => Rect { min: area.min + self.set.offset, max: area.max + self.set.offset },
        };
        if self.set.flips_in_cell && !tile.flip_diagonal() {
            let flips = Vec2::new(tile.flip_x().into(), tile.flip_y().into());
            let step = (layout.cell_size * Vec2::new(1.0, -1.0) - area.min - area.max) * flips;
            return Rect { min: area.min + step, max: area.max + step };
        } else if !tile.flip_diagonal() || is_hexagonal(layout) {
            return area;
        }
        let swapped = Vec2::new(area.size().y, area.size().x);
        Rect::centered(area.center() + (size.y - size.x) / 2.0, swapped)
    }
}

#[inline]
pub(crate) fn is_hexagonal(layout: &TileLayout) -> bool {
    matches!(layout.orientation, Orientation::Hexagonal { .. })
}

/// `upright`, which takes the unit square to a tile's box, with the flips of `tile`.
#[inline]
pub(crate) fn oriented(upright: Affine2, tile: Tile, layout: &TileLayout) -> Affine2 {
    let (mut origin, mut x_axis, mut y_axis) =
        (upright.translation, upright.x_axis, upright.y_axis);
    if tile.flip_x() {
        (origin, x_axis) = (origin + x_axis, -x_axis);
    }
    if tile.flip_y() {
        (origin, y_axis) = (origin + y_axis, -y_axis);
    }
    if tile.flip_diagonal() && !is_hexagonal(layout) {
        std::mem::swap(&mut x_axis, &mut y_axis);
    }
    Affine2::from_cols(x_axis, y_axis, origin)
}

/// From the unit square to where the picture of `tile` lies, given its upright `area`.
pub(crate) fn placement(area: Rect, tile: Tile, layout: &TileLayout) -> Affine2 {
    let upright = Affine2::from_mat2_translation(Mat2::from_diagonal(area.size()), area.min);
    let flipped = oriented(upright, tile, layout);
    if !is_hexagonal(layout) || tile.sixths() == 0 {
        return flipped;
    }
    let turn = Mat2::from_angle(tile.sixths() as f32 * FRAC_PI_3);
    Affine2::from_mat2_translation(turn, area.center() - turn * area.center()) * flipped
}

pub(crate) struct Sheets {
    /// In the order of their first ids.
    all: Vec<Sheet>,
    pub animated: bool,
    /// A hash of what decides the tiles' outlines.
    pub fingerprint: u64,
    /// Kept for the first layout that asks, which all the layers of a map share.
    reach: OnceLock<(TileLayout, Rect)>,
}

impl Sheets {
    pub fn tilesets(&self) -> impl Iterator<Item = &Tileset> {
        self.all.iter().map(|sheet| &sheet.set)
    }

    pub fn new(all: Vec<Sheet>) -> Self {
        let mut fingerprint = 0_u64;
        let mut add = |bits: u32| {
            fingerprint =
                (fingerprint.rotate_left(23) ^ u64::from(bits)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        };
        for sheet in &all {
            for (&index, tile) in sheet.set.tiles.iter() {
                add(sheet.set.first_gid.wrapping_add(index));
                for shape in &tile.shapes {
                    let place = [sheet.set.offset, sheet.size_of(index), shape.position];
                    let points = shape.outline().into_iter().chain(place);
                    let numbers = points.flat_map(|point| point.to_array()).chain([shape.rotation]);
                    numbers.for_each(|number| add(number.to_bits()));
                }
            }
        }
        let animated = all.iter().any(|sheet| !sheet.animations.is_empty());
        Self { all, animated, fingerprint, reach: OnceLock::new() }
    }

    /// The sheet of `tile`, and its index there.
    #[inline]
    pub fn find(&self, tile: Tile) -> Option<(&Sheet, u32)> {
        let after = self.all.partition_point(|sheet| sheet.set.first_gid <= tile.id());
        self.all[..after].last().map(|sheet| (sheet, tile.id() - sheet.set.first_gid))
    }

    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.find(tile).and_then(|(sheet, index)| sheet.set.tiles.get(&index))
    }

    /// All that any tile can cover, from the bottom left corner of its cell.
    pub fn reach(&self, layout: &TileLayout) -> Rect {
        let (known, reach) = self.reach.get_or_init(|| (*layout, self.measure(layout)));
        if known == layout { *reach } else { self.measure(layout) }
    }

    fn measure(&self, layout: &TileLayout) -> Rect {
        let cell = Rect::new(0.0, -layout.cell_size.y, layout.cell_size.x, layout.cell_size.y);
        let mut reach = cell;
        for sheet in &self.all {
            let sizes = sheet.sizes.iter().copied().map(UVec2::from);
            for size in sizes.chain([sheet.set.tile_size]) {
                for tile in [0, 1 << 28, 1 << 29, 3 << 30].map(Tile::new) {
                    let place = placement(sheet.area(tile, size.as_vec2(), layout), tile, layout);
                    reach = reach.union(Rect::new(0.0, 0.0, 1.0, 1.0).transformed(place));
                }
            }
        }
        reach
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use footlight_draw::Pixels;
    use footlight_formats::tiled::World;

    /// Three tiles, of 2, 4 and 6 pixels a side. The first shows each in turn, for its duration.
    pub fn animated(durations: [u32; 3]) -> Sheet {
        let frames = durations.iter().enumerate();
        let frames = String::from_iter(
            frames.map(|(id, time)| format!(r#"<frame tileid="{id}" duration="{time}"/>"#)),
        );
        let text = format!(
            r#"<tileset tilewidth="6" tileheight="6"><tile id="0"><animation>{frames}</animation></tile></tileset>"#
        );
        let mut files = BTreeMap::<String, Vec<u8>>::new();
        let world = World::parse("a.tsx", text.as_bytes(), &mut files).unwrap();
        let image = Handle::new("a.png", Image::new(Pixels::from_fn(6, 6, |_, _| Color::WHITE)));
        let single =
            |index: u32| (index, (image.clone(), Region::whole(UVec2::splat(2 * index + 2))));
        Sheet::new(world.levels[0].tilesets[0].clone(), None, (0..3).map(single).collect())
    }

    #[test]
    fn an_animation_stops_at_a_frame_with_no_duration() {
        for (durations, expected) in [
            ([10, 10, 10], [0, 1, 2, 0]),
            ([10, 10, 0], [0, 1, 2, 2]),
            ([10, 0, 10], [0, 1, 1, 1]),
            ([0, 0, 0], [0, 0, 0, 0]),
        ] {
            let sheet = animated(durations);
            assert_eq!([0, 10, 20, 30].map(|time| sheet.frame(0, time)), expected);
        }
    }

    #[test]
    fn a_frame_of_another_size_is_stretched_over_its_tile() {
        assert_eq!(animated([10; 3]).size_showing(0, 2), Vec2::splat(2.0));
    }
}
