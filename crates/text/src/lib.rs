//! Footlight's text: the component, its fonts, and how it becomes quads.

mod bitmap;
mod caret;
mod emphasis;
mod font;
mod graphemes;
mod layout;
mod lettering;
mod numerals;
mod opentype;
mod outline;
mod rasters;
mod shaper;
mod text;
mod typesetter;
mod typewriter;

pub use emphasis::Emphasis;
pub use font::Font;
pub use text::{Align, Text, TextSpan};
