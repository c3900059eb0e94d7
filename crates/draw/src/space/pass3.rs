//! All that one 3D camera sees.

use super::{Fog, Lamp, Mesh, Sky, Surface, ToneMap};
use crate::{Color, Region};
use footlight_describe::Describe;
use glam::{Affine3, Vec3};
use std::ops::Range;

/// A picture of meshes, with a depth buffer of its own, that is then painted over `viewport` as an image
/// would be. Its batch's style gives only the clip.
///
/// The view has done the culling, grouping and sorting, and a renderer draws in the order given. It
/// leaves out whatever has an index or a range that is not in the 3D pass, or reads the image that is being
/// drawn into.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass3 {
    /// Where it goes in the target. It may reach past the right and the bottom.
    pub viewport: Region,
    /// Fades the finished picture, from 1 down to 0.
    pub opacity: f32,
    /// Where the camera is, with no scale. It looks along its -z, with its y up.
    pub camera: Affine3,
    /// What the camera takes in.
    pub projection: Optics,
    /// What is behind the meshes, shown exactly and perhaps transparent, or `None` for the sky. The sky is
    /// shown with the exposure but with no tone mapping or fog.
    pub background: Option<Color>,
    /// The light from all around.
    pub sky: Sky,
    /// The other lights, the most important first. The first [`MAX_LAMPS`](Self::MAX_LAMPS) count.
    pub lamps: Vec<Lamp>,
    /// The haze, if any.
    pub fog: Option<Fog>,
    /// Multiplies all light before the tone mapping.
    pub exposure: f32,
    /// How bright light is shown.
    pub tone_map: ToneMap,
    /// Whether edges are multisampled, where the renderer can.
    pub antialias: bool,
    /// What shaders read as `inputs.time`.
    pub time: f32,
    /// The batches' materials.
    pub surfaces: Vec<Surface>,
    /// What is drawn: those that hide things, then the others from back to front.
    pub batches: Vec<MeshBatch>,
    /// The batches' instances.
    pub instances: Vec<Instance>,
    /// The batches' joints. Each leads from a mesh's own space to that of its instance.
    pub joints: Vec<Affine3>,
    /// The batches' morph weights.
    pub weights: Vec<f32>,
    /// Lines that are drawn last.
    pub segments: Vec<Segment>,
}

impl Pass3 {
    /// The most lamps that light one 3D pass.
    pub const MAX_LAMPS: usize = 64;

    /// The joints that bend `instance` of `batch`, unless they are not all here.
    pub fn joints_of(&self, batch: &MeshBatch, instance: &Instance) -> Option<&[Affine3]> {
        self.joints.get(instance.joint_offset as usize..)?.get(batch.joints.clone())
    }

    /// Makes it the default again, keeping its memory.
    pub fn clear(&mut self) {
        fn emptied<T>(mut list: Vec<T>) -> Vec<T> {
            list.clear();
            list
        }
        let old = std::mem::take(self);
        (self.lamps, self.surfaces) = (emptied(old.lamps), emptied(old.surfaces));
        (self.batches, self.instances) = (emptied(old.batches), emptied(old.instances));
        (self.joints, self.weights) = (emptied(old.joints), emptied(old.weights));
        self.segments = emptied(old.segments);
    }
}

/// A 3D pass of nothing, with no area, on a transparent ground under an even white sky.
impl Default for Pass3 {
    fn default() -> Self {
        let (lamps, surfaces, batches, instances, joints, weights, segments) = Default::default();
        Self {
            viewport: Region::default(),
            opacity: 1.0,
            camera: Affine3::IDENTITY,
            projection: Optics::default(),
            background: Some(Color::TRANSPARENT),
            sky: Sky::new(Vec3::ONE, Vec3::ONE, Vec3::ONE),
            fog: None,
            exposure: 1.0,
            tone_map: ToneMap::default(),
            antialias: true,
            time: 0.0,
            lamps,
            surfaces,
            batches,
            instances,
            joints,
            weights,
            segments,
        }
    }
}

/// What a camera takes in. Its width follows from the shape of the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum Optics {
    /// Far things look smaller.
    Perspective {
        /// Radians from the top of the picture to the bottom.
        fov: f32,
        /// Nothing nearer is drawn. It is over 0.
        near: f32,
        /// Nothing farther is drawn. It may be infinite.
        far: f32,
    },
    /// Things look the same at any distance.
    Orthographic {
        /// Metres from the top of the picture to the bottom.
        height: f32,
        /// Nothing nearer is drawn.
        near: f32,
        /// Nothing farther is drawn.
        far: f32,
    },
}

impl Default for Optics {
    fn default() -> Self {
        Self::Perspective { fov: std::f32::consts::FRAC_PI_4, near: 0.1, far: 1000.0 }
    }
}

/// Copies of one mesh in one material: one draw call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshBatch {
    /// The mesh.
    pub mesh: Mesh,
    /// Its place in [`Pass3::surfaces`].
    pub surface: usize,
    /// The part of [`Pass3::instances`] that the camera may see.
    pub instances: Range<usize>,
    /// The part of [`Pass3::instances`] that casts shadows. It may overlap `instances`.
    pub casters: Range<usize>,
    /// Whether the instances are mirror images, so that the fronts of triangles are clockwise.
    pub mirrored: bool,
    /// Its skin's part of [`Pass3::joints`], or none. A joint past the end counts as the last.
    pub joints: Range<usize>,
    /// Its part of [`Pass3::weights`], one for each morph. A missing weight is 0.
    pub weights: Range<usize>,
}

impl MeshBatch {
    /// `instances` of `mesh` at rest, which all cast shadows.
    pub fn new(mesh: Mesh, surface: usize, instances: Range<usize>) -> Self {
        let casters = instances.clone();
        Self { mesh, surface, instances, casters, mirrored: false, joints: 0..0, weights: 0..0 }
    }

    /// The part of [`Pass3::instances`] that holds both those that are seen and those that cast shadows.
    pub fn span(&self) -> Range<usize> {
        let used =
            [&self.instances, &self.casters].into_iter().filter(|it| !it.is_empty()).cloned();
        used.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    }
}

/// One copy of a mesh. Its morphs are applied, then its skin, then its transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// From the mesh's space to the world.
    pub transform: Affine3,
    /// Multiplies the surface's base colour and alpha, once it is made linear.
    pub tint: Color,
    /// How much further on its joints are than its batch's, so that each copy can have its own pose.
    pub joint_offset: u32,
}

impl Instance {
    /// A copy that has the pose of its batch.
    #[inline]
    pub const fn new(transform: Affine3, tint: Color) -> Self {
        Self { transform, tint, joint_offset: 0 }
    }
}

/// A line that is one pixel wide, shown in exactly its colour.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Segment {
    /// Its ends, in the world.
    pub ends: [Vec3; 2],
    /// Its colour.
    pub color: Color,
    /// Whether it shows through the meshes.
    pub on_top: bool,
}
