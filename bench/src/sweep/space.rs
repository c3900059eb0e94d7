//! Solids, lights and picking in 3D.

use super::{Case, Stage, keep, rest};
use crate::meshes::set_stage;
use footlight::prelude::*;

pub const CASES: &[Case] = &[
    Case("cubes", 2000, |stage, cx| scatter(stage, cx, |_| cube(Color::RED)), rest),
    Case(
        "cubes-colours",
        2000,
        |stage, cx| scatter(stage, cx, |rng| cube(Color::hex(rng.range(0..1 << 24)))),
        rest,
    ),
    Case(
        "cubes-glass",
        2000,
        |stage, cx| scatter(stage, cx, |_| cube(Color::RED.with_alpha(0.5))),
        rest,
    ),
    Case(
        "billboards",
        2000,
        |stage, cx| scatter(stage, cx, |_| (cube(Color::RED), Billboard::Upright)),
        rest,
    ),
    Case("cubes-pick", 2000, |stage, cx| scatter(stage, cx, |_| cube(Color::RED)), pick),
    // The count is its triangles.
    Case("terrain-pick", 50_000, terrain, pick),
];

fn cube(color: Color) -> Solid {
    Solid::new(Mesh::cuboid(0.3, 0.3, 0.3), color)
}

fn scatter<B: Bundle>(stage: &mut Stage, cx: &mut Context, make: fn(&mut Rng) -> B) -> Result {
    set_stage(cx.scene);
    stage.fill(cx, |cx, _, _| {
        let [x, y, z] = [(); 3].map(|()| cx.rng.range(-20.0..20.0));
        cx.scene.spawn(Node::default().at3(x, y, z), make(cx.rng))
    })
}

fn terrain(stage: &mut Stage, cx: &mut Context) -> Result {
    set_stage(cx.scene);
    let side = (stage.count as u32 / 2).isqrt() + 2;
    let corner = |at: u32| {
        (uvec2(at % side, at / side).as_vec2() / side as f32 * 80.0 - 40.0)
            .extend(cx.rng.range(0.0..1.0))
    };
    let squares = (0..side * (side - 1)).filter(|at| at % side != side - 1);
    let indices = squares.flat_map(|at| [at, at + 1, at + side, at + side, at + 1, at + side + 1]);
    let mesh = Mesh::new(MeshData::new(
        Vec::from_iter((0..side * side).map(corner)),
        Vec::from_iter(indices),
    ))?;
    keep(cx.scene.spawn(Node::default(), Solid::new(mesh, Color::GREEN)))
}

fn pick(_: &mut Stage, cx: &mut Context) -> Result {
    let pixel = vec2(cx.rng.range(400.0..880.0), cx.rng.range(200.0..520.0));
    keep(cx.pick3(pixel))
}
