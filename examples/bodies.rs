//! Bodies and joints: a bridge, a mill, a lamp and a stack. Click to drop a ball; Tab shows what the
//! physics sees.

use footlight::prelude::*;

const STONE: Color = Color::hex(0x39425c);
const WOOD: Color = Color::hex(0xb9814f);
const BRASS: Color = Color::hex(0xf2c14e);

#[derive(Clone, Debug, Default)]
pub struct Demo;

/// A rectangle that is both seen and felt.
fn slab(cx: &mut Context, node: Node, width: f32, height: f32, color: Color) -> NodeId {
    cx.scene.spawn(node, (Rectangle::new(width, height, color), Collider::rect(width, height)))
}

fn timber(cx: &mut Context, node: Node, width: f32, height: f32) -> NodeId {
    let node = slab(cx, node, width, height, WOOD);
    cx.scene.insert(node, Body::dynamic());
    node
}

fn ball(cx: &mut Context, at: Vec2) -> NodeId {
    let look = Shape::circle(12.0).fill(BRASS);
    let ball = (Body::dynamic(), Collider::circle(12.0).bounce(0.4), look);
    cx.scene.spawn(Node::new("ball").position(at), ball)
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.physics().debug = true;
        cx.scene.spawn(
            Node::new("sky").at(320.0, 180.0),
            Rectangle::new(640.0, 360.0, Color::hex(0x161a2b)),
        );
        slab(cx, Node::new("ground").at(320.0, 345.0), 640.0, 30.0, STONE);

        // Each plank is hinged to the one before, and the ends to the world.
        let mut before = None;
        for index in 0..9 {
            let plank =
                timber(cx, Node::new("plank").at(64.0 + index as f32 * 28.0, 220.0), 26.0, 8.0);
            cx.scene.insert(plank, Joint::hinge(before).anchor(-14.0, 0.0));
            before = Some(plank);
        }
        let hook = cx.scene.spawn(Node::new("hook").at(320.0, 190.0), ());
        cx.scene.spawn(
            Node::new("tie").child_of(before.unwrap_or_default()).at(13.0, 0.0),
            Joint::spring(hook, 30.0, 9.0, 1.0),
        );
        slab(cx, Node::new("pier").at(24.0, 273.0), 48.0, 114.0, STONE);
        ball(cx, vec2(130.0, 60.0));
        timber(cx, Node::new("crate").at(200.0, 120.0).rotation(0.3), 28.0, 28.0);

        // A collider on a child is part of the body above it.
        let mill = timber(cx, Node::new("mill").at(400.0, 270.0), 100.0, 8.0);
        slab(cx, Node::new("sail").child_of(mill), 8.0, 100.0, WOOD);
        cx.scene.insert(mill, Joint::hinge(None).motor(1.5, f32::INFINITY));

        let hook = cx.scene.spawn(Node::new("hook").at(480.0, 40.0), ());
        let lamp = ball(cx, vec2(380.0, 60.0));
        cx.scene.insert(lamp, Joint::rope(hook, 110.0));

        for row in 0..4 {
            for column in 0..4 - row {
                let x = 515.0 + column as f32 * 28.0 + row as f32 * 14.0;
                timber(cx, Node::new("crate").at(x, 318.0 - row as f32 * 24.0), 24.0, 24.0);
            }
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(MouseButton::Left) {
            ball(cx, cx.projection().to_world(cx.input.pointer()));
        }
        cx.physics().debug ^= cx.input.pressed(Key::Tab);
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Bodies").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo)
}
