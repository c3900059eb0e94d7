//! The list of all that the 2D view can draw.

use crate::drawable::Visitor;
use crate::{Collage, Particles, Plate, Rectangle, Shape};

/// Shows `visitor` every type of drawable, in the order in which one node's are drawn.
#[inline(always)]
pub(crate) fn drawables(visitor: &mut impl Visitor) {
    crate::tiles::drawables(visitor);
    visitor.visit::<Collage>();
    visitor.visit::<Plate>();
    visitor.visit::<Rectangle>();
    crate::sprites::drawables(visitor);
    visitor.visit::<Particles>();
    crate::text::drawables(visitor);
    visitor.visit::<Shape>();
}
