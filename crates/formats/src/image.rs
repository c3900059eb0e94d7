//! Pictures, in whichever format their bytes are.

use crate::{FormatError, png};
use footlight_draw::Pixels;

/// The picture in `bytes`, which are those of `file`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<Pixels, FormatError> {
    png::decode(file, bytes)
}
