//! Joints: from the nodes to rapier.

use super::*;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use rapier::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxis, MotorModel, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle, RopeJointBuilder, SpringJointBuilder,
};
use std::f32::consts::TAU;
use std::mem::discriminant;

/// The most extra rounds of the solver that a motor gets.
const MOST_ROUNDS: usize = 64;

#[derive(Clone, Default, Describe)]
pub(crate) struct Joints {
    table: Table<Link>,
    /// The fixed body that stands for the world.
    ground: Option<RigidBodyHandle>,
}

#[derive(Clone, Describe)]
struct Link {
    handle: ImpulseJointHandle,
    joint: Joint,
    /// The other body, then the joint's own, so that angles and speeds are those of its own.
    bodies: [RigidBodyHandle; 2],
    frames: [Pose; 2],
}

impl Joints {
    pub fn take_in(&mut self, scene: &Scene, world: &mut PhysicsWorld, bodies: &Bodies) {
        for (node, joint) in scene.read::<(NodeId, &Joint)>() {
            let handle_of = |body: NodeId| Some(bodies.table.get(body)?.handle);
            if joint.other.is_some_and(|other| !scene.is_enabled(other)) {
                continue;
            }
            let other = match joint.other.and_then(|other| body_of(scene, other)) {
                Some(body) => handle_of(body),
                None => Some(
                    *self
                        .ground
                        .get_or_insert_with(|| world.insert_body(RigidBodyBuilder::fixed())),
                ),
            };
            let own = body_of(scene, node).and_then(handle_of);
            let Some(pair) = other.zip(own).filter(|pair| pair.0 != pair.1).map(<[_; 2]>::from)
            else {
                if body_of(scene, node).is_none() {
                    warn(
                        scene,
                        node,
                        "holds nothing, since neither it nor a node above has a body",
                    );
                } else if own.is_some() && own == other {
                    warn(scene, node, "holds nothing, since both its ends are on one body");
                }
                continue;
            };
            if let Some(link) = self.table.visit(node) {
                if link.bodies == pair && holds_alike(&link.joint, joint) {
                    if link.joint != *joint {
                        let collided = std::mem::replace(&mut link.joint, *joint).collide;
                        if collided && !joint.collide {
                            renew_contacts(world, pair[1]);
                        }
                        if let Some(made) = world.impulse_joints.get_mut(link.handle, true) {
                            made.data = describe(joint, link.frames);
                        }
                    }
                    link.help_motor(world);
                    continue;
                }
                self.table.reject();
            }
            let Some(ends) = ends(scene, node, joint) else {
                warn(
                    scene,
                    node,
                    "holds nothing, since its anchor or its axis is not a usable number",
                );
                continue;
            };
            let free = joint.kind.freedom().1.len();
            if joint.limits.is_some() && free == 0 || joint.motor.is_some() && free != 1 {
                warn(scene, node, "is of a kind that cannot use its limits or its motor");
            }
            // A kinematic body's node is already where the body is going.
            let frames =
                [0, 1].map(|end| world.bodies[pair[end]].next_position().inv_mul(&ends[end]));
            let handle = world.insert_impulse_joint(pair[0], pair[1], describe(joint, frames));
            if !joint.collide {
                renew_contacts(world, pair[1]);
            }
            let link = Link { handle, joint: *joint, bodies: pair, frames };
            link.help_motor(world);
            self.table.add(node, link);
        }
        self.table.finish(|link| {
            world.remove_impulse_joint(link.handle);
            for body in link.bodies.into_iter().filter(|_| link.joint.motor.is_some()) {
                world
                    .bodies
                    .get_mut(body)
                    .into_iter()
                    .for_each(|body| body.set_additional_pgs_iterations(0));
            }
        });
    }
}

fn warn(scene: &Scene, node: NodeId, fault: &str) {
    let tag = scene.tag(node).unwrap_or_default();
    footlight_formats::warn_once(format_args!("the joint of the node `{tag}` {fault}"));
}

impl Link {
    /// Rapier's motor turns a body about its centre of mass, and the hinge then takes most of that
    /// back. So the longer the arm, the more rounds of the solver a motor needs to lift it.
    fn help_motor(&self, world: &mut PhysicsWorld) {
        #[allow(clippy::unneeded_struct_pattern, reason = "in 3D it has an axis")]
        if self.joint.motor.is_none() || !matches!(self.joint.kind, JointKind::Hinge { .. }) {
            return;
        }
        for (handle, frame) in self.bodies.into_iter().zip(self.frames) {
            let body = &world.bodies[handle];
            let mass = body.mass_properties().local_mprops;
            let arm = (frame.translation - mass.local_com).length_squared();
            let rounds = ((2.0 * mass.mass() * arm * nimbleness(&mass)) as usize).min(MOST_ROUNDS);
            if body.is_dynamic() && body.additional_pgs_iterations() < rounds {
                world.bodies[handle].set_additional_pgs_iterations(rounds);
            }
        }
    }
}

/// Rapier reuses a contact that has not moved, without asking whether a joint now forbids it. It looks
/// afresh at a collider whose shape has been set.
pub(crate) fn renew_contacts(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    for &handle in world.bodies[body].colliders() {
        let shape = world.colliders[handle].shared_shape().clone();
        world.colliders[handle].set_shape(shape);
    }
}

/// Whether the two take hold in the same way, whatever their lengths, limits and motors.
fn holds_alike(a: &Joint, b: &Joint) -> bool {
    let same_kind =
        discriminant(&a.kind) == discriminant(&b.kind) && a.kind.axis() == b.kind.axis();
    same_kind && (a.other, a.anchor) == (b.other, b.anchor)
}

/// Where in the world the joint takes hold of each body.
fn ends(scene: &Scene, node: NodeId, joint: &Joint) -> Option<[Pose; 2]> {
    let at = world_of(scene, node)?;
    let near = at.to_world(joint.anchor);
    let far = match (joint.kind, joint.other) {
        (JointKind::Spring { .. } | JointKind::Rope { .. }, Some(other)) => {
            world_of(scene, other)?.position
        }
        _ => near,
    };
    let rotation = joint.kind.axis().map_or(Some(Rotation::IDENTITY), |axis| along(at, axis))?;
    (is_near(near) && is_near(far))
        .then(|| [far, near].map(|end| Pose::from_parts(raw(end), rotation)))
}

/// Whether the sine and cosine of `angle` are so near to an `f32` that any library gives that one.
fn is_rounded_alike(angle: f32) -> bool {
    <[f64; 2]>::from(libm::sincos(angle.into())).into_iter().all(|exact| {
        let near = exact as f32;
        (exact - f64::from(near)).abs() <= f64::from(near.abs().next_up() - near.abs()) / 8.0
    })
}

fn describe(joint: &Joint, frames: [Pose; 2]) -> GenericJoint {
    let (mut made, free) = match joint.kind {
        JointKind::Spring { length, frequency, damping } => {
            let rate = within(frequency, 1e-3, 1e3) * TAU;
            let damping = 2.0 * rate * within(damping, 0.0, 1e3);
            let spring =
                SpringJointBuilder::new(within(length, 0.0, LARGEST), rate * rate, damping);
            (spring.spring_model(MotorModel::AccelerationBased).into(), &[][..])
        }
        JointKind::Rope { length } => {
            (RopeJointBuilder::new(within(length, SMALLEST, LARGEST)).into(), &[][..])
        }
        kind => {
            let (locked, free) = kind.freedom();
            (GenericJoint::new(locked), free)
        }
    };
    made.set_local_frame1(frames[0])
        .set_local_frame2(frames[1])
        .set_contacts_enabled(joint.collide);
    if let Some((a, b)) = joint.limits {
        let [mut a, mut b] = [a, b].map(|limit| within(limit, -LARGEST, LARGEST));
        if matches!(free, [JointAxis::AngX]) {
            // Rapier takes the sine of the limits' middle from the system, which is sure to agree with
            // other systems only at 0.
            let middle = hinged(frames[0].rotation, (a + b) * 0.5);
            made.set_local_frame1(Pose::from_parts(frames[0].translation, middle));
            (a, b) = ((a - b) * 0.5, (b - a) * 0.5);
        } else if free.len() > 1 {
            // A ball joint cannot be turned so, and gets a middle close by on which they all agree.
            let nudged = (0..4096).map(|step| b + step as f32 * 1e-6);
            b = nudged.into_iter().find(|b| is_rounded_alike((a + b) * 0.25)).unwrap_or(b);
        }
        for &axis in free {
            made.set_limits(axis, [a.min(b), a.max(b)]);
        }
    }
    if let (&[axis], Some(motor)) = (free, joint.motor) {
        // So eager that only its strength holds it back.
        made.set_motor_velocity(axis, within(motor.speed, -LARGEST, LARGEST), 1e6);
        made.set_motor_max_force(axis, within(motor.strength, 0.0, f32::MAX));
    }
    made
}
