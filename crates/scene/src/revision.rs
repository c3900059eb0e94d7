//! Tells a cache outside the scene whether it is still good.

use crate::world::Placement;
use crate::{Component, Scene};
use footlight_describe::Internal;

impl Scene {
    /// Differs from what it was if any `T` may have changed since, or any node or component has come or gone.
    #[doc(hidden)]
    pub fn revision<T: Component>(&self, _: Internal) -> [u64; 3] {
        let version = self.columns.get::<T>().map_or(0, |column| column.latest_version());
        [self.world.identity, self.shape, version]
    }

    /// Differs from what it was if a node may have been given another parent, enabled or disabled since.
    #[doc(hidden)]
    pub fn rearrangements(&self, _: Internal) -> [u64; 2] {
        [self.world.identity, self.rearrangements]
    }

    /// For each page of [`Self::PAGE`] nodes, a number that differs from what it was if any `T` on it may have changed,
    /// come or gone.
    #[doc(hidden)]
    pub fn page_revisions<T: Component>(&self, _: Internal) -> impl Iterator<Item = u64> {
        let column = self.columns.get::<T>();
        (0..self.tree.pages()).map(move |page| column.map_or(0, |column| column.version(page)))
    }

    /// The same for the world transforms, in 2D or in 3D.
    #[doc(hidden)]
    pub fn page_moves<W: Placement>(&mut self, _: Internal) -> impl Iterator<Item = u64> {
        self.refresh_worlds(W::BIT);
        (0..self.tree.pages()).map(|page| W::cache(self).renewals(page))
    }

    /// How many [indices](crate::NodeId::index) are on a page.
    #[doc(hidden)]
    pub const PAGE: usize = crate::storage::PAGE;
}
