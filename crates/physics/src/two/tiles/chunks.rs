//! A map's shapes, merged a square of cells at a time, so that an edit remakes only its own square.

use super::{TileShape, TileShapes};
use crate::two::shapes::{MOST_CORNERS, convex_pieces};
use crate::two::{SMALLEST, is_near, raw};
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_formats::tiled::{Orientation, RenderOrder, Tile, TileGrid, TileLayout};
use footlight_maps::TileMap;
use glam::{IVec2, Vec2, vec2};
use rapier2d::math::Pose;
use rapier2d::prelude::{ColliderHandle, SharedShape};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Cells along the side of a chunk. A row of them is the bits of a `u32`.
const SIDE: i32 = 32;
/// The share of a cell that a one-way plank fills.
const PLANK: f32 = 0.25;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
const DIAMOND: [Vec2; 4] = [vec2(0.5, 0.0), vec2(1.0, 0.5), vec2(0.5, 1.0), vec2(0.0, 0.5)];

#[derive(Clone, Describe)]
pub(crate) struct Chunks {
    /// The tiles as last seen, which share the map's storage until that changes.
    tiles: TileGrid,
    /// The part of the map's fingerprint that its tiles do not account for.
    tilesets: u64,
    layout: TileLayout,
    scale: Vec2,
    chunks: BTreeMap<[i32; 2], Chunk>,
}

#[derive(Clone, Default, Describe)]
struct Chunk {
    /// The solid part and the one-way part.
    shapes: [Option<SharedShape>; 2],
    handles: [Option<ColliderHandle>; 2],
}

impl Chunks {
    pub fn new(map: &TileMap, scale: Vec2) -> Self {
        let (tiles, chunks) = Default::default();
        Self { tiles, tilesets: tilesets(map), layout: *map.layout(), scale, chunks }
    }

    /// Whether `map` differs in nothing but its tiles.
    pub fn fit(&self, map: &TileMap) -> bool {
        self.tilesets == tilesets(map) && self.layout == *map.layout()
    }

    pub fn are_of(&self, map: &TileMap) -> bool {
        self.fit(map) && self.tiles.fingerprint() == map.tiles.fingerprint()
    }

    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.chunks.values().flat_map(|chunk| chunk.handles).flatten()
    }

    pub fn shapes(&self) -> impl Iterator<Item = &SharedShape> {
        self.chunks.values().flat_map(|chunk| &chunk.shapes).flatten()
    }

    /// Remakes the chunks whose tiles have changed. `replace` is given a part to take away, and the
    /// shape of one to add with whether it is one-way.
    pub fn follow(
        &mut self,
        map: &TileMap,
        shapes: &TileShapes,
        mut replace: impl FnMut(
            Option<ColliderHandle>,
            Option<(SharedShape, bool)>,
        ) -> Option<ColliderHandle>,
    ) {
        let before = std::mem::replace(&mut self.tiles, map.tiles.clone());
        let changed = map.tiles.differences(&before).into_iter();
        for key in
            BTreeSet::from_iter(changed.map(|cell| cell.div_euclid(IVec2::splat(SIDE)).to_array()))
        {
            let made = self.make(IVec2::from(key) * SIDE, map, shapes);
            let mut chunk = self.chunks.remove(&key).unwrap_or_default();
            chunk.shapes.clone_from(&made);
            for ((handle, shape), one_way) in chunk.handles.iter_mut().zip(made).zip([false, true])
            {
                *handle = replace(*handle, shape.map(|shape| (shape, one_way)));
            }
            if chunk.shapes.iter().any(Option::is_some) {
                self.chunks.insert(key, chunk);
            }
        }
    }

    /// The solid and the one-way shapes of the chunk whose first cell is `corner`.
    fn make(&self, corner: IVec2, map: &TileMap, shapes: &TileShapes) -> [Option<SharedShape>; 2] {
        let cell = self.layout.cell_size * self.scale;
        let ends = [corner.as_vec2(), corner.as_vec2() + SIDE as f32];
        if cell.abs().min_element() < SMALLEST || !ends.iter().all(|&end| is_near(end * cell)) {
            return [None, None];
        }
        let (mut rows, mut parts) = ([[0_u32; SIDE as usize]; 2], [Vec::new(), Vec::new()]);
        let (orthogonal, mut known) = (self.is_orthogonal(), FxHashMap::default());
        self.tiles.for_each(corner, corner + (SIDE - 1), RenderOrder::default(), |at, tile| {
            let (bit, row) = (1 << (at.x - corner.x), (at.y - corner.y) as usize);
            let pose = Pose::from_translation(raw(self.layout.cell_rect(at).min * self.scale));
            match shapes.of(tile.id()) {
                TileShape::Empty => {}
                TileShape::Solid if orthogonal => rows[0][row] |= bit,
                TileShape::OneWay if orthogonal => rows[1][row] |= bit,
                shape => {
                    let pieces = known.entry(tile).or_insert_with(|| self.pieces(tile, shape, map));
                    let kind = usize::from(*shape == TileShape::OneWay);
                    match pieces {
                        Some(pieces) => {
                            parts[kind].extend(pieces.iter().map(|piece| (pose, piece.clone())))
                        }
                        None => rows[kind][row] |= bit,
                    }
                }
            }
        });
        for (kind, rows) in rows.iter_mut().enumerate() {
            for top in 0..rows.len() {
                while rows[top] != 0 {
                    // The first run of the row, and as many rows below as hold all of it.
                    let left = rows[top].trailing_zeros();
                    let width = (rows[top] >> left).trailing_ones();
                    let run = u32::MAX >> (32 - width) << left;
                    let most = if kind == 0 { rows.len() } else { 1 };
                    let below =
                        rows[top..].iter_mut().take(most).take_while(|row| **row & run == run);
                    let height = below.fold(0.0, |height, row| {
                        *row &= !run;
                        height + [1.0, PLANK][kind]
                    });
                    let half = Vec2::new(width as f32, height) * 0.5;
                    let center = corner.as_vec2() + Vec2::new(left as f32, top as f32) + half;
                    let half = half * cell.abs();
                    parts[kind].push((
                        Pose::from_translation(raw(center * cell)),
                        SharedShape::cuboid(half.x, half.y),
                    ));
                }
            }
        }
        parts.map(|parts| (!parts.is_empty()).then(|| SharedShape::compound(parts)))
    }

    fn is_orthogonal(&self) -> bool {
        self.layout.orientation == Orientation::Orthogonal
    }

    /// The convex pieces of one tile, from the corner of its cell's box. `None` stands for a whole
    /// cell that can be merged with its neighbours.
    fn pieces(&self, tile: Tile, shape: &TileShape, map: &TileMap) -> Option<Vec<SharedShape>> {
        let size = self.layout.cell_size;
        let of_cell = |corners: &[Vec2]| {
            convex_pieces(corners.iter().map(|&point| flipped(point, tile) * size * self.scale))
        };
        let diamonds = matches!(
            self.layout.orientation,
            Orientation::Isometric { .. } | Orientation::Staggered { .. }
        );
        match shape {
            TileShape::Polygon(corners) => return Some(of_cell(corners)),
            TileShape::Outlines => {}
            _ => return Some(of_cell(if diamonds { &DIAMOND } else { &SQUARE })),
        }
        let mut pieces = Vec::new();
        for outline in map.outlines(tile) {
            let points = outline.points.iter().map(|&point| point * self.scale);
            let fills = SQUARE.iter().all(|&corner| outline.points.contains(&(corner * size)));
            if !outline.closed {
                let lines = points.clone().zip(points.skip(1));
                let lines =
                    lines.filter(|&(a, b)| is_near(a) && is_near(b) && a.distance(b) >= SMALLEST);
                pieces.extend(lines.map(|(a, b)| SharedShape::segment(raw(a), raw(b))));
            } else if fills && outline.points.len() == 4 && self.is_orthogonal() {
                return None;
            } else if outline.points.len() > MOST_CORNERS {
                log::warn!(
                    "a shape of tile {} is left out: it has more than 256 corners",
                    tile.id()
                );
            } else {
                pieces.extend(convex_pieces(points));
            }
        }
        Some(pieces)
    }

    /// Whether the map as a whole has a surface at `point` that faces along `normal`. The side of a
    /// piece that lies against another has none, and that is what things would catch on.
    pub fn is_surface(&self, point: Vec2, normal: Vec2) -> bool {
        let reach = (self.layout.cell_size * self.scale).abs().min_element() / 16.0;
        // Small, so that a ball is not tipped by the corner of a seam, but not lost to rounding.
        let out = (reach / 64.0).max(point.abs().max_element() * 4.0 * f32::EPSILON);
        let (along, out) = (normal.perp() * reach, normal * out);
        let sides = [point - along, point + along];
        let open = sides.map(|side| !self.is_solid(side + out));
        // A face or an outer corner; or a face that runs into an inner corner.
        open == [true; 2] || (0..2).any(|side| open[side] && self.is_solid(sides[side] - out))
    }

    /// Whether what has `bounds` would clear the corner at `point` if it were `slack` to one side.
    /// Letting that pass is what lets a crate into a gap of its own size.
    pub fn is_graze(&self, point: Vec2, normal: Vec2, bounds: Rect, slack: f32) -> bool {
        let (before, after) = (point - bounds.min, bounds.max - point);
        let sides = [
            (Vec2::X, before.x),
            (Vec2::Y, before.y),
            (Vec2::NEG_X, after.x),
            (Vec2::NEG_Y, after.y),
        ];
        sides.into_iter().any(|(way, overlap)| {
            let inwards = || -normal.reject_from_normalized(way).normalize_or_zero() * 8.0 * slack;
            overlap < slack
                && normal.dot(way).abs() < 0.9
                && !self.is_solid(point + way * slack + inwards())
        })
    }

    fn is_solid(&self, point: Vec2) -> bool {
        let key = self.layout.cell_at(point / self.scale).div_euclid(IVec2::splat(SIDE));
        // A tile's shape can reach into the next chunk.
        let rows =
            (key.x - 1..=key.x + 1).map(|x| self.chunks.range([x, key.y - 1]..=[x, key.y + 1]));
        let mut solids = rows.flatten().filter_map(|(_, chunk)| chunk.shapes[0].as_ref());
        solids.any(|solid| solid.contains_local_point(raw(point)))
    }
}

fn tilesets(map: &TileMap) -> u64 {
    map.fingerprint() ^ map.tiles.fingerprint()
}

fn flipped(point: Vec2, tile: Tile) -> Vec2 {
    let Vec2 { x, y } = if tile.flip_diagonal() { Vec2::new(point.y, point.x) } else { point };
    Vec2::new(if tile.flip_x() { 1.0 - x } else { x }, if tile.flip_y() { 1.0 - y } else { y })
}
