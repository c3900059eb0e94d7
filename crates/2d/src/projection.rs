//! The mapping between a screen's world and the window's pixels.

use crate::{Camera, Fit, Resolution};
use footlight_core::{Canvas, Context, Metrics, Resources};
use footlight_draw::{Rect, Region};
use footlight_scene::{NodeId, Scene, WorldTransform};
use glam::{Affine2, Mat2, Vec2};

/// How one screen's world lands in the window, through its camera and resolution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    matrix: Affine2,
    viewport: Region,
    /// Whether one unit is a whole number of pixels, along the window's axes, and snapping is on.
    pub(crate) on_grid: bool,
}

impl Projection {
    fn new(
        scene: &Scene,
        place: impl Fn(NodeId) -> Option<WorldTransform>,
        resources: &Resources,
        window: Metrics,
    ) -> Self {
        let found = scene.read::<(NodeId, &Camera)>().next();
        let camera = found.map_or(Camera::new(), |(_, camera)| camera.clone());
        let resolution =
            camera.resolution.or(resources.get().copied()).filter(|r| r.size.min_element() > 0.0);
        let (viewport, fit) = fit(resolution, window);
        let scale = fit * camera.zoom;
        let middle = Rect::from(viewport).center();
        // A point of the world, where it lands, and the direction of the view's x axis.
        let (focus, landing, across) = match (found.and_then(|(node, _)| place(node)), resolution) {
            (Some(world), _) => (world.position, middle, world.x_axis.normalize_or(Vec2::X)),
            (None, Some(resolution)) => {
                (Vec2::ZERO, middle - resolution.size * (scale / 2.0), Vec2::X)
            }
            (None, None) => (Vec2::ZERO, Vec2::ZERO, Vec2::X),
        };
        let linear =
            Mat2::from_cols(Vec2::new(across.x, -across.y), Vec2::new(across.y, across.x)) * scale;
        let snap = camera.snap && (found.is_some() || resolution.is_some());
        // Rounded apart, so that a node which the camera follows rounds the same way and stands still.
        let shift =
            if snap { round(landing) - round(linear * focus) } else { landing - linear * focus };
        let on_grid = snap && across == Vec2::X && scale.fract() == 0.0;
        Self { matrix: Affine2::from_mat2_translation(linear, shift), viewport, on_grid }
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
    #[inline]
    pub(crate) fn place(&self, world: &WorldTransform, crisp: bool) -> Placed {
        let Affine2 { matrix2: linear, translation } = self.matrix;
        let turn = |vector: Vec2| linear.x_axis * vector.x + linear.y_axis * vector.y;
        let (x_axis, y_axis, origin) =
            (turn(world.x_axis), turn(world.y_axis), turn(world.position));
        let snapped = crisp && self.on_grid;
        Placed {
            origin: translation + if snapped { round(origin) } else { origin },
            x_axis,
            y_axis,
            snapped,
        }
    }
}

/// A node's own space, in the window's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub origin: Vec2,
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub snapped: bool,
}

impl Placed {
    /// The corner and edges of a box of `size` whose point `anchor` is at the origin.
    #[inline]
    pub fn parallelogram(&self, size: Vec2, anchor: Vec2) -> (Vec2, Vec2, Vec2) {
        let (x_axis, y_axis) = (self.x_axis * size.x, self.y_axis * size.y);
        let offset = x_axis * anchor.x + y_axis * anchor.y;
        (self.origin - if self.snapped { round(offset) } else { offset }, x_axis, y_axis)
    }

    pub fn to_affine(self) -> Affine2 {
        Affine2::from_cols(self.x_axis, self.y_axis, self.origin)
    }
}

/// Halves go up, so that rounding is the same on both sides of zero.
#[inline]
pub(crate) fn round(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}

/// The viewport, and the pixels to a unit.
fn fit(resolution: Option<Resolution>, window: Metrics) -> (Region, f32) {
    let whole = Region::whole(window.size);
    let Some(Resolution { size, fit }) = resolution else { return (whole, window.scale) };
    let room = (window.size.as_vec2() / size).min_element();
    let scale = match fit {
        Fit::Expand => return (whole, room),
        Fit::Whole if room >= 1.0 => room.floor(),
        _ => room,
    };
    let inner = round(size * scale).as_uvec2().min(window.size);
    let corner = (window.size - inner) / 2;
    (Region::new(corner.x, corner.y, inner.x, inner.y), scale)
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
pub trait Project {
    /// The mapping as of now: this tick for a context, and this frame for a canvas.
    fn projection(&self) -> Projection;
}

impl Project for Context<'_> {
    fn projection(&self) -> Projection {
        Projection::new(
            self.scene,
            |node| self.scene.world(node),
            self.resources,
            self.window.metrics(),
        )
    }
}

impl Project for Canvas<'_> {
    fn projection(&self) -> Projection {
        Projection::new(
            &self.scene,
            |node| Some(self.scene.drawn(node)?.transform),
            self.resources,
            self.metrics,
        )
    }
}
