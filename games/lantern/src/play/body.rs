//! Movement, against the walls.

use footlight::prelude::*;

/// How much of a shove is lost each second.
pub const DRAG: f32 = 9.0;

/// Something that walks. Speeds are in pixels a second.
#[derive(Clone, Debug, Default, Describe)]
pub struct Body {
    pub walk: Vec2,
    /// From a blow. It fades.
    pub shove: Vec2,
}

/// The box around an actor's feet, which walls stop.
pub fn feet(position: Vec2) -> Rect {
    Rect::centered(position, vec2(8.0, 6.0))
}

/// The map's tile layer `name`. The clone shares its tiles, and leaves the scene free to be changed.
pub fn layer(scene: &Scene, name: &str) -> Option<TileMap> {
    scene.get(scene.find_child(scene.find_path("map")?, name)?).cloned()
}

/// Whether the tile at `point` has been given `class` in its tileset.
pub fn is_class(layer: &TileMap, point: Vec2, class: &str) -> bool {
    layer.info(layer.tile_at(point)).is_some_and(|tile| tile.class == class)
}

pub fn advance(cx: &mut Context) {
    let Some(walls) = layer(cx.scene, "walls") else { return };
    for (transform, body) in cx.scene.query::<(&mut Transform, &mut Body)>() {
        let step = (body.walk + body.shove) * cx.time.dt;
        transform.position += walls.obstacles().slide(feet(transform.position), step).step;
        let loss = (body.shove.length() * DRAG + 10.0) * cx.time.dt;
        body.shove = body.shove.move_towards(Vec2::ZERO, loss);
    }
}
