//! The meshes of a 3D pass's batches, with their morphs and skins applied.

use footlight_draw::Fallback;
use footlight_draw::Image;
use footlight_draw::space::{Bounds, Mesh, MeshBatch, Pass3, Surface};
use glam::{Affine3, Mat3, Vec3};

/// The shape of each instance of a 3D pass.
#[derive(Default)]
pub struct Poses {
    /// `None` for a batch that is left out.
    batches: Vec<Option<Batch>>,
    poses: Vec<Pose>,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
}

#[derive(Clone, Copy)]
struct Batch {
    first_pose: usize,
    /// The instance that has that pose, if each has its own.
    first_instance: Option<usize>,
}

#[derive(Clone, Copy)]
struct Pose {
    /// Where its positions and normals start, unless it is at rest.
    starts: Option<[usize; 2]>,
    bounds: Bounds,
}

impl Poses {
    /// Poses the batches of `pass3`, which is drawn into `target`.
    pub fn fill(&mut self, pass3: &Pass3, target: Option<&Image>) {
        self.batches.clear();
        self.poses.clear();
        self.positions.clear();
        self.normals.clear();
        for batch in &pass3.batches {
            let batch = self.add(pass3, batch, target);
            self.batches.push(batch);
        }
    }

    /// Whether batch number `index` is drawn.
    pub fn has(&self, index: usize) -> bool {
        self.batches[index].is_some()
    }

    #[inline]
    fn of(&self, index: usize, instance: usize) -> Option<Pose> {
        let Batch { first_pose, first_instance } = self.batches[index]?;
        Some(self.poses[first_pose + first_instance.map_or(0, |first| instance - first)])
    }

    /// The box around `instance` of batch number `index`, or `None` if it is left out.
    pub fn bounds(&self, index: usize, instance: usize) -> Option<Bounds> {
        self.of(index, instance).map(|pose| pose.bounds)
    }

    /// The positions and normals of `instance` of batch number `index`.
    #[inline]
    pub fn vertices<'a>(
        &'a self,
        pass3: &'a Pass3,
        index: usize,
        instance: usize,
    ) -> (&'a [Vec3], &'a [Vec3]) {
        let data = pass3.batches[index].mesh.data();
        match self.of(index, instance).and_then(|pose| pose.starts) {
            Some([positions, normals]) => (
                &self.positions[positions..][..data.positions.len()],
                &self.normals[normals..][..data.normals.len()],
            ),
            None => (&data.positions, &data.normals),
        }
    }

    fn add(&mut self, pass3: &Pass3, batch: &MeshBatch, target: Option<&Image>) -> Option<Batch> {
        pass3.surfaces.get(batch.surface).filter(|surface| can_draw(surface, target))?;
        pass3.instances.get(batch.instances.clone())?;
        pass3.instances.get(batch.casters.clone())?;
        let is_skinned = !pass3.joints.get(batch.joints.clone())?.is_empty();
        let (weights, first_pose) = (pass3.weights.get(batch.weights.clone())?, self.poses.len());
        if is_skinned {
            for instance in &pass3.instances[batch.span()] {
                self.pose(&batch.mesh, pass3.joints_of(batch, instance)?, weights);
            }
        } else {
            self.pose(&batch.mesh, &[], weights);
        }
        Some(Batch { first_pose, first_instance: is_skinned.then(|| batch.span().start) })
    }

    fn pose(&mut self, mesh: &Mesh, joints: &[Affine3], weights: &[f32]) {
        let data = mesh.data();
        let morphs = data.morphs.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
        let skinned = !joints.is_empty() && !data.joints.is_empty();
        if !skinned && morphs.clone().next().is_none() {
            return self.poses.push(Pose { starts: None, bounds: mesh.bounds() });
        }
        let starts = [self.positions.len(), self.normals.len()];
        self.positions.extend_from_slice(&data.positions);
        self.normals.extend_from_slice(&data.normals);
        let (positions, normals) =
            (&mut self.positions[starts[0]..], &mut self.normals[starts[1]..]);
        for (morph, &weight) in morphs {
            let positions = positions.iter_mut().zip(&morph.positions);
            for (value, &offset) in positions.chain(normals.iter_mut().zip(&morph.normals)) {
                *value += offset * weight;
            }
        }
        if skinned {
            for (index, (chosen, weights)) in data.joints.iter().zip(&data.weights).enumerate() {
                let mut blend = Affine3::ZERO;
                for (&joint, &weight) in chosen.iter().zip(weights).filter(|it| *it.1 != 0.0) {
                    let joint = &joints[usize::from(joint).min(joints.len() - 1)];
                    blend.matrix3 += joint.matrix3 * weight;
                    blend.translation += joint.translation * weight;
                }
                positions[index] = blend.transform_point3(positions[index]);
                if let Some(normal) = normals.get_mut(index) {
                    *normal = (normal_matrix(blend.matrix3) * *normal).normalize_or_zero();
                }
            }
        }
        self.poses
            .push(Pose { starts: Some(starts), bounds: Bounds::around(positions.iter().copied()) });
    }
}

/// What turns normals as `matrix` turns surfaces. It does not keep their length.
#[inline]
pub fn normal_matrix(matrix: Mat3) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    if x.dot(cofactors.x_axis) < 0.0 { -cofactors } else { cofactors }
}

fn can_draw(surface: &Surface, target: Option<&Image>) -> bool {
    let maps = [
        &surface.color_map,
        &surface.metallic_roughness_map,
        &surface.normal_map,
        &surface.occlusion_map,
        &surface.emissive_map,
    ];
    surface.shader.as_ref().is_none_or(|shader| shader.fallback != Fallback::Hidden)
        && maps.into_iter().flatten().all(|map| Some(&map.image) != target)
}
