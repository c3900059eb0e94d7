//! Moves nodes to where layout, scrolling and their states put them.

use super::Board;
use crate::widgets::{Kind, Row};
use footlight_2d::{Clip, Overlay};
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{Component, NodeId, Scene, Transform};
use glam::Vec2;

/// What the UI has added to a widget's transform. Only changes to this are applied, so whatever else
/// moves or scales the node is left alone.
#[derive(Clone, Copy, PartialEq, Describe)]
#[describe(component, name = "Placed", short = Self::default())]
pub(super) struct Home {
    place: Vec2,
    offset: Vec2,
    scale: f32,
}

impl Default for Home {
    fn default() -> Self {
        Self { place: Vec2::ZERO, offset: Vec2::ZERO, scale: 1.0 }
    }
}

// The transform shows it.
footlight_scene::silent_debug!(Home);

impl Board {
    pub(super) fn place(&mut self, scene: &mut Scene) {
        let Some(overlay) = self.frame.as_ref().map(|frame| Overlay::scaled(frame.scale)) else {
            return;
        };
        for index in 0..self.items.len() {
            if self.items[index].is_new {
                self.ease(index, 1.0);
            }
            let corner = self.corner_now(scene, index);
            let item = &self.items[index];
            let (node, look) = (item.node, item.style.look(item.weights));
            let mut place = corner + item.origin();
            if let (Kind::Box, Some(bounds)) = (&item.kind, item.bounds) {
                place += item.grid.point(item.local(item.face).center() - bounds.center());
            }
            let offset = Some(item.layout.offset + look.offset).filter(|offset| offset.is_finite());
            let offset = item.grid.point(offset.unwrap_or_default());
            if move_home(scene, node, Home { place, offset, scale: look.scale.max(0.01) }) {
                self.pointer.is_stale = true;
            }

            match item.parent.map(|parent| &self.items[parent]) {
                None if item.overlaid => keep(scene, node, overlay),
                _ if scene.has::<Overlay>(node) => _ = scene.remove::<Overlay>(node),
                Some(list) if matches!(list.kind, Kind::List(_)) => {
                    let Rect { min, max } = list.inner();
                    keep(scene, node, Clip(Rect { min: min - place, max: max - place }));
                }
                _ => {}
            }
            if matches!(item.kind, Kind::Scroll(_)) {
                // With nothing to scroll, shadows and scaled children may reach outside.
                match item.scroll.most > 0.0 {
                    true => keep(scene, node, Clip(item.rect())),
                    false if scene.has::<Clip>(node) => _ = scene.remove::<Clip>(node),
                    false => {}
                }
            }
        }
    }

    /// The item's top left corner, in its parent's space.
    fn corner_now(&self, scene: &Scene, index: usize) -> Vec2 {
        let item = &self.items[index];
        let Some(parent) = item.parent.map(|parent| &self.items[parent]) else {
            return self.tooltip_corner(scene, item).unwrap_or(item.corner);
        };
        let mut corner = item.corner;
        match (&parent.kind, &item.kind) {
            (Kind::List(_), Kind::Row(Row(at))) => corner = parent.cell_corner(*at),
            (Kind::Scroll(_), _) if item.layout.anchor.is_none() => {
                corner[parent.axis()] -= parent.scrolled() as f32
            }
            _ => {}
        }
        corner - parent.origin()
    }
}

/// Returns whether the node has a new place.
fn move_home(scene: &mut Scene, node: NodeId, new: Home) -> bool {
    let old = scene.get::<Home>(node).copied().unwrap_or_default();
    if old == new {
        return false;
    }
    keep(scene, node, new);
    scene.get_mut::<Transform>(node).into_iter().for_each(|transform| shift(transform, old, new));
    if old.place != new.place {
        scene.reset_interpolation(node);
    }
    old.place != new.place
}

/// Written so that a node which nothing else has moved lands exactly, with no error building up.
fn shift(transform: &mut Transform, old: Home, new: Home) {
    transform.position = transform.position - (old.place + old.offset) + (new.place + new.offset);
    transform.scale = transform.scale / old.scale * new.scale;
}

/// Gives `node` `component`, touching the scene only if that changes it.
fn keep<T: Component + PartialEq>(scene: &mut Scene, node: NodeId, component: T) {
    match scene.get::<T>(node) {
        Some(old) if *old == component => {}
        Some(_) => scene.get_mut(node).into_iter().for_each(|old| *old = component.clone()),
        None => scene.insert(node, component),
    }
}
