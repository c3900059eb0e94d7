//! Built-in and hand-made meshes, materials and lights. Drag to orbit, and point at a solid to pick it.

use footlight::Pixels;
use footlight::prelude::*;
use std::f32::consts::TAU;

#[derive(Clone, Debug, Default)]
pub struct Demo;

/// Four triangles that meet at a point.
fn pyramid() -> Result<Mesh> {
    let base =
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, z)| vec3(x, -1.0, z) * 0.6);
    let corners = [&base[..], &[Vec3::Y * 0.6]].concat();
    Ok(Mesh::new(MeshData::new(corners, [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]))?)
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let orbit = Orbit::new(Vec3::Y * 0.3, 9.0).angles(0.3, 0.45).steered();
        cx.scene.spawn(
            Node::new("camera"),
            (Camera3::new(), orbit, Environment::new().background(Color::hex(0x28304a))),
        );
        let sun = Transform3::at(-3.0, 5.0, 2.0).looking_at(Vec3::ZERO);
        cx.scene.spawn(Node::new("sun"), (sun, Light::sun().shadows(16.0)));
        let floor = Solid::new(Mesh::cylinder(4.4, 0.2), Color::hex(0xcfc6b4));
        cx.scene.spawn(Node::new("floor"), (Transform3::at(0.0, -0.1, 0.0), floor));

        let paint = |hex| Material3::new(Color::hex(hex));
        let solids = [
            (Mesh::ball(0.6), paint(0xffd27a).metallic(1.0).roughness(0.2)),
            (Mesh::cuboid(1.0, 1.2, 1.0), paint(0xd9534a)),
            (Mesh::cone(0.6, 1.2), paint(0x4a9fd9).roughness(0.2)),
            (pyramid()?, paint(0xe8a33c)),
            (Mesh::capsule(0.4, 1.2), paint(0x5cb85c)),
            (Mesh::torus(0.5, 0.2), paint(0xb07cd9).emissive(Color::hex(0xb07cd9), 0.4)),
            (Mesh::cylinder(0.5, 1.2), Material3::new(Color::hex(0x80e0ff).with_alpha(0.5))),
        ];
        for (index, (mesh, material)) in solids.into_iter().enumerate() {
            let place = Quat::from_rotation_y(TAU * index as f32 / 7.0) * vec3(0.0, 0.6, 3.0);
            cx.scene
                .spawn(Node::new("solid"), (Transform3::new(place), Solid::new(mesh, material)));
        }

        // A picture that faces the camera, with a light in it.
        let glow = Pixels::from_fn(32, 32, |x, y| {
            let edge = (vec2(x as f32, y as f32) - 15.5).length() / 16.0;
            Color::hex(0xff8030).with_alpha((2.0 - 2.0 * edge).clamp(0.0, 1.0))
        });
        let glow =
            Material3::textured(Handle::new("glow", Image::new(glow))).unlit().alpha(Alpha::Blend);
        let (spark, light) =
            (Solid::new(Mesh::quad(0.6, 0.6), glow), Light::point().intensity(3.0));
        let bob = Tween::move_by3(Vec3::Y, 1.5).ease(Ease::InOutSine).yoyo().forever();
        let parts = (
            Transform3::at(0.0, 0.6, 0.0),
            spark,
            Billboard::Facing,
            light.color(Color::hex(0xff8030)),
            bob,
        );
        cx.scene.spawn(Node::new("spark"), parts);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(picked) = cx.pick3(cx.input.pointer()) {
            cx.debug_line(picked.point, picked.point + picked.normal * 0.6, Color::BLACK);
            cx.debug_ball(picked.point, 0.08, Color::BLACK);
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Solids")
}

fn main() -> ExitCode {
    game().run(Demo)
}
