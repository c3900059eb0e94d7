//! The text of one save. `docs/saves.md` describes it.

use crate::SaveTime;
use footlight_formats::{FormatError, limits, ron, text};
use std::fmt::Write;
use std::sync::Arc;

const MAGIC: &str = "footlight save ";
/// Format 2 adds the line `game`, and parts. A save that needs neither is still of format 1.
const FORMAT: u32 = 2;
const PART: &str = "\n--- part ---\n";
const THUMBNAIL: &str = "\nthumbnail: ";

/// A file whose checksum holds.
pub(crate) struct Whole {
    pub version: u32,
    pub time: SaveTime,
    pub summary: String,
    /// The version of the game, if this is the whole of it.
    pub game: Option<String>,
    /// Each with the number of the line before it.
    pub parts: Vec<(usize, String)>,
    /// After an empty line for each of the head's, so that errors have the file's line numbers.
    pub data: String,
    /// A PNG file, in base64.
    pub thumbnail: Option<String>,
}

pub(crate) enum Reading {
    Whole(Whole),
    /// It is of this later format.
    Newer(u32),
    Damaged(FormatError),
}

pub(crate) struct Head<'a> {
    pub version: u32,
    pub time: SaveTime,
    pub summary: &'a str,
    pub game: Option<&'a str>,
}

pub(crate) fn write(
    head: Head<'_>,
    data: &str,
    parts: &[Arc<str>],
    thumbnail: Option<&str>,
) -> Vec<u8> {
    let (time, summary) = (head.time.to_rfc3339(), ron::to_text(head.summary).unwrap_or_default());
    let mut body = format!("version: {}\ntime: {time}\nsummary: {summary}\n", head.version);
    let format = if head.game.is_some() || !parts.is_empty() { FORMAT } else { 1 };
    if format > 1 {
        _ = writeln!(body, "game: {}", footlight_describe::to_text(&head.game).unwrap_or_default());
    }
    _ = writeln!(body, "\n{data}");
    parts.iter().for_each(|part| _ = writeln!(body, "{PART}{}", part.trim_ascii_end()));
    thumbnail.iter().for_each(|thumbnail| _ = writeln!(body, "{THUMBNAIL}{thumbnail}"));
    format!("{MAGIC}{format}\nchecksum: {:08x}\n{body}", checksum(format, &body)).into_bytes()
}

/// A file that a list shows as it would `bytes`: the same save with no data, unless that cannot be read.
pub(crate) fn without_data(bytes: &[u8]) -> Vec<u8> {
    match read("", bytes) {
        Reading::Whole(Whole { version, time, summary, game, thumbnail, .. }) => {
            let head = Head { version, time, summary: &summary, game: game.as_deref() };
            write(head, "()", &[], thumbnail.as_deref())
        }
        _ => bytes.to_vec(),
    }
}

/// Of every line but its own, each with one LF, and without the white space that ends a line or the file.
fn checksum(format: u32, body: &str) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(format!("{MAGIC}{format}\n").as_bytes());
    for (line, _) in text::lines(body.trim_ascii_end()) {
        sum.update(line.trim_ascii_end().as_bytes());
        sum.update(b"\n");
    }
    sum.finalize()
}

pub(crate) fn read(file: &str, bytes: &[u8]) -> Reading {
    try_read(file, bytes).unwrap_or_else(Reading::Damaged)
}

fn try_read(file: &str, bytes: &[u8]) -> Result<Reading, FormatError> {
    let mut text = text::document(file, bytes, limits::TEXT_BYTES)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    let mut head = Lines { file, rest: &text, line: 0 };
    let format = head.field(MAGIC, |format| format.parse::<u32>().ok())?;
    let stated = head.field("checksum: ", |sum| match sum {
        "off" => Some(None),
        _ => u32::from_str_radix(sum, 16).ok().map(Some),
    });
    let holds = |format| matches!(stated, Ok(Some(sum)) if sum == checksum(format, head.rest));
    // A later format may sum otherwise. If one of ours holds, it is only the number that is damaged.
    if format > FORMAT && !(1..=FORMAT).any(holds) {
        return Ok(Reading::Newer(format));
    } else if !(1..=FORMAT).contains(&format) || !holds(format) && stated?.is_some() {
        return Err(FormatError::new(file, "it is damaged or cut short: its checksum is wrong"));
    }
    let version = head.field("version: ", |version| version.parse().ok())?;
    let time = head.field("time: ", SaveTime::from_rfc3339)?;
    let summary = head.field("summary: ", |summary| ron::from_text(file, summary).ok())?;
    let game = (format > 1).then(|| head.field("game: ", |game| ron::from_text(file, game).ok()));
    let game = game.transpose()?.flatten();
    head.field("", |rest| rest.is_empty().then_some(()))?;
    let rest = head.rest.trim_ascii_end();
    let end = rest.rsplit_once(THUMBNAIL).filter(|(_, last)| !last.contains('\n'));
    let (rest, thumbnail) = (end.map_or(rest, |(rest, _)| rest), end.map(|(_, it)| it.to_owned()));
    let mut pieces = rest.splitn(if format > 1 { usize::MAX } else { 1 }, PART);
    let data = "\n".repeat(head.line) + pieces.next().unwrap_or_default() + "\n";
    let count_lines = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    let (mut line, mut parts) = (count_lines(&data) + 1, Vec::new());
    for part in pieces {
        parts.push((line, format!("{}\n", part.trim_ascii_end())));
        line += count_lines(part) + 2;
    }
    Ok(Reading::Whole(Whole { version, time, summary, game, parts, data, thumbnail }))
}

struct Lines<'a> {
    file: &'a str,
    rest: &'a str,
    line: usize,
}

impl Lines<'_> {
    fn field<T>(
        &mut self,
        start: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, FormatError> {
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or_default();
        self.line += 1;
        line.trim_ascii_end().strip_prefix(start).and_then(parse).ok_or_else(|| {
            let wanted =
                if start.is_empty() { "an empty line".into() } else { format!("`{start}…`") };
            let cause = format_args!("it is damaged, or not a save: expected {wanted}");
            FormatError::at(self.file, self.line, cause)
        })
    }
}
