//! The font asset, whichever kind of file it is from.

use super::bitmap::Bitmap;
use super::{opentype, shaper};
use cosmic_text::FontSystem;
use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source, Weight};
use footlight_core::{Asset, Error, Loader, Result};
use footlight_formats::bmfont::BmFont;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A TrueType or OpenType font, or a BMFont with its pages. Of a collection, the first is used.
///
/// ```
/// # use footlight_text::*;
/// # use footlight_core::*;
/// fn title(cx: &mut Context) -> Text {
///     Text::new("Game over").font(cx.assets.load("fonts/title.fnt"))
/// }
/// ```
pub struct Font {
    /// No other font has it, not even a reloaded one. It is only ever compared for equality.
    pub(crate) id: u64,
    /// What is shaped. A bitmap font's is made up, and has no outlines.
    pub(crate) tables: Bytes,
    pub(crate) traits: Traits,
    pub(crate) bitmap: Option<Bitmap>,
    pub(crate) has_ligatures: bool,
}

/// What layout and drawing need to know of a font. Lengths are in ems.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub ascent: f32,
    pub descent: f32,
    pub line_height: f32,
    pub weight: u16,
    /// The pixels to an em, if it is made of pixels.
    pub grid: Option<f32>,
    /// Those pixels are all either solid or clear.
    pub hard: bool,
    /// It has colour glyphs that can be drawn.
    pub emoji: bool,
}

impl Font {
    /// The TrueType or OpenType font in `bytes`. A BMFont needs its pages, so it must be loaded.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        Self::opentype(Arc::new(bytes), |warning| log::warn!("a font: {warning}"))
    }

    /// The [size](crate::Text#structfield.size) at which one of its pixels is one unit, if it is a
    /// BMFont or its outlines are drawn as pixels. It looks best at whole multiples of that.
    pub fn pixel_size(&self) -> Option<f32> {
        self.traits.grid
    }

    /// This font, with each letter drawn apart, as code is read.
    #[must_use]
    pub fn without_ligatures(mut self) -> Self {
        self.has_ligatures = false;
        self
    }

    /// DejaVu Sans.
    pub(crate) fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Font>> = LazyLock::new(|| {
            let font = Font::opentype(Arc::new(dejavu::sans::regular()), |_| {});
            Arc::new(font.expect("the built-in font is sound"))
        });
        Arc::clone(&STANDARD)
    }

    fn opentype(tables: Bytes, warn: impl FnMut(&str)) -> Result<Self> {
        let traits = opentype::inspect((*tables).as_ref(), warn).map_err(Error::new)?;
        Self::checked(tables, traits, None)
    }

    fn checked(tables: Bytes, traits: Traits, bitmap: Option<Bitmap>) -> Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let font = Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            tables,
            traits,
            bitmap,
            has_ligatures: true,
        };
        let opens = || {
            let (mut system, ids) = system(&[&font], traits.weight);
            system.get_font(ids[0], Weight(traits.weight)).map(drop)
        };
        survive(opens).flatten().ok_or_else(|| Error::new("the font is damaged"))?;
        Ok(font)
    }
}

/// Reads TTF, OTF, TTC, BMFont and FontBuilder files, by what is in them and not by their names.
impl Asset for Font {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        if opentype::is_one(&bytes) {
            return Self::opentype(Arc::new(bytes), |warning| loader.warn(warning));
        }
        let description = BmFont::parse(loader.path(), &bytes)?;
        description.warnings.iter().for_each(|warning| loader.warn(warning));
        let bitmap = Bitmap::load(description, loader)?;
        Self::checked(Arc::new(bitmap.tables()), bitmap.traits(), Some(bitmap))
    }

    fn memory(&self) -> usize {
        let pages = self.bitmap.iter().flat_map(|bitmap| &bitmap.pages);
        let pixels: usize = pages.map(|page| size_of_val(page.pixels().rgba())).sum();
        (*self.tables).as_ref().len() + pixels
    }
}

impl Drop for Font {
    fn drop(&mut self) {
        shaper::forget(self.id);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.bitmap {
            Some(bitmap) => write!(f, "Font({} pages)", bitmap.pages.len()),
            None => write!(f, "Font({} bytes)", (*self.tables).as_ref().len()),
        }
    }
}

/// `fonts` and no others, each in a family that is named by its index.
///
/// cosmic-text picks fallbacks by name, weight and style, from lists that differ between systems.
/// With all those hidden from it, it goes by the order of `fonts` alone.
pub(crate) fn system(fonts: &[&Font], weight: u16) -> (FontSystem, Vec<ID>) {
    let mut database = Database::new();
    let add = |(index, font): (usize, &&Font)| {
        database.push_face_info(FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::clone(&font.tables)),
            index: 0,
            families: vec![(index.to_string(), Language::English_UnitedStates)],
            post_script_name: String::new(),
            style: Default::default(),
            weight: Weight(weight),
            stretch: Default::default(),
            monospaced: false,
        })
    };
    let ids = fonts.iter().enumerate().map(add).collect();
    (FontSystem::new_with_locale_and_db("en-US".to_owned(), database), ids)
}

/// `None` if `call` panics. Most of a font is read only when a character needs it, so damage can
/// come to light long after loading, deep in a library.
pub(crate) fn survive<T>(call: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).ok()
}
