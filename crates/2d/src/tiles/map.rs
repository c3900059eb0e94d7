//! Maps from the Tiled editor, as assets that spawn into a scene.

use super::TileMap;
use super::sheets::{Sheet, Sheets};
use crate::Sprite;
use footlight_core::{Asset, Handle, Loader, Result};
use footlight_draw::{Color, Image, Pixels, Rect, Region};
use footlight_formats::png;
use footlight_formats::tiled::{self, ImageRef, Layer, LayerKind, Object, Shape, Tile};
use footlight_scene::{Node, NodeId, Scene};
use glam::{UVec2, Vec2};
use std::sync::Arc;

/// An orthogonal Tiled map (`.tmx`), with its tilesets, templates and images.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// #[derive(Clone, Debug)]
/// struct Level;
///
/// impl Screen for Level {
///     fn assets(&self, group: &mut Group) {
///         group.add::<Map>("cave.tmx");
///     }
///
///     fn init(&mut self, cx: &mut Context) -> Result {
///         let map = cx.assets.load::<Map>("cave.tmx").get()?;
///         map.spawn(cx.scene, Node::new("map"));
///         for object in map.objects().iter().filter(|object| object.class == "bat") {
///             cx.scene.spawn(Node::new("bat").position(object.position), ());
///         }
///         Ok(())
///     }
/// }
/// ```
pub struct Map {
    data: tiled::Map,
    sheets: Arc<Sheets>,
    /// Those of the image layers.
    images: Vec<(ImageRef, Handle<Image>)>,
    objects: Vec<Object>,
    bounds: Rect,
}

impl Map {
    /// All that the file says: its layers, tilesets and properties.
    pub fn data(&self) -> &tiled::Map {
        &self.data
    }

    /// The objects of all its layers, with their positions from the map's origin.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// What its cells cover, or for an infinite map its chunks, with room for layers' offsets.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Spawns `root`, and under it a node for each layer, tagged with the layer's name. Tile layers
    /// get a [`TileMap`], and image layers and tile objects a [`Sprite`]. All have a z of 0, so they
    /// are drawn in the editor's order until one is given another.
    pub fn spawn(&self, scene: &mut Scene, root: Node) -> NodeId {
        let root = scene.spawn(root, ());
        self.spawn_layers(scene, root, &self.data.layers, Color::WHITE);
        root
    }

    fn spawn_layers(&self, scene: &mut Scene, parent: NodeId, layers: &[Layer], tint: Color) {
        for layer in layers {
            let node = scene
                .spawn(Node::new(layer.name.clone()).child_of(parent).position(layer.offset), ());
            scene.set_visible(node, !layer.hidden);
            let tint = tint.tinted(layer.tint);
            match &layer.kind {
                LayerKind::Tiles(tiles) => {
                    let mut map = TileMap::with_sheets(
                        Arc::clone(&self.sheets),
                        self.data.tile_size.as_vec2(),
                    );
                    (map.tiles, map.tint, map.order) =
                        (tiles.clone(), tint, self.data.render_order);
                    scene.insert(node, map);
                }
                LayerKind::Image(Some(source)) => {
                    if let Some((_, image)) = self.images.iter().find(|(known, _)| known == source)
                    {
                        scene.insert(node, Sprite::new(image.clone()).anchor(0.0, 0.0).tint(tint));
                    }
                }
                LayerKind::Objects(objects) => {
                    for object in objects {
                        if let Shape::Tile(tile) = object.shape {
                            self.spawn_tile_object(scene, node, object, tile, tint);
                        }
                    }
                }
                LayerKind::Group(layers) => self.spawn_layers(scene, node, layers, tint),
                _ => {}
            }
        }
    }

    fn spawn_tile_object(
        &self,
        scene: &mut Scene,
        layer: NodeId,
        object: &Object,
        tile: Tile,
        tint: Color,
    ) {
        let Some((sheet, image, region)) = self.sheets.find(tile, size_of_image) else { return };
        let natural = region.size().as_vec2().max(Vec2::ONE);
        let scale = Vec2::select(object.size.cmpgt(Vec2::ZERO), object.size / natural, Vec2::ONE);
        let anchor = sheet.object_anchor - sheet.offset / natural;
        let sprite =
            Sprite::new(image.clone()).region(region).anchor(anchor.x, anchor.y).tint(tint);
        let node = Node::new(object.name.clone()).child_of(layer).position(object.position);
        let node = node.rotation(object.rotation).scale(scale.x, scale.y);
        let node = scene.spawn(node, sprite.flip(tile.flip_x(), tile.flip_y()));
        scene.set_visible(node, !object.hidden);
    }

    /// Loads the layers' images, and gathers their objects and extent. `origin` is their group's.
    fn survey(
        &mut self,
        layers: &[Layer],
        origin: Vec2,
        loader: &mut Loader<'_>,
        found: &mut Extent,
    ) -> Result {
        for layer in layers {
            let origin = origin + layer.offset;
            found.offsets = found.offsets.union(Rect { min: origin, max: origin });
            match &layer.kind {
                LayerKind::Tiles(tiles) => {
                    let cells = tiles
                        .bounds()
                        .map(|(min, max)| Rect { min: min.as_vec2(), max: (max + 1).as_vec2() });
                    found.cells = cells.into_iter().chain(found.cells).reduce(Rect::union);
                }
                LayerKind::Image(Some(source)) => {
                    self.images.push((source.clone(), load_image(source, loader)?))
                }
                LayerKind::Objects(objects) => {
                    let start = self.objects.len();
                    self.objects.extend_from_slice(objects);
                    self.objects[start..].iter_mut().for_each(|object| object.position += origin);
                }
                LayerKind::Group(layers) => self.survey(layers, origin, loader, found)?,
                _ => {}
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Extent {
    cells: Option<Rect>,
    offsets: Rect,
}

impl Asset for Map {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let file = loader.path().to_owned();
        let data = tiled::Map::parse(&file, &bytes, &mut |path| {
            loader.read(path).map_err(|error| error.to_string())
        })?;
        if !data.ignored.is_empty() {
            log::warn!(
                "{file}: not supported, and left out: {}",
                Vec::from_iter(data.ignored.iter().copied()).join("; ")
            );
        }
        let sheets = data
            .tilesets
            .iter()
            .map(|tileset| load_sheet(tileset, loader))
            .collect::<Result<_>>()?;
        let (layers, (images, objects, bounds)) = (data.layers.clone(), Default::default());
        let mut map = Self { data, sheets: Arc::new(Sheets(sheets)), images, objects, bounds };

        let mut found = Extent::default();
        map.survey(&layers, Vec2::ZERO, loader, &mut found)?;
        let finite = map.data.size.map(|size| Rect { min: Vec2::ZERO, max: size.as_vec2() });
        let (cells, cell) = (
            finite.or(found.cells).unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0)),
            map.data.tile_size.as_vec2(),
        );
        map.bounds = Rect {
            min: cells.min * cell + found.offsets.min.floor(),
            max: cells.max * cell + found.offsets.max.ceil(),
        };
        Ok(map)
    }
}

fn load_sheet(tileset: &tiled::Tileset, loader: &mut Loader<'_>) -> Result<Sheet> {
    let mut sheet = Sheet {
        first_id: tileset.first_gid,
        image: tileset.image.as_ref().map(|source| load_image(source, loader)).transpose()?,
        tile_size: tileset.tile_size,
        margin: tileset.margin,
        spacing: tileset.spacing,
        offset: tileset.offset,
        object_anchor: tileset.object_anchor,
        ..Sheet::default()
    };
    for (&index, tile) in &tileset.tiles {
        if let Some(source) = &tile.image {
            let image = load_image(source, loader)?;
            let region = tile.region.unwrap_or_else(|| Region::whole(size_of_image(&image)));
            sheet.singles.insert(index, (image, region));
        }
    }
    Ok(sheet)
}

fn load_image(source: &ImageRef, loader: &mut Loader<'_>) -> Result<Handle<Image>> {
    let loaded = match source.transparent {
        None => loader.load(&source.path),
        Some(key) => loader.read(&source.path).and_then(|bytes| {
            let pixels = png::decode(&source.path, &bytes)?;
            let keyed = |x, y| pixels.get(x, y).filter(|&color| color != key).unwrap_or_default();
            Ok(Handle::new(
                &source.path,
                Image::new(Pixels::from_fn(pixels.size().x, pixels.size().y, keyed)),
            ))
        }),
    };
    loaded.map_err(|error| error.context(format_args!("{}: needs an image", loader.path())))
}

fn size_of_image(image: &Handle<Image>) -> UVec2 {
    image.get().map_or(UVec2::ZERO, |image| image.size())
}
