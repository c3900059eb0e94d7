//! Turns a Tiled map into a level.

use super::things::Pickup;
use super::{effects, enemies, gates, hero, things, weather};
use crate::look;
use footlight::prelude::*;

/// Spawns the map at `path` with all that lives in it, and returns the hero and the beacon.
pub fn spawn(cx: &mut Context, path: &str) -> Result<(NodeId, NodeId)> {
    let map = cx.assets.load::<Map>(path);
    MapSpawner::new(map.clone())
        .on("hero", hero::spawn)
        .on("shade", |cx, it| enemies::spawn(cx, it, enemies::SHADE))
        .on("moth", |cx, it| enemies::spawn(cx, it, enemies::MOTH))
        .on("wight", |cx, it| enemies::spawn(cx, it, enemies::WIGHT))
        .on("wisp", |cx, it| enemies::spawn(cx, it, enemies::WISP))
        .on("ember", |cx, it| things::spawn_pickup(cx, it, Pickup::Ember))
        .on("heart", |cx, it| things::spawn_pickup(cx, it, Pickup::Heart))
        .on("chest", things::spawn_chest)
        .on("lamp", things::spawn_lamp)
        .on("beacon", things::spawn_beacon)
        .on("warden", things::spawn_warden)
        .on("brazier", gates::spawn_brazier)
        .spawn(cx, Node::new("map"))?;
    let find = |tag| cx.scene.find(tag).ok_or_else(|| Error::new(format!("{path}: no `{tag}`")));
    let (hero, beacon) = (find("hero")?, find("beacon")?);
    let (things, canopy) = (find("things")?, find("canopy")?);
    // The gaps leave room for lights under the actors, and swings over them.
    cx.scene.insert_all(things, (YSort, Transform { z: 1.0, ..Transform::default() }));
    cx.scene.insert(canopy, Transform { z: 2.0, ..Transform::default() });

    let map = map.get()?;
    let (bounds, properties) = (map.bounds(), &map.level(0)?.properties);
    let camera = Camera::new().bounds(bounds).layers(Layers::only(0));
    let follow = Follow::new(hero).dead_zone(12.0, 12.0).lag(0.1);
    let camera = cx.scene.spawn(Node::new("camera"), (camera, follow));
    if let Some(darkness) = properties.get("darkness")? {
        effects::darken(cx, camera, bounds, darkness);
    }
    if let Some(speed) = properties.get("wind")? {
        weather::spawn(cx, camera, speed);
    } else {
        let fireflies = look::fireflies(10.0, Area::Rect(420.0, 280.0));
        cx.scene.spawn(Node::new("fireflies").child_of(camera).z(effects::OVERHEAD), fireflies);
    }
    Ok((hero, beacon))
}
