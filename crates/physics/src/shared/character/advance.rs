//! Moves each character after rapier's step, and passes on its pushes and its weight.
//!
//! To rapier a character is a kinematic body that is put in place and has no speed. So bodies rest
//! on it and bounce off it, and it moves them only with the force that it is allowed.

use super::room::{Face, Room};
use super::walk::{Walk, rise_over};
use super::*;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{PhysicsWorld, QueryFilter, RigidBody, RigidBodyHandle};

/// A character weighs on a body as at most this many times the body's mass, which keeps small
/// things from being shot out from under it.
const HEAVIEST: f32 = 4.0;

#[derive(Clone, Default)]
pub(crate) struct Characters {
    room: Scratch<Room>,
    /// The nodes that were characters in the last step.
    moved: Vec<NodeId>,
    /// The dynamic bodies that bear a character's weight for one step.
    stood_on: Vec<RigidBodyHandle>,
}

/// What a character's body remembers from step to step.
#[derive(Clone, Default)]
pub(crate) struct Footing {
    /// Its velocity in the last step, before anything stopped it.
    pub attempt: Vector,
    /// `None` in the air, or once the game has moved it.
    pub ride: Option<Ride>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ride {
    /// The body that it stands on, and that body's pose at the time.
    body: Option<(RigidBodyHandle, Pose)>,
    feet: Vector,
}

impl Characters {
    pub fn give_bodies(scene: &mut Scene) {
        let bare: Vec<_> = scene.read::<NodeId>().with::<Character>().without::<Body>().collect();
        bare.into_iter().for_each(|node| scene.insert(node, Body::kinematic()));
    }

    pub fn advance(
        &mut self,
        scene: &mut Scene,
        world: &mut PhysicsWorld,
        bodies: &mut Bodies,
        colliders: &Colliders,
    ) {
        for body in self.stood_on.drain(..) {
            if let Some(body) = world.bodies.get_mut(body) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        for node in self.moved.drain(..) {
            if let Some(link) = bodies.table.get_mut(node)
                && !(scene.has::<Character>(node) && link.body.kind == BodyKind::Kinematic)
            {
                link.footing = None;
            }
        }
        for (node, character) in scene.query::<(NodeId, &mut Character)>() {
            let link =
                bodies.table.get_mut(node).filter(|link| link.body.kind == BodyKind::Kinematic);
            let Some(link) = link else { continue };
            self.moved.push(node);
            let footing = link.footing.get_or_insert_default();
            let step = walk(&mut self.room.0, world, colliders, link.handle, character, footing);
            let under = footing.ride.and_then(|ride| ride.body).map(|(body, _)| body);
            self.stood_on.extend(under.filter(|&body| world.bodies[body].is_dynamic()));
            link.driven |= step != Vector::ZERO && shift(world, link.handle, step);
        }
    }
}

/// The colliders of `body` that are not sensors.
pub(crate) fn solids<'a>(
    world: &'a PhysicsWorld,
    body: &'a RigidBody,
) -> impl Iterator<Item = &'a Part> {
    body.colliders().iter().map(|&part| &world.colliders[part]).filter(|part| !part.is_sensor())
}

/// Works out one character's step.
fn walk(
    room: &mut Room,
    world: &mut PhysicsWorld,
    colliders: &Colliders,
    handle: RigidBodyHandle,
    character: &mut Character,
    footing: &mut Footing,
) -> Vector {
    let (parameters, rigid) = (world.integration_parameters, &world.bodies[handle]);
    let (dt, mass) = (parameters.dt, rigid.mass());
    let gravity = ours(world.gravity) * within(character.gravity_scale, -1e4, 1e4);
    let up = character.up.normalize_or_zero();
    let fastest = parameters.max_linear_velocity();
    let mut velocity = tamed(tamed(character.velocity, fastest) + gravity * dt, fastest);

    let Some((figure, first)) = Figure::of(world, rigid, up).zip(solids(world, rigid).next())
    else {
        *character = Character {
            velocity,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            dropping: false,
            ..*character
        };
        *footing = Footing { attempt: velocity, ride: None };
        return velocity * dt;
    };

    let ride = footing.ride.take();
    let carrier = ride.and_then(|ride| ride.body);
    let carried = ride.zip(carrier).and_then(|(ride, (body, then))| {
        let now = world.bodies.get(body)?.position();
        let step = ours(*now * then.inverse_transform_point(raw(ride.feet))) - ride.feet;
        (*now != then && step.length() <= LEAP * parameters.length_unit).then_some(step)
    });
    let carried = carried.unwrap_or_default();
    let dropped = std::mem::take(&mut character.dropping)
        && character.ground.is_some_and(|ground| ground.one_way);
    if dropped {
        // A platform on its way down would catch it again.
        velocity += up * carried.dot(up).min(0.0) / dt;
    }

    let level = libm::cosf(within(character.max_slope, 0.0, 1.5)) - 1e-4;
    let step_height = within(character.step_height, 0.0, 1e3 * GRAIN);
    let run = velocity.length() * dt;
    let reach =
        run + rise_over(run, level) + carried.length() + step_height + figure.leeway() + GRAIN;
    let filter = QueryFilter::new()
        .exclude_sensors()
        .exclude_rigid_body(handle)
        .groups(first.collision_groups());
    room.gather(world, filter, &figure, reach);

    let (ground, wall, ceiling) = Default::default();
    let mut walk = Walk {
        room,
        up,
        level,
        step_height,
        dt,
        at: Vector::ZERO,
        velocity,
        ground,
        wall,
        ceiling,
    };
    walk.slide(carried, |piece| !piece.yields && piece.body != carrier.map(|(body, _)| body));
    character.crushed = walk.get_clear();
    if dropped {
        walk.drop_through();
    }
    walk.advance(ride.is_some() && !dropped);

    let level_with = |way: Vector| if up == Vector::ZERO { way } else { way.reject_from(up) };
    let force = within(character.push_force, 0.0, f32::MAX);
    for (face, is_wall) in [(walk.wall, true), (walk.ceiling, false)] {
        let Some(face) = face else { continue };
        let Some(body) =
            room.pieces[face.piece].body.filter(|&body| world.bodies[body].is_dynamic())
        else {
            continue;
        };
        // Level, and through the centre of mass, so that a crate slides and does not tip.
        let way = if is_wall { -level_with(face.normal) } else { up };
        let (way, body) = (way.normalize_or_zero(), &mut world.bodies[body]);
        let lag = (velocity - ours(body.linvel())).dot(way);
        if lag > 0.0 {
            body.apply_impulse(raw(way * (lag * body.mass()).min(force * dt)), true);
        }
        // It keeps the speed that it has given, so a game that accelerates it can go on doing so.
        if is_wall {
            walk.velocity += way * ours(body.linvel()).dot(way).min(velocity.dot(way)).max(0.0);
        }
    }
    footing.attempt = velocity + carried / dt;
    footing.ride = walk.ground.map(|face| {
        let piece = &room.pieces[face.piece];
        let feet =
            figure.center + (walk.at - figure.stature(up)).max(piece.bounds.0).min(piece.bounds.1);
        if let Some(body) = piece.body.filter(|&body| world.bodies[body].is_dynamic()) {
            let stirs = ride.is_none() || (walk.at - carried).length() > SKIN;
            if stirs || !world.bodies[body].is_sleeping() {
                let body = &mut world.bodies[body];
                let weight = gravity * mass.min(HEAVIEST * body.mass());
                body.add_force_at_point(raw(weight), raw(feet), stirs);
            }
        }
        Ride { body: piece.body.map(|body| (body, *world.bodies[body].position())), feet }
    });

    let surface = |face: Face| {
        let piece = &room.pieces[face.piece];
        let node = colliders.owner(piece.part).node;
        Support {
            node,
            normal: face.normal,
            velocity: piece.velocity,
            one_way: piece.top.is_some(),
        }
    };
    [character.ground, character.wall, character.ceiling] =
        [walk.ground, walk.wall, walk.ceiling].map(|face| face.map(surface));
    character.velocity = walk.velocity;
    // Rounding alone must not keep it, and all that it touches, awake.
    if level_with(velocity) == Vector::ZERO
        && walk.ground.is_some()
        && walk.at.length() < 1e-3 * GRAIN
    {
        return Vector::ZERO;
    }
    walk.at
}

/// Moves a body and its colliders now, for queries and the next character to see. Returns whether
/// it has moved.
fn shift(world: &mut PhysicsWorld, handle: RigidBodyHandle, step: Vector) -> bool {
    let rigid = &mut world.bodies[handle];
    let position = ours(rigid.translation()) + step;
    if !is_near(position) {
        return false;
    }
    rigid.set_translation(raw(position), true);
    for &handle in rigid.colliders() {
        let part = &mut world.colliders[handle];
        part.set_position(
            *rigid.position() * part.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY),
        );
        let bounds =
            part.compute_collision_aabb(world.integration_parameters.prediction_distance());
        world.broad_phase.set_aabb(&world.integration_parameters, handle, bounds);
    }
    true
}
