//! Footlight's meshes, models, lights and 3D cameras.

/// What most 3D games use.
pub mod prelude {
    pub use glam::{Quat, Vec3, vec3};
}
