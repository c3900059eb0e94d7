//! A number for each node that rises in tree order, so that views can sort without walking.

use crate::tree::{NONE, Tree};

/// The default is stale.
#[derive(Default)]
pub(crate) struct Order {
    /// By slot. Gaps left by despawned nodes do no harm.
    ranks: Vec<u32>,
    /// The rank for a node that goes after all the others, or `None` if `ranks` is stale.
    next: Option<u32>,
}

impl Order {
    /// Notes that `slot` has just become the last child of `parent`, with no children of its own.
    #[inline]
    pub fn spawned(&mut self, tree: &Tree, slot: u32, parent: u32) {
        // Deeper than this, finding out would cost more than it is likely to save.
        const DEPTH: usize = 8;
        let is_last = || {
            let mut ancestors = tree.lineage(parent).enumerate();
            ancestors.all(|(depth, slot)| depth < DEPTH && tree.link(slot).next == NONE)
        };
        self.next = match (self.next, self.ranks.get_mut(slot as usize)) {
            (Some(next), Some(rank)) if is_last() => {
                *rank = next;
                next.checked_add(1)
            }
            _ => None,
        };
    }

    pub fn invalidate(&mut self) {
        self.next = None;
    }

    pub fn refresh(&mut self, tree: &Tree) {
        if self.next.is_none() {
            self.ranks.resize(tree.flags.len() * 64, 0);
            for (rank, slot) in tree.subtree(NONE).enumerate() {
                self.ranks[slot as usize] = rank as u32;
            }
            self.next = Some(tree.len as u32);
        }
    }

    /// More than any rank, unless it is stale.
    pub fn end(&self) -> u32 {
        self.next.unwrap_or(0)
    }

    /// By slot, or `None` if it is stale.
    #[inline]
    pub fn ranks(&self) -> Option<&[u32]> {
        self.next.map(|_| &self.ranks[..])
    }
}
