//! A few nodes that lie side by side in storage, as a view sees them.

use crate::storage::{Among, ones, prefetch};
use crate::tree::Link;
use crate::world::Placement;
use crate::{NodeId, WorldTransform};
use std::ops::Range;

/// How many nodes ahead a loop fetches into the cache.
const LOOKAHEAD: usize = 32;

/// Where and when one node is drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<W = WorldTransform> {
    /// The node.
    pub node: NodeId,
    /// Its place in this frame.
    pub transform: W,
    /// Of two nodes with the same z, the one with the higher order is drawn over the other. The
    /// numbers have gaps, and mean nothing in another frame.
    pub order: u32,
}

/// Up to 64 visible nodes with a `T`, in the order of their storage. A loop over one has few enough
/// values to keep them in registers.
pub struct Cluster<'a, T, W = WorldTransform> {
    pub(crate) values: Among<'a, T>,
    pub(crate) word: Word<'a, W>,
}

/// All else that is known of 64 slots.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a, W> {
    pub current: &'a [W; 64],
    pub previous: &'a [W; 64],
    /// Those that are on their way from `previous`.
    pub moving: u64,
    pub alpha: f32,
    pub ranks: &'a [u32; 64],
    pub links: &'a [Link; 64],
    /// Has the first slot.
    pub first: NodeId,
}

impl<'a, T, W: Copy> Cluster<'a, T, W> {
    /// The `T` of the next node, if there is one.
    #[inline(always)]
    pub fn peek(&self) -> Option<&'a T> {
        self.values.only(!0).next().map(|(_, value)| value)
    }

    /// The [order](Drawn::order) of the next node, if there is one.
    #[inline]
    pub fn next_order(&self) -> Option<u32> {
        ones(self.values.mask()).next().map(|bit| self.word.ranks[bit])
    }

    /// Keeps only the nodes whose bits are in `bits`. A node's bit is its [index](NodeId::index) modulo 64.
    #[inline]
    pub fn retain(&mut self, bits: u64) {
        self.values = self.values.only(bits);
    }

    /// Takes out the next nodes, for as long as their orders are in `orders`.
    #[inline]
    pub fn split_off(&mut self, orders: Range<u32>) -> Self {
        let end = ones(self.values.mask()).find(|&bit| !orders.contains(&self.word.ranks[bit]));
        let rest = end.map_or(0, |bit| !0 << bit);
        let taken = Self { values: self.values.only(!rest), word: self.word };
        self.values = self.values.only(rest);
        taken
    }
}

impl<T> Cluster<'_, T> {
    /// Whether the next node is growing or shrinking on this tick.
    #[inline]
    pub fn next_is_resizing(&self) -> bool {
        let Word { current, previous, moving, .. } = self.word;
        ones(self.values.mask()).next().is_some_and(|bit| {
            let size =
                |of: &WorldTransform| of.x_axis.length_squared().max(of.y_axis.length_squared());
            // Turning changes the last digits.
            moving >> bit & 1 == 1
                && (size(&current[bit]) / size(&previous[bit]) - 1.0).abs() > 1e-4
        })
    }
}

impl<T, W: Copy> Clone for Cluster<'_, T, W> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { values: self.values.only(!0), word: self.word }
    }
}

impl<'a, T, W: Placement> Iterator for Cluster<'a, T, W> {
    type Item = (&'a T, Drawn<W>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (bit, value) = self.values.next()?;
        let Word { current, previous, moving, alpha, ranks, links, first } = self.word;
        let transform = match moving >> bit & 1 {
            0 => current[bit],
            _ => {
                prefetch(std::ptr::from_ref(value).wrapping_add(LOOKAHEAD));
                prefetch(current.as_ptr().wrapping_add(bit + LOOKAHEAD));
                prefetch(previous.as_ptr().wrapping_add(bit + LOOKAHEAD));
                current[bit].blend(&previous[bit], alpha)
            }
        };
        let node =
            NodeId { slot: first.slot + bit as u32, generation: links[bit].generation, ..first };
        Some((value, Drawn { node, transform, order: ranks[bit] }))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.values.mask().count_ones() as usize;
        (len, Some(len))
    }
}

impl<T, W: Placement> ExactSizeIterator for Cluster<'_, T, W> {}
