//! Tells a cache outside the scene whether it is still good.

use crate::{Component, Scene};
use footlight_describe::Internal;

impl Scene {
    /// Differs from what it was if any `T` may have changed since, or any node or component has come or gone.
    #[doc(hidden)]
    pub fn revision<T: Component>(&self, _: Internal) -> [u64; 3] {
        let version = self.columns.get::<T>().map_or(0, |column| column.latest_version());
        [self.world.identity, self.shape, version]
    }
}
