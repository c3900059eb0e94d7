//! Works out the draw calls of a 3D pass, and gathers what they read.

use super::Space;
use super::lens::Lens;
use super::meshes::Buffers;
use super::pipelines::{Cover, Key};
use super::shadows::{CASCADES, Cascades};
use super::targets::{Picture, Shadows};
use super::uniforms::{self, Inputs, Light, View};
use crate::device::Gpu;
use bytemuck::Zeroable;
use footlight_draw::space::{Alpha, Bounds, MeshBatch, Pass3, Surface, Topology};
use footlight_draw::{Color, Fallback, Image, Region};
use std::ops::Range;

/// A batch with more casters than this is drawn into every cascade, which is cheaper than looking.
const FEW_CASTERS: usize = 32;

pub(super) struct Plan {
    /// Its place in the list.
    pub pass3: usize,
    pub shown: Region,
    pub background: Option<Color>,
    pub picture: Picture,
    /// The offsets of its uniforms.
    pub view: u32,
    pub lamps: u32,
    /// With the offset of each cascade's view.
    pub shadows: Option<(Shadows, [u32; CASCADES])>,
    pub sky: usize,
    /// Its part of the maps that are wanted.
    pub maps: Range<usize>,
    /// Its part of [`Space::draws`].
    pub draws: Range<usize>,
    pub segments: [Range<u32>; 2],
}

/// A surface, ready to be drawn with.
#[derive(Clone)]
pub(super) struct Finish {
    pub inputs: u32,
    pub maps: wgpu::BindGroup,
    pub cover: Cover,
    material: Option<wgpu::ShaderModule>,
}

/// A batch, ready to be drawn.
pub(super) struct Draw {
    pub mesh: Buffers,
    pub finish: Finish,
    pub pose: u32,
    pub seen: Option<Call>,
    pub cast: Option<Call>,
    /// The cascades that `cast` is drawn into.
    pub cascades: [bool; CASCADES],
}

pub(super) struct Call {
    pub pipeline: wgpu::RenderPipeline,
    pub instances: Range<u32>,
}

/// What the batches of one 3D pass share.
struct Setting<'a> {
    pass3: &'a Pass3,
    target: Option<&'a Image>,
    cascades: Option<Cascades>,
    first_instance: u32,
    samples: u32,
}

impl Space {
    pub(super) fn plan(
        &mut self,
        gpu: &Gpu,
        (index, pass3): (usize, &Pass3),
        shown: Region,
        target: Option<&Image>,
    ) {
        let lens = Lens::new(pass3, shown);
        let picture = self.targets.picture(gpu, &self.layouts, shown.size(), pass3.antialias);
        let (first_instance, mut segments) = self.frame.reserve(pass3);
        let (cascades, samples) = (Cascades::new(pass3, &lens), picture.sample_count());
        let setting = Setting { pass3, target, cascades, first_instance, samples };
        let (first_map, first_draw) = (self.maps.wanted(), self.draws.len());
        if lens.clip.is_finite() && pass3.camera.is_finite() {
            self.finishes.resize(pass3.surfaces.len(), None);
            for batch in &pass3.batches {
                let Some(mut draw) = self.draw(gpu, &setting, batch) else { continue };
                if let Some(last) = self.draws[first_draw..].last_mut() {
                    draw.take_over_shadows(last);
                }
                self.draws.push(draw);
            }
            self.finishes.clear();
        } else {
            segments = Default::default();
        }

        let casts = self.draws[first_draw..].iter().any(|draw| draw.cast.is_some());
        let shadows = self.targets.shadows(gpu, setting.cascades.is_some());
        let cascades = setting.cascades.filter(|_| casts);
        let mut view = View::new(pass3, &lens, shown, cascades.as_ref());
        let panorama = pass3.sky.panorama.as_ref().filter(|&image| Some(image) != target);
        let panorama = panorama.map(|image| self.maps.view(gpu, &self.layouts, image, true));
        view.panorama_rows = panorama.as_ref().map_or(0.0, |it| it.texture().height() as f32);
        let sky = (view.sky_colors(), panorama);
        let sky = self.skies.choose((gpu, &self.layouts), sky, &self.maps.white, &shadows);

        let mut lamps = [Light::zeroed(); Pass3::MAX_LAMPS];
        for (light, lamp) in lamps.iter_mut().zip(&pass3.lamps) {
            *light = Light::new(lamp, pass3.camera.translation);
        }
        self.plans.push(Plan {
            pass3: index,
            shown,
            background: pass3.background,
            picture,
            view: self.frame.add(&view),
            lamps: self.frame.add(&lamps),
            shadows: cascades.map(|cascades| {
                let views = cascades.each.map(|cascade| {
                    view.clip = cascades.clip(&cascade).to_cols_array();
                    self.frame.add(&view)
                });
                (shadows, views)
            }),
            sky,
            maps: first_map..self.maps.wanted(),
            draws: first_draw..self.draws.len(),
            segments,
        });
    }

    fn draw(&mut self, gpu: &Gpu, setting: &Setting<'_>, batch: &MeshBatch) -> Option<Draw> {
        let pass3 = setting.pass3;
        let surface = pass3.surfaces.get(batch.surface)?;
        if self.finishes[batch.surface].is_none() {
            self.finishes[batch.surface] = Some(self.finish(gpu, setting, surface));
        }
        let finish = self.finishes[batch.surface].clone().flatten()?;
        let mesh = self.meshes.get(gpu, &self.layouts, &batch.mesh)?;
        let (pose, posed) = self.frame.add_pose(pass3, batch, mesh.shapes.is_some())?;
        pass3.instances.get(batch.instances.clone())?;
        let casters = pass3.instances.get(batch.casters.clone())?;

        let topology = match batch.mesh.data().topology {
            Topology::Lines => wgpu::PrimitiveTopology::LineList,
            Topology::Points => wgpu::PrimitiveTopology::PointList,
            _ => wgpu::PrimitiveTopology::TriangleList,
        };
        let triangles = topology == wgpu::PrimitiveTopology::TriangleList;
        let Finish { cover, ref material, .. } = finish;
        let cascades = match &setting.cascades {
            Some(cascades) if triangles && cover != Cover::Blended && !casters.is_empty() => {
                if posed || material.is_some() || casters.len() > FEW_CASTERS {
                    [true; CASCADES]
                } else {
                    casters.iter().fold([false; CASCADES], |before, caster| {
                        let Bounds { min, max } =
                            batch.mesh.bounds().transformed(&caster.transform);
                        let eye = pass3.camera.translation;
                        either(
                            before,
                            cascades.reached_by(Bounds { min: min - eye, max: max - eye }),
                        )
                    })
                }
            }
            _ => [false; CASCADES],
        };

        let mut call = |range: &Range<usize>, key| Call {
            pipeline: self.pipelines.get(gpu, key),
            instances: setting.first_instance + range.start as u32
                ..setting.first_instance + range.end as u32,
        };
        let seen = (!batch.instances.is_empty()).then(|| {
            let hidden = if batch.mirrored { wgpu::Face::Front } else { wgpu::Face::Back };
            let cull = (triangles && !surface.double_sided).then_some(hidden);
            let (material, samples) = (material.clone(), setting.samples);
            call(&batch.instances, Key::Mesh { material, topology, cull, cover, samples })
        });
        let cast = cascades.contains(&true).then(|| {
            let (material, masked) = (material.clone(), cover != Cover::Whole);
            call(&batch.casters, Key::Shadow { material, masked })
        });
        Some(Draw { mesh, finish, pose, seen, cast, cascades })
    }

    /// It is `None` if the surface is left out.
    fn finish(&mut self, gpu: &Gpu, setting: &Setting<'_>, surface: &Surface) -> Option<Finish> {
        let mut textures = uniforms::textures(surface).into_iter().filter_map(|(it, _)| it);
        if textures.any(|texture| Some(&texture.image) == setting.target) {
            return None;
        }
        let mut material = None;
        if let Some(own) = &surface.shader {
            material = self.materials.module(gpu, &own.shader, |old| self.pipelines.forget(&old));
            if material.is_none() && own.fallback == Fallback::Hidden {
                return None;
            }
        }
        let opaque_ground = setting.pass3.background.is_none_or(|color| color.a == 255);
        let feathers = setting.samples > 1 && opaque_ground;
        Some(Finish {
            inputs: self.frame.add(&Inputs::new(surface, setting.pass3.time)),
            maps: self.maps.bind(gpu, &self.layouts, surface),
            cover: match surface.alpha {
                Alpha::Mask(cutoff) if feathers && cutoff > 0.0 => Cover::Feathered,
                Alpha::Mask(_) => Cover::Masked,
                Alpha::Blend | Alpha::Add => Cover::Blended,
                _ => Cover::Whole,
            },
            material,
        })
    }
}

impl Draw {
    /// Casts the shadows of `last` in the same call as its own, if only their colours tell them apart.
    fn take_over_shadows(&mut self, last: &mut Self) {
        let plain =
            |draw: &Self| draw.finish.cover == Cover::Whole && draw.finish.material.is_none();
        if plain(self)
            && plain(last)
            && (self.pose, &self.mesh) == (last.pose, &last.mesh)
            && let Some(cast) = &mut self.cast
            && let Some(before) = last.cast.take_if(|it| it.instances.end == cast.instances.start)
        {
            cast.instances.start = before.instances.start;
            self.cascades = either(self.cascades, last.cascades);
        }
    }
}

fn either(a: [bool; CASCADES], b: [bool; CASCADES]) -> [bool; CASCADES] {
    std::array::from_fn(|index| a[index] || b[index])
}
