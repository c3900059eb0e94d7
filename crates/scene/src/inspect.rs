//! A scene as a tool sees it, knowing none of its types.

use crate::scene::Tag;
use crate::tree::{NONE, some};
use crate::{NodeId, Scene};
use std::collections::BTreeSet;
use std::fmt::Debug;

impl Scene {
    /// The components of `node`, apart from its transform, each with the name of its type.
    pub fn components(&self, node: NodeId) -> impl Iterator<Item = (&'static str, &dyn Debug)> {
        let slot = self.tree.slot(node).into_iter();
        let held = slot
            .flat_map(|slot| self.columns.held::<Tag>(slot as usize, self.tree.link(slot).columns));
        held.map(|(column, held)| (column.name(), held.printed))
    }

    /// The nodes that have `text` in their tag or in the name of a component's type, in any letter
    /// case, parents before children. The names of types can differ between builds, so this is for
    /// tools and not for a game's logic.
    pub fn search(&self, text: &str) -> Vec<NodeId> {
        let text = text.to_lowercase();
        let is_ascii = text.is_ascii();
        let holds = |name: &str| match is_ascii {
            true => holds_ascii(name.as_bytes(), text.as_bytes()),
            false => !name.is_ascii() && name.to_lowercase().contains(&text),
        };
        let (has_component, tags) = (self.columns.having::<Tag>(holds), self.columns.get::<Tag>());
        let matches = |&slot: &u32| {
            has_component(slot as usize, self.tree.link(slot).columns)
                || holds(tags.and_then(|tags| tags.get(slot as usize)).map_or("", |tag| &tag.0))
        };
        self.tree.subtree(NONE).filter(matches).map(|slot| self.tree.id(slot)).collect()
    }

    /// The rows of a tree view in which only the `open` nodes show their children: each node, with
    /// the number of its ancestors.
    pub fn outline(&self, open: &BTreeSet<NodeId>) -> Vec<(NodeId, u32)> {
        let (mut rows, mut resume) = (Vec::new(), Vec::new());
        let mut next = some(self.tree.roots.first);
        loop {
            let Some(slot) = next else {
                let Some(after) = resume.pop() else { return rows };
                next = after;
                continue;
            };
            let (node, link) = (self.tree.id(slot), self.tree.link(slot));
            rows.push((node, resume.len() as u32));
            next = some(link.next);
            if link.children.first != NONE && open.contains(&node) {
                resume.push(next.replace(link.children.first));
            }
        }
    }
}

/// Whether `name`, in lower case, has `part` in it. It is written out so that it is quick with debug
/// assertions too, which is how tools are mostly run.
fn holds_ascii(mut name: &[u8], part: &[u8]) -> bool {
    loop {
        let (mut here, mut wanted) = (name, part);
        while let ([next, after @ ..], [letter, rest @ ..]) = (here, wanted)
            && next.to_ascii_lowercase() == *letter
        {
            (here, wanted) = (after, rest);
        }
        match (wanted, name) {
            ([], _) => return true,
            (_, []) => return false,
            (_, [_, after @ ..]) => name = after,
        }
    }
}
