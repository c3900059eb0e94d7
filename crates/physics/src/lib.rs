//! Footlight's rigid bodies, colliders and character controller, in 2D and 3D.
//!
//! A game writes components: `Body`, `Collider`, `Joint` and `Character`, or in 3D `Body3` and so on.
//! On each tick, after the screen's own systems, its `Physics` or `Physics3` takes in what changed,
//! steps, and writes back what moved.
//!
//! `two` and `three` hold the public types and the geometry of each dimension. All the rest is in
//! `shared`, which each of them compiles with its own rapier.

#![cfg(any(feature = "2d", feature = "3d"))]
#![allow(clippy::duplicate_mod, reason = "`shared` is compiled once for each dimension")]

mod kinds;
mod records;
mod table;
mod targets;
#[cfg(feature = "3d")]
mod three;
#[cfg(feature = "2d")]
mod two;

use footlight_scene::write_changed;
pub use kinds::{BodyKind, Motor};
pub use targets::Targets;
#[cfg(feature = "3d")]
pub use three::{
    Body3, Character3, Collider3, ColliderShape3, Contact3, Hit3, Joint3, JointKind3, Physics3,
    Physics3Module, Support3, UsePhysics3,
};
#[cfg(feature = "2d")]
pub use two::{
    Body, Character, Collider, ColliderShape, Contact, Hit, Joint, JointKind, Physics,
    PhysicsModule, Support, TileShapes, UsePhysics,
};

/// Working space, which means nothing between steps and so is left out of a clone.
#[derive(Default)]
struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
