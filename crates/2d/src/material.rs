//! WGSL materials, for nodes and for a camera's whole picture.

use crate::images::Images;
use footlight_core::Handle;
use footlight_describe::{Describe, Purpose, purpose};
use footlight_draw::{Color, DrawList, Fallback, Image, Shader, Shading, ShadingId};
use footlight_scene::Bundle;
use glam::Vec4;
use std::fmt;

/// Draws its node and all below it with a shader. As one of a camera's
/// [`effects`](crate::Camera#structfield.effects) it processes the whole picture.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_draw::*;
/// # use footlight_scene::*;
/// # fn hit(cx: &mut Context, enemy: NodeId) {
/// cx.scene.insert(enemy, Material::new(cx.assets.load("flash.wgsl")).color(0, Color::WHITE));
/// # }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, written = Written)]
#[non_exhaustive]
#[must_use]
pub struct Material {
    /// The shader.
    pub shader: Handle<Shader>,
    /// What it reads as `inputs.values`.
    pub values: [Vec4; 8],
    /// A second image, which it reads with `sample_extra`.
    pub extra: Option<Handle<Image>>,
    /// What is drawn where it cannot run.
    pub fallback: Fallback,
}

impl Material {
    /// `shader`, with all its values zero.
    pub fn new(shader: Handle<Shader>) -> Self {
        Self { shader, values: [Vec4::ZERO; _], extra: None, fallback: Fallback::Plain }
    }

    /// This with `value` as `inputs.values[index]`.
    ///
    /// # Panics
    /// If `index` is over 7.
    pub fn value(mut self, index: usize, value: impl Into<Vec4>) -> Self {
        self.values[index] = value.into();
        self
    }

    /// As [`value`](Self::value), for a colour, which is premultiplied and from 0 to 1.
    pub fn color(self, index: usize, color: Color) -> Self {
        self.value(index, color.premultiplied().map(|channel| f32::from(channel) / 255.0))
    }

    /// This with another [`extra`](#structfield.extra).
    pub fn extra(self, extra: Handle<Image>) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// This with another [`fallback`](#structfield.fallback).
    pub fn fallback(self, fallback: Fallback) -> Self {
        Self { fallback, ..self }
    }

    /// `None` if the shader's file is not there to use.
    pub(crate) fn add_to(
        &self,
        list: &mut DrawList,
        images: &mut Images,
        time: f32,
    ) -> Option<ShadingId> {
        let mut shading = Shading::new(Shader::clone(&*self.shader.get().ok()?));
        (shading.values, shading.time, shading.fallback) =
            (self.values.map(Into::into), time, self.fallback);
        shading.extra =
            self.extra.as_ref().map_or(shading.extra, |extra| images.get(extra, list).id);
        Some(list.add_shading(shading))
    }
}

impl Bundle for Material {}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({:?}", self.shader)?;
        footlight_scene::write_changed!(f, self, Self::new(self.shader.clone()), values extra fallback)
    }
}

/// Its form in saves and prefabs, which leaves out the zeros at the end of its values.
#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Written {
    shader: Option<Handle<Shader>>,
    values: Vec<Vec4>,
    extra: Option<Handle<Image>>,
    fallback: Fallback,
}

#[doc(hidden)]
impl TryFrom<Written> for Material {
    type Error = &'static str;

    fn try_from(Written { shader, values, extra, fallback }: Written) -> Result<Self, Self::Error> {
        let mut material =
            Self { extra, fallback, ..Self::new(shader.ok_or("it needs a `shader`")?) };
        material
            .values
            .get_mut(..values.len())
            .ok_or("it can have 8 values")?
            .copy_from_slice(&values);
        Ok(material)
    }
}

impl From<&Material> for Written {
    fn from(material: &Material) -> Self {
        let Material { shader, values, extra, fallback } = material.clone();
        let is_written = |value: &Vec4| {
            purpose() == Purpose::Edit || value.to_array().map(f32::to_bits) != [0; 4]
        };
        let count = values.iter().rposition(is_written).map_or(0, |last| last + 1);
        Self { shader: Some(shader), values: values[..count].to_vec(), extra, fallback }
    }
}
