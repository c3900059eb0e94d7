//! Pictures that other views draw, shown among the 2D nodes.

use crate::pen::Pen;
use crate::{Clip, Project};
use footlight_core::Canvas;
use footlight_draw::{Blend, Filter, Image, Quad, Rect, Region};
use footlight_scene::{NodeId, WorldTransform};
use glam::{UVec2, Vec2};

/// The longest side of an inlay's picture. A larger one is stretched.
const LONGEST_SIDE: f32 = 4096.0;

/// Lets a view that runs before [`View2d`](crate::View2d) put a picture of its own among the 2D nodes.
pub trait Inlay: footlight_core::Sealed {
    /// A target to draw into, with a texel for each pixel that `rect` of the space of `node` covers. In this
    /// frame it is shown there as a sprite of that node would be: at its z, faded and clipped with it. It
    /// is `None` if none of it can be seen.
    fn inlay(&mut self, node: NodeId, rect: Rect) -> Option<Image>;
}

impl Inlay for Canvas<'_> {
    fn inlay(&mut self, node: NodeId, rect: Rect) -> Option<Image> {
        let (scene, projection) = (self.scene, self.projection_for(node));
        let placed = |node| Some(projection.place(&scene.drawn(node)?.transform, true));
        let own = placed(node).filter(|_| scene.is_visible(node))?;
        let covered = rect.transformed(own.to_affine());
        let lineage = std::iter::successors(Some(node), |&node| scene.parent(node));
        let clips = lineage.filter_map(|node| {
            Some(scene.get::<Clip>(node)?.0.transformed(placed(node)?.to_affine()))
        });
        let size = (rect.size() * Vec2::new(own.x_axis.length(), own.y_axis.length())).round();
        let is_seen =
            clips.chain([projection.viewport().into()]).all(|clip| clip.overlaps(covered));
        if !(is_seen && size.is_finite() && size.min_element() >= 1.0) {
            return None;
        }
        let size = (size * (LONGEST_SIDE / size.max_element()).min(1.0)).as_uvec2().max(UVec2::ONE);
        let Inlays { waiting, targets } = self.caches.get();
        let is_free = |image: &Image| !self.list.images().contains(image);
        let old = targets.iter().position(|(image, _)| image.size() == size && is_free(image));
        let (image, idle) = match old {
            Some(index) => &mut targets[index],
            None => targets.push_mut((Image::target(size), 0)),
        };
        *idle = 0;
        self.list.image(image);
        Some(waiting.push_mut(Inlaid { node, rect, image: image.clone() }).image.clone())
    }
}

#[derive(Default)]
pub(crate) struct Inlays {
    waiting: Vec<Inlaid>,
    /// Each with the frames that have begun since it was last used.
    targets: Vec<(Image, u8)>,
}

impl Inlays {
    /// Moves a screen's pictures to `inlaid`. At a frame's first screen, it also drops unused targets.
    pub fn hand_over(&mut self, inlaid: &mut Vec<Inlaid>, is_first: bool) {
        inlaid.append(&mut self.waiting);
        if is_first {
            self.targets.retain_mut(|(_, idle)| std::mem::replace(idle, *idle + 1) < 2);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inlaid {
    pub node: NodeId,
    rect: Rect,
    image: Image,
}

impl Inlaid {
    pub fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let (placed, size) = (pen.projection.place(world, true), self.rect.size());
        let (mut origin, mut x_axis, mut y_axis) =
            placed.parallelogram(size, -self.rect.min / size);
        // Upright, each texel lands on one pixel.
        let texels = self.image.size().as_vec2();
        let (across, down) = (Vec2::X * texels.x, Vec2::Y * texels.y);
        if x_axis.abs_diff_eq(across, 0.5) && y_axis.abs_diff_eq(down, 0.5) {
            (origin, x_axis, y_axis) = (origin.round(), across, down);
        }
        let quad =
            Quad::new(self.rect, pen.list.image(&self.image), Region::whole(self.image.size()));
        pen.ink.push(
            pen.list,
            Quad { origin, x_axis, y_axis, ..quad },
            Filter::Linear,
            Blend::Normal,
        );
    }
}
