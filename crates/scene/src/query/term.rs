//! What a query can ask for.
#![allow(clippy::undocumented_unsafe_blocks, reason = "`Term` states the one contract they share")]

use crate::storage::{Column, Columns, PAGE, RawPage};
use crate::tree::{Link, Tree};
use crate::world::{self, Placement};
use crate::{Component, NodeId, Scene, WorldTransform, WorldTransform3};
use std::any::{TypeId, type_name};
use std::marker::PhantomData;

/// One thing that a query asks of a node, or a tuple of up to twelve.
///
/// | Term | The node | You get |
/// | --- | --- | --- |
/// | `&T` | has a `T` | `&T` |
/// | `&mut T` | has a `T` | `&mut T` |
/// | `Option<Q>` | is any | `Some` if it matches `Q` |
/// | [`NodeId`] | is any | its id |
/// | [`WorldTransform`] | is any | where it was in the world when the query began |
/// | [`WorldTransform3`] | is any | the same in 3D |
///
/// [`with`](crate::Query::with) and [`without`](crate::Query::without) narrow a query, and fetch
/// nothing.
///
/// # Safety
/// Only this crate can implement it. Its hidden methods share one contract: the scene of the
/// `Source` is still borrowed, mutably unless the term is [`ReadOnly`]; page numbers are below
/// the scene's count; and `item` gets a page from `open`, for a living slot that is in `mask`, at
/// most once for each slot.
#[diagnostic::on_unimplemented(
    message = "a query cannot ask for `{Self}`",
    note = "ask for `&T`, `&mut T`, `Option<&T>`, `NodeId`, `WorldTransform`, or a tuple of them"
)]
pub unsafe trait Term {
    /// What the query gives for each node.
    type Item<'a>;
    #[doc(hidden)]
    type Column: Copy;
    #[doc(hidden)]
    type Page: Copy;
    /// The caches of world transforms that it reads, one to a bit.
    #[doc(hidden)]
    const WORLDS: u8 = 0;

    /// Reports each component that the term borrows.
    #[doc(hidden)]
    #[inline]
    fn borrows(_report: &mut impl FnMut(Borrow)) {}
    #[doc(hidden)]
    unsafe fn column(source: Source) -> Self::Column;
    /// A page that serves `mask` only.
    #[doc(hidden)]
    unsafe fn peek(column: Self::Column, page: usize) -> Self::Page;
    /// A page that also serves `item`. Pages from before must no longer be used.
    #[doc(hidden)]
    #[inline]
    unsafe fn open(column: Self::Column, page: usize) -> Self::Page {
        unsafe { Self::peek(column, page) }
    }
    /// Whether every slot of the page matches.
    #[doc(hidden)]
    #[inline]
    unsafe fn covers(_column: Self::Column, _page: usize) -> bool {
        true
    }
    /// Whether it is plain, without touching the page, that no slot of it matches.
    #[doc(hidden)]
    #[inline]
    unsafe fn misses(_column: Self::Column, _page: usize) -> bool {
        false
    }
    /// Which of 64 slots match.
    #[doc(hidden)]
    #[inline]
    unsafe fn mask(_page: Self::Page, _word: usize) -> u64 {
        !0
    }
    #[doc(hidden)]
    unsafe fn item<'a>(page: Self::Page, index: usize) -> Self::Item<'a>;
}

/// A [`Term`] with no `&mut` in it.
///
/// # Safety
/// Only this crate can implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be asked of a scene that is only being read",
    note = "use `scene.query` in place of `scene.read` to change components"
)]
pub unsafe trait ReadOnly: Term {}

#[derive(Clone, Copy)]
pub struct Borrow {
    id: TypeId,
    name: &'static str,
    mutable: bool,
}

/// The scene that a query runs over.
#[derive(Clone, Copy)]
pub struct Source {
    scene: *mut Scene,
    exclusive: bool,
}

impl Source {
    #[inline]
    pub(super) fn shared(scene: &Scene) -> Self {
        Self { scene: std::ptr::from_ref(scene).cast_mut(), exclusive: false }
    }

    /// Checks that `A` and `B` are each free of clashes, and prepares what they need.
    #[inline]
    pub(super) fn exclusive<A: Term, B: Term>(scene: &mut Scene) -> Self {
        check::<A>();
        check::<B>();
        if A::WORLDS | B::WORLDS != 0 {
            scene.refresh_worlds(A::WORLDS | B::WORLDS);
        }
        Self { scene, exclusive: true }
    }

    #[inline]
    pub(super) unsafe fn tree<'a>(self) -> &'a Tree {
        unsafe { &(*self.scene).tree }
    }

    #[inline]
    unsafe fn column<T: Component>(self) -> *mut Column<T> {
        let column = unsafe {
            match self.exclusive {
                true => Columns::raw_mut(&raw mut (*self.scene).columns),
                false => (*self.scene).columns.raw::<T>().cast_mut(),
            }
        };
        if column.is_null() {
            super::slips::check(type_name::<T>());
        }
        column
    }
}

#[inline]
fn check<Q: Term>() {
    Q::borrows(&mut |first| {
        let mut uses = 0;
        Q::borrows(&mut |second| uses += usize::from(first.id == second.id));
        assert!(!first.mutable || uses == 1, "a query borrows `{}` mutably, and again", first.name);
    });
}

/// The parts that all terms about one component share.
macro_rules! component_term {
    () => {
        type Column = *mut Column<T>;
        type Page = *mut RawPage<T>;

        #[inline]
        unsafe fn column(source: Source) -> Self::Column {
            unsafe { source.column() }
        }

        #[inline]
        unsafe fn peek(column: Self::Column, page: usize) -> Self::Page {
            unsafe { column.as_ref() }.map_or(std::ptr::null_mut(), |column| column.peek(page))
        }
    };
    (mutable: $mutable:literal) => {
        component_term!();

        #[inline]
        fn borrows(report: &mut impl FnMut(Borrow)) {
            report(Borrow { id: TypeId::of::<T>(), name: type_name::<T>(), mutable: $mutable });
        }

        #[inline]
        unsafe fn mask(page: Self::Page, word: usize) -> u64 {
            unsafe { RawPage::raw_word(page, word) }
        }

        #[inline]
        unsafe fn covers(column: Self::Column, page: usize) -> bool {
            unsafe { column.as_ref() }.is_some_and(|column| column.len_of(page) == PAGE)
        }

        #[inline]
        unsafe fn misses(column: Self::Column, page: usize) -> bool {
            unsafe { column.as_ref() }.is_none_or(|column| column.len_of(page) == 0)
        }
    };
}

unsafe impl<T: Component> ReadOnly for &T {}
unsafe impl<T: Component> Term for &T {
    type Item<'a> = &'a T;
    component_term!(mutable: false);

    #[inline]
    unsafe fn item<'a>(page: Self::Page, index: usize) -> &'a T {
        unsafe { &*RawPage::raw_value(page, index) }
    }
}

unsafe impl<T: Component> Term for &mut T {
    type Item<'a> = &'a mut T;
    component_term!(mutable: true);

    #[inline]
    unsafe fn open(column: Self::Column, page: usize) -> Self::Page {
        unsafe { column.as_mut() }.map_or(std::ptr::null_mut(), |column| column.open(page))
    }

    #[inline]
    unsafe fn item<'a>(page: Self::Page, index: usize) -> &'a mut T {
        unsafe { &mut *RawPage::raw_value(page, index) }
    }
}

/// The term that [`Query::with`](crate::Query::with) adds: the node has a `T`.
pub struct With<T>(PhantomData<T>);

/// The term that [`Query::without`](crate::Query::without) adds: the node has no `T`.
pub struct Without<T>(PhantomData<T>);

macro_rules! filter_term {
    ($name:ident, $flip:expr, $full:expr) => {
        unsafe impl<T: Component> ReadOnly for $name<T> {}
        unsafe impl<T: Component> Term for $name<T> {
            type Item<'a> = ();
            component_term!();

            #[inline]
            unsafe fn mask(page: Self::Page, word: usize) -> u64 {
                unsafe { RawPage::raw_word(page, word) ^ $flip }
            }

            #[inline]
            unsafe fn covers(column: Self::Column, page: usize) -> bool {
                unsafe { column.as_ref() }.map_or(0, |column| column.len_of(page)) == $full
            }

            #[inline]
            unsafe fn misses(column: Self::Column, page: usize) -> bool {
                unsafe { column.as_ref() }.map_or(0, |column| column.len_of(page)) == PAGE - $full
            }

            #[inline]
            unsafe fn item<'a>(_: Self::Page, _: usize) -> Self::Item<'a> {}
        }
    };
}

filter_term!(With, 0, PAGE);
filter_term!(Without, !0, 0);

unsafe impl<Q: ReadOnly> ReadOnly for Option<Q> {}
unsafe impl<Q: Term> Term for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Column = Q::Column;
    type Page = Q::Page;
    const WORLDS: u8 = Q::WORLDS;

    #[inline]
    fn borrows(report: &mut impl FnMut(Borrow)) {
        Q::borrows(report);
    }

    #[inline]
    unsafe fn column(source: Source) -> Self::Column {
        unsafe { Q::column(source) }
    }

    #[inline]
    unsafe fn peek(column: Self::Column, page: usize) -> Self::Page {
        unsafe { Q::peek(column, page) }
    }

    #[inline]
    unsafe fn open(column: Self::Column, page: usize) -> Self::Page {
        unsafe { Q::open(column, page) }
    }

    #[inline]
    unsafe fn item<'a>(page: Self::Page, index: usize) -> Self::Item<'a> {
        unsafe {
            (Q::mask(page, index / 64) >> (index % 64) & 1 == 1).then(|| Q::item(page, index))
        }
    }
}

unsafe impl ReadOnly for NodeId {}
unsafe impl Term for NodeId {
    type Item<'a> = Self;
    type Column = Source;
    /// The page's links, and an id with its first slot.
    type Page = (*const Link, Self);

    #[inline]
    unsafe fn column(source: Source) -> Source {
        source
    }

    #[inline]
    unsafe fn peek(source: Source, page: usize) -> Self::Page {
        let tree = unsafe { source.tree() };
        let first = Self { slot: (page * PAGE) as u32, generation: 0, scene: tree.number };
        (tree.page(page).as_ptr(), first)
    }

    #[inline]
    unsafe fn item<'a>((links, first): Self::Page, index: usize) -> Self::Item<'a> {
        let generation = unsafe { (*links.add(index)).generation };
        Self { slot: first.slot + index as u32, generation, ..first }
    }
}

/// Where a page's world transforms come from.
#[derive(Clone, Copy)]
pub enum WorldSource<W> {
    Cached(*const W),
    /// The scene has no transforms of this kind.
    Identity,
    /// The cache is stale, and a scene that is only being read cannot refresh it.
    Walked {
        scene: *const Scene,
        first: usize,
    },
}

macro_rules! world_term {
    ($name:ident, $cache:ident) => {
        unsafe impl ReadOnly for $name {}
        unsafe impl Term for $name {
            type Item<'a> = Self;
            /// The scene, and whether its cache is fresh.
            type Column = (*const Scene, bool);
            type Page = WorldSource<Self>;
            const WORLDS: u8 = Self::BIT;

            #[inline]
            unsafe fn column(Source { scene, exclusive }: Source) -> Self::Column {
                (scene, exclusive || world::is_fresh::<Self>(unsafe { &*scene }))
            }

            #[inline]
            unsafe fn peek((scene, fresh): Self::Column, page: usize) -> Self::Page {
                match unsafe { (*scene).$cache.current(page) } {
                    _ if !fresh => WorldSource::Walked { scene, first: page * PAGE },
                    Some(values) => WorldSource::Cached(values.as_ptr()),
                    None => WorldSource::Identity,
                }
            }

            #[inline]
            unsafe fn item<'a>(page: Self::Page, index: usize) -> Self::Item<'a> {
                match page {
                    WorldSource::Cached(values) => unsafe { *values.add(index) },
                    WorldSource::Identity => Self::IDENTITY,
                    WorldSource::Walked { scene, first } => {
                        world::walk(unsafe { &*scene }, (first + index) as u32)
                    }
                }
            }
        }
    };
}

world_term!(WorldTransform, world);
world_term!(WorldTransform3, world3);

macro_rules! tuples {
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { tuples!($($rest)*); };
    ($($name:ident)*) => {
        unsafe impl<$($name: ReadOnly),*> ReadOnly for ($($name,)*) {}

        #[allow(non_snake_case, unused, clippy::unused_unit, reason = "written once for any length")]
        unsafe impl<$($name: Term),*> Term for ($($name,)*) {
            type Item<'a> = ($($name::Item<'a>,)*);
            type Column = ($($name::Column,)*);
            type Page = ($($name::Page,)*);
            const WORLDS: u8 = 0 $(| $name::WORLDS)*;

            #[inline]
            fn borrows(report: &mut impl FnMut(Borrow)) {
                $($name::borrows(report);)*
            }

            #[inline]
            unsafe fn column(source: Source) -> Self::Column {
                unsafe { ($($name::column(source),)*) }
            }

            #[inline]
            unsafe fn peek(($($name,)*): Self::Column, page: usize) -> Self::Page {
                unsafe { ($($name::peek($name, page),)*) }
            }

            #[inline]
            unsafe fn open(columns @ ($($name,)*): Self::Column, page: usize) -> Self::Page {
                // Opening may move a page that an earlier term, such as a filter, also uses.
                unsafe {
                    $($name::open($name, page);)*
                    Self::peek(columns, page)
                }
            }

            #[inline]
            unsafe fn covers(($($name,)*): Self::Column, page: usize) -> bool {
                unsafe { true $(&& $name::covers($name, page))* }
            }

            #[inline]
            unsafe fn misses(($($name,)*): Self::Column, page: usize) -> bool {
                unsafe { false $(|| $name::misses($name, page))* }
            }

            #[inline]
            unsafe fn mask(($($name,)*): Self::Page, word: usize) -> u64 {
                unsafe { !0 $(& $name::mask($name, word))* }
            }

            #[inline]
            unsafe fn item<'a>(($($name,)*): Self::Page, index: usize) -> Self::Item<'a> {
                unsafe { ($($name::item($name, index),)*) }
            }
        }
        tuples!(@shorter $($name)*);
    };
}

tuples!(A B C D E F G H I J K L);
