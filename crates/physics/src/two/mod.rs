//! Physics in the plane: pixels, with y down.

mod body;
mod character;
mod collider;
mod frames;
mod joint;
mod outlines;
mod shapes;
#[path = "../shared/mod.rs"]
mod shared;
mod sources;
mod tiles;
mod world;

pub use body::Body;
pub use character::Character;
pub use collider::{Collider, ColliderShape};
pub use joint::{Joint, JointKind};
pub use tiles::TileShapes;
pub use world::{Physics, PhysicsModule, UsePhysics};

use self::{
    character::*,
    frames::*,
    shapes::{Shapes, mass_apart, spins_freely},
    shared::*,
    sources::*,
    tiles::mend_tiles,
};
use crate::{BodyKind, Motor};
use footlight_maps::TileMap as Source;
use footlight_scene::{Transform, WorldTransform};
use glam::{Affine2, Affine2 as Affine, Mat2 as Matrix, Vec2, Vec2 as Vector, Vec2 as Scale};
use rapier2d as rapier;
use std::primitive::f32 as Spin;

/// Ends the names of the components.
const SUFFIX: &str = "";
/// A length that is too small to matter, which tolerances are measured in.
const GRAIN: f32 = 1.0;
/// The farthest from the origin that anything can be put, and the largest size or speed.
const LARGEST: f32 = 1e7;
/// The smallest size of a shape.
const SMALLEST: f32 = 0.01;
const UP: Vec2 = Vec2::NEG_Y;
const GRAVITY: Vec2 = Vec2::new(0.0, 980.0);
const NO_SPIN: f32 = 0.0;
const ONE_SPIN: f32 = 1.0;

crate::records::records! {
    Vec2:
    ///
    /// ```
    /// # use footlight_core::*;
    /// # use footlight_physics::*;
    /// # #[derive(Clone, Debug)] struct Coin;
    /// fn collect(cx: &mut Context) {
    ///     for contact in cx.events.read::<Contact>().filter(|contact| contact.began) {
    ///         if let Some((_, coin)) = contact.between::<Character, Coin>(cx.scene) {
    ///             cx.scene.despawn(coin);
    ///         }
    ///     }
    /// }
    /// ```
    Contact, Hit, Support
}
