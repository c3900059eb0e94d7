//! Makes a 3D pass's batches: joins what each part of the scene gave, and sorts what is see-through.
//!
//! The parts and their order are fixed by the scene, so no thread, address or hash has a bearing on the
//! picture.

use super::Sight;
use super::frustum::Frustum;
use super::sifting::{Key, Lists, Other, Sieve, Sifted};
use crate::skin::bending;
use crate::{Billboard, Solid};
use footlight_draw::space::{Alpha, Instance, LampKind, MeshBatch, Pass3};
use footlight_scene::Scene;
use footlight_threads as threads;
use rustc_hash::FxHashMap;

/// The nodes in one part of a scene.
const PART: usize = 2048;

/// A see-through solid, with its depth and its node's order.
struct Blended(f32, u32, MeshBatch, Instance);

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
    /// The places of the batches that copies can share, by their keys and their numbers of joints.
    shared: FxHashMap<(Key, usize), usize>,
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
        threads::share(sifted, |index, sifted| {
            sight
                .scene
                .parts(PART)
                .nth(index)
                .into_iter()
                .for_each(|part| sifted.sift(part, sieve));
        });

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
                let batch = found.place(Some((group.key, 0)), batch, pass3);
                found.sources.push((batch, index, place));
            }
            part.others.iter().for_each(|other| _ = found.add(&sight.scene, other, pass3));
            pass3.joints.extend(&part.joints);
        }
        found.finish(sifted, pass3);
    }
}

impl Found {
    fn surface(&mut self, solid: &Solid, is_faded: bool, pass3: &mut Pass3) -> Option<usize> {
        let (key, _) = solid.look();
        *self.surfaces.entry((key, is_faded)).or_insert_with(|| {
            let surface = pass3.surfaces.push_mut(solid.material.resolve(key)?);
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
    fn place(&mut self, key: Option<(Key, usize)>, batch: MeshBatch, pass3: &mut Pass3) -> usize {
        let next = pass3.batches.len();
        let place = key.map_or(next, |key| *self.shared.entry(key).or_insert(next));
        pass3.batches.extend((place == next).then_some(batch));
        self.lists.resize_with(self.lists.len().max(place + 1), Default::default);
        place
    }

    /// The joints of its part must be the next to be added to `pass3`.
    fn add(&mut self, scene: &Scene, other: &Other, pass3: &mut Pass3) -> Option<()> {
        let &Other { node, order, mut instance, joints, key, is_morphed, blended, list } = other;
        instance.joint_offset += if joints > 0 { pass3.joints.len() as u32 } else { 0 };
        let (mirrored, key) = (key.2, (!is_morphed).then_some((key, joints)));
        if let Some(&place) =
            key.filter(|_| blended.is_none()).and_then(|key| self.shared.get(&key))
        {
            self.lists[place][list].push(instance);
            return Some(());
        }
        let solid = scene.get::<Solid>(node)?;
        let weights = if is_morphed { bending(scene, node, &solid.mesh).1 } else { &[] };
        let surface = self.surface(solid, solid.tint.a < u8::MAX, pass3)?;
        let mut batch = MeshBatch::new(solid.mesh.clone(), surface, 0..0);
        (batch.mirrored, batch.joints) = (mirrored, 0..joints);
        if !weights.is_empty() {
            pass3.weights.extend(weights);
            batch.weights = pass3.weights.len() - weights.len()..pass3.weights.len();
        }
        if let Some(center) = blended {
            let depth = (pass3.camera.translation - center).dot(pass3.camera.matrix3.z_axis);
            self.blended.push(Blended(depth, order, batch, instance));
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
