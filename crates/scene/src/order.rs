//! A number for each node that rises in tree order, so that views can sort without walking.
//!
//! The numbers have gaps, widest after the last child of each parent, so that most new nodes get one
//! without the others being numbered again.

use crate::tree::{NONE, Tree};

/// More than any rank.
pub(crate) const END: u32 = u32::MAX;
/// The most that a new node's rank is above that of the node before it.
const STEP: u32 = 16;
/// Deeper than this, finding a node's neighbours would cost more than it is likely to save.
const DEPTH: usize = 16;

/// The default is stale.
#[derive(Default)]
pub(crate) struct Order {
    /// By slot. Gaps left by despawned nodes do no harm.
    ranks: Vec<u32>,
    fresh: bool,
}

impl Order {
    /// Notes that `slot`, with no children of its own, has just become the last child of `parent`,
    /// after `previous`.
    #[inline]
    pub fn spawned(&mut self, tree: &Tree, slot: u32, parent: u32, previous: u32) {
        if self.fresh {
            match self.rank_between(tree, parent, previous) {
                Some(rank) if (slot as usize) < self.ranks.len() => {
                    self.ranks[slot as usize] = rank
                }
                Some(rank) => self.grow(tree)[slot as usize] = rank,
                None => self.fresh = false,
            }
        }
    }

    #[inline]
    fn rank_between(&self, tree: &Tree, parent: u32, previous: u32) -> Option<u32> {
        let before = if previous == NONE { parent } else { last_below(tree, previous)? };
        let mut ancestors = tree.lineage(parent).map(|slot| tree.link(slot).next).enumerate();
        let high = match ancestors.find(|&(depth, next)| next != NONE || depth == DEPTH) {
            Some((_, next)) => *self.ranks.get(next as usize)?,
            None => END,
        };
        let low = *self.ranks.get(before as usize)?;
        let step = ((high - low) / 2).min(STEP);
        (step > 0).then_some(low + step)
    }

    #[cold]
    fn grow(&mut self, tree: &Tree) -> &mut [u32] {
        self.ranks.resize(tree.flags.len() * 64, 0);
        &mut self.ranks
    }

    pub fn invalidate(&mut self) {
        self.fresh = false;
    }

    pub fn refresh(&mut self, tree: &Tree) {
        if std::mem::replace(&mut self.fresh, true) {
            return;
        }
        // A quarter of the spare numbers goes after each node, and as much after each list of children.
        let share = |among: usize| (END - tree.len as u32) / 4 / among.max(1) as u32;
        let lists = tree.slots().filter(|&slot| tree.link(slot).children.first != NONE).count();
        let (stride, room) = (1 + share(tree.len), share(lists));
        let (ranks, mut rank, mut slot) = (self.grow(tree), 0, tree.roots.first);
        while slot != NONE {
            (ranks[slot as usize], rank) = (rank, rank + stride);
            let mut link = tree.link(slot);
            slot = link.children.first;
            while slot == NONE && (link.next != NONE || link.parent != NONE) {
                slot = link.next;
                if slot == NONE {
                    (link, rank) = (tree.link(link.parent), rank + room);
                }
            }
        }
    }

    /// By slot, or `None` if it is stale.
    #[inline]
    pub fn ranks(&self) -> Option<&[u32]> {
        self.fresh.then_some(&self.ranks[..])
    }
}

/// The last node of the subtree of `slot`, unless that is too deep.
#[inline]
fn last_below(tree: &Tree, mut slot: u32) -> Option<u32> {
    for _ in 0..DEPTH {
        match tree.link(slot).children.last {
            NONE => return Some(slot),
            last => slot = last,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::{Node, Scene};

    #[test]
    fn a_stream_of_spawns_in_the_middle_of_the_tree_numbers_nothing_again() {
        let mut scene = Scene::new();
        let layers = [(); 3].map(|()| scene.spawn(Node::default(), ()));
        layers.iter().for_each(|&layer| _ = scene.spawn(Node::default().child_of(layer), ()));
        scene.refresh();
        for _ in 0..5000 {
            let bullet = scene.spawn(Node::default().child_of(layers[1]), ());
            (0..3).for_each(|_| _ = scene.spawn(Node::default().child_of(bullet), ()));
        }
        let ranks = scene.order.ranks().expect("the order is still fresh");
        assert!(scene.nodes().map(|node| ranks[node.slot as usize]).is_sorted_by(|a, b| a < b));
    }
}
