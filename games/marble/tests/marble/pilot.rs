//! Rolls the marble along a route, with the arrow keys.

use footlight::prelude::*;
use footlight::testing::Harness;
use marble::Play;

/// One part of a route. Points are an x and a z.
#[derive(Clone, Copy)]
pub enum Leg {
    /// Through a point, at a speed.
    Through(f32, f32, f32),
    /// Keeps at a point until the machines are so many seconds into their round of twelve.
    Wait(f32, f32, f32),
    /// Keeps to the middle of the ferry until then.
    Ride(f32),
}

use Leg::{Ride, Through, Wait};

pub const TO_THE_SWEEPER: &[Leg] =
    &[Through(0.0, -5.0, 6.0), Through(-0.5, -12.5, 5.0), Wait(0.0, -17.8, 6.0)];
pub const TO_THE_FERRY: &[Leg] = &[
    Through(0.8, -20.2, 4.0),
    Through(3.0, -23.5, 4.0),
    Through(0.6, -26.8, 3.5),
    Through(0.0, -29.0, 3.5),
    Through(1.2, -31.8, 4.0),
    Through(5.0, -33.0, 4.0),
    Through(8.8, -34.2, 3.5),
    Wait(9.3, -39.0, 4.6),
    Through(10.0, -44.0, 6.0),
    Through(10.0, -52.0, 6.0),
    Wait(10.0, -58.5, 0.0),
];
pub const TO_THE_GOAL: &[Leg] =
    &[Ride(6.0), Through(10.0, -74.0, 6.0), Through(10.0, -95.0, 12.0), Through(10.0, -97.0, 6.0)];

pub fn place(game: &Harness, name: &str) -> Vec3 {
    let scene = game.scene::<Play>();
    scene.world3(scene.find(name).unwrap()).unwrap().position
}

pub fn follow(game: &mut Harness, route: &[Leg]) {
    for (index, &leg) in route.iter().enumerate() {
        let is_done = (0..1500).any(|_| steer(game, leg));
        assert!(is_done, "stuck on leg {index}, at {}", place(game, "marble"));
    }
    for key in [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown] {
        game.up(key);
    }
}

/// Plays one tick, unless the leg is done.
fn steer(game: &mut Harness, leg: Leg) -> bool {
    let scene = game.scene::<Play>();
    let flat = |point: Vec3| vec2(point.x, point.z);
    let velocity = flat(scene.get::<Body3>(scene.find("marble").unwrap()).unwrap().velocity);
    let seconds = scene.get::<Animation3>(scene.find("course").unwrap()).unwrap().time();
    let at = flat(place(game, "marble"));
    let hold = |point: Vec2, until: f32| {
        let is_due = at.distance(point) < 1.5 && (0.0..0.05).contains(&(seconds - until));
        (is_due, ((point - at) * 2.0).clamp_length_max(4.0))
    };
    let (is_done, wanted) = match leg {
        Through(x, z, speed) => {
            (at.distance(vec2(x, z)) < 0.7, (vec2(x, z) - at).normalize() * speed)
        }
        Wait(x, z, until) => hold(vec2(x, z), until),
        Ride(until) => hold(flat(place(game, "ferry")), until),
    };
    let change = wanted - velocity;
    for (key, push) in [
        (Key::ArrowLeft, -change.x),
        (Key::ArrowRight, change.x),
        (Key::ArrowUp, -change.y),
        (Key::ArrowDown, change.y),
    ] {
        if push > 0.2 {
            game.down(key)
        } else {
            game.up(key)
        };
    }
    is_done || game.step(1).shows::<marble::Finish>()
}
