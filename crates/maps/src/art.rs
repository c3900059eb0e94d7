//! The images of a map, and its tilesets joined to them.

use super::sheets::{Sheet, Sheets, Singles};
use footlight_core::{Handle, Loader, Result};
use footlight_draw::{Image, Pixels, Region};
use footlight_formats::tiled::{ImageRef, LayerKind, Level, Tileset};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Art {
    /// By path and transparent colour.
    images: FxHashMap<(String, Option<[u8; 4]>), Handle<Image>>,
    /// By the address of the tilesets, which the map keeps alive.
    sheets: FxHashMap<usize, Arc<Sheets>>,
    /// By the address of a tileset's tiles, which all the maps that use its file share.
    known: FxHashMap<usize, Sheet>,
    /// Those of the images that were made here.
    pub bytes: usize,
}

impl Art {
    /// Loads all that `level` shows.
    pub fn add(&mut self, level: &Level, loader: &mut Loader<'_>) -> Result {
        self.add_sheets(&level.tilesets, loader)?;
        for (layer, _) in level.all_layers() {
            match &layer.kind {
                LayerKind::Tiles(tiles) => self.add_sheets(&tiles.tilesets, loader)?,
                LayerKind::IntGrid { values, art } => {
                    for tiles in art.iter().chain([values]) {
                        self.add_sheets(&tiles.tilesets, loader)?;
                    }
                }
                LayerKind::Image(Some(layer)) => _ = self.add_image(&layer.image, loader)?,
                _ => {}
            }
        }
        let mut pictures = level.objects().filter_map(|object| object.picture.as_ref());
        pictures.try_for_each(|picture| self.add_image(&picture.image, loader).map(drop))
    }

    pub fn image(&self, source: &ImageRef) -> Handle<Image> {
        self.images[&key(source)].clone()
    }

    pub fn sheets(&self, tilesets: &Arc<[Tileset]>) -> Arc<Sheets> {
        Arc::clone(&self.sheets[&Arc::as_ptr(tilesets).addr()])
    }

    fn add_sheets(&mut self, tilesets: &Arc<[Tileset]>, loader: &mut Loader<'_>) -> Result {
        let address = Arc::as_ptr(tilesets).addr();
        if self.sheets.contains_key(&address) {
            return Ok(());
        }
        let sheets = tilesets.iter().map(|set| self.sheet(set, loader)).collect::<Result<_>>()?;
        self.sheets.insert(address, Arc::new(Sheets::new(sheets)));
        Ok(())
    }

    fn sheet(&mut self, set: &Tileset, loader: &mut Loader<'_>) -> Result<Sheet> {
        let address = Arc::as_ptr(&set.tiles).addr();
        if let Some(known) = self.known.get(&address).filter(|known| known.set.image == set.image) {
            let mut sheet = known.clone();
            sheet.set = set.clone();
            return Ok(sheet);
        }
        let image = set.image.as_ref().map(|it| self.add_image(it, loader)).transpose()?;
        let mut singles = Singles::new();
        for (&index, tile) in set.tiles.iter() {
            if let Some(source) = &tile.image {
                let image = self.add_image(source, loader)?;
                let whole = Region::whole(size_of_image(&image));
                let region = tile.region.map_or(whole, |region| region.intersection(whole));
                singles.insert(index, (image, region));
            }
        }
        let sheet = Sheet::new(set.clone(), image, singles);
        self.known.insert(address, sheet.clone());
        Ok(sheet)
    }

    fn add_image(&mut self, source: &ImageRef, loader: &mut Loader<'_>) -> Result<Handle<Image>> {
        if let Some(image) = self.images.get(&key(source)) {
            return Ok(image.clone());
        }
        let mut image = (loader.load::<Image>(&source.path))
            .map_err(|error| error.context(format_args!("{}: needs an image", loader.path())))?;
        if let Some(clear) = source.transparent
            && let Some(pixels) = image.get()?.to_pixels()
        {
            let keyed = |x, y| pixels.get(x, y).filter(|&color| color != clear).unwrap_or_default();
            let keyed = Pixels::from_fn(pixels.size().x, pixels.size().y, keyed);
            self.bytes += size_of_val(keyed.rgba());
            image = Handle::new(&source.path, Image::new(keyed));
        }
        self.images.insert(key(source), image.clone());
        Ok(image)
    }
}

fn key(source: &ImageRef) -> (String, Option<[u8; 4]>) {
    (source.path.clone(), source.transparent.map(|color| color.to_array()))
}

pub(crate) fn size_of_image(image: &Handle<Image>) -> UVec2 {
    image.get().map_or(UVec2::ZERO, |image| image.size())
}
