//! The view that draws a scene's solids, once for each 3D camera.

mod batches;
mod frustum;
mod lamps;
mod sifting;

use crate::camera::{Stage, list_cameras};
use crate::debug::DebugLines;
use crate::layering::Layering;
use crate::{Camera3, Environment, Projection3, Solid};
use footlight_2d::Inlay;
use footlight_core::{Canvas, View};
use footlight_draw::{Color, Rect, Region, Style};
use footlight_formats::Warnings;
use footlight_scene::Layers;
use footlight_scene::{Interpolated, NodeId};
use frustum::Frustum;

/// Draws each visible [`Solid`] through each [`Camera3`]. `footlight::game!` adds this view before the 2D
/// one, so a screen's 2D nodes are over its 3D world.
#[derive(Default)]
pub struct View3d {
    cameras: Vec<NodeId>,
    layering: Layering,
    lamps: lamps::Lamps,
    batches: batches::Batches,
    warnings: Warnings,
}

footlight_core::opaque_debug!(View3d);

/// One camera's look at a scene.
struct Sight<'a> {
    scene: Interpolated<'a>,
    projection: Projection3,
    frustum: Frustum,
    layers: Layers,
    layering: &'a Layering,
}

impl Sight<'_> {
    /// Whether the node of this `order` is on one of the camera's layers.
    #[inline]
    fn shows(&self, order: u32) -> bool {
        self.layering.is_on(order, self.layers)
    }
}

impl View for View3d {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let scene = canvas.scene;
        list_cameras(scene, &mut self.cameras);
        if !self.cameras.is_empty() {
            self.layering.build(scene);
        } else if scene.read::<&Solid>().next().is_some() {
            self.warnings.warn("a screen has solids but no Camera3, so they are not drawn");
        }
        for index in 0..self.cameras.len() {
            self.draw_camera(canvas, self.cameras[index]);
        }
    }
}

impl View3d {
    fn draw_camera(&mut self, canvas: &mut Canvas<'_>, node: NodeId) -> Option<()> {
        let (scene, time) = (canvas.scene, canvas.seconds());
        let camera = scene.scene().get::<Camera3>(node)?;
        let mut projection = Stage::of_canvas(canvas).projection(node)?;
        let target = match (&camera.target, camera.inlay) {
            (Some(target), _) => {
                Some(target.get().ok().filter(|it| it.texels().is_none())?.as_ref().clone())
            }
            (None, Some(rect)) => {
                let image = canvas.inlay(node, rect)?;
                projection.viewport = Region::whole(image.size()).into();
                Some(image)
            }
            (None, None) => None,
        };
        let Rect { min, max } = projection.viewport;
        let size = Some((max - min).as_uvec2()).filter(|size| size.min_element() > 0)?;
        target.iter().for_each(|target| canvas.list.push_target(target, Some(Color::TRANSPARENT)));

        let pass3 = canvas.list.add_pass3(Style::default());
        pass3.viewport = Region::new(min.x as u32, min.y as u32, size.x, size.y);
        (pass3.camera, pass3.projection, pass3.time) = (projection.camera, projection.lens, time);
        match scene.get::<Environment>(node) {
            Some(environment) => environment.apply(pass3),
            None if camera.inlay.is_some() => Environment::studio().apply(pass3),
            None => Environment::new().apply(pass3),
        }
        let (frustum, layers) = (Frustum::seen(&projection), camera.layers);
        let sight = Sight { scene, projection, frustum, layers, layering: &self.layering };
        self.lamps.gather(&sight, pass3);
        self.batches.gather(&sight, pass3);
        if let Some(lines) = canvas.state.get::<DebugLines>().filter(|_| layers.0 & 1 != 0) {
            pass3.segments.extend(&lines.segments);
        }
        target.map(|_| canvas.list.pop_target())
    }
}
