//! Collects a screen's quads and triangles, culls them, and hands them on in drawing order.

use footlight_draw::{Blend, DrawList, Filter, ImageId, Quad, Rect, Style, Vertex};
use std::ops::Range;

/// How many quads ahead the place of one is fetched into the cache.
const LOOKAHEAD: usize = 12;

/// A style, in few bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub filter: Filter,
    pub blend: Blend,
    /// The rest of it, from [`Queue::add_style`].
    pub style: u32,
}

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
    styles: Vec<Style>,
    /// Runs of `triangles`, each drawn after the quads that are as deep.
    meshes: Vec<(Depth, Look, Range<usize>)>,
    triangles: Vec<[Vertex; 3]>,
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

    /// The number by which looks can name `style`, until the next flush.
    pub fn add_style(&mut self, style: Style) -> u32 {
        if self.styles.last() != Some(&style) {
            self.styles.push(style);
        }
        self.styles.len() as u32 - 1
    }

    /// The style that has `number`.
    pub fn numbered_style(&self, number: u32) -> Style {
        self.styles[number as usize]
    }

    /// Adds plain-coloured triangles.
    pub fn push_mesh(
        &mut self,
        triangles: impl Iterator<Item = [Vertex; 3]>,
        look: Look,
        depth: Depth,
    ) {
        let start = self.triangles.len();
        self.triangles.extend(triangles);
        self.meshes.push((depth, look, start..self.triangles.len()));
    }

    /// Adds all to `list`, and empties the queue.
    pub fn flush(&mut self, list: &mut DrawList) {
        if std::mem::take(&mut self.changed) || self.count < self.entries.len() {
            self.entries.truncate(self.count);
            self.sort(list.staged_quads());
        }
        self.meshes.sort_unstable_by_key(|(depth, _, triangles)| (*depth, triangles.start));
        let mut done = 0;
        for (depth, look, triangles) in &self.meshes {
            let end = self.order.partition_point(|(quad, _)| quad <= depth);
            self.add_quads(list, std::mem::replace(&mut done, end)..end);
            let triangles = self.triangles[triangles.clone()].iter().copied();
            list.add_triangles(self.style(*look), ImageId::WHITE, triangles);
        }
        self.add_quads(list, done..self.count);
        self.looks.clear();
        self.styles.clear();
        self.meshes.clear();
        self.triangles.clear();
        self.count = 0;
    }

    fn style(&self, look: Look) -> Style {
        self.styles[look.style as usize].filter(look.filter).blend(look.blend)
    }

    /// Adds a part of the drawing order, which is staged next.
    fn add_quads(&self, list: &mut DrawList, part: Range<usize>) {
        if let [(_, look)] = self.looks[..] {
            return list.add_staged_quads(self.style(look), part.len());
        }
        let mut rest = &self.order[part];
        while let Some(&(_, index)) = rest.first() {
            let next = self.looks.partition_point(|(first, _)| *first <= index as usize);
            let (first, look) = self.looks[next - 1];
            let alike = first..self.looks.get(next).map_or(usize::MAX, |(first, _)| *first);
            let count =
                rest.iter().take_while(|(_, index)| alike.contains(&(*index as usize))).count();
            list.add_staged_quads(self.style(look), count);
            rest = &rest[count..];
        }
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
