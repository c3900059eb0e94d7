//! Unpacks compressed data whose length is declared beside it.

use std::io::{self, Read};

/// Data that is declared to be longer than this is measured before any of it is kept.
const TRUSTED: usize = 16 << 20;

/// The bytes of the stream that `open` starts, if there are `length` of them. If not, how many there
/// are, counting no further than `length + spare`.
pub(crate) fn exactly<R: Read>(
    length: usize,
    spare: usize,
    open: impl Fn() -> io::Result<R>,
) -> io::Result<Result<Vec<u8>, usize>> {
    let open = || open().map(|stream| stream.take((length + spare) as u64));
    if length > TRUSTED {
        let found = io::copy(&mut open()?, &mut io::sink())? as usize;
        if found != length {
            return Ok(Err(found));
        }
    }
    let mut bytes = Vec::with_capacity(length + spare);
    let found = open()?.read_to_end(&mut bytes)?;
    Ok(if found == length { Ok(bytes) } else { Err(found) })
}
