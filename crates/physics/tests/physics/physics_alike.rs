//! What physics must do alike in 2D and 3D. Each test is written once, in pixels with y up. In 3D, 32 of
//! those are a metre.

mod characters;
mod contacts;
mod levels;
mod properties;
mod queries;
mod seams;
mod sleep;
mod snapshots;

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;
use footlight::testing::Harness;

const METRE: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Space {
    Flat,
    Deep,
}
use Space::{Deep, Flat};

/// Does the same to a component of either dimension, which `$it` names.
macro_rules! edit {
    ($world:expr, $node:expr, $flat:ty | $deep:ty, |$it:ident| $change:expr) => {{
        let (node, space) = ($node, $world.space);
        $world.cx(|cx| match space {
            Flat => cx.scene.get_mut::<$flat>(node).map(|$it| $change).unwrap(),
            Deep => cx.scene.get_mut::<$deep>(node).map(|$it| $change).unwrap(),
        })
    }};
}
use edit;

#[derive(Clone, Debug)]
enum Form {
    Block(Vec3),
    Ball(f32),
    /// Upright, with this radius and height.
    Pill(f32, f32),
    /// A convex outline, and its depth.
    Prism(Vec<Vec2>, f32),
    /// A line or a mesh through these points, and its depth.
    Sheet(Vec<Vec2>, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Fixed,
    Kinematic,
    Dynamic,
    Character,
}

#[derive(Clone, Debug)]
struct Thing {
    form: Form,
    at: Vec3,
    role: Role,
    velocity: Vec3,
    /// About y, in 3D.
    yaw: f32,
    sensor: bool,
    one_way: bool,
    friction: f32,
    bounce: f32,
}

impl Form {
    fn at(self, x: f32, y: f32) -> Thing {
        let (velocity, yaw, sensor, one_way, bounce) = Default::default();
        let (at, role, friction) = (vec3(x, y, 0.0), Role::Fixed, 0.5);
        Thing { form: self, at, role, velocity, yaw, sensor, one_way, friction, bounce }
    }
}

/// Deep enough to stand on.
fn slab(width: f32, height: f32) -> Form {
    Form::Block(vec3(width, height, 200.0))
}

/// Its top is at y = 0.
fn floor() -> Thing {
    slab(4000.0, 20.0).at(0.0, -10.0)
}

/// A character, 10 wide and 14 tall.
fn hero(x: f32, y: f32) -> Thing {
    Thing { role: Role::Character, ..Form::Block(vec3(10.0, 14.0, 10.0)).at(x, y) }
}

fn flat(at: Vec3) -> Vec2 {
    vec2(at.x, -at.y)
}

impl Thing {
    fn moving(self, role: Role, x: f32, y: f32) -> Self {
        Self { role, velocity: vec3(x, y, 0.0), ..self }
    }

    fn dynamic(self) -> Self {
        Self { role: Role::Dynamic, ..self }
    }

    fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    fn collider(&self) -> Collider {
        let down = |points: &[Vec2]| Vec::from_iter(points.iter().map(|it| vec2(it.x, -it.y)));
        let mut made = match &self.form {
            Form::Block(size) => Collider::rect(size.x, size.y),
            Form::Ball(radius) => Collider::circle(*radius),
            Form::Pill(radius, height) => Collider::capsule(radius * 2.0, *height),
            Form::Prism(outline, _) => Collider::polygon(down(outline)),
            Form::Sheet(points, _) => Collider::line(down(points)),
        };
        (made.sensor, made.one_way) = (self.sensor, self.one_way);
        made.friction(self.friction).bounce(self.bounce)
    }

    fn collider3(&self) -> Collider3 {
        let ends = |at: Vec2, depth: f32| [-0.5, 0.5].map(|z| at.extend(z * depth) / METRE);
        let mut made = match &self.form {
            Form::Block(size) => Collider3::cuboid(size.x / METRE, size.y / METRE, size.z / METRE),
            Form::Ball(radius) => Collider3::ball(radius / METRE),
            Form::Pill(radius, height) => Collider3::capsule(radius / METRE, height / METRE),
            Form::Prism(outline, depth) => {
                Collider3::hull(outline.iter().flat_map(|&at| ends(at, *depth)))
            }
            Form::Sheet(points, depth) => {
                let mut data = MeshData::default();
                for pair in points.windows(2) {
                    let [[a, b], [c, d]] = [ends(pair[0], *depth), ends(pair[1], *depth)];
                    data.positions.extend([a, b, d, a, d, c]);
                }
                Collider3::mesh(Mesh::new(data).unwrap())
            }
        };
        (made.sensor, made.one_way) = (self.sensor, self.one_way);
        made.friction(self.friction).bounce(self.bounce)
    }

    fn spawn(&self, cx: &mut Context, space: Space) -> NodeId {
        let (mut body, mut body3) = match self.role {
            Role::Dynamic => (Body::dynamic(), Body3::dynamic()),
            _ => (Body::kinematic(), Body3::kinematic()),
        };
        let (mut hero, mut hero3) = (Character::new(), Character3::new().step_height(4.0 / METRE));
        (body.velocity, hero.velocity) = (flat(self.velocity), flat(self.velocity));
        (body3.velocity, hero3.velocity) = (self.velocity / METRE, self.velocity / METRE);
        let place = Transform3::new(self.at / METRE).rotation(Quat::from_rotation_y(self.yaw));
        let node = match space {
            Flat => cx.scene.spawn(Node::default().position(flat(self.at)), self.collider()),
            Deep => cx.scene.spawn(Node::default(), (place, self.collider3())),
        };
        match (self.role, space) {
            (Role::Fixed, _) => {}
            (Role::Character, Flat) => cx.scene.insert(node, hero),
            (Role::Character, Deep) => cx.scene.insert(node, hero3),
            (_, Flat) => cx.scene.insert(node, body),
            (_, Deep) => cx.scene.insert(node, body3),
        }
        node
    }
}

/// A contact event of either dimension.
#[derive(Clone, Copy, Debug)]
struct Met {
    began: bool,
    nodes: [NodeId; 2],
    strength: f32,
}

struct World {
    game: Harness,
    space: Space,
}

impl World {
    fn new(space: Space) -> Self {
        Self::at_rate(space, 100)
    }

    fn at_rate(space: Space, rate: u32) -> Self {
        let screen = stage(move |cx| {
            if space == Deep {
                cx.physics3().gravity.y = -980.0 / METRE;
            }
        });
        Self { game: game(8, 8).setting("engine.tick_rate", rate).test(screen), space }
    }

    fn cx<T>(&mut self, job: impl FnOnce(&mut Context) -> T) -> T {
        self.game.in_screen(|_: &mut Stage, cx| job(cx))
    }

    fn add(&mut self, thing: Thing) -> NodeId {
        let space = self.space;
        self.cx(|cx| thing.spawn(cx, space))
    }

    fn step(&mut self, ticks: u64) -> &mut Self {
        self.game.step(ticks);
        self
    }

    fn get<T: footlight::Component>(&self, node: NodeId) -> Option<&T> {
        self.game.scene::<Stage>().get(node)
    }

    fn at(&self, node: NodeId) -> Vec3 {
        match self.space {
            Flat => flat(self.get::<Transform>(node).unwrap().position.extend(0.0)).extend(0.0),
            Deep => self.get::<Transform3>(node).unwrap().position * METRE,
        }
    }

    fn put(&mut self, node: NodeId, at: Vec3) {
        match self.space {
            Flat => self.cx(|cx| cx.scene.get_mut::<Transform>(node).unwrap().position = flat(at)),
            Deep => {
                self.cx(|cx| cx.scene.get_mut::<Transform3>(node).unwrap().position = at / METRE)
            }
        }
    }

    /// That of its character, or else of its body.
    fn velocity(&self, node: NodeId) -> Vec3 {
        let own = self.get::<Character>(node).map(|it| it.velocity);
        let own = own.or(self.get::<Body>(node).map(|it| it.velocity));
        let own3 = self.get::<Character3>(node).map(|it| it.velocity);
        let own3 = own3.or(self.get::<Body3>(node).map(|it| it.velocity));
        own.map_or_else(|| own3.unwrap() * METRE, |it| vec3(it.x, -it.y, 0.0))
    }

    fn set_velocity(&mut self, node: NodeId, velocity: Vec3) {
        self.cx(|cx| {
            if let Some(hero) = cx.scene.get_mut::<Character>(node) {
                hero.velocity = flat(velocity);
            } else if let Some(hero) = cx.scene.get_mut::<Character3>(node) {
                hero.velocity = velocity / METRE;
            } else if let Some(body) = cx.scene.get_mut::<Body>(node) {
                body.velocity = flat(velocity);
            } else {
                cx.scene.get_mut::<Body3>(node).unwrap().velocity = velocity / METRE;
            }
        });
    }

    /// Gives `node` the collider of `thing`.
    fn reshape(&mut self, node: NodeId, thing: &Thing) {
        match self.space {
            Flat => self.cx(|cx| cx.scene.insert(node, thing.collider())),
            Deep => self.cx(|cx| cx.scene.insert(node, thing.collider3())),
        }
    }

    fn ground(&self, node: NodeId) -> Option<NodeId> {
        match self.space {
            Flat => Some(self.get::<Character>(node)?.ground()?.node),
            Deep => Some(self.get::<Character3>(node)?.ground()?.node),
        }
    }

    /// The contacts that the next `update` will read.
    fn contacts(&mut self) -> Vec<Met> {
        self.cx(|cx| {
            let flat = cx.events.read::<Contact>().map(|it| (it.began, it.nodes, it.strength));
            let deep =
                cx.events.read::<Contact3>().map(|it| (it.began, it.nodes, it.strength * METRE));
            flat.chain(deep)
                .map(|(began, nodes, strength)| Met { began, nodes, strength })
                .collect()
        })
    }

    /// The contacts of the next `ticks`.
    fn listen(&mut self, ticks: u64) -> Vec<Met> {
        (0..ticks).flat_map(|_| self.step(1).contacts()).collect()
    }

    /// The solids that `thing` would overlap.
    fn overlapping(&mut self, thing: &Thing) -> Vec<NodeId> {
        let (at, at3) = (Transform::new(flat(thing.at)), Transform3::new(thing.at / METRE));
        match self.space {
            Flat => self.cx(|cx| cx.physics().overlapping(&thing.collider(), at, Targets::SOLIDS)),
            Deep => {
                self.cx(|cx| cx.physics3().overlapping(&thing.collider3(), at3, Targets::SOLIDS))
            }
        }
    }
}

/// Fails with all that a sweep of cases has found wrong.
#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(60)].join("\n")
    );
}
