//! The cache of world transforms, for this tick and the last.
//!
//! It is brought up to date a page at a time, in slot order. A page is skipped unless its local
//! transforms were lent for writing, or a parent that it has on another page has moved. Every way
//! of working out a world transform multiplies from the root down, so all give the same bits.

use crate::storage::{Column, PAGE, Page, WORDS, ones};
use crate::tree::Tree;
use crate::{Transform, WorldTransform, trig};
use rustc_hash::FxHashMap;

/// The world transform of `slot`, from its ancestors alone.
pub(crate) fn walk(tree: &Tree, locals: &Column<Transform>, slot: u32) -> WorldTransform {
    let mut near = [0; 16];
    let mut far = Vec::new();
    let mut depth = 0;
    for slot in tree.lineage(slot) {
        match near.get_mut(depth) {
            Some(place) => (*place, depth) = (slot, depth + 1),
            None => far.push(slot),
        }
    }
    let downwards = near[..depth].iter().chain(&far).rev().map(|&slot| as_root(locals, slot));
    downwards.reduce(|parent, child| parent.then(&child)).unwrap_or(WorldTransform::IDENTITY)
}

fn as_root(locals: &Column<Transform>, slot: u32) -> WorldTransform {
    locals.get(slot as usize).copied().unwrap_or_default().into()
}

#[derive(Default)]
pub(crate) struct World {
    pages: Vec<WorldPage>,
    /// Counts ticks.
    epoch: u64,
    /// Of the local transforms at the last refresh.
    version: u64,
    ahead: Lookahead,
}

#[derive(Default)]
pub(crate) struct WorldPage {
    /// One for each slot; those of free slots mean nothing.
    pub current: Vec<WorldTransform>,
    /// What `current` was when `epoch` began, or empty.
    previous: Vec<WorldTransform>,
    /// When the page last changed.
    epoch: u64,
    /// Of the local transforms that `current` was made from.
    version: u64,
    /// The parents on other pages, as they were when `current` was made.
    imports: Vec<(u32, WorldTransform)>,
}

impl World {
    /// Every change to the tree also lends the page of a local transform for writing.
    pub fn is_fresh(&self, locals: &Column<Transform>) -> bool {
        self.version == locals.latest_version()
    }

    #[inline]
    pub fn page(&self, page: usize) -> &WorldPage {
        &self.pages[page]
    }

    /// The transforms of `page` when this tick began, if they have changed since.
    #[inline]
    pub fn previous(&self, page: usize) -> Option<&[WorldTransform; PAGE]> {
        let page = &self.pages[page];
        page.previous.as_array().filter(|_| page.epoch == self.epoch)
    }

    /// Makes the present transforms, which must be fresh, the previous ones.
    pub fn begin_tick(&mut self) {
        self.epoch += 1;
    }

    pub fn refresh(&mut self, tree: &Tree, locals: &Column<Transform>) {
        if self.is_fresh(locals) {
            return;
        }
        self.pages.resize_with(tree.pages(), WorldPage::default);
        self.version = locals.latest_version();
        self.ahead.known.clear();
        for index in 0..tree.pages() {
            let (done, [page, ..]) = self.pages.split_at_mut(index) else { break };
            let mut outside = |slot| self.ahead.world(tree, locals, done, slot);
            // An import is only looked at while its child is unchanged, and so still its child.
            let unchanged = page.version == locals.version(index)
                && page.imports.iter().all(|(slot, was)| outside(*slot).to_bits() == was.to_bits());
            let (false, Some(own)) = (unchanged, locals.page(index)) else { continue };
            if std::mem::replace(&mut page.epoch, self.epoch) != self.epoch {
                std::mem::swap(&mut page.current, &mut page.previous);
            }
            page.version = locals.version(index);
            page.recompute(tree, own, index, outside);
        }
    }
}

impl WorldPage {
    fn recompute(
        &mut self,
        tree: &Tree,
        locals: &Page<Transform>,
        index: usize,
        mut outside: impl FnMut(u32) -> WorldTransform,
    ) {
        self.current.resize(PAGE, WorldTransform::IDENTITY);
        self.imports.clear();
        let (links, base) = (tree.page(index), index * PAGE);
        for word in 0..WORDS {
            place_as_roots(locals, word, &mut self.current.as_chunks_mut().0[word]);
            for child in
                ones(tree.flags[index * WORDS + word].has_parent).map(|bit| word * 64 + bit)
            {
                let slot = links[child].parent;
                let nearby = (slot as usize).wrapping_sub(base);
                let parent = match self.imports.last() {
                    _ if nearby < child => self.current[nearby],
                    Some(&(last, world)) if last == slot => world,
                    _ => self.imports.push_mut((slot, outside(slot))).1,
                };
                self.current[child] = parent.then(&self.current[child]);
            }
        }
    }
}

/// Places the 64 nodes of `word` as if they had no parents.
#[inline]
fn place_as_roots(locals: &Page<Transform>, word: usize, out: &mut [WorldTransform; 64]) {
    if let Some(locals) = locals.full_word(word) {
        let angles: [f32; 64] = std::array::from_fn(|index| locals[index].rotation);
        if angles.iter().fold(0, |bits, angle| bits | angle.to_bits()) == 0 {
            for (out, local) in out.iter_mut().zip(locals) {
                *out = local.placed((0.0, 1.0));
            }
            return;
        }
        if angles.iter().fold(true, |near, angle| near & (angle.abs() <= trig::NEAR)) {
            let (mut sines, mut cosines) = ([0.0; 64], [0.0; 64]);
            for index in 0..64 {
                (sines[index], cosines[index]) = trig::sin_cos_near(angles[index]);
            }
            for index in 0..64 {
                out[index] = locals[index].placed((sines[index], cosines[index]));
            }
            return;
        }
    }
    for bit in ones(locals.word(word)) {
        out[bit] = locals.get(word * 64 + bit).copied().unwrap_or_default().into();
    }
}

/// Finds the world transforms of parents whose pages have not had their turn yet. Remembering them
/// keeps a refresh linear however the slots are arranged.
#[derive(Default)]
struct Lookahead {
    known: FxHashMap<u32, WorldTransform>,
    path: Vec<u32>,
}

impl Lookahead {
    fn world(
        &mut self,
        tree: &Tree,
        locals: &Column<Transform>,
        done: &[WorldPage],
        slot: u32,
    ) -> WorldTransform {
        let mut world = None;
        for slot in tree.lineage(slot) {
            world = match done.get(slot as usize / PAGE) {
                Some(page) => page.current.get(slot as usize % PAGE).copied(),
                None => self.known.get(&slot).copied(),
            };
            if world.is_some() {
                break;
            }
            self.path.push(slot);
        }
        while let Some(slot) = self.path.pop() {
            let own = as_root(locals, slot);
            let own = world.map_or(own, |parent| parent.then(&own));
            self.known.insert(slot, own);
            world = Some(own);
        }
        world.unwrap_or(WorldTransform::IDENTITY)
    }
}
