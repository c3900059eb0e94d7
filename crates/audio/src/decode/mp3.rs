//! Finds where an MP3 starts. The format has no signature, and taggers, recorders of streams and
//! tools that cut files all leave something before the first frame.

use super::Fault;

/// Bytes that are searched for the first frame, after any zeros.
const SEARCHED: usize = 1 << 16;
/// Frames in a row that tell an MP3 from chance.
const RUN: usize = 4;

/// `bytes` from their first frame on.
pub(super) fn find(bytes: &[u8]) -> Result<&[u8], Fault> {
    let bytes = &bytes[bytes.iter().position(|&byte| byte != 0).unwrap_or_default()..];
    let mut starts = (0..bytes.len().min(SEARCHED)).map(|at| &bytes[at..]);
    let is_run = |start: &&[u8]| {
        (0..RUN).try_fold(*start, |rest, _| rest.get(frame_length(rest)?..)).is_some()
    };
    if let Some(start) = frame_length(bytes).map(|_| bytes).or_else(|| starts.find(is_run)) {
        return Ok(start);
    }
    match *bytes {
        [0xff, second @ 0xe0..=0xfd, ..] if second & 4 != 0 => {
            Err("MPEG layers I and II are not supported; save it as an MP3".to_owned())
        }
        [0xff, 0xe0..=0xfb, ..=0x0f, ..] => {
            Err("free-format MP3 is not supported; save it at a standard bit rate".to_owned())
        }
        _ => Err("it is not a WAV, Ogg Vorbis, MP3 or FLAC file".to_owned()),
    }
}

/// The bytes in the layer III frame that `bytes` start with.
fn frame_length(bytes: &[u8]) -> Option<usize> {
    const MPEG_1: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    const MPEG_2: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    let &[0xff, version, rates, ..] = bytes else { return None };
    // Versions 2 and 2.5 have half the samples in a frame, at a half and a quarter of the rate.
    let (kilobits, factor) = match version | 1 {
        0xfb => (MPEG_1, 144_000),
        0xf3 => (MPEG_2, 144_000),
        0xe3 => (MPEG_2, 288_000),
        _ => return None,
    };
    let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let hertz = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))?;
    Some(factor * kilobits / hertz + usize::from(rates >> 1 & 1))
}
