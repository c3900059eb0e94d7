//! Finds a node by its tag without walking the tree, once a game has walked it enough to pay for an index.

use crate::scene::Tag;
use crate::{NodeId, Scene};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::borrow::Cow;
use std::sync::PoisonError;

/// A walk past fewer nodes than this is as quick as a look-up.
const SHORT: usize = 32;
/// About how many steps of a walk it costs to enter one node.
const ENTRY_COST: usize = 4;

/// It changes no answer. The default knows nothing.
#[derive(Default)]
pub(crate) struct TagIndex {
    /// Empty, or else it has every tag in the scene. Each has its first node, or an id that names nothing if
    /// that is not known. Never iterated.
    firsts: FxHashMap<Cow<'static, str>, NodeId>,
    /// The steps of long walks while there was no index.
    walked: usize,
}

impl Scene {
    /// The first node, parents before children, whose tag is `tag`.
    pub fn find(&self, tag: &str) -> Option<NodeId> {
        let index = &mut *self.tags.lock().unwrap_or_else(PoisonError::into_inner);
        let is_indexed = !index.firsts.is_empty() && !tag.is_empty();
        if is_indexed
            && let Some(&first) = Some(index.firsts.get(tag)?).filter(|&&it| self.contains(it))
        {
            return Some(first);
        }
        let mut steps = 0;
        let found = self.nodes().inspect(|_| steps += 1).find(|&node| self.tag(node) == Some(tag));
        match found {
            Some(node) if is_indexed => *index.firsts.get_mut(tag)? = node,
            None if is_indexed => _ = index.firsts.remove(tag),
            _ if steps > SHORT && !tag.is_empty() => index.walked += steps,
            _ => {}
        }
        if index.walked > ENTRY_COST * self.len() {
            index.walked = 0;
            for node in self.nodes() {
                if let Some(Tag(tag)) = self.get(node) {
                    index.firsts.entry(tag.clone()).or_insert(node);
                }
            }
        }
        found
    }

    /// Must be called before a node comes to have `tag`, or ceases to in any way but by being despawned.
    #[inline]
    pub(crate) fn note_tag(&mut self, tag: &str) {
        let index = self.tags.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !index.firsts.is_empty() {
            index.doubt(tag, self.tree.len);
        }
    }

    /// Must be called when a component is changed whose type is known only by its `id`.
    #[inline]
    pub(crate) fn note_change_of(&mut self, id: TypeId) {
        if id == TypeId::of::<Tag>() {
            self.forget_tags();
        }
    }

    /// Must be called when nodes change their order.
    pub(crate) fn forget_tags(&mut self) {
        self.tags.get_mut().unwrap_or_else(PoisonError::into_inner).firsts.clear();
    }
}

impl TagIndex {
    #[inline(never)]
    fn doubt(&mut self, tag: &str, nodes: usize) {
        if let Some(first) = self.firsts.get_mut(tag) {
            *first = NodeId::default();
        } else if self.firsts.len() > 2 * nodes + SHORT {
            // Most are the tags of nodes that are gone.
            self.firsts = FxHashMap::default();
        } else {
            self.firsts.insert(tag.to_owned().into(), NodeId::default());
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Keep, Node, NodeId, Scene};
    use footlight_describe::Internal;

    #[test]
    fn it_agrees_with_a_walk_through_any_changes() {
        let (mut rng, mut scene) = (fastrand::Rng::with_seed(1), Scene::new());
        let (mut nodes, mut earlier, mut indexed) = (vec![NodeId::default()], Scene::new(), 0);
        for _ in 0..6000 {
            let [node, other] = [(); 2].map(|()| *rng.choice(&nodes).unwrap());
            let (tag, sought) = (rng.u8(..90).to_string(), rng.u8(..99).to_string());
            match rng.u8(..) {
                0 => _ = scene.reparent(node, Some(other), Keep::Local),
                1 => scene.restore(Internal, &earlier),
                2..9 => earlier = scene.clone(),
                9..60 => _ = scene.despawn(node),
                60..90 => scene.set_tag(node, tag),
                90..120 => nodes.push(scene.spawn(Node::new(tag), ())),
                _ => nodes.push(scene.spawn(Node::new(tag).child_of(node), ())),
            }
            assert_eq!(scene.find(&sought), scene.find_all(&sought).next());
            indexed += u32::from(!scene.tags.lock().unwrap().firsts.is_empty());
        }
        assert!(indexed > 1000, "{indexed}");
    }
}
