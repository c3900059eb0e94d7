//! Names the nodes that are nowhere, because a transform is not a number.

use super::body::Body;
use footlight_describe::Internal;
use footlight_scene::NodeId;
use std::collections::BTreeSet;

/// The nodes that one run names.
const MOST: usize = 20;
/// The pages of changed transforms that a release build looks through on a tick, at 1,024 nodes each. A
/// development build looks through all, after each hook and system.
const PAGES: usize = if cfg!(debug_assertions) { usize::MAX } else { 2 };

#[derive(Default)]
pub(crate) struct LostNodes(BTreeSet<NodeId>);

impl LostNodes {
    /// Warns of those of `body` that are new. `hook` has just run, and no other since the last call, or
    /// else it is `None`.
    pub fn look(&mut self, body: &mut Body, hook: Option<&str>) {
        let mut new = Vec::new();
        if self.0.len() < MOST {
            body.scene.find_non_finite(Internal, PAGES, &mut |node| {
                new.extend((self.0.len() < MOST && self.0.insert(node)).then_some(node));
            });
        }
        for node in new {
            let tag = body.scene.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_");
            let place = hook.map(|hook| format!(", in {hook}")).unwrap_or_default();
            log::warn!(
                "screen {}{place}: the transform of node {tag} ({node}) has become NaN or infinite, so it \
                 is not drawn; look for a division by zero, or `normalize` of a zero vector",
                body.screen.name()
            );
        }
    }
}
