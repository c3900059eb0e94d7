//! The scenery and the effects. Nothing here changes the rules.

use crate::VIEW;
use footlight::prelude::*;

pub const GOLD: Color = Color::hex(0xffd479);
pub const ICE: Color = Color::hex(0xa8e6ff);

/// A smoothly scaled picture. For pixel art, leave the filter out.
pub fn sprite(cx: &mut Context, path: &str) -> Sprite {
    Sprite::new(cx.assets.load(path)).filter(Filter::Linear)
}

/// Spawns a camera, the sky and the hills.
pub fn landscape(cx: &mut Context) {
    let camera = Camera::new().snap(false);
    cx.scene.spawn(Node::new("camera"), camera);
    let sky = sprite(cx, "sky.png");
    cx.scene.spawn(Node::new("sky").scale(4.0, 4.0), sky);
    let twinkles = Particles::stream(25.0)
        .area(Area::Rect(VIEW.x, 320.0))
        .speed(0.0..1.0)
        .life(2.0..5.0)
        .sizes([0.0, 3.0, 0.0])
        .warm();
    let node = Node::new("twinkles").at(0.0, -200.0);
    cx.scene.spawn(node, twinkles);
    let sun = sprite(cx, "sun.png");
    cx.scene.spawn(Node::new("sun").at(370.0, 90.0), sun);

    // Nearer hills pass sooner, which gives them depth.
    for (path, y, seconds) in [
        ("hills-far.png", 230.0, 120.0),
        ("hills-middle.png", 280.0, 45.0),
        ("hills-near.png", 290.0, 18.0),
    ] {
        let hills = TiledSprite::new(cx.assets.load(path)).filter(Filter::Linear);
        let scroll = Tween::move_by(vec2(-VIEW.x, 0.0), seconds).forever();
        let node = Node::new("hills").at(0.0, y);
        cx.scene.spawn(node, (hills.endless_x(), scroll));
    }
}

/// Spawns a node to steer, whose child is the picture and bobs on its own.
pub fn balloon(cx: &mut Context) -> NodeId {
    let node = Node::new("balloon").at(-390.0, 60.0).z(1.0);
    let balloon = cx.scene.spawn(node, ());
    let bob = Tween::move_by(vec2(0.0, 10.0), 1.3).ease(Ease::InOutSine);
    let picture = sprite(cx, "balloon.png");
    let body = Node::new("body").child_of(balloon).scale(0.5, 0.5);
    cx.scene.spawn(body, (picture, bob.yoyo().forever()));
    balloon
}

/// Pops `node` in a shower of sparks, and then removes it.
pub fn pop(cx: &mut Context, node: NodeId, position: Vec2, color: Color) {
    let sparks = Particles::burst(36)
        .speed(80.0..420.0)
        .drag(3.0)
        .life(0.4..0.9)
        .colors([Color::WHITE, color, color])
        .sizes([10.0, 0.0]);
    let shower = Node::new("sparks").position(position).z(2.0);
    cx.scene.spawn(shower, sparks);
    let swell = Tween::scale_to(Vec2::ONE, 0.2).with(Tween::fade_to(0.0, 0.2));
    cx.scene.insert(node, swell.despawn());
}
