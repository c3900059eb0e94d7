//! Records to bytes.

use super::series::{LONGEST_RUN, MOST_SERIES, Table};
use super::*;
use footlight_formats::deflate;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// Contents shorter than this are neither packed nor looked for again.
const SHORT: usize = 64;
/// Contents that are remembered, to be stored once.
const MOST_CONTENTS: usize = 4096;
/// The room that the buffers keep after a large file has gone through them.
const USUAL: usize = 4096;

#[derive(Default)]
pub(in crate::journal) struct Encoder {
    /// Whole blocks that have not been taken.
    sealed: Vec<u8>,
    block: Vec<u8>,
    tick: u64,
    dictionary: FxHashMap<String, usize>,
    line: String,
    series: Table,
    /// If the block ends with a run of series: the place of the byte that names it.
    run: Option<usize>,
    /// The number of each file's contents, by their hash, and how many have been stored.
    contents: (FxHashMap<u128, u64>, u64),
}

impl Encoder {
    pub fn new() -> Self {
        Self { sealed: [MAGIC, &VERSION.to_le_bytes()].concat(), ..Self::default() }
    }

    /// Ticks must not go back.
    pub fn add(&mut self, tick: u64, record: &Record) {
        let gap = tick - std::mem::replace(&mut self.tick, tick);
        let run = self.run.take().filter(|_| gap == 0);
        match record {
            Record::Event(Event::PointerMoved(point)) if let Some(point) = zigzag(*point) => {
                self.start(POINTER, gap);
                point.into_iter().for_each(|number| put_number(&mut self.block, number));
            }
            Record::Event(Event::MouseMotion(motion)) if let Some(motion) = zigzag(*motion) => {
                self.start(MOTION, gap);
                motion.into_iter().for_each(|number| put_number(&mut self.block, number));
            }
            Record::Event(event) if let Some(index) = self.series.find(event) => {
                self.name_series(index, gap, run);
                self.series.all[index].encode(event, |number| put_number(&mut self.block, number));
            }
            Record::StateHash(hash) => {
                self.start(STATE, gap);
                self.block.extend(hash.to_le_bytes());
            }
            Record::Data(name, Ok(Some(bytes))) => self.add_data(gap, name, bytes),
            _ => self.add_line(gap, record),
        }
    }

    fn start(&mut self, kind: u8, gap: u64) {
        self.block.push(kind << 5 | gap.min(LONG_GAP) as u8);
        if gap >= LONG_GAP {
            put_number(&mut self.block, gap);
        }
    }

    /// Lengthens the `run` by the series at `index` if that comes next, or else starts another.
    fn name_series(&mut self, index: usize, gap: u64, run: Option<usize>) {
        let goes_on = |&at: &usize| {
            let byte = usize::from(self.block[at]);
            let (length, first) = (byte / MOST_SERIES + 1, byte % MOST_SERIES);
            length < LONGEST_RUN && first + length == index
        };
        self.run = run.filter(goes_on);
        if let Some(at) = self.run {
            self.block[at] += MOST_SERIES as u8;
        } else {
            self.start(MORE, gap);
            self.run = Some(self.block.len());
            self.block.push(index as u8);
        }
    }

    fn add_data(&mut self, gap: u64, name: &str, bytes: &[u8]) {
        let hash = (bytes.len() >= SHORT).then(|| xxhash_rust::xxh3::xxh3_128(bytes));
        let earlier = hash.and_then(|hash| self.contents.0.get(&hash).copied());
        let packed = hash.filter(|_| earlier.is_none()).map(|_| deflate::pack(bytes));
        let packed = packed.filter(|packed| packed.len() < bytes.len());
        let form = earlier.map(|_| SAME_DATA).or(packed.as_ref().map(|_| PACKED_DATA));
        self.start(if form.is_some() { MORE } else { DATA }, gap);
        let (out, (numbers, stored)) = (&mut self.block, &mut self.contents);
        out.extend(form);
        put_bytes(out, name.as_bytes());
        if let Some(number) = earlier {
            return put_number(out, number);
        } else if packed.is_some() {
            put_number(out, bytes.len() as u64);
        }
        put_bytes(out, packed.as_deref().unwrap_or(bytes));
        if numbers.len() == MOST_CONTENTS {
            numbers.clear();
        }
        numbers.extend(hash.map(|hash| (hash, *stored)));
        *stored += 1;
    }

    fn add_line(&mut self, gap: u64, record: &Record) {
        self.line.clear();
        let _ = write!(self.line, "{record}");
        if let Some(&index) = self.dictionary.get(&self.line) {
            self.start(REPEAT, gap);
            return put_number(&mut self.block, index as u64);
        }
        self.start(LINE, gap);
        put_bytes(&mut self.block, self.line.as_bytes());
        if is_remembered(record, self.line.len(), self.dictionary.len()) {
            self.dictionary.insert(self.line.clone(), self.dictionary.len());
        } else if let Record::Event(event) = record {
            self.series.start(event);
        }
    }

    /// Makes what follows, from `tick` on, go on from the first `records` of all so far.
    pub fn branch(&mut self, records: u64, tick: u64) {
        self.block.push(BRANCH << 5);
        put_number(&mut self.block, records);
        put_number(&mut self.block, tick);
        (self.tick, self.run) = (tick, None);
    }

    /// Ends the block, and returns all that has not been [taken](Self::taken).
    pub fn seal(&mut self) -> &[u8] {
        if !self.block.is_empty() {
            put_bytes(&mut self.sealed, &self.block);
            self.sealed.extend(checksum(&self.block));
            self.block.clear();
            self.block.shrink_to(USUAL);
            self.run = None;
        }
        &self.sealed
    }

    pub fn taken(&mut self) {
        self.sealed.clear();
        self.sealed.shrink_to(USUAL);
    }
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
