//! The mapping between a screen's 3D world and the window's pixels.

use crate::Camera3;
use footlight_2d::{Overlay, Project};
use footlight_core::{Canvas, Context};
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_draw::space::Optics;
use footlight_scene::{Interpolated, NodeId, Scene};
use glam::{Affine3, Vec2, Vec3};

/// A half line in the world.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// The way that it goes, of length 1.
    pub direction: Vec3,
}

impl Ray {
    /// From `origin` along `direction`, which may have any length.
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction: direction.normalize_or_zero() }
    }

    /// The point `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point` that faces along `normal`, such as the ground.
    pub fn meets_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then(|| self.at(distance))
    }
}

/// How one screen's 3D world lands in the window, through a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection3 {
    /// With no scale.
    pub(crate) camera: Affine3,
    pub(crate) lens: Optics,
    pub(crate) viewport: Rect,
}

/// The shape of what a camera takes in. At `depth` it reaches `flat + slope * depth` each way.
pub(crate) struct Reach {
    pub flat: Vec2,
    pub slope: Vec2,
    pub near: f32,
    pub far: f32,
}

impl Projection3 {
    /// The part of the window, or of the camera's target, that is drawn in.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The ray through `pixel` of the window, from the nearest point that is drawn there.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let Reach { flat, slope, near, .. } = self.reach();
        let share = (pixel - self.viewport.center()) / self.viewport.size() * Vec2::new(2.0, -2.0);
        let origin = self.camera.transform_point3((share * (flat + slope * near)).extend(-near));
        Ray::new(origin, self.camera.transform_vector3((share * slope).extend(-1.0)))
    }

    /// Where `point` of the world is in the window, in real pixels, unless it is behind the camera.
    pub fn to_window(&self, point: Vec3) -> Option<Vec2> {
        let Reach { flat, slope, near, .. } = self.reach();
        let own = self.camera.matrix3.transpose() * (point - self.camera.translation);
        let share = own.truncate() / (flat - slope * own.z) * Vec2::new(0.5, -0.5);
        (-own.z >= near.min(0.0) && share.is_finite())
            .then(|| self.viewport.center() + share * self.viewport.size())
    }

    pub(crate) fn reach(&self) -> Reach {
        let size = self.viewport.size().max(Vec2::ONE);
        let shape = Vec2::new(size.x / size.y, 1.0);
        match self.lens {
            Optics::Perspective { fov, near, far } => {
                Reach { flat: Vec2::ZERO, slope: shape * libm::tanf(fov / 2.0), near, far }
            }
            Optics::Orthographic { height, near, far } => {
                Reach { flat: shape * height / 2.0, slope: Vec2::ZERO, near, far }
            }
            _ => Self { lens: Optics::default(), ..*self }.reach(),
        }
    }
}

/// Gives [`Context`] and [`Canvas`] their screen's [`Projection3`].
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_core::*;
/// fn ground_under_pointer(cx: &Context) -> Option<Vec3> {
///     cx.projection3()?.ray(cx.input.pointer()).meets_plane(Vec3::ZERO, Vec3::Y)
/// }
/// ```
pub trait Project3: footlight_core::Sealed {
    /// The mapping through the first 3D camera that draws on the window, as of now: this tick for a
    /// context, and this frame for a canvas.
    fn projection3(&self) -> Option<Projection3>;

    /// The mapping through the 3D camera on `node`, if it has one.
    fn projection3_of(&self, node: NodeId) -> Option<Projection3>;
}

impl Project3 for Context<'_> {
    fn projection3(&self) -> Option<Projection3> {
        Stage::of_context(self).main()
    }

    fn projection3_of(&self, node: NodeId) -> Option<Projection3> {
        Stage::of_context(self).projection(node)
    }
}

impl Project3 for Canvas<'_> {
    fn projection3(&self) -> Option<Projection3> {
        Stage::of_canvas(self).main()
    }

    fn projection3_of(&self, node: NodeId) -> Option<Projection3> {
        Stage::of_canvas(self).projection(node)
    }
}

/// All that a screen's projections are worked out from.
pub(crate) struct Stage<'a> {
    scene: &'a Scene,
    /// With none, nodes are where they are now.
    between_ticks: Option<Interpolated<'a>>,
    flat: &'a dyn Project,
}

impl<'a> Stage<'a> {
    pub fn of_context(cx: &'a Context<'_>) -> Self {
        Self { scene: cx.scene, between_ticks: None, flat: cx }
    }

    pub fn of_canvas(canvas: &'a Canvas<'_>) -> Self {
        Self { scene: canvas.scene.scene(), between_ticks: Some(canvas.scene), flat: canvas }
    }

    fn main(&self) -> Option<Projection3> {
        let key = |node| {
            let is_inlaid = self.scene.get::<Camera3>(node).is_some_and(|it| it.inlay.is_some());
            (is_inlaid, self.scene.world(node).map_or(0.0, |world| world.z))
        };
        let order = |node| self.scene.nodes().position(|other| other == node);
        let cameras = self.scene.read::<(NodeId, &Camera3)>().filter(|it| it.1.target.is_none());
        let first = cameras.map(|(node, _)| node).min_by(|&a, &b| {
            let by_key = key(a).partial_cmp(&key(b)).filter(|order| order.is_ne());
            by_key.unwrap_or_else(|| order(a).cmp(&order(b)))
        });
        self.projection(first?)
    }

    pub fn projection(&self, node: NodeId) -> Option<Projection3> {
        let camera = self.scene.get::<Camera3>(node)?;
        let (world, flat) = match self.between_ticks {
            Some(scene) => (scene.drawn3(node)?.transform, scene.drawn(node)?.transform),
            None => (self.scene.world3(node)?, self.scene.world(node)?),
        };
        let share_of = |whole: Rect| {
            let corner =
                |at: Vec2| (whole.min + at.max(Vec2::ZERO).min(Vec2::ONE) * whole.size()).round();
            Rect { min: corner(camera.viewport.min), max: corner(camera.viewport.max) }
        };
        let viewport = match (&camera.target, camera.inlay) {
            (Some(target), _) => {
                share_of(Rect { min: Vec2::ZERO, max: target.get().ok()?.size().as_vec2() })
            }
            (None, Some(Rect { min, max })) => {
                let projection = self.flat.projection_for(node);
                let [a, b] = [min, max].map(|corner| projection.to_window(flat.to_world(corner)));
                Rect { min: a.min(b), max: a.max(b) }
            }
            (None, None) => {
                share_of(self.flat.overlay_projection(Overlay::default()).viewport().into())
            }
        };
        let place = Affine3::from_rotation_translation(world.rotation(), world.position);
        Some(Projection3 { camera: place, lens: camera.projection, viewport })
    }
}

/// Makes `cameras` the enabled ones, in the order in which they draw.
pub(crate) fn list_cameras(scene: Interpolated<'_>, cameras: &mut Vec<NodeId>) {
    let key = |node| {
        let kind = scene.get::<Camera3>(node).map(|it| (it.target.is_none(), it.inlay.is_some()));
        scene.drawn(node).map_or((kind, 0.0, 0), |at| (kind, at.transform.z, at.order))
    };
    cameras.clear();
    cameras.extend(scene.read::<(NodeId, &Camera3)>().map(|(node, _)| node));
    cameras.sort_unstable_by(|&a, &b| {
        let (a, b) = (key(a), key(b));
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
    });
}
