//! Moves the characters after rapier's step, in an order that does not depend on how they were spawned.
//!
//! To rapier a character is a kinematic body that is put in place and has no speed. So bodies rest
//! on it and bounce off it, and it moves them only with the force that it is allowed.

use super::room::Room;
use super::stride::{Stride, bearers};
use super::*;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{PhysicsWorld, RigidBodyHandle};

#[derive(Clone, Default, Describe)]
pub(crate) struct Characters {
    #[describe(skip)]
    room: Scratch<Room>,
    /// The characters of the last step, in the order that they moved in.
    turns: Vec<Turn>,
    /// The dynamic bodies that bear a character's weight for one step.
    stood_on: Vec<RigidBodyHandle>,
}

#[derive(Clone, Describe)]
struct Turn {
    node: NodeId,
    handle: RigidBodyHandle,
    /// How many characters it stands on top of.
    tier: usize,
    /// How far along its own velocity it is.
    lead: f32,
    start: Vector,
    velocity: Vector,
    /// How far it has moved in this step.
    step: Vector,
}

impl Characters {
    pub fn give_bodies(scene: &mut Scene) {
        let bare: Vec<_> = scene.read::<NodeId>().with::<Character>().without::<Body>().collect();
        bare.into_iter().for_each(|node| scene.insert(node, Body::kinematic()));
    }

    /// The bodies that were moved by the last `advance`, and how far.
    pub fn steps(&self) -> impl Iterator<Item = (RigidBodyHandle, Vector)> {
        self.turns.iter().map(|turn| (turn.handle, turn.step)).filter(|it| it.1 != Vector::ZERO)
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
        self.line_up(scene, world, bodies);
        if self.turns.is_empty() {
            return;
        }
        let farthest = farthest_kinematic_step(world);
        // All are carried before any walks, so that those on one lift meet as they would on the ground.
        let crowded = self.turns.len() > 1;
        for walks in [false, true].into_iter().filter(|&walks| walks || crowded) {
            for turn in &mut self.turns {
                let footing = bodies.table.get_mut(turn.node).and_then(|link| link.footing.take());
                let (Some(mut footing), Some(character)) = (footing, scene.get_mut(turn.node))
                else {
                    continue;
                };
                let Turn { node, handle, step: gone, .. } = *turn;
                let stride = Stride { world, bodies, colliders, node, handle, gone, farthest };
                let step = match walks {
                    true => stride.walk(&mut self.room.0, character, &mut footing),
                    false => stride.carry(&mut self.room.0, character, &mut footing),
                };
                let under = footing.carrier().filter(|_| walks);
                self.stood_on.extend(under.filter(|&body| world.bodies[body].is_dynamic()));
                let moved = step != Vector::ZERO && shift(world, handle, step);
                turn.step += if moved { step } else { Vector::ZERO };
                if let Some(link) = bodies.table.get_mut(node) {
                    (link.footing, link.driven) = (Some(footing), link.driven || moved);
                }
            }
        }
    }

    /// Puts each character after those that it stands on, and otherwise after those that it is following.
    fn line_up(&mut self, scene: &Scene, world: &PhysicsWorld, bodies: &mut Bodies) {
        for Turn { node, .. } in self.turns.drain(..) {
            if let Some(link) = bodies.table.get_mut(node)
                && !(scene.has::<Character>(node) && link.body.kind == BodyKind::Kinematic)
            {
                link.footing = None;
            }
        }
        for (node, character) in scene.read::<(NodeId, &Character)>() {
            let link =
                bodies.table.get_mut(node).filter(|link| link.body.kind == BodyKind::Kinematic);
            let Some(link) = link else { continue };
            link.footing.get_or_insert_default();
            let (handle, start) = (link.handle, ours(world.bodies[link.handle].translation()));
            let velocity = tamed(character.velocity, LARGEST);
            let (tier, lead) =
                (bearers(bodies, node).count(), start.dot(velocity.normalize_or_zero()));
            self.turns.push(Turn { node, handle, tier, lead, start, velocity, step: Vector::ZERO });
        }
        self.turns.sort_by(|a, b| {
            let key = |turn: &Turn| {
                (turn.tier, -turn.lead, turn.start.to_array(), turn.velocity.to_array())
            };
            key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
    }
}

/// The farthest that any kinematic body has gone in this step, apart from jumps.
fn farthest_kinematic_step(world: &PhysicsWorld) -> f32 {
    let bodies = world.islands.active_bodies().map(|body| &world.bodies[body]);
    let speeds = bodies.filter(|body| body.is_kinematic()).map(|body| body.linvel().length());
    let parameters = &world.integration_parameters;
    speeds.fold(0.0, f32::max).min(parameters.max_linear_velocity()) * parameters.dt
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
