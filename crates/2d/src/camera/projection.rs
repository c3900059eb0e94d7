//! The mapping between a screen's world and the window's pixels.

use super::Stage;
use crate::{Camera, Overlay};
use footlight_core::{Canvas, Context};
use footlight_draw::{Rect, Region};
use footlight_scene::{NodeId, WorldTransform};
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4, Vec4Swizzles};

/// How one screen's world lands in the window, through a camera and the resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub(super) matrix: Affine2,
    pub(super) viewport: Region,
    /// Whether one unit is a whole number of pixels, along the window's axes, and snapping is on.
    pub(crate) on_grid: bool,
    /// The point of the world that is in the middle.
    pub(crate) center: Vec2,
    /// The size of the viewport that overlays chose their scales for, if it is another.
    pub(super) laid_out_for: Option<UVec2>,
}

/// The pixels whose centres are in `rect`.
pub(crate) fn region_of(rect: Rect) -> Region {
    let [min, max] = [rect.min, rect.max]
        .map(|corner| round(corner).as_uvec2().min(UVec2::splat(u16::MAX.into())));
    let size = max.saturating_sub(min);
    Region::new(min.x, min.y, size.x, size.y)
}

impl Projection {
    /// This, with all that is drawn moved by `shift` in the world.
    pub(crate) fn shifted(mut self, shift: Vec2) -> Self {
        let shift = self.matrix.transform_vector2(shift);
        self.matrix.translation += if self.on_grid { round(shift) } else { shift };
        self
    }

    /// With the origin at the top left of `frame`, and `scale` pixels to a unit.
    pub(crate) fn fixed(frame: Region, scale: f32) -> Self {
        let matrix = Affine2::from_mat2_translation(Mat2::IDENTITY * scale, Rect::from(frame).min);
        let center = frame.size().as_vec2() / (2.0 * scale);
        Self { matrix, viewport: frame, on_grid: scale.fract() == 0.0, center, laid_out_for: None }
    }

    /// This, which is for plain overlays, at the scale of `overlay`.
    pub(crate) fn for_overlay(self, overlay: Overlay) -> Self {
        let Some(scale) = overlay.scale else { return self };
        let Some(size) = self.laid_out_for.map(|size| size.as_vec2()) else {
            return Self::fixed(self.viewport, scale);
        };
        let viewport = Rect::from(self.viewport);
        let stretch = (viewport.size() / size).min_element();
        Self::fixed(region_of(Rect::centered(viewport.center(), size * stretch)), scale * stretch)
    }

    /// The window's pixels to a unit.
    pub fn scale(&self) -> f32 {
        self.matrix.x_axis.length()
    }

    /// The point of the world at `pixel` of the window.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.matrix.inverse().transform_point2(pixel)
    }

    /// Where `point` of the world is in the window, in real pixels.
    pub fn to_window(&self, point: Vec2) -> Vec2 {
        self.matrix.transform_point2(point)
    }

    /// The part of the window that is drawn in, inside any bars.
    pub fn viewport(&self) -> Region {
        self.viewport
    }

    /// The smallest upright part of the world that holds all that is in view.
    pub fn visible(&self) -> Rect {
        Rect::from(self.viewport).transformed(self.matrix.inverse())
    }

    /// A node's origin and axes in the window. A `crisp` one lands on a whole pixel if there is a grid.
    #[inline(always)]
    pub fn place(&self, world: &WorldTransform, crisp: bool) -> Placed {
        let (linear, axes) = (
            Vec4::from(self.matrix.matrix2.to_cols_array()),
            Vec4::from((world.x_axis, world.y_axis)),
        );
        let axes = linear.xyxy() * axes.xxzz() + linear.zwzw() * axes.yyww();
        let origin = sum_of_halves(linear * doubled(world.position));
        let snapped = crisp && self.on_grid;
        Placed {
            origin: self.matrix.translation + if snapped { round(origin) } else { origin },
            x_axis: axes.xy(),
            y_axis: axes.zw(),
            snapped,
        }
    }
}

/// Two vectors are worked on at once, as the halves of a `Vec4`. This scales each by a part of `by`.
#[inline(always)]
fn doubled(by: Vec2) -> Vec4 {
    Vec4::new(by.x, by.x, by.y, by.y)
}

#[inline(always)]
fn sum_of_halves(pair: Vec4) -> Vec2 {
    (pair + pair.zwzw()).xy()
}

/// A node's own space, in the window's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Its origin.
    pub origin: Vec2,
    /// Where a step of one along its x axis leads.
    pub x_axis: Vec2,
    /// The same for y.
    pub y_axis: Vec2,
    /// Whether it keeps to whole pixels.
    pub snapped: bool,
}

impl Placed {
    /// The corner and edges of a box of `size` whose point `anchor` is at the origin.
    #[inline(always)]
    pub fn parallelogram(&self, size: Vec2, anchor: Vec2) -> (Vec2, Vec2, Vec2) {
        let edges = Vec4::from((self.x_axis, self.y_axis)) * doubled(size);
        let offset = sum_of_halves(edges * doubled(anchor));
        (self.origin - if self.snapped { round(offset) } else { offset }, edges.xy(), edges.zw())
    }

    /// The same as a matrix.
    #[inline]
    pub fn to_affine(self) -> Affine2 {
        Affine2::from_cols(self.x_axis, self.y_axis, self.origin)
    }
}

/// Halves go up, so that rounding is the same on both sides of zero.
#[inline(always)]
pub fn round(point: Vec2) -> Vec2 {
    let Vec2 { x, y } = point + 0.5;
    Vec2::new(floor(x), floor(y))
}

/// As `f32::floor`, which is a call into a library unless the whole program is built for a newer processor.
#[inline(always)]
pub fn floor(number: f32) -> f32 {
    // From here on floats are whole.
    const LARGE: f32 = 8_388_608.0;
    let nearest = (number.abs() + LARGE - LARGE).copysign(number);
    if number.abs() < LARGE { nearest - if nearest > number { 1.0 } else { 0.0 } } else { number }
}

/// Gives [`Context`] and [`Canvas`] their screen's [`Projection`].
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// fn aim(cx: &mut Context) {
///     let target = cx.projection().to_world(cx.input.pointer());
/// }
/// ```
pub trait Project: footlight_core::Sealed {
    /// The mapping through the first camera, as of now: this tick for a context, and this frame for a
    /// canvas.
    fn projection(&self) -> Projection;

    /// The mapping through the camera on `node`, if it has one.
    fn projection_of(&self, node: NodeId) -> Option<Projection>;

    /// The mapping for the nodes under `overlay`.
    fn overlay_projection(&self, overlay: Overlay) -> Projection;

    /// The mapping that `node` is drawn with: that of its overlay, or else the first camera's.
    fn projection_for(&self, node: NodeId) -> Projection;
}

impl Project for Context<'_> {
    fn projection_for(&self, node: NodeId) -> Projection {
        Stage::of_context(self).projection_for(node)
    }

    fn overlay_projection(&self, overlay: Overlay) -> Projection {
        Stage::of_context(self).overlay().for_overlay(overlay)
    }

    fn projection(&self) -> Projection {
        Stage::of_context(self).main_camera_view().projection()
    }

    fn projection_of(&self, node: NodeId) -> Option<Projection> {
        self.scene
            .has::<Camera>(node)
            .then(|| Stage::of_context(self).camera_view(Some(node)).projection())
    }
}

impl Project for Canvas<'_> {
    fn projection_for(&self, node: NodeId) -> Projection {
        Stage::of_canvas(self).projection_for(node)
    }

    fn overlay_projection(&self, overlay: Overlay) -> Projection {
        Stage::of_canvas(self).overlay().for_overlay(overlay)
    }

    fn projection(&self) -> Projection {
        Stage::of_canvas(self).main_camera_view().projection()
    }

    fn projection_of(&self, node: NodeId) -> Option<Projection> {
        self.scene
            .has::<Camera>(node)
            .then(|| Stage::of_canvas(self).camera_view(Some(node)).projection())
    }
}

#[test]
fn floor_is_the_standard_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    let edges = [0.0, -0.0, 0.5, -0.5, -1.0, 8_388_607.5, -8_388_607.5, f32::INFINITY];
    for number in
        (0..100_000).map(|_| f32::from_bits(rng.u32(..))).filter(|it| !it.is_nan()).chain(edges)
    {
        assert_eq!(floor(number).to_bits(), number.floor().to_bits(), "{number}");
    }
}
