//! Movement, against the walls.

use crate::look;
use footlight::prelude::*;

/// Half the size of the box around an actor's feet that walls stop.
const FEET: Vec2 = vec2(4.0, 3.0);
/// How much of a shove is lost each second.
const DRAG: f32 = 9.0;

/// The layer of the map whose every tile is solid.
#[derive(Clone, Debug)]
pub struct Walls(pub Option<TileMap>);

impl Walls {
    fn is_solid(&self, point: Vec2) -> bool {
        self.0.as_ref().is_some_and(|map| !map.tile_at(point).is_empty())
    }

    fn blocks(&self, feet: Vec2) -> bool {
        [FEET, -FEET, FEET * vec2(1.0, -1.0), FEET * vec2(-1.0, 1.0)]
            .iter()
            .any(|&corner| self.is_solid(feet + corner))
    }

    /// Whether an actor could walk straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / 4.0).ceil();
        (1..=steps as u32).all(|step| !self.blocks(from.lerp(to, step as f32 / steps)))
    }
}

/// Something that walks. Speeds are in pixels a second.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub walk: Vec2,
    /// From a blow. It fades.
    pub shove: Vec2,
}

/// Gives `actor` a shadow and a picture, and returns the picture's node.
pub fn dress(cx: &mut Context, actor: NodeId, sprite: Sprite) -> NodeId {
    let shadow = look::item(cx, look::SHADOW);
    cx.scene.spawn(Node::new("shadow").child_of(actor).at(0.0, 2.0).z(-8.0), shadow);
    cx.scene.spawn(Node::new("body").child_of(actor).at(0.0, -5.0), sprite)
}

pub fn advance(cx: &mut Context) {
    let Some(walls) = cx.state.get::<Walls>() else { return };
    for (transform, body) in cx.scene.query::<(&mut Transform, &mut Body)>() {
        let step = (body.walk + body.shove) * cx.time.dt;
        // One axis at a time, so that an actor slides along a wall.
        for part in [step * Vec2::X, step * Vec2::Y] {
            if !walls.blocks(transform.position + part) {
                transform.position += part;
            }
        }
        transform.z = transform.position.y;
        body.shove =
            body.shove.move_towards(Vec2::ZERO, (body.shove.length() * DRAG + 10.0) * cx.time.dt);
    }
}
