//! A value for each node of a query, kept in the query's order.

use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};

/// A pass calls `visit` or `add` for nodes in rising order, then `finish`.
#[derive(Clone, Describe)]
pub(crate) struct Table<T> {
    /// Sorted, and apart from `values` so that a search reads little memory.
    nodes: Vec<NodeId>,
    values: Vec<T>,
    #[describe(skip)]
    cursor: usize,
    /// The rows that this pass has skipped.
    #[describe(skip)]
    missed: Vec<usize>,
    #[describe(skip)]
    added: Vec<(NodeId, T)>,
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn get(&self, node: NodeId) -> Option<&T> {
        Some(&self.values[self.nodes.binary_search(&node).ok()?])
    }

    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut T> {
        Some(&mut self.values[self.nodes.binary_search(&node).ok()?])
    }

    /// As `get`, but with no search if `node` follows the one last found with this `hint`.
    #[inline]
    pub fn get_next(&self, node: NodeId, hint: &mut usize) -> Option<&T> {
        if self.nodes.get(*hint) != Some(&node) {
            *hint = self.nodes.binary_search(&node).ok()?;
        }
        *hint += 1;
        Some(&self.values[*hint - 1])
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.nodes.iter().copied().zip(&self.values)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (NodeId, &mut T)> {
        self.nodes.iter().copied().zip(&mut self.values)
    }

    /// Keeps the row of `node`, if it has one.
    #[inline]
    pub fn visit(&mut self, node: NodeId) -> Option<&mut T> {
        while *self.nodes.get(self.cursor)? < node {
            self.missed.push(self.cursor);
            self.cursor += 1;
        }
        (self.nodes[self.cursor] == node).then(|| {
            self.cursor += 1;
            &mut self.values[self.cursor - 1]
        })
    }

    /// Moves on to `node`, or to the end. It keeps the rows on the way whose pages are `calm`.
    #[inline]
    pub fn pass_over(&mut self, calm: &[bool], node: Option<NodeId>) {
        let is_before = |row: &NodeId| node.is_none_or(|node| *row < node);
        while let Some(row) = self.nodes.get(self.cursor).filter(|row| is_before(row)) {
            let page = row.index() / Scene::PAGE;
            if calm.get(page) == Some(&true) {
                let is_passed = |row: &NodeId| row.index() / Scene::PAGE == page && is_before(row);
                self.cursor += self.nodes[self.cursor..].partition_point(is_passed);
            } else {
                self.missed.push(self.cursor);
                self.cursor += 1;
            }
        }
    }

    /// Drops the row that `visit` has just given.
    pub fn reject(&mut self) {
        self.missed.push(self.cursor - 1);
    }

    pub fn add(&mut self, node: NodeId, value: T) {
        self.added.push((node, value));
    }

    /// Gives `remove` the rows that were not kept, and takes in the new ones.
    pub fn finish(&mut self, mut remove: impl FnMut(T)) {
        self.missed.extend(std::mem::take(&mut self.cursor)..self.nodes.len());
        let first_new =
            self.added.first().map(|new| self.nodes.partition_point(|&old| old < new.0));
        let Some(start) = self.missed.first().copied().into_iter().chain(first_new).min() else {
            return;
        };
        let tail = self.nodes.split_off(start).into_iter().zip(self.values.split_off(start));
        let mut missed = self.missed.drain(..).peekable();
        let mut added = self.added.drain(..).peekable();
        let mut rows = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.values));
        for (index, (node, value)) in (start..).zip(tail) {
            rows.extend(std::iter::from_fn(|| added.next_if(|new| new.0 < node)));
            match missed.next_if_eq(&index) {
                Some(_) => remove(value),
                None => rows.extend([(node, value)]),
            }
        }
        rows.extend(added);
        (self.nodes, self.values) = rows;
    }
}

impl<T: Clone> Table<T> {
    /// Sets or removes `rows`, which are in order.
    pub fn patch(&mut self, rows: &[(NodeId, Option<T>)]) {
        for (node, row) in rows {
            match (self.nodes.binary_search(node), row) {
                (Ok(index), Some(row)) => self.values[index] = row.clone(),
                (Ok(index), None) => self.missed.push(index),
                (Err(_), Some(row)) => self.add(*node, row.clone()),
                (Err(_), None) => {}
            }
        }
        self.cursor = self.nodes.len();
        self.finish(drop);
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let (nodes, values, cursor, missed, added) = Default::default();
        Self { nodes, values, cursor, missed, added }
    }
}
