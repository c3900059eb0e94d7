//! Collects a screen's quads, culls them, and hands them on in drawing order.

use footlight_draw::{Blend, DrawList, Filter, Quad, Rect, Style};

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

#[derive(Default)]
pub(crate) struct Queue {
    /// What is outside this is dropped.
    pub view: Rect,
    quads: Vec<Quad>,
    depths: Vec<Depth>,
    /// Each look, with the first quad that has it. It holds until the next.
    looks: Vec<(usize, Look)>,
}

/// The order of the last frame, which most frames can use again.
#[derive(Default)]
pub(crate) struct Sorted {
    depths: Vec<Depth>,
    order: Vec<u32>,
    scratch: Vec<(Depth, u32)>,
}

impl Queue {
    /// Quads of equal depth are drawn in the order of pushing.
    #[inline]
    pub fn push(&mut self, quad: Quad, look: Look, depth: Depth) {
        if quad.bounds().overlaps(self.view) && quad.tint.a != 0 {
            if self.looks.last().is_none_or(|(_, last)| *last != look) {
                self.looks.push((self.quads.len(), look));
            }
            self.quads.push(quad);
            self.depths.push(depth);
        }
    }

    /// Adds the quads to `list` in `style`, each with its own look, and empties the queue.
    pub fn flush(&mut self, list: &mut DrawList, style: Style, sorted: &mut Sorted) {
        let styled = |(filter, blend): Look| style.filter(filter).blend(blend);
        if self.depths.is_sorted() {
            let ends = self.looks.iter().skip(1).map(|(start, _)| *start).chain([self.quads.len()]);
            for (&(start, look), end) in self.looks.iter().zip(ends) {
                list.add_quads(styled(look), self.quads[start..end].iter().copied());
            }
        } else {
            sorted.update(&mut self.depths);
            let look_of = |&index: &u32| {
                self.looks[self.looks.partition_point(|(start, _)| *start <= index as usize) - 1].1
            };
            let mut add = |run: &[u32]| {
                list.add_quads(
                    styled(look_of(&run[0])),
                    run.iter().map(|&index| self.quads[index as usize]),
                )
            };
            match self.looks.len() {
                1 => add(&sorted.order),
                _ => sorted.order.chunk_by(|a, b| look_of(a) == look_of(b)).for_each(add),
            }
        }
        self.quads.clear();
        self.depths.clear();
        self.looks.clear();
    }
}

impl Sorted {
    fn update(&mut self, depths: &mut Vec<Depth>) {
        if self.depths != *depths {
            std::mem::swap(&mut self.depths, depths);
            self.scratch.clear();
            self.scratch.extend(self.depths.iter().copied().zip(0..));
            self.scratch.sort_unstable();
            self.order.clear();
            self.order.extend(self.scratch.iter().map(|(_, index)| index));
        }
    }
}
