//! Collects a screen's quads, culls them, and hands them on in drawing order.

use footlight_draw::{Blend, DrawList, Filter, Quad, Rect, Style};

/// How many quads ahead the place of one is fetched into the cache.
const LOOKAHEAD: usize = 12;

/// The part of a style that differs between nodes.
pub(crate) type Look = (Filter, Blend);

/// A quad's place in the drawing order: by z, then by tree order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(u64);

impl Depth {
    #[inline]
    pub fn new(z: f32, order: u32) -> Self {
        // Adding zero makes -0 equal to 0. The rest makes floats sort as their bits do.
        let bits = (z + 0.0).to_bits();
        let rank = bits ^ (((bits as i32) >> 31) as u32 | 1 << 31);
        Self(u64::from(rank) << 32 | u64::from(order))
    }
}

/// Most frames have the same quads in the same order as the last. So each is written straight to
/// where the quad that was pushed at the same point last time ended up, and they are sorted only if
/// that proves wrong.
#[derive(Default)]
pub(crate) struct Queue {
    /// What is outside this is dropped.
    pub view: Rect,
    /// In the order of pushing: this round's up to `count`, and then the last round's.
    entries: Vec<Entry>,
    count: usize,
    changed: bool,
    /// Each look, with the first entry that has it. It holds until the next.
    looks: Vec<(usize, Look)>,
    /// The entries' indices, in drawing order.
    order: Vec<(Depth, u32)>,
    scratch: Vec<Quad>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry {
    depth: Depth,
    /// Where its quad is staged. No two entries share one.
    place: u32,
}

impl Queue {
    /// Quads of equal depth are drawn in the order of pushing.
    #[inline(always)]
    pub fn push(&mut self, list: &mut DrawList, quad: Quad, look: Look, depth: Depth) {
        if !(quad.bounds().overlaps(self.view) && quad.tint.a != 0) {
            return;
        }
        if self.looks.last().is_none_or(|(_, last)| *last != look) {
            self.looks.push((self.count, look));
        }
        let place = match self.entries.get(self.count) {
            Some(entry) if { entry.depth } == depth => entry.place,
            _ => self.note_change(depth),
        };
        if let Some(soon) = self.entries.get(self.count + LOOKAHEAD) {
            list.expect_quad(soon.place as usize);
        }
        list.stage_quad(place as usize, quad);
        self.count += 1;
    }

    fn note_change(&mut self, depth: Depth) -> u32 {
        self.changed = true;
        if self.count == self.entries.len() {
            self.entries.push(Entry { depth, place: self.count as u32 });
        }
        self.entries[self.count].depth = depth;
        self.entries[self.count].place
    }

    /// Adds the quads to `list` in `style`, each with its own look, and empties the queue.
    pub fn flush(&mut self, list: &mut DrawList, style: Style) {
        if std::mem::take(&mut self.changed) || self.count < self.entries.len() {
            self.entries.truncate(self.count);
            self.sort(list.staged_quads());
        }
        let mut add = |(filter, blend), count| {
            list.add_staged_quads(style.filter(filter).blend(blend), count)
        };
        if let [(_, look)] = self.looks[..] {
            add(look, self.count);
        } else {
            let look_of = |&(_, index): &(Depth, u32)| {
                self.looks[self.looks.partition_point(|(first, _)| *first <= index as usize) - 1].1
            };
            self.order
                .chunk_by(|a, b| look_of(a) == look_of(b))
                .for_each(|run| add(look_of(&run[0]), run.len()));
        }
        self.looks.clear();
        self.count = 0;
    }

    fn sort(&mut self, staged: &mut [Quad]) {
        self.order.clear();
        self.order.extend(self.entries.iter().map(|entry| entry.depth).zip(0..));
        self.order.sort_unstable();
        self.scratch.clear();
        for (place, &(_, index)) in (0..).zip(&self.order) {
            let entry = &mut self.entries[index as usize];
            self.scratch.push(staged[entry.place as usize]);
            entry.place = place;
        }
        staged[..self.scratch.len()].copy_from_slice(&self.scratch);
    }
}
