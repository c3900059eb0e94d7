//! 3D cameras: what a screen shows, and where.

mod first_person;
mod follow;
mod orbit;
mod projection;

pub use first_person::FirstPerson;
pub use follow::Follow3;
pub use orbit::Orbit;
pub use projection::{Project3, Projection3, Ray};
pub(crate) use projection::{Stage, list_cameras};

use footlight_core::{Context, Handle, Result, System};
use footlight_describe::Describe;
use footlight_draw::space::Optics;
use footlight_draw::{Image, Rect};
use footlight_scene::Layers;
use footlight_scene::{Bundle, Component, NodeId, Scene, Transform3, write_changed};
use glam::{Quat, Vec3};
use std::fmt;

/// Shows the screen's 3D world from its node, looking the way that the node faces. The node's scale does
/// not count.
///
/// Every enabled camera draws, under the screen's 2D nodes: those with a
/// [`target`](#structfield.target) first, and then by z and tree order.
///
/// ```
/// # use footlight_3d::*;
/// # use {footlight_scene::*, glam::{Quat, Vec3, vec3}};
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// let place = Transform3::at(0.0, 2.0, 6.0).looking_at(Vec3::ZERO);
/// scene.spawn(Node::new("camera"), (place, Camera3::new()));
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, short = Self::new())]
#[non_exhaustive]
#[must_use]
pub struct Camera3 {
    /// What it takes in.
    pub projection: Optics,
    /// The part of the picture that it fills, from (0, 0) at top left to (1, 1) at bottom right.
    pub viewport: Rect,
    /// It shows the solids, and is lit by the lights, that are on any of these.
    pub layers: Layers,
    /// An [`Image::target`] to draw into, in place of the window.
    pub target: Option<Handle<Image>>,
    /// A box of its node's 2D space to draw in, in place of the viewport. The picture is then one of the 2D
    /// nodes, as for a model in a menu, and by default has [`Environment::studio`](crate::Environment::studio).
    pub inlay: Option<Rect>,
}

impl Camera3 {
    /// A perspective camera that takes in 45° from top to bottom, from 10 cm to 1 km away.
    pub fn new() -> Self {
        let viewport = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self {
            projection: Optics::default(),
            viewport,
            layers: Layers::ALL,
            target: None,
            inlay: None,
        }
    }

    /// A perspective camera that takes in `fov` radians from top to bottom.
    pub fn perspective(fov: f32) -> Self {
        Self { projection: Optics::Perspective { fov, near: 0.1, far: 1000.0 }, ..Self::new() }
    }

    /// A camera with no perspective, which takes in `height` metres from top to bottom.
    pub fn orthographic(height: f32) -> Self {
        let projection = Optics::Orthographic { height, near: 0.0, far: 1000.0 };
        Self { projection, ..Self::new() }
    }

    /// This, showing only what is from `near` to `far` metres in front of it.
    pub fn range(mut self, near: f32, far: f32) -> Self {
        if let Optics::Perspective { near: from, far: to, .. }
        | Optics::Orthographic { near: from, far: to, .. } = &mut self.projection
        {
            (*from, *to) = (near, far);
        }
        self
    }

    /// This with another [`viewport`](#structfield.viewport).
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// This with another [`layers`](#structfield.layers).
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// This with another [`target`](#structfield.target).
    pub fn target(self, target: Handle<Image>) -> Self {
        Self { target: Some(target), ..self }
    }

    /// This with an [`inlay`](#structfield.inlay).
    pub fn inlay(self, inlay: Rect) -> Self {
        Self { inlay: Some(inlay), ..self }
    }
}

impl Default for Camera3 {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Camera3 {}

impl fmt::Debug for Camera3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Camera3({:?}", self.projection)?;
        write_changed!(f, self, Self::new(), viewport layers target inlay)
    }
}

/// How near to straight up or down a camera can be steered.
const STEEPEST: f32 = 1.55;

/// Moves the nodes that have one of the cameras' helpers.
#[derive(Clone, Describe)]
#[describe(unsaved)]
pub(crate) struct MoveCameras;

footlight_scene::silent_debug!(MoveCameras);

impl System for MoveCameras {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        first_person::steer(cx);
        orbit::steer(cx);
        let seconds = cx.time.dt;
        each::<Follow3>(cx.scene, |scene, node, it| it.advance(scene, node, seconds));
        Ok(())
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        each::<FirstPerson>(cx.scene, |scene, node, it| place(scene, node, None, it.rotation()));
        each::<Orbit>(cx.scene, |scene, node, it| {
            place(scene, node, Some(it.position()), it.rotation())
        });
        each::<Follow3>(cx.scene, |scene, node, it| it.cut_if_due(scene, node));
        Ok(())
    }
}

/// Visits each `T` with the whole scene at hand. There are few, so finding each afresh is cheap.
fn each<T: Component + Copy>(scene: &mut Scene, mut visit: impl FnMut(&mut Scene, NodeId, T)) {
    for index in 0.. {
        let Some((node, &helper)) = scene.read::<(NodeId, &T)>().nth(index) else { return };
        visit(scene, node, helper);
    }
}

/// Sets the transform of `node`, without touching its page if that changes nothing.
fn place(scene: &mut Scene, node: NodeId, position: Option<Vec3>, rotation: Quat) {
    let old = scene.get::<Transform3>(node).copied();
    let kept = old.unwrap_or_default();
    let new = Transform3 { position: position.unwrap_or(kept.position), rotation, ..kept };
    if old == Some(new) || !(new.position.is_finite() && rotation.is_finite()) {
        return;
    }
    match scene.get_mut(node) {
        Some(transform) => *transform = new,
        None => scene.insert(node, new),
    }
}
