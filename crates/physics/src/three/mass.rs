//! A body's mass and inertia. Rapier finds the principal axes of a hull or of several colliders with the system's
//! trigonometry, which would make a game play differently on each system. So its colliders weigh nothing, and
//! the whole is worked out here.

use super::*;
use rapier::math::{Matrix, Rotation, Vector as Raw};
use rapier::na::Matrix3;
use rapier::parry::mass_properties::details::{
    tetrahedron_unit_inertia_tensor_wrt_point, trimesh_signed_volume_and_center_of_mass,
};
use rapier::parry::shape::{ConvexPolyhedron, Tetrahedron, TypedShape};
use rapier::prelude::{ColliderBuilder, ColliderSet, MassProperties, RigidBody};

/// Where a part's density is, among the bits of its user data.
const DENSITY: u32 = 64;

pub(super) fn with_density(mut part: ColliderBuilder, density: f32) -> ColliderBuilder {
    part.user_data |= u128::from(density.to_bits()) << DENSITY;
    part.density(0.0)
}

/// The mass of `body` that rapier does not take from its parts.
pub(super) fn mass_apart(body: &RigidBody, parts: &ColliderSet) -> MassProperties {
    let each = body.colliders().iter().filter_map(|&part| {
        let (part, density) =
            (&parts[part], f32::from_bits((parts[part].user_data >> DENSITY) as u32));
        let own = match part.shape().as_typed_shape() {
            _ if density == 0.0 => return None,
            TypedShape::ConvexPolyhedron(hull) => of_hull(hull, density),
            // An open mesh has no volume to speak of.
            TypedShape::TriMesh(mesh) => {
                let (center, half) = (mesh.local_aabb().center(), mesh.local_aabb().half_extents());
                let half = half.max(raw(Vec3::splat(half.max_element() * 0.01)));
                MassProperties { local_com: center, ..MassProperties::from_cuboid(density, half) }
            }
            _ => part.shape().mass_properties(density),
        };
        Some(own.transform_by(part.position_wrt_parent()?)).filter(|it| it.mass() > 0.0)
    });
    let each = Vec::from_iter(each);
    if each.len() < 2 {
        return each.first().copied().unwrap_or_default();
    }
    let mass: f32 = each.iter().map(MassProperties::mass).sum();
    let center = each.iter().map(|it| it.local_com * it.mass()).sum::<Raw>() / mass;
    let about_center = each.iter().map(|it| {
        let arm = it.local_com - center;
        let outer = Matrix::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        it.reconstruct_inertia_matrix()
            + (Matrix::IDENTITY * arm.length_squared() - outer) * it.mass()
    });
    principal(center, mass, about_center.sum())
}

fn of_hull(hull: &ConvexPolyhedron, density: f32) -> MassProperties {
    let (points, triangles) = hull.to_trimesh();
    let (volume, center) = trimesh_signed_volume_and_center_of_mass(&points, &triangles);
    let pieces = triangles.iter().map(|corners| {
        let [a, b, c] = corners.map(|index| points[index as usize]);
        tetrahedron_unit_inertia_tensor_wrt_point(center, center, a, b, c)
            * Tetrahedron::new(center, a, b, c).signed_volume()
    });
    principal(center, volume.abs() * density, pieces.sum::<Matrix>() * density.copysign(volume))
}

/// nalgebra's way needs only square roots.
fn principal(center: Raw, mass: f32, inertia: Matrix) -> MassProperties {
    let matrix = Matrix3::from_column_slice(&inertia.to_cols_array());
    let Some(eigen) = matrix.try_symmetric_eigen(f32::EPSILON, 100).filter(|_| inertia.is_finite())
    else {
        return MassProperties::default();
    };
    let axes = Matrix::from_cols_slice(eigen.eigenvectors.as_slice());
    let frame = Rotation::from_mat3(&(axes * axes.determinant().signum())).normalize();
    let moments = Raw::from_slice(eigen.eigenvalues.as_slice()).max(Raw::ZERO);
    MassProperties::with_principal_inertia_frame(center, mass, moments, frame)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rapier::prelude::{PhysicsWorld, RigidBodyBuilder};

    #[test]
    fn it_agrees_with_rapier_for_hulls_and_for_turned_parts() {
        let corners =
            [[0.0, 0.0, 0.0], [2.0, 0.1, 0.0], [0.3, 1.0, 0.2], [0.1, 0.4, 3.0], [1.5, 1.5, 1.5]];
        let parts = [
            ColliderBuilder::convex_hull(&corners.map(Raw::from)).unwrap(),
            ColliderBuilder::cuboid(1.0, 0.2, 0.5)
                .translation(Raw::new(1.0, -2.0, 0.5))
                .rotation(Raw::new(0.3, 0.9, 0.1)),
            ColliderBuilder::ball(0.7).translation(Raw::Z),
        ];
        for count in 1..=parts.len() {
            let mut world = PhysicsWorld::default();
            let [theirs, ours] = [false, true].map(|is_apart| {
                let body = world.insert_body(RigidBodyBuilder::dynamic());
                for part in parts[..count].iter().cloned() {
                    world.insert_collider(
                        if is_apart { with_density(part, 2.0) } else { part.density(2.0) },
                        Some(body),
                    );
                }
                body
            });
            let (theirs, ours) = (
                world.bodies[theirs].mass_properties().local_mprops,
                mass_apart(&world.bodies[ours], &world.colliders),
            );
            assert!(
                (theirs.mass() / ours.mass() - 1.0).abs() < 1e-5
                    && theirs.local_com.abs_diff_eq(ours.local_com, 1e-5)
            );
            assert!(
                theirs
                    .reconstruct_inertia_matrix()
                    .abs_diff_eq(ours.reconstruct_inertia_matrix(), 1e-3)
            );
        }
    }
}
