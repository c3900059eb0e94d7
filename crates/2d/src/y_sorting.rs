//! Gives the nodes under each [`YSort`](crate::YSort) their new places in the tree's order.

use crate::sorting::{Depth, Sorter};
use footlight_scene::{Drawn, Interpolated, NodeId};

#[derive(Default)]
pub struct YSorting {
    /// What is added to each node's order, with wrapping, by index. It ends where only zeros would follow.
    shifts: Vec<u32>,
    children: Vec<Child>,
    sorter: Sorter,
}

struct Child {
    y: f32,
    /// Its subtree's first order, and how many there are room for.
    order: u32,
    length: u32,
    node: NodeId,
    shift: u32,
}

impl YSorting {
    pub fn clear(&mut self) {
        self.shifts.clear();
    }

    /// Whether every node keeps its order.
    pub fn is_idle(&self) -> bool {
        self.shifts.is_empty()
    }

    /// The order with which the node of `at` is drawn.
    #[inline(always)]
    pub fn order(&self, at: &Drawn) -> u32 {
        at.order.wrapping_add(self.shifts.get(at.node.index()).copied().unwrap_or(0))
    }

    /// Deals out the orders below `parent` again, to its children from the top of the world down.
    pub fn sort_children(&mut self, scene: Interpolated<'_>, parent: NodeId) {
        let Self { shifts, children, sorter } = self;
        children.clear();
        let drawn = scene.children(parent).filter_map(|child| scene.drawn(child));
        children.extend(drawn.map(|Drawn { node, transform, order, .. }| Child {
            y: transform.position.y,
            order,
            length: 0,
            node,
            shift: 0,
        }));
        let mut next = scene.orders(parent).map_or(0, |orders| orders.end);
        for child in children.iter_mut().rev() {
            child.length = std::mem::replace(&mut next, child.order) - child.order;
        }
        sorter.sort(children, |child| Depth::new(child.y, child.order));
        for key in sorter.order() {
            let child = &mut children[key.index()];
            child.shift = next.wrapping_sub(child.order);
            next += child.length;
        }
        let (mut rest, mut shift) = (children.iter().peekable(), 0);
        for node in scene.descendants(parent) {
            shift = rest.next_if(|child| child.node == node).map_or(shift, |child| child.shift);
            if node.index() >= shifts.len() {
                shifts.resize((node.index() + 1).next_multiple_of(256), 0);
            }
            shifts[node.index()] = shifts[node.index()].wrapping_add(shift);
        }
    }
}
