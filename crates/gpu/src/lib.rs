//! Footlight's GPU renderer, on wgpu.
//!
//! Quads are instances of one unit square. Small images share an atlas, so a batch is usually one
//! draw call however many images it mixes. All that is on the GPU is a cache of what draw lists
//! hold, so a lost device is simply opened again.

mod atlas;
#[cfg(target_family = "wasm")]
mod browser;
mod check;
mod device;
mod geometry;
mod materials;
mod oversize;
mod painter;
mod pipelines;
mod readback;
mod renderer;
#[cfg_attr(not(feature = "3d"), path = "space/absent.rs")]
mod space;
mod staging;
mod stream;
mod surface;
mod textures;
mod vetting;

pub use check::check_shader;
pub use device::Adapters;
pub use renderer::GpuRenderer;
