//! Sprites, their sheets and their animation.

mod sprite;

pub use sprite::Sprite;
pub(crate) use sprite::flipped;

/// What most games use.
pub(crate) mod prelude {
    pub use super::Sprite;
}

/// Shows `visitor` this part's components, in the order in which one node's are drawn.
pub(crate) fn drawables(visitor: &mut impl crate::drawable::Visitor) {
    visitor.visit::<Sprite>();
}

/// Lists this part's systems.
pub(crate) fn systems(_systems: &mut footlight_core::Systems) {}
