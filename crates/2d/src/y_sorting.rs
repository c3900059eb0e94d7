//! Gives the nodes under each [`YSort`](crate::YSort) their new places in the tree's order.

use crate::sorting::{Depth, Sorter};
use footlight_scene::{Drawn, Interpolated, NodeId};
use footlight_threads as threads;

/// A subtree of more nodes than this is moved as a range, and not node by node.
const SMALL: usize = 16;
/// How many children a thread measures at a time.
const PIECE: usize = 2048;

/// The order in which nodes are drawn, after each [`YSort`](crate::YSort).
#[derive(Default)]
pub struct YSorting {
    /// What is added to each node's order, with wrapping, by index. It ends where only zeros would follow.
    shifts: Vec<u32>,
    /// What more is added to the orders from each of these on. Until `finish`, each has only its change.
    steps: Vec<(u32, u32)>,
    /// Those of the node that is being sorted, with their heights and orders.
    children: Vec<NodeId>,
    depths: Vec<Depth>,
    /// How many orders the subtree of each needs, and then the first that it is given.
    lengths: Vec<u32>,
    starts: Vec<u32>,
    sorter: Sorter,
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
        let Self { shifts, steps, children, depths, lengths, starts, sorter } = self;
        children.clear();
        scene.children(parent).for_each(|child| children.push(child));
        depths.resize(children.len(), Depth::HOLE);
        [&mut *lengths, &mut *starts].into_iter().for_each(|list| list.resize(children.len(), 0));
        if children.len() <= PIECE {
            measure(scene, children, depths, lengths);
        } else {
            let pieces =
                children.chunks(PIECE).zip(depths.chunks_mut(PIECE).zip(lengths.chunks_mut(PIECE)));
            threads::share(&mut Vec::from_iter(pieces), |_, (children, (depths, lengths))| {
                let mut near = ([Depth::HOLE; PIECE], [0; PIECE]);
                measure(scene, children, &mut near.0, &mut near.1);
                threads::hand_over(&near.0[..children.len()], depths);
                threads::hand_over(&near.1[..children.len()], lengths);
            });
        }
        sorter.sort(depths);
        let mut next = depths.first().map_or(0, |depth| depth.order());
        for key in sorter.order() {
            starts[key.index()] = next;
            next += lengths[key.index()];
        }
        for (((&node, depth), &length), start) in
            children.iter().zip(&*depths).zip(&*lengths).zip(&*starts)
        {
            let (order, shift) = (depth.order(), start.wrapping_sub(depth.order()));
            let mut add = |node: NodeId| {
                if node.index() >= shifts.len() {
                    shifts.resize((node.index() + 1).next_multiple_of(256), 0);
                }
                shifts[node.index()] = shifts[node.index()].wrapping_add(shift);
            };
            if length == 1 {
                add(node);
            } else if scene.descendants(node).nth(SMALL).is_some() {
                steps.extend([(order, shift), (order + length, shift.wrapping_neg())]);
            } else {
                scene.descendants(node).chain([node]).for_each(add);
            }
        }
    }
}

fn measure(scene: Interpolated<'_>, nodes: &[NodeId], depths: &mut [Depth], lengths: &mut [u32]) {
    for ((&node, depth), length) in nodes.iter().zip(depths).zip(lengths) {
        let Some(Drawn { transform, order, .. }) = scene.drawn(node) else { continue };
        (*depth, *length) = (Depth::new(transform.position.y, order), 1);
        if scene.has_children(node) {
            *length = scene.orders(node).map_or(1, |orders| orders.end - order);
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
