//! A system that needs all of the scene for each node that has some component.

use footlight_core::{Context, Result, System};
use footlight_scene::{Component, NodeId, With};
use std::fmt;
use std::marker::PhantomData;

/// Gives a function the enabled nodes that have a `T`, in a list that is kept to save allocating.
#[derive(Clone)]
pub(crate) struct Each<T> {
    run: fn(&mut Context<'_>, &[NodeId]),
    nodes: Vec<NodeId>,
    kind: PhantomData<T>,
}

impl<T> Each<T> {
    pub fn new(run: fn(&mut Context<'_>, &[NodeId])) -> Self {
        Self { run, nodes: Vec::new(), kind: PhantomData }
    }
}

impl<T: Component> System for Each<T> {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        self.nodes.extend(cx.scene.read::<(NodeId, With<T>)>().map(|(node, _)| node));
        (self.run)(cx, &self.nodes);
        self.nodes.clear();
        Ok(())
    }
}

impl<T> fmt::Debug for Each<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Each")
    }
}
