//! What holds for characters that run wild in random levels. `FOOTLIGHT_SEEDS=0..1000` tries more of them.

use super::levels::{ROOM, between, level};
use super::*;
use fastrand::Rng;
use std::collections::BTreeSet;
use std::ops::Range;

const SECONDS: u32 = 4;
const HALF: Vec3 = vec3(5.0, 7.0, 5.0);

/// A level in play. Things are known by their places in `things`, whatever the order of their spawning.
struct Run {
    world: World,
    things: Vec<Thing>,
    nodes: Vec<NodeId>,
    rng: Rng,
    /// The velocity across that each character holds.
    wishes: Vec<Vec3>,
    /// The pairs whose contact has begun and not ended.
    touching: BTreeSet<[NodeId; 2]>,
}

/// What became of the things in a tick.
struct Tick {
    from: Vec<Vec3>,
    to: Vec<Vec3>,
    dropped: Vec<usize>,
    /// The pairs that were touching at any time in it.
    touched: BTreeSet<[NodeId; 2]>,
}

impl Run {
    fn new(space: Space, rate: u32, seed: u64, shuffled: bool) -> Self {
        let (mut world, mut rng) = (World::at_rate(space, rate), Rng::with_seed(seed));
        let things = level(space, &mut rng);
        let mut order = Vec::from_iter(0..things.len());
        if shuffled {
            Rng::with_seed(!seed).shuffle(&mut order);
        }
        let mut nodes = vec![NodeId::default(); things.len()];
        order.into_iter().for_each(|at| nodes[at] = world.add(things[at].clone()));
        Self {
            world,
            wishes: vec![Vec3::ZERO; things.len()],
            things,
            nodes,
            rng,
            touching: BTreeSet::new(),
        }
    }

    fn places(&self) -> Vec<Vec3> {
        self.nodes.iter().map(|&node| self.world.at(node)).collect()
    }

    fn heroes(&self) -> Range<usize> {
        self.things.len() - 3..self.things.len()
    }

    fn tick(&mut self, rate: u32) -> Tick {
        let (from, mut dropped) = (self.places(), Vec::new());
        for (at, thing) in self.things.iter().enumerate().filter(|it| it.1.role == Role::Kinematic)
        {
            let (velocity, gone) = (self.world.velocity(self.nodes[at]), from[at] - thing.at);
            if gone.dot(velocity.normalize()) > 40.0 {
                self.world.set_velocity(self.nodes[at], -velocity);
            }
        }
        for at in self.heroes() {
            let (node, rng) = (self.nodes[at], &mut self.rng);
            let mut rise = self.world.velocity(node).y;
            if rng.u32(..rate) < 4 {
                let speed = [0.0, 30.0, 150.0, 300.0, 900.0][rng.usize(..5)];
                self.wishes[at] =
                    vec3(between(rng, -speed, speed), 0.0, between(rng, -speed, speed) / 2.0);
                match rng.u32(..8) {
                    0 | 1 => rise = between(rng, 100.0, 600.0),
                    2 => rise = between(rng, -1500.0, 1500.0),
                    3 => dropped.push(at),
                    _ => {}
                }
            }
            if dropped.contains(&at) {
                edit!(self.world, node, Character | Character3, |it| it.drop_through());
            }
            self.world.set_velocity(node, self.wishes[at].with_y(rise));
        }
        let mut touched = self.touching.clone();
        for Met { began, nodes, .. } in self.world.step(1).contacts() {
            let is_news =
                if began { self.touching.insert(nodes) } else { self.touching.remove(&nodes) };
            assert!(is_news, "each beginning has one end");
            touched.insert(nodes);
        }
        Tick { from, to: self.places(), dropped, touched }
    }

    /// What is wrong with the way that a character went in `tick`.
    fn fault(&mut self, hero: usize, tick: &Tick) -> Option<String> {
        let (node, space) = (self.nodes[hero], self.world.space);
        let crushed = edit!(self.world, node, Character | Character3, |it| it.is_crushed());
        if (tick.to[hero] - Vec3::Y * ROOM.y / 2.0).abs().cmpgt(ROOM * vec3(1.0, 0.5, 1.0)).any() {
            return Some("left the room".into());
        }
        // In 3D this is the widest box inside its pillar.
        let core = HALF * if space == Flat { Vec3::ONE } else { vec3(0.7, 1.0, 0.7) };
        let mut inside = |depth: f32| {
            let probe =
                Thing { at: tick.to[hero], ..Form::Block((core - depth) * 2.0).at(0.0, 0.0) };
            self.world.overlapping(&probe)
        };
        let (grazed, entered) = (inside(0.25), inside(1.25));
        let (is_capped, mut may_be_crushed) = (self.is_capped(hero, tick), false);
        for (at, thing) in self.things.iter().enumerate().filter(|it| it.1.role != Role::Character)
        {
            let is_solid = !thing.sensor && !thing.one_way;
            let is_inside = match thing.role {
                Role::Fixed => grazed.contains(&self.nodes[at]),
                _ => entered.contains(&self.nodes[at]) && !crushed,
            };
            if is_solid && is_inside {
                return Some(format!("is inside {thing:?}"));
            }
            let Form::Block(size) = thing.form else { continue };
            let (from, to) = (tick.from[hero] - tick.from[at], tick.to[hero] - tick.to[at]);
            let (half, reach) = (size / 2.0, size / 2.0 + HALF);
            let mut pair = [node, self.nodes[at]];
            pair.sort();
            if thing.sensor {
                let is_within = |margin: f32| to.abs().cmplt(reach + margin).all();
                if passes_through(from, to, reach - 0.25) && !tick.touched.contains(&pair) {
                    return Some(format!("missed {thing:?}"));
                } else if is_within(-0.1) == is_within(0.1)
                    && is_within(0.0) != self.touching.contains(&pair)
                {
                    return Some(format!("was told late of {thing:?}"));
                }
                continue;
            }
            // Between opposite sides, and so far from the edges that it cannot have gone round.
            let is_over = |axis: usize| {
                let edges = half + HALF - (to - from).abs() - 6.0;
                (0..3).all(|other| {
                    other == axis || from[other].abs().max(to[other].abs()) < edges[other]
                })
            };
            let is_beyond =
                |axis: usize| from[axis].abs() > reach[axis] - 0.1 && from[axis] * to[axis] < 0.0;
            let has_passed = match thing.one_way {
                true => {
                    is_over(1)
                        && from.y > reach.y - 0.01
                        && to.y < reach.y - 0.25
                        && !tick.dropped.contains(&hero)
                }
                false => (0..3).any(|axis| is_over(axis) && is_beyond(axis)),
            };
            // A lift may press it against something, and must then give way or crush it.
            let is_excused =
                thing.role == Role::Kinematic && (crushed || thing.one_way && is_capped);
            if has_passed && !is_excused {
                return Some(format!("went through {thing:?}"));
            }
            may_be_crushed |=
                is_solid && thing.role == Role::Kinematic && passes_through(from, to, reach + 30.0);
        }
        (crushed && !may_be_crushed).then(|| "was crushed by nothing".into())
    }

    /// Whether there is anything solid close over its head.
    fn is_capped(&mut self, hero: usize, tick: &Tick) -> bool {
        let at = tick.from[hero] + Vec3::Y * 22.0;
        let near = self
            .world
            .overlapping(&Thing { at, ..Form::Block(vec3(16.0, 30.0, 16.0)).at(0.0, 0.0) });
        let is_solid = |it: &(&Thing, &NodeId)| !it.0.one_way && it.0.role != Role::Character;
        self.things.iter().zip(&self.nodes).filter(is_solid).any(|(_, node)| near.contains(node))
    }
}

/// Whether the straight way between two points enters the centred box that reaches `half` each way.
fn passes_through(from: Vec3, to: Vec3, half: Vec3) -> bool {
    let (a, b) = ((-half - from) / (to - from), (half - from) / (to - from));
    a.min(b).max_element().max(0.0) < a.max(b).min_element().min(1.0)
}

fn first_fault(space: Space, rate: u32, seed: u64, sensed: &mut usize) -> Option<String> {
    let [mut run, mut twin] = [false, true].map(|shuffled| Run::new(space, rate, seed, shuffled));
    (0..rate * SECONDS).find_map(|number| {
        let (tick, other) = (run.tick(rate), twin.tick(rate));
        let sensors = run.things.iter().zip(&run.nodes).filter(|it| it.0.sensor);
        let heroes = &run.nodes[run.heroes()];
        let is_sensed =
            |node: &NodeId| heroes.iter().any(|&hero| tick.touched.contains(&[*node, hero]));
        *sensed += sensors.filter(|it| is_sensed(it.1)).count();
        run.heroes().find_map(|hero| {
            let fault = match tick.to[hero] == other.to[hero] {
                true => run.fault(hero, &tick)?,
                false => format!("ends at {} in another order of spawning", other.to[hero]),
            };
            let (from, to) = (tick.from[hero], tick.to[hero]);
            Some(format!(
                "seed {seed} at {rate} Hz, tick {number}: {hero}, from {from} to {to}, {fault}"
            ))
        })
    })
}

fn check(space: Space, usual: Vec<u64>) {
    let seeds = std::env::var("FOOTLIGHT_SEEDS").map_or(usual, |seeds| {
        let (first, end) = seeds.split_once("..").expect("FOOTLIGHT_SEEDS is a range");
        Vec::from_iter(first.parse().unwrap()..end.parse().unwrap())
    });
    let (runs, mut sensed) =
        (seeds.into_iter().flat_map(|seed| [30, 60, 100].map(|rate| (seed, rate))), 0);
    assert_none(
        runs.filter_map(|(seed, rate)| first_fault(space, rate, seed, &mut sensed)).collect(),
    );
    assert!(sensed > 0, "the characters got about");
}

#[test]
fn characters_keep_out_of_solids_and_set_off_sensors_in_any_order_of_spawning_in_2d() {
    // The last two have characters at one place, and one a hair away from a sensor.
    check(Flat, (0..10).chain([142, 164]).collect());
}

#[test]
fn characters_keep_out_of_solids_and_set_off_sensors_in_any_order_of_spawning_in_3d() {
    check(Deep, (0..6).collect());
}
