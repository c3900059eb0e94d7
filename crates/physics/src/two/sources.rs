//! Finds the colliders of a scene, and the maps that some take their shapes from.

use super::tiles::Chunks;
use super::*;
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_maps::TileMap;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{ColliderHandle, SharedShape};
use std::sync::Arc;

/// The roll of colliders.
#[derive(Default)]
pub(crate) struct Roll;

impl Roll {
    /// Calls `visit` with each, in rising order, after the node that has the component. The pages that are `calm` are left out.
    #[inline]
    pub fn call<'a>(
        &mut self,
        scene: &'a Scene,
        calm: &[bool],
        mut visit: impl FnMut(NodeId, Row<'a>),
    ) {
        let rows = scene.read::<Row<'_>>();
        pages_to_visit(scene, calm)
            .for_each(|page| rows.for_each_on_page(Internal, page, |row| visit(row.0, row)));
    }
}

pub(crate) type Revision = [[u64; 3]; 3];

/// Differs from what it was if any collider may have changed.
pub(crate) fn revision(scene: &Scene) -> Revision {
    [
        scene.revision::<Transform>(Internal),
        scene.revision::<Collider>(Internal),
        scene.revision::<TileMap>(Internal),
    ]
}

impl ColliderShape {
    /// Whether it comes from another component.
    #[inline]
    pub(super) fn is_borrowed(&self) -> bool {
        matches!(self, Self::Tiles(_))
    }

    #[inline]
    pub(super) fn source<'a>(&self, scene: &'a Scene, node: NodeId) -> Option<&'a TileMap> {
        self.is_borrowed().then(|| lineage(scene, node).take(2).find_map(|node| scene.get(node)))?
    }
}

/// Clones share the chunks until a tile changes.
#[derive(Clone, Default, Describe)]
pub(crate) struct Copied(Option<Arc<Chunks>>);

impl Copied {
    pub fn chunks(&self) -> Option<&Chunks> {
        self.0.as_deref()
    }

    #[inline]
    pub fn is_of(&self, map: Option<&TileMap>) -> bool {
        match (&self.0, map) {
            (Some(chunks), Some(map)) => chunks.are_of(map),
            (chunks, map) => chunks.is_none() && map.is_none(),
        }
    }

    /// Whether it can follow `map` without starting afresh.
    pub fn fits(&self, map: Option<&TileMap>) -> bool {
        self.chunks().is_none_or(|chunks| map.is_some_and(|map| chunks.fit(map)))
    }

    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.0.iter().flat_map(|chunks| chunks.handles())
    }

    pub fn shapes(&self) -> impl Iterator<Item = &SharedShape> {
        self.0.iter().flat_map(|chunks| chunks.shapes())
    }

    /// Returns whether the collider is made of parts, which `replace` has been told of.
    pub fn follow(
        &mut self,
        shape: &ColliderShape,
        map: Option<&TileMap>,
        scale: Vec2,
        replace: impl FnMut(
            Option<ColliderHandle>,
            Option<(SharedShape, bool)>,
        ) -> Option<ColliderHandle>,
    ) -> bool {
        let (ColliderShape::Tiles(shapes), Some(map)) = (shape, map) else { return false };
        let chunks = self.0.get_or_insert_with(|| Arc::new(Chunks::new(map, scale)));
        Arc::make_mut(chunks).follow(map, shapes, replace);
        true
    }
}
