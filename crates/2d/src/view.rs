//! The view that draws a scene's 2D components, once for each camera.

use crate::camera::{CameraView, Stage};
use crate::drawable::Drawable;
use crate::drawables::drawables;
use crate::inlay::{Inlaid, Inlays};
use crate::pen::{Pen, Tools};
use crate::shapes::DebugShapes;
use crate::sight::Sight;
use crate::sorting::Depth;
use crate::spans::Spans;
use crate::zoom::Zoom;
use crate::{Camera, Projection};
use footlight_core::{Canvas, View};
use footlight_draw::{Color, DrawList, Geometry, Image, Quad, Rect, Region, Style};
use footlight_scene::Layers;
use footlight_scene::{Cluster, Drawn, Interpolated, NodeId};
use glam::UVec2;

/// Draws each visible [`Drawable`](crate::Drawable), by z and then in tree order.
/// `footlight::game!` adds this view.
#[derive(Default)]
pub struct View2d {
    spans: Spans,
    sight: Sight,
    cameras: Vec<NodeId>,
    /// The nodes that are under overlays.
    overlaid: Vec<Drawn>,
    /// The cameras that have drawn in this frame.
    rounds: usize,
    /// Around all that they have drawn on the window.
    covered: Rect,
    /// What cameras draw into on the way to the window. The first `pictures_used` are this frame's.
    pictures: Vec<Image>,
    pictures_used: usize,
    /// The screen's, while it is drawn.
    inlaid: Vec<Inlaid>,
    letter: SystemLetters,
    /// For each round.
    zooms: Vec<Zoom>,
}

footlight_core::opaque_debug!(View2d);

/// In a pen's caches: what [`View2d::with_lettering`] was given.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemLetters(pub Option<Letter>);

/// Makes a picture of some text in white, with this many pixels to an em. It is as wide as the text and two
/// ems tall, with its baseline half an em above the bottom.
pub type Letter = fn(&str, f32) -> Option<footlight_draw::Pixels>;

impl View for View2d {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (scene, stage) = (canvas.scene, Stage::of_canvas(canvas));
        if canvas.depth == 0 {
            let caches = &mut canvas.caches.get::<Tools>().caches;
            *caches.get() = self.letter;
            drawables().for_each(|role| (role.begin_frame)(caches));
            self.pictures.truncate(self.pictures_used);
            (self.rounds, self.pictures_used, self.covered) = Default::default();
            draw_bars(canvas.list, stage.main_camera_view().frame);
        }
        canvas.caches.get::<Inlays>().hand_over(&mut self.inlaid, canvas.depth == 0);
        self.sight.begin_screen(canvas);
        list_cameras(scene, &mut self.cameras);
        for index in 0..self.cameras.len() {
            let node = self.cameras[index];
            if let Some(camera) = scene.scene().get(node) {
                self.draw_camera(canvas, camera, stage.camera_view(Some(node)));
            }
        }
        if stage.cameras().next().is_none() {
            self.draw_camera(canvas, &Camera::new(), stage.camera_view(None));
        }
        self.draw_overlays(canvas, stage.overlay());
        self.inlaid.clear();
    }
}

/// Makes `cameras` the enabled ones, in the order in which they draw.
pub(crate) fn list_cameras(scene: Interpolated<'_>, cameras: &mut Vec<NodeId>) {
    cameras.clear();
    cameras.extend(scene.read::<(NodeId, &Camera)>().map(|(node, _)| node));
    cameras.sort_unstable_by_key(|&node| {
        let on_window = scene.get::<Camera>(node).is_some_and(|camera| camera.target.is_none());
        (on_window, scene.drawn(node).map(|at| Depth::new(at.transform.z, at.order)))
    });
}

impl View2d {
    /// This, with a function such as `platform::letter` to draw the characters that a text's own fonts lack.
    #[must_use]
    pub fn with_lettering(self, letter: fn(&str, f32) -> Option<footlight_draw::Pixels>) -> Self {
        Self { letter: SystemLetters(Some(letter)), ..self }
    }

    fn draw_camera(&mut self, canvas: &mut Canvas<'_>, camera: &Camera, camera_view: CameraView) {
        let target = camera.target.as_ref().map(|target| target.get());
        match &target {
            Some(Ok(image)) if image.texels().is_none() => {
                canvas.list.push_target(image, Some(Color::TRANSPARENT))
            }
            Some(Ok(_)) => {
                return footlight_formats::warn_once(
                    "a camera draws nothing, since its target is not an `Image::target`",
                );
            }
            Some(Err(_)) => return,
            None => {}
        }
        if camera.effects.is_empty() && camera_view.enlargement == 1.0 {
            camera
                .background
                .inspect(|&color| canvas.list.fill(camera_view.viewport.into(), color));
            self.draw_scene(canvas, camera_view.projection(), camera.layers);
        } else {
            // Effects see the colour behind the scene, if nothing else is there.
            let lowest = target.is_none()
                && !self.covered.overlaps(camera_view.viewport.into())
                && !has_3d(canvas.list);
            let ground = camera.background.or(lowest.then(|| canvas.list.clear_color()));
            self.draw_through_pictures(
                canvas,
                camera,
                camera_view,
                ground.unwrap_or(Color::TRANSPARENT),
            );
        }
        match target {
            Some(_) => canvas.list.pop_target(),
            None if self.covered == Rect::default() => self.covered = camera_view.viewport.into(),
            None => self.covered = self.covered.union(camera_view.viewport.into()),
        }
    }

    /// Draws the scene into a picture, and that through each effect, and at last into the viewport.
    fn draw_through_pictures(
        &mut self,
        canvas: &mut Canvas<'_>,
        camera: &Camera,
        camera_view: CameraView,
        ground: Color,
    ) {
        let mut picture = self.picture(camera_view.own.viewport().size());
        canvas.list.push_target(&picture, Some(ground));
        self.draw_scene(canvas, camera_view.own, camera.layers);
        canvas.list.pop_target();

        let (time, list) = (canvas.seconds(), &mut *canvas.list);
        let Tools { images, .. } = canvas.caches.get();
        let whole = Region::whole(picture.size());
        let mut style_of = |list: &mut DrawList, index: usize| {
            // Where an effect cannot run the picture must still get through.
            let effect =
                camera.effects.get(index).map(|effect| effect.clone().fallback(Default::default()));
            Style::default().shading(effect.and_then(|effect| effect.add_to(list, images, time)))
        };
        let last = camera.effects.len().saturating_sub(1);
        for index in 0..last {
            let next = self.picture(picture.size());
            list.push_target(&next, Some(Color::TRANSPARENT));
            let (style, image) = (style_of(list, index), list.image(&picture));
            list.add_quads(style, [Quad::new(whole.into(), image, whole)]);
            list.pop_target();
            picture = next;
        }
        let min = Rect::from(camera_view.viewport).min;
        let place = Rect { min, max: min + picture.size().as_vec2() * camera_view.enlargement };
        let (style, image) = (style_of(list, last), list.image(&picture));
        list.add_quads(style.clip(camera_view.viewport), [Quad::new(place, image, whole)]);
    }

    /// A target of `size` that nothing else in this frame uses.
    fn picture(&mut self, size: UVec2) -> Image {
        let (index, size) = (self.pictures_used, size.max(UVec2::ONE));
        self.pictures_used += 1;
        if self.pictures.get(index).is_none_or(|picture| picture.size() != size) {
            self.pictures.truncate(index);
            self.pictures.push(Image::target(size));
        }
        self.pictures[index].clone()
    }

    fn draw_overlays(&mut self, canvas: &mut Canvas<'_>, projection: Projection) {
        let scene = canvas.scene;
        self.spans.build_overlays(scene, &projection, &mut self.overlaid);
        if !self.overlaid.is_empty() {
            self.rounds += 1;
            let pen = Pen::new(canvas, projection, self.rounds);
            let round = Round {
                scene,
                pen,
                spans: &self.spans,
                sight: &mut self.sight,
                layers: Layers::ALL,
            };
            let mut overlays = OverlayRound { round, nodes: &self.overlaid };
            drawables().for_each(|role| (role.draw_overlaid)(&mut overlays));
            overlays.round.draw_inlaid(&self.inlaid, true);
            overlays.round.pen.finish();
        }
    }

    fn draw_scene(&mut self, canvas: &mut Canvas<'_>, projection: Projection, layers: Layers) {
        let (scene, state) = (canvas.scene, canvas.state);
        self.rounds += 1;
        self.spans.build(scene, &projection);
        self.sight.begin_camera(&projection, &self.spans);
        self.zooms.resize(self.zooms.len().max(self.rounds), Zoom::default());
        let mut pen = Pen::new(canvas, projection, self.rounds);
        pen.is_zooming = self.zooms[self.rounds - 1].goes_on(projection.scale(), pen.time.tick);
        let mut round = Round { scene, pen, spans: &self.spans, sight: &mut self.sight, layers };
        drawables().for_each(|role| (role.draw)(&mut round));
        round.draw_inlaid(&self.inlaid, false);
        state.get::<DebugShapes>().inspect(|shapes| shapes.draw(&mut round.pen));
        round.pen.finish();
    }
}

pub(crate) struct Round<'a> {
    scene: Interpolated<'a>,
    pen: Pen<'a>,
    spans: &'a Spans,
    sight: &'a mut Sight,
    layers: Layers,
}

impl Round<'_> {
    /// Draws those of `inlaid` that are under overlays, or the others.
    fn draw_inlaid(&mut self, inlaid: &[Inlaid], overlaid: bool) {
        let Self { scene, pen, spans, layers, .. } = self;
        for picture in inlaid {
            let Some(at) = scene.drawn(picture.node) else { continue };
            // The spans of the overlays' round know nothing of other nodes, which so count as plain.
            let (span, _) = spans.find(at.order);
            if span.overlay.is_some() == overlaid && pen.enter(span, scene, *layers) {
                pen.ink.depth = Depth::new(at.transform.z, spans.sorting.order(&at));
                picture.draw(pen, &at.transform);
            }
            pen.leave();
        }
    }
}

impl Round<'_> {
    pub fn draw<D: Drawable>(&mut self) {
        let Self { scene, pen, spans, sight, layers } = self;
        let near = sight.look::<D>(*scene, pen);
        let plain = spans.is_plain() && layers.0 & 1 != 0;
        // Those of one span are drawn together.
        let mut waiting = emptied(std::mem::take(&mut pen.caches.get::<Waiting<D>>().0));
        let flush = |waiting: &mut Vec<_>, pen: &mut Pen<'_>| {
            D::draw_clusters(waiting, &spans.sorting, pen);
            waiting.clear();
        };
        // What is thinly spread has just been fetched into the cache, and would not be there for long.
        let take =
            |cluster, waiting: &mut Vec<_>, pen: &mut Pen<'_>| match Cluster::<D>::len(&cluster) {
                ..8 if waiting.is_empty() => D::draw_clusters(&mut [cluster], &spans.sorting, pen),
                _ => waiting.push(cluster),
            };
        let (mut orders, mut shown) = (0..0, false);
        near.for_each_cluster(|mut cluster| {
            if plain {
                return take(cluster, &mut waiting, pen);
            }
            while let Some(order) = cluster.next_order() {
                if !orders.contains(&order) {
                    flush(&mut waiting, pen);
                    let span;
                    (span, orders) = spans.find(order);
                    shown = span.overlay.is_none() && pen.enter(span, scene, *layers);
                }
                let run = cluster.split_off(orders.clone());
                if shown {
                    take(run, &mut waiting, pen);
                }
            }
        });
        flush(&mut waiting, pen);
        pen.caches.get::<Waiting<D>>().0 = emptied(waiting);
        if !plain {
            pen.leave();
        }
    }
}

/// An empty list, which is kept for its memory.
struct Waiting<D: 'static>(Vec<Cluster<'static, D>>);

impl<D> Default for Waiting<D> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The memory of `list`, for clusters that borrow another frame. Collecting uses it again.
fn emptied<'a, D>(mut list: Vec<Cluster<'_, D>>) -> Vec<Cluster<'a, D>> {
    list.clear();
    list.into_iter().map(|_| unreachable!("it is empty")).collect()
}

pub(crate) struct OverlayRound<'a> {
    round: Round<'a>,
    nodes: &'a [Drawn],
}

impl OverlayRound<'_> {
    pub fn draw<D: Drawable>(&mut self) {
        let Round { scene, pen, spans, layers, .. } = &mut self.round;
        for at in self.nodes {
            let Some(drawable) = scene.get::<D>(at.node) else { continue };
            let (span, _) = spans.find(at.order);
            if pen.enter(span, scene, *layers) {
                pen.draw_node(drawable, &at.transform, spans.sorting.order(at));
            }
        }
    }
}

/// Whether a 3D picture has been drawn on the frame itself.
fn has_3d(list: &DrawList) -> bool {
    let passes = list.passes().iter().filter(|pass| pass.target.is_none());
    let mut batches = passes.flat_map(|pass| &list.batches()[pass.batches.clone()]);
    !list.passes3().is_empty() && batches.any(|batch| matches!(batch.geometry, Geometry::Pass3(_)))
}

/// Blacks out all that is outside `viewport`.
fn draw_bars(list: &mut DrawList, viewport: Region) {
    let (Rect { min, max }, size) = (viewport.into(), list.size().as_vec2());
    let bars = [
        Rect::new(0.0, 0.0, size.x, min.y),
        Rect::new(0.0, max.y, size.x, size.y - max.y),
        Rect::new(0.0, 0.0, min.x, size.y),
        Rect::new(max.x, 0.0, size.x - max.x, size.y),
    ];
    for bar in bars.into_iter().filter(|bar| bar.size().min_element() > 0.0) {
        list.fill(bar, Color::BLACK);
    }
}
