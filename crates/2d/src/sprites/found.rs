//! Gets each sheet from its handle once in a tick or a round of drawing, since that takes a lock.

use super::Sheet;
use super::cut::Gap;
use crate::scratch::Forget;
use footlight_core::Handle;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) type FoundSheet = Result<Arc<Sheet>, Gap>;

pub(super) fn sheet_of(handle: &Handle<Sheet>) -> FoundSheet {
    if handle.is_loading() { Err(Gap::Unseen) } else { handle.get().map_err(|_| Gap::Broken(None)) }
}

#[derive(Default)]
pub(super) struct FoundSheets(FxHashMap<usize, FoundSheet>);

impl FoundSheets {
    #[inline]
    pub(super) fn get(&mut self, handle: &Handle<Sheet>) -> &FoundSheet {
        self.0.entry(handle.cache_key()).or_insert_with(|| sheet_of(handle))
    }

    /// The sheet of `handle`, if it has been got and is sound.
    #[inline]
    pub(super) fn known(&self, handle: &Handle<Sheet>) -> Option<&Sheet> {
        self.0.get(&handle.cache_key())?.as_deref().ok()
    }
}

impl Forget for FoundSheets {
    fn forget(&mut self) {
        self.0.clear();
    }
}
