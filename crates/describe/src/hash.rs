//! Hashes of values, which are the same in every build and on every system.

use crate::{Description, Purpose, Writer, describe};
use std::any::Any;
use std::fmt::{Debug, Write};

/// Hashes values of one type: by their description, or with none by what they print.
pub struct Hasher {
    description: Option<&'static Description>,
    writer: Writer,
}

impl Hasher {
    /// Runs `add` with a hasher for the type that has `description`. Returns 0 if that added nothing.
    pub fn run(description: Option<&'static Description>, add: impl FnOnce(&mut Self)) -> u64 {
        let mut hasher = Self { description, writer: Writer::hashing() };
        Purpose::Hash.run(|| add(&mut hasher));
        let bytes = &hasher.writer.bytes;
        if bytes.is_empty() { 0 } else { xxhash_rust::xxh3::xxh3_64(bytes) }
    }

    /// Adds `value` under `number`. One that is not saved, or prints nothing, adds nothing.
    #[inline]
    pub fn add(&mut self, number: u16, value: &dyn Any, printed: &dyn Debug) {
        let before = self.writer.bytes.len();
        // An error comes on every run alike.
        let is_there = match self.description {
            Some(description) => {
                description.keeps(value) && (description.write(value, &mut self.writer), true).1
            }
            None => (write!(self.writer, "{printed:?}"), self.writer.bytes.len() > before).1,
        };
        if is_there {
            self.writer.bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
}

/// The hash of one value, or 0 if it is no part of a game's state.
pub fn digest(value: &dyn Any, printed: &dyn Debug) -> u64 {
    Hasher::run(describe(value.type_id()), |hasher| hasher.add(0, value, printed))
}

/// A hash of `hash` under `key`, which is 0 if that is. Parts that have no order are the sum of these.
#[inline]
pub fn mix(key: u64, hash: u64) -> u64 {
    let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    if hash == 0 { 0 } else { stir(stir(stir(key ^ 0x9e37_79b9_7f4a_7c15) ^ hash)) }
}

/// The hash of any serde value.
pub fn hash_of(value: &impl serde::Serialize) -> u64 {
    Hasher::run(None, |hasher| _ = value.serialize(&mut hasher.writer))
}
