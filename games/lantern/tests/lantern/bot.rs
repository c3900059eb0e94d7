//! A player that looks at the game, and answers with nothing but presses of keys or buttons.

use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::*;
use std::collections::VecDeque;
use std::time::Duration;

/// The time between decisions, which keeps the script short.
const REFLEX: Duration = Duration::from_millis(60);
const WAYS: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

/// Words of a script: what starts each line, then the four ways, and the buttons to act with, to
/// choose with, and to open the satchel.
pub struct Hands(&'static str, [&'static str; 4], [&'static str; 3]);

pub const KEYBOARD: Hands =
    Hands("", ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], ["Space", "Enter", "KeyI"]);
pub const GAMEPAD: Hands =
    Hands("pad 0 ", ["Left", "Right", "Up", "Down"], ["South", "South", "North"]);

pub struct Bot {
    hands: Hands,
    held: Vec<&'static str>,
    was_at: Vec2,
}

impl Bot {
    pub fn new(hands: Hands) -> Self {
        Self { hands, held: Vec::new(), was_at: Vec2::ZERO }
    }

    /// Plays until `done`. It panics if it loses, or is stuck.
    pub fn play(&mut self, game: &mut Harness, done: impl Fn(&Harness) -> bool) {
        while !done(game) {
            game.step(0);
            let going = game.services().time.tick < 40_000 && !game.shows::<GameOver>();
            assert!(going, "the bot has failed at {}:\n{}", self.was_at, game.tree());
            let wanted = self.decide(game);
            self.hold(game, wanted);
        }
        self.hold(game, Vec::new());
    }

    fn hold(&mut self, game: &mut Harness, wanted: Vec<&'static str>) {
        let ups = self.held.iter().filter(|it| !wanted.contains(it)).map(|it| ("up", it));
        let downs = wanted.iter().filter(|it| !self.held.contains(it)).map(|it| ("down", it));
        let lines = ups.chain(downs).map(|(verb, it)| format!("0 {}{verb} {it}\n", self.hands.0));
        // All its ticks are in one frame, since most of a frame's cost is in drawing.
        game.play(&format!("{}0 end", String::from_iter(lines))).engine_mut().step(REFLEX);
        self.held = wanted;
    }

    fn decide(&mut self, game: &Harness) -> Vec<&'static str> {
        let Hands(_, [left, right, _, down], [_, choose, _]) = self.hands;
        let press = match game.screens().last().copied() {
            Some("Hud") => return self.explore(game),
            // In a menu, each press is let go before the next.
            _ if !self.held.is_empty() => None,
            Some("NameEntry" | "Menu") => Some(choose),
            Some("Satchel") => {
                Some(if game.shown().concat().contains("Choose it") { choose } else { down })
            }
            Some("Battle") => command(&game.screen::<Battle>().fight).map(|wanted| {
                let scene = game.scene::<Battle>();
                let ringed = scene.find_all("ring").position(|ring| scene.is_visible(ring));
                [right, choose, left][(ringed.unwrap_or(0).cmp(&wanted) as i32 + 1) as usize]
            }),
            _ => None,
        };
        Vec::from_iter(press)
    }

    fn explore(&mut self, game: &Harness) -> Vec<&'static str> {
        let Hands(_, ways, [act, _, satchel]) = self.hands;
        let (play, scene) = (game.screen::<Play>(), game.scene::<Play>());
        let here = scene.world(play.hero).unwrap().position;
        // On ice, it steers from where it is about to be.
        let slip = (here - std::mem::replace(&mut self.was_at, here)).clamp_length_max(6.0);
        let layer = |name| scene.get::<TileMap>(scene.find(name).unwrap()).unwrap();
        let slip = if class(layer("ground"), here) == "ice" { slip * 3.0 } else { Vec2::ZERO };

        let has_food = ["bread", "honey", "tonic"].iter().any(|it| play.journey.bag.count(it) > 0);
        if has_food && scene.get::<Health>(play.hero).unwrap().left == 1 {
            return Vec::from_iter(self.held.is_empty().then_some(satchel));
        }
        let (way, swing) = aim(play, scene, here, slip);
        let ways = WAYS.iter().zip(ways).filter(|(it, _)| it.as_vec2().dot(way) > 0.0);
        ways.map(|(_, name)| name)
            .chain((swing && !self.held.contains(&act)).then_some(act))
            .collect()
    }
}

/// The place in the row of the command to choose, when it is the party's turn.
pub fn command(fight: &Fight) -> Option<usize> {
    let (strike, skill, guard) = (0, 1, 2);
    let index = fight.turn?;
    let can_cast = fight.party[index].mp.left >= 4;
    let needs_mending = fight.party.iter().any(|it| it.hp.left + 14 < it.hp.most);
    Some(match index {
        0 if can_cast => skill,
        1 if can_cast && fight.surge_is_coming() => skill,
        2 if can_cast && needs_mending => skill,
        _ if fight.surge_is_coming() && !fight.party[index].guarding => guard,
        _ => strike,
    })
}

/// Which way to walk, and whether to swing.
fn aim(play: &Play, scene: &Scene, here: Vec2, slip: Vec2) -> (Vec2, bool) {
    let place = |node| scene.world(node).unwrap().position;
    let places = |tag| scene.find_all(tag).map(place);
    let cold =
        scene.read::<(NodeId, &Brazier)>().filter(|(_, it)| !it.lit).map(|(it, _)| place(it));
    let mut goals = Vec::from_iter(cold);

    let enemies = ["shade", "moth", "wight", "wisp"].into_iter().flat_map(places);
    let targets = enemies.chain(goals.iter().copied()).map(|target| target - here);
    let nearest = targets.min_by(|a, b| a.length().total_cmp(&b.length()));
    if let Some(way) = nearest.filter(|way| way.length() < 25.0) {
        return (way * if way.x.abs() > way.y.abs() { Vec2::X } else { Vec2::Y }, true);
    }

    goals.extend(places("ember"));
    goals.extend(scene.read::<NodeId>().with::<Chest>().map(place));
    if !goals.is_empty() && scene.get::<Health>(play.hero).is_some_and(|it| it.left <= 2) {
        goals.extend(places("heart"));
    }
    if goals.is_empty() {
        goals.extend(places("warden"));
    }
    let beacon = places("beacon").next().unwrap();
    if goals.is_empty() && here.distance(beacon) < 26.0 {
        return (Vec2::ZERO, true);
    } else if goals.is_empty() {
        goals.push(beacon + vec2(0.0, 8.0));
    }
    let way = next_stop(scene, here, &goals) - here - slip;
    (Vec2::select(way.abs().cmpgt(Vec2::splat(3.0)), way, Vec2::ZERO), false)
}

/// The middle of the next cell on the shortest way from `here` to any of `goals`.
fn next_stop(scene: &Scene, here: Vec2, goals: &[Vec2]) -> Vec2 {
    let [walls, decor] =
        ["walls", "decor"].map(|it| scene.get::<TileMap>(scene.find(it).unwrap()).unwrap());
    let mut open = VecDeque::from_iter(goals.iter().map(|&goal| (walls.cell_at(goal), goal)));
    let (start, mut seen) = (walls.cell_at(here), [[false; 64]; 64]);
    while let Some((cell, onward)) = open.pop_front() {
        if cell == start {
            return onward;
        } else if std::mem::replace(&mut seen[cell.y as usize][cell.x as usize], true) {
            continue;
        }
        let middle = (cell.as_vec2() + 0.5) * 16.0;
        if walls.tiles.get(cell).is_empty() && class(decor, middle) != "thorns" {
            open.extend(WAYS.map(|way| (cell + way, middle)));
        }
    }
    here
}

fn class(layer: &TileMap, point: Vec2) -> &str {
    layer.info(layer.tile_at(point)).map_or("", |tile| &tile.class)
}
