//! Turns a level of the LDtk project into nodes.
//!
//! A level has the fields `title` and `theme`, and turns on its theme's group of auto-layer rules.
//! Only its layer `Ground` collides. An entity stands at the bottom centre of its cell.
//!
//! The levels count on a jump of over three cells and under four, and on a spring's five.

use super::{beetles, checkpoints, coins, crates, flag, harm, lifts, signs, springs};
use crate::theme;
use footlight::prelude::*;

pub const PROJECT: &str = "levels.ldtk";
pub const LEVELS: usize = 3;

pub struct Level {
    pub title: String,
    pub bounds: Rect,
    pub start: Vec2,
}

pub fn spawn(cx: &mut Context, index: usize) -> Result<Level> {
    let project = cx.assets.load::<Map>(PROJECT);
    MapSpawner::new(project.clone())
        .level(index)
        .on("Beetle", beetles::spawn)
        .on("Checkpoint", checkpoints::spawn)
        .on("Coin", coins::spawn)
        .on("Crate", crates::spawn)
        .on("Flag", flag::spawn)
        .on("Lift", lifts::spawn)
        .on("Sign", signs::spawn)
        .on("Spikes", harm::spawn_spikes)
        .on("Spring", springs::spawn)
        .spawn(cx, Node::new("map"))?;

    let project = project.get()?;
    let level = project.level(index)?;
    let missing = |what| Error::new(format!("{PROJECT}: {} has no `{what}`", level.name));
    let start = cx.scene.find("Start").and_then(|start| cx.scene.world(start));
    let start = start.ok_or_else(|| missing("Start"))?.position;
    let ground = cx.scene.find("Ground").ok_or_else(|| missing("Ground"))?;
    let shapes = TileShapes::new().solid([1]).one_way([2]).slopes(3, 4);
    cx.scene.insert(ground, Collider::tiles(shapes));

    let bounds = level.bounds;
    for x in [bounds.min.x - 8.0, bounds.max.x + 8.0] {
        let wall = Collider::rect(16.0, bounds.size().y * 3.0);
        cx.scene.spawn(Node::new("wall").at(x, bounds.center().y), wall);
    }
    harm::spawn_pit(cx, bounds);

    let theme: String = level.properties.get("theme")?;
    theme::spawn_sky(cx, &theme);
    theme::spawn_air(cx, &theme, bounds);
    cx.audio().play_music(&format!("sound/music-{theme}.ogg"), 0.8);
    Ok(Level { title: level.properties.get("title")?, bounds, start })
}

/// The way from an entity to where it would stand in the cell of its field `to`.
pub fn trip(entity: &MapObject) -> Result<Vec2> {
    Ok(entity.get::<Vec2>("to")? + vec2(0.0, 8.0) - entity.position)
}

/// A box that stands on its node.
pub fn standing_box(width: f32, height: f32) -> Collider {
    Collider::rect(width, height).offset(0.0, -height / 2.0)
}
