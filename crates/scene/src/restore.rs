//! Taking a scene back to a clone of itself, and what such a clone costs to keep.

use crate::{Scene, Transform3};
use footlight_describe::Internal;
use std::sync::atomic::{AtomicU64, Ordering};

/// Counters go back with what they count, and would then reach an old value with other contents.
/// So those that a restore changes go on from a value that no scene has had.
fn fresh_stamp() -> u64 {
    static RESTORES: AtomicU64 = AtomicU64::new(1);
    RESTORES.fetch_add(1, Ordering::Relaxed) << 32
}

impl Scene {
    /// Makes this scene the same as `earlier`, ids included. Unlike an assignment, it keeps what it has
    /// worked out for the pages that the two still share, and is drawn moving from where it was.
    #[doc(hidden)]
    pub fn restore(&mut self, _: Internal, earlier: &Self) {
        let stamp = fresh_stamp();
        // It is dropped last, since a component's `Drop` may panic.
        let _displaced = self.columns.restore(&earlier.columns, stamp);
        // A despawned node leaves its transform behind, so that page can be shared and yet be placed anew.
        let revived = |page| self.columns.transforms.mark_changed(page, stamp);
        let relinked = self.tree.restore(&earlier.tree, stamp, revived);
        if self.columns.get::<Transform3>().is_none() {
            self.world3 = Default::default();
        }
        if let Ok(hashes) = self.hashes.get_mut() {
            hashes.restored(self.columns.all().count());
        }
        self.forget_tags();
        self.rearrangements += 1;
        if relinked {
            self.order.invalidate();
        }
        if relinked || self.shape != earlier.shape {
            self.shape = stamp;
        }
    }

    /// About how many bytes it holds that `other` does not share.
    pub fn memory_apart_from(&self, other: &Self) -> usize {
        let columns =
            self.columns.all().map(|it| it.memory_apart_from(other.columns.find(it.identity().0)));
        size_of::<Self>() + self.tree.memory_apart_from(&other.tree) + columns.sum::<usize>()
    }
}
