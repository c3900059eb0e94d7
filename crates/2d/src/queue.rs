//! Collects a screen's quads and triangles, culls them, and hands them on in drawing order.

use crate::sorting::{Depth, Key, Sorter};
use footlight_describe::Internal;
use footlight_draw::{Blend, Color, DrawList, Filter, ImageId, Quad, Rect, Style, Vertex};
use footlight_threads as threads;
use glam::Vec2;
use std::ops::Range;

/// How many quads ahead one is fetched into the cache.
const LOOKAHEAD: usize = 16;
/// How many depths are added beyond those that are needed.
const SPARES: usize = 64;
/// How many quads a thread draws at a time, and how many it moves.
pub(crate) const STRIP: usize = 1024;
const PIECE: usize = 2048;

/// A style, in few bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub filter: Filter,
    pub blend: Blend,
    /// The rest of it, from [`Queue::add_style`].
    pub style: u32,
}

/// Most frames have the same depths as the last, so quads are sorted only when one differs. While they come in
/// drawing order they are written straight to the list. Otherwise they are piled up, and moved once.
#[derive(Default)]
pub(crate) struct Queue {
    /// What is outside this is dropped.
    pub view: Rect,
    /// In the order of pushing: this round's up to `count`, then the last round's, and then spares.
    depths: Vec<Depth>,
    count: usize,
    last_count: usize,
    changed: bool,
    /// Each look, with the first quad that has it. It holds until the next.
    looks: Vec<(usize, Look)>,
    /// Has the quads' indices, in drawing order.
    sorter: Sorter,
    /// Whether that was not the order of pushing, so that quads go to `pile`.
    piling: bool,
    pile: Vec<Quad>,
    styles: Vec<Style>,
    /// Runs of `triangles`, each drawn after the quads that are as deep.
    meshes: Vec<(Depth, Look, Range<usize>)>,
    triangles: Vec<[Vertex; 3]>,
}

/// Room for some of a [`Queue`]'s quads. It has all that it needs at hand, so that a loop can keep that in registers.
#[derive(Default)]
pub(crate) struct Strip<'a> {
    view: Rect,
    /// From the next to be filled.
    depths: &'a mut [Depth],
    quads: &'a mut [Quad],
    changed: bool,
}

impl Strip<'_> {
    /// Quads of equal depth are drawn in the order of pushing.
    #[inline(always)]
    pub fn push(&mut self, quad: Quad, depth: Depth) {
        let (Vec2 { x, y }, Rect { min, max }) = (quad.origin, self.view);
        let starts_in_view = x > min.x && x < max.x && y > min.y && y < max.y;
        if quad.tint.a == 0 || !starts_in_view && !quad.bounds().overlaps(self.view) {
            return;
        }
        let old = self.depths.split_off_first_mut().expect("there is room");
        self.changed |= std::mem::replace(old, depth) != depth;
        *self.quads.split_off_first_mut().expect("there is room") = quad;
    }

    /// Takes the room for the next `count` quads, for another thread to fill.
    pub fn split_off(&mut self, count: usize) -> Self {
        let parts = self.depths.split_off_mut(..count).zip(self.quads.split_off_mut(..count));
        let (depths, quads) = parts.expect("there is room");
        Self { view: self.view, depths, quads, changed: false }
    }

    /// Has `draw` push to a part that was split off, which has room for at most [`STRIP`] quads. It marks the rest as unused.
    pub fn fill(&mut self, is_piled: bool, draw: impl FnOnce(&mut Strip<'_>)) {
        let (view, room) = (self.view, self.quads.len());
        let (mut depths, mut near) = ([Depth::HOLE; STRIP], None);
        // Any core may read any of the pile, or of the depths. Each reads its own part of the list.
        let quads = match is_piled {
            true => {
                &mut near.insert([Quad::solid(Rect::default(), Color::TRANSPARENT); STRIP])[..room]
            }
            false => &mut *self.quads,
        };
        let mut own = Strip { view, depths: &mut depths[..room], quads, changed: false };
        draw(&mut own);
        let count = room - own.quads.len();
        near.as_ref().inspect(|near| threads::hand_over(&near[..count], &mut self.quads[..count]));
        if *self.depths != depths[..room] {
            self.changed = true;
            threads::hand_over(&depths[..room], self.depths);
        }
    }

    /// Must be given each part that was split off, once it is filled.
    pub fn join(&mut self, part: &Self) {
        self.changed |= part.changed;
    }
}

/// Takes quads of one look into a [`Queue`].
pub(crate) struct Lane<'a> {
    pub strip: Strip<'a>,
    pub is_piled: bool,
    /// The queue's. It counts all of the strip until the lane is dropped.
    count: &'a mut usize,
    changed: &'a mut bool,
}

impl Drop for Lane<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.count -= self.strip.depths.len();
        *self.changed |= self.strip.changed;
    }
}

impl Queue {
    /// A way in for up to `room` quads.
    #[inline(always)]
    pub fn lane<'a>(&'a mut self, list: &'a mut DrawList, look: Look, room: usize) -> Lane<'a> {
        if self.looks.last().is_none_or(|(_, last)| *last != look) {
            self.change_look(look);
        }
        let places = self.count..self.count + room;
        if self.depths.len() < places.end {
            self.add_spares(places.end);
        }
        let Self { view, depths, count, changed, piling, pile, .. } = self;
        let is_piled = *piling;
        let quads = if is_piled { pile } else { list.stage(Internal, places.end) };
        *count = places.end;
        let (depths, quads) = (&mut depths[places.clone()], &mut quads[places]);
        Lane {
            strip: Strip { view: *view, depths, quads, changed: false },
            is_piled,
            count,
            changed,
        }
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
    fn add_spares(&mut self, needed: usize) {
        self.depths.resize(needed + SPARES, Depth::HOLE);
        if self.piling {
            self.grow_pile();
        }
    }

    fn grow_pile(&mut self) {
        let filler = Quad::solid(Rect::default(), Color::TRANSPARENT);
        self.pile.resize(self.pile.len().max(self.depths.len()), filler);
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
            let end = order.partition_point(|key| self.depths[key.index()] <= *depth);
            self.add_quads(list, std::mem::replace(&mut done, end)..end);
            let triangles = self.triangles[triangles.clone()].iter().copied();
            list.add_triangles(self.style(*look), ImageId::WHITE, triangles);
        }
        self.add_quads(list, done..self.sorter.order().len());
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
        let was_piling = self.piling;
        if std::mem::take(&mut self.changed) || self.count != self.last_count {
            self.sorter.sort(&self.depths[..self.count]);
            self.piling = self.sorter.order().iter().enumerate().any(|(at, key)| key.index() != at);
        }
        if self.piling && !was_piling {
            self.grow_pile();
            self.pile[..self.count].copy_from_slice(&list.stage(Internal, 0)[..self.count]);
        }
        if self.piling || was_piling {
            let (order, pile) = (self.sorter.order(), &self.pile);
            let staged = &mut list.stage(Internal, order.len())[..order.len()];
            let (pieces, rest) = staged.as_chunks_mut::<PIECE>();
            gather(rest, &order[pieces.len() * PIECE..], pile);
            threads::share(pieces, |index, piece| gather(piece, &order[index * PIECE..], pile));
        }
    }
}

/// Fills `staged` with the quads of `pile` that `order` starts with.
fn gather(staged: &mut [Quad], order: &[Key], pile: &[Quad]) {
    for (at, (quad, key)) in staged.iter_mut().zip(order).enumerate() {
        order.get(at + LOOKAHEAD).inspect(|soon| pile[soon.index()].prefetch(Internal));
        *quad = pile[key.index()];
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
                queue.lane(&mut list, look, 1).strip.push(quad, Depth::new(z.into(), 0));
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
