//! Bytes that no person would read, as a string: deflated, and in base64.

use crate::{Error, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use std::io::Read;

/// The most bytes that one string may stand for.
const MOST: u64 = 1 << 30;

/// `bytes` as a string.
pub fn pack(bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    // Neither side is a file, so this cannot fail.
    let _ = DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed);
    STANDARD.encode(packed)
}

/// The bytes that [`pack`] was given.
pub fn unpack(text: &str) -> Result<Vec<u8>> {
    let (packed, mut bytes) = (STANDARD.decode(text).map_err(Error::new)?, Vec::new());
    let length =
        DeflateDecoder::new(&*packed).take(MOST + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    if length as u64 > MOST {
        Err(Error::new("packed data is limited to 1 GiB"))
    } else {
        Ok(bytes)
    }
}
