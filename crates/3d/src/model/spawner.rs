//! Puts a model in a scene.

use super::spawned::{Choice, SpawnedModel};
use super::{Animation3, Model, ModelKey, animation};
use footlight_core::Commands;
use footlight_core::{Context, Handle, Result};
use footlight_scene::{Bundle, HasNoInnerTuple, Node, NodeId, Transform3};

/// Spawns a [`Model`] as nodes, tagged with their names in the file. A node whose mesh has one material
/// has a [`Solid`](crate::Solid). With several, it has a child for each, tagged with the material's name.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// #[derive(Clone, Debug)]
/// struct Meadow;
///
/// impl Screen for Meadow {
///     fn assets(&self, group: &mut Group) {
///         group.add::<Model>("fox.glb");
///     }
///
///     fn init(&mut self, cx: &mut Context) -> Result {
///         let walking = (Transform3::at(2.0, 0.0, 0.0), Animation3::new("walk"));
///         ModelSpawner::new(cx.assets.load("fox.glb")).spawn(cx, Node::new("fox"), walking)?;
///         Ok(())
///     }
/// }
/// ```
#[must_use]
pub struct ModelSpawner {
    model: Handle<Model>,
    choice: Choice,
}

footlight_core::opaque_debug!(ModelSpawner);

impl ModelSpawner {
    /// A spawner for the default scene of `model`, with its lights and with none of its cameras.
    pub fn new(model: Handle<Model>) -> Self {
        Self { model, choice: Choice { scene: None, camera: None, lights: true } }
    }

    /// Spawns the scene `key`, and not the default one.
    pub fn scene(mut self, key: impl ModelKey + Send + Sync + 'static) -> Self {
        self.choice.scene = Some(key.owned());
        self
    }

    /// Shows the screen through the camera that `key` names among the scene's nodes that have one.
    pub fn camera(mut self, key: impl ModelKey + Send + Sync + 'static) -> Self {
        self.choice.camera = Some(key.owned());
        self
    }

    /// With `false`, its lights' nodes give no light.
    pub fn lights(mut self, lights: bool) -> Self {
        self.choice.lights = lights;
        self
    }

    /// Spawns `root` with `components`, and the model under it. The root always has a [`Transform3`].
    /// The model must have loaded. After an error, none of its nodes are left.
    pub fn spawn<M>(
        self,
        cx: &mut Context<'_>,
        root: Node,
        components: impl Bundle + HasNoInnerTuple<M>,
    ) -> Result<NodeId> {
        let (model, scene) = (self.model.get()?, &mut *cx.scene);
        self.choice.check(&model)?;
        let root = scene.spawn(root, components);
        if let Some(Err(error)) = scene.get::<Animation3>(root).map(|it| model.duration(it.clip()))
        {
            scene.despawn(root);
            return Err(error);
        } else if !scene.has::<Transform3>(root) {
            scene.insert(root, Transform3::IDENTITY);
        }
        SpawnedModel::fill(scene, root, self.model, model, self.choice);
        animation::pose(scene, root);
        Ok(root)
    }
}

/// Lets [`Commands`] spawn a model, from inside a query.
pub trait QueueModel: footlight_core::Sealed {
    /// Queues [`ModelSpawner::spawn`].
    fn spawn_model<M>(
        &mut self,
        model: ModelSpawner,
        root: Node,
        components: impl Bundle + HasNoInnerTuple<M>,
    );
}

impl QueueModel for Commands {
    fn spawn_model<M>(
        &mut self,
        model: ModelSpawner,
        root: Node,
        components: impl Bundle + HasNoInnerTuple<M>,
    ) {
        self.later(move |cx| model.spawn::<()>(cx, root, components));
    }
}
