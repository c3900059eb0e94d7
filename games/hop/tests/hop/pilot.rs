//! Plays a route as a person would: by watching the screen and pressing keys.

use footlight::prelude::*;
use footlight::testing::Harness;
use hop::{Clear, Play, Tally};

/// Places are in columns from 0, where a whole number is the middle of a cell.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// Runs right until it is there, without slowing down.
    Run(f32),
    /// Goes there and stands still.
    Stop(f32),
    /// Jumps, and steers to come down there.
    Jump(f32),
    /// Jumps on to the nearest beetle, unless the other player has.
    Stomp,
    /// Stands until a lift is at rest with its middle in this column and row.
    Wait(f32, f32),
}

struct Pilot<'a> {
    hero: &'static str,
    /// Left, right and jump, and whether each is down.
    keys: [(Key, bool); 3],
    route: &'a [Move],
    /// The ticks since this move began.
    ticks: u32,
}

pub fn place(game: &Harness, tag: &str) -> Vec2 {
    let scene = game.scene::<Play>();
    scene.world(scene.find(tag).unwrap()).unwrap().position
}

pub fn body(game: &Harness, tag: &str) -> Character {
    let scene = game.scene::<Play>();
    *scene.get(scene.find(tag).unwrap()).unwrap()
}

pub fn tally(game: &Harness) -> Tally {
    *game.state::<Play, Tally>().unwrap()
}

fn x_of(column: f32) -> f32 {
    column * 16.0 + 8.0
}

impl Pilot<'_> {
    fn press_keys(&mut self, game: &mut Harness) {
        let (scene, at, body) =
            (game.scene::<Play>(), place(game, self.hero), body(game, self.hero));
        // It lets go in time to stop at `x`.
        let toward = |x: f32| {
            let gap = x - at.x - body.velocity.x * body.velocity.x.abs() / 1600.0;
            if gap.abs() < 2.0 { 0.0 } else { gap }
        };
        let landed = self.ticks > 3 && body.ground().is_some();
        let (way, jump, done) = match self.route.first() {
            None => (0.0, false, false),
            Some(&Move::Run(column)) => (1.0, false, at.x >= x_of(column)),
            Some(&Move::Stop(column)) => {
                let way = toward(x_of(column));
                (way, false, way == 0.0 && body.velocity == Vec2::ZERO)
            }
            Some(&Move::Jump(column)) => (toward(x_of(column)), !landed, landed),
            Some(Move::Stomp) => {
                let alive = scene.find_all("Beetle").filter(|&beetle| scene.has::<Body>(beetle));
                let mut places = alive.map(|beetle| scene.world(beetle).unwrap().position.x);
                match places.find(|x| (x - at.x).abs() < 120.0) {
                    Some(x) if body.ground().is_none() => (toward(x), true, false),
                    Some(x) => (0.0, (x - at.x).abs() < 44.0, false),
                    None => (0.0, false, landed),
                }
            }
            Some(&Move::Wait(column, row)) => {
                let goal = vec2(x_of(column), row * 16.0 + 16.0);
                let there =
                    |lift| scene.get::<Transform>(lift).unwrap().position.distance(goal) < 0.5;
                (0.0, false, scene.find_all("Lift").any(there))
            }
        };
        for ((key, down), wanted) in self.keys.iter_mut().zip([way < 0.0, way > 0.0, jump]) {
            match (std::mem::replace(down, wanted), wanted) {
                (false, true) => _ = game.down(*key),
                (true, false) => _ = game.up(*key),
                _ => {}
            }
        }
        self.ticks += 1;
        if done {
            (self.route, self.ticks) = (&self.route[1..], 0);
        }
        let (cell, next) = ((at - vec2(8.0, 0.0)) / 16.0, self.route.first());
        assert!(self.ticks < 1500, "{} is stuck at {cell} on {next:?}", self.hero);
    }
}

/// Takes every hero along `route`, until it ends or the level is cleared.
pub fn follow(game: &mut Harness, route: &[Move]) {
    let players = [
        ("hero", [Key::ArrowLeft, Key::ArrowRight, Key::Space]),
        ("hero2", [Key::KeyA, Key::KeyD, Key::KeyW]),
    ];
    let pilot = |(hero, keys): (_, [Key; 3])| Pilot {
        hero,
        keys: keys.map(|key| (key, false)),
        route,
        ticks: 0,
    };
    let mut pilots: Vec<_> =
        players.into_iter().take(game.screen::<Play>().players).map(pilot).collect();
    let tumbles = tally(game).tumbles;
    while !game.shows::<Clear>() && pilots.iter().any(|pilot| !pilot.route.is_empty()) {
        pilots.iter_mut().for_each(|pilot| pilot.press_keys(game));
        game.step(1);
        assert_eq!(tally(game).tumbles, tumbles, "a tumble on {:?}", pilots[0].route.first());
    }
    for (key, _) in pilots.iter().flat_map(|pilot| pilot.keys).filter(|&(_, down)| down) {
        game.up(key);
    }
}
