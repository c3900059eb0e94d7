//! Footlight's tree of nodes, their components, and queries over them.
//!
//! A [`Scene`] is plain data. The order in which it does anything depends only on what it holds,
//! and cloning it shares every page of storage until one side writes to it.

extern crate self as footlight_scene;

mod bundle;
mod cluster;
mod described;
mod dump;
mod hash;
mod hierarchy;
mod inspect;
mod interpolated;
mod looks;
mod missing;
mod names;
mod node;
mod non_finite;
mod order;
mod query;
mod restore;
mod revision;
pub mod rotation;
mod saving;
mod scene;
mod scenery;
mod storage;
mod tags;
mod tracker;
mod transform;
mod transform3;
mod tree;
mod trig;
mod world;

pub use bundle::{Bundle, HasNoInnerTuple, IsNoTuple};
pub use cluster::{Cluster, Drawn};
pub use described::{ComponentRole, Held, Unsaved};
pub use hierarchy::{Keep, ReparentError};
pub use interpolated::Interpolated;
pub use looks::{Layers, Opacity};
pub use missing::Missing;
pub use names::{Ids, NodeNames};
pub use node::{Node, NodeId};
pub use query::{Query, ReadOnly, Term, With, Without};
pub use scene::Scene;
pub use scenery::{Near, Scenery};
pub use tracker::Tracker;
pub use transform::{Transform, WorldTransform};
pub use transform3::{Transform3, WorldTransform3};

/// Anything that a node can carry. There is nothing to implement or register.
///
/// `Clone` lets a scene be snapshotted, and `Debug` is what dumps print. Replays compare a type by its
/// description or, if it has none, by what it prints. Either must be in a fixed order: prefer a `BTreeMap` to a `HashMap`.
pub trait Component: Clone + std::fmt::Debug + Send + Sync + 'static {}

impl<T: Clone + std::fmt::Debug + Send + Sync + 'static> Component for T {}

/// Implements `Debug` as the type's name, for one whose insides would tell a reader nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! opaque_debug {
    ($(<$generic:ident>)? $name:ident $(<$parameter:tt>)?) => {
        impl$(<$generic>)? std::fmt::Debug for $name$(<$parameter>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Has a type print nothing, which keeps it out of dumps.
#[doc(hidden)]
#[macro_export]
macro_rules! silent_debug {
    ($name:ident) => {
        impl std::fmt::Debug for $name {
            fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                Ok(())
            }
        }
    };
}

/// Ends the `Debug` form of a component with only those of the listed fields that differ from
/// `plain`, which keeps a dump short and misses nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! write_changed {
    ($f:ident, $value:ident, $plain:expr, $($field:ident)*) => {{
        let plain = $plain;
        $(if $value.$field != plain.$field {
            write!($f, ", {}={:?}", stringify!($field), $value.$field)?;
        })*
        $f.write_str(")")
    }};
}
