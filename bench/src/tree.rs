//! `tree`, `tree-3d` and `tree-still`: trees of 100 nodes whose roots turn.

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
    in_3d: bool,
    /// The last node of the first tree, and where the last frame had it.
    leaf: (NodeId, Cell<Vec2>),
}

impl Forest {
    pub fn new(count: usize, every: usize, in_3d: bool) -> Self {
        Self { trees: (count / NODES).max(1), every, in_3d, ..Self::default() }
    }
}

impl Screen for Forest {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut numbers = Numbers::START;
        for tree in 0..self.trees {
            let mut nodes = Vec::new();
            for index in 0..NODES {
                let [x, y] = [(); 2].map(|()| numbers.between(-32.0, 32.0));
                let (node, angle) = (Node::default(), numbers.between(0.0, std::f32::consts::TAU));
                let node = match self.in_3d {
                    true => node.at3(x, y, 0.0).rotation3(Quat::from_rotation_z(angle)),
                    false => node.at(x, y).rotation(angle),
                };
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
        if self.in_3d {
            let roots = cx.scene.query::<&mut Transform3>().with::<Turning>();
            roots.for_each(|root| root.rotation = Quat::from_rotation_z(0.01) * root.rotation);
        } else {
            cx.scene
                .query::<&mut Transform>()
                .with::<Turning>()
                .for_each(|root| root.rotation += 0.01);
        }
        Ok(())
    }

    /// Views are handed a scene whose world transforms are all up to date.
    fn draw(&self, canvas: &mut Canvas) {
        let (scene, leaf) = (canvas.scene.interpolated(1.0), self.leaf.0);
        let place = match self.in_3d {
            true => scene.drawn3(leaf).map(|leaf| leaf.transform.position.truncate()),
            false => scene.drawn(leaf).map(|leaf| leaf.transform.position),
        };
        self.leaf.1.set(place.unwrap_or(Vec2::NAN));
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let lineage = std::iter::successors(Some(self.leaf.0), |&node| cx.scene.parent(node));
        let expected = lineage.fold(Vec2::ZERO, |point, node| {
            match (cx.scene.get(node), cx.scene.get(node)) {
                (Some(&Transform3 { position, rotation, .. }), _) => {
                    (position + rotation * point.extend(0.0)).truncate()
                }
                (_, Some(&Transform { position, rotation, .. })) => {
                    position + Vec2::from_angle(rotation).rotate(point)
                }
                _ => Vec2::NAN,
            }
        });
        verify(self.leaf.1.get().abs_diff_eq(expected, 0.01), "a leaf's world transform is stale")
    }
}
