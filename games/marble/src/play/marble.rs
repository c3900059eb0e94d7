//! The marble, and how it handles.

use crate::Tally;
use footlight::prelude::*;

pub const RADIUS: f32 = 0.4;
/// Metres a second squared. A rolling ball gains five sevenths of it.
const PUSH: f32 = 15.0;
/// How far under its last checkpoint it counts as lost.
const DEPTH: f32 = 11.0;

#[derive(Clone, Debug, Describe)]
pub struct Marble {
    /// Where it comes back after a fall.
    pub home: Vec3,
}

pub fn spawn(cx: &mut Context, home: Vec3) -> NodeId {
    let glass = Material3::textured(cx.assets.load("marble.png")).roughness(0.12);
    let (body, look) = (Body3::dynamic().damping(0.3, 3.5), Solid::new(Mesh::ball(RADIUS), glass));
    let shape = Collider3::ball(RADIUS).friction(1.5).bounce(0.25);
    cx.scene.spawn(Node::new("marble").position3(home), (Marble { home }, look, body, shape))
}

pub fn roll(cx: &mut Context) {
    let stick = cx.input.vector("roll_x", "roll_y");
    let finished = cx.state.get_or_default::<Tally>().finished;
    for body in cx.scene.query::<&mut Body3>().with::<Marble>() {
        if finished {
            body.damping = 2.5;
        } else if stick != Vec2::ZERO {
            body.apply_force(vec3(stick.x, 0.0, stick.y) * PUSH * body.mass());
        }
    }
}

/// Drops a fallen marble back at its last checkpoint.
pub fn rescue(cx: &mut Context) -> Result {
    let (node, at, &Marble { home }, body) =
        cx.scene.single::<(NodeId, &Transform3, &Marble, &mut Body3)>()?;
    if at.position.y < home.y - DEPTH {
        (body.velocity, body.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
        cx.scene.teleport3(node, home + Vec3::Y);
        cx.scene.single::<&mut Follow3>()?.cut();
        cx.state.get_or_default::<Tally>().falls += 1;
        cx.audio().play("sound/fall.ogg");
        cx.rumble.play(0, 0.5, 0.2);
    }
    Ok(())
}
