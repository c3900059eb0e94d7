//! Models from glTF and OBJ files: the asset, its spawned copies, and their animation.

mod animation;
mod asset;
mod bounds;
mod images;
mod nodes;
mod object;
mod parts;
mod pose;
mod spawned;
mod spawner;
mod written;

pub use animation::Animation3;
pub use asset::{Model, ModelKey};
pub use nodes::ModelNodes;
pub use object::ModelObject;
pub use spawner::{ModelSpawner, QueueModel};

use footlight_core::{Context, Module, Systems};

/// Plays every screen's [`Animation3`]s, and keeps its spawned models in step with their files.
/// `footlight::game!` adds this module before physics, so that a body on an animated node keeps up.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ModelModule;

impl Module for ModelModule {
    fn systems(&self, systems: &mut Systems) {
        systems.add(refresh_models).add(animation::AnimateModels::default());
    }
}

fn refresh_models(cx: &mut Context<'_>) {
    spawned::refresh(cx.scene);
}
