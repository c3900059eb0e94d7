//! Footlight's sprites, text, tile maps and cameras, and the view that draws them.
//!
//! It uses only the public API of the core, as a game's own view would.

mod camera;
mod collision;
mod drawable;
mod images;
mod modifiers;
mod module;
mod paint;
mod pen;
mod projection;
mod queue;
mod rectangle;
mod sprites;
mod text;
mod tiles;
mod view;

pub use camera::{Camera, Fit, Resolution};
pub use collision::*;
pub use drawable::Drawable;
pub use modifiers::{Opacity, Parallax};
pub use module::Module2d;
pub use paint::Paint;
pub use projection::{Project, Projection};
pub use rectangle::Rectangle;
pub use sprites::*;
pub use text::*;
pub use tiles::*;
pub use view::View2d;

/// What most games use.
pub mod prelude {
    pub use crate::collision::prelude::*;
    pub use crate::sprites::prelude::*;
    pub use crate::text::prelude::*;
    pub use crate::tiles::prelude::*;
}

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
