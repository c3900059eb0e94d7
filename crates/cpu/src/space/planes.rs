//! How a primitive's values change over a tile.
//!
//! A value divided by `w` changes evenly over the picture, and so does `1 / w`. Their planes come
//! straight from the homogeneous corners, so clipping never has to touch a value.

use super::Job;
use super::bins::{Primitive, Source};
use super::coat::Coat;
use super::lens::Lens;
use super::pose::normal_matrix;
use crate::paint::Plane;
use glam::{DVec3, UVec2, Vec2, Vec3, Vec4};

/// For each corner, its weight over `w`: by column, by row and in the tile's first pixel.
pub struct Weights([DVec3; 3]);

impl Weights {
    #[inline(always)]
    pub fn new(lens: &Lens, [a, b, c]: [Vec3; 3], origin: UVec2) -> Self {
        let first = (origin.as_dvec2() + 0.5).extend(0.0);
        let [a, b, c] = [lens.homogeneous(a), lens.homogeneous(b), lens.homogeneous(c)];
        let [a, b, c] = [a - first * a.z, b - first * b.z, c - first * c.z];
        let scale = a.dot(b.cross(c)).recip();
        Self([b.cross(c) * scale, c.cross(a) * scale, a.cross(b) * scale])
    }

    /// The plane of a value over `w`, given the value at each corner.
    #[inline(always)]
    fn plane(&self, [a, b, c]: [f32; 3]) -> Plane {
        let sum = self.0[0] * f64::from(a) + self.0[1] * f64::from(b) + self.0[2] * f64::from(c);
        Plane { per_column: sum.x as f32, per_row: sum.y as f32, first: sum.z as f32 }
    }

    /// The plane of the [depth](Lens::depth).
    #[inline(always)]
    pub fn depth(&self, lens: &Lens, [a, b, c]: [Vec3; 3]) -> Plane {
        self.plane(if lens.perspective { [1.0; 3] } else { [-a.z, -b.z, -c.z] })
    }
}

/// All that is interpolated. What a coat does not use is zero.
pub struct Planes {
    pub depth: Plane,
    pub normal: [Plane; 3],
    /// The coat's colour times the tint.
    pub color: Vec4,
    pub vertex_colors: Option<[Plane; 4]>,
    /// For each of the coat's maps.
    pub uvs: [[Plane; 2]; 3],
}

impl Planes {
    pub fn new(job: &Job, coat: &Coat, primitive: &Primitive, origin: UVec2) -> Self {
        const ZERO: Plane = Plane { first: 0.0, per_column: 0.0, per_row: 0.0 };
        let (pass3, lens) = (job.scene.pass3, &job.scene.lens);
        let weights = Weights::new(lens, primitive.corners, origin);
        let mut planes = Self {
            depth: weights.depth(lens, primitive.corners),
            normal: [ZERO; 3],
            color: coat.color,
            vertex_colors: None,
            uvs: [[ZERO; 2]; 3],
        };
        let Source::Batch(index) = primitive.source else {
            planes.color = pass3.segments[primitive.instance as usize].color.to_linear().into();
            return planes;
        };
        let (batch, instance) =
            (&pass3.batches[index as usize], &pass3.instances[primitive.instance as usize]);
        let (data, vertices) = (batch.mesh.data(), primitive.vertices.map(|at| at as usize));
        planes.color *= Vec4::from(instance.tint.to_linear());
        if !data.colors.is_empty() {
            let [a, b, c] = vertices.map(|at| data.colors[at]);
            planes.vertex_colors = Some(std::array::from_fn(|i| weights.plane([a[i], b[i], c[i]])));
        }
        if coat.lit {
            let (positions, normals) =
                job.scene.poses.vertices(pass3, index as usize, primitive.instance as usize);
            let (matrix, side) =
                (instance.transform.matrix3, if primitive.back { -1.0 } else { 1.0 });
            let flat =
                vertices.iter().all(|&at| normals.get(at).is_none_or(|&it| it == Vec3::ZERO));
            let [a, b, c] = if flat {
                let [a, b, c] = vertices.map(|at| positions[at]);
                let normal = (matrix * (b - a)).as_dvec3().cross((matrix * (c - a)).as_dvec3());
                [normal.normalize_or_zero().as_vec3() * if batch.mirrored { -side } else { side };
                    3]
            } else {
                let matrix = normal_matrix(matrix);
                vertices.map(|at| (matrix * normals[at]).normalize_or_zero() * side)
            };
            planes.normal = std::array::from_fn(|i| weights.plane([a[i], b[i], c[i]]));
        }
        for (planes, map) in planes.uvs.iter_mut().zip(&coat.maps) {
            let Some((map, _)) = map else { continue };
            let set = data.uvs.get(usize::from(map.uv_set)).map_or(&[][..], Vec::as_slice);
            let uv =
                |at: usize| map.transform.transform_point2(*set.get(at).unwrap_or(&Vec2::ZERO));
            let [a, b, c] = vertices.map(uv);
            *planes = [weights.plane([a.x, b.x, c.x]), weights.plane([a.y, b.y, c.y])];
        }
        planes
    }
}
