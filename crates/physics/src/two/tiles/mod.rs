//! Colliders made from the tiles of a map.

mod chunks;
mod edges;

pub(crate) use chunks::Chunks;
pub(crate) use edges::mend_tiles;

use crate::two::shapes::MOST_CORNERS;
use footlight_describe::Describe;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Says what shape each tile of a map has, by its id, for [`Collider::tiles`](crate::Collider::tiles).
/// Shapes are flipped with their tiles. A later word on an id replaces an earlier one.
///
/// ```
/// # use footlight_physics::*;
/// let level = Collider::tiles(TileShapes::new().solid([1]).one_way([2]).slopes(3, 4));
/// ```
#[derive(Clone, Default, Describe)]
#[must_use]
pub struct TileShapes {
    by_id: Arc<BTreeMap<u32, TileShape>>,
    others: TileShape,
}

#[derive(Clone, Debug, Default, PartialEq, Describe)]
enum TileShape {
    #[default]
    Empty,
    /// As drawn in the editor.
    Outlines,
    Solid,
    OneWay,
    /// From (0, 0) at the top left of the cell to (1, 1).
    Polygon(Arc<[Vec2]>),
}

impl TileShapes {
    /// No tile has a shape.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every tile is solid.
    pub fn all_solid() -> Self {
        Self { others: TileShape::Solid, ..Self::default() }
    }

    /// Every tile has the [shapes](footlight_maps::TileMap::outlines) that it was given in Tiled.
    pub fn from_editor() -> Self {
        Self { others: TileShape::Outlines, ..Self::default() }
    }

    /// These tiles fill their cells.
    pub fn solid(self, ids: impl IntoIterator<Item = u32>) -> Self {
        self.with(ids, TileShape::Solid)
    }

    /// These tiles have no shape.
    pub fn empty(self, ids: impl IntoIterator<Item = u32>) -> Self {
        self.with(ids, TileShape::Empty)
    }

    /// These tiles are planks along the tops of their cells, which stop only what comes down on them.
    pub fn one_way(self, ids: impl IntoIterator<Item = u32>) -> Self {
        self.with(ids, TileShape::OneWay)
    }

    /// These two tiles are floors from corner to corner: `rising` to the right (◢), and `falling` (◣).
    pub fn slopes(self, rising: u32, falling: u32) -> Self {
        let floor = |peak: f32| [vec2(0.0, 1.0), vec2(peak, 0.0), vec2(1.0, 1.0)];
        self.polygon(rising, floor(1.0)).polygon(falling, floor(0.0))
    }

    /// This tile is a polygon of up to 256 corners, from (0, 0) at the top left of its cell to (1, 1)
    /// at the bottom right.
    pub fn polygon(self, id: u32, corners: impl IntoIterator<Item = Vec2>) -> Self {
        let corners: Arc<[Vec2]> = corners.into_iter().collect();
        if corners.len() > MOST_CORNERS || !corners.iter().all(|corner| corner.is_finite()) {
            log::warn!("tile {id} collides with nothing: it has a bad corner, or more than 256");
            return self.empty([id]);
        }
        self.with([id], TileShape::Polygon(corners))
    }

    fn with(mut self, ids: impl IntoIterator<Item = u32>, shape: TileShape) -> Self {
        Arc::make_mut(&mut self.by_id).extend(ids.into_iter().map(|id| (id, shape.clone())));
        self
    }

    fn of(&self, id: u32) -> &TileShape {
        self.by_id.get(&id).unwrap_or(&self.others)
    }
}

impl PartialEq for TileShapes {
    fn eq(&self, other: &Self) -> bool {
        self.others == other.others
            && (Arc::ptr_eq(&self.by_id, &other.by_id) || self.by_id == other.by_id)
    }
}

impl fmt::Debug for TileShapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tiles {:?} others {:?}", self.by_id, self.others)
    }
}
