//! How a node and all below it look to any view.

use crate::Bundle;
use footlight_describe::Describe;

/// Fades its node and all below it, from 0 for unseen to 1. Opacities multiply down the tree.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(component)]
pub struct Opacity(pub f32);

impl Bundle for Opacity {}

/// A set of 32 layers, one to a bit. As a component it puts its node and all below it on them, for
/// cameras and lights to choose from. Other nodes are on layer 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(component)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Layer `index` alone, or none if that is over 31.
    pub const fn only(index: u32) -> Self {
        Self(1_u32.unbounded_shl(index))
    }
}

impl std::ops::BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Bundle for Layers {}
