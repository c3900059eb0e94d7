//! The component that draws a grid of tiles.

use super::sheets::{Sheet, Sheets};
use crate::drawable::Draw;
use crate::images::Images;
use crate::pen::Pen;
use crate::projection::Placed;
use crate::sprites::flipped;
use footlight_core::Handle;
use footlight_draw::{Color, DrawList, Filter, Image, Quad, Rect};
use footlight_formats::tiled::{RenderOrder, Tile, TileGrid};
use footlight_scene::Bundle;
use glam::{IVec2, UVec2, Vec2};
use std::fmt;
use std::sync::Arc;

/// Draws a grid of tiles, with the top left corner of cell (0, 0) at its node. It costs what is in
/// view, however large it is.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_formats::tiled::Tile;
/// # use glam::IVec2;
/// # fn build(cx: &mut Context) {
/// let mut floor = TileMap::new(cx.assets.load("tiles.png"), 16, 16);
/// floor.tiles.set(IVec2::new(3, -2), Tile::new(1));
/// # }
/// ```
#[derive(Clone)]
#[non_exhaustive]
#[must_use]
pub struct TileMap {
    /// The tiles, by column and row.
    pub tiles: TileGrid,
    /// Multiplies each pixel.
    pub tint: Color,
    /// How tiles are read when they are scaled. Neither filter bleeds between tiles.
    pub filter: Filter,
    pub(super) order: RenderOrder,
    cell_size: Vec2,
    sheets: Arc<Sheets>,
    reach: f32,
}

impl TileMap {
    /// An empty map whose tiles are cut from `image`, `width` by `height`, and numbered from 1 in
    /// reading order.
    pub fn new(image: Handle<Image>, width: u32, height: u32) -> Self {
        let tile_size = UVec2::new(width, height).max(UVec2::ONE);
        let sheet = Sheet { first_id: 1, image: Some(image), tile_size, ..Sheet::default() };
        Self::with_sheets(Arc::new(Sheets(vec![sheet])), tile_size.as_vec2())
    }

    pub(super) fn with_sheets(sheets: Arc<Sheets>, cell_size: Vec2) -> Self {
        let (tiles, filter, order) = Default::default();
        Self { tiles, tint: Color::WHITE, filter, order, cell_size, reach: sheets.reach(), sheets }
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds `point`, which is in the node's own space.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    /// The tile at `point`, which is in the node's own space.
    pub fn tile_at(&self, point: Vec2) -> Tile {
        self.tiles.get(self.cell_at(point))
    }

    fn quads(
        &self,
        placed: Placed,
        view: Rect,
        images: &mut Images,
        list: &mut DrawList,
        mut emit: impl FnMut(&mut DrawList, Quad),
    ) {
        let seen = view.transformed(placed.to_affine().inverse());
        if !(seen.min + seen.max).is_finite() {
            return;
        }
        // A corner is a part from its x plus a part from its y, each a whole number of the steps
        // that renderers round to. Neighbours then share their edges exactly, at any zoom.
        let across = |x: f32| quantise(placed.origin + placed.x_axis * x);
        let down = |y: f32| quantise(placed.y_axis * y);
        let (first, last) =
            (self.cell_at(seen.min - self.reach), self.cell_at(seen.max + self.reach));
        self.tiles.for_each(first, last, self.order, |cell, tile| {
            let found = self.sheets.find(tile, |image| images.get(image, list).extent.size());
            let Some((sheet, image, region)) = found else { return };
            let size = region.size().as_vec2();
            let size = if tile.flip_diagonal() { Vec2::new(size.y, size.x) } else { size };
            let foot = (cell.as_vec2() + Vec2::Y) * self.cell_size + sheet.offset;
            let (left, top) = (across(foot.x), down(foot.y - size.y));
            let (x_axis, y_axis) = (across(foot.x + size.x) - left, down(foot.y) - top);
            let quad = Quad {
                origin: left + top,
                x_axis,
                y_axis,
                region,
                tint: self.tint,
                image: images.get(image, list).id,
            };
            let mut quad = flipped(quad, tile.flip_x(), tile.flip_y());
            if tile.flip_diagonal() {
                std::mem::swap(&mut quad.x_axis, &mut quad.y_axis);
            }
            emit(list, quad);
        });
    }
}

/// To the nearest 1/256, for anything near the window.
#[inline]
fn quantise(point: Vec2) -> Vec2 {
    // Floats of this size are 1/256 apart.
    const ROUNDER: f32 = 49_152.0;
    (point + ROUNDER) - ROUNDER
}

impl Draw for TileMap {
    fn draw(&self, pen: &mut Pen<'_>, world: &footlight_scene::WorldTransform) {
        let placed = pen.projection.place(world, self.filter == Filter::Nearest);
        self.quads(placed, pen.ink.view(), pen.images, pen.list, |list, quad| {
            pen.ink.push(list, quad, self.filter, footlight_draw::Blend::Normal)
        });
    }
}

impl Bundle for TileMap {}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileMap({}x{}, {:?}", self.cell_size.x, self.cell_size.y, self.tiles)?;
        crate::write_changed!(f, self, Self { tint: Color::WHITE, filter: Filter::Nearest, ..self.clone() }, tint filter)
    }
}
