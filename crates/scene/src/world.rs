//! The caches of world transforms, 2D and 3D, for this tick and the last.
//!
//! Each is brought up to date a page at a time, in slot order. A page is skipped unless its local
//! transforms were lent for writing, or a parent that it has on another page has moved. Every way
//! of working out a world transform multiplies from the root down, so all give the same bits.
//!
//! Before that, threads share the pages that have few parents elsewhere, and find those by walking up the tree.

use crate::storage::{Column, PAGE, Page, WORDS, ones};
use crate::tree::Tree;
use crate::{Component, Scene, Transform, Transform3, WorldTransform, WorldTransform3, trig};
use footlight_threads as threads;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// A page that has more parents on other pages than this, or any that is deeper than this, waits for its turn.
const MOST_WALKS: usize = 64;
const MOST_DEPTH: usize = 16;

/// A world transform, in 2D or in 3D. A node that has no local one counts as having the default.
pub trait Placement: Copy + From<Self::Local> + Send + Sync + 'static {
    type Local: Component + Copy + Default;
    const IDENTITY: Self;
    /// A page of a scene that has no transforms of this kind.
    const UNPLACED: &'static [Self; PAGE];
    /// Its bit in [`Term::WORLDS`](crate::Term::WORLDS).
    const BIT: u8;

    fn cache(scene: &Scene) -> &World<Self>;

    /// Differs from what it was if the parents on `page`, or with `None` on any, have changed in a way
    /// that the local transforms' versions do not show.
    fn links_version(tree: &Tree, page: Option<usize>) -> u64;

    /// Where `child`, given as if it were a root, is under this.
    fn compose(&self, child: &Self) -> Self;

    /// The way from `previous` to this, `alpha` along.
    fn blend(&self, previous: &Self, alpha: f32) -> Self;

    fn has_bits_of(&self, other: &Self) -> bool;

    /// Places the 64 nodes of `word` as if they had no parents.
    fn place_as_roots(locals: &Page<Self::Local>, word: usize, out: &mut [Self; 64]);
}

/// The world transform of `slot`, from its ancestors alone.
pub(crate) fn walk<W: Placement>(scene: &Scene, slot: u32) -> W {
    scene.columns.get().map_or(W::IDENTITY, |locals| walk_in(&scene.tree, locals, slot))
}

fn walk_in<W: Placement>(tree: &Tree, locals: &Column<W::Local>, slot: u32) -> W {
    let mut near = [0; MOST_DEPTH];
    let mut far = Vec::new();
    let mut depth = 0;
    for slot in tree.lineage(slot) {
        match near.get_mut(depth) {
            Some(place) => (*place, depth) = (slot, depth + 1),
            None => far.push(slot),
        }
    }
    let downwards = near[..depth].iter().chain(&far).rev().map(|&slot| as_root::<W>(locals, slot));
    downwards.reduce(|parent, child| parent.compose(&child)).unwrap_or(W::IDENTITY)
}

/// Whether the cache is up to date. It is empty while no node has ever had a local transform.
pub(crate) fn is_fresh<W: Placement>(scene: &Scene) -> bool {
    scene.columns.get().is_none_or(|locals| W::cache(scene).is_fresh(&scene.tree, locals))
}

fn as_root<W: Placement>(locals: &Column<W::Local>, slot: u32) -> W {
    locals.get(slot as usize).map_or(W::IDENTITY, |&local| local.into())
}

pub struct World<W> {
    pages: Vec<WorldPage<W>>,
    /// No other cache has this, so it tells a scene from one that has taken its place.
    pub(crate) identity: u64,
    /// Counts ticks.
    epoch: u64,
    /// Of the local transforms and the links at the last refresh.
    version: u64,
    ahead: Lookahead<W>,
    /// What the pages share whose nodes are all in one place, as those of a 3D game are in 2D.
    blank: OnceLock<Arc<[W]>>,
}

struct WorldPage<W> {
    /// One for each slot; those of free slots mean nothing.
    current: Arc<[W]>,
    /// What `current` was when `epoch` began, or empty.
    previous: Arc<[W]>,
    /// When the page last changed.
    epoch: u64,
    /// Of the local transforms and the links that `current` was made from.
    version: u64,
    /// Counts the times that `current` was made.
    renewals: u64,
    /// The parents on other pages, as they were when `current` was made.
    imports: Vec<(u32, W)>,
}

impl<W> Default for World<W> {
    fn default() -> Self {
        let ahead = Lookahead { known: FxHashMap::default(), path: Vec::new() };
        static MADE: AtomicU64 = AtomicU64::new(1);
        let identity = MADE.fetch_add(1, Ordering::Relaxed);
        Self { pages: Vec::new(), identity, epoch: 0, version: 0, ahead, blank: OnceLock::new() }
    }
}

impl<W: Placement> World<W> {
    fn is_fresh(&self, tree: &Tree, locals: &Column<W::Local>) -> bool {
        self.version == locals.latest_version() + W::links_version(tree, None)
    }

    /// The transforms of `page`, or `None` if the scene has none of this kind.
    #[inline]
    pub(crate) fn current(&self, page: usize) -> Option<&[W; PAGE]> {
        self.pages.get(page)?.current.as_array()
    }

    /// The transforms of `page` when this tick began, if they have changed since.
    #[inline]
    pub(crate) fn previous(&self, page: usize) -> Option<&[W; PAGE]> {
        self.pages.get(page).filter(|page| page.epoch == self.epoch)?.previous.as_array()
    }

    /// The tick on which `page` last changed, if that was before this one.
    #[inline]
    pub(crate) fn still_since(&self, page: usize) -> Option<u64> {
        self.pages.get(page).map(|page| page.epoch).filter(|&epoch| epoch != self.epoch)
    }

    /// Differs from what it was if `page` may have changed since.
    pub(crate) fn renewals(&self, page: usize) -> u64 {
        self.pages.get(page).map_or(0, |page| page.renewals)
    }

    /// Makes the present transforms, which must be fresh, the previous ones.
    pub(crate) fn begin_tick(&mut self) {
        self.epoch += 1;
    }

    pub(crate) fn refresh(&mut self, tree: &Tree, locals: Option<&Column<W::Local>>) {
        let Some(locals) = locals.filter(|locals| !self.is_fresh(tree, locals)) else { return };
        self.pages.resize_with(tree.pages(), || {
            let (current, previous, imports) = Default::default();
            WorldPage { current, previous, epoch: 0, version: 0, renewals: 0, imports }
        });
        self.version = locals.latest_version() + W::links_version(tree, None);
        let (epoch, blank) = (self.epoch, &self.blank);
        let version_of = |index| locals.version(index) + W::links_version(tree, Some(index));
        threads::share(&mut self.pages, |index, page| {
            let walk = |slot| {
                tree.lineage(slot)
                    .nth(MOST_DEPTH)
                    .is_none()
                    .then(|| walk_in::<W>(tree, locals, slot))
            };
            let has_moved = || matches!(page.imports[..], [(slot, was)] if walk(slot).is_some_and(|now| !now.has_bits_of(&was)));
            if page.imports.len() <= MOST_WALKS
                && (page.version != version_of(index) || has_moved())
            {
                // The stand-in for a parent that is too deep is found out below, like any that has moved.
                let outside = |slot| walk(slot).unwrap_or(W::IDENTITY);
                page.renew((epoch, version_of(index)), (tree, locals, index), blank, outside);
            }
        });
        self.ahead.known.clear();
        for index in 0..tree.pages() {
            let (done, [page, ..]) = self.pages.split_at_mut(index) else { break };
            let mut outside = |slot| self.ahead.world(tree, locals, done, slot);
            // An import whose child is gone can at worst cause needless work.
            if page.version != version_of(index)
                || page.imports.iter().any(|(slot, was)| !outside(*slot).has_bits_of(was))
            {
                page.renew((epoch, version_of(index)), (tree, locals, index), blank, outside);
            }
        }
    }
}

impl<W: Placement> WorldPage<W> {
    fn renew(
        &mut self,
        (epoch, version): (u64, u64),
        (tree, locals, index): (&Tree, &Column<W::Local>, usize),
        blank: &OnceLock<Arc<[W]>>,
        mut outside: impl FnMut(u32) -> W,
    ) {
        let is_new = self.current.is_empty();
        if std::mem::replace(&mut self.epoch, epoch) != epoch {
            std::mem::swap(&mut self.current, &mut self.previous);
        }
        if Arc::get_mut(&mut self.current).is_none_or(|own| own.is_empty()) {
            self.current = W::UNPLACED[..].into();
        }
        (self.version, self.renewals) = (version, self.renewals + 1);
        self.imports.clear();
        let current = Arc::get_mut(&mut self.current).and_then(|it| it.as_mut_array());
        let current = current.expect("it was just made this page's own");
        recompute(current, &mut self.imports, (tree, locals.page(index), index), &mut outside);
        if is_new && current.iter().all(|place| place.has_bits_of(&current[0])) {
            let blank = blank.get_or_init(|| Arc::clone(&self.current));
            if blank[0].has_bits_of(&self.current[0]) {
                self.current = Arc::clone(blank);
            }
        }
    }
}

fn recompute<W: Placement>(
    current: &mut [W; PAGE],
    imports: &mut Vec<(u32, W)>,
    (tree, locals, index): (&Tree, Option<&Page<W::Local>>, usize),
    outside: &mut dyn FnMut(u32) -> W,
) {
    let (links, base) = (tree.page(index), index * PAGE);
    for word in 0..WORDS {
        let (flags, out) = (&tree.flags[index * WORDS + word], current.as_chunks_mut().0);
        let bare = flags.alive & !locals.map_or(0, |locals| locals.word(word));
        ones(bare).for_each(|bit| out[word][bit] = W::IDENTITY);
        if let Some(locals) = locals.filter(|_| flags.alive != 0) {
            W::place_as_roots(locals, word, &mut out[word]);
        }
        for child in ones(flags.has_parent).map(|bit| word * 64 + bit) {
            let slot = links[child].parent;
            let nearby = (slot as usize).wrapping_sub(base);
            let parent = match imports.last() {
                _ if nearby < child => current[nearby],
                Some(&(last, world)) if last == slot => world,
                _ => imports.push_mut((slot, outside(slot))).1,
            };
            current[child] = parent.compose(&current[child]);
        }
    }
}

/// Finds the world transforms of parents whose pages have not had their turn yet. Remembering them
/// keeps a refresh linear however the slots are arranged.
struct Lookahead<W> {
    known: FxHashMap<u32, W>,
    path: Vec<u32>,
}

impl<W: Placement> Lookahead<W> {
    fn world(
        &mut self,
        tree: &Tree,
        locals: &Column<W::Local>,
        done: &[WorldPage<W>],
        slot: u32,
    ) -> W {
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
            let own = world.map_or(own, |parent| parent.compose(&own));
            self.known.insert(slot, own);
            world = Some(own);
        }
        world.unwrap_or(W::IDENTITY)
    }
}

impl Placement for WorldTransform {
    type Local = Transform;
    const IDENTITY: Self = Self::IDENTITY;
    const UNPLACED: &'static [Self; PAGE] = &[Self::IDENTITY; PAGE];
    const BIT: u8 = 1;

    #[inline]
    fn cache(scene: &Scene) -> &World<Self> {
        &scene.world
    }

    /// Whatever gives a node its parent also lends the page of a `Transform` for writing.
    #[inline]
    fn links_version(_: &Tree, _: Option<usize>) -> u64 {
        0
    }

    #[inline(always)]
    fn compose(&self, child: &Self) -> Self {
        self.then(child)
    }

    #[inline(always)]
    fn blend(&self, previous: &Self, alpha: f32) -> Self {
        self.after(previous, alpha)
    }

    #[inline]
    fn has_bits_of(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }

    #[inline(always)]
    fn place_as_roots(locals: &Page<Transform>, word: usize, out: &mut [Self; 64]) {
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
        place_each(locals, word, out);
    }
}

impl Placement for WorldTransform3 {
    type Local = Transform3;
    const IDENTITY: Self = Self::IDENTITY;
    const UNPLACED: &'static [Self; PAGE] = &[Self::IDENTITY; PAGE];
    const BIT: u8 = 2;

    #[inline]
    fn cache(scene: &Scene) -> &World<Self> {
        &scene.world3
    }

    #[inline]
    fn links_version(tree: &Tree, page: Option<usize>) -> u64 {
        page.map_or(tree.attachments, |page| tree.last_attachment[page])
    }

    #[inline(always)]
    fn compose(&self, child: &Self) -> Self {
        self.then(child)
    }

    #[inline(always)]
    fn blend(&self, previous: &Self, alpha: f32) -> Self {
        self.after(previous, alpha)
    }

    #[inline]
    fn has_bits_of(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }

    #[inline(always)]
    fn place_as_roots(locals: &Page<Transform3>, word: usize, out: &mut [Self; 64]) {
        match locals.full_word(word) {
            Some(all) => out.iter_mut().zip(all).for_each(|(out, &local)| *out = local.into()),
            None => place_each(locals, word, out),
        }
    }
}

#[inline]
fn place_each<W: Placement>(locals: &Page<W::Local>, word: usize, out: &mut [W; 64]) {
    for bit in ones(locals.word(word)) {
        out[bit] = locals.get(word * 64 + bit).copied().unwrap_or_default().into();
    }
}
