//! The event that sprites and models share.

use footlight_describe::Describe;
use footlight_scene::NodeId;
use std::sync::Arc;

/// An event: an animation that does not loop has shown its last frame for its full time.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub struct AnimationEnded {
    /// The animation's node.
    pub node: NodeId,
    clip: Arc<str>,
}

impl AnimationEnded {
    /// The event for any kind of animation on `node`, as a model's sends it too.
    pub fn new(node: NodeId, clip: impl Into<Arc<str>>) -> Self {
        Self { node, clip: clip.into() }
    }

    /// The clip's name.
    pub fn clip(&self) -> &str {
        &self.clip
    }
}
