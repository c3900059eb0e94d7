//! A system that needs all of the scene for each node that has some component.

use crate::{Context, Result, System};
use footlight_describe::Describe;
use footlight_scene::{Component, NodeId, Scene, With};

/// Gives a function the enabled nodes that have a component, in a list that is kept to save allocating.
#[derive(Clone, Debug, Describe)]
#[describe(unsaved)]
pub struct EachNode {
    find: fn(&Scene, &mut Vec<NodeId>),
    run: fn(&mut Context<'_>, &[NodeId]),
    nodes: Vec<NodeId>,
}

impl EachNode {
    /// The system that calls `run` with the nodes that have a `T`.
    pub fn new<T: Component>(run: fn(&mut Context<'_>, &[NodeId])) -> Self {
        let find = |scene: &Scene, nodes: &mut Vec<_>| {
            nodes.extend(scene.read::<(NodeId, With<T>)>().map(|it| it.0))
        };
        Self { find, run, nodes: Vec::new() }
    }
}

impl System for EachNode {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        (self.find)(cx.scene, &mut self.nodes);
        (self.run)(cx, &self.nodes);
        self.nodes.clear();
        Ok(())
    }
}
