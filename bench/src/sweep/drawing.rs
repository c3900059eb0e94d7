//! Shapes, sprites, modifiers, tile maps and picking.

use super::{Case, Stage, keep, rest};
use crate::sprites::disc;
use footlight::prelude::*;

const DOT: Rectangle = Rectangle::new(4.0, 4.0, Color::RED);

pub const CASES: &[Case] = &[
    Case("rectangles", 1000, |stage, cx| copies(stage, cx, DOT), rest),
    Case("circles", 1000, |stage, cx| copies(stage, cx, Shape::circle(8.0).fill(Color::RED)), rest),
    Case(
        "circles-varied",
        1000,
        |stage, cx| {
            stage.fill(cx, |cx, _, node| {
                cx.scene.spawn(
                    node,
                    Shape::circle(cx.rng.range(2.0..12.0))
                        .fill(Color::RED)
                        .stroke(1.5, Color::WHITE),
                )
            })
        },
        rest,
    ),
    Case("polygons", 1000, |stage, cx| copies(stage, cx, arrow()), rest),
    Case(
        "polygons-turning",
        1000,
        |stage, cx| copies(stage, cx, arrow()),
        |_, cx| {
            cx.scene.query::<&mut Transform>().for_each(|at| at.rotation += at.position.x * 1e-4);
            Ok(())
        },
    ),
    Case(
        "lines",
        1000,
        |stage, cx| {
            stage.fill(cx, |cx, _, node| {
                cx.scene
                    .spawn(node, Shape::line([Vec2::ZERO, vec2(cx.rng.range(-40.0..40.0), 30.0)]))
            })
        },
        rest,
    ),
    Case(
        "plates",
        1000,
        |stage, cx| copies(stage, cx, Plate::new(40.0, 20.0, Color::RED).radius(6.0)),
        rest,
    ),
    Case(
        "nine-slices",
        1000,
        |stage, cx| copies(stage, cx, NineSlice::new(disc(0), 60.0, 40.0).insets(8, 8, 8, 8)),
        rest,
    ),
    Case(
        "animations",
        1000,
        |stage, cx| {
            let sheet = Handle::new("sheet", Sheet::grid(disc(0), 8, 8).clip("spin", 0..16, 12.0));
            stage.fill(cx, |cx, _, node| {
                cx.scene.spawn(
                    node,
                    Animation::new(sheet.clone(), "spin").speed(cx.rng.range(0.5..2.0)),
                )
            })
        },
        rest,
    ),
    Case(
        "opacities",
        1000,
        |stage, cx| copies(stage, cx, (Sprite::new(disc(0)), Opacity(0.5))),
        rest,
    ),
    Case(
        "clips",
        100,
        |stage, cx| copies(stage, cx, (Sprite::new(disc(0)), Clip(Rect::new(0.0, 0.0, 9.0, 9.0)))),
        rest,
    ),
    Case("emitters", 100, |stage, cx| copies(stage, cx, Particles::stream(30.0).warm()), rest),
    Case(
        "pick",
        1000,
        |stage, cx| copies(stage, cx, DOT),
        |_, cx| keep(cx.pick(vec2(640.0, 360.0))),
    ),
    Case("tile-edit", 65_000, |stage, cx| keep(ground(stage, cx)), dig),
];

fn arrow() -> Shape {
    Shape::polygon([vec2(9.0, 0.0), vec2(-7.0, 6.0), vec2(-3.0, 0.0), vec2(-7.0, -6.0)])
}

pub fn copies(stage: &mut Stage, cx: &mut Context, components: impl Bundle) -> Result {
    stage.fill(cx, |cx, _, node| cx.scene.spawn(node, components.clone()))
}

/// A square map of so many cells, which is open at the top and has a few holes.
pub fn ground(stage: &mut Stage, cx: &mut Context) -> NodeId {
    let (side, mut map) = (stage.count.isqrt() as i32, TileMap::new(disc(0), 16, 16));
    for cell in (20 * side..side * side).filter(|_| !cx.rng.chance(0.05)) {
        map.tiles.set(ivec2(cell % side, cell / side), Tile::new(1));
    }
    stage.node = cx.scene.spawn(Node::new("map"), map);
    stage.node
}

/// Changes one tile of the ground.
pub fn dig(stage: &mut Stage, cx: &mut Context) -> Result {
    let cell = ivec2(cx.rng.range(0..80), cx.rng.range(20..80));
    let tiles = &mut cx.scene.need::<TileMap>(stage.node)?.tiles;
    tiles.set(cell, Tile::new(tiles.get(cell).is_empty().into()));
    Ok(())
}
