//! The component that holds a grid of tiles.

use super::sheets::{Sheet, Sheets, Singles, placement};
use super::written::Source;
use footlight_collision::Obstacles;
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Rect};
use footlight_formats::tiled::{
    LayerCut, LooseTiles, Orientation, Shape, Tile, TileGrid, TileInfo, TileLayer, TileLayout,
    Tileset,
};
use footlight_scene::Bundle;
use glam::{IVec2, UVec2, Vec2};
use std::fmt;
use std::sync::Arc;

/// Draws a grid of tiles, with the top left corner of cell (0, 0) at its node, or where the editor
/// has it if the grid is not orthogonal. It costs what is in view, however large it is.
///
/// ```
/// # use {footlight_2d::*, footlight_maps::*};
/// # use footlight_core::*;
/// # use glam::IVec2;
/// # fn build(cx: &mut Context) {
/// let mut floor = TileMap::new(cx.assets.load("tiles.png"), 16, 16);
/// floor.tiles.set(IVec2::new(3, -2), Tile::new(1));
/// # }
/// ```
#[derive(Clone, Describe)]
#[describe(component, drawable, written = super::written::Tiles)]
#[non_exhaustive]
#[must_use]
pub struct TileMap {
    /// The tiles, by column and row.
    pub tiles: TileGrid,
    /// Multiplies each pixel.
    pub tint: Color,
    /// How tiles are read when they are scaled. Neither filter bleeds between tiles.
    pub filter: Filter,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    pub(crate) layout: TileLayout,
    #[describe(skip)]
    pub(crate) loose: Arc<LooseTiles>,
    #[describe(skip)]
    pub(crate) sheets: Arc<Sheets>,
    #[describe(skip)]
    pub(crate) reach: Rect,
    #[describe(skip)]
    pub(crate) cut: Option<LayerCut>,
    pub(crate) source: Arc<Source>,
}

/// One collision shape of a tile. See [`TileMap::outlines`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileOutline {
    /// Its corners. If it is closed they go clockwise on the screen, and it may be concave.
    pub points: Vec<Vec2>,
    /// Whether it is an area, and not a line.
    pub closed: bool,
    /// The index of the shape that it was made from, in [`TileInfo::shapes`].
    pub shape: usize,
}

impl TileMap {
    /// An empty map whose tiles are cut from `image`, `width` by `height`, and numbered from 1 in
    /// reading order.
    pub fn new(image: Handle<Image>, width: u32, height: u32) -> Self {
        let (mut set, mut layer) = (Tileset::default(), TileLayer::default());
        (set.first_gid, set.tile_size) = (1, UVec2::new(width, height).max(UVec2::ONE));
        layer.layout = TileLayout::new(set.tile_size.as_vec2(), Orientation::Orthogonal);
        let source = Source::Image(image.clone(), set.tile_size);
        Self::of(
            &layer,
            Arc::new(Sheets::new(vec![Sheet::new(set, Some(image), Singles::new())])),
            source,
        )
    }

    pub(crate) fn of(layer: &TileLayer, sheets: Arc<Sheets>, source: Source) -> Self {
        Self {
            source: Arc::new(source),
            tiles: layer.tiles.clone(),
            tint: Color::WHITE,
            filter: Filter::Nearest,
            blend: Blend::Normal,
            layout: layer.layout,
            loose: Arc::clone(&layer.loose),
            reach: sheets.reach(&layer.layout),
            sheets,
            cut: layer.cut,
        }
    }

    /// The size of the upright box around a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.layout.cell_size
    }

    /// The shape of the cells, and where each is in the node's own space.
    pub fn layout(&self) -> &TileLayout {
        &self.layout
    }

    /// The cell that holds `point`, which is in the node's own space.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.layout.cell_at(point)
    }

    /// The tile at `point`, which is in the node's own space.
    pub fn tile_at(&self, point: Vec2) -> Tile {
        self.tiles.get(self.cell_at(point))
    }

    /// The class, properties and shapes of `tile`, if the editor gave it any.
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.sheets.info(tile)
    }

    /// The collision shapes of `tile`, as it is drawn: flipped, turned and offset. They are in pixels
    /// from the top left corner of its cell's [box](TileLayout::cell_rect). Points are left out.
    pub fn outlines(&self, tile: Tile) -> Vec<TileOutline> {
        let Some(((sheet, index), info)) = self.sheets.find(tile).zip(self.info(tile)) else {
            return Vec::new();
        };
        let natural = sheet.size_of(index).max(Vec2::ONE);
        let mut place = placement(sheet.area(tile, natural, &self.layout), tile, &self.layout);
        // Divided first, so that a tile which is not scaled keeps its exact coordinates.
        (place.matrix2.x_axis, place.matrix2.y_axis) =
            (place.x_axis / natural.x, place.y_axis / natural.y);
        place.translation.y += self.layout.cell_size.y;
        let outlines = info.shapes.iter().enumerate().filter_map(|(shape, object)| {
            let (turn, mut points) = (Vec2::from_angle(object.rotation), object.outline());
            for point in &mut points {
                *point = place.transform_point2(object.position + turn.rotate(*point));
            }
            let closed = !matches!(object.shape, Shape::Polyline(_));
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let area: f32 = edges.map(|(from, to)| from.perp_dot(*to)).sum();
            if closed && area < 0.0 {
                points.reverse();
            }
            let is_real = if closed { area != 0.0 } else { points.len() > 1 };
            is_real.then_some(TileOutline { points, closed, shape })
        });
        outlines.collect()
    }

    /// A number that changes when any tile does, or when a hot reload changes their outlines. It
    /// costs nothing to read, and is the same on every machine and after a rewind.
    pub fn fingerprint(&self) -> u64 {
        let [width, height] =
            self.layout.cell_size.to_array().map(|side| u64::from(side.to_bits()));
        self.tiles.fingerprint() ^ self.sheets.fingerprint ^ (width << 32 | height)
    }
}

impl TileMap {
    /// The map's cells, in its node's own space, with every tile solid. The map must be orthogonal.
    pub fn obstacles(&self) -> Obstacles<impl Fn(IVec2) -> bool + Copy> {
        self.obstacles_where(|_| true)
    }

    /// As [`obstacles`](Self::obstacles), with only the tiles that `solid` picks.
    pub fn obstacles_where(
        &self,
        solid: impl Fn(Tile) -> bool + Copy,
    ) -> Obstacles<impl Fn(IVec2) -> bool + Copy> {
        Obstacles::new(self.cell_size(), move |cell| {
            let tile = self.tiles.get(cell);
            !tile.is_empty() && solid(tile)
        })
    }
}

impl Bundle for TileMap {}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileMap({}x{}, {:?}", self.cell_size().x, self.cell_size().y, self.tiles)?;
        let (tint, filter, blend) = (Color::WHITE, Filter::Nearest, Blend::Normal);
        footlight_scene::write_changed!(f, self, Self { tint, filter, blend, ..self.clone() }, tint filter blend)
    }
}
