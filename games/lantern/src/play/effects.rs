//! Smoke, sparks, light and jolts. None of it changes how the game goes.

use crate::look;
use footlight::prelude::*;

/// The z of what shows over the actors and the trees.
pub const OVERHEAD: f32 = 3.0;

/// Spawns a clip that is shown once, in the sheet of the same name.
pub fn flourish(cx: &mut Context, node: Node, clip: &str) {
    let animation = Animation::new(look::sheet(cx, clip), clip).once();
    cx.scene.spawn(node, (animation, Fleeting));
}

#[derive(Clone, Debug)]
struct Fleeting;

pub fn clear_away(cx: &mut Context) {
    for (node, animation) in cx.scene.query::<(NodeId, &Animation)>().with::<Fleeting>() {
        if animation.is_finished() {
            cx.commands.despawn(node);
        }
    }
}

/// The smoke that something leaves when it goes.
pub fn puff(cx: &mut Context, position: Vec2) {
    flourish(cx, Node::new("puff").position(position).z(OVERHEAD), "puff");
}

pub fn sparks(cx: &mut Context, position: Vec2, count: u32) {
    let sparks = Particles::burst(count).speed(30.0..90.0).drag(4.0).life(0.25..0.6);
    let sparks = sparks.colors([look::CREAM, look::AMBER, look::CRIMSON]).sizes([2.0, 1.0]);
    cx.scene.spawn(Node::new("sparks").position(position - vec2(0.0, 5.0)).z(OVERHEAD), sparks);
}

/// Gives `owner` a pool of warm light that wavers. `strength` is from 0 to 1.
pub fn light(cx: &mut Context, owner: NodeId, scale: f32, strength: f32) {
    let glow = Sprite::new(cx.assets.load("glow.png")).blend(Blend::Add);
    let waver = Tween::fade_to(strength * 0.8, cx.cosmetic_rng.range(0.4..0.7)).yoyo().forever();
    let node = Node::new("light").child_of(owner).at(0.0, -4.0).scale(scale, scale).z(-0.5);
    cx.scene.spawn(node, (glow, Opacity(strength), waver));
}

/// Shakes the view and the gamepad. `strength` is from 0 to 1.
pub fn jolt(cx: &mut Context, strength: f32, seconds: f32) {
    cx.rumble.play(0, strength, seconds);
    for camera in cx.scene.query::<&mut Camera>() {
        camera.shake(strength * 4.0, seconds);
    }
}
