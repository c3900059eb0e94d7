//! The compact form. `docs/replays.md` describes the layout.
//!
//! Records are stored as their script lines, so there is one vocabulary to keep stable, with short
//! forms for what is frequent.

use super::{Record, line};
use crate::Event;
use footlight_formats::FormatError;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::fmt::Write;

pub(super) const MAGIC: &[u8] = b"\x89FLR";
const VERSION: u16 = 1;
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
/// In place of the ticks: they follow as a number.
const LONG_GAP: u64 = 31;

pub(super) struct Encoder {
    /// Whole blocks that have not been taken.
    sealed: Vec<u8>,
    block: Vec<u8>,
    tick: u64,
    dictionary: FxHashMap<String, usize>,
    line: String,
}

impl Encoder {
    pub fn new() -> Self {
        let (block, dictionary, line) = Default::default();
        Self { sealed: [MAGIC, &VERSION.to_le_bytes()].concat(), block, tick: 0, dictionary, line }
    }

    /// Ticks must not go back.
    pub fn add(&mut self, tick: u64, record: &Record) {
        let gap = tick - std::mem::replace(&mut self.tick, tick);
        let out = &mut self.block;
        let start = |out: &mut Vec<u8>, kind: u8| {
            out.push(kind << 5 | gap.min(LONG_GAP) as u8);
            if gap >= LONG_GAP {
                put_number(out, gap);
            }
        };
        let whole = match *record {
            Record::Event(Event::PointerMoved(point)) => {
                zigzag(point).map(|point| (POINTER, point))
            }
            Record::Event(Event::MouseMotion(motion)) => {
                zigzag(motion).map(|motion| (MOTION, motion))
            }
            _ => None,
        };
        match (record, whole) {
            (_, Some((kind, numbers))) => {
                start(out, kind);
                numbers.into_iter().for_each(|number| put_number(out, number));
            }
            (Record::StateHash(hash), _) => {
                start(out, STATE);
                out.extend(hash.to_le_bytes());
            }
            (Record::Data(name, Ok(Some(bytes))), _) => {
                start(out, DATA);
                put_bytes(out, name.as_bytes());
                put_bytes(out, bytes);
            }
            _ => {
                self.line.clear();
                let _ = write!(self.line, "{record}");
                if let Some(&index) = self.dictionary.get(&self.line) {
                    start(out, REPEAT);
                    return put_number(out, index as u64);
                }
                start(out, LINE);
                put_bytes(out, self.line.as_bytes());
                if is_remembered(record, self.line.len(), self.dictionary.len()) {
                    self.dictionary.insert(self.line.clone(), self.dictionary.len());
                }
            }
        }
    }

    /// Makes what follows, from `tick` on, go on from the first `records` of all so far.
    pub fn branch(&mut self, records: u64, tick: u64) {
        self.block.push(BRANCH << 5);
        put_number(&mut self.block, records);
        put_number(&mut self.block, tick);
        self.tick = tick;
    }

    /// Ends the block, and returns all that has not been [taken](Self::taken).
    pub fn seal(&mut self) -> &[u8] {
        if !self.block.is_empty() {
            put_bytes(&mut self.sealed, &self.block);
            self.sealed.extend(checksum(&self.block));
            self.block.clear();
        }
        &self.sealed
    }

    pub fn taken(&mut self) {
        self.sealed.clear();
    }
}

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

/// Both parts as numbers whose lowest bit is the sign, if they are small and whole.
fn zigzag(point: Vec2) -> Option<[u64; 2]> {
    let one = |value: f32| {
        let whole = i32::from(value as i16);
        ((whole as f32).to_bits() == value.to_bits())
            .then_some(((whole << 1) ^ (whole >> 31)) as u64)
    };
    Some([one(point.x)?, one(point.y)?])
}

fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend(bytes);
}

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

    /// The next record, and the ticks since the last.
    fn record(&mut self, dictionary: &mut Vec<Record>) -> Option<(u64, Record)> {
        let first = *self.0.split_off_first()?;
        let gap = Some(u64::from(first) & LONG_GAP)
            .filter(|&gap| gap < LONG_GAP)
            .or_else(|| self.number())?;
        let record = match first >> 5 {
            LINE => {
                let text = str::from_utf8(self.bytes()?).ok()?;
                let record = line::parse(text).ok()?.now.pop()?;
                if is_remembered(&record, text.len(), dictionary.len()) {
                    dictionary.push(record.clone());
                }
                record
            }
            REPEAT => dictionary.get(usize::try_from(self.number()?).ok()?)?.clone(),
            STATE => Record::StateHash(u16::from_le_bytes(self.pair()?)),
            POINTER => Record::Event(Event::PointerMoved(self.point()?)),
            MOTION => Record::Event(Event::MouseMotion(self.point()?)),
            DATA => Record::Data(
                str::from_utf8(self.bytes()?).ok()?.to_owned(),
                Ok(Some(self.bytes()?.to_vec())),
            ),
            _ => return None,
        };
        Some((gap, record))
    }
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<(u64, Record)>, FormatError> {
    let mut reader = Reader(&bytes[MAGIC.len()..]);
    if let Some(version) =
        reader.pair().map(u16::from_le_bytes).filter(|&version| version != VERSION)
    {
        let cause = format!(
            "this replay is of format {version}, and this build reads {VERSION}; use a newer build"
        );
        return Err(FormatError::new(file, cause));
    }
    let (mut records, mut dictionary, mut tick) = (Vec::new(), Vec::new(), 0_u64);
    let mut branches = Vec::new();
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
                let before: &[(u64, Record)] = records.get(..from).ok_or_else(damaged)?;
                if before.last().is_some_and(|(last, _)| *last > next) {
                    return Err(damaged());
                }
                tick = next;
                branches.push((records.len(), from));
                continue;
            }
            let (gap, record) = block.record(&mut dictionary).ok_or_else(damaged)?;
            tick = tick.checked_add(gap).ok_or_else(damaged)?;
            records.push((tick, record));
        }
    }
    drop_abandoned(&mut records, &branches);
    let is = |wanted: fn(&Record) -> bool| records.iter().any(|(_, record)| wanted(record));
    if records.is_empty() && (bytes.len() != MAGIC.len() + 2) {
        return Err(FormatError::new(file, "the replay is cut short before its first record"));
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
