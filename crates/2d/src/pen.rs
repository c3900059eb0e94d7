//! What drawables draw with.

use crate::drawable::Drawable;
use crate::images::Images;
use crate::queue::{Lane, Look, Queue};
use crate::scratch::Scratch;
use crate::sorting::Depth;
use crate::spans::Span;
use crate::{Material, Projection};
use footlight_core::{Caches, Canvas, Time};
use footlight_draw::{Blend, Color, DrawList, Fallback, Filter, Quad, Rect, Region, Style, Vertex};
use footlight_scene::Layers;
use footlight_scene::{Scene, Transform, WorldTransform};

/// What the view and direct drawing share.
#[derive(Default)]
pub(crate) struct Tools {
    pub images: Images,
    pub caches: Caches,
    scratch: Scratch,
    /// The first is for direct drawing, and then each round of a frame has one.
    queues: Vec<Queue>,
}

/// What a [`Drawable`] draws with, for one camera. Most need only [`draw`](Self::draw). The fields can be borrowed apart.
pub struct Pen<'a> {
    /// The frame so far. Quads go through [`ink`](#structfield.ink), which sorts them.
    pub list: &'a mut DrawList,
    /// Finds images in the list.
    pub images: &'a mut Images,
    /// What drawables keep from frame to frame.
    pub caches: &'a mut Caches,
    /// The camera's, with the node's parallax.
    pub projection: Projection,
    /// Takes quads and triangles.
    pub ink: Ink<'a>,
    /// The simulation's clock.
    pub time: &'a Time,
    /// How far through the screen's last tick the frame is, from 0 to 1.
    pub alpha: f32,
    /// Whether the camera is in the middle of zooming, so that what is made for this size will not be used again.
    pub is_zooming: bool,
    pub(crate) scratch: &'a mut Scratch,
    seconds: f32,
    camera: Projection,
}

footlight_core::opaque_debug!(Pen<'_>);

/// Takes the quads and triangles of the node that is being drawn, and gives them its depth, clip and opacity.
pub struct Ink<'a> {
    queue: &'a mut Queue,
    pub(crate) depth: Depth,
    style: u32,
    opacity: u8,
}

footlight_core::opaque_debug!(Ink<'_>);

impl Ink<'_> {
    /// The part of the window outside which nothing shows.
    #[inline]
    pub fn view(&self) -> Rect {
        self.queue.view
    }

    /// Whether nothing above the node fades it.
    pub fn is_opaque(&self) -> bool {
        self.opacity == u8::MAX
    }

    /// Whether a material's shader colours what is drawn.
    pub(crate) fn is_shaded(&self) -> bool {
        self.queue.numbered_style(self.style).shading.is_some()
    }

    /// Draws `quad`, which is in the window's pixels, over the node's others.
    #[inline(always)]
    pub fn push(&mut self, list: &mut DrawList, quad: Quad, filter: Filter, blend: Blend) {
        let depth = self.depth;
        self.stroke(list, filter, blend, 1).push(quad, depth);
    }

    /// A quicker way than [`push`](Self::push) to draw up to `room` quads that look alike.
    #[inline(always)]
    pub(crate) fn stroke<'a>(
        &'a mut self,
        list: &'a mut DrawList,
        filter: Filter,
        blend: Blend,
        room: usize,
    ) -> Stroke<'a> {
        let lane = self.queue.lane(list, Look { filter, blend, style: self.style }, room);
        Stroke { lane, opacity: self.opacity }
    }

    /// Draws `triangles` over the node's quads.
    pub fn push_mesh(&mut self, triangles: &[[Vertex; 3]], blend: Blend) {
        let fade = |vertex: Vertex| Vertex { color: faded(vertex.color, self.opacity), ..vertex };
        let look = Look { filter: Filter::Nearest, blend, style: self.style };
        self.queue.push_mesh(triangles.iter().map(|triangle| triangle.map(fade)), look, self.depth);
    }
}

/// Takes a run of quads that have one filter and one blend mode.
pub(crate) struct Stroke<'a> {
    /// Takes quads as they are, with no regard to the opacity.
    pub lane: Lane<'a>,
    pub opacity: u8,
}

impl Stroke<'_> {
    #[inline(always)]
    pub fn push(&mut self, mut quad: Quad, depth: Depth) {
        if self.opacity != u8::MAX {
            quad.tint = faded(quad.tint, self.opacity);
        }
        self.lane.strip.push(quad, depth);
    }
}

#[inline]
pub(crate) fn faded(color: Color, opacity: u8) -> Color {
    Color { a: ((u32::from(color.a) * u32::from(opacity) + 127) / 255) as u8, ..color }
}

impl<'a> Pen<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas<'_>, projection: Projection, queue: usize) -> Self {
        let seconds = canvas.seconds();
        let Tools { images, scratch, caches, queues } = canvas.caches.get();
        images.forget();
        scratch.forget();
        queues.resize_with(queues.len().max(queue + 1), Queue::default);
        let ink =
            Ink { queue: &mut queues[queue], depth: Depth::default(), style: 0, opacity: u8::MAX };
        let (list, time, alpha) = (&mut *canvas.list, canvas.time, canvas.scene.alpha());
        let mut pen = Self {
            list,
            images,
            scratch,
            caches,
            projection,
            ink,
            time,
            alpha,
            is_zooming: false,
            seconds,
            camera: projection,
        };
        pen.restyle(None, Style::default());
        pen
    }

    /// Draws what follows as `span` says. Returns whether a camera that shows `layers` can see it.
    pub(crate) fn enter(&mut self, span: &Span, scene: &Scene, layers: Layers) -> bool {
        let material = span.material.and_then(|node| scene.get::<Material>(node));
        let time = self.seconds;
        let shading = material.and_then(|material| material.add_to(self.list, self.images, time));
        let hidden = shading.is_none() && material.is_some_and(|m| m.fallback == Fallback::Hidden);
        self.restyle(span.clip, Style::default().shading(shading));
        self.projection = span.projection(self.camera);
        self.ink.opacity = (span.opacity * 255.0 + 0.5) as u8;
        span.layers.0 & layers.0 != 0 && self.ink.opacity > 0 && !hidden
    }

    /// Draws what follows with no modifiers.
    pub(crate) fn leave(&mut self) {
        self.restyle(None, Style::default());
        (self.projection, self.ink.opacity) = (self.camera, u8::MAX);
    }

    /// Lets what `draw` draws show only inside `clip`.
    pub(crate) fn within(&mut self, clip: Region, draw: impl FnOnce(&mut Self)) {
        let (number, view) = (self.ink.style, self.ink.queue.view);
        let style = self.ink.queue.numbered_style(number);
        self.restyle(Some(style.clip.map_or(clip, |outer| outer.intersection(clip))), style);
        draw(self);
        (self.ink.style, self.ink.queue.view) = (number, view);
    }

    fn restyle(&mut self, clip: Option<Region>, style: Style) {
        let viewport = self.camera.viewport();
        let clip = clip.map_or(viewport, |clip| clip.intersection(viewport));
        let whole = clip == Region::whole(self.list.target_size());
        self.ink.style = self.ink.queue.add_style(if whole { style } else { style.clip(clip) });
        self.ink.queue.view = clip.into();
    }

    /// Draws `part` at `local` in the space of `world`, over what the node has drawn so far.
    #[inline]
    pub fn draw(&mut self, part: &impl Drawable, world: &WorldTransform, local: Transform) {
        part.draw(self, &world.then(&local.into()));
    }

    /// Draws `drawable` as that of a node which has this `order` in its tree.
    #[inline(always)]
    pub fn draw_node(&mut self, drawable: &impl Drawable, world: &WorldTransform, order: u32) {
        self.ink.depth = Depth::new(world.z, order);
        drawable.draw(self, world);
    }

    pub(crate) fn finish(self) {
        // Sheets would keep their images in memory.
        self.scratch.forget();
        self.ink.queue.flush(self.list);
    }
}
