//! Lists whose rows exist only while they are in view.

use crate::{Length, Words, em};
use footlight_core::Context;
use footlight_describe::Describe;
use footlight_scene::NodeId;
use std::fmt;
use std::sync::Arc;

/// Rows of one height, or a grid of cells, of which only those in view have nodes. It takes the focus
/// as a whole, and choosing a row clicks it.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// # use footlight_ui::*;
/// fn floor(cx: &mut Context, row: NodeId, index: usize) {
///     cx.scene.spawn(Node::new("name").child_of(row), Label::new(format!("Floor {index}")));
/// }
///
/// let tower = List::new(10_000, floor);
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::of([""; 0]))]
#[must_use]
pub struct List {
    /// The number of rows, or of cells. When it changes, those in view are built again.
    pub len: usize,
    /// The index of the highlighted one. Setting it scrolls there.
    pub selected: usize,
    /// The height of each row.
    pub row_height: Length,
    /// The cells in each row.
    pub columns: usize,
    pub(crate) rows: Rows,
    pub(crate) revision: u32,
}

#[derive(Clone, Describe)]
pub(crate) enum Rows {
    Built(fn(&mut Context<'_>, NodeId, usize)),
    Words(Arc<[Words]>),
    Blank,
}

/// Quick, and may call equal rows unequal.
impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Built(a), Self::Built(b)) => std::ptr::fn_addr_eq(*a, *b),
            (Self::Words(a), Self::Words(b)) => Arc::ptr_eq(a, b),
            (Self::Blank, Self::Blank) => true,
            _ => false,
        }
    }
}

/// Marks the node of a list's row, with its index.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component)]
pub(crate) struct Row(pub usize);

impl List {
    /// A list of `len` rows. As each comes into view, `build` is given its empty node, which is laid
    /// out as a row, and its index. It finds its data in `cx.state` or `cx.resources`.
    pub fn new(len: usize, build: fn(&mut Context<'_>, NodeId, usize)) -> Self {
        Self::with(len, Rows::Built(build))
    }

    /// A list with a label for each of `rows`.
    pub fn of(rows: impl IntoIterator<Item: Into<Words>>) -> Self {
        let rows: Arc<[Words]> = rows.into_iter().map(Into::into).collect();
        Self::with(rows.len(), Rows::Words(rows))
    }

    /// A list of `len` rows that start empty, and stay when `len` changes. The game fills those that
    /// [are in view](crate::Ui::rows), as suits rows that change on every frame. Unlike in other lists,
    /// a widget in a row can take the focus.
    pub fn blank(len: usize) -> Self {
        Self::with(len, Rows::Blank)
    }

    fn with(len: usize, rows: Rows) -> Self {
        Self { len, selected: 0, row_height: em(1.9), columns: 1, rows, revision: 0 }
    }

    /// This with another [`row_height`](#structfield.row_height).
    pub fn row_height(self, height: impl Into<Length>) -> Self {
        Self { row_height: height.into(), ..self }
    }

    /// This with another number of [`columns`](#structfield.columns).
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// This with another row [`selected`](#structfield.selected).
    pub fn selected(self, selected: usize) -> Self {
        Self { selected, ..self }
    }

    /// Has the rows that are in view built again, as when their data has changed.
    pub fn refresh(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    pub(crate) fn across(&self) -> usize {
        self.columns.clamp(1, 256)
    }

    pub(crate) fn lines(&self) -> usize {
        self.len.div_ceil(self.across())
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { len, selected, row_height, columns, .. } = self;
        write!(
            f,
            "List(len={len}, selected={selected}, row_height={row_height:?}, columns={columns})"
        )
    }
}
