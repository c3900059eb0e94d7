//! Gives the nodes under each [`YSort`](crate::YSort) their new places in the tree's order.

use crate::sorting::{Depth, Sorter};
use footlight_scene::{Drawn, Interpolated, NodeId};

/// A subtree of more nodes than this is moved as a range, and not node by node.
const SMALL: usize = 16;

/// The order in which nodes are drawn, after each [`YSort`](crate::YSort).
#[derive(Default)]
pub struct YSorting {
    /// What is added to each node's order, with wrapping, by index. It ends where only zeros would follow.
    shifts: Vec<u32>,
    /// What more is added to the orders from each of these on. Until `finish`, each has only its change.
    steps: Vec<(u32, u32)>,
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
    pub(crate) fn clear(&mut self) {
        self.shifts.clear();
        self.steps.clear();
    }

    /// Must come between the last sorting and the first question.
    pub(crate) fn finish(&mut self) {
        self.steps.sort_unstable();
        let mut sum = 0_u32;
        for (_, shift) in &mut self.steps {
            sum = sum.wrapping_add(*shift);
            *shift = sum;
        }
    }

    /// Whether every node keeps its order.
    pub(crate) fn is_idle(&self) -> bool {
        self.shifts.is_empty() && self.steps.is_empty()
    }

    /// The order with which the node of `at` is drawn.
    #[inline(always)]
    pub fn order(&self, at: &Drawn) -> u32 {
        let own = self.shifts.get(at.node.index()).copied().unwrap_or(0);
        let steps = &self.steps[..self.steps.partition_point(|step| step.0 <= at.order)];
        at.order.wrapping_add(own).wrapping_add(steps.last().map_or(0, |step| step.1))
    }

    /// Deals out the orders below `parent` again, to its children from the top of the world down.
    pub(crate) fn sort_children(&mut self, scene: Interpolated<'_>, parent: NodeId) {
        let Self { shifts, steps, children, sorter } = self;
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
        for &Child { order, length, node, shift, .. } in &*children {
            let mut add = |node: NodeId| {
                if node.index() >= shifts.len() {
                    shifts.resize((node.index() + 1).next_multiple_of(256), 0);
                }
                shifts[node.index()] = shifts[node.index()].wrapping_add(shift);
            };
            match scene.descendants(node).take(SMALL).count() {
                0 => add(node),
                SMALL => steps.extend([(order, shift), (order + length, shift.wrapping_neg())]),
                _ => scene.descendants(node).chain([node]).for_each(add),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::YSort;
    use footlight_scene::{Node, Scene};

    /// `node` and all below it, in the order in which they should be drawn.
    fn in_order(scene: &Scene, node: NodeId) -> Vec<NodeId> {
        let mut children: Vec<_> = scene.children(node).collect();
        if scene.has::<YSort>(node) {
            children.sort_by_key(|&child| scene.world(child).unwrap().position.y as i32);
        }
        [node].into_iter().chain(children.into_iter().flat_map(|it| in_order(scene, it))).collect()
    }

    #[test]
    fn nested_sorts_of_large_and_small_subtrees_agree_with_a_walk_of_the_tree() {
        for seed in 0..20 {
            let (mut rng, mut scene) = (fastrand::Rng::with_seed(seed), Scene::new());
            let mut nodes = vec![scene.spawn(Node::default(), YSort)];
            for _ in 0..300 {
                let node = Node::default().child_of(*rng.choice(&nodes).unwrap());
                let node = node.at(0.0, rng.i8(-9..9).into());
                nodes.push(if rng.bool() {
                    scene.spawn(node, YSort)
                } else {
                    scene.spawn(node, ())
                });
                scene.refresh();
            }
            let (frame, mut sorting) = (scene.interpolated(1.0), YSorting::default());
            frame.for_each_visible(|YSort, at| sorting.sort_children(frame, at.node));
            sorting.finish();
            let expected = in_order(&scene, nodes[0]);
            nodes.sort_by_key(|&node| sorting.order(&frame.drawn(node).unwrap()));
            assert_eq!(nodes, expected);
        }
    }
}
