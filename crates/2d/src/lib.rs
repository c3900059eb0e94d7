//! Footlight's sprites, shapes, particles and cameras, and the view that draws them and any other [`Drawable`].
//!
//! It uses only the public API of the core, as a game's own view would.

extern crate self as footlight_2d;

mod camera;
mod collage;
mod drawable;
mod drawables;
mod images;
mod inlay;
mod material;
mod modifiers;
mod module;
mod paint;
mod particles;
mod pen;
mod pick;
mod plate;
mod queue;
mod rectangle;
mod scratch;
mod shapes;
mod sight;
mod sorting;
mod spans;
mod sprites;
pub mod tiling;
mod view;
mod y_sorting;
mod zoom;

use camera::projection;
pub use camera::projection::{Placed, floor, round};
pub use camera::{Camera, Fit, Follow, Project, Projection, Resolution};
pub use collage::Collage;
pub use drawable::Drawable;
pub use drawables::{DrawableRole, drawn_bounds};
pub use images::{Images, Listed};
pub use inlay::Inlay;
pub use material::Material;
pub use modifiers::{Clip, Overlay, Parallax, YSort};
pub use module::Module2d;
pub use paint::Paint;
pub use particles::{Area, Particles};
pub use pen::{Ink, Pen};
pub use pick::Pick;
pub use plate::Plate;
pub use rectangle::Rectangle;
pub use shapes::{DebugDraw, Path, Shape, Stroke};
pub use sprites::*;
pub use view::{Letter, SystemLetters, View2d};
pub use y_sorting::YSorting;
