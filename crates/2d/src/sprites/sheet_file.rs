//! Loads a sheet from any of its formats.

use super::Sheet;
use footlight_core::{Asset, Error, Handle, Loader, Result};
use footlight_draw::{Image, Pixels, Region};
use footlight_formats::aseprite::{self, Aseprite};
use footlight_formats::image::Animated;
use footlight_formats::sheet::{self, Atlas};
use footlight_formats::text;

/// Reads an Aseprite file, Aseprite's or TexturePacker's JSON, an animated image, or a still one.
impl Asset for Sheet {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let path = loader.path().to_owned();
        let start = text::decode(&bytes[..bytes.len().min(1024)]).0;
        if aseprite::is_aseprite(&bytes) {
            Ok(from_pages(&path, Aseprite::parse(&path, &bytes)?.into_atlas()?, loader))
        } else if let Some(animated) = Animated::parse(&path, &bytes)? {
            Ok(from_pages(&path, animated.into_atlas()?, loader))
        } else if start.trim_start().starts_with(['{', '[']) || path.ends_with(".json") {
            from_json(&path, &bytes, loader)
        } else {
            let image = loader.load::<Image>(&path)?;
            let size = image.get()?.size();
            Ok(Self::grid(image, size.x, size.y))
        }
    }

    fn memory(&self) -> usize {
        self.own_bytes
    }
}

fn from_pages(path: &str, mut atlas: Atlas<Pixels>, loader: &Loader<'_>) -> Sheet {
    atlas.warnings.iter().for_each(|warning| loader.warn(warning));
    let own_bytes = atlas.pages.iter().map(|page| size_of_val(page.rgba())).sum();
    let pages = atlas.pages.drain(..).enumerate();
    let images = pages.map(|(n, page)| Handle::new(&format!("{path}#{n}"), Image::new(page)));
    let images = images.collect();
    let mut sheet = Sheet::packed(path, atlas, images);
    sheet.own_bytes = own_bytes;
    sheet
}

fn from_json(path: &str, bytes: &[u8], loader: &mut Loader<'_>) -> Result<Sheet> {
    let atlas = sheet::parse(path, bytes, |other| loader.read(other))?;
    atlas.warnings.iter().for_each(|warning| loader.warn(warning));
    let images = atlas.pages.iter().map(|page| loader.load::<Image>(page));
    let images = images.collect::<Result<Vec<_>>>()?;
    for (frame, name) in atlas.frames.iter().zip(&atlas.names) {
        let (image, region) = (&images[frame.page], frame.region);
        let size = image.get()?.size();
        if !region.is_empty() && region.intersection(Region::whole(size)) != region {
            return Err(Error::new(format_args!(
                "frame `{}`, at {region:?}, is not inside {}, which is {}x{}; export both again",
                text::excerpt(name),
                image.path(),
                size.x,
                size.y
            )));
        }
    }
    Ok(Sheet::packed(path, atlas, images))
}
