//! What the debug view shows, and in which colours.

use super::*;
use footlight_draw::Color;
use rapier::pipeline::PhysicsWorld;

const FIXED: Color = Color::hex(0x50e070);
const ONE_WAY_COLOR: Color = Color::hex(0x40e0e0);
const KINEMATIC: Color = Color::hex(0x6090ff);
const AWAKE: Color = Color::hex(0xff9040);
const ASLEEP: Color = Color::hex(0x9a8a80);
const SENSOR: Color = Color::hex(0xffe040);
const CHARACTER_COLOR: Color = Color::hex(0xff70d0);
pub(crate) const JOINT: Color = Color::WHITE;

pub(crate) fn color_of(world: &PhysicsWorld, part: &Part) -> Color {
    match part.parent().and_then(|body| world.bodies.get(body)) {
        _ if part.is_sensor() => SENSOR,
        _ if part.user_data & CHARACTER != 0 => CHARACTER_COLOR,
        _ if part.user_data & ONE_WAY != 0 => ONE_WAY_COLOR,
        Some(body) if body.is_kinematic() => KINEMATIC,
        Some(body) if body.is_dynamic() && body.is_sleeping() => ASLEEP,
        Some(body) if body.is_dynamic() => AWAKE,
        _ => FIXED,
    }
}

/// Where each joint takes hold of its two bodies.
pub(crate) fn joint_ends(world: &PhysicsWorld) -> impl Iterator<Item = [Vector; 2]> {
    world.impulse_joints.iter().map(|(_, joint)| {
        let ends = [
            (joint.body1(), joint.data.local_anchor1()),
            (joint.body2(), joint.data.local_anchor2()),
        ];
        ends.map(|(body, anchor)| ours(*world.bodies[body].position() * anchor))
    })
}
