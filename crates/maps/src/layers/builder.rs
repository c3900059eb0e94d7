//! Walks one version of a map's file, and makes or updates the node of each level, layer and object.

use super::{Key, Part, Record, SpawnedMap, update};
use crate::object::{Links, scope};
use crate::objects::{self};
use crate::picture::Dresser;
use crate::written::{Source, tile_layers};
use crate::{Map, MapObject, TileMap};
use footlight_2d::Parallax;
use footlight_2d::TiledSprite;
use footlight_draw::{Blend, Color};
use footlight_formats::tiled::{FileKind, ImageLayer, Layer, LayerKind, Level, Object, TileLayer};
use footlight_scene::Opacity;
use footlight_scene::{Keep, Node, NodeId, Scene, Transform};
use glam::Vec2;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a layer takes from the groups around it.
#[derive(Clone, Copy)]
struct Inherited {
    parent: NodeId,
    origin: Vec2,
    tint: Color,
    parallax: Vec2,
}

pub(super) struct Builder<'a> {
    pub scene: &'a mut Scene,
    pub map: &'a Map,
    pub spawned: &'a SpawnedMap,
    pub new: Record,
    /// Each with whether it is new, if it wants the game's components.
    pub objects: Vec<(MapObject, Option<bool>)>,
    pub links: Links,
    pub counts: BTreeMap<(String, String), usize>,
    pub keeps_tiles: bool,
    /// If not, only their pictures are brought up to date.
    pub follows_objects: bool,
}

impl Builder<'_> {
    pub fn level(&mut self, index: usize, root: NodeId) {
        let level = &self.map.levels()[index];
        let mut parent = root;
        if matches!(self.map.kind(), FileKind::World | FileKind::Project) {
            let (name, position) = (level.name.clone(), level.position);
            let part = Part { name, position, scale: Vec2::ONE, ..Part::default() };
            (parent, _) = self.part(level, "level".into(), root, (part, None));
        }
        let from =
            Inherited { parent, origin: Vec2::ZERO, tint: Color::WHITE, parallax: Vec2::ONE };
        level.layers.iter().for_each(|layer| self.layer(index, layer, from));
    }

    fn layer(&mut self, index: usize, layer: &Layer, from: Inherited) {
        let level = &self.map.levels()[index];
        let (tint, factor) = (from.tint.tinted(layer.tint), from.parallax * layer.parallax);
        let parallax =
            Parallax::new(factor.x, factor.y).origin(layer.parallax_origin - from.origin);
        let part = Part {
            node: NodeId::default(),
            name: layer.name.clone(),
            hidden: layer.hidden,
            position: layer.offset,
            scale: layer.scale,
            opacity: (layer.opacity != 1.0).then_some(Opacity(layer.opacity)),
            parallax: (self.spawned.parallax && factor != from.parallax).then_some(parallax),
            tiles: None,
            look: (tint, layer.blend),
        };
        // A file that is written anew can give an old id to a layer of another kind.
        let kind = match layer.kind {
            LayerKind::Image(_) => "image",
            LayerKind::Objects(_) => "objects",
            _ => "layer",
        };
        let id = match &*layer.id {
            "" => format!("{kind} named {}", layer.name),
            id => format!("{kind} {id}"),
        };
        let tiles = match &layer.kind {
            LayerKind::Tiles(tiles) | LayerKind::IntGrid { values: tiles, .. } => Some(tiles),
            _ => None,
        };
        let (node, old) = self.part(level, id.clone(), from.parent, (part, tiles));
        match &layer.kind {
            LayerKind::IntGrid { art: Some(art), .. } => {
                let (name, look) = ("tiles".into(), (tint, layer.blend));
                let part = Part { name, look, scale: Vec2::ONE, ..Part::default() };
                self.part(level, format!("tiles of {id}"), node, (part, Some(art)));
            }
            LayerKind::Image(Some(image)) => self.image(node, image, (tint, layer.blend), old),
            LayerKind::Image(None) => _ = self.scene.remove::<TiledSprite>(node),
            LayerKind::Objects(objects) => {
                let dresser = Dresser {
                    map: &self.spawned.map,
                    art: &self.map.art,
                    level,
                    tint,
                    blend: layer.blend,
                };
                objects.iter().for_each(|object| self.object(index, node, object, &dresser));
            }
            LayerKind::Group(layers) => {
                let from = Inherited {
                    parent: node,
                    origin: from.origin + layer.offset,
                    tint,
                    parallax: factor,
                };
                layers.iter().for_each(|layer| self.layer(index, layer, from));
            }
            _ => {}
        }
    }

    fn key(&mut self, level: &Level, id: String) -> Key {
        let count = self.counts.entry((level.id.clone(), id.clone())).or_default();
        *count += 1;
        (level.id.clone(), id, *count)
    }

    /// Makes or updates the node for `new`, and returns it, with the look that it had in the last
    /// version. One that the game has despawned stays gone.
    fn part(
        &mut self,
        level: &Level,
        id: String,
        parent: NodeId,
        (mut new, tiles): (Part, Option<&TileLayer>),
    ) -> (NodeId, Option<(Color, Blend)>) {
        let (key, scene) = (self.key(level, id), &mut *self.scene);
        let known = self.spawned.record.parts.get(&key);
        let old = known.cloned().unwrap_or_else(|| {
            let node = scene.spawn(Node::default().child_of(parent), ());
            Part { node, scale: Vec2::ONE, ..Part::default() }
        });
        let node = old.node;
        (new.node, new.tiles) = (node, tiles.map(|layer| layer.tiles.fingerprint()));
        if new.name != old.name {
            scene.set_tag(node, new.name.clone());
        }
        if new.hidden != old.hidden {
            scene.set_visible(node, !new.hidden);
        }
        if (new.position, new.scale) != (old.position, old.scale) {
            if let Some(transform) = scene.get_mut::<Transform>(node) {
                (transform.position, transform.scale) = (new.position, new.scale);
            }
            scene.reset_interpolation(node);
        }
        update(scene, node, old.opacity, new.opacity);
        update(scene, node, old.parallax, new.parallax);

        let before = old.tiles.and_then(|_| scene.remove::<TileMap>(node));
        if let Some(tiles) = tiles.filter(|_| before.is_some() == old.tiles.is_some()) {
            let name = tile_layers(level).find(|(_, layer)| std::ptr::eq(*layer, tiles)).unzip().0;
            let source = Source::Layer(
                self.spawned.map.clone(),
                name.unwrap_or_default(),
                tiles.tiles.clone(),
            );
            let mut map = TileMap::of(tiles, self.map.art.sheets(&tiles.tilesets), source);
            (map.tint, map.blend) = new.look;
            if let Some((before, was)) = before.zip(old.tiles) {
                map.filter = before.filter;
                if new.look == old.look {
                    (map.tint, map.blend) = (before.tint, before.blend);
                }
                if was == tiles.tiles.fingerprint() || self.keeps_tiles {
                    map.tiles = before.tiles;
                }
            }
            scene.insert(node, map);
        }
        self.new.order.push((node, parent));
        self.new.parts.insert(key, new);
        (node, known.map(|part| part.look))
    }

    fn image(
        &mut self,
        node: NodeId,
        layer: &ImageLayer,
        look: (Color, Blend),
        old: Option<(Color, Blend)>,
    ) {
        let mut sprite = TiledSprite::new(self.map.art.image(&layer.image)).anchor(0.0, 0.0);
        [sprite.width, sprite.height] = layer.repeat.map(|on| on.then_some(f32::INFINITY));
        (sprite.tint, sprite.blend) = look;
        if let Some(crop) = layer.crop {
            sprite = sprite.size(crop.size().x, crop.size().y).offset(-crop.min.x, -crop.min.y);
        }
        if let Some(before) = self.scene.get::<TiledSprite>(node) {
            sprite.filter = before.filter;
            if old == Some(look) {
                (sprite.tint, sprite.blend) = (before.tint, before.blend);
            }
        }
        self.scene.insert(node, sprite);
    }

    /// One that the game has despawned stays gone.
    fn object(&mut self, level: usize, layer: NodeId, object: &Arc<Object>, dresser: &Dresser<'_>) {
        let (key, scene) =
            (self.key(dresser.level, format!("object {}", object.id)), &mut *self.scene);
        let (record, id) = (&self.spawned.record, scope(level, &object.id));
        let mut picture_node = record.pictures.get(&key).copied();
        if self.follows_objects {
            let known = record.links.get(&id).copied();
            let made = match known.map(|node| scene.get::<MapObject>(node).cloned()) {
                Some(None) => None,
                Some(Some(old)) if old.class == object.class && !old.is_half_made => {
                    let is_layer = |node| record.order.iter().any(|it| it.0 == node);
                    if scene.parent(old.node).is_some_and(|it| it != layer && is_layer(it)) {
                        let _ = scene.reparent(old.node, Some(layer), Keep::Local);
                    }
                    let is_new = objects::needs_new_components(&old, object).then_some(false);
                    Some((objects::edit(scene, &old, level, object), is_new))
                }
                _ => Some((objects::spawn(scene, level, layer, object), Some(true))),
            };
            let node = made.as_ref().map(|(it, _)| it.node).or(known).unwrap_or_default();
            picture_node = made.as_ref().map_or(picture_node, |(it, _)| it.picture_node);
            self.links.insert(id, node);
            self.new.objects.push(node);
            self.objects.extend(made);
        }
        if let Some(node) = picture_node {
            dresser.dress(scene, node, object);
            self.new.pictures.insert(key, node);
        }
    }
}
