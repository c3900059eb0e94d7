//! Runs a query: intersects its bitsets a word at a time, in slot order.

use super::term::{Source, Term};
use crate::storage::WORDS;
use crate::tree::Tree;

pub(super) struct Cursor<'a, Q: Term> {
    pub include_disabled: bool,
    pub column: Q::Column,
    pub tree: &'a Tree,
    /// The next word of 64 slots to look at.
    word: usize,
    /// Where on its page the word before that starts.
    first: usize,
    page: Option<Q::Page>,
}

impl<'a, Q: Term> Cursor<'a, Q> {
    /// # Safety
    /// The scene of `source` is borrowed for `'a`, mutably unless `Q` only reads.
    #[inline]
    pub unsafe fn new(source: Source) -> Self {
        // SAFETY: as the caller promises.
        let (column, tree) = unsafe { (Q::column(source), source.tree()) };
        Self { include_disabled: false, column, tree, word: 0, first: 0, page: None }
    }

    #[inline]
    pub fn has_begun(&self) -> bool {
        self.word > 0
    }

    /// Moves to the next word that has any matches, and returns them.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        loop {
            if self.word.is_multiple_of(WORDS) {
                (self.word, self.page) =
                    open_next::<Q>(self.column, self.tree, self.include_disabled, self.word);
            }
            let (page, word) = (self.page?, self.word);
            let bits = matches::<Q>(page, self.tree, self.include_disabled, word);
            (self.word, self.first) = (word + 1, word % WORDS * 64);
            if bits != 0 {
                return Some(bits);
            }
        }
    }

    /// If a page comes next and all of it matches, opens it and moves past it. Its slots then count as one word.
    #[inline(always)]
    pub fn take_whole_page(&mut self) -> Option<Q::Page> {
        if !self.word.is_multiple_of(WORDS) {
            return None;
        }
        let page = open_whole::<Q>(self.column, self.tree, self.word / WORDS)?;
        (self.word, self.first, self.page) = (self.word + WORDS, 0, Some(page));
        Some(page)
    }

    /// # Safety
    /// `bit` was set in what [`advance`](Self::advance) last returned, or is of a page that was taken since. It is used only once.
    #[inline(always)]
    pub unsafe fn item(&self, bit: usize) -> Q::Item<'a> {
        // SAFETY: as the caller promises, so a page is open.
        unsafe { Q::item(self.page.unwrap_unchecked(), self.first + bit) }
    }
}

/// Among the 64 slots of `word`, which is on `page`.
#[inline(always)]
pub(super) fn matches<Q: Term>(
    page: Q::Page,
    tree: &Tree,
    include_disabled: bool,
    word: usize,
) -> u64 {
    // SAFETY: a cursor's scene is still borrowed.
    match unsafe { Q::mask(page, word % WORDS) } {
        0 => 0,
        mask => mask & if include_disabled { tree.flags[word].alive } else { tree.active[word] },
    }
}

/// Opens the first page from `word` on that has a match, so that the others do not count as changed.
/// It takes no reference to the cursor, which would force that out of registers.
#[inline(never)]
fn open_next<Q: Term>(
    column: Q::Column,
    tree: &Tree,
    include_disabled: bool,
    word: usize,
) -> (usize, Option<Q::Page>) {
    // SAFETY: a cursor's scene is still borrowed, has these pages, and lent no item from them.
    unsafe {
        let mut pages = word / WORDS..tree.pages();
        match pages.find_map(|number| first_match::<Q>(column, tree, include_disabled, number)) {
            Some(word) => (word, Some(Q::open(column, word / WORDS))),
            None => (tree.pages() * WORDS, None),
        }
    }
}

/// As [`open_next`], for one page, and only if all of it matches.
#[inline(never)]
fn open_whole<Q: Term>(column: Q::Column, tree: &Tree, number: usize) -> Option<Q::Page> {
    // SAFETY: a cursor's scene is still borrowed and lent no item from this page, which it has if it is whole.
    unsafe { is_whole::<Q>(column, tree, number).then(|| Q::open(column, number)) }
}

/// The first word of the page `number` that has a match.
///
/// # Safety
/// The scene is still borrowed, and has the page.
#[inline(always)]
pub(super) unsafe fn first_match<Q: Term>(
    column: Q::Column,
    tree: &Tree,
    include_disabled: bool,
    number: usize,
) -> Option<usize> {
    // SAFETY: as the caller promises.
    let page = unsafe { (!Q::misses(column, number)).then(|| Q::peek(column, number))? };
    (number * WORDS..(number + 1) * WORDS)
        .find(|&word| matches::<Q>(page, tree, include_disabled, word) != 0)
}

/// Whether there is a page `number`, and all its slots match.
///
/// # Safety
/// The scene is still borrowed.
#[inline(always)]
pub(super) unsafe fn is_whole<Q: Term>(column: Q::Column, tree: &Tree, number: usize) -> bool {
    tree.active.as_chunks::<WORDS>().0.get(number).is_some_and(|active| {
        // SAFETY: as the caller promises, and the scene has this page.
        (unsafe { Q::covers(column, number) })
            && active.iter().fold(!0, |all, word| all & word) == !0
    })
}
