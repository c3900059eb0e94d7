//! Works out what each camera sees, and where in the window.

use super::projection::{region_of, round};
use crate::{Camera, Fit, Follow, Projection, Resolution};
use footlight_core::{Canvas, Context, Metrics, Resources};
use footlight_draw::{Rect, Region};
use footlight_scene::{Interpolated, NodeId, Scene, Transform, WorldTransform};
use glam::{Affine2, Mat2, UVec2, Vec2};

/// One camera's view: how it is drawn, and how that lands in the window.
#[derive(Clone, Copy)]
pub(crate) struct CameraView {
    /// Into a picture of the viewport alone.
    pub own: Projection,
    /// The window's pixels for each of that picture's.
    pub enlargement: f32,
    pub viewport: Region,
    /// All of the window that is inside the bars.
    pub frame: Region,
}

/// All that a screen's views are worked out from.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    scene: &'a Scene,
    /// With none, nodes are where they are now.
    between_ticks: Option<Interpolated<'a>>,
    resources: &'a Resources,
    window: Metrics,
    laid_out_for: Metrics,
}

impl<'a> Stage<'a> {
    pub fn of_context(cx: &'a Context<'_>) -> Self {
        Self {
            scene: cx.scene,
            between_ticks: None,
            resources: cx.resources,
            window: cx.window.metrics(),
            laid_out_for: cx.window.metrics(),
        }
    }

    pub fn of_canvas(canvas: &Canvas<'a>) -> Self {
        let (scene, resources) = (canvas.scene, canvas.resources);
        let (window, laid_out_for) = (canvas.metrics, canvas.laid_out_for);
        Self { scene: scene.scene(), between_ticks: Some(scene), resources, window, laid_out_for }
    }

    /// The enabled cameras that draw on the window.
    pub fn cameras(self) -> impl Iterator<Item = (NodeId, &'a Camera)> {
        self.scene.read::<(NodeId, &Camera)>().filter(|(_, camera)| camera.target.is_none())
    }

    /// The camera that draws on the window first.
    fn main_camera(self) -> Option<NodeId> {
        let z = |node| self.scene.world(node).map_or(0.0, |world| world.z);
        let order = |node| match self.between_ticks {
            Some(scene) => scene.drawn(node).map(|at| at.order as usize),
            None => self.scene.nodes().position(|other| other == node),
        };
        let cameras = self.cameras().map(|(node, _)| node);
        cameras.min_by(|&a, &b| z(a).total_cmp(&z(b)).then_with(|| order(a).cmp(&order(b))))
    }

    pub fn main_camera_view(self) -> CameraView {
        self.camera_view(self.main_camera())
    }

    /// The mapping for an overlay with no scale of its own.
    pub fn overlay(self) -> Projection {
        let own = self.main_camera().and_then(|node| self.scene.get::<Camera>(node)?.resolution);
        let resolution = own.or(self.resources.get().copied());
        let resolution = resolution.filter(|r| r.size.min_element() > 0.0);
        let (frame, scale) = fit(resolution, self.window);
        let laid_out_for = Some(fit(resolution, self.laid_out_for).0.size());
        let laid_out_for =
            laid_out_for.filter(|&size| size != frame.size() && size.min_element() > 0);
        Projection { laid_out_for, ..Projection::fixed(frame, scale) }
    }

    pub fn projection_for(self, node: NodeId) -> Projection {
        let mut lineage = std::iter::successors(Some(node), |&node| self.scene.parent(node));
        match lineage.find_map(|node| self.scene.get(node)) {
            Some(&overlay) => self.overlay().for_overlay(overlay),
            None => self.main_camera_view().projection(),
        }
    }

    pub fn camera_view(self, node: Option<NodeId>) -> CameraView {
        let plain = Camera::new();
        let camera = node.and_then(|node| self.scene.get(node)).unwrap_or(&plain);
        let target = camera
            .target
            .as_ref()
            .map(|target| target.get().map_or(UVec2::ONE, |image| image.size()));
        let (window, general) = match target {
            Some(size) => (Metrics::new(size, 1.0), None),
            None => (self.window, self.resources.get().copied()),
        };
        let resolution = camera.resolution.or(general).filter(|r| r.size.min_element() > 0.0);
        let (frame, fit) = fit(resolution, window);
        let viewport = share_of(frame, camera.viewport);
        let enlargement = if camera.pixel_perfect { fit.max(1.0) } else { 1.0 };
        let size = (viewport.size().as_vec2() / enlargement - 0.01).ceil();
        let (scale, middle) = (fit / enlargement * camera.zoom, size / 2.0);

        // A point of the world, where it lands, and the direction of the view's x axis.
        let (focus, landing, across) = match (node.and_then(|node| self.place(node)), resolution) {
            (Some(world), _) => {
                let (across, half) = (world.x_axis.normalize_or(Vec2::X), middle / scale);
                // Half of the upright box around the turned view.
                let reach = (across * half.x).abs() + (across.perp() * half.y).abs();
                let focus =
                    camera.bounds.map_or(world.position, |it| confine(world.position, reach, it));
                (focus + camera.shake.offset, middle, across)
            }
            (None, Some(resolution)) => {
                (Vec2::ZERO, middle - resolution.size * (scale / 2.0), Vec2::X)
            }
            (None, None) => (Vec2::ZERO, Vec2::ZERO, Vec2::X),
        };
        let linear =
            Mat2::from_cols(Vec2::new(across.x, -across.y), Vec2::new(across.y, across.x)) * scale;
        let snap = camera.snap && (node.is_some() || resolution.is_some());
        // Rounded apart, so that a node which the camera follows rounds the same way and stands still.
        let shift =
            if snap { round(landing) - round(linear * focus) } else { landing - linear * focus };
        let own = Projection {
            matrix: Affine2::from_mat2_translation(linear, shift),
            viewport: Region::whole(size.as_uvec2()),
            on_grid: snap && across == Vec2::X && scale.fract() == 0.0,
            center: focus + (middle - landing) / scale,
            laid_out_for: None,
        };
        CameraView { own, enlargement, viewport, frame }
    }

    fn place(self, node: NodeId) -> Option<WorldTransform> {
        let mut world = match self.between_ticks {
            Some(scene) => scene.drawn(node)?.transform,
            None => self.scene.world(node)?,
        };
        let cut = self.scene.get::<Follow>(node).and_then(|follow| follow.pending_cut(self.scene));
        world.position = cut.unwrap_or(world.position);
        // A hero who is mirrored to face left has not turned upside down.
        let lineage = std::iter::successors(Some(node), |&node| self.scene.parent(node));
        let scales = lineage.filter_map(|node| self.scene.get::<Transform>(node));
        world.x_axis *= scales.map(|transform| transform.scale.x.signum()).product::<f32>();
        Some(world)
    }
}

impl CameraView {
    /// Straight into the window.
    pub fn projection(&self) -> Projection {
        let corner = Rect::from(self.viewport).min;
        let enlarge = Affine2::from_mat2_translation(Mat2::IDENTITY * self.enlargement, corner);
        Projection {
            matrix: enlarge * self.own.matrix,
            viewport: self.viewport,
            on_grid: self.own.on_grid && self.enlargement.fract() == 0.0,
            center: self.own.center,
            laid_out_for: None,
        }
    }
}

/// The nearest point to `center` at which a view that reaches `reach` each way is inside `bounds`.
fn confine(center: Vec2, reach: Vec2, bounds: Rect) -> Vec2 {
    let middle = bounds.center();
    center.max((bounds.min + reach).min(middle)).min((bounds.max - reach).max(middle))
}

/// The part of `whole` between the fractions of `share`.
fn share_of(whole: Region, share: Rect) -> Region {
    let corner = |at: Vec2| {
        round(Rect::from(whole).min + at.max(Vec2::ZERO).min(Vec2::ONE) * whole.size().as_vec2())
    };
    region_of(Rect { min: corner(share.min), max: corner(share.max) })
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
