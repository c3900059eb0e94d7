//! Bytes packed with DEFLATE, for the engine's own formats.

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::Read;

/// `bytes`, packed for speed more than for size.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    // Reading from memory cannot fail.
    let _ = DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed);
    packed
}

/// What was `packed`, if that is sound and has this `length`.
pub fn unpack(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    crate::inflate::exactly(length, 1, || Ok(DeflateDecoder::new(packed))).ok()?.ok()
}
