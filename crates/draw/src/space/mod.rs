//! The 3D part of a frame. Lengths are metres, y is up, and the axes are right-handed. Colours that are
//! vectors are in linear light.

mod boxes;
mod lighting;
mod mesh;
mod pass3;
mod shapes;
mod surface;
mod written;

pub use lighting::{Fog, Lamp, LampKind, Sky, ToneMap};
pub use mesh::{Bounds, Mesh, MeshData, MeshError, Morph, Topology};
pub use pass3::{Instance, MeshBatch, Optics, Pass3, Segment};
pub use surface::{Alpha, Sampler, Surface, SurfaceShader, Texture, Wrap};
