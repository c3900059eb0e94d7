//! Finds the nodes whose transforms are not numbers, and which therefore vanish.

use crate::storage::{Column, WORDS};
use crate::tree::Tree;
use crate::{Component, NodeId, Scene, Transform, Transform3};
use footlight_describe::Internal;

/// How far one kind of transform has been looked through.
#[derive(Default)]
pub(crate) struct Watch {
    /// Of each page when it was last looked at, and of the column when all had been.
    versions: Vec<u64>,
    latest: u64,
    next: usize,
}

impl Scene {
    /// Gives `report` each node whose [`Transform`] or [`Transform3`] holds a NaN or an infinity, on up to
    /// `pages` of each that have changed since they were last looked at. The next call goes on from there.
    #[doc(hidden)]
    pub fn find_non_finite(&mut self, _: Internal, pages: usize, report: &mut dyn FnMut(NodeId)) {
        let [flat, deep] = &mut self.watches;
        flat.look(&self.tree, &self.columns.transforms, pages, report, |it: &Transform| {
            (it.position * 0.0 + it.scale * 0.0).element_sum() + it.rotation * 0.0 + it.z * 0.0
        });
        if let Some(column) = self.columns.get() {
            deep.look(&self.tree, column, pages, report, |it: &Transform3| {
                (it.position * 0.0 + it.scale * 0.0).element_sum()
                    + it.rotation.length_squared() * 0.0
            });
        }
    }
}

impl Watch {
    /// A value is finite if its `residue` is 0.
    fn look<T: Component>(
        &mut self,
        tree: &Tree,
        column: &Column<T>,
        mut pages: usize,
        report: &mut dyn FnMut(NodeId),
        residue: impl Fn(&T) -> f32,
    ) {
        if self.latest == column.latest_version() {
            return;
        }
        self.versions.resize(tree.pages(), 0);
        for index in (self.next..tree.pages()).chain(0..self.next.min(tree.pages())) {
            let Some(page) =
                column.page(index).filter(|_| self.versions[index] != column.version(index))
            else {
                continue;
            };
            if pages == 0 {
                self.next = index;
                return;
            }
            (self.versions[index], pages) = (column.version(index), pages - 1);
            for (word, flags) in tree.flags[index * WORDS..][..WORDS].iter().enumerate() {
                for (bit, _) in page.among(word, flags.alive).filter(|(_, it)| residue(it) != 0.0) {
                    report(tree.id(((index * WORDS + word) * 64 + bit) as u32));
                }
            }
        }
        self.latest = column.latest_version();
    }
}
