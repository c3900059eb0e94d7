//! Questions about where colliders are.

use super::*;
use footlight_scene::{NodeId, Scene};
use rapier::parry::query::ShapeCastOptions;
use rapier::prelude::{ColliderHandle, QueryFilter, QueryPipeline, Ray, SharedShape};

impl Physics {
    /// The same as the context's own method gives, from two of its fields. It leaves the scene free for a query.
    pub fn of<'a>(state: &'a mut footlight_core::Resources, scene: &mut Scene) -> &'a mut Self {
        state.get_or_default::<Self>().refresh(scene)
    }

    /// Makes the answers follow what has changed in `scene` since the last step. [`of`](Self::of) and the
    /// context's own method call this. It has no effect on the simulation.
    pub fn refresh(&mut self, scene: &mut Scene) -> &mut Self {
        let Simulation { rapier, bodies, colliders, recent, .. } = self.inner.get_mut();
        recent.take_in(scene, &rapier.0, (bodies, colliders));
        self
    }

    /// The first collider on the straight way between two points.
    pub fn cast_ray(&self, from: Vector, to: Vector, targets: Targets) -> Option<Hit> {
        if !(is_near(from) && is_near(to)) || from == to {
            return None;
        }
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new(raw(from), raw(way));
        let (part, hit) = self.first(
            targets,
            |all| all.cast_ray_and_get_normal(&ray, length, true),
            |hit| hit.time_of_impact,
        )?;
        let normal = if hit.time_of_impact > 0.0 { ours(hit.normal) } else { Vector::ZERO };
        Some(Hit::on(part, from + way * hit.time_of_impact, normal, hit.time_of_impact / length))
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
        let (part, hit) = self.first(
            targets,
            |all| all.cast_shape(&pose, raw(step), &*shape, options),
            |hit| hit.time_of_impact,
        )?;
        Some(Hit::on(part, ours(hit.witness1), ours(hit.normal1), hit.time_of_impact))
    }

    /// The nodes of the colliders that hold `point`, in the order of their ids.
    pub fn at_point(&self, point: Vector, targets: Targets) -> Vec<NodeId> {
        if !is_near(point) {
            return Vec::new();
        }
        let mut nodes = Vec::new();
        self.ask(targets, |all, owner| {
            nodes.extend(all.intersect_point(raw(point)).map(|(part, _)| owner(part).node))
        });
        in_order(nodes)
    }

    /// The nodes of the colliders that `shape` would overlap at `at`, in the order of their ids.
    pub fn overlapping(
        &self,
        shape: &Collider,
        at: impl Into<WorldTransform>,
        targets: Targets,
    ) -> Vec<NodeId> {
        let Some((pose, shape)) = self.placed(shape, at.into()) else { return Vec::new() };
        let mut nodes = Vec::new();
        self.ask(targets, |all, owner| {
            nodes.extend(all.intersect_shape(pose, &*shape).map(|(part, _)| owner(part).node))
        });
        in_order(nodes)
    }

    /// The nodes of the colliders whose contact with the one on `node` has begun
    /// and not ended, in the order of their ids.
    pub fn touching(&self, node: NodeId) -> Vec<NodeId> {
        let inner = &*self.inner.get();
        let pairs = &inner.rapier.0.narrow_phase;
        let others = inner.colliders.handles(node).flat_map(|own| {
            let solid = pairs.contact_pairs_with(own);
            let solid =
                solid.map(|pair| (pair.collider1, pair.collider2, pair.has_any_active_contact()));
            let all = solid.chain(pairs.intersection_pairs_with(own));
            all.filter(|pair| pair.2).map(move |(a, b, _)| if a == own { b } else { a })
        });
        let foreseen = |began: bool| {
            let parts = inner.colliders.handles(node);
            parts.flat_map(move |own| inner.contacts.foreseen(own, began))
        };
        let others =
            others.filter(|&part| !foreseen(false).any(|left| left == part)).chain(foreseen(true));
        in_order(others.map(|part| inner.colliders.owner(part).node).collect())
    }

    /// Puts `question` to the colliders that are as the last step left them, and then to the others. It is
    /// told whose each part is.
    fn ask(
        &self,
        targets: Targets,
        mut question: impl FnMut(&QueryPipeline<'_>, &dyn Fn(ColliderHandle) -> Owner),
    ) {
        let Simulation { rapier: Rapier(world), colliders, recent, .. } = &*self.inner.get();
        let is_of_kind = |part: &Part| {
            targets.sensors.is_none_or(|sensors| sensors == part.is_sensor())
                && part.collision_groups().memberships.bits() & targets.layers != 0
        };
        let is_excepted =
            |owner: Owner| [Some(owner.node), Some(owner.body)].contains(&targets.except);
        let needs_owner = targets.except.is_some() || !recent.is_empty();
        let wanted = |handle: ColliderHandle, part: &Part| {
            let is_out = |owner: Owner| is_excepted(owner) || recent.hides(owner.node);
            is_of_kind(part) && !(needs_owner && is_out(colliders.owner(handle)))
        };
        let all = world.query_pipeline_with_filter(QueryFilter::new().predicate(&wanted));
        question(&all, &|part| colliders.owner(part));
        if !recent.is_empty() {
            let wanted =
                |handle, part: &Part| is_of_kind(part) && !is_excepted(recent.owner(handle));
            let all = world.query_pipeline_with_filter(QueryFilter::new().predicate(&wanted));
            question(&recent.pipeline(all), &|part| recent.owner(part));
        }
    }

    /// The earliest hit of `cast`.
    fn first<T>(
        &self,
        targets: Targets,
        cast: impl Fn(&QueryPipeline<'_>) -> Option<(ColliderHandle, T)>,
        time: impl Fn(&T) -> f32,
    ) -> Option<(Owner, T)> {
        let mut first: Option<(Owner, T)> = None;
        self.ask(targets, |all, owner| {
            if let Some((part, hit)) = cast(all)
                && first.as_ref().is_none_or(|first| time(&hit) < time(&first.1))
            {
                first = Some((owner(part), hit));
            }
        });
        first
    }

    fn placed(&self, collider: &Collider, at: WorldTransform) -> Option<(Pose, SharedShape)> {
        let place = Place::of(Affine::from(at) * Affine::from_translation(collider.offset))?;
        Some((
            place.pose,
            self.inner.get().colliders.shapes.build(&collider.shape, None, place.scale).ok()?,
        ))
    }
}

impl Hit {
    fn on(owner: Owner, point: Vector, normal: Vector, fraction: f32) -> Self {
        Self { node: owner.node, body: owner.body, point, normal, fraction }
    }
}

fn in_order(mut nodes: Vec<NodeId>) -> Vec<NodeId> {
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}
