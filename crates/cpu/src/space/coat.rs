//! A material, as far as this renderer draws it.

use super::Job;
use super::bins::Source;
use super::mipmaps::Mipmaps;
use footlight_draw::space::{Alpha, Surface, Texture, Topology};
use glam::{Vec3, Vec4};

/// The share of light that paint or plastic reflects before it takes on their colour.
const SHEEN: f32 = 0.04;

pub struct Coat<'a> {
    pub source: Source,
    pub color: Vec4,
    pub emissive: Vec3,
    /// Highlights are not drawn, so this much is spread evenly.
    pub sheen: f32,
    pub occlusion_strength: f32,
    /// In the order of [`maps`].
    pub maps: [Option<(&'a Texture, &'a Mipmaps)>; 3],
    pub alpha: Alpha,
    pub lit: bool,
}

/// The maps of `surface` that are drawn: of colour, of emission and of occlusion.
pub fn maps(surface: &Surface) -> [Option<&Texture>; 3] {
    [
        surface.color_map.as_ref(),
        surface.emissive_map.as_ref().filter(|_| surface.emissive != Vec3::ZERO),
        surface.occlusion_map.as_ref(),
    ]
}

impl<'a> Coat<'a> {
    pub fn new(job: &Job<'a>, source: Source) -> Self {
        let mut coat = Self {
            source,
            color: Vec4::ONE,
            emissive: Vec3::ZERO,
            sheen: 0.0,
            occlusion_strength: 0.0,
            maps: [None; 3],
            alpha: Alpha::Blend,
            lit: false,
        };
        let Source::Batch(index) = source else { return coat };
        let batch = &job.scene.pass3.batches[index as usize];
        let (surface, data) = (&job.scene.pass3.surfaces[batch.surface], batch.mesh.data());
        let faces = data.topology == Topology::Triangles || !data.normals.is_empty();
        coat.lit = faces && !surface.unlit && !job.scene.shadows;
        (coat.color, coat.alpha) = (surface.color.into(), surface.alpha);
        (coat.emissive, coat.occlusion_strength) = (surface.emissive, surface.occlusion_strength);
        let metallic =
            if surface.metallic_roughness_map.is_some() { 0.0 } else { surface.metallic };
        coat.sheen = if metallic > 0.0 { SHEEN * (1.0 - metallic.min(1.0)) } else { SHEEN };
        let used = if coat.lit { 3 } else { 1 };
        for (slot, map) in coat.maps.iter_mut().zip(maps(surface)).take(used) {
            *slot = map.and_then(|map| Some((map, job.mipmaps.get(&map.image)?)));
        }
        coat
    }
}
