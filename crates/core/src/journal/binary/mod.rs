//! The compact form. `docs/replays.md` describes the layout.
//!
//! Records are stored as their script lines, so there is one vocabulary to keep stable, with short
//! forms for what is frequent. Each format only adds to the last, so one reader takes all.

mod read;
mod series;
mod write;

pub(super) use read::read;
pub(super) use write::Encoder;

use super::Record;
use crate::Event;

pub(super) const MAGIC: &[u8] = b"\x89FLR";
const VERSION: u16 = 3;
/// The first format whose hashes of the state are made as they are now.
const HASHED_ALIKE: u8 = 3;
/// The first lines of a replay, up to this many and this long, can be repeated by number.
const DICTIONARY: (usize, usize) = (4096, 64);

// A record's first byte has its kind in the top three bits, and the ticks since the last record in
// the rest.
const LINE: u8 = 0;
const REPEAT: u8 = 1;
const STATE: u8 = 2;
const POINTER: u8 = 3;
const MOTION: u8 = 4;
const DATA: u8 = 5;
const BRANCH: u8 = 6;
/// The next byte is one of the two below, or else names a run of [series](series::Series).
const MORE: u8 = 7;
const PACKED_DATA: u8 = 0x80;
const SAME_DATA: u8 = 0x81;
/// In place of the ticks: they follow as a number.
const LONG_GAP: u64 = 31;

/// Lines with free-ranging numbers would only fill the dictionary.
fn is_remembered(record: &Record, length: usize, remembered: usize) -> bool {
    use Event::{ActionAxis, MouseMotion, PadAxis, PointerMoved, Touch};
    let ranging = matches!(
        record,
        Record::Event(PointerMoved(_) | MouseMotion(_) | PadAxis(..) | ActionAxis(..) | Touch(..))
    );
    !ranging && remembered < DICTIONARY.0 && length <= DICTIONARY.1
}

fn checksum(block: &[u8]) -> [u8; 2] {
    (xxhash_rust::xxh3::xxh3_64(block) as u16).to_le_bytes()
}
