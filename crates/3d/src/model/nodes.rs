//! What a game can ask of a model that it has spawned.

use super::asset::missing;
use super::spawned::{Record, SpawnedModel};
use crate::skin::{bending, exact_bounds};
use crate::{Bounds, Material3, Solid};
use footlight_core::{Error, Result};
use footlight_draw::Color;
use footlight_scene::{NodeId, Scene};
use std::sync::Arc;

/// Reaches the nodes of a model, through the `root` that [`ModelSpawner::spawn`](super::ModelSpawner::spawn)
/// returned. Other copies of the model are left alone, and so is whatever the game has put under it.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// # use footlight_draw::Color;
/// # use footlight_scene::*;
/// fn arm(cx: &mut Context, knight: NodeId, sword: Solid) -> Result {
///     cx.scene.spawn(Node::new("sword").child_of(cx.scene.model_node(knight, "hand")?), sword);
///     cx.scene.set_model_material(knight, "cloak", Color::RED)
/// }
/// ```
pub trait ModelNodes: footlight_core::Sealed {
    /// The first node or bone that the file calls `name`. What is put under a bone moves with it.
    fn model_node(&self, root: NodeId, name: &str) -> Result<NodeId>;

    /// Puts `material` wherever the file has the one called `name`.
    fn set_model_material(
        &mut self,
        root: NodeId,
        name: &str,
        material: impl Into<Material3>,
    ) -> Result;

    /// Sets the [`tint`](Solid#structfield.tint) of all its solids.
    fn set_model_tint(&mut self, root: NodeId, tint: Color) -> Result;

    /// The box in the world around its solids, as they are posed now. It visits each vertex that is bent.
    fn model_bounds(&mut self, root: NodeId) -> Result<Bounds>;
}

impl ModelNodes for Scene {
    fn model_node(&self, root: NodeId, name: &str) -> Result<NodeId> {
        let Record { model, order, nodes, .. } = &**record(self, root)?;
        let names = || order.iter().map(|&at| &*model.data.nodes[at].name);
        let missing = || model.error(missing("node", name, &Vec::from_iter(names())));
        let node = nodes[order[names().position(|it| it == name).ok_or_else(missing)?]];
        let gone = || model.error(format!("the node `{name}` has been despawned"));
        Some(node).filter(|&node| self.contains(node)).ok_or_else(gone)
    }

    fn set_model_material(
        &mut self,
        root: NodeId,
        name: &str,
        material: impl Into<Material3>,
    ) -> Result {
        let (record, material) = (Arc::clone(record(self, root)?), material.into());
        drop(record.model.material(name)?);
        for (node, _) in record.solids().filter(|it| record.model.data.materials[it.1].name == name)
        {
            if let Some(solid) = self.get_mut::<Solid>(node) {
                solid.material = material.clone();
            }
        }
        Ok(())
    }

    fn set_model_tint(&mut self, root: NodeId, tint: Color) -> Result {
        for (node, _) in Arc::clone(record(self, root)?).solids() {
            if let Some(solid) = self.get_mut::<Solid>(node) {
                solid.tint = tint;
            }
        }
        Ok(())
    }

    fn model_bounds(&mut self, root: NodeId) -> Result<Bounds> {
        self.refresh();
        let scene = self.interpolated(1.0);
        let each = record(self, root)?.solids().filter_map(|(node, _)| {
            let (mesh, world) = (&self.get::<Solid>(node)?.mesh, self.world3(node)?.into());
            let (skin, weights) = bending(self, node, mesh);
            let joints = Vec::from_iter(skin.into_iter().flat_map(|skin| skin.pose(scene, world)));
            Some(exact_bounds(mesh, &joints, weights, &world))
        });
        Ok(each.fold(Bounds::EMPTY, Bounds::union))
    }
}

fn record(scene: &Scene, root: NodeId) -> Result<&Arc<Record>> {
    let wrong = || match scene.tag(root) {
        Some(tag) => {
            Error::new(format_args!("the node `{tag}` is not the root of a spawned model"))
        }
        None => Error::new("the model's node is not in this scene"),
    };
    scene.get::<SpawnedModel>(root).map(|spawned| &spawned.record).ok_or_else(wrong)
}
