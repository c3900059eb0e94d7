//! Plays the game by itself and prints its input, for when a change to the game outdates the
//! walkthrough: `cargo run -p lantern --example walkthrough > walkthrough.txt`.

use footlight::prelude::*;
use footlight::testing::Harness;
use lantern::{GameOver, Menu, Play, Splash};
use std::collections::VecDeque;

/// Ticks between decisions, which keeps the script short.
const REFLEX: u64 = 6;
const ARROWS: [(Key, IVec2); 4] = [
    (Key::ArrowLeft, IVec2::NEG_X),
    (Key::ArrowRight, IVec2::X),
    (Key::ArrowUp, IVec2::NEG_Y),
    (Key::ArrowDown, IVec2::Y),
];

fn main() {
    let mut game = lantern::game().test(Splash);
    game.run_until(300, Harness::shows::<Menu>).step(30).press(Key::Enter);
    let mut held = Vec::new();
    while !game.shows::<GameOver>() {
        assert!(game.services().time.tick < 30_000, "the hero is stuck:\n{}", game.tree());
        let (direction, act) = decide(game.scene::<Play>());
        let arrows = ARROWS
            .iter()
            .filter(|(_, way)| way.as_vec2().dot(direction) > 0.0)
            .map(|(key, _)| *key);
        let wanted: Vec<_> =
            arrows.chain((act && !held.contains(&Key::Space)).then_some(Key::Space)).collect();
        held.iter().filter(|key| !wanted.contains(key)).for_each(|&key| _ = game.up(key));
        wanted.iter().filter(|key| !held.contains(key)).for_each(|&key| _ = game.down(key));
        held = wanted;
        game.step(REFLEX);
    }
    assert!(game.screen::<GameOver>().won_in.is_some(), "the hero lost");

    println!(
        "# From the splash to the lit beacon. Written by `cargo run -p lantern --example walkthrough`."
    );
    let script = game.into_recording().to_script();
    let is_input = |line: &&str| !line.starts_with("0 ") && !line.contains(" loaded ");
    script.lines().filter(is_input).for_each(|line| println!("{line}"));
}

/// Which way to walk, and whether to swing.
fn decide(scene: &Scene) -> (Vec2, bool) {
    let places =
        |tag| scene.find_all(tag).filter_map(|node| scene.world(node)).map(|world| world.position);
    let (Some(hero), Some(beacon)) = (places("hero").next(), places("beacon").next()) else {
        return (Vec2::ZERO, false);
    };
    let nearest = |a: &Vec2, b: &Vec2| a.distance(hero).total_cmp(&b.distance(hero));
    if let Some(enemy) = places("shade")
        .chain(places("moth"))
        .min_by(nearest)
        .filter(|enemy| enemy.distance(hero) < 25.0)
    {
        let way = enemy - hero;
        return (way * if way.x.abs() > way.y.abs() { Vec2::X } else { Vec2::Y }, true);
    }
    let mut goals: Vec<_> = places("ember").collect();
    if goals.is_empty() && hero.distance(beacon) < 26.0 {
        return (Vec2::ZERO, true);
    } else if goals.is_empty() {
        goals.push(beacon + vec2(0.0, 8.0));
    }
    let walls =
        scene.find("walls").and_then(|node| scene.get::<TileMap>(node)).expect("the map has walls");
    let way = next_stop(walls, hero, &goals) - hero;
    (Vec2::select(way.abs().cmpgt(Vec2::splat(3.0)), way, Vec2::ZERO), false)
}

/// The middle of the next cell on the shortest way from `hero` to any of `goals`.
fn next_stop(walls: &TileMap, hero: Vec2, goals: &[Vec2]) -> Vec2 {
    let mut open: VecDeque<_> = goals.iter().map(|&goal| (walls.cell_at(goal), goal)).collect();
    let mut seen = BTreeSet::new();
    while let Some((cell, onward)) = open.pop_front() {
        if cell == walls.cell_at(hero) {
            return onward;
        } else if walls.tiles.get(cell).is_empty() && seen.insert(cell.to_array()) {
            open.extend(
                ARROWS.map(|(_, way)| (cell + way, (cell.as_vec2() + 0.5) * walls.cell_size())),
            );
        }
    }
    hero
}
