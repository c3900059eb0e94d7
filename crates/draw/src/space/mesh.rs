//! Shared, unchanging geometry.

use super::boxes::Boxes;
use super::written::Origin;
use crate::CacheKey;
use footlight_describe::Describe;
use glam::{Affine3, Vec2, Vec3};
use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

/// What a mesh's indices describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default, Describe)]
#[non_exhaustive]
pub enum Topology {
    /// Three for each triangle, anticlockwise as seen from its front.
    #[default]
    Triangles,
    /// Two for each line, which is one pixel wide.
    Lines,
    /// One for each point, which is one pixel.
    Points,
}

/// The arrays from which a [`Mesh`] is made. Each is empty, or has a value for each position.
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[describe(short = Self::default())]
#[non_exhaustive]
pub struct MeshData {
    /// What the indices describe.
    pub topology: Topology,
    /// Where the vertices are.
    pub positions: Vec<Vec3>,
    /// Without them, triangles are lit as flat, and lines and points are not lit.
    pub normals: Vec<Vec3>,
    /// As in glTF, with the handedness last. Without them, a normal map follows its coordinates.
    pub tangents: Vec<[f32; 4]>,
    /// Two sets of texture coordinates, from 0 at the top left to 1. A missing set reads as 0.
    pub uvs: [Vec<Vec2>; 2],
    /// They multiply the surface's colour: linear, with straight alpha.
    pub colors: Vec<[f32; 4]>,
    /// The joints of a skin that move each vertex.
    pub joints: Vec<[u16; 4]>,
    /// How much each of those joints counts. They add up to 1.
    pub weights: Vec<[f32; 4]>,
    /// Shapes that it can be blended toward.
    pub morphs: Vec<Morph>,
    /// Which vertices make each primitive. If there are none, the vertices are taken in order.
    pub indices: Vec<u32>,
}

impl MeshData {
    /// Triangles, each given by three `indices` into `positions`. They are lit as flat.
    pub fn new(positions: impl Into<Vec<Vec3>>, indices: impl Into<Vec<u32>>) -> Self {
        Self { positions: positions.into(), indices: indices.into(), ..Self::default() }
    }

    /// This, with normals that blend the triangles around each vertex, by their areas.
    #[must_use]
    pub fn smoothed(mut self) -> Self {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for corners in self.indices.as_chunks::<3>().0 {
            if let [Some(&a), Some(&b), Some(&c)] =
                corners.map(|at| self.positions.get(at as usize))
            {
                corners.iter().for_each(|&at| normals[at as usize] += (b - a).cross(c - a));
            }
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        self.normals = if self.indices.is_empty() { Vec::new() } else { normals };
        self
    }
}

/// What a morph target adds to each vertex at a weight of 1. Either array may be empty.
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub struct Morph {
    /// Added to the positions.
    pub positions: Vec<Vec3>,
    /// Added to the normals.
    pub normals: Vec<Vec3>,
}

/// Geometry that can be drawn. Clones share it, and it leaves every renderer with the last one.
#[derive(Clone)]
pub struct Mesh(pub(super) Arc<Shared>);

pub(super) struct Shared {
    data: MeshData,
    bounds: Bounds,
    /// Around each morph's offsets.
    reaches: Vec<Bounds>,
    /// Of its positions and indices, so that the state's hash tells two shapes apart.
    pub checksum: u32,
    /// What it is written as, in place of its vertices.
    pub origin: OnceLock<Origin>,
    boxes: OnceLock<Boxes>,
}

impl Mesh {
    /// A mesh of `data`. Indices after the last whole primitive are dropped.
    ///
    /// # Errors
    /// If an array has the wrong length, an index is out of range, or a position is not finite.
    pub fn new(mut data: MeshData) -> Result<Self, MeshError> {
        let count = data.positions.len();
        let lengths = [
            ("normals", data.normals.len()),
            ("tangents", data.tangents.len()),
            ("texture coordinates", data.uvs[0].len()),
            ("texture coordinates", data.uvs[1].len()),
            ("colours", data.colors.len()),
            ("joints", data.joints.len()),
            ("weights", data.weights.len()),
        ];
        let morphs = data.morphs.iter().flat_map(|morph| [&morph.positions, &morph.normals]);
        let morphs = morphs.map(|offsets| ("morph offsets", offsets.len()));
        let wrong = lengths.into_iter().chain(morphs).find(|it| it.1 != 0 && it.1 != count);
        if let Some((name, length)) = wrong {
            return Err(MeshError(format!("a mesh has {count} positions but {length} {name}")));
        } else if data.joints.len() != data.weights.len() {
            return Err(MeshError("a mesh needs both joints and weights, or neither".into()));
        } else if let Some(index) = data.indices.iter().find(|&&index| index as usize >= count) {
            return Err(MeshError(format!("a mesh of {count} vertices has the index {index}")));
        } else if let Some(at) = data.positions.iter().position(|it| !it.is_finite()) {
            return Err(MeshError(format!("the position of a mesh's vertex {at} is not finite")));
        }
        if data.indices.is_empty() {
            data.indices.extend(0..count as u32);
        }
        let corners = match data.topology {
            Topology::Triangles => 3,
            Topology::Lines => 2,
            Topology::Points => 1,
        };
        data.indices.truncate(data.indices.len() / corners * corners);
        let bounds = Bounds::around(data.positions.iter().copied());
        let reach =
            |morph: &Morph| Bounds::around(morph.positions.iter().copied().chain([Vec3::ZERO]));
        let reaches = data.morphs.iter().map(reach).collect();
        let words = data.positions.iter().flat_map(|it| it.to_array().map(f32::to_bits));
        let mix = |sum: u32, word: u32| (sum.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9);
        let checksum = words.chain(data.indices.iter().copied()).fold(0, mix);
        Ok(Self(Arc::new(Shared {
            data,
            bounds,
            reaches,
            checksum,
            origin: OnceLock::new(),
            boxes: OnceLock::new(),
        })))
    }

    /// Its arrays. The indices are always given.
    #[inline]
    pub fn data(&self) -> &MeshData {
        &self.0.data
    }

    /// The box around its positions, with no skin or morph applied.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Gives `visit`, in order, runs of its indices that hold every primitive which may be of interest.
    /// `wanted` says whether anything inside a box can be. No skin or morph is applied.
    pub fn search(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(&[u32])) {
        let Shared { data, boxes, .. } = &*self.0;
        boxes.get_or_init(|| Boxes::new(data)).search(&data.indices, &wanted, &mut visit);
    }

    /// A box that holds its positions when its morphs have `weights`.
    pub fn morphed_bounds(&self, weights: &[f32]) -> Bounds {
        self.0.reaches.iter().zip(weights).fold(self.bounds(), |all, (reach, &weight)| {
            let reach = Bounds::around([reach.min * weight, reach.max * weight]);
            Bounds { min: all.min + reach.min, max: all.max + reach.max }
        })
    }
}

impl CacheKey for Mesh {
    #[inline]
    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn downgrade(&self) -> Weak<dyn Send + Sync> {
        Arc::<Shared>::downgrade(&self.0)
    }
}

/// Meshes are equal when one is a clone of the other.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh({} vertices, {:08x})", self.data().positions.len(), self.0.checksum)
    }
}

/// Why some [`MeshData`] is not a mesh.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeshError(String);

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MeshError {}

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// The smallest box that holds `points`.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, min| all.union(Self { min, max: min }))
    }

    /// Whether it holds no point at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Its width, height and depth.
    #[inline]
    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    /// The smallest box that holds this one after `transform`.
    #[must_use]
    #[inline]
    pub fn transformed(self, transform: &Affine3) -> Self {
        if self.is_empty() {
            return self;
        }
        let center = transform.transform_point3(self.center());
        let reach = transform.matrix3.abs() * self.size() * 0.5;
        Self { min: center - reach, max: center + reach }
    }
}
