//! Bodies, colliders, joints and characters in a running game.

mod bad_numbers;
mod bodies;
mod characters;
mod contacts;
mod joints;
mod queries;
mod tiles;

use crate::stage::{Stage, game, image, stage};
use footlight::Bundle;
use footlight::prelude::*;
use footlight::testing::Harness;
use std::cell::RefCell;
use std::rc::Rc;

type Job = Box<dyn FnOnce(&mut Context)>;

/// A game whose screen a test can reach into between ticks.
struct Lab {
    game: Harness,
    job: Rc<RefCell<Option<Job>>>,
    heard: Rc<RefCell<Vec<Contact>>>,
}

impl Lab {
    fn new() -> Self {
        let (job, heard) =
            (Rc::<RefCell<Option<Job>>>::default(), Rc::<RefCell<Vec<_>>>::default());
        let (next, log) = (job.clone(), heard.clone());
        let screen = stage(|_| {}).updating(move |cx| {
            log.borrow_mut().extend(cx.events.read::<Contact>());
            next.take().into_iter().for_each(|job| job(cx));
        });
        Self { game: game(320, 240).test(screen), job, heard }
    }

    /// With a wide floor whose top is at y = 100.
    fn with_floor() -> Self {
        let mut lab = Self::new();
        lab.spawn(Node::new("floor").at(0.0, 120.0), Collider::rect(4000.0, 40.0));
        lab
    }

    /// Runs one tick, with `job` as the screen's `update`.
    fn act<T: 'static>(&mut self, job: impl FnOnce(&mut Context) -> T + 'static) -> T {
        let result = Rc::new(RefCell::new(None));
        let place = result.clone();
        self.job.replace(Some(Box::new(move |cx| drop(place.replace(Some(job(cx)))))));
        self.game.step(1);
        result.take().unwrap()
    }

    fn spawn(&mut self, node: Node, components: impl Bundle + 'static) -> NodeId {
        self.act(|cx| cx.scene.spawn(node, components))
    }

    fn edit<T: footlight::Component>(&mut self, node: NodeId, edit: impl FnOnce(&mut T) + 'static) {
        self.act(move |cx| edit(cx.scene.get_mut(node).unwrap()));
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

    fn step(&mut self, ticks: u64) -> &mut Self {
        self.game.step(ticks);
        self
    }

    fn scene(&self) -> &Scene {
        self.game.scene::<Stage>()
    }

    fn physics(&self) -> &Physics {
        self.game.state::<Stage, Physics>().unwrap()
    }

    fn get<T: footlight::Component>(&self, node: NodeId) -> &T {
        self.scene().get(node).unwrap()
    }

    fn at(&self, node: NodeId) -> Vec2 {
        self.scene().world(node).unwrap().position
    }

    fn contacts(&mut self) -> Vec<Contact> {
        self.heard.take()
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
