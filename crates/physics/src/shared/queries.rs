//! Questions about where colliders are.

use super::*;
use footlight_scene::NodeId;
use rapier::parry::query::ShapeCastOptions;
use rapier::prelude::{ColliderHandle, QueryFilter, QueryPipeline, Ray, SharedShape};

impl Physics {
    /// The first collider on the straight way between two points.
    pub fn cast_ray(&self, from: Vector, to: Vector, targets: Targets) -> Option<Hit> {
        if !(is_near(from) && is_near(to)) || from == to {
            return None;
        }
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new(raw(from), raw(way));
        let (part, hit) =
            self.ask(targets, |all| all.cast_ray_and_get_normal(&ray, length, true))?;
        let normal = if hit.time_of_impact > 0.0 { ours(hit.normal) } else { Vector::ZERO };
        Some(self.hit(part, from + way * hit.time_of_impact, normal, hit.time_of_impact / length))
    }

    /// The first collider that `shape` meets as it goes along `step` from `at`, which is a
    /// transform or a world transform. Only the collider's shape
    /// and offset count. What it starts against does not stop it from moving away.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        at: impl Into<WorldTransform>,
        step: Vector,
        targets: Targets,
    ) -> Option<Hit> {
        let (pose, shape) = self.placed(shape, at.into()).filter(|_| is_near(step))?;
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            stop_at_penetration: false,
            ..Default::default()
        };
        let (part, hit) =
            self.ask(targets, |all| all.cast_shape(&pose, raw(step), &*shape, options))?;
        Some(self.hit(part, ours(hit.witness1), ours(hit.normal1), hit.time_of_impact))
    }

    /// The nodes of the colliders that hold `point`, in the order of their ids.
    pub fn at_point(&self, point: Vector, targets: Targets) -> Vec<NodeId> {
        if !is_near(point) {
            return Vec::new();
        }
        self.ask(targets, |all| self.nodes(all.intersect_point(raw(point)).map(|(part, _)| part)))
    }

    /// The nodes of the colliders that `shape` would overlap at `at`, in the order of their ids.
    pub fn overlapping(
        &self,
        shape: &Collider,
        at: impl Into<WorldTransform>,
        targets: Targets,
    ) -> Vec<NodeId> {
        let Some((pose, shape)) = self.placed(shape, at.into()) else { return Vec::new() };
        self.ask(targets, |all| {
            self.nodes(all.intersect_shape(pose, &*shape).map(|(part, _)| part))
        })
    }

    /// The nodes of the colliders whose contact with the one on `node` has begun
    /// and not ended, in the order of their ids.
    pub fn touching(&self, node: NodeId) -> Vec<NodeId> {
        let pairs = &self.inner.rapier.0.narrow_phase;
        let others = self.inner.colliders.handles(node).flat_map(|own| {
            let solid = pairs.contact_pairs_with(own);
            let solid =
                solid.map(|pair| (pair.collider1, pair.collider2, pair.has_any_active_contact()));
            let all = solid.chain(pairs.intersection_pairs_with(own));
            all.filter(|pair| pair.2).map(move |(a, b, _)| if a == own { b } else { a })
        });
        self.nodes(others)
    }

    fn ask<T>(&self, targets: Targets, question: impl FnOnce(&QueryPipeline<'_>) -> T) -> T {
        let wanted = |handle: ColliderHandle, part: &Part| {
            targets.sensors.is_none_or(|sensors| sensors == part.is_sensor())
                && part.collision_groups().memberships.bits() & targets.layers != 0
                && targets.except.is_none_or(|node| {
                    let owner = self.inner.colliders.owner(handle);
                    owner.node != node && owner.body != node
                })
        };
        question(
            &self.inner.rapier.0.query_pipeline_with_filter(QueryFilter::new().predicate(&wanted)),
        )
    }

    fn hit(&self, part: ColliderHandle, point: Vector, normal: Vector, fraction: f32) -> Hit {
        let owner = self.inner.colliders.owner(part);
        Hit { node: owner.node, body: owner.body, point, normal, fraction }
    }

    fn nodes(&self, parts: impl Iterator<Item = ColliderHandle>) -> Vec<NodeId> {
        let mut nodes: Vec<_> = parts.map(|part| self.inner.colliders.owner(part).node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    fn placed(&self, collider: &Collider, at: WorldTransform) -> Option<(Pose, SharedShape)> {
        let place = Place::of(Affine::from(at) * Affine::from_translation(collider.offset))?;
        Some((
            place.pose,
            self.inner.colliders.shapes.build(&collider.shape, None, place.scale).ok()?,
        ))
    }
}
