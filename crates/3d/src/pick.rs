//! Finds the solid that a ray meets first.

use crate::camera::{Stage, list_cameras};
use crate::layering::Layering;
use crate::skin::{bending, bent_bounds, bent_positions};
use crate::{Billboard, Camera3, Ray, Solid};
use footlight_core::Context;
use footlight_draw::space::{Bounds, Topology};
use footlight_scene::Layers;
use footlight_scene::{Interpolated, NodeId, Transform3};
use glam::{Affine3, Mat3, Vec2, Vec3};
use std::borrow::Cow;

/// Where a ray met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// The node that has the solid. In a model it is one of those under the root.
    pub node: NodeId,
    /// The place, in the world.
    pub point: Vec3,
    /// The way that the triangle there faces, on the ray's side, of length 1.
    pub normal: Vec3,
    /// How far along the ray it is.
    pub distance: f32,
}

/// Lets a [`Context`] ask which solid is where. It tests the triangles that are drawn, as they are posed,
/// whatever their alpha. It needs no colliders.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// fn pop_balloons(cx: &mut Context) {
///     if cx.input.pressed(MouseButton::Left)
///         && let Some(balloon) = cx.pick3(cx.input.pointer())
///     {
///         cx.scene.despawn(balloon.node);
///     }
/// }
/// ```
pub trait Pick3: footlight_core::Sealed {
    /// The nearest solid at `pixel` of the window, as the topmost camera there shows it.
    fn pick3(&mut self, pixel: Vec2) -> Option<Picked>;

    /// The first visible solid along `ray` that is on any of `layers`.
    fn pick_along(&mut self, ray: Ray, layers: Layers) -> Option<Picked>;
}

impl Pick3 for Context<'_> {
    fn pick3(&mut self, pixel: Vec2) -> Option<Picked> {
        self.scene.refresh();
        let (scene, stage, mut cameras) =
            (self.scene.interpolated(1.0), Stage::of_context(self), vec![]);
        list_cameras(scene, &mut cameras);
        let (camera, projection) = cameras.into_iter().rev().find_map(|node| {
            let camera = scene.scene().get::<Camera3>(node).filter(|it| it.target.is_none())?;
            let is_shown = camera.inlay.is_none() || scene.is_visible(node);
            Some((
                camera,
                stage.projection(node).filter(|it| is_shown && it.viewport.contains(pixel))?,
            ))
        })?;
        let eye = projection.camera;
        let picked = first_along(scene, projection.ray(pixel), camera.layers, eye.matrix3)?;
        ((eye.translation - picked.point).dot(eye.matrix3.z_axis) <= projection.reach().far)
            .then_some(picked)
    }

    fn pick_along(&mut self, ray: Ray, layers: Layers) -> Option<Picked> {
        self.scene.refresh();
        let axes = Mat3::from_quat(Transform3::IDENTITY.looking_at(ray.direction).rotation);
        first_along(self.scene.interpolated(1.0), Ray::new(ray.origin, ray.direction), layers, axes)
    }
}

/// Billboards turn as for a camera with these `axes`.
fn first_along(scene: Interpolated<'_>, ray: Ray, layers: Layers, axes: Mat3) -> Option<Picked> {
    let (mut layering, mut joints, mut best) = (Layering::default(), Vec::new(), None::<Picked>);
    layering.build(scene);
    scene.for_each_visible3(|Solid { mesh, material, .. }: &Solid, at| {
        let (mut world, data) = (Affine3::from(at.transform), mesh.data());
        if data.topology != Topology::Triangles || !layering.is_on(at.order, layers) {
            return;
        } else if let Some(billboard) = scene.get::<Billboard>(at.node) {
            world = billboard.turn(world, axes);
        }
        let (skin, weights) = bending(&scene, at.node, mesh);
        joints.clear();
        joints.extend(skin.into_iter().flat_map(|skin| skin.pose(scene, world)));
        let is_mirrored = joints.first().unwrap_or(&world).matrix3.determinant() < 0.0;
        let world = if skin.is_some() { Affine3::IDENTITY } else { world };
        let mut limit = best.map_or(f32::INFINITY, |best| best.distance);
        if !enters(ray, bent_bounds(mesh, &joints, weights).transformed(&world), limit) {
            return;
        }
        let is_bent = skin.is_some() || !weights.is_empty();
        let positions = match is_bent {
            true => Cow::from_iter(bent_positions(data, &joints, weights)),
            false => Cow::from(&data.positions),
        };
        let back = world.inverse();
        let mut own = ray;
        (own.origin, own.direction) =
            (back.transform_point3(ray.origin), back.transform_vector3(ray.direction));
        // Far from the origin, the ray is known less exactly.
        let blur = (back.matrix3.abs() * (ray.origin.abs() + world.translation.abs()))
            .max_element()
            * 1e-5;
        let mut try_each = |indices: &[u32]| {
            for corners in indices.as_chunks::<3>().0 {
                let corners =
                    corners.map(|corner| world.transform_point3(positions[corner as usize]));
                let Some((distance, normal)) = meets(ray, corners).filter(|it| it.0 < limit) else {
                    continue;
                };
                let is_anticlockwise = normal.dot(ray.direction) < 0.0;
                if is_anticlockwise != is_mirrored || material.surface().double_sided {
                    let normal = if is_anticlockwise { normal } else { -normal }
                        .normalize_or(-ray.direction);
                    (best, limit) = (
                        Some(Picked { node: at.node, point: ray.at(distance), normal, distance }),
                        distance,
                    );
                }
            }
        };
        match is_bent || !back.is_finite() {
            true => try_each(&data.indices),
            false => mesh.search(
                |Bounds { min, max }| {
                    enters(own, Bounds { min: min - blur, max: max + blur }, f32::INFINITY)
                },
                try_each,
            ),
        }
    });
    best
}

/// Whether `ray` may be in `bounds` before `limit`.
fn enters(ray: Ray, bounds: Bounds, limit: f32) -> bool {
    let margin = bounds.size().max_element() * 1e-4;
    let [a, b] =
        [bounds.min - margin, bounds.max + margin].map(|it| (it - ray.origin) / ray.direction);
    let (mut from, mut to) = (0.0_f32, limit);
    for axis in 0..3 {
        (from, to) = (from.max(a[axis].min(b[axis])), to.min(a[axis].max(b[axis])));
    }
    from <= to
}

/// The distance to a triangle, and a normal from which its corners are anticlockwise.
fn meets(ray: Ray, corners: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let [a, b, c] = corners.map(|corner| corner - ray.origin);
    // Two triangles work out the edge between them alike, so no ray slips through.
    let sides =
        Vec3::from([(a, b), (b, c), (c, a)].map(|(from, to)| from.cross(to).dot(ray.direction)));
    let normal = (b - a).cross(c - a);
    let distance = a.dot(normal) / ray.direction.dot(normal);
    let is_inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
    (is_inside && distance >= 0.0).then_some((distance, normal))
}
