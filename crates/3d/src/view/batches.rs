//! Culls a scene's solids, groups the copies, and sorts what is see-through.
//!
//! Groups are in the order of their first solids, so no address or hash has a bearing on the picture.

use super::Sight;
use super::frustum::Frustum;
use crate::skin::{bending, bent_bounds};
use crate::{Billboard, Skin, Solid};
use footlight_draw::CacheKey;
use footlight_draw::space::{Alpha, Bounds, Instance, LampKind, MeshBatch, Shot};
use footlight_scene::Drawn;
use footlight_scene::WorldTransform3;
use glam::Affine3;
use rustc_hash::FxHashMap;

/// What the solids of one batch have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    mesh: usize,
    material: u64,
    is_faded: bool,
    is_mirrored: bool,
}

/// What is known of a [`Key`] in this shot.
#[derive(Clone, Copy)]
struct Kind {
    /// Its place in `shot.surfaces`, or `None` while an image loads.
    surface: Option<usize>,
    is_blended: bool,
    /// Its place in `shot.batches` and in `lists`, once it has one.
    batch: Option<usize>,
}

/// A see-through solid, with its depth and its node's order.
struct Blended(f32, u32, MeshBatch, Instance);

/// Memory to work in. It holds nothing between shots.
#[derive(Default)]
pub(super) struct Batches {
    kinds: FxHashMap<Key, Kind>,
    surfaces: FxHashMap<(u64, bool), Option<usize>>,
    /// For each batch, the instances that are only seen, those that also cast shadows, and those that only
    /// cast them.
    lists: Vec<[Vec<Instance>; 3]>,
    blended: Vec<Blended>,
}

impl Batches {
    /// Fills `shot`, which has its camera and its lamps.
    pub fn gather(&mut self, sight: &Sight<'_>, shot: &mut Shot) {
        let sun = shot.lamps.iter().find_map(|lamp| match lamp.kind {
            LampKind::Sun { shadows } if shadows > 0.0 => Some((lamp.direction, shadows)),
            _ => None,
        });
        let shading =
            sun.map_or(Frustum::EMPTY, |(way, far)| Frustum::shading(&sight.projection, way, far));
        let has_billboards = sight.scene.read::<&Billboard>().next().is_some();
        let mut posed = None;
        sight.scene.for_each_visible3(|solid: &Solid, at| {
            if solid.tint.a == 0 || !sight.shows(at.order) {
                return;
            }
            let mut transform = Affine3::from(at.transform);
            if has_billboards && let Some(billboard) = sight.scene.get::<Billboard>(at.node) {
                transform = billboard.turn(transform, shot.camera.matrix3);
            }
            let mut placed = Placed::new(solid.mesh.bounds(), transform);
            let data = solid.mesh.data();
            if !(data.joints.is_empty() && data.morphs.is_empty()) {
                placed.bend(sight, solid, at, shot, &mut posed);
            }
            let is_seen = sight.frustum.touches(placed.bounds);
            let casts = solid.shadow && shading.touches(placed.bounds);
            if is_seen || casts {
                self.add(solid, at.order, placed, (is_seen, casts), shot);
            }
        });
        self.finish(shot);
    }

    #[inline]
    fn add(
        &mut self,
        solid: &Solid,
        order: u32,
        placed: Placed,
        (is_seen, casts): (bool, bool),
        shot: &mut Shot,
    ) {
        let Placed { transform, bounds, is_mirrored, bent } = placed;
        let (mesh, material) = (solid.mesh.address(), solid.material.key);
        let key = Key { mesh, material, is_faded: solid.tint.a < u8::MAX, is_mirrored };
        let kind = self
            .kinds
            .entry(key)
            .or_insert_with(|| Kind::new(solid, key, &mut self.surfaces, shot));
        let (Some(surface), instance) = (kind.surface, Instance { transform, tint: solid.tint })
        else {
            return;
        };
        let new_batch = || {
            let mut batch = MeshBatch::new(solid.mesh.clone(), surface, 0..0);
            batch.mirrored = is_mirrored;
            [batch.joints, batch.weights] = bent.clone().unwrap_or_default();
            batch
        };
        if kind.is_blended {
            let depth = (shot.camera.translation - bounds.center()).dot(shot.camera.matrix3.z_axis);
            return self
                .blended
                .extend(is_seen.then(|| Blended(depth, order, new_batch(), instance)));
        }
        let batch = kind.batch.filter(|_| bent.is_none()).unwrap_or_else(|| {
            shot.batches.push(new_batch());
            self.lists.resize_with(self.lists.len().max(shot.batches.len()), Default::default);
            let batch = shot.batches.len() - 1;
            kind.batch = kind.batch.or(bent.is_none().then_some(batch));
            batch
        });
        self.lists[batch][usize::from(casts) + usize::from(!is_seen)].push(instance);
    }

    fn finish(&mut self, shot: &mut Shot) {
        for (batch, lists) in shot.batches.iter_mut().zip(&mut self.lists) {
            let start = shot.instances.len();
            let [seen, both, all] = lists.each_mut().map(|list| {
                shot.instances.append(list);
                shot.instances.len()
            });
            (batch.instances, batch.casters) = (start..both, seen..all);
        }
        let opaque = shot.batches.len();
        self.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for Blended(_, _, mut batch, instance) in self.blended.drain(..) {
            shot.instances.push(instance);
            let (end, last) = (shot.instances.len(), shot.batches[opaque..].last_mut());
            batch.instances = last.as_ref().map_or(0..0, |last| last.instances.clone());
            match last.filter(|last| **last == batch) {
                Some(last) => last.instances.end = end,
                None => shot.batches.push_mut(batch).instances = end - 1..end,
            }
        }
        self.kinds.clear();
        self.surfaces.clear();
    }
}

impl Kind {
    #[cold]
    fn new(
        solid: &Solid,
        key: Key,
        known: &mut FxHashMap<(u64, bool), Option<usize>>,
        shot: &mut Shot,
    ) -> Self {
        let surface = *known.entry((key.material, key.is_faded)).or_insert_with(|| {
            let surface = shot.surfaces.push_mut(solid.material.resolve()?);
            if key.is_faded && surface.alpha != Alpha::Add {
                if surface.alpha == Alpha::Opaque {
                    surface.color[3] = 1.0;
                }
                surface.alpha = Alpha::Blend;
            }
            Some(shot.surfaces.len() - 1)
        });
        let is_blended =
            surface.is_some_and(|at| matches!(shot.surfaces[at].alpha, Alpha::Blend | Alpha::Add));
        Self { surface, is_blended, batch: None }
    }
}

type Span = std::ops::Range<usize>;

/// Where one solid is in this frame.
struct Placed {
    transform: Affine3,
    bounds: Bounds,
    is_mirrored: bool,
    /// Its parts of the shot's joints and weights, if it has either.
    bent: Option<[Span; 2]>,
}

impl Placed {
    #[inline]
    fn new(bounds: Bounds, transform: Affine3) -> Self {
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        Self { transform, bounds: bounds.transformed(&transform), is_mirrored, bent: None }
    }

    /// Adds its joints and weights to `shot`. The parts of a mesh share the skin that was last `posed`.
    fn bend<'a>(
        &mut self,
        sight: &Sight<'a>,
        solid: &Solid,
        at: Drawn<WorldTransform3>,
        shot: &mut Shot,
        posed: &mut Option<(&'a Skin, Span)>,
    ) {
        let (skin, weights) = bending(sight.scene.scene(), at.node, &solid.mesh);
        let weights = if weights.iter().any(|&weight| weight != 0.0) { weights } else { &[] };
        let joints = match (skin, &*posed) {
            (None, _) if weights.is_empty() => return,
            (None, _) => 0..0,
            (Some(skin), Some((last, span))) if std::ptr::eq(skin, *last) => span.clone(),
            (Some(skin), _) => {
                let start = shot.joints.len();
                shot.joints.extend(skin.pose(sight.scene, self.transform));
                posed.insert((skin, start..shot.joints.len())).1.clone()
            }
        };
        let pose = &shot.joints[joints.clone()];
        let transform = if pose.is_empty() { self.transform } else { Affine3::IDENTITY };
        *self = Self::new(bent_bounds(&solid.mesh, pose, weights), transform);
        self.is_mirrored |= pose.first().is_some_and(|joint| joint.matrix3.determinant() < 0.0);
        shot.weights.extend(weights);
        self.bent = Some([joints, shot.weights.len() - weights.len()..shot.weights.len()]);
    }
}
