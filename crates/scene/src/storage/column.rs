//! All the pages of one component type.

use super::{PAGE, Page, RawPage, Shared, WORDS};
use crate::Component;
use std::any::Any;

/// The most bytes of pages that are allocated in one go.
const BATCH_BYTES: usize = 1 << 20;

pub struct Column<T> {
    pages: Vec<Entry<T>>,
    /// Counts the times that any page was lent for writing.
    version: u64,
    /// Empty pages, the next to be used last.
    spare: Vec<Shared<Page<T>>>,
}

impl<T: Clone> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), version: self.version, spare: Vec::new() }
    }
}

#[derive(Clone)]
struct Entry<T> {
    page: Option<Shared<Page<T>>>,
    /// The column's version when the page was last lent for writing.
    version: u64,
    /// The values on the page, kept here so that a query can tell without touching it.
    len: usize,
}

impl<T: Component> Column<T> {
    pub(crate) fn new() -> Self {
        Self { pages: Vec::new(), version: 0, spare: Vec::new() }
    }

    #[inline]
    pub(crate) fn page(&self, page: usize) -> Option<&Page<T>> {
        self.pages.get(page)?.page.as_deref()
    }

    #[inline]
    pub(crate) fn len_of(&self, page: usize) -> usize {
        self.pages.get(page).map_or(0, |entry| entry.len)
    }

    /// Differs from what it was if any page may have changed since.
    #[inline]
    pub(crate) fn latest_version(&self) -> u64 {
        self.version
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
        let Entry { page, version, len } = self.pages.get_mut(slot / PAGE)?;
        let page = page.as_mut().filter(|page| page.has(slot % PAGE))?.make_mut(Page::duplicate);
        let old = page.remove(slot % PAGE);
        self.version += 1;
        (*version, *len) = (self.version, *len - 1);
        old
    }

    /// As [`remove`](Self::remove). The usual case calls nothing, and so need save no registers.
    #[inline]
    pub(crate) fn discard(&mut self, slot: usize) {
        if let Some(Entry { page: Some(page), version, len }) = self.pages.get_mut(slot / PAGE)
            && let Some(page) = page.get_mut()
        {
            if let Some(old) = page.remove(slot % PAGE) {
                self.version += 1;
                (*version, *len) = (self.version, *len - 1);
                drop(old);
            }
        } else {
            self.discard_shared(slot);
        }
    }

    #[cold]
    #[inline(never)]
    fn discard_shared(&mut self, slot: usize) {
        self.remove(slot);
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: usize, value: T) {
        loop {
            if let Some(Entry { page: Some(page), version, len }) = self.pages.get_mut(slot / PAGE)
                && let Some(page) = page.get_mut().filter(|page| slot % PAGE < page.room())
            {
                self.version += 1;
                (*version, *len) = (self.version, *len + usize::from(!page.has(slot % PAGE)));
                return drop(page.insert(slot % PAGE, value));
            }
            self.make_room(slot);
        }
    }

    /// Gives `slot` a page of this column's own that reaches as far.
    #[cold]
    fn make_room(&mut self, slot: usize) {
        let Some(Entry { page: Some(shared), .. }) = self.pages.get_mut(slot / PAGE) else {
            return self.add_page(slot / PAGE);
        };
        let page = shared.make_mut(Page::duplicate);
        if slot % PAGE >= page.room() {
            *shared = page.moved((slot % PAGE + 1).max(2 * page.room()));
        }
    }

    /// Pages are allocated in growing batches. An allocator then puts a column's pages side by side,
    /// not between those of other columns, and a query streams through them as through one array. The
    /// first starts small, since it is often the only one.
    fn add_page(&mut self, page: usize) {
        if self.spare.is_empty() {
            let used = self.pages.iter().rev().take_while(|entry| entry.page.is_some());
            let count = used.take(BATCH_BYTES / Page::<T>::bytes(PAGE)).count().max(1);
            let (count, slots) = if page == 0 { (1, 64) } else { (count, PAGE) };
            self.spare.extend((0..count).map(|_| Page::empty(slots)));
            if count > 1 {
                self.spare.iter_mut().for_each(|page| page.make_mut(Page::duplicate).touch());
            }
            self.spare.reverse();
        }
        self.pages.resize(self.pages.len().max(page + 1), Entry { page: None, version: 0, len: 0 });
        self.pages[page].page = self.spare.pop();
    }

    /// The page for reading, or null.
    #[inline]
    pub(crate) fn peek(&self, page: usize) -> *mut RawPage<T> {
        let page = self.pages.get(page).and_then(|entry| entry.page.as_ref());
        page.map_or(std::ptr::null_mut(), |page| page.as_ptr().cast())
    }

    /// The page for writing, or null. It counts as changed.
    #[inline]
    pub(crate) fn open(&mut self, page: usize) -> *mut RawPage<T> {
        if let Some(Entry { page: Some(page), version, .. }) = self.pages.get_mut(page) {
            self.version += 1;
            *version = self.version;
            page.unshare(Page::duplicate);
        }
        self.peek(page)
    }

    /// The page for writing, if it has a value for `slot`.
    #[inline]
    fn page_with(&mut self, slot: usize) -> Option<&mut Page<T>> {
        let entry = self.pages.get_mut(slot / PAGE)?;
        let page = entry.page.as_mut().filter(|page| page.has(slot % PAGE))?;
        self.version += 1;
        entry.version = self.version;
        Some(page.make_mut(Page::duplicate))
    }
}

impl<T: Component> Column<T> {
    /// Takes the pages of `earlier`. Those that differ count as changed, with the version `stamp`. It runs
    /// no component's code: what could is left in `displaced`.
    pub(crate) fn restore(&mut self, earlier: &Self, stamp: u64, displaced: &mut Displaced) {
        let mut old = Vec::from_iter(self.pages.drain(earlier.pages.len().min(self.pages.len())..));
        if !old.is_empty() || self.pages.len() != earlier.pages.len() {
            self.pages.resize(earlier.pages.len(), Entry { page: None, version: 0, len: 0 });
            self.version = stamp;
        }
        for (own, earlier) in self.pages.iter_mut().zip(&earlier.pages) {
            if !own.shares(earlier) {
                old.push(std::mem::replace(own, Entry { version: stamp, ..earlier.clone() }));
                self.version = stamp;
            }
        }
        if std::mem::needs_drop::<T>() && !old.is_empty() {
            displaced.push(Box::new(old));
        }
    }

    pub(crate) fn mark_changed(&mut self, page: usize, stamp: u64) {
        if let Some(entry) = self.pages.get_mut(page) {
            (entry.version, self.version) = (stamp, stamp);
        }
    }

    /// The bytes of the page itself, unless there is none or `other` shares it.
    pub(crate) fn page_bytes(&self, index: usize, other: Option<&Self>) -> Option<usize> {
        let (entry, others) = (self.pages.get(index)?, other.and_then(|it| it.pages.get(index)));
        let page = entry.page.as_ref().filter(|_| !others.is_some_and(|it| it.shares(entry)))?;
        // The system supplies memory only as far as it is written to, in pieces of 4 KiB. As an
        // allocator hands it out again, some of the rest gets written to as well.
        let reach = (0..WORDS).rfind(|&word| page.word(word) != 0).map_or(0, |last| last + 1) * 64;
        let whole = Page::<T>::bytes(page.room());
        let written = (reach * size_of::<T>() + 4096).min(whole);
        Some(written + (whole - written) / 8)
    }

    pub(crate) fn pages(&self) -> usize {
        self.pages.len()
    }
}

/// What a restore has replaced, to be dropped once the scene is whole again.
pub(crate) type Displaced = Vec<Box<dyn Any>>;

impl<T> Entry<T> {
    fn shares(&self, other: &Self) -> bool {
        match (&self.page, &other.page) {
            (Some(own), Some(other)) => own.is(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}
