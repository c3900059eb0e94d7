//! Bytes to records.

use super::series::{MOST_SERIES, Table};
use super::*;
use crate::journal::line;
use footlight_formats::{FormatError, deflate, limits};
use glam::Vec2;
use std::sync::Arc;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        self.0.split_off(..2)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        let length = self.0.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
        Some(
            self.0
                .split_off(..length)?
                .iter()
                .rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)),
        )
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok()?;
        self.0.split_off(..length)
    }

    fn point(&mut self) -> Option<Vec2> {
        let mut one =
            || self.number().map(|number| ((number >> 1) as i64 ^ -((number & 1) as i64)) as f32);
        Some(Vec2::new(one()?, one()?))
    }
}

/// The records so far, and what later ones can refer to.
#[derive(Default)]
struct Decoder {
    records: Vec<(u64, Record)>,
    tick: u64,
    dictionary: Vec<Record>,
    series: Table,
    contents: Vec<Arc<[u8]>>,
    /// The bytes of those that were packed.
    unpacked: u64,
}

impl Decoder {
    /// Adds the next record of `block`, or the next run of them.
    fn next(&mut self, block: &mut Reader<'_>) -> Option<()> {
        let first = *block.0.split_off_first()?;
        let gap = Some(u64::from(first) & LONG_GAP).filter(|&gap| gap < LONG_GAP);
        self.tick = self.tick.checked_add(gap.or_else(|| block.number())?)?;
        let record = match first >> 5 {
            LINE => self.line(str::from_utf8(block.bytes()?).ok()?)?,
            REPEAT => self.dictionary.get(usize::try_from(block.number()?).ok()?)?.clone(),
            STATE => Record::StateHash(u16::from_le_bytes(block.pair()?)),
            POINTER => Record::Event(Event::PointerMoved(block.point()?)),
            MOTION => Record::Event(Event::MouseMotion(block.point()?)),
            DATA => self.data(None, block)?,
            MORE => match *block.0.split_off_first()? {
                form @ PACKED_DATA.. => self.data(Some(form), block)?,
                run => return self.run(run.into(), block),
            },
            _ => return None,
        };
        self.records.push((self.tick, record));
        Some(())
    }

    fn line(&mut self, text: &str) -> Option<Record> {
        let record = line::parse(text).ok()?.now.pop()?;
        if is_remembered(&record, text.len(), self.dictionary.len()) {
            self.dictionary.push(record.clone());
        } else if let Record::Event(event) = &record {
            self.series.start(event);
        }
        Some(record)
    }

    fn run(&mut self, run: usize, block: &mut Reader<'_>) -> Option<()> {
        for series in self.series.all.get_mut(run % MOST_SERIES..)?.get_mut(..=run / MOST_SERIES)? {
            self.records.push((self.tick, Record::Event(series.decode(|| block.number())?)));
        }
        Some(())
    }

    fn data(&mut self, form: Option<u8>, block: &mut Reader<'_>) -> Option<Record> {
        let name = str::from_utf8(block.bytes()?).ok()?.to_owned();
        let bytes: Arc<[u8]> = match form {
            None => block.bytes()?.into(),
            Some(SAME_DATA) => {
                Arc::clone(self.contents.get(usize::try_from(block.number()?).ok()?)?)
            }
            Some(PACKED_DATA) => {
                let length = block.number()?;
                self.unpacked = self.unpacked.saturating_add(length);
                let length = Some(length).filter(|_| self.unpacked <= limits::FILE_BYTES)?;
                deflate::unpack(block.bytes()?, length as usize)?.into()
            }
            Some(_) => return None,
        };
        self.contents.extend((form != Some(SAME_DATA)).then(|| Arc::clone(&bytes)));
        Some(Record::Data(name, Ok(Some(bytes))))
    }
}

/// `end` is for a replay that is still being written.
pub(in crate::journal) fn read(
    file: &str,
    bytes: &[u8],
    end: Option<u64>,
) -> Result<Vec<(u64, Record)>, FormatError> {
    let mut reader = Reader(&bytes[MAGIC.len()..]);
    if let Some(version) =
        reader.pair().map(u16::from_le_bytes).filter(|version| !(1..=VERSION).contains(version))
    {
        let cause = format!(
            "this replay is of format {version}, and this build reads up to {VERSION}; use a newer build"
        );
        return Err(FormatError::new(file, cause));
    }
    let (mut decoder, mut branches) = (Decoder::default(), Vec::new());
    // A power cut can leave zeros where the end of a file should be.
    while reader.0.iter().any(|&byte| byte != 0) {
        let at = bytes.len() - reader.0.len();
        let damaged = || {
            FormatError::new(file, format_args!("the replay is damaged in the block at byte {at}"))
        };
        let Some((block, sum)) = reader.bytes().zip(reader.pair()) else { break };
        if sum != checksum(block) {
            if sum[1] == 0 && reader.0.iter().all(|&byte| byte == 0) {
                break;
            }
            return Err(damaged());
        }
        let mut block = Reader(block);
        while let Some(&first) = block.0.first() {
            if first == BRANCH << 5 {
                block.0 = &block.0[1..];
                let from = block.number().and_then(|from| usize::try_from(from).ok());
                let (from, next) = from.zip(block.number()).ok_or_else(damaged)?;
                let before = decoder.records.get(..from).ok_or_else(damaged)?;
                if before.last().is_some_and(|(last, _)| *last > next) {
                    return Err(damaged());
                }
                decoder.tick = next;
                branches.push((decoder.records.len(), from));
            } else if decoder.next(&mut block).is_none() {
                let most = limits::FILE_BYTES >> 20;
                return Err(match decoder.unpacked > limits::FILE_BYTES {
                    true => FormatError::new(
                        file,
                        format_args!("the files in a replay are limited to {most} MiB"),
                    ),
                    false => damaged(),
                });
            }
        }
    }
    let Decoder { mut records, tick, .. } = decoder;
    drop_abandoned(&mut records, &branches);
    if bytes[MAGIC.len()..].first().is_some_and(|&version| version < HASHED_ALIKE) {
        let count = records.len();
        records.retain(|(_, record)| !matches!(record, Record::StateHash(_)));
        if records.len() < count {
            log::info!(
                "{file}: an earlier Footlight hashed the state another way, so that is not checked"
            );
            // Hashes also say how far a run that was cut short got.
            records.push((tick, Record::Reached));
        }
    }
    let is = |wanted: fn(&Record) -> bool| records.iter().any(|(_, record)| wanted(record));
    if records.is_empty() && (bytes.len() != MAGIC.len() + 2) {
        return Err(FormatError::new(file, "the replay is cut short before its first record"));
    } else if let Some(end) = end {
        records.push((end, Record::End));
    } else if is(|record| matches!(record, Record::Recording(..)))
        && !is(|record| *record == Record::End)
    {
        log::warn!("{file}: the replay is cut short, and goes as far as tick {tick}");
    }
    Ok(records)
}

/// Leaves the one line of play that leads to the last record. Each branch is where it starts among
/// `records`, and how many came before the place that it goes on from. What was learnt of files on any
/// line stays, since a run reads each only once.
fn drop_abandoned(records: &mut Vec<(u64, Record)>, branches: &[(usize, usize)]) {
    let (mut kept, mut end) = (vec![false; records.len()], records.len());
    for &(start, from) in branches.iter().rev() {
        if start < end {
            kept[start..end].fill(true);
            end = from;
        }
    }
    kept[..end].fill(true);
    let (mut kept, mut reached) = (kept.into_iter(), 0);
    records.retain_mut(|(tick, record)| {
        let is_kept = kept.next() == Some(true);
        reached = if is_kept { *tick } else { reached };
        *tick = reached;
        is_kept || matches!(record, Record::Data(..) | Record::AssetHash(..))
    });
}
