//! Bodies: from the nodes to rapier, and back.

use super::*;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{
    MassProperties, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};

/// A kinematic body that is moved farther than this many units in a tick has jumped there: it
/// neither flings nor carries what it touches.
pub(crate) const LEAP: f32 = 2.0;
/// The largest force or impulse.
const STRONGEST: f32 = 1e18;

#[derive(Clone, Default, Describe)]
pub(crate) struct Bodies {
    pub table: Table<Link>,
    /// Those that are new, or whose colliders have changed.
    pub to_weigh: Vec<NodeId>,
    /// Whether any is new, gone or of another scale in this step.
    pub reshaped: bool,
    /// Whether any that is new has children.
    #[describe(skip)]
    pub has_new_parent: bool,
    /// The dynamic ones that the game has moved or woken in this step.
    pub disturbed: Vec<RigidBodyHandle>,
    /// Those with forces or impulses in this step.
    pushed: Vec<NodeId>,
    /// By the index of a handle.
    awake: Vec<bool>,
    /// Those that are written back after their ancestors, with their depths.
    children: Vec<(usize, NodeId)>,
}

// What is read on every tick comes first.
#[derive(Clone, Describe)]
#[repr(C)]
pub(crate) struct Link {
    pub handle: RigidBodyHandle,
    /// The rotation that the node's transform stands for.
    rotation: Rotation,
    seen: Seen,
    /// Whether it is kinematic, and has gone where its node is not.
    pub driven: bool,
    /// The component, as last read or written.
    pub body: Body,
    pub scale: Scale,
    /// For a character.
    pub footing: Option<Footing>,
}

/// Where a body's node was when it was last read or written.
#[derive(Clone, Copy, PartialEq, Describe)]
enum Seen {
    /// Its own transform, which takes no trigonometry to compare.
    Root(Local),
    /// Its place in the world.
    Child(Affine),
}

impl Seen {
    #[inline]
    fn of(scene: &Scene, node: NodeId, local: &Transform) -> Self {
        scene.parent(node).map_or(Self::root(local), |_| Self::child(scene, node))
    }

    #[inline]
    fn root(transform: &Transform) -> Self {
        #[allow(clippy::useless_conversion, reason = "in 2D the types differ")]
        Self::Root((*transform).into())
    }

    fn child(scene: &Scene, node: NodeId) -> Self {
        Self::Child(world_of(scene, node).map_or(Affine::NAN, Affine::from))
    }

    fn place(self) -> Option<Place> {
        Place::of(match self {
            Self::Root(local) => WorldTransform::from(local).into(),
            Self::Child(world) => world,
        })
    }
}

impl Bodies {
    pub fn take_in(&mut self, scene: &Scene, world: &mut PhysicsWorld, changes: &mut Changes) {
        let parameters = world.integration_parameters;
        (self.reshaped, self.has_new_parent) = (false, false);
        self.disturbed.clear();
        scene.read::<(NodeId, &Body, &Transform)>().for_each(|(node, body, local)| {
            let at = Seen::of(scene, node, local);
            let Some(link) = self.table.visit(node) else {
                self.has_new_parent |= scene.has_children(node);
                let Some(place) = at.place() else { return };
                let mut rigid = RigidBodyBuilder::dynamic().pose(place.pose).build();
                configure(&mut rigid, body);
                let mut link = Link {
                    handle: RigidBodyHandle::invalid(),
                    scale: place.scale,
                    body: Body { asleep: false, ..*body },
                    seen: at,
                    rotation: place.pose.rotation,
                    driven: false,
                    footing: None,
                };
                link.drive(&mut rigid, parameters.dt);
                link.handle = world.bodies.insert(rigid);
                self.table.add(node, link);
                self.to_weigh.push(node);
                self.reshaped = true;
                return self.pushed.push(node);
            };
            if !body.is_as(&link.body) {
                configure(&mut world.bodies[link.handle], body);
                if body.mass != link.body.mass {
                    self.to_weigh.push(node);
                }
                self.disturbed.extend(
                    (link.body.asleep || link.body.kind != body.kind).then_some(link.handle),
                );
                link.body = Body { asleep: false, ..*body };
                self.pushed.push(node);
            }
            if link.seen != at {
                let Some(place) = at.place() else { return self.table.reject() };
                link.put(&mut world.bodies[link.handle], place, LEAP * parameters.length_unit);
                link.seen = at;
                self.disturbed.extend((body.kind == BodyKind::Dynamic).then_some(link.handle));
                if !place.has_scale(link.scale) {
                    (link.scale, self.reshaped) = (place.scale, true);
                }
            }
            if body.kind == BodyKind::Kinematic
                && (body.velocity != Vector::ZERO || body.angular_velocity != NO_SPIN)
            {
                link.drive(&mut world.bodies[link.handle], parameters.dt);
            }
        });
        self.table.finish(|link| {
            world.bodies[link.handle].colliders().iter().for_each(|&it| changes.part(it, false));
            world.remove_body(link.handle);
            self.reshaped = true;
        });
    }

    /// Runs once the colliders are in place, since an impulse needs the mass.
    pub fn weigh_and_push(&mut self, scene: &mut Scene, world: &mut PhysicsWorld) {
        self.to_weigh.sort_unstable();
        self.to_weigh.dedup();
        for node in self.to_weigh.drain(..) {
            let Some(link) = self.table.get_mut(node) else { continue };
            let rigid = &mut world.bodies[link.handle];
            let mut extra = mass_apart(rigid, &world.colliders);
            if extra.mass() == 0.0
                && rigid.colliders().iter().all(|&part| world.colliders[part].mass() == 0.0)
            {
                extra = MassProperties::new(raw(Vector::ZERO), 1.0, raw_spin(ONE_SPIN, 1.0));
            }
            if extra.mass() > 0.0 || rigid.mass_properties().additional_local_mprops.is_some() {
                rigid.set_additional_mass_properties(extra, true);
            }
            rigid.recompute_mass_properties_from_colliders(&world.colliders);
            rigid.set_allow_fast_rotation(spins_freely(rigid, &world.colliders));
            link.body.mass = rigid.mass();
            if let Some(body) = scene.get_mut::<Body>(node) {
                body.mass = link.body.mass;
            }
        }
        for &node in &self.pushed {
            let Some(link) = self.table.get_mut(node) else { continue };
            let rigid = &mut world.bodies[link.handle];
            let [force, impulse] = [&mut link.body.force, &mut link.body.impulse].map(|push| {
                let (push, turn) =
                    std::mem::replace(push, Push::NONE).about(ours(rigid.center_of_mass()));
                (raw(tamed(push, STRONGEST)), raw_spin(turn, STRONGEST))
            });
            link.body.pushed = false;
            rigid.add_force(force.0, true);
            rigid.add_torque(force.1, true);
            rigid.apply_impulse(impulse.0, true);
            rigid.apply_torque_impulse(impulse.1, true);
            if rigid.is_dynamic() {
                tame_velocity(rigid, ours(rigid.linvel()), our_spin(rigid.angvel()));
            }
            if let Some(body) = scene.get_mut::<Body>(node) {
                *body = link.body;
            }
        }
    }

    /// Those that the game has changed or pushed in this step.
    pub fn pushed(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.pushed.iter().filter_map(|&node| Some(self.table.get(node)?.handle))
    }

    pub fn end_forces(&mut self, world: &mut PhysicsWorld) {
        for link in self.pushed.drain(..).filter_map(|node| self.table.get(node)) {
            world.bodies[link.handle].reset_forces(false);
            world.bodies[link.handle].reset_torques(false);
        }
    }

    pub fn write_back(&mut self, scene: &mut Scene, world: &PhysicsWorld) {
        self.awake.fill(false);
        for index in world.islands.active_bodies().map(index_of) {
            self.awake.resize(self.awake.len().max(index + 1), false);
            self.awake[index] = true;
        }
        let awake = &self.awake;
        let moved = |link: &Link| {
            let is_awake = || !link.body.asleep || awake.get(index_of(link.handle)) == Some(&true);
            link.driven || link.body.kind == BodyKind::Dynamic && is_awake()
        };
        // A query is quicker than a node at a time, but counts every page as changed.
        let in_bulk = world.islands.num_active_bodies() * 4 > self.table.len();
        let mut children = 0;
        if in_bulk {
            let mut links = self.table.iter_mut().peekable();
            scene.query::<(NodeId, &mut Transform, &mut Body)>().for_each(
                |(node, transform, body)| {
                    let Some((_, link)) = links.next_if(|row| row.0 == node) else { return };
                    match link.seen {
                        Seen::Root(_) if moved(link) => {
                            link.write(transform, body, &world.bodies[link.handle], None)
                        }
                        Seen::Root(_) => {}
                        Seen::Child(_) => children += 1,
                    }
                },
            );
            if children == 0 {
                return;
            }
        }
        for (node, link) in self.table.iter_mut() {
            if let Seen::Child(_) = link.seen {
                // One that lies still must not be dragged by a body above it.
                let nested =
                    || scene.parent(node).and_then(|parent| body_of(scene, parent)).is_some();
                if moved(link) || link.body.kind == BodyKind::Dynamic && nested() {
                    self.children.push((lineage(scene, node).count(), node));
                }
            } else if !in_bulk
                && moved(link)
                && let Some((transform, body)) =
                    scene.query_one::<(&mut Transform, &mut Body)>(node)
            {
                link.write(transform, body, &world.bodies[link.handle], None);
            }
        }
        self.children.sort_unstable();
        for (_, node) in self.children.drain(..) {
            let parent = scene.parent(node).and_then(|parent| world_of(scene, parent));
            let found =
                self.table.get_mut(node).zip(scene.query_one::<(&mut Transform, &mut Body)>(node));
            if let Some((link, (transform, body))) = found {
                link.write(transform, body, &world.bodies[link.handle], parent);
                link.seen = Seen::child(scene, node);
            }
        }
    }
}

impl Link {
    /// Whether its `node` is where it was last read or written.
    pub fn is_in_place(&self, scene: &Scene, node: NodeId) -> bool {
        scene.get(node).is_some_and(|local| self.seen == Seen::of(scene, node, local))
    }

    /// Where in the world that was.
    pub fn last_seen(&self) -> Option<Vector> {
        Some(ours(self.seen.place()?.pose.translation))
    }

    /// Follows a node that the game has moved.
    fn put(&mut self, rigid: &mut RigidBody, place: Place, leap: f32) {
        let near = (place.pose.translation - rigid.translation()).length() <= leap;
        if rigid.is_kinematic() && near && self.footing.is_none() {
            rigid.set_next_kinematic_position(place.pose);
        } else {
            if let Some(footing) =
                self.footing.as_mut().filter(|_| place.pose.translation != rigid.translation())
            {
                footing.ride = None;
            }
            rigid.set_position(place.pose, true);
        }
        (self.rotation, self.body.asleep) = (place.pose.rotation, false);
    }

    /// Sends a kinematic body on by its velocity.
    fn drive(&mut self, rigid: &mut RigidBody, dt: f32) {
        if rigid.is_kinematic() && self.footing.is_none() {
            let Pose { translation, mut rotation, .. } = *rigid.next_position();
            let step = raw(tamed(self.body.velocity, LARGEST)) * dt;
            let turn = our_spin(raw_spin(self.body.angular_velocity, LARGEST)) * dt;
            if turn != NO_SPIN {
                rotation = turned(rotation, turn);
            }
            rigid.set_next_kinematic_position(Pose::from_parts(translation + step, rotation));
            self.driven = true;
        }
    }

    #[inline(always)]
    fn write(
        &mut self,
        transform: &mut Transform,
        body: &mut Body,
        rigid: &RigidBody,
        parent: Option<WorldTransform>,
    ) {
        if self.body.kind == BodyKind::Dynamic {
            let motion = (ours(rigid.linvel()), our_spin(rigid.angvel()), rigid.is_sleeping());
            (body.velocity, body.angular_velocity, body.asleep) = motion;
            (self.body.velocity, self.body.angular_velocity, self.body.asleep) = motion;
        }
        let (mut position, rotation) = (ours(rigid.translation()), *rigid.rotation());
        let mut turned = std::mem::replace(&mut self.rotation, rotation) != rotation;
        let mut undo = None;
        if let (Some(parent), Seen::Child(before)) = (parent, self.seen) {
            let axes = axes_of(parent.into());
            position = *undo.insert(axes.inverse()) * (position - parent.position);
            let local = axes_of(WorldTransform::from(*transform).into());
            turned |= leading(axes * local) != leading(axes_of(before));
        }
        transform.position = position;
        if turned {
            write_rotation(transform, rotation, undo);
        }
        (self.seen, self.driven) = (Seen::root(transform), false);
    }
}

fn index_of(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

fn configure(rigid: &mut RigidBody, body: &Body) {
    let kind = match body.kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
        BodyKind::Fixed => RigidBodyType::Fixed,
    };
    rigid.set_body_type(kind, true);
    rigid.set_gravity_scale(within(body.gravity_scale, -1e4, 1e4), true);
    rigid.set_linear_damping(within(body.damping, 0.0, LARGEST));
    rigid.set_angular_damping(within(body.angular_damping, 0.0, LARGEST));
    body.lock(rigid);
    rigid.enable_ccd(body.bullet);
    tame_velocity(rigid, body.velocity, body.angular_velocity);
    // Some of those do not wake it, or leave it due to sleep again before it has gained any speed.
    if rigid.is_dynamic() {
        rigid.wake_up(true);
    }
}

fn tame_velocity(rigid: &mut RigidBody, velocity: Vector, angular: Spin) {
    rigid.set_linvel(raw(tamed(velocity, LARGEST)), true);
    rigid.set_angvel(raw_spin(angular, 1e4), true);
}
