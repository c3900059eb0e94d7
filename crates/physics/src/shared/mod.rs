//! All that is the same in 2D and 3D. It is compiled once for each, as a child of `two` or `three`.
//!
//! The parent gives it the names that it uses: `rapier`, `Vector`, `Spin` and `Transform`, the
//! components under their 2D names, and the few functions in which the dimensions differ.

mod ahead;
mod body;
mod character;
mod collider;
mod contact;
mod hooks;
mod joint;
mod kept;
mod legend;
mod module;
mod numbers;
mod queries;
pub(crate) mod stored;
mod sync;
mod world;

pub(crate) use self::{
    ahead::*, body::*, character::*, contact::*, hooks::*, kept::*, legend::*, numbers::*, sync::*,
    world::*,
};
pub(crate) use super::rapier::geometry::Collider as Part;
pub(crate) use super::rapier::math::{Pose, Rotation};

use super::*;
use crate::{BodyKind, Motor, Scratch, Targets};
