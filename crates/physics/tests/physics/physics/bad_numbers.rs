//! Numbers that make no sense.

use super::*;

const ODD: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 0.0, -0.0, 1e-30, -5.0, 1e6, 0.02];

struct Dice(fastrand::Rng);

impl Dice {
    fn number(&mut self) -> f32 {
        if self.0.u8(..8) == 0 {
            ODD[self.0.usize(..ODD.len())]
        } else {
            self.0.i32(-4..12) as f32 * 4.0
        }
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(), self.number())
    }

    fn collider(&mut self) -> Collider {
        let points: Vec<_> = (0..self.0.u8(..9)).map(|_| self.point()).collect();
        let mut collider = match self.0.u8(..6) {
            0 => Collider::rect(self.number(), self.number()),
            1 => Collider::circle(self.number()),
            2 => Collider::capsule(self.number(), self.number()),
            3 => Collider::line(points),
            4 => Collider::polygon(points),
            _ => Collider::tiles(
                TileShapes::all_solid().polygon(1, points.into_iter().map(|at| at / 32.0)),
            ),
        };
        (collider.offset, collider.one_way, collider.sensor) =
            (self.point(), self.0.u8(..5) == 0, self.0.u8(..5) == 0);
        collider
            .friction(self.number())
            .bounce(self.number())
            .density(self.number())
            .layers(2)
            .mask(2)
    }

    fn meddle(&mut self, scene: &mut Scene, nodes: &[NodeId]) {
        let [node, other] = [0; 2].map(|_| nodes[self.0.usize(..nodes.len())]);
        match self.0.u8(..10) {
            0..3 => scene.insert(node, self.collider()),
            3 | 4 => {
                let mut body =
                    [Body::dynamic(), Body::dynamic().bullet(), Body::kinematic(), Body::fixed()]
                        [self.0.usize(..4)];
                body.apply_impulse_at(self.point(), self.point());
                body.apply_force(self.point());
                (body.velocity, body.angular_velocity) = (self.point(), self.number());
                scene.insert(
                    node,
                    body.gravity_scale(self.number()).damping(self.number(), self.number()),
                );
            }
            5 => {
                let joints = [
                    Joint::fixed(other),
                    Joint::hinge(other),
                    Joint::slider(other, self.point()),
                    Joint::rope(other, self.number()),
                    Joint::spring(other, self.number(), self.number(), self.number()),
                ];
                let joint = joints[self.0.usize(..5)].anchor(self.number(), self.number());
                scene.insert(
                    node,
                    joint.limits(self.number(), self.number()).motor(self.number(), self.number()),
                );
            }
            6 => {
                let mut character =
                    Character::new().max_slope(self.number()).step_height(self.number());
                (character.velocity, character.up) = (self.point(), self.point());
                scene
                    .insert(node, character.push_force(self.number()).gravity_scale(self.number()));
            }
            7 => drop(scene.reparent(node, self.0.bool().then_some(other), Keep::Local)),
            8 => scene.set_enabled(node, self.0.u8(..4) > 0),
            _ => {
                let scale = if self.0.bool() { Vec2::ONE } else { self.point() / 16.0 };
                scene.insert(
                    node,
                    Transform { position: self.point(), rotation: self.number(), scale, z: 0.0 },
                );
            }
        }
    }
}

#[test]
fn no_number_panics_or_disturbs_a_sound_body() {
    for seed in 0..12 {
        let mut lab = Lab::with_floor();
        let bystander = lab.spawn(at(0.0, 92.0), block());
        let mut map = TileMap::new(image(1, 1, |_, _| Color::BLACK), 16, 16);
        map.tiles.set_row(IVec2::ZERO, &[1, 1, 2].map(Tile::new));
        let nodes = [0; 8].map(|_| lab.spawn(Node::default().hidden(), map.clone()));
        let mut dice = Dice(fastrand::Rng::with_seed(seed));
        for _ in 0..150 {
            let mut fork = Dice(dice.0.fork());
            lab.act(move |cx| fork.meddle(cx.scene, &nodes));
            let (physics, shape, place) =
                (lab.physics(), dice.collider(), Transform::new(dice.point()));
            physics.cast_ray(dice.point(), dice.point(), Targets::ALL);
            physics.cast_shape(&shape, place, dice.point(), Targets::ALL);
            physics.overlapping(&shape, place, Targets::ALL);
            physics.at_point(dice.point(), Targets::ALL);
        }
        assert_near(lab.at(bystander), vec2(0.0, 92.0), 0.2);
    }
}

#[test]
fn a_body_comes_back_when_its_numbers_are_mended() {
    let mut lab = Lab::with_floor();
    let block = lab.spawn(
        at(f32::NAN, 0.0),
        (Body::dynamic().velocity(f32::NAN, 0.0), Collider::rect(0.0, 16.0)),
    );
    lab.step(5).act(move |cx| {
        cx.scene.teleport(block, Vec2::ZERO);
        cx.scene.insert(block, Collider::rect(16.0, 16.0));
    });
    assert_near(lab.step(100).at(block), vec2(0.0, 92.0), 0.2);
}
