//! Random levels of slopes, steps, lifts, one-way floors and sensors.

use super::*;
use fastrand::Rng;

/// Half of the width and depth of the room, and its height. Its walls are one pixel thick.
pub const ROOM: Vec3 = vec3(160.0, 200.0, 50.0);

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

/// Half of the levels are on a grid, where surfaces are flush and gaps fit exactly.
pub fn level(space: Space, rng: &mut Rng) -> Vec<Thing> {
    let mut things = room();
    things.retain(|wall| space == Deep || wall.at.z == 0.0);
    let grid = if rng.bool() { 2.0 } else { 1e-3 };
    let mut size = |low: f32, high: f32| (between(rng, low, high) / grid).round() * grid;
    for index in 0..22 {
        let (x, y, depth) = (size(-150.0, 150.0), size(16.0, 130.0), size(30.0, 120.0));
        let (width, height, thin) = (size(16.0, 70.0), size(4.0, 50.0), size(0.0, 4.0).max(0.5));
        let block = |width, height| Form::Block(vec3(width, height, depth));
        let speed = size(20.0, 200.0) * if size(0.0, 8.0) < 2.0 { 4.0 } else { 1.0 };
        let mut thing = match index % 11 {
            0 => {
                let peak = vec2(size(0.0, 1.0).round() * width, height);
                Form::Prism(vec![Vec2::ZERO, vec2(width, 0.0), peak], depth).at(x, 0.0)
            }
            1 => {
                let hills = (0..5).map(|at| {
                    vec2(at as f32 * width / 3.0, if at % 4 == 0 { 0.0 } else { size(0.0, 24.0) })
                });
                Form::Sheet(hills.collect(), depth).at(x, 0.0)
            }
            2 => {
                let rise = size(2.0, 6.0);
                let steps = (1..4)
                    .map(|at| at as f32)
                    .map(|at| block(10.0, rise * at).at(x + 10.0 * at, rise * at / 2.0));
                things.extend(steps);
                continue;
            }
            3 if index > 11 => block(thin, height + 40.0).at(x, y),
            3 => block(width, thin).at(x, y),
            4 => block(width, thin).at(x, y).one_way(true),
            5 => Form::Sheet(vec![Vec2::ZERO, vec2(width, size(-12.0, 12.0))], depth)
                .at(x, y)
                .one_way(true),
            6 => block(width, thin).at(x, y / 2.0).one_way(index > 11).moving(
                Role::Kinematic,
                size(-60.0, 60.0),
                speed,
            ),
            7 if index > 11 => {
                block(thin, height + 20.0).at(x, y / 2.0).moving(Role::Kinematic, speed, 0.0)
            }
            7 => Form::Ball(height / 3.0).at(x, y - 16.0),
            8 => block(width, 0.1).at(x, y).sensor(),
            9 => block(0.1, height).at(x, y / 3.0).sensor(),
            _ => block(thin, height).at(x, y / 2.0).sensor().moving(
                Role::Kinematic,
                speed * 2.0,
                0.0,
            ),
        };
        if space == Deep {
            thing.at.z = size(-30.0, 30.0);
            thing.yaw = if matches!(thing.form, Form::Block(_)) { 0.0 } else { size(-4.0, 4.0) };
        }
        things.push(thing);
    }
    // They start above all else, and some above each other.
    let x = size(-140.0, 140.0);
    things.extend([
        hero(x, 170.0),
        hero(x + size(-8.0, 8.0), 188.0),
        hero(if x < 0.0 { x + 90.0 } else { x - 90.0 }, 180.0),
    ]);
    things
}

fn room() -> Vec<Thing> {
    let whole = ROOM * vec3(2.0, 1.0, 2.0) + 2.0;
    let middle = Vec3::Y * ROOM.y / 2.0;
    let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let wall = |way: Vec3| {
        let size = Vec3::select(way.cmpeq(Vec3::ZERO), whole, Vec3::ONE);
        Thing { at: middle + way * (whole - 1.0) / 2.0, ..Form::Block(size).at(0.0, 0.0) }
    };
    sides.map(wall).collect()
}
