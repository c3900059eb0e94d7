//! Which widget is at a point of the window.

use crate::Tooltip;
use crate::board::Board;
use crate::widgets::{Kind, Row};
use footlight_scene::Scene;
use glam::Vec2;

/// What is at a point.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub top: usize,
    pub control: Option<usize>,
    pub part: Option<usize>,
    pub scroller: Option<usize>,
    /// Whether it keeps a press from the game.
    pub solid: bool,
}

impl Board {
    /// `at` of the window, in the item's own space.
    pub(super) fn local(&self, scene: &Scene, index: usize, at: Vec2) -> Vec2 {
        let item = &self.items[index];
        let mapping = self.frame.as_ref().zip(scene.world(item.node));
        mapping
            .map_or(Vec2::NAN, |(frame, world)| world.to_local(frame.projection(item).to_world(at)))
    }

    pub(super) fn hit(&self, scene: &mut Scene, at: Vec2) -> Option<Hit> {
        scene.refresh();
        let (scene, reach) = (scene.interpolated(1.0), self.reach());
        let under = |&index: &usize| {
            let item = &self.items[index];
            (item.kind != Kind::Box || scene.has::<Tooltip>(item.node))
                && !self.popups.is_tooltip(item.node)
                && item.grip().contains(self.local(&scene, index, at))
                && self.view_of(&scene, index).contains(at)
        };
        let depth = |index: usize| {
            let item = &self.items[index];
            scene.drawn(item.node).map(|drawn| (item.overlaid, drawn.transform.z, drawn.order))
        };
        let deeper = |&a: &usize, &b: &usize| depth(a).partial_cmp(&depth(b)).unwrap_or(a.cmp(&b));
        let top = reach.clone().filter(under).max_by(deeper)?;

        let lineage = || self.lineage(top).filter(|index| reach.contains(index));
        let kind = |index: usize| &self.items[index].kind;
        let control = lineage().find(|&index| {
            kind(index).is_control() && (index == top || !matches!(kind(index), Kind::Tabs(_)))
        });
        let part = match control.map(|index| (index, kind(index))) {
            Some((index, Kind::Tabs(_))) => self.items[index]
                .tab_rects()
                .position(|tab| tab.contains(self.local(&scene, index, at))),
            Some((_, Kind::List(_))) => lineage().find_map(|index| {
                if let Kind::Row(Row(at)) = kind(index) { Some(*at) } else { None }
            }),
            _ => None,
        };
        let scroller = lineage()
            .find(|&index| self.items[index].scroll.most > 0.0 && self.items[index].enabled);
        let in_modal = lineage().any(|index| matches!(kind(index), Kind::Modal(_)));
        Some(Hit {
            top,
            control,
            part,
            scroller,
            solid: control.is_some() || scroller.is_some() || in_modal,
        })
    }

    pub(super) fn is_solid(&self, scene: &mut Scene, at: Vec2) -> bool {
        self.modal().is_some() || self.hit(scene, at).is_some_and(|hit| hit.solid)
    }
}
