//! Font files.

use cosmic_text::fontdb::{Database, Source};
use footlight_core::{Asset, Error, Loader, Result};
use std::fmt;
use std::sync::Arc;

/// A TrueType or OpenType font. Of a collection, the first is used.
pub struct Font(Arc<Vec<u8>>);

impl Font {
    /// The font in `bytes`.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let font = Self(Arc::new(bytes));
        if !super::shaper::is_usable(&font) {
            return Err(Error::new("this is not a TrueType or OpenType font, or it is damaged"));
        }
        Ok(font)
    }

    pub(super) fn add_to(&self, database: &mut Database) {
        database.load_font_source(Source::Binary(Arc::clone(&self.0) as _));
    }
}

impl Asset for Font {
    fn load(bytes: Vec<u8>, _: &mut Loader<'_>) -> Result<Self> {
        Self::new(bytes)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}
