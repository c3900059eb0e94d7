//! A game's own fragment shaders, as a draw list holds them.

use crate::ImageId;
use footlight_describe::Describe;
use footlight_describe::Internal;
use std::sync::{Arc, Weak};

/// WGSL that defines `fn material(pixel: Pixel) -> vec4f`, or for a mesh `fn surface` or `fn vertex`.
/// Clones share it.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
pub struct Shader {
    name: Arc<str>,
    source: Arc<str>,
}

impl Shader {
    /// The shader in `source`. Errors call it `name`.
    pub fn new(name: &str, source: &str) -> Self {
        Self { name: name.into(), source: source.into() }
    }

    /// A later version of this shader. If it has an error, the last good version is drawn with.
    #[must_use]
    #[doc(hidden)]
    pub fn revised(&self, _: Internal, source: &str) -> Self {
        Self { name: Arc::clone(&self.name), source: source.into() }
    }

    /// What all the versions of a shader share, for a renderer to know them by and to see them go.
    #[doc(hidden)]
    pub fn lineage(&self, _: Internal) -> Weak<str> {
        Arc::downgrade(&self.name)
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its WGSL.
    pub fn source(&self) -> &str {
        &self.source
    }
}

/// What is drawn where a shader cannot run: on the CPU, or until it is free of errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Describe)]
#[non_exhaustive]
pub enum Fallback {
    /// What would be drawn with no shader.
    #[default]
    Plain,
    /// Nothing.
    Hidden,
}

/// A shader with its inputs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shading {
    /// The shader.
    pub shader: Shader,
    /// What it reads as `inputs.values`.
    pub values: [[f32; 4]; 8],
    /// What it reads as `inputs.time`.
    pub time: f32,
    /// What it reads with `sample_extra`.
    pub extra: ImageId,
    /// What is drawn if it cannot run.
    pub fallback: Fallback,
}

impl Shading {
    /// `shader`, with all its inputs zero and a white extra image.
    pub fn new(shader: Shader) -> Self {
        let (values, time, fallback) = Default::default();
        Self { shader, values, time, extra: ImageId::WHITE, fallback }
    }
}

/// A [`Shading`]'s place in one [`DrawList`](crate::DrawList), until the list is reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShadingId(pub(crate) u32);
