//! All the pages of one component type.

use super::{PAGE, Page, Shared};
use crate::Component;

#[derive(Clone)]
pub struct Column<T> {
    pages: Vec<Entry<T>>,
}

#[derive(Clone)]
struct Entry<T> {
    page: Option<Shared<Page<T>>>,
    /// Counts the times that the page was lent for writing.
    version: u64,
}

impl<T: Component> Column<T> {
    pub(crate) fn new() -> Self {
        Self { pages: Vec::new() }
    }

    #[inline]
    pub(crate) fn page(&self, page: usize) -> Option<&Page<T>> {
        self.pages.get(page)?.page.as_deref()
    }

    /// Differs from what it was if the page may have changed since.
    #[inline]
    pub(crate) fn version(&self, page: usize) -> u64 {
        self.pages.get(page).map_or(0, |entry| entry.version)
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.page(slot / PAGE)?.get(slot % PAGE)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.page_with(slot)?.get_mut(slot % PAGE)
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        self.page_with(slot)?.remove(slot % PAGE)
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: usize, value: T) -> Option<T> {
        if slot / PAGE >= self.pages.len() {
            self.pages.resize(slot / PAGE + 1, Entry { page: None, version: 0 });
        }
        let entry = &mut self.pages[slot / PAGE];
        entry.version += 1;
        let page = entry.page.get_or_insert_with(Page::empty);
        page.make_mut(Page::duplicate).insert(slot % PAGE, value)
    }

    /// The page for reading, or null.
    #[inline]
    pub(crate) fn peek(&self, page: usize) -> *mut Page<T> {
        let page = self.pages.get(page).and_then(|entry| entry.page.as_ref());
        page.map_or(std::ptr::null_mut(), Shared::as_ptr)
    }

    /// The page for writing, or null. It counts as changed.
    #[inline]
    pub(crate) fn open(&mut self, page: usize) -> *mut Page<T> {
        if let Some(Entry { page: Some(page), version }) = self.pages.get_mut(page) {
            *version += 1;
            page.unshare(Page::duplicate);
        }
        self.peek(page)
    }

    /// The page for writing, if it has a value for `slot`.
    #[inline]
    fn page_with(&mut self, slot: usize) -> Option<&mut Page<T>> {
        let entry = self.pages.get_mut(slot / PAGE)?;
        let page = entry.page.as_mut().filter(|page| page.has(slot % PAGE))?;
        entry.version += 1;
        Some(page.make_mut(Page::duplicate))
    }
}
