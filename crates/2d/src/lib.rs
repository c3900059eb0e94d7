//! Footlight's sprites, text, tile maps and cameras, and the view that draws them.
//!
//! It uses only the public API of the core, as a game's own view would.

mod camera;
mod images;
mod modifiers;
mod module;
mod paint;
mod projection;
mod queue;
mod rectangle;
mod sprite;
mod text;
mod tiles;
mod view;

pub use camera::{Camera, Fit, Resolution};
pub use modifiers::{Opacity, Parallax};
pub use module::Module2d;
pub use paint::Paint;
pub use projection::{Project, Projection};
pub use rectangle::Rectangle;
pub use sprite::Sprite;
pub use text::{Align, Font, Text};
pub use tiles::{Map, TileMap};
pub use view::View2d;

/// Ends the `Debug` form of a component with only those of the listed fields that differ from
/// `plain`, which keeps a dump short and misses nothing.
macro_rules! write_changed {
    ($f:ident, $value:ident, $plain:expr, $($field:ident)*) => {{
        let plain = $plain;
        $(if $value.$field != plain.$field {
            write!($f, ", {}={:?}", stringify!($field), $value.$field)?;
        })*
        $f.write_str(")")
    }};
}
use write_changed;
