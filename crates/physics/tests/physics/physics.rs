//! Bodies, colliders, joints and characters in a running game.

mod bad_numbers;
mod bodies;
mod characters;
mod contacts;
mod joints;
mod queries;
mod tiles;

use crate::stage::{Stage, image, stage};
use footlight::prelude::*;

type Lab = crate::lab::Lab<Contact>;

impl Lab {
    /// With a wide floor whose top is at y = 100.
    fn with_floor() -> Self {
        let mut lab = Self::new();
        lab.spawn(Node::new("floor").at(0.0, 120.0), Collider::rect(4000.0, 40.0));
        lab
    }

    fn set_gravity(&mut self, gravity: Vec2) {
        self.act(move |cx| cx.state.get_or_default::<Physics>().gravity = gravity);
    }

    /// A map of 16-pixel cells from rows of `#`, `-`, `/` and `\`.
    fn spawn_map(&mut self, node: Node, rows: &[&str]) -> NodeId {
        let mut map = TileMap::new(image(16, 16, |_, _| Color::BLACK), 16, 16);
        for (y, row) in rows.iter().enumerate() {
            let tiles = row.chars().map(|tile| Tile::new(" #-/\\".find(tile).unwrap() as u32));
            map.tiles.set_row(ivec2(0, y as i32), &tiles.collect::<Vec<_>>());
        }
        self.spawn(
            node,
            (map, Collider::tiles(TileShapes::new().solid([1]).one_way([2]).slopes(3, 4))),
        )
    }

    fn physics(&self) -> &Physics {
        self.game.state::<Stage, Physics>().unwrap()
    }

    fn at(&self, node: NodeId) -> Vec2 {
        self.scene().world(node).unwrap().position
    }
}

/// A dynamic square of 16 pixels.
fn block() -> (Body, Collider) {
    (Body::dynamic(), Collider::rect(16.0, 16.0))
}

fn at(x: f32, y: f32) -> Node {
    Node::default().at(x, y)
}

#[track_caller]
fn assert_near(found: Vec2, wanted: Vec2, within: f32) {
    assert!(found.abs_diff_eq(wanted, within), "{found} is not within {within} of {wanted}");
}
