//! `bodies` and `bodies-rapier`: squares and balls that fall into a bin.
//!
//! The second steps the same pile with the same parameters in rapier alone, on a screen with no
//! nodes, so the difference is what the engine's physics adds.

use crate::bodies::Numbers;
use crate::verify;
use footlight::prelude::*;
use rapier2d::prelude as rapier;
use std::cell::RefCell;
use std::rc::Rc;

/// Half the side of a square, and the radius of a ball.
const HALF: f32 = 8.0;
const SPACING: f32 = 20.0;
/// Half the thickness of the bin, whose floor is at y = 0 and whose left wall is at x = 0.
const WALL: f32 = 50.0;

pub fn run(game: Game, count: usize, engine: bool) -> ExitCode {
    let pile = Pile { count, columns: (count * 3).isqrt() };
    if engine { game.run(Nodes(pile)) } else { game.run(Alone(pile, Rc::default())) }
}

#[derive(Clone, Copy, Debug)]
struct Pile {
    count: usize,
    columns: usize,
}

impl Pile {
    fn width(self) -> f32 {
        (self.columns + 1) as f32 * SPACING
    }

    /// The centre and half the size of each side of the bin.
    fn walls(self) -> [(Vec2, Vec2); 3] {
        let (width, height) = (self.width(), self.width() * 2.0);
        let side = |x: f32| (vec2(x, -height), vec2(WALL, height));
        [(vec2(width / 2.0, WALL), vec2(width, WALL)), side(-WALL), side(width + WALL)]
    }

    /// Where each body starts, and whether it is a ball.
    fn bodies(self) -> impl Iterator<Item = (Vec2, bool)> {
        let mut numbers = Numbers::START;
        (0..self.count).map(move |index| {
            let (column, row) = (index % self.columns, index / self.columns);
            let x = column as f32 + [0.75, 1.25][row % 2];
            let at = vec2(x * SPACING + numbers.between(-1.5, 1.5), -((row + 1) as f32) * SPACING);
            (at, numbers.between(0.0, 1.0) < 0.5)
        })
    }

    fn check(self, ends: impl Iterator<Item = Vec2>, seconds: f32) -> Result {
        let ends: Vec<_> = ends.collect();
        let inside = |at: &Vec2| at.x > 0.0 && at.x < self.width() && at.y < 0.0;
        verify(ends.len() == self.count && ends.iter().all(inside), "a body left the bin")?;
        let height = |sum: f32, at: Vec2| sum - at.y / self.count as f32;
        let before = self.bodies().map(|(at, _)| at).fold(0.0, height);
        let after = ends.into_iter().fold(0.0, height);
        verify(
            before - after > (400.0 * seconds * seconds).min(before * 0.15),
            "they did not fall",
        )?;
        // Packed with no gaps, they would be 0.57 times as high.
        verify(after > (before - SPACING) * 0.5, "they sank into each other")
    }
}

#[derive(Clone, Debug)]
struct Nodes(Pile);

impl Screen for Nodes {
    fn init(&mut self, cx: &mut Context) -> Result {
        for (at, half) in self.0.walls() {
            cx.scene
                .spawn(Node::new("wall").position(at), Collider::rect(half.x * 2.0, half.y * 2.0));
        }
        for (at, round) in self.0.bodies() {
            let shape =
                if round { Collider::circle(HALF) } else { Collider::rect(HALF * 2.0, HALF * 2.0) };
            cx.scene.spawn(Node::default().position(at), (Body::dynamic(), shape));
        }
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let bodies = cx.scene.read::<&Transform>().with::<Body>();
        self.0.check(bodies.map(|transform| transform.position), cx.time.elapsed())
    }
}

#[derive(Clone)]
struct Alone(Pile, Rc<RefCell<rapier::PhysicsWorld>>);

impl Screen for Alone {
    fn init(&mut self, cx: &mut Context) -> Result {
        let (mut world, ours) = (self.1.borrow_mut(), Physics::default());
        let raw = |at: Vec2| rapier::Vector::new(at.x, at.y);
        world.gravity = raw(ours.gravity);
        world.integration_parameters.dt = cx.time.dt;
        world.integration_parameters.length_unit = ours.unit;
        world.integration_parameters.num_solver_iterations = ours.substeps as usize;
        world.integration_parameters.normalized_allowed_linear_error = 1.0 / 1024.0;
        for (at, half) in self.0.walls() {
            world.insert_collider(
                rapier::ColliderBuilder::cuboid(half.x, half.y).translation(raw(at)),
                None,
            );
        }
        for (at, round) in self.0.bodies() {
            let shape = match round {
                true => rapier::ColliderBuilder::ball(HALF),
                false => rapier::ColliderBuilder::cuboid(HALF, HALF),
            };
            world.insert(rapier::RigidBodyBuilder::dynamic().translation(raw(at)), shape);
        }
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.1.borrow_mut().step();
        Ok(())
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let world = self.1.borrow();
        let ends = world.bodies.iter().map(|(_, body)| body.translation().to_array().into());
        self.0.check(ends, cx.time.elapsed())
    }
}

impl std::fmt::Debug for Alone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
