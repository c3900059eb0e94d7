//! The asset that holds the maps of either editor.

use super::art::{Art, size_of_image};
use footlight_core::{Asset, Error, Loader, Result};
use footlight_describe::Internal;
use footlight_draw::{Color, Rect};
use footlight_formats::did_you_mean;
use footlight_formats::tiled::{
    FileKind, Files, LayerKind, Level, Object, ObjectId, TileLayer, World,
};
use glam::Vec2;

/// A Tiled map or world, or an LDtk project, with its tilesets, templates and images. A
/// [`MapSpawner`](super::MapSpawner) puts it in a scene.
///
/// A lone tileset, template or LDtk level file loads too, as one level that shows it.
pub struct Map {
    path: String,
    world: World,
    pub(crate) art: Art,
    /// Of its files, but for the images.
    pub(crate) digest: u64,
}

footlight_core::opaque_debug!(Map);

/// Names a level of a [`Map`]: by its name, by its id, or by its index.
pub trait LevelKey {
    #[doc(hidden)]
    fn index_in(&self, levels: &[Level]) -> std::result::Result<usize, String>;
}

impl LevelKey for usize {
    fn index_in(&self, levels: &[Level]) -> std::result::Result<usize, String> {
        let missing = || format!("there is no level {self}; it has {}, from 0", levels.len());
        levels.get(*self).map(|_| *self).ok_or_else(missing)
    }
}

impl LevelKey for &str {
    fn index_in(&self, levels: &[Level]) -> std::result::Result<usize, String> {
        let advice = || did_you_mean(self, levels.iter().map(|level| &level.name));
        let found = levels.iter().position(|level| level.name == *self || level.id == *self);
        found.ok_or_else(|| format!("there is no level `{self}`{}", advice()))
    }
}

impl LevelKey for String {
    fn index_in(&self, levels: &[Level]) -> std::result::Result<usize, String> {
        self.as_str().index_in(levels)
    }
}

impl Map {
    /// What kind of file it was read from.
    pub fn kind(&self) -> FileKind {
        self.world.kind
    }

    /// Its levels, in the file's order. A Tiled map has one.
    pub fn levels(&self) -> &[Level] {
        &self.world.levels
    }

    /// The level that `key` names.
    pub fn level(&self, key: impl LevelKey) -> Result<&Level> {
        Ok(&self.levels()[self.index_of(&key)?])
    }

    /// The first object with `id`, and its level.
    pub fn object(&self, id: &ObjectId) -> Option<(&Level, &Object)> {
        let mut levels = self.levels().iter();
        levels.find_map(|level| Some((level, level.objects().find(|object| object.id == *id)?)))
    }

    /// What the levels of its first world cover. Those are the ones that are spawned by default.
    pub fn bounds(&self) -> Rect {
        let bounds = self.in_world(None).map(|index| self.levels()[index].bounds);
        bounds.reduce(Rect::union).unwrap_or_default()
    }

    /// The colour that the editor shows behind its first level.
    pub fn background(&self) -> Option<Color> {
        self.levels().first()?.background
    }

    /// The features that it uses and that were left out. They are logged when it loads.
    pub fn ignored(&self) -> impl Iterator<Item = &str> {
        self.world.ignored.iter().map(String::as_str)
    }

    pub(crate) fn index_of(&self, key: &dyn LevelKey) -> Result<usize> {
        key.index_in(self.levels()).map_err(|cause| Error::new(cause).context(&self.path))
    }

    /// The indices of the levels in the world `name`, or in the first.
    pub(crate) fn in_world(&self, name: Option<&str>) -> impl Iterator<Item = usize> {
        let levels = self.levels();
        (0..levels.len()).filter(move |&at| levels[at].world == name.unwrap_or(&levels[0].world))
    }
}

struct Through<'a, 'b>(&'a mut Loader<'b>);

impl Files for Through<'_, '_> {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String> {
        self.0.read(path).map_err(|error| error.to_string())
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

impl Asset for Map {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let (path, mut art) = (loader.path().to_owned(), Art::default());
        let mut world = World::parse(&path, &bytes, &mut Through(loader))?;
        if !world.ignored.is_empty() {
            let features = Vec::from_iter(world.ignored.iter().take(20).map(String::as_str));
            loader.warn(format_args!("not supported, and left out: {}", features.join("; ")));
        }
        for level in &mut world.levels {
            art.add(level, loader)?;
            if let (FileKind::Tileset, [set]) = (world.kind, &level.tilesets[..])
                && let Some(image) = &set.image
            {
                level.bounds =
                    Rect { min: Vec2::ZERO, max: size_of_image(&art.image(image)).as_vec2() };
            }
        }
        Ok(Self { path, world, art, digest: loader.digest(Internal) })
    }

    fn memory(&self) -> usize {
        let tiles = |layer: &TileLayer| layer.tiles.memory() + size_of_val(layer.loose.all());
        let layers = self.levels().iter().flat_map(Level::all_layers).map(|(layer, _)| {
            size_of_val(layer)
                + match &layer.kind {
                    LayerKind::Tiles(layer) => tiles(layer),
                    LayerKind::IntGrid { values, art } => {
                        tiles(values) + art.as_ref().map_or(0, tiles)
                    }
                    LayerKind::Objects(objects) => objects.len() * size_of::<Object>(),
                    _ => 0,
                }
        });
        self.art.bytes + layers.sum::<usize>()
    }
}
