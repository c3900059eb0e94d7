//! Colliders: from the nodes to rapier.

use super::*;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ColliderHandle, Group, InteractionGroups, PhysicsWorld, RigidBodyHandle, SharedShape,
};
use rustc_hash::FxHashMap;

/// Flags in the user data of rapier's colliders.
pub(crate) const ONE_WAY: u128 = 1;
/// It is a chunk of a tile map.
pub(crate) const TILED: u128 = 2;
pub(crate) const CHARACTER: u128 = 4;

#[derive(Clone, Default, Describe)]
pub(crate) struct Colliders {
    pub table: Table<Link>,
    pub(super) parts: Parts,
    #[describe(skip)]
    pub shapes: Shapes,
    #[describe(skip)]
    roll: Scratch<Roll>,
    #[describe(skip)]
    calm: Scratch<Calm>,
    /// The pages on which this step has met a collider that depends on other nodes.
    #[describe(skip)]
    busy: Scratch<Vec<usize>>,
}

/// Whose each of rapier's colliders is.
#[derive(Clone, Default, Describe)]
pub(super) struct Parts {
    /// Never iterated.
    pub owners: FxHashMap<ColliderHandle, Owner>,
    /// These stay in `owners` through the step that ends their contacts.
    removed: Vec<ColliderHandle>,
    /// Those that are new in this step.
    added: Vec<ColliderHandle>,
    /// Each body that lay on a one-way platform with a part that was removed in this step, and that platform.
    landed: Vec<(RigidBodyHandle, ColliderHandle)>,
    /// Whether there has ever been a sensor.
    has_sensors: bool,
    #[describe(skip)]
    pub changes: Changes,
}

#[derive(Clone, Copy, Default, PartialEq, Describe)]
pub(crate) struct Owner {
    pub node: NodeId,
    /// If there is no body, the node that has the collider component.
    pub body: NodeId,
}

/// A node with a collider, as a tick finds it. Its place in the world is unused if it has a body.
pub(crate) type Row<'a> =
    (NodeId, &'a Collider, WorldTransform, Option<&'a Body>, Option<&'a Character>);

/// What a collider hangs from.
#[derive(Clone, Copy, PartialEq, Describe)]
pub(super) struct Mount {
    pub owner: Owner,
    pub body: Option<RigidBodyHandle>,
    character: bool,
}

// What is read on every tick comes first.
#[derive(Clone, Describe)]
#[repr(C)]
pub(crate) struct Link {
    pub(super) mount: Mount,
    /// The component and its node's transform in the body's frame, as last read.
    pub(super) collider: Collider,
    pub(super) seen: Affine,
    /// Of the shapes that were made, if it has a place at all.
    pub(super) scale: Option<Scale>,
    pub(super) whole: Option<ColliderHandle>,
    /// What it has taken from the map or mesh that gives it its shape.
    pub copied: Copied,
    warned: bool,
}

impl Colliders {
    pub fn owner(&self, handle: ColliderHandle) -> Owner {
        self.parts.owners.get(&handle).copied().unwrap_or_default()
    }

    /// The parts that rapier has of the collider on `node`.
    pub fn handles(&self, node: NodeId) -> impl Iterator<Item = ColliderHandle> {
        self.table.get(node).into_iter().flat_map(Link::handles)
    }

    pub fn take_in(&mut self, scene: &mut Scene, world: &mut PhysicsWorld, bodies: &mut Bodies) {
        let Self { table, parts, shapes, roll, calm: Scratch(calm), busy: Scratch(busy) } = self;
        calm.look(scene, bodies.has_new_parent);
        let (scene, mut hint) = (&*scene, 0);
        roll.0.call(scene, calm.pages(), |holder, (node, collider, at, body, character)| {
            table.pass_over(calm.pages(), Some(node));
            let known = table.visit(node);
            let mut note_busy = || {
                let page = node.index() / Scene::PAGE;
                busy.extend((busy.last() != Some(&page)).then_some(page));
            };
            if body.is_some() || collider.shape.is_borrowed() {
                note_busy();
            }
            // Most are on their body's own node, where only the body can have changed their place.
            if let Some(link) = &known
                && body.is_some()
                && !bodies.reshaped
                && (link.mount.owner.body, link.mount.character) == (node, character.is_some())
                && link.collider == *collider
                && !collider.shape.is_borrowed()
            {
                return;
            }
            let body = if body.is_some() { Some(node) } else { body_of(scene, node) };
            let owner = Owner { node, body: body.unwrap_or(holder) };
            let mut mount = Mount { owner, body: None, character: character.is_some() };
            let mut at = Affine::from(at);
            if let Some(body) = body {
                note_busy();
                let Some(link) = bodies.table.get_next(body, &mut hint) else {
                    return if known.is_some() {
                        table.reject()
                    };
                };
                (mount.body, at) = (Some(link.handle), scaling(link.scale));
                if body != node {
                    mount.character = scene.has::<Character>(body);
                    at *= below(scene, body, node);
                }
            }
            let source = collider.shape.source(scene, node);
            let mut update = |link: &mut Link, fresh: bool| {
                parts.changes.node(node);
                bodies.to_weigh.extend([link.mount.owner.body, owner.body]);
                if let Err(fault) =
                    link.update((world, parts, shapes), (collider, at, mount, source), fresh)
                    && !std::mem::replace(&mut link.warned, true)
                {
                    let tag = scene.tag(node).unwrap_or_default();
                    log::warn!(
                        "the collider of node `{tag}` {node:?} collides with nothing: {fault}"
                    );
                }
            };
            match known {
                Some(link) => {
                    let fresh = link.collider != *collider || link.mount != mount;
                    if fresh || link.seen != at || !link.copied.is_of(source) {
                        update(link, fresh);
                    }
                }
                None => {
                    let (collider, (scale, whole, copied, warned)) =
                        (collider.clone(), Default::default());
                    let mut link = Link { collider, seen: at, mount, scale, whole, copied, warned };
                    update(&mut link, true);
                    table.add(node, link);
                }
            }
        });
        table.pass_over(calm.pages(), None);
        calm.settle(busy.drain(..));
        table.finish(|mut link| {
            parts.changes.node(link.mount.owner.node);
            bodies.to_weigh.push(link.mount.owner.body);
            link.clear(world, parts);
        });
    }

    pub fn changes(&mut self) -> &mut Changes {
        &mut self.parts.changes
    }

    /// The earlier set that its copies share.
    pub fn still(&self) -> Option<&std::sync::Arc<Still>> {
        self.parts.changes.still.as_ref()
    }

    pub fn has_sensors(&self) -> bool {
        self.parts.has_sensors
    }

    pub fn added(&self) -> &[ColliderHandle] {
        &self.parts.added
    }

    pub fn removed(&self) -> &[ColliderHandle] {
        &self.parts.removed
    }

    /// Whether the body of `part` lay on `platform` until its shape was changed.
    pub fn had_landed(&self, part: &Part, platform: ColliderHandle) -> bool {
        part.parent().is_some_and(|body| self.parts.landed.contains(&(body, platform)))
    }

    pub fn end_step(&mut self) {
        self.parts.added.clear();
        self.parts.landed.clear();
        for handle in self.parts.removed.drain(..) {
            self.parts.owners.remove(&handle);
        }
    }
}

/// The transform of `node` in the space of its ancestor `top`. It does not waver as `top` moves.
pub(super) fn below(scene: &Scene, top: NodeId, node: NodeId) -> Affine {
    let path = lineage(scene, node).take_while(|&node| node != top);
    let locals = path.filter_map(|node| scene.get::<Transform>(node));
    locals.fold(Affine::IDENTITY, |inner, &local| Affine::from(WorldTransform::from(local)) * inner)
}

impl Link {
    fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.whole.into_iter().chain(self.copied.handles())
    }

    fn clear(&mut self, world: &mut PhysicsWorld, parts: &mut Parts) {
        self.handles().for_each(|handle| parts.remove(world, handle));
        (self.scale, self.whole, self.copied) = Default::default();
    }

    /// Moves its parts, or if it is `fresh` or has another scale, makes them anew.
    fn update(
        &mut self,
        (world, parts, shapes): (&mut PhysicsWorld, &mut Parts, &Shapes),
        (collider, at, mount, source): (&Collider, Affine, Mount, Option<&Source>),
        fresh: bool,
    ) -> Result<(), &'static str> {
        let moved = std::mem::replace(&mut self.seen, at) != at;
        (self.collider, self.mount) = (collider.clone(), mount);
        let Some(place) = Place::of(at * Affine::from_translation(collider.offset)) else {
            self.clear(world, parts);
            // Growing from a scale of nothing is no mistake.
            let flat = axes_of(at).determinant() == 0.0;
            return if flat { Ok(()) } else { Err("its place is out of range") };
        };
        if fresh
            || !self.copied.fits(source)
            || !self.scale.is_some_and(|scale| place.has_scale(scale))
        {
            self.clear(world, parts);
        }
        for handle in self.handles().filter(|_| moved) {
            match (world.colliders.get_mut(handle), mount.body) {
                (Some(part), Some(_)) => part.set_position_wrt_parent(place.pose),
                (Some(part), None) => part.set_position(place.pose),
                (None, _) => {}
            }
        }
        let scale = *self.scale.get_or_insert(place.scale);
        let unit = world.integration_parameters.length_unit;
        let part =
            |shape, flags| describe(collider, shape, mount, flags, unit).position(place.pose);
        let in_parts = self.copied.follow(&collider.shape, source, scale, |old, new| {
            old.into_iter().for_each(|handle| parts.remove(world, handle));
            new.map(|(shape, one_way)| {
                let flags = if one_way { TILED | ONE_WAY } else { TILED };
                parts.add(world, part(shape, flags), mount)
            })
        });
        if !in_parts && self.whole.is_none() {
            let shape = shapes.build(&collider.shape, source, scale)?;
            self.whole = Some(parts.add(world, part(shape, 0), mount));
        }
        Ok(())
    }
}

impl Parts {
    fn add(
        &mut self,
        world: &mut PhysicsWorld,
        part: ColliderBuilder,
        mount: Mount,
    ) -> ColliderHandle {
        let handle = world.insert_collider(part, mount.body);
        self.changes.part(handle, true);
        self.owners.insert(handle, mount.owner);
        self.added.push(handle);
        self.has_sensors |= world.colliders[handle].is_sensor();
        handle
    }

    fn remove(&mut self, world: &mut PhysicsWorld, handle: ColliderHandle) {
        let removed = world.remove_collider(handle).inspect(|_| self.changes.part(handle, false));
        if let Some(body) = removed.and_then(|part| part.parent()) {
            let pairs = world.narrow_phase.contact_pairs_with(handle);
            let pairs = pairs.filter(|pair| pair.has_any_active_contact());
            let under = pairs.flat_map(|pair| [pair.collider1, pair.collider2]).filter(|&part| {
                world.colliders.get(part).is_some_and(|part| part.user_data & ONE_WAY != 0)
            });
            self.landed.extend(under.map(|platform| (body, platform)));
        }
        self.removed.push(handle);
    }
}

pub(super) fn groups_of(collider: &Collider) -> InteractionGroups {
    InteractionGroups::all()
        .with_memberships(Group::from_bits_retain(collider.layers))
        .with_filter(Group::from_bits_retain(collider.mask))
}

fn describe(
    collider: &Collider,
    shape: SharedShape,
    mount: Mount,
    mut flags: u128,
    unit: f32,
) -> ColliderBuilder {
    flags |=
        if collider.one_way { ONE_WAY } else { 0 } | if mount.character { CHARACTER } else { 0 };
    let mut hooks = ActiveHooks::empty();
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, flags & (ONE_WAY | TILED) != 0);
    hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, flags & ONE_WAY != 0);
    let meets = match collider.sensor || mount.character {
        true => ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED,
        false => ActiveCollisionTypes::default(),
    };
    let weightless = collider.sensor || collider.density.is_nan() || collider.density <= 0.0;
    let part = ColliderBuilder::new(shape)
        .friction(within(collider.friction, 0.0, 1e3))
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(within(collider.bounce, 0.0, 1.0))
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .sensor(collider.sensor)
        .collision_groups(groups_of(collider))
        .active_collision_types(meets)
        .active_events(ActiveEvents::COLLISION_EVENTS)
        .active_hooks(hooks)
        .user_data(flags);
    Shapes::finish(part, if weightless { 0.0 } else { collider.density.clamp(1e-6, 1e6) }, unit)
}
