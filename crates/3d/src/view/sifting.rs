//! Poses, culls and groups the solids of one part of a scene: the work that threads share.

use super::Sight;
use super::frustum::{Extent, Frustum};
use crate::skin::{bending, bent_bounds};
use crate::{Billboard, Skin, Solid};
use footlight_draw::CacheKey;
use footlight_draw::space::{Alpha, Instance};
use footlight_scene::{Drawn, Interpolated, NodeId, WorldTransform3};
use glam::{Affine3, Vec3};
use rustc_hash::FxHashMap;

/// The instances that are only seen, those that also cast shadows, and those that only cast them.
pub(super) type Lists = [Vec<Instance>; 3];

/// A mesh's address, a material's key, and whether the copies are mirrored.
pub(super) type Key = (usize, u64, bool);

/// What one 3D pass's solids are tested against.
pub(super) struct Sieve<'a> {
    pub sight: &'a Sight<'a>,
    /// What can cast a shadow into view, if there are shadows.
    pub shading: Option<Frustum>,
    pub has_billboards: bool,
}

impl Sieve<'_> {
    /// Which of the [`Lists`] a solid belongs in, if any.
    #[inline(always)]
    pub fn list_for(&self, extent: &Extent, shadow: bool) -> Option<usize> {
        let shading = self.shading.as_ref().filter(|_| shadow);
        match self.sight.frustum.touches(extent) {
            true => Some(shading.is_some_and(|shading| shading.reaches(extent)).into()),
            false => shading?.touches(extent).then_some(2),
        }
    }
}

pub(super) struct Group {
    pub key: Key,
    /// One that has its mesh and material.
    pub node: NodeId,
    /// Around the mesh, unless it can bend or is see-through.
    extent: Option<Extent>,
}

/// A solid that can bend, is see-through or turns to the camera.
pub(super) struct Other {
    pub node: NodeId,
    pub order: u32,
    pub instance: Instance,
    pub joints: usize,
    pub key: Key,
    pub is_morphed: bool,
    /// Its middle, if it is see-through.
    pub blended: Option<Vec3>,
    pub list: usize,
}

/// The skin that was last posed, which the parts of a mesh share, and where its joints start.
type Posed<'a> = Option<(&'a Skin, usize)>;

/// What was found in one part.
#[derive(Default)]
pub(super) struct Sifted {
    /// In the order of their first solids.
    pub groups: Vec<Group>,
    /// One for each group, and perhaps some spare.
    pub lists: Vec<Lists>,
    pub others: Vec<Other>,
    /// Those that `others` count their joints in.
    pub joints: Vec<Affine3>,
    places: FxHashMap<Key, usize>,
    /// By a few bits of a key, the place that such a key last had. It is checked before it is believed.
    guesses: [[u32; 32]; 8],
}

impl Sifted {
    /// Starts afresh. The lists must have been emptied.
    pub fn sift(&mut self, part: Interpolated<'_>, sieve: &Sieve<'_>) {
        self.groups.clear();
        self.places.clear();
        self.others.clear();
        self.joints.clear();
        let mut posed = None;
        part.for_each_visible3(|solid: &Solid, at| {
            if solid.tint.a == 0 || !sieve.sight.shows(at.order) {
                return;
            }
            let transform = Affine3::from(at.transform);
            let (material, tint) = solid.look();
            let key = (solid.mesh.address(), material, transform.matrix3.determinant() < 0.0);
            let bits = ((key.0 as u64 ^ key.1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
            let mut place = self.guesses.as_flattened()[bits] as usize;
            if self.groups.get(place).is_none_or(|group| group.key != key) {
                place = self.find(key, solid, at.node);
                self.guesses.as_flattened_mut()[bits] = place as u32;
            }
            let is_plain = solid.tint.a == u8::MAX
                && !(sieve.has_billboards && part.has::<Billboard>(at.node));
            let Some(extent) = self.groups[place].extent.as_ref().filter(|_| is_plain) else {
                return self.add_other(sieve, solid, at, &mut posed);
            };
            if let Some(list) = sieve.list_for(&extent.transformed(&transform), solid.shadow) {
                self.lists[place][list].push(Instance::new(transform, tint));
            }
        });
    }

    #[inline(never)]
    fn add_other<'a>(
        &mut self,
        sieve: &Sieve<'a>,
        solid: &Solid,
        at: Drawn<WorldTransform3>,
        posed: &mut Posed<'a>,
    ) {
        let (scene, mut transform) = (sieve.sight.scene, Affine3::from(at.transform));
        if let Some(billboard) = scene.get::<Billboard>(at.node) {
            transform = billboard.turn(transform, sieve.sight.projection.camera.matrix3);
        }
        let (skin, weights) = bending(scene.scene(), at.node, &solid.mesh);
        if let Some(skin) =
            skin.filter(|&skin| posed.is_none_or(|last| !std::ptr::eq(skin, last.0)))
        {
            *posed = Some((skin, self.joints.len()));
            self.joints.extend(skin.pose(scene, transform));
        }
        let first = skin.and(*posed).map(|(_, first)| first);
        let pose = first.map_or(&[][..], |first| &self.joints[first..]);
        let mirrored = pose.first().unwrap_or(&transform).matrix3.determinant() < 0.0;
        let transform = if pose.is_empty() { transform } else { Affine3::IDENTITY };
        let extent = Extent::of(bent_bounds(&solid.mesh, pose, weights)).transformed(&transform);
        let is_blended = solid.tint.a < u8::MAX || is_blended(solid.material.surface().alpha);
        if let Some(list) = sieve.list_for(&extent, solid.shadow && !is_blended) {
            let mut instance = Instance::new(transform, solid.look().1);
            instance.joint_offset = first.unwrap_or(0) as u32;
            let (joints, blended) = (pose.len(), is_blended.then_some(extent.center));
            self.others.push(Other {
                node: at.node,
                order: at.order,
                instance,
                joints,
                key: (solid.mesh.address(), solid.look().0, mirrored),
                is_morphed: weights.iter().any(|&weight| weight != 0.0),
                blended,
                list,
            });
        }
    }

    #[inline(never)]
    fn find(&mut self, key: Key, solid: &Solid, node: NodeId) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            let (data, alpha) = (solid.mesh.data(), solid.material.surface().alpha);
            let is_plain = data.joints.is_empty() && data.morphs.is_empty() && !is_blended(alpha);
            self.groups.push(Group {
                key,
                node,
                extent: is_plain.then(|| Extent::of(solid.mesh.bounds())),
            });
            self.lists.resize_with(self.lists.len().max(self.groups.len()), Default::default);
            self.groups.len() - 1
        })
    }
}

pub(super) fn is_blended(alpha: Alpha) -> bool {
    matches!(alpha, Alpha::Blend | Alpha::Add)
}
