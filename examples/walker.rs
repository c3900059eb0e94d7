//! A first-person character among bodies. The mouse looks, the arrows walk, Space jumps, a click throws a
//! ball, Tab shows what the physics sees, and Escape quits.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    walker: NodeId,
    eyes: NodeId,
}

/// A box that is both seen and felt.
fn block(cx: &mut Context, at: Vec3, size: Vec3, color: u32) -> NodeId {
    let look = Solid::new(Mesh::cuboid(size.x, size.y, size.z), Color::hex(color));
    let shape = Collider3::cuboid(size.x, size.y, size.z);
    cx.scene.spawn(Node::new("block"), (Transform3::new(at), look, shape))
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let sun = Transform3::at(3.0, 5.0, 2.0).looking_at(Vec3::ZERO);
        cx.scene.spawn(Node::new("sun"), (sun, Light::sun().shadows(20.0)));
        block(cx, vec3(0.0, -0.5, 0.0), vec3(200.0, 1.0, 200.0), 0x8aa870);
        for step in 0..6 {
            let height = 0.25 * (step + 1) as f32;
            block(
                cx,
                vec3(-3.5, height / 2.0, -0.6 * step as f32),
                vec3(2.0, height, 0.6),
                0xbdb5a6,
            );
        }
        for (row, column) in (0..4).flat_map(|row| (0..4 - row).map(move |column| (row, column))) {
            let at =
                vec3(1.5 + column as f32 * 0.7 + row as f32 * 0.35, 0.3 + row as f32 * 0.6, -2.0);
            let node = block(cx, at, Vec3::splat(0.6), 0xc08850);
            cx.scene.insert(node, Body3::dynamic());
        }
        let door = block(cx, vec3(-0.6, 1.1, -3.0), vec3(1.2, 2.0, 0.1), 0x4a7fb8);
        cx.scene.insert(door, Body3::dynamic().damping(0.0, 1.0));
        cx.scene.insert(door, Joint3::hinge(None, Vec3::Y).anchor(-0.6, 0.0, 0.0));

        let body = (Transform3::at(0.0, 0.9, 5.0), Character3::new(), Collider3::capsule(0.3, 1.8));
        self.walker = cx.scene.spawn(Node::new("walker"), body);
        let haze = Environment::new().fog(Environment::new().horizon, 20.0, 90.0);
        let eyes =
            (Transform3::at(0.0, 0.7, 0.0), Camera3::perspective(1.0), FirstPerson::new(), haze);
        self.eyes = cx.scene.spawn(Node::new("eyes").child_of(self.walker), eyes);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let eyes = cx.scene.get::<FirstPerson>(self.eyes).copied().unwrap_or_default();
        for walker in cx.scene.query::<&mut Character3>() {
            let jumps = cx.input.pressed(Key::Space) && walker.ground().is_some();
            let rise = if jumps { 4.5 } else { walker.velocity.y };
            walker.velocity = (eyes.along_ground(cx.input.arrows()) * 4.0).with_y(rise);
        }
        if let Some(from) =
            cx.scene.world3(self.eyes).filter(|_| cx.input.pressed(MouseButton::Left))
        {
            let mut body = Body3::dynamic().damping(0.0, 1.0);
            body.velocity = from.forward() * 14.0;
            let (look, shape) =
                (Solid::new(Mesh::ball(0.15), Color::RED), Collider3::ball(0.15).density(10.0));
            let at = Transform3::new(from.position + from.forward() * 0.6);
            cx.scene.spawn(Node::new("ball"), (at, look, body, shape, Tween::wait(20.0).despawn()));
        }
        cx.physics3().debug ^= cx.input.pressed(Key::Tab);
        if cx.input.pressed(Key::Escape) {
            cx.app.quit(0);
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Walker")
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
