//! The text form: one record a line, after its tick.

use super::{Record, Recording, line};
use crate::Event;
use footlight_formats::{FormatError, limits, text};
use std::fmt::Write;

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<(u64, Record)>, FormatError> {
    if bytes.len() > limits::SCRIPT_BYTES {
        return Err(FormatError::new(
            file,
            format_args!("a script is limited to {} MiB", limits::SCRIPT_BYTES >> 20),
        ));
    }
    let (mut releases, mut records) = (Vec::new(), Vec::new());
    for (index, (line, _)) in text::lines(&text::decode(bytes).0).enumerate() {
        let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let wrong = |cause| FormatError::at(file, index + 1, cause);
        let (tick, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let tick =
            tick.parse::<u64>().ok().filter(|&tick| tick < u64::MAX - 1).ok_or_else(|| {
                wrong(format!(
                    "a line starts with its tick, as in `30 press Enter`, not `{}`",
                    text::excerpt(tick)
                ))
            })?;
        let parsed = line::parse(rest).map_err(wrong)?;
        for record in parsed.now {
            use Record::{Flag, Online, Recording, Seed, Setting, Shipped, Window};
            if tick > 0
                && matches!(
                    record,
                    Recording(..)
                        | Seed(_)
                        | Flag(..)
                        | Setting(..)
                        | Shipped(..)
                        | Window(_)
                        | Online(_)
                )
            {
                return Err(wrong(
                    "this line is about the start of the run, so its tick must be 0".to_owned(),
                ));
            }
            records.push((tick, record));
        }
        releases.extend(parsed.release.map(|release| (tick + 1, Record::Event(release))));
    }
    // Releases come first on their tick, so that presses on following ticks each count.
    releases.append(&mut records);
    releases.sort_by_key(|(tick, _)| *tick);
    Ok(releases)
}

pub(super) fn write(recording: &Recording) -> String {
    let is_input = |record: &Record| {
        !matches!(record, Record::AssetHash(..) | Record::StateHash(_) | Record::Reached)
    };
    let records: Vec<_> = recording.records.iter().filter(|(_, record)| is_input(record)).collect();
    let (mut text, mut rest) = (String::new(), &records[..]);
    while let [(tick, record), after @ ..] = rest {
        rest = after;
        // Writing to a `String` cannot fail.
        let _ = match (record, after) {
            (
                Record::Event(Event::KeyDown(key)),
                [(next, Record::Event(Event::KeyUp(same))), after @ ..],
            ) if key == same && next - tick == 1 => {
                rest = after;
                writeln!(text, "{tick} press {key}")
            }
            _ => writeln!(text, "{tick} {record}"),
        };
    }
    if recording.game().is_some() && !records.iter().any(|(_, record)| *record == Record::End) {
        let _ = writeln!(text, "{} end", recording.ticks());
    }
    text
}
