//! Collects a screen's quads and triangles, culls them, and hands them on in drawing order.

use crate::sorting::{Depth, Key, Sorter};
use footlight_describe::Internal;
use footlight_draw::{Blend, Color, DrawList, Filter, ImageId, Quad, Rect, Style, Vertex};
use std::ops::Range;

/// How many quads ahead the place of one is fetched into the cache.
const LOOKAHEAD: usize = 16;
/// How many entries are added beyond those that are needed.
const SPARES: usize = 64;

/// A style, in few bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub filter: Filter,
    pub blend: Blend,
    /// The rest of it, from [`Queue::add_style`].
    pub style: u32,
}

/// Most frames have the same quads in the same order as the last. So each is written straight to
/// where the quad that was pushed at the same point last time ended up, and they are sorted only if
/// that proves wrong. While it keeps proving wrong, they are piled up and moved once, after the sort.
#[derive(Default)]
pub(crate) struct Queue {
    /// What is outside this is dropped.
    pub view: Rect,
    /// In the order of pushing: this round's up to `count`, then the last round's, and then spares.
    entries: Vec<Entry>,
    count: usize,
    last_count: usize,
    changed: bool,
    /// Each look, with the first entry that has it. It holds until the next.
    looks: Vec<(usize, Look)>,
    /// Has the entries' indices, in drawing order.
    sorter: Sorter,
    /// Whether quads go to `pile`, in the order of pushing.
    piling: bool,
    pile: Vec<Quad>,
    styles: Vec<Style>,
    /// Runs of `triangles`, each drawn after the quads that are as deep.
    meshes: Vec<(Depth, Look, Range<usize>)>,
    triangles: Vec<[Vertex; 3]>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry {
    depth: Depth,
    /// Where its quad is staged or piled. No two entries share one.
    place: u32,
}

/// Takes quads of one look into a [`Queue`]. It has all that it needs at hand, so that a loop can keep
/// that in registers.
pub(crate) struct Lane<'a> {
    view: Rect,
    /// The queue's, from the next to be filled.
    entries: &'a mut [Entry],
    quads: &'a mut [Quad],
    /// The queue's. It counts all of `entries` until the lane is dropped.
    count: &'a mut usize,
    changed: &'a mut bool,
}

impl Lane<'_> {
    /// Quads of equal depth are drawn in the order of pushing.
    #[inline(always)]
    pub fn push(&mut self, quad: Quad, depth: Depth) {
        let corner = Rect { min: quad.origin, max: quad.origin };
        if quad.tint.a == 0 || !corner.overlaps(self.view) && !quad.bounds().overlaps(self.view) {
            return;
        }
        let (entry, rest) =
            std::mem::take(&mut self.entries).split_first_mut().expect("there is room");
        if { entry.depth } != depth {
            (entry.depth, *self.changed) = (depth, true);
        }
        if let Some(soon) = rest.get(LOOKAHEAD).and_then(|soon| self.quads.get(soon.place as usize))
        {
            soon.prefetch(Internal);
        }
        self.quads[entry.place as usize] = quad;
        self.entries = rest;
    }
}

impl Drop for Lane<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.count -= self.entries.len();
    }
}

impl Queue {
    /// A way in for up to `room` quads.
    #[inline(always)]
    pub fn lane<'a>(&'a mut self, list: &'a mut DrawList, look: Look, room: usize) -> Lane<'a> {
        if self.looks.last().is_none_or(|(_, last)| *last != look) {
            self.change_look(look);
        }
        if self.entries.len() < self.count + room {
            self.add_spares(room);
        }
        let Self { view, entries, count, changed, piling, pile, .. } = self;
        let quads = if *piling { pile } else { list.stage(Internal, entries.len()) };
        let first = std::mem::replace(count, entries.len());
        Lane { view: *view, entries: &mut entries[first..], quads, count, changed }
    }

    #[inline(never)]
    fn change_look(&mut self, look: Look) {
        // All of the last one's quads may have been culled.
        self.looks.pop_if(|(first, _)| *first == self.count);
        if self.looks.last().is_none_or(|(_, last)| *last != look) {
            self.looks.push((self.count, look));
        }
    }

    #[cold]
    fn add_spares(&mut self, room: usize) {
        let places = self.entries.len() as u32..(self.count + room + SPARES) as u32;
        self.entries.extend(places.map(|place| Entry { depth: Depth::default(), place }));
        if self.piling {
            self.grow_pile();
        }
    }

    fn grow_pile(&mut self) {
        let filler = Quad::solid(Rect::default(), Color::TRANSPARENT);
        self.pile.resize(self.pile.len().max(self.entries.len()), filler);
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
        self.arrange(list);
        self.meshes.sort_unstable_by_key(|(depth, _, triangles)| (*depth, triangles.start));
        let mut done = 0;
        for (depth, look, triangles) in &self.meshes {
            let order = self.sorter.order();
            let end = order.partition_point(|key| { self.entries[key.index()].depth } <= *depth);
            self.add_quads(list, std::mem::replace(&mut done, end)..end);
            let triangles = self.triangles[triangles.clone()].iter().copied();
            list.add_triangles(self.style(*look), ImageId::WHITE, triangles);
        }
        self.add_quads(list, done..self.count);
        self.looks.clear();
        self.styles.clear();
        self.meshes.clear();
        self.triangles.clear();
        self.last_count = std::mem::take(&mut self.count);
    }

    fn style(&self, look: Look) -> Style {
        self.styles[look.style as usize].filter(look.filter).blend(look.blend)
    }

    /// Adds a part of the drawing order, which is staged next.
    fn add_quads(&self, list: &mut DrawList, part: Range<usize>) {
        if let [(_, look)] = self.looks[..] {
            return list.add_staged_quads(Internal, self.style(look), part.len());
        }
        let mut rest = &self.sorter.order()[part];
        while let Some(key) = rest.first() {
            let next = self.looks.partition_point(|(first, _)| *first <= key.index());
            let (first, look) = self.looks[next - 1];
            let alike = first..self.looks.get(next).map_or(usize::MAX, |(first, _)| *first);
            let count = rest.iter().take_while(|key| alike.contains(&key.index())).count();
            list.add_staged_quads(Internal, self.style(look), count);
            rest = &rest[count..];
        }
    }

    /// Has the quads staged in drawing order, and chooses how to take those of the next round.
    fn arrange(&mut self, list: &mut DrawList) {
        let changed = std::mem::take(&mut self.changed) || self.count != self.last_count;
        if !changed && !self.piling {
            return;
        }
        self.entries.truncate(self.count);
        if changed {
            self.sorter.sort(&self.entries, |entry| entry.depth);
        }
        let is_in_place = |(place, key): (u32, &Key)| self.entries[key.index()].place == place;
        if self.piling || !(0..).zip(self.sorter.order()).all(is_in_place) {
            if !self.piling {
                self.move_to_pile(list.stage(Internal, 0));
            }
            self.move_from_pile(list.stage(Internal, self.count), changed);
        }
    }

    fn move_to_pile(&mut self, staged: &[Quad]) {
        self.grow_pile();
        for ((index, entry), quad) in (0..).zip(&mut self.entries).zip(&mut self.pile) {
            *quad = staged[std::mem::replace(&mut entry.place, index) as usize];
        }
    }

    fn move_from_pile(&mut self, staged: &mut [Quad], changed: bool) {
        let order = self.sorter.order();
        for (at, (quad, key)) in staged.iter_mut().zip(order).enumerate() {
            order.get(at + LOOKAHEAD).inspect(|soon| self.pile[soon.index()].prefetch(Internal));
            *quad = self.pile[key.index()];
        }
        self.piling = changed && !order.is_sorted_by_key(|key| key.index());
        if !self.piling {
            (0..).zip(order).for_each(|(place, key)| self.entries[key.index()].place = place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quads_come_out_in_order_whether_or_not_it_is_that_of_the_last_round() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut queue = Queue { view: Rect::new(0.0, 0.0, 9999.0, 9.0), ..Queue::default() };
        let (mut list, mut zs) = (DrawList::new(glam::UVec2::ONE, Color::BLACK), Vec::new());
        for _ in 0..500 {
            match rng.u8(..8) {
                0 => zs.resize(rng.usize(..900), 5),
                1 => rng.shuffle(&mut zs),
                2 => zs.sort_unstable(),
                3 => zs.iter_mut().step_by(7).for_each(|z| *z = rng.u8(..9)),
                _ => {}
            }
            list.reset(glam::UVec2::ONE, Color::BLACK);
            let style = queue.add_style(Style::default());
            let blend_of = |index: usize| [Blend::Normal, Blend::Add][index / 300 % 2];
            for (index, &z) in zs.iter().enumerate() {
                let quad = Quad::solid(Rect::new(index as f32, 0.0, 1.0, 1.0), Color::RED);
                let look = Look { filter: Filter::Nearest, blend: blend_of(index), style };
                queue.lane(&mut list, look, 1).push(quad, Depth::new(z.into(), 0));
            }
            queue.flush(&mut list);
            let mut expected: Vec<_> = (0..zs.len()).collect();
            expected.sort_by_key(|&index| zs[index]);
            assert!(list.quads().iter().map(|quad| quad.origin.x as usize).eq(expected.clone()));
            for batch in list.batches() {
                let footlight_draw::Geometry::Quads(quads) = batch.geometry.clone() else {
                    panic!()
                };
                assert!(expected[quads].iter().all(|&index| blend_of(index) == batch.style.blend));
            }
        }
    }
}
