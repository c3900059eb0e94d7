//! Makes a 3D pass's batches: joins what each part of the scene gave, poses skins, and sorts what is see-through.
//!
//! The parts and their order are fixed by the scene, so no thread, address or hash has a bearing on the
//! picture.

use super::Sight;
use super::frustum::{Extent, Frustum};
use super::sifting::{Key, Lists, Sieve, Sifted, is_blended};
use crate::skin::{bending, bent_bounds};
use crate::{Billboard, Skin, Solid};
use footlight_draw::CacheKey;
use footlight_draw::space::{Alpha, Instance, LampKind, MeshBatch, Pass3};
use footlight_scene::{Drawn, WorldTransform3};
use glam::Affine3;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The nodes in one part of a scene. Sifting them takes several times as long as waking a thread.
const PART: usize = 8192;

/// A see-through solid, with its depth and its node's order.
struct Blended(f32, u32, MeshBatch, Instance);

/// The skin that was last posed, which the parts of a mesh share, and its part of the 3D pass's joints.
type Posed<'a> = Option<(&'a Skin, Range<usize>)>;

/// Memory to work in.
#[derive(Default)]
pub(super) struct Batches {
    parts: Vec<Sifted>,
    found: Found,
}

#[derive(Default)]
struct Found {
    /// Places in `3D pass.surfaces`, by material and whether it is faded. There is none while an image loads.
    surfaces: FxHashMap<(u64, bool), Option<usize>>,
    /// The places of the batches that copies can share.
    shared: FxHashMap<Key, usize>,
    /// For each batch, the instances that were added one by one.
    lists: Vec<Lists>,
    /// A batch, and the part and the group that have more of its instances.
    sources: Vec<(usize, usize, usize)>,
    blended: Vec<Blended>,
}

impl Batches {
    /// Fills `pass3`, which has its camera and its lamps.
    pub fn gather(&mut self, sight: &Sight<'_>, pass3: &mut Pass3) {
        let shading = pass3.lamps.iter().find_map(|lamp| match lamp.kind {
            LampKind::Sun { shadows } if shadows > 0.0 => {
                Some(Frustum::shading(&sight.projection, lamp.direction, shadows))
            }
            _ => None,
        });
        let has_billboards = sight.scene.read::<&Billboard>().next().is_some();
        let (sieve, parts) = (&Sieve { sight, shading, has_billboards }, sight.scene.parts(PART));
        self.parts.resize_with(self.parts.len().max(parts.len()), Sifted::default);
        let (sifted, found) = (&mut self.parts[..parts.len()], &mut self.found);
        match sifted {
            [only] => only.sift(sight.scene, sieve),
            _ => rayon::in_place_scope(|threads| {
                for (sifted, part) in sifted.iter_mut().zip(parts) {
                    threads.spawn(move |_| sifted.sift(part, sieve));
                }
            }),
        }

        let mut posed = None;
        for (index, part) in sifted.iter().enumerate() {
            for (place, (group, lists)) in part.groups.iter().zip(&part.lists).enumerate() {
                let solid = sight
                    .scene
                    .get::<Solid>(group.node)
                    .filter(|_| lists.iter().any(|it| !it.is_empty()));
                let Some(solid) = solid else { continue };
                let Some(surface) = found.surface(solid, false, pass3) else { continue };
                let mut batch = MeshBatch::new(solid.mesh.clone(), surface, 0..0);
                batch.mirrored = group.key.2;
                let batch = found.place(Some(group.key), batch, pass3);
                found.sources.push((batch, index, place));
            }
            part.others.iter().for_each(|&at| _ = found.add(sieve, at, &mut posed, pass3));
        }
        found.finish(sifted, pass3);
    }
}

impl Found {
    fn surface(&mut self, solid: &Solid, is_faded: bool, pass3: &mut Pass3) -> Option<usize> {
        *self.surfaces.entry((solid.material.key, is_faded)).or_insert_with(|| {
            let surface = pass3.surfaces.push_mut(solid.material.resolve()?);
            if is_faded && surface.alpha == Alpha::Opaque {
                surface.color[3] = 1.0;
            }
            if is_faded && surface.alpha != Alpha::Add {
                surface.alpha = Alpha::Blend;
            }
            Some(pass3.surfaces.len() - 1)
        })
    }

    /// The place in `pass3` of the batch that has `key`, or else of `batch`.
    fn place(&mut self, key: Option<Key>, batch: MeshBatch, pass3: &mut Pass3) -> usize {
        let next = pass3.batches.len();
        let place = key.map_or(next, |key| *self.shared.entry(key).or_insert(next));
        pass3.batches.extend((place == next).then_some(batch));
        self.lists.resize_with(self.lists.len().max(place + 1), Default::default);
        place
    }

    /// Adds a solid that may be bent, see-through or turned to the camera.
    fn add<'a>(
        &mut self,
        sieve: &Sieve<'a>,
        at: Drawn<WorldTransform3>,
        posed: &mut Posed<'a>,
        pass3: &mut Pass3,
    ) -> Option<()> {
        let (scene, camera) = (sieve.sight.scene, pass3.camera);
        let (solid, mut transform) =
            (scene.scene().get::<Solid>(at.node)?, Affine3::from(at.transform));
        if let Some(billboard) = scene.get::<Billboard>(at.node) {
            transform = billboard.turn(transform, camera.matrix3);
        }
        let (skin, weights) = bending(scene.scene(), at.node, &solid.mesh);
        let weights = if weights.iter().any(|&weight| weight != 0.0) { weights } else { &[] };
        let joints = skin.map_or(0..0, |skin| match &*posed {
            Some((last, joints)) if std::ptr::eq(skin, *last) => joints.clone(),
            _ => {
                let start = pass3.joints.len();
                pass3.joints.extend(skin.pose(scene, transform));
                posed.insert((skin, start..pass3.joints.len())).1.clone()
            }
        });
        let pose = &pass3.joints[joints.clone()];
        let mirrored = pose.first().unwrap_or(&transform).matrix3.determinant() < 0.0;
        let transform = if pose.is_empty() { transform } else { Affine3::IDENTITY };
        let extent = Extent::of(bent_bounds(&solid.mesh, pose, weights)).transformed(&transform);
        let is_faded = solid.tint.a < u8::MAX;
        let is_blended = is_faded || is_blended(solid.material.surface().alpha);
        let list = sieve.list_for(&extent, solid.shadow && !is_blended)?;

        let key = (joints.is_empty() && weights.is_empty())
            .then(|| (solid.mesh.address(), solid.material.key, mirrored));
        let mut batch =
            MeshBatch::new(solid.mesh.clone(), self.surface(solid, is_faded, pass3)?, 0..0);
        (batch.mirrored, batch.joints) = (mirrored, joints);
        if !weights.is_empty() {
            pass3.weights.extend(weights);
            batch.weights = pass3.weights.len() - weights.len()..pass3.weights.len();
        }
        let instance = Instance { transform, tint: solid.tint };
        if is_blended {
            let depth = (camera.translation - extent.center).dot(camera.matrix3.z_axis);
            self.blended.push(Blended(depth, at.order, batch, instance));
        } else {
            let place = self.place(key, batch, pass3);
            self.lists[place][list].push(instance);
        }
        Some(())
    }

    /// Moves all the instances into `pass3`.
    fn finish(&mut self, parts: &mut [Sifted], pass3: &mut Pass3) {
        self.sources.sort_unstable();
        let mut rest = &self.sources[..];
        for (index, batch) in pass3.batches.iter_mut().enumerate() {
            let (start, sources);
            (start, (sources, rest)) =
                (pass3.instances.len(), rest.split_at(rest.partition_point(|it| it.0 == index)));
            let [seen, both, all] = [0, 1, 2].map(|list| {
                for &(_, part, group) in sources {
                    pass3.instances.extend(&parts[part].lists[group][list]);
                }
                pass3.instances.append(&mut self.lists[index][list]);
                pass3.instances.len()
            });
            (batch.instances, batch.casters) = (start..both, seen..all);
        }
        parts.iter_mut().flat_map(|part| part.lists.as_flattened_mut()).for_each(Vec::clear);

        let opaque = pass3.batches.len();
        self.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for Blended(_, _, mut batch, instance) in self.blended.drain(..) {
            pass3.instances.push(instance);
            let (end, last) = (pass3.instances.len(), pass3.batches[opaque..].last_mut());
            batch.instances = last.as_ref().map_or(0..0, |last| last.instances.clone());
            match last.filter(|last| **last == batch) {
                Some(last) => last.instances.end = end,
                None => pass3.batches.push_mut(batch).instances = end - 1..end,
            }
        }
        self.surfaces.clear();
        self.shared.clear();
        self.sources.clear();
    }
}
