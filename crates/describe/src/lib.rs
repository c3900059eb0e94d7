//! One description of each type, from which Footlight hashes, weighs, writes and edits it.
//!
//! `#[derive(Describe)]` implements serde's traits and enters a [`Description`] in the registry. There is one
//! serializer, [`Writer`], and one deserializer, [`Piece`], so each type's code is compiled once. Text in RON is the
//! only form that a value takes without its type: editing and merging work on that.

extern crate self as footlight_describe;

#[doc(hidden)]
pub mod derived;
mod description;
mod edit;
mod either;
mod error;
pub mod function;
mod hash;
pub mod packed;
mod print;
mod read;
mod session;
pub mod shared;
mod suggest;
mod syntax;
mod tagged;
mod types;
pub mod weigh;
mod writer;

pub use description::{Described, Description, Field, Roles, Stored, ValueRole};
pub use edit::{Path, merge, with_field};
pub use either::Either;
pub use error::{Error, Result};
pub use footlight_derive::DescribeInEngine as Describe;
pub use hash::{Hasher, digest, hash_of, mix};
pub use session::{Appendix, Purpose, Session, is_brief, is_loading, purpose};
pub use suggest::did_you_mean;
pub use syntax::{Piece, Raw};
pub use tagged::{Tagged, serialize_any};
pub use types::{Types, describe, undescribed};
pub use writer::{Writer, to_lines, to_text};
pub use {inventory, serde};

value!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, String);

/// What a method asks for if it is only for the engine's own crates. The facade does not pass it on, so a game cannot call one.
#[derive(Clone, Copy, Debug)]
pub struct Internal;
