//! The 3D part of a frame. Lengths are metres, y is up, and the axes are right-handed. Colours that are
//! vectors are in linear light.

mod lighting;
mod mesh;
mod shapes;
mod shot;
mod surface;
mod written;

pub use lighting::{Fog, Lamp, LampKind, Sky, ToneMap};
pub use mesh::{Bounds, Mesh, MeshData, MeshError, Morph, Topology};
pub use shot::{Instance, MeshBatch, Optics, Segment, Shot};
pub use surface::{Alpha, Sampler, Surface, SurfaceShader, Texture, Wrap};
