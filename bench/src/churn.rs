//! `churn`: each frame, the oldest tenth of the nodes goes and as many come.

use crate::bodies::Numbers;
use crate::verify;
use footlight::prelude::*;
use std::collections::VecDeque;

const GENERATIONS: usize = 10;

/// The 48 bytes of transform that the other engines' entities carry, beside a node's own.
#[derive(Clone, Debug)]
#[repr(align(16))]
struct Pose(#[expect(dead_code, reason = "only stored")] [f32; 10]);

#[derive(Clone, Debug)]
struct Health(u32);

#[derive(Clone, Debug)]
pub struct Churn {
    count: usize,
    numbers: Numbers,
    /// Oldest first.
    nodes: VecDeque<NodeId>,
}

impl Churn {
    pub fn new(count: usize) -> Self {
        Self { count, numbers: Numbers::START, nodes: VecDeque::new() }
    }

    fn spawn(&mut self, scene: &mut Scene, count: usize) {
        self.nodes.extend((0..count).map(|_| {
            let body = self.numbers.body();
            let pose =
                Pose([body.position.x, body.position.y, body.z, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
            scene.spawn(Node::default(), (pose, body.velocity, Health(100)))
        }));
    }
}

impl Screen for Churn {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.spawn(cx.scene, self.count * GENERATIONS);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for node in self.nodes.drain(..self.count) {
            cx.scene.despawn(node);
        }
        self.spawn(cx.scene, self.count);
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let healthy = cx.scene.read::<&Health>().filter(|health| health.0 == 100).count();
        verify(
            healthy == self.count * GENERATIONS && cx.scene.len() == healthy,
            "nodes were lost or left behind",
        )
    }
}
