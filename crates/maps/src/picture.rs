//! The pictures of tile objects, text objects and entities.

use super::Map;
use super::art::{Art, size_of_image};
use super::sheets::{Look, Sheet};
use super::written::LevelSheets;
use footlight_2d::Sprite;
use footlight_2d::TiledSprite;
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Rect, Region};
use footlight_formats::tiled::{Fill, Level, Object, Picture, Shape, TextStyle, Tile};
use footlight_scene::{Node, NodeId, Scene, Transform};
use footlight_text::Emphasis;
use footlight_text::{Align, Text};
use glam::Vec2;
use std::f32::consts::FRAC_PI_2;
use std::fmt;
use std::sync::Arc;

/// The tag of each of a nine-slice's nodes.
const SLICE: &str = "slice";

/// Keeps its node's [`Sprite`] showing the present frame of an animated tile.
#[derive(Clone, Describe)]
#[describe(component)]
struct AnimatedTile {
    sheets: LevelSheets,
    tile: Tile,
    shown: u32,
    /// The object's box.
    rect: Rect,
}

impl fmt::Debug for AnimatedTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnimatedTile({})", self.tile.id())
    }
}

pub(crate) fn animate(scene: &mut Scene, milliseconds: u64) {
    if scene.read::<&AnimatedTile>().next().is_none() {
        return;
    }
    let mut resized = Vec::new();
    for (node, animated, sprite) in scene.query::<(NodeId, &mut AnimatedTile, &mut Sprite)>() {
        let Some((sheet, index)) = animated.sheets.all.find(animated.tile) else { continue };
        let index = sheet.frame(index, milliseconds);
        if std::mem::replace(&mut animated.shown, index) != index
            && let Some(Look::Part(image, region)) = sheet.look(index, size_of_image)
        {
            if sprite.region.map(Region::size) != Some(region.size()) {
                resized.push((node, fitted(sheet, animated.tile, region, animated.rect)));
            }
            (sprite.image, sprite.region) = (image.clone(), Some(region));
        }
    }
    for (node, (position, scale, rotation)) in resized {
        place(scene, node, position, scale, rotation);
        scene.reset_interpolation(node);
    }
}

/// The position, scale and rotation that lay `region`, a picture of `tile`, over an object's `rect`.
fn fitted(sheet: &Sheet, tile: Tile, region: Region, rect: Rect) -> (Vec2, Vec2, f32) {
    let natural = region.size().as_vec2().max(Vec2::ONE);
    let area = sheet.fit(natural, rect);
    let scale = area.size() / natural;
    if !tile.flip_diagonal() {
        return (area.min, scale, 0.0);
    }
    // A quarter turn and a mirroring, which keep the box's bottom left corner.
    let middle = area.center() + (rect.size().y - rect.size().x) / 2.0;
    (middle - area.size().perp() / 2.0, scale, FRAC_PI_2)
}

pub(crate) fn has_picture(object: &Object) -> bool {
    object.picture.is_some() || matches!(object.shape, Shape::Tile(_) | Shape::Text(_))
}

/// What the pictures of one layer's objects share.
pub(crate) struct Dresser<'a> {
    pub map: &'a Handle<Map>,
    pub art: &'a Art,
    pub level: &'a Level,
    pub tint: Color,
    pub blend: Blend,
}

impl Dresser<'_> {
    /// Makes `node`, a child of the node of `object`, show its picture in place of any other.
    pub fn dress(&self, scene: &mut Scene, node: NodeId, object: &Object) {
        let _ = (scene.remove::<Sprite>(node), scene.remove::<TiledSprite>(node));
        scene.remove::<AnimatedTile>(node);
        let old = scene.remove::<Text>(node);
        while let Some(slice) = scene.find_child(node, SLICE) {
            scene.despawn(slice);
        }
        match (&object.picture, &object.shape) {
            (Some(picture), _) => self.dress_entity(scene, node, object, picture),
            (_, Shape::Tile(tile)) => _ = self.dress_tile(scene, node, object, *tile),
            (_, Shape::Text(words)) => {
                let Some(style) = &object.text_style else { return };
                let mut text = self.text(words, style, object.size.x);
                // No file says where the font is, so that is the game's to choose.
                (text.font, text.fallbacks) =
                    old.map(|it| (it.font, it.fallbacks)).unwrap_or_default();
                place(scene, node, object.size * style.align, Vec2::ONE, 0.0);
                scene.insert(node, text);
            }
            _ => {}
        }
    }

    fn text(&self, words: &str, style: &TextStyle, width: f32) -> Text {
        let (color, Vec2 { x, y }) = (style.color.tinted(self.tint), style.align);
        // Tiled spaces lines as the font asks, and this is what the default font does.
        let mut text =
            Text::new(words).size(style.size).line_height(1.164).color(color).anchor(x, y);
        text.align = [Align::Start, Align::Center, Align::End][(x * 2.0) as usize];
        text.wrap = (style.wrap && width > 0.0).then_some(width);
        let TextStyle { italic, underline, strikeout, .. } = *style;
        text.emphasis = Emphasis { italic, underline, strikeout, blend: self.blend };
        if style.bold { text.outline(style.size / 32.0, color) } else { text }
    }

    fn dress_tile(
        &self,
        scene: &mut Scene,
        node: NodeId,
        object: &Object,
        tile: Tile,
    ) -> Option<()> {
        let sheets = self.art.sheets(&self.level.tilesets);
        let (sheet, index) = sheets.find(tile)?;
        let shown = sheet.frame(index, 0);
        let Look::Part(image, region) = sheet.look(shown, size_of_image)? else { return None };
        let (sprite, rect) = (Sprite::new(image.clone()).region(region), object.rect());
        let (position, scale, rotation) = fitted(sheet, tile, region, rect);
        place(scene, node, position, scale, rotation);
        let sprite = if tile.flip_diagonal() {
            sprite.flip(tile.flip_y(), !tile.flip_x())
        } else {
            sprite.flip(tile.flip_x(), tile.flip_y())
        };
        scene.insert(node, sprite.anchor(0.0, 0.0).tint(self.tint).blend(self.blend));
        if sheet.is_animated(index) {
            let (map, level) = (Some(self.map.clone()), (*self.level.id).into());
            let sheets = LevelSheets { map, level, all: Arc::clone(&sheets) };
            scene.insert(node, AnimatedTile { sheets, tile, shown, rect });
        }
        Some(())
    }

    fn dress_entity(&self, scene: &mut Scene, node: NodeId, object: &Object, picture: &Picture) {
        let (image, region) = (self.art.image(&picture.image), picture.region);
        let tint = self.tint.tinted(Color::WHITE.with_alpha(picture.opacity));
        let tiled = TiledSprite::new(image.clone()).region(region).anchor(0.0, 0.0).tint(tint);
        let (natural, size) = (region.size().as_vec2().max(Vec2::ONE), object.size);
        let ratio = size / natural;
        // The scale, and how much of the picture shows.
        let (scale, shown) = match picture.fill {
            Fill::Inside => (Vec2::splat(ratio.min_element()), natural),
            Fill::Cover => {
                (Vec2::splat(ratio.max_element()), natural.min(size / ratio.max_element()))
            }
            Fill::Repeat | Fill::NineSlice(_) => (Vec2::ONE, size),
            Fill::Cropped => (Vec2::ONE, natural.min(size)),
            Fill::Whole => (Vec2::ONE, natural),
            _ => (ratio, natural),
        };
        place(scene, node, -object.anchor * shown * scale, scale, 0.0);
        match picture.fill {
            Fill::NineSlice(borders) => {
                for (area, region) in nine_slices(region, borders, size) {
                    let slice = tiled.clone().region(region).size(area.size().x, area.size().y);
                    scene.spawn(Node::new(SLICE).child_of(node).position(area.min), slice);
                }
            }
            _ if shown == natural => {
                scene.insert(node, Sprite::new(image).region(region).anchor(0.0, 0.0).tint(tint));
            }
            Fill::Cover | Fill::Cropped => {
                let cut = (shown - natural) * object.anchor;
                scene.insert(node, tiled.size(shown.x, shown.y).offset(cut.x, cut.y));
            }
            _ => scene.insert(node, tiled.size(shown.x, shown.y)),
        }
    }
}

fn place(scene: &mut Scene, node: NodeId, position: Vec2, scale: Vec2, rotation: f32) {
    if let Some(transform) = scene.get_mut::<Transform>(node) {
        (transform.position, transform.scale, transform.rotation) = (position, scale, rotation);
    }
}

/// Each part of a box of `size`, and the part of `region` that fills it.
fn nine_slices(
    region: Region,
    borders: [u32; 4],
    size: Vec2,
) -> impl Iterator<Item = (Rect, Region)> {
    let cuts = |before: u32, after: u32, start: u32, texels: u32, length: f32| {
        let before = before.min(texels);
        let after = after.min(texels - before);
        let from = [0, before, texels - after, texels].map(|cut| start.saturating_add(cut));
        let inner = (before as f32).min(length);
        let to = [0.0, inner, (length - after as f32).max(inner), length];
        [0, 1, 2].map(|at| (to[at], to[at + 1] - to[at], from[at], from[at + 1] - from[at]))
    };
    let [top, right, bottom, left] = borders;
    let columns = cuts(left, right, region.x.into(), region.size().x, size.x);
    let rows = cuts(top, bottom, region.y.into(), region.size().y, size.y);
    rows.into_iter().flat_map(move |(y, height, v, tall)| {
        columns.map(|(x, width, u, wide)| {
            (Rect::new(x, y, width, height), Region::new(u, v, wide, tall))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheets::tests::animated;

    #[test]
    fn each_frame_of_a_tile_object_fills_its_box() {
        let sheet = animated([10; 3]);
        let Some(Look::Part(image, region)) = sheet.look(0, size_of_image) else { panic!() };
        let mut scene = Scene::new();
        let node = scene.spawn(Node::default(), Sprite::new(image.clone()).region(region));
        let (sheets, rect) =
            (Arc::new(crate::sheets::Sheets::new(vec![sheet])), Rect::new(0.0, -12.0, 12.0, 12.0));
        let sheets = LevelSheets { map: None, level: "".into(), all: sheets };
        scene.insert(node, AnimatedTile { sheets, tile: Tile::new(1), shown: 0, rect });
        for (milliseconds, scale) in [(10, 3.0), (20, 2.0), (30, 6.0)] {
            animate(&mut scene, milliseconds);
            let transform = scene.get::<Transform>(node).unwrap();
            assert_eq!((transform.position, transform.scale), (rect.min, Vec2::splat(scale)));
        }
    }
}
