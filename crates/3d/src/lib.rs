//! Footlight's meshes, models, lights and 3D cameras.

mod camera;
mod light;
mod material;
mod model;
mod skin;
mod solid;

pub use camera::Camera3;
pub use footlight_draw::space::{Alpha, Bounds, Mesh, MeshData};
pub use light::Light;
pub use material::Material3;
pub use model::{Animation3, Model, ModelKey, ModelModule, ModelNodes, ModelSpawner};
pub use skin::{Morphs, Skin};
pub use solid::Solid;

/// What most 3D games use.
pub mod prelude {
    pub use crate::model::{Animation3, Model, ModelNodes, ModelSpawner};
    pub use crate::{Alpha, Bounds, Camera3, Light, Material3, Mesh, MeshData, Solid};
    pub use footlight_scene::{Transform3, WorldTransform3};
    pub use glam::{Quat, Vec3, vec3};
}
