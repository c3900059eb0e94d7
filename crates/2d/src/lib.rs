//! Footlight's sprites, text, tile maps and cameras, and the view that draws them.
//!
//! It uses only the public API of the core, as a game's own view would.

mod camera;
mod collage;
mod collision;
mod drawable;
mod drawables;
mod each;
mod images;
mod inlay;
mod material;
mod modifiers;
mod module;
mod motion;
mod paint;
mod particles;
mod pen;
mod pick;
mod plate;
mod queue;
mod rectangle;
mod shapes;
mod sight;
mod sorting;
mod spans;
mod sprites;
mod text;
mod tiles;
mod view;
mod y_sorting;

use camera::projection;
pub use camera::{Camera, Fit, Follow, Project, Projection, Resolution};
pub use collage::Collage;
pub use collision::*;
pub use drawable::Drawable;
use footlight_scene::write_changed;
pub use inlay::Inlay;
pub use material::Material;
pub use modifiers::{Clip, Layers, Opacity, Overlay, Parallax, YSort};
pub use module::Module2d;
pub use motion::{Ease, Timer, Tween, TweenEnded, TweenModule, Tweenable, Tweens, UseTweens};
pub use paint::Paint;
pub use particles::{Area, Particles};
pub use pick::Pick;
pub use plate::Plate;
pub use rectangle::Rectangle;
pub use shapes::{DebugDraw, Path, Shape, Stroke};
pub use sprites::*;
pub use text::*;
pub use tiles::*;
pub use view::View2d;
