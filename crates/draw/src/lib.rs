//! Footlight's draw list, colours and images, and the trait that renderers implement.
//!
//! A frame is a [`DrawList`]: plain data that holds everything needed to show it, its images
//! included. Views fill it and a [`Renderer`] shows it. Neither knows the other.

mod cache;
mod color;
mod image;
mod list;
mod pixels;
mod primitive;
mod rect;
mod renderer;
mod serial;
mod shading;
pub mod space;

pub use cache::{Cache, CacheKey};
pub use color::Color;
pub use image::{Image, ImageId};
pub use list::{Batch, DrawList, Geometry, Pass};
pub use pixels::Pixels;
pub use primitive::{Blend, Filter, Quad, Style, Vertex};
pub use rect::{Rect, Region};
pub use renderer::{NativeWindow, RenderError, RenderStats, Renderer};
pub use shading::{Fallback, Shader, Shading, ShadingId};
