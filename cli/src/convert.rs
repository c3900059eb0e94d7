//! `footlight convert`: replays to scripts, and back.

use crate::Options;
use footlight::platform::{read_file, write_atomically};
use footlight::{Recording, Result};

pub(crate) fn run(Options { input, output, .. }: &Options) -> Result {
    let bytes = read_file(input)?;
    let recording = Recording::parse(&input.to_string_lossy(), &bytes)?;
    let converted = if Recording::is_replay(&bytes) {
        recording.to_script().into()
    } else {
        recording.to_replay()
    };
    write_atomically(output, &converted)
}
