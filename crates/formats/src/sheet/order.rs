//! The order of frames that a file gives as an object, whose keys any JSON tool may reorder.

use super::schema::Frame;

/// A name's runs of digits and of other characters. Digits sort by their value.
fn runs(name: &str) -> impl Iterator<Item = (Option<usize>, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        let number = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        if run[0].is_ascii_digit() { (Some(number.len()), number) } else { (None, run) }
    })
}

/// Sorts `frames` by their keys, as a person would: `2` before `10`.
///
/// Aseprite's tags count frames, so its files are sorted only if the names differ in nothing but their
/// numbers. If they have tags' or layers' names too, the file's order is all there is to go by.
pub(super) fn sort(frames: &mut [(String, Frame)]) {
    let words = |name| runs(name).filter(|(digits, _)| digits.is_none());
    let is_aseprite = frames.iter().any(|(_, frame)| frame.duration.is_some());
    if !is_aseprite || frames.windows(2).all(|pair| words(&pair[0].0).eq(words(&pair[1].0))) {
        frames.sort_by(|(a, _), (b, _)| runs(a).cmp(runs(b)).then(a.cmp(b)));
    }
}
