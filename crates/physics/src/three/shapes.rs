//! Our shapes as rapier's.

use super::*;
use footlight_draw::CacheKey;
use footlight_draw::space::{Bounds, Topology};
use glam::Vec3Swizzles;
use rapier::parry::shape::{ConvexPolyhedron, SharedShape, TriMeshFlags};
use rapier::prelude::{ColliderBuilder, ColliderSet, RigidBody};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most points that a hull is made from.
const MOST_POINTS: usize = 1 << 20;
const BAD_SIZE: &str = "its size is not from 0.001 to 100,000";

type Made = Result<SharedShape, &'static str>;
/// A shape, after a weak pointer to its points that keeps their address from being used again.
type Entry = (Box<dyn Send>, Made);

/// Makes rapier's shapes, and shares those that are made of points. Clones share the store, which only
/// saves work and has no bearing on what happens.
#[derive(Clone, Default)]
pub(crate) struct Shapes(Arc<Mutex<Store>>);

#[derive(Default)]
struct Store {
    /// By the address of the points, whether it is their hull, and the scale.
    made: FxHashMap<(usize, bool, [u32; 9]), Entry>,
    /// How many were in use when that was last counted.
    in_use: usize,
}

impl Shapes {
    /// `shape` at `scale`, or what is wrong with it. `mesh` is the one on its node.
    pub fn build(&self, shape: &ColliderShape3, mesh: Option<&Mesh>, scale: Mat3) -> Made {
        let stretch =
            Vec3::new(scale.x_axis.length(), scale.y_axis.length(), scale.z_axis.length());
        let half = |size: Vec3| match size.abs() {
            size if is_near(size) && size.min_element() >= SMALLEST => Ok(size * 0.5),
            _ => Err(BAD_SIZE),
        };
        let round = |radius: f32, height: f32| {
            let width = 2.0 * radius * stretch.xz().max_element();
            half(Vec3::new(width, height * stretch.y, width))
        };
        match (shape, mesh) {
            (&ColliderShape3::Cuboid(size), _) => {
                half(size * stretch).map(|half| SharedShape::cuboid(half.x, half.y, half.z))
            }
            (&ColliderShape3::Ball(radius), _) => {
                half(Vec3::splat(2.0 * radius * stretch.max_element()))
                    .map(|half| SharedShape::ball(half.x))
            }
            (&ColliderShape3::Capsule { radius, height }, _) => {
                round(radius, height).map(|half| match half.y - half.x {
                    end if end < SMALLEST => SharedShape::ball(half.x),
                    end => SharedShape::capsule_y(end, half.x),
                })
            }
            (&ColliderShape3::Cylinder { radius, height }, _) => {
                round(radius, height).map(|half| SharedShape::cylinder(half.y, half.x))
            }
            (&ColliderShape3::Cone { radius, height }, _) => {
                round(radius, height).map(|half| SharedShape::cone(half.y, half.x))
            }
            (ColliderShape3::Hull(points), _) => {
                self.shared(Arc::as_ptr(points).addr(), true, scale, || {
                    (Box::new(Arc::downgrade(points)), hull(points, scale))
                })
            }
            (ColliderShape3::Hulls, Some(mesh)) => self.shared(mesh.address(), true, scale, || {
                (Box::new(mesh.downgrade()), hull(&mesh.data().positions, scale))
            }),
            (ColliderShape3::Mesh(mesh), _) | (ColliderShape3::Meshes, Some(mesh)) => {
                self.shared(mesh.address(), false, scale, || {
                    (Box::new(mesh.downgrade()), triangles(mesh, scale))
                })
            }
            (ColliderShape3::Meshes | ColliderShape3::Hulls, None) => Err("it has no mesh"),
        }
    }

    fn shared(
        &self,
        address: usize,
        hull: bool,
        scale: Mat3,
        make: impl FnOnce() -> Entry,
    ) -> Made {
        let mut store = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if store.made.len() > 2 * store.in_use + 16 {
            store
                .made
                .retain(|_, (_, made)| made.as_ref().is_ok_and(|it| Arc::strong_count(&it.0) > 1));
            store.in_use = store.made.len();
        }
        let key = (address, hull, scale.to_cols_array().map(f32::to_bits));
        store.made.entry(key).or_insert_with(make).1.clone()
    }

    pub fn finish(part: ColliderBuilder, density: f32, unit: f32) -> ColliderBuilder {
        with_density(part.contact_skin(LIFT * 0.5 * unit), density)
    }
}

/// Whether a body may turn more than an eighth of the way round in a step, as a ball must to roll fast.
pub(super) fn spins_freely(body: &RigidBody, parts: &ColliderSet) -> bool {
    let mut solids =
        body.colliders().iter().map(|&part| &parts[part]).filter(|part| !part.is_sensor());
    solids.all(|part| part.shape().as_ball().is_some())
}

fn scaled(points: &[Vec3], scale: Mat3) -> Result<Vec<Vec3>, &'static str> {
    // Adding 0 makes one point of those at 0 and at -0.
    let points: Vec<_> = points.iter().map(|&point| scale * point + 0.0).collect();
    let size = Bounds::around(points.iter().copied()).size();
    let sound = points.iter().all(|&point| is_near(point)) && size.max_element() >= SMALLEST;
    sound.then_some(points).ok_or(BAD_SIZE)
}

fn hull(points: &[Vec3], scale: Mat3) -> Made {
    const FLAT: &str = "its points enclose nothing";
    if points.len() > MOST_POINTS {
        return Err("it has more than 1,048,576 points");
    }
    let points = scaled(points, scale)?;
    // The point that is farthest from the first, then from the line of those, then from their plane.
    let mut arms: Vec<_> = points.iter().map(|&point| point - points[0]).collect();
    let mut least = SMALLEST;
    for _ in 0..3 {
        let longest = arms.iter().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (way, length) = longest.ok_or(FLAT)?.normalize_and_length();
        if length < least {
            return Err(FLAT);
        }
        least = least.max(length * 1e-4);
        arms.iter_mut().for_each(|arm| *arm = arm.reject_from_normalized(way));
    }
    let hull =
        SharedShape::convex_hull(&points.into_iter().map(raw).collect::<Vec<_>>()).ok_or(FLAT)?;
    Ok(hull.as_convex_polyhedron().and_then(in_order).unwrap_or(hull))
}

/// `hull` with its faces and their corners sorted. Rapier's own order depends on the system's trigonometry.
fn in_order(hull: &ConvexPolyhedron) -> Option<SharedShape> {
    let mut faces = Vec::from_iter(hull.faces().iter().map(|face| {
        let corners = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
        let mut corners = corners[..face.num_vertices_or_edges as usize].to_vec();
        let lowest = (0..corners.len()).min_by_key(|&at| corners[at]).unwrap_or(0);
        corners.rotate_left(lowest);
        corners
    }));
    faces.sort_unstable();
    let fans = faces
        .iter()
        .flat_map(|face| face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]));
    let sorted = SharedShape::convex_mesh(hull.points().to_vec(), &Vec::from_iter(fans))?;
    (sorted.as_convex_polyhedron()?.faces().len() == faces.len()).then_some(sorted)
}

fn triangles(mesh: &Mesh, scale: Mat3) -> Made {
    const EMPTY: &str = "its mesh has no triangles";
    let data = mesh.data();
    if data.topology != Topology::Triangles {
        return Err(EMPTY);
    }
    let points = scaled(&data.positions, scale)?;
    let mirrored = scale.determinant() < 0.0;
    let all = data
        .indices
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
    let has_area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| points[index as usize]);
        (b - a).cross(c - a).length() > 1e-6 * a.distance_squared(b).max(a.distance_squared(c))
    };
    let indices = all.filter(has_area).collect();
    let flags =
        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
    SharedShape::trimesh_with_flags(points.into_iter().map(raw).collect(), indices, flags)
        .or(Err(EMPTY))
}
