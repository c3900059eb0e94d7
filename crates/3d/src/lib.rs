//! Footlight's meshes, models, lights and 3D cameras.

mod billboard;
mod camera;
mod debug;
mod environment;
mod layering;
mod light;
mod material;
mod model;
mod module;
mod pick;
mod skin;
mod solid;
mod view;

pub use billboard::Billboard;
pub use camera::{Camera3, FirstPerson, Follow3, Orbit, Project3, Projection3, Ray};
pub use debug::DebugDraw3;
pub use environment::Environment;
pub use footlight_draw::space::{Alpha, Bounds, Mesh, MeshData, ToneMap};
pub use light::Light;
pub use material::Material3;
pub use model::{
    Animation3, Model, ModelKey, ModelModule, ModelNodes, ModelObject, ModelSpawner, QueueModel,
};
pub use module::Module3d;
pub use pick::{Pick3, Picked};
pub use skin::{Morphs, Skin};
pub use solid::Solid;
pub use view::View3d;
