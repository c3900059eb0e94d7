//! `tree` and `tree-still`: trees of 100 nodes whose roots turn.

use crate::bodies::Numbers;
use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;

const NODES: usize = 100;
const FAN_OUT: usize = 4;

#[derive(Clone, Debug)]
struct Turning;

#[derive(Clone, Debug, Default)]
pub struct Forest {
    trees: usize,
    /// One root in this many turns.
    every: usize,
    /// The last node of the first tree, and where the last frame had it.
    leaf: (NodeId, Cell<Vec2>),
}

impl Forest {
    pub fn new(count: usize, every: usize) -> Self {
        Self { trees: (count / NODES).max(1), every, ..Self::default() }
    }
}

impl Screen for Forest {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        for tree in 0..self.trees {
            let mut nodes = Vec::new();
            for index in 0..NODES {
                let node =
                    Node::default().at(numbers.between(-32.0, 32.0), numbers.between(-32.0, 32.0));
                let node = node.rotation(numbers.between(0.0, std::f32::consts::TAU));
                let node =
                    if index == 0 { node } else { node.child_of(nodes[(index - 1) / FAN_OUT]) };
                nodes.push(cx.scene.spawn(node, ()));
            }
            if tree % self.every == 0 {
                cx.scene.insert(nodes[0], Turning);
            }
            if tree == 0 {
                self.leaf.0 = nodes[NODES - 1];
            }
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for transform in cx.scene.query::<&mut Transform>().with::<Turning>() {
            transform.rotation += 0.01;
        }
        Ok(())
    }

    /// Views are handed a scene whose world transforms are all up to date.
    fn draw(&self, canvas: &mut Canvas) {
        let leaf = canvas.scene.interpolated(1.0).drawn(self.leaf.0);
        self.leaf.1.set(leaf.map_or(Vec2::NAN, |leaf| leaf.transform.position));
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let lineage = std::iter::successors(Some(self.leaf.0), |&node| cx.scene.parent(node));
        let expected = (lineage.filter_map(|node| cx.scene.get::<Transform>(node)))
            .fold(Vec2::ZERO, |point, local| {
                local.position + Vec2::from_angle(local.rotation).rotate(point)
            });
        verify(self.leaf.1.get().abs_diff_eq(expected, 0.01), "a leaf's world transform is stale")
    }
}
