//! Which slots are in use, how they are linked, and the flags that subtrees inherit.

use crate::NodeId;
use crate::storage::{PAGE, Shared, WORDS, bit, ones};

/// In place of a slot: no node.
pub(crate) const NONE: u32 = u32::MAX;

/// The first and last of a list of siblings.
#[derive(Clone, Copy, PartialEq)]
pub struct Siblings {
    pub first: u32,
    pub last: u32,
}

impl Siblings {
    const EMPTY: Self = Self { first: NONE, last: NONE };
}

#[derive(Clone, Copy)]
pub struct Link {
    pub(crate) generation: u32,
    pub(crate) parent: u32,
    pub(crate) children: Siblings,
    previous: u32,
    pub(crate) next: u32,
    /// The columns that the node may be in.
    pub(crate) columns: u64,
}

impl Link {
    /// A node's columns while it is being given components, in case one panics.
    pub(crate) const ANY_COLUMN: u64 = !0;

    const UNUSED: Self = Self {
        generation: 0,
        parent: NONE,
        children: Siblings::EMPTY,
        previous: NONE,
        next: NONE,
        columns: 0,
    };
}

/// One bit of each flag for 64 slots. All are clear for a slot that is free.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub alive: u64,
    pub has_parent: u64,
    /// Set on the node itself.
    pub hidden: u64,
    /// Neither the node nor an ancestor is hidden.
    pub shown: u64,
    /// Set on the node itself.
    pub disabled: u64,
    /// Arrived where it is during this tick, rather than moved there.
    pub jumped: u64,
}

/// Sets or clears the bit for `slot`.
#[inline]
pub(crate) fn assign(word: &mut u64, slot: u32, value: bool) {
    *word = *word & !bit(slot as usize) | u64::from(value) << (slot % 64);
}

#[derive(Clone)]
pub struct Tree {
    /// Tells this scene's ids from another's.
    pub number: u32,
    /// Each page, and a count of the times that it was lent for writing.
    links: Vec<(Shared<[Link; PAGE]>, u64)>,
    pub flags: Vec<Flags>,
    /// Neither the node nor an ancestor is disabled. Every query reads it, so it is kept dense.
    pub active: Vec<u64>,
    pub roots: Siblings,
    pub len: usize,
    /// No word of `flags` before this one has a free slot.
    first_open: usize,
    any_jumped: bool,
    /// Counts the times that a node was given its place in the tree.
    pub attachments: u64,
    /// For each page, that count when one of its nodes last was.
    pub last_attachment: Vec<u64>,
}

impl Tree {
    pub fn new(number: u32) -> Self {
        let (links, flags, active, len, first_open, any_jumped, attachments, last_attachment) =
            Default::default();
        let roots = Siblings::EMPTY;
        Self {
            number,
            links,
            flags,
            active,
            roots,
            len,
            first_open,
            any_jumped,
            attachments,
            last_attachment,
        }
    }

    #[inline]
    pub fn pages(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn page(&self, page: usize) -> &[Link; PAGE] {
        &self.links[page].0
    }

    /// Differs from what it was if the page's links may have changed since, unless the tree was restored.
    pub fn version(&self, page: usize) -> u64 {
        self.links[page].1
    }

    #[inline]
    pub fn link(&self, slot: u32) -> &Link {
        &self.links[slot as usize / PAGE].0[slot as usize % PAGE]
    }

    #[inline]
    pub fn link_mut(&mut self, slot: u32) -> &mut Link {
        let (page, version) = &mut self.links[slot as usize / PAGE];
        *version += 1;
        &mut page.make_mut(copy_links)[slot as usize % PAGE]
    }

    #[inline]
    pub fn flag(&self, slot: u32, flag: impl FnOnce(&Flags) -> u64) -> bool {
        flag(&self.flags[slot as usize / 64]) & bit(slot as usize) != 0
    }

    #[inline]
    pub fn is_active(&self, slot: u32) -> bool {
        self.active[slot as usize / 64] & bit(slot as usize) != 0
    }

    #[inline]
    pub fn flags_mut(&mut self, slot: u32) -> &mut Flags {
        &mut self.flags[slot as usize / 64]
    }

    #[inline]
    pub fn id(&self, slot: u32) -> NodeId {
        NodeId { slot, generation: self.link(slot).generation, scene: self.number }
    }

    /// The slot of `id`, if it names a living node of this tree.
    #[inline]
    pub fn slot(&self, id: NodeId) -> Option<u32> {
        let alive = self.flags.get(id.slot as usize / 64)?.alive & bit(id.slot as usize) != 0;
        (alive && self.id(id.slot) == id).then_some(id.slot)
    }

    /// Makes a node the last child of `parent` or the last root. It takes the lowest free slot, which
    /// keeps nodes dense and owes nothing to the order in which slots were freed. Returns the slot, and
    /// that of the sibling before it.
    #[inline]
    pub fn add(&mut self, parent: u32, hidden: bool, disabled: bool) -> (u32, u32) {
        let shown = !hidden && (parent == NONE || self.flag(parent, |flags| flags.shown));
        let active = !disabled && (parent == NONE || self.is_active(parent));
        let flags = loop {
            match self.flags.get_mut(self.first_open) {
                Some(flags) if flags.alive != !0 => break flags,
                Some(_) => self.first_open += 1,
                None => self.grow(),
            }
        };
        let (index, bit) = (flags.alive.trailing_ones(), !flags.alive & (flags.alive + 1));
        let when = |holds: bool| if holds { bit } else { 0 };
        flags.alive |= bit;
        flags.has_parent |= when(parent != NONE);
        flags.hidden |= when(hidden);
        flags.shown |= when(shown);
        flags.disabled |= when(disabled);
        flags.jumped |= bit;
        self.active[self.first_open] |= when(active);
        (self.any_jumped, self.len) = (true, self.len + 1);

        let slot = self.first_open as u32 * 64 + index;
        let previous = self.append(slot, parent);
        let link = self.link_mut(slot);
        let generation = link.generation.wrapping_add(1).max(1);
        *link = Link { generation, parent, previous, columns: Link::ANY_COLUMN, ..Link::UNUSED };
        (slot, previous)
    }

    #[cold]
    pub fn grow(&mut self) {
        assert!((self.pages() + 1) * PAGE < NONE as usize, "a scene holds under 2^32 nodes");
        self.links.push((Shared::new([Link::UNUSED; PAGE]), 0));
        self.flags.extend([Flags::default(); WORDS]);
        self.active.extend([0; WORDS]);
        self.last_attachment.push(0);
    }

    /// Frees `slot`. Its links stay readable until the slot is used again.
    #[inline]
    pub fn free(&mut self, slot: u32) {
        let Flags { alive, has_parent, hidden, shown, disabled, jumped } =
            &mut self.flags[slot as usize / 64];
        for word in [alive, has_parent, hidden, shown, disabled, jumped] {
            assign(word, slot, false);
        }
        assign(&mut self.active[slot as usize / 64], slot, false);
        self.first_open = self.first_open.min(slot as usize / 64);
        self.len -= 1;
    }

    /// Undoes [`free`](Self::free) for a node with no children, as the last of its siblings.
    pub fn revive(&mut self, slot: u32) {
        let parent = self.link(slot).parent;
        assign(&mut self.flags_mut(slot).alive, slot, true);
        self.len += 1;
        self.attach(slot, parent);
        self.inherit(slot, parent);
    }

    /// Makes `slot`, which is in no list, the last child of `parent` or the last root.
    pub fn attach(&mut self, slot: u32, parent: u32) {
        let previous = self.append(slot, parent);
        let link = self.link_mut(slot);
        (link.parent, link.previous, link.next) = (parent, previous, NONE);
        assign(&mut self.flags_mut(slot).has_parent, slot, parent != NONE);
    }

    /// Links `slot` from the end of a list of siblings, and returns the one that was last.
    #[inline(always)]
    fn append(&mut self, slot: u32, parent: u32) -> u32 {
        let siblings = self.siblings_mut(parent);
        let previous = std::mem::replace(&mut siblings.last, slot);
        match previous {
            NONE => siblings.first = slot,
            _ => self.link_mut(previous).next = slot,
        }
        self.attachments += 1;
        self.last_attachment[slot as usize / PAGE] = self.attachments;
        previous
    }

    /// Takes the node that has `link` out of its list of siblings.
    #[inline(always)]
    pub fn detach(&mut self, Link { parent, previous, next, .. }: Link) {
        match previous {
            NONE => self.siblings_mut(parent).first = next,
            _ => self.link_mut(previous).next = next,
        }
        match next {
            NONE => self.siblings_mut(parent).last = previous,
            _ => self.link_mut(next).previous = previous,
        }
    }

    #[inline]
    fn siblings_mut(&mut self, parent: u32) -> &mut Siblings {
        if parent == NONE { &mut self.roots } else { &mut self.link_mut(parent).children }
    }

    /// Works out what `slot` inherits from `parent`, whose own flags must be right.
    #[inline]
    pub fn inherit(&mut self, slot: u32, parent: u32) {
        let shown = parent == NONE || self.flag(parent, |flags| flags.shown);
        let active = parent == NONE || self.is_active(parent);
        let (flags, bit) = (self.flags_mut(slot), bit(slot as usize));
        assign(&mut flags.shown, slot, shown && flags.hidden & bit == 0);
        let active = active && flags.disabled & bit == 0;
        assign(&mut self.active[slot as usize / 64], slot, active);
    }

    #[inline]
    pub fn mark_jumped(&mut self, slot: u32) {
        assign(&mut self.flags_mut(slot).jumped, slot, true);
        self.any_jumped = true;
    }

    /// Becomes `earlier`, and returns whether any link may differ. A node that comes back has jumped,
    /// and `revived` is told its page.
    pub fn restore(&mut self, earlier: &Self, stamp: u64, mut revived: impl FnMut(usize)) -> bool {
        let old = std::mem::replace(self, earlier.clone());
        let mut relinked = (old.number, old.roots, old.len, old.pages())
            != (self.number, self.roots, self.len, self.pages());
        for page in 0..self.pages() {
            relinked |= !self.shares(&old, page);
            for word in page * WORDS..(page + 1) * WORDS {
                let stayed = old.flags.get(word).map_or(0, |flags| flags.alive);
                let mut back = self.flags[word].alive & !stayed;
                if !self.shares(&old, page) {
                    for bit in ones(self.flags[word].alive & stayed) {
                        let slot = (word * 64 + bit) as u32;
                        back |= u64::from(old.id(slot) != self.id(slot)) << bit;
                    }
                }
                self.flags[word].jumped |= back;
                if back != 0 {
                    self.any_jumped = true;
                    revived(page);
                }
            }
        }
        if relinked {
            self.attachments = stamp;
            self.last_attachment.fill(stamp);
        } else {
            (self.attachments, self.last_attachment) = (old.attachments, old.last_attachment);
        }
        relinked
    }

    pub fn memory_apart_from(&self, other: &Self) -> usize {
        let own = (0..self.pages()).filter(|&page| !self.shares(other, page)).count();
        own * size_of::<[Link; PAGE]>() + size_of_val(&*self.flags) + size_of_val(&*self.active)
    }

    fn shares(&self, other: &Self, page: usize) -> bool {
        other.links.get(page).is_some_and(|(links, _)| links.is(&self.links[page].0))
    }

    pub fn forget_jumps(&mut self) {
        if std::mem::take(&mut self.any_jumped) {
            self.flags.iter_mut().for_each(|flags| flags.jumped = 0);
        }
    }

    /// The node after `slot`, parents before children, without leaving the subtree of `top`. With
    /// [`NONE`] for `top` it covers the whole scene.
    #[inline]
    pub fn successor(&self, mut slot: u32, top: u32) -> Option<u32> {
        let mut next = self.link(slot).children.first;
        while next == NONE && slot != top {
            Link { next, parent: slot, .. } = *self.link(slot);
        }
        (next != NONE).then_some(next)
    }

    /// `top` and all below it, parents before children. With [`NONE`], the whole scene.
    pub fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        let first = if top == NONE { self.roots.first } else { top };
        std::iter::successors(some(first), move |&slot| self.successor(slot, top))
    }

    /// Calls `visit` on `top` and all below it, parents before children. It may not change links.
    #[inline]
    pub fn visit_subtree(&mut self, top: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut next = Some(top);
        while let Some(slot) = next {
            visit(self, slot);
            next = self.successor(slot, top);
        }
    }

    /// The slots that are in use, from the lowest.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        let words = self.flags.iter().enumerate();
        words.flat_map(|(word, flags)| ones(flags.alive).map(move |bit| (word * 64 + bit) as u32))
    }

    /// The children of `parent`, or the roots.
    #[inline]
    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let siblings = if parent == NONE { self.roots } else { self.link(parent).children };
        std::iter::successors(some(siblings.first), |&slot| some(self.link(slot).next))
    }

    /// `slot`, its parent, and so on up.
    #[inline]
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(some(slot), |&slot| some(self.link(slot).parent))
    }
}

#[cold]
fn copy_links(links: &[Link; PAGE]) -> Shared<[Link; PAGE]> {
    Shared::new(*links)
}

#[inline]
pub(crate) fn some(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}
