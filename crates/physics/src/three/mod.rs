//! Physics in space: metres, with y up.

mod body;
mod character;
mod collider;
mod figure;
mod frames;
mod joint;
mod mass;
mod outlines;
mod shapes;
#[path = "../shared/mod.rs"]
mod shared;
mod sources;
mod world;

pub use body::Body3;
pub use character::Character3;
pub use collider::{Collider3, ColliderShape3};
pub use joint::{Joint3, JointKind3};
pub use world::{Physics3, Physics3Module, UsePhysics3};

use self::{
    Body3 as Body, Character3 as Character, Collider3 as Collider, ColliderShape3 as ColliderShape,
    Contact3 as Contact, Hit3 as Hit, Joint3 as Joint, JointKind3 as JointKind,
    Physics3 as Physics, Physics3Module as PhysicsModule, Support3 as Support,
};
use self::{character::*, figure::*, frames::*, mass::*, shapes::*, shared::*, sources::*};
use crate::{BodyKind, Motor};
use footlight_draw::space::{Mesh, Mesh as Source};
use footlight_scene::{
    Transform3 as Transform, Transform3 as Local, WorldTransform3 as WorldTransform,
};
use glam::{Affine3 as Affine, Mat3, Mat3 as Scale, Quat, Vec3, Vec3 as Spin, Vec3 as Vector};
use rapier3d as rapier;

/// Ends the names of the components.
const SUFFIX: &str = "3";
/// A length that is too small to matter, which tolerances are measured in.
const GRAIN: f32 = 1.0 / 32.0;
/// The farthest from the origin that anything can be put, and the largest size or speed. Inertia grows
/// as the fifth power of size, and must stay finite.
const LARGEST: f32 = 1e5;
/// The smallest size of a shape.
const SMALLEST: f32 = 0.001;
const UP: Vec3 = Vec3::Y;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
const NO_SPIN: Vec3 = Vec3::ZERO;
const ONE_SPIN: Vec3 = Vec3::ONE;

crate::records::records!(Vec3: Contact3, Hit3, Support3);
