//! The component that shows a mesh.

use crate::Material3;
use footlight_describe::Describe;
use footlight_draw::Color;
use footlight_draw::space::Mesh;
use footlight_scene::{Bundle, write_changed};
use std::fmt;

/// Shows a mesh at its node. Solids with the same mesh and equal materials are drawn together, whatever
/// their tints.
#[derive(Clone, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
#[must_use]
pub struct Solid {
    /// Its shape.
    pub mesh: Mesh,
    /// How it looks.
    #[describe(default = Material3::default())]
    pub material: Material3,
    /// Multiplies the material's colour. With an alpha under 1 the solid is blended.
    #[describe(default = Color::WHITE)]
    pub tint: Color,
    /// Whether it casts a shadow.
    #[describe(default = true)]
    pub shadow: bool,
}

impl Solid {
    /// `mesh` in a material, or in a plain [`Color`].
    pub fn new(mesh: Mesh, material: impl Into<Material3>) -> Self {
        Self { mesh, material: material.into(), tint: Color::WHITE, shadow: true }
    }

    /// This with another [`tint`](#structfield.tint).
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// This with another [`shadow`](#structfield.shadow).
    pub fn shadow(self, shadow: bool) -> Self {
        Self { shadow, ..self }
    }

    /// The key of the material that it is drawn in, and the tint that it needs with that.
    #[inline(always)]
    pub(crate) fn look(&self) -> (u64, Color) {
        let keys = &self.material.keys;
        if self.tint == Color::WHITE { (keys.base, keys.paint) } else { (keys.own, self.tint) }
    }
}

impl Bundle for Solid {}

impl fmt::Debug for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solid({:?}, {:?}", self.mesh, self.material)?;
        write_changed!(f, self, Self::new(self.mesh.clone(), self.material.clone()), tint shadow)
    }
}
