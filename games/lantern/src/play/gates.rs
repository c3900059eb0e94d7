//! The crypt's puzzle: a gate opens when all its braziers burn at once.

use super::effects;
use super::hero::Swing;
use crate::look;
use footlight::Tile;
use footlight::prelude::*;

/// A swing lights it.
#[derive(Clone, Debug, Describe)]
pub struct Brazier {
    /// Whether it burns.
    pub lit: bool,
    gate: NodeId,
    /// If it burns only for a while: what is left of that, while its gate is shut.
    pub(super) fuel: Option<Timer>,
}

pub fn spawn_brazier(cx: &mut Context, brazier: &MapObject) -> Result {
    let fuel = brazier.get::<Option<f32>>("seconds")?.map(Timer::once);
    let animation = Animation::new(look::sheet(cx, "brazier"), "cold");
    let parts = (Brazier { lit: false, gate: brazier.link("gate")?, fuel }, animation);
    cx.scene.insert_all(brazier.node, parts);
    Ok(())
}

pub fn tend_braziers(cx: &mut Context) {
    let swing = cx.events.read::<Swing>().last();
    let mut changed = Vec::new();
    for (node, at, brazier) in cx.scene.query::<(NodeId, &Transform, &mut Brazier)>() {
        let struck = swing.is_some_and(|swing| swing.reaches(at.position));
        let spent = brazier.fuel.as_mut().is_some_and(|fuel| fuel.tick(cx.time));
        if struck && let Some(fuel) = &mut brazier.fuel {
            fuel.restart();
        }
        let lit = struck || (brazier.lit && !spent);
        if lit != brazier.lit {
            brazier.lit = lit;
            changed.push((node, at.position, brazier.gate, lit));
        }
    }
    for (node, position, gate, lit) in changed {
        if lit {
            burn(cx, node);
            effects::sparks(cx, position, 20);
            cx.audio().play("sound/kindle.ogg");
            try_gate(cx, gate);
        } else if let Some(light) = cx.scene.find_child(node, "light") {
            effects::play(cx.scene, node, "cold");
            cx.scene.despawn(light);
            effects::puff(cx, position);
            cx.audio().play("sound/enemy-vanish.ogg").volume(0.5);
        }
    }
}

pub fn burn(cx: &mut Context, brazier: NodeId) {
    effects::play(cx.scene, brazier, "lit");
    effects::light(cx, brazier, 1.0, 0.35);
}

fn try_gate(cx: &mut Context, gate: NodeId) {
    if cx.scene.read::<&Brazier>().any(|brazier| brazier.gate == gate && !brazier.lit) {
        return;
    }
    for brazier in cx.scene.query::<&mut Brazier>().filter(|brazier| brazier.gate == gate) {
        brazier.fuel = None;
    }
    if let Some(middle) = open(cx.scene, gate) {
        effects::sparks(cx, middle, 40);
        effects::jolt(cx, 0.5, 0.7);
        cx.audio().play("sound/gate.ogg");
    }
}

pub fn is_gate(scene: &Scene, node: NodeId) -> bool {
    scene.read::<&Brazier>().any(|brazier| brazier.gate == node)
}

/// A gate is a rectangle in the map, over the tiles of `walls` that it takes away. Returns its middle.
pub fn open(scene: &mut Scene, gate: NodeId) -> Option<Vec2> {
    let (corner, size) = scene.get::<MapObject>(gate).map(|gate| (gate.position, gate.size))?;
    if let Some(walls) = scene.find_path("map/walls").and_then(|it| scene.get_mut::<TileMap>(it)) {
        let (first, last) = (walls.cell_at(corner), walls.cell_at(corner + size - 1.0));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                walls.tiles.set(ivec2(x, y), Tile::EMPTY);
            }
        }
    }
    scene.despawn(gate);
    Some(corner + size / 2.0)
}
