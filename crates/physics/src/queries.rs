//! Questions about where colliders are.

use crate::numbers::{Place, is_near, ours, raw};
use crate::{Collider, Physics, shapes};
use footlight_scene::{NodeId, WorldTransform};
use glam::{Affine2, Vec2};
use rapier2d::math::Pose;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{
    self as rapier, ColliderHandle, QueryFilter, QueryPipeline, Ray, SharedShape,
};

/// Which colliders a question is about.
///
/// ```
/// # use footlight_physics::*;
/// # let hero = footlight_scene::NodeId::default();
/// const WALLS: u32 = 1;
/// let targets = Targets::SOLIDS.layers(WALLS).except(hero);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Targets {
    /// Whether they are sensors, if it matters.
    sensors: Option<bool>,
    layers: u32,
    except: Option<NodeId>,
}

impl Targets {
    /// Every collider.
    pub const ALL: Self = Self { sensors: None, layers: u32::MAX, except: None };
    /// Those that are not sensors.
    pub const SOLIDS: Self = Self { sensors: Some(false), ..Self::ALL };
    /// Sensors.
    pub const SENSORS: Self = Self { sensors: Some(true), ..Self::ALL };

    /// Only those on any of `layers`.
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// All but the collider on `node`, and those of its body if it has one.
    pub const fn except(self, node: NodeId) -> Self {
        Self { except: Some(node), ..self }
    }
}

/// What a ray or a shape ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider's node.
    pub node: NodeId,
    /// The node of its body, or with none, `node`.
    pub body: NodeId,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// Points out of what was hit. It is zero for a ray that starts inside.
    pub normal: Vec2,
    /// How much of the way had been gone, from 0 to 1.
    pub fraction: f32,
}

impl Physics {
    /// The first collider on the straight way between two points.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, targets: Targets) -> Option<Hit> {
        if !(is_near(from) && is_near(to)) || from == to {
            return None;
        }
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new(raw(from), raw(way));
        let (part, hit) =
            self.ask(targets, |all| all.cast_ray_and_get_normal(&ray, length, true))?;
        let normal = if hit.time_of_impact > 0.0 { ours(hit.normal) } else { Vec2::ZERO };
        Some(self.hit(part, from + way * hit.time_of_impact, normal, hit.time_of_impact / length))
    }

    /// The first collider that `shape` meets as it goes along `step` from `at`, which is a
    /// [`Transform`](footlight_scene::Transform) or a [`WorldTransform`]. Only the collider's shape
    /// and offset count. What it starts against does not stop it from moving away.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        at: impl Into<WorldTransform>,
        step: Vec2,
        targets: Targets,
    ) -> Option<Hit> {
        let (pose, shape) = placed(shape, at.into()).filter(|_| is_near(step))?;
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
    pub fn at_point(&self, point: Vec2, targets: Targets) -> Vec<NodeId> {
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
        let Some((pose, shape)) = placed(shape, at.into()) else { return Vec::new() };
        self.ask(targets, |all| {
            self.nodes(all.intersect_shape(pose, &*shape).map(|(part, _)| part))
        })
    }

    /// The nodes of the colliders whose [`Contact`](crate::Contact) with the one on `node` has begun
    /// and not ended, in the order of their ids.
    pub fn touching(&self, node: NodeId) -> Vec<NodeId> {
        let pairs = &self.rapier.0.narrow_phase;
        let others = self.colliders.handles(node).flat_map(|own| {
            let solid = pairs.contact_pairs_with(own);
            let solid =
                solid.map(|pair| (pair.collider1, pair.collider2, pair.has_any_active_contact()));
            let all = solid.chain(pairs.intersection_pairs_with(own));
            all.filter(|pair| pair.2).map(move |(a, b, _)| if a == own { b } else { a })
        });
        self.nodes(others)
    }

    fn ask<T>(&self, targets: Targets, question: impl FnOnce(&QueryPipeline<'_>) -> T) -> T {
        let wanted = |handle: ColliderHandle, part: &rapier::Collider| {
            targets.sensors.is_none_or(|sensors| sensors == part.is_sensor())
                && part.collision_groups().memberships.bits() & targets.layers != 0
                && targets.except.is_none_or(|node| {
                    let owner = self.colliders.owner(handle);
                    owner.node != node && owner.body != node
                })
        };
        question(&self.rapier.0.query_pipeline_with_filter(QueryFilter::new().predicate(&wanted)))
    }

    fn hit(&self, part: ColliderHandle, point: Vec2, normal: Vec2, fraction: f32) -> Hit {
        let owner = self.colliders.owner(part);
        Hit { node: owner.node, body: owner.body, point, normal, fraction }
    }

    fn nodes(&self, parts: impl Iterator<Item = ColliderHandle>) -> Vec<NodeId> {
        let mut nodes: Vec<_> = parts.map(|part| self.colliders.owner(part).node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

fn placed(collider: &Collider, at: WorldTransform) -> Option<(Pose, SharedShape)> {
    let place = Place::of(Affine2::from(at) * Affine2::from_translation(collider.offset))?;
    Some((place.pose, shapes::build(&collider.shape, place.scale).ok()?))
}
