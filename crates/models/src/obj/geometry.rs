//! Turns an OBJ file's faces, lines and points into meshes.

use super::polygon;
use footlight_draw::space::{Mesh, MeshData, Topology};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

/// The arrays that all of a file's elements share.
#[derive(Default)]
pub(super) struct Arrays {
    pub positions: Vec<Vec3>,
    /// As written. It stops at the last position that has one.
    pub colors: Vec<Option<[f32; 3]>>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
}

/// Places in [`Arrays`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub position: u32,
    pub uv: Option<u32>,
    pub normal: Option<u32>,
}

/// The elements of one group that have one material and topology.
pub(super) struct Part {
    pub node: usize,
    pub material: usize,
    pub topology: Topology,
    pub corners: Vec<Corner>,
    /// For each element, how many corners it has, and its smoothing group or 0.
    pub elements: Vec<(u32, u32)>,
}

impl Part {
    fn elements(&self) -> impl Iterator<Item = (&[Corner], u32)> {
        let mut rest = &self.corners[..];
        self.elements.iter().filter_map(move |&(count, smoothing)| {
            Some((rest.split_off(..count as usize)?, smoothing))
        })
    }
}

/// Makes meshes of parts whose corners are all in range.
pub(super) struct Mesher<'a> {
    arrays: &'a Arrays,
    /// The sum of the faces' normals, for each position and smoothing group.
    smoothed: FxHashMap<(u32, u32), Vec3>,
    /// What a colour's levels go up to.
    white: f32,
}

impl<'a> Mesher<'a> {
    pub fn new(arrays: &'a Arrays, parts: &[Part]) -> Self {
        let is_bytes = arrays.colors.iter().flatten().flatten().any(|&level| level >= 2.0);
        let (mut smoothed, mut points) = (FxHashMap::default(), Vec::new());
        let faces = parts.iter().filter(|it| it.topology == Topology::Triangles);
        for (corners, smoothing) in faces.flat_map(Part::elements) {
            if smoothing != 0 && corners.iter().any(|corner| arrays.normal(corner).is_none()) {
                arrays.place(corners, &mut points);
                let normal = polygon::normal(&points);
                for corner in corners {
                    *smoothed.entry((corner.position, smoothing)).or_default() += normal;
                }
            }
        }
        Self { arrays, smoothed, white: if is_bytes { 255.0 } else { 1.0 } }
    }

    pub fn mesh(&self, part: &Part) -> Result<Mesh, String> {
        let (arrays, mut data) = (self.arrays, MeshData::default());
        let is_faces = part.topology == Topology::Triangles;
        let has = |found: &dyn Fn(&Corner) -> bool| part.corners.iter().any(found);
        let has_uvs = has(&|corner| corner.uv.is_some());
        let has_colors = has(&|corner| arrays.color(corner).is_some());
        let has_normals = has(&|corner| arrays.normal(corner).is_some())
            || is_faces && part.elements.iter().any(|&(_, smoothing)| smoothing != 0);
        let (mut known, mut points, mut indices) = (FxHashMap::default(), Vec::new(), Vec::new());
        for (corners, smoothing) in part.elements() {
            arrays.place(corners, &mut points);
            let flat = polygon::normal(&points).normalize_or(Vec3::Y);
            indices.clear();
            for (corner, &position) in corners.iter().zip(&points) {
                let smooth = || self.smoothed.get(&(corner.position, smoothing))?.try_normalize();
                let normal = arrays.normal(corner).or_else(smooth).unwrap_or(flat);
                let normal = has_normals.then_some(normal);
                let key =
                    (corner.position, corner.uv, normal.map(|it| it.to_array().map(f32::to_bits)));
                indices.push(*known.entry(key).or_insert_with(|| {
                    data.positions.push(position);
                    data.normals.extend(normal);
                    let uv = || corner.uv.map_or(Vec2::ZERO, |at| arrays.uvs[at as usize]);
                    data.uvs[0].extend(has_uvs.then(uv));
                    data.colors.extend(has_colors.then(|| self.color(corner)));
                    data.positions.len() as u32 - 1
                }));
            }
            match part.topology {
                Topology::Triangles => polygon::triangulate(&points, |triangle| {
                    data.indices.extend(triangle.map(|at| indices[at]));
                }),
                Topology::Lines => data.indices.extend(indices.array_windows::<2>().flatten()),
                _ => data.indices.extend(&indices),
            }
        }
        if data.indices.is_empty() {
            data.indices = vec![0; 3];
        }
        data.topology = part.topology;
        Mesh::new(data).map_err(|error| error.to_string())
    }

    fn color(&self, corner: &Corner) -> [f32; 4] {
        let levels = self.arrays.color(corner).unwrap_or([self.white; 3]);
        let [red, green, blue] =
            levels.map(|level| footlight_draw::Color::decode(level / self.white));
        [red, green, blue, 1.0]
    }
}

impl Arrays {
    fn place(&self, corners: &[Corner], points: &mut Vec<Vec3>) {
        points.clear();
        points.extend(corners.iter().map(|corner| self.positions[corner.position as usize]));
    }

    fn normal(&self, corner: &Corner) -> Option<Vec3> {
        Some(self.normals[corner.normal? as usize]).filter(|&normal| normal != Vec3::ZERO)
    }

    fn color(&self, corner: &Corner) -> Option<[f32; 3]> {
        *self.colors.get(corner.position as usize)?
    }
}
