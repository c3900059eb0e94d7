//! Smoke, sparks, light and jolts. None of it changes how the game goes.

use crate::look;
use footlight::prelude::*;

/// The z of what shows over the actors and the trees.
pub const OVERHEAD: f32 = 3.0;
/// What only the camera of [`darken`] sees.
const LIGHTS: Layers = Layers::only(1);

/// Spawns a clip that is shown once, in the sheet of the same name.
pub fn flourish(cx: &mut Context, node: Node, clip: &str) {
    let animation = Animation::new(look::sheet(cx, clip), clip).once();
    cx.scene.spawn(node, (animation, Fleeting));
}

#[derive(Clone, Debug, Describe)]
struct Fleeting;

pub fn clear_away(cx: &mut Context) {
    for (node, animation) in cx.scene.query::<(NodeId, &Animation)>().with::<Fleeting>() {
        if animation.is_finished() {
            cx.commands.despawn(node);
        }
    }
}

pub fn play(scene: &mut Scene, node: NodeId, clip: &str) {
    if let Some(animation) = scene.get_mut::<Animation>(node) {
        animation.play(clip);
    }
}

/// The smoke that something leaves when it goes.
pub fn puff(cx: &mut Context, position: Vec2) {
    flourish(cx, Node::new("puff").position(position).z(OVERHEAD), "puff");
}

/// Despawns `node` in a puff of smoke.
pub fn vanish(cx: &mut Context, node: NodeId) {
    if let Some(world) = cx.scene.world(node) {
        puff(cx, world.position);
    }
    cx.scene.despawn(node);
}

pub fn sparks(cx: &mut Context, position: Vec2, count: u32) {
    let node = Node::new("sparks").position(position - vec2(0.0, 5.0)).z(OVERHEAD);
    cx.scene.spawn(node, look::sparks(count));
}

/// Gives `owner` a pool of warm light that wavers. `strength` is from 0 to 1.
pub fn light(cx: &mut Context, owner: NodeId, scale: f32, strength: f32) {
    let glow = Sprite::new(cx.assets.load("glow.png")).blend(Blend::Add);
    let waver = Tween::fade_to(strength * 0.8, cx.cosmetic_rng.range(0.4..0.7)).yoyo().forever();
    let node = Node::new("light").child_of(owner).at(0.0, -4.0).scale(scale, scale).z(-0.5);
    let light = cx.scene.spawn(node, ());
    cx.scene.spawn(Node::new("glow").child_of(light), (glow, Opacity(strength), waver));
    let reach = Sprite::new(cx.assets.load("sprites/light.png"));
    cx.scene.spawn(Node::new("reach").child_of(light).scale(1.5, 1.5), (reach, LIGHTS));
}

/// Lets `camera` see only what is lit. A second camera draws the lights over `darkness`, and the
/// view is multiplied by its picture.
pub fn darken(cx: &mut Context, camera: NodeId, bounds: Rect, darkness: Color) {
    let picture = Handle::new("lights", Image::target(uvec2(336, 196)));
    let lights = Camera::new().layers(LIGHTS).background(darkness).target(picture.clone());
    let bounds = Rect::centered(bounds.center(), bounds.size() + 16.0);
    cx.scene.spawn(Node::new("lights").child_of(camera), lights.bounds(bounds));
    let veil = Sprite::new(picture).blend(Blend::Multiply);
    cx.scene.spawn(Node::new("darkness").z(2.5), (veil, Parallax::new(0.0, 0.0)));
}

/// Shakes the view and the gamepad. `strength` is from 0 to 1.
pub fn jolt(cx: &mut Context, strength: f32, seconds: f32) {
    cx.rumble.play(0, strength, seconds);
    for camera in cx.scene.query::<&mut Camera>() {
        camera.shake(strength * 4.0, seconds);
    }
}
