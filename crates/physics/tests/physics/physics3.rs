//! 3D bodies, colliders, joints and characters in a running game.

mod bad_numbers;
mod bodies;
mod characters;
mod joints;
mod meshes;

use crate::stage::Stage;
use footlight::Bundle;
use footlight::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

type Lab = crate::lab::Lab<Contact3>;

impl Lab {
    /// With a wide floor whose top is at y = 0.
    fn with_floor() -> Self {
        let mut lab = Self::new();
        lab.put(at(0.0, -0.5, 0.0), Collider3::cuboid(200.0, 1.0, 200.0));
        lab
    }

    fn put(&mut self, at: Transform3, components: impl Bundle + 'static) -> NodeId {
        self.place(Node::default(), at, components)
    }

    fn place(&mut self, node: Node, at: Transform3, components: impl Bundle + 'static) -> NodeId {
        self.act(move |cx| {
            let node = cx.scene.spawn(node, components);
            cx.scene.insert(node, at);
            node
        })
    }

    fn put_under(
        &mut self,
        parent: NodeId,
        at: Transform3,
        components: impl Bundle + 'static,
    ) -> NodeId {
        self.place(Node::default().child_of(parent), at, components)
    }

    fn physics(&self) -> &Physics3 {
        self.game.state::<Stage, Physics3>().unwrap()
    }

    fn at(&self, node: NodeId) -> Vec3 {
        self.scene().world3(node).unwrap().position
    }

    /// The node and the height of the first thing under a point high above.
    fn top(&self, x: f32, z: f32) -> Option<(NodeId, f32)> {
        let hit = self.physics().cast_ray(vec3(x, 20.0, z), vec3(x, -20.0, z), Targets::ALL)?;
        Some((hit.node, (hit.point.y * 1e3).round() / 1e3))
    }
}

fn at(x: f32, y: f32, z: f32) -> Transform3 {
    Transform3::at(x, y, z)
}

/// A dynamic cube of one metre.
fn block() -> (Body3, Collider3) {
    (Body3::dynamic(), Collider3::cuboid(1.0, 1.0, 1.0))
}

fn mesh(positions: impl IntoIterator<Item = Vec3>) -> Mesh {
    let mut data = MeshData::default();
    data.positions.extend(positions);
    Mesh::new(data).unwrap()
}

/// Squares of one metre from the origin towards +x and +z, with `height` at each corner.
fn terrain(across: u32, deep: u32, height: impl Fn(f32, f32) -> f32) -> Mesh {
    let cells = (0..across).flat_map(|x| (0..deep).map(move |z| uvec2(x, z)));
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(UVec2::from);
    let points = cells.flat_map(|cell| corners.map(|corner| (cell + corner).as_vec2()));
    mesh(points.map(|at| vec3(at.x, height(at.x, at.y), at.y)))
}

/// A closed, centred cube of one metre.
fn cube() -> Mesh {
    let top = terrain(1, 1, |_, _| 1.0).data().positions.clone();
    let turns = [0.0, 1.0, 2.0, 3.0].map(|quarters| Quat::from_rotation_x(quarters * FRAC_PI_2));
    let turns = turns.into_iter().chain([FRAC_PI_2, -FRAC_PI_2].map(Quat::from_rotation_z));
    mesh(turns.flat_map(|turn| top.iter().map(move |&point| (turn * (point - 0.5)).signum() * 0.5)))
}

fn solid(mesh: &Mesh) -> Solid {
    Solid::new(mesh.clone(), Color::WHITE)
}

#[track_caller]
fn assert_near(found: Vec3, wanted: Vec3, within: f32) {
    assert!(found.abs_diff_eq(wanted, within), "{found} is not within {within} of {wanted}");
}
