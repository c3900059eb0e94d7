//! Checks a message before ggrs has it, since ggrs trusts the lengths in its packed input.

use crate::packet::coding;
use bincode::Options;
use serde::Deserialize;

/// ggrs's number for a message of input.
const INPUT: u32 = 2;
/// Far more than the 128 samples that one message can hold.
const MOST_UNPACKED: usize = 1 << 16;

/// The start of every message.
#[derive(Deserialize)]
struct Header {
    _magic: u16,
    kind: u32,
}

#[derive(Deserialize)]
struct InputMessage {
    _header: Header,
    /// Whether each player is disconnected, and their last frame.
    statuses: Vec<(bool, i32)>,
    disconnects: bool,
    first_frame: i32,
    _acknowledged: i32,
    packed: Vec<u8>,
}

pub(crate) fn vet(bytes: &[u8]) -> Option<ggrs::Message> {
    let header: Header = coding().allow_trailing_bytes().deserialize(bytes).ok()?;
    if header.kind == INPUT {
        let input: InputMessage = coding().deserialize(bytes).ok()?;
        // Players leave by a new round, and never through ggrs.
        let disconnects = input.disconnects || input.statuses.iter().any(|status| status.0);
        if disconnects || input.first_frame > i32::MAX / 2 {
            return None;
        }
        unpacked_length(&input.packed)?;
    }
    coding().deserialize(bytes).ok()
}

/// Each run starts with a LEB128. If that is odd, it is of a byte that repeats; if not, the bytes follow.
fn unpacked_length(mut packed: &[u8]) -> Option<usize> {
    let mut total = 0;
    while !packed.is_empty() {
        let digits = packed.iter().take(3).position(|byte| byte & 0x80 == 0)? + 1;
        let digits = packed.split_off(..digits)?.iter();
        let run = digits.rfold(0, |run, byte| run << 7 | usize::from(byte & 0x7f));
        total += if run & 1 == 1 { run >> 2 } else { packed.split_off(..run >> 1)?.len() };
    }
    (total <= MOST_UNPACKED).then_some(total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_that_is_cut_short_or_unpacks_to_too_much_is_dropped() {
        let message = |packed: &[u8]| {
            let fields = (9_u16, INPUT, vec![(false, 3); 2], false, 4, 3, packed.to_vec());
            vet(&coding().serialize(&fields).unwrap())
        };
        assert!(message(&[4, 72, 0, 0xa1, 2]).is_some());
        for packed in [&[4, 72][..], &[0x80], &[0xff, 0xff, 0x7f], &[0xff, 0xff, 0xff, 0xff, 0x7f]]
        {
            assert!(message(packed).is_none(), "{packed:?}");
        }
    }
}
