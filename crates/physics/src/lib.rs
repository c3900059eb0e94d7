//! Footlight's rigid bodies, colliders and character controller.
//!
//! A game writes components: [`Body`], [`Collider`], [`Joint`] and [`Character`]. On each tick,
//! after the screen's own systems, its [`Physics`] takes in what changed, steps, and writes back what
//! moved. Units are pixels, seconds and radians, with y down.

mod body;
mod character;
mod collider;
mod contact;
mod hooks;
mod joint;
mod module;
mod numbers;
mod outlines;
mod queries;
mod shapes;
mod sync;
mod tiles;
mod world;

pub use body::{Body, BodyKind};
pub use character::{Character, Surface};
pub use collider::{Collider, ColliderShape};
pub use contact::Contact;
pub use joint::{Joint, JointKind, Motor};
pub use module::Physics2d;
pub use queries::{Hit, Targets};
pub use tiles::TileShapes;
pub use world::Physics;

/// What most games use.
pub mod prelude {
    pub use crate::{Body, Character, Collider, Contact, Joint, Physics, Targets, TileShapes};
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
