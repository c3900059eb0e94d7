//! `footlight convert`: replays to scripts, and back.

use footlight::platform::{read_file, write_atomically};
use footlight::{Recording, Result};
use std::path::Path;

pub(crate) fn run(input: &Path, output: &Path) -> Result {
    let bytes = read_file(input)?;
    let recording = Recording::parse(&input.to_string_lossy(), &bytes)?;
    let converted = if Recording::is_replay(&bytes) {
        recording.to_script().into()
    } else {
        recording.to_replay()
    };
    write_atomically(output, &converted)
}
