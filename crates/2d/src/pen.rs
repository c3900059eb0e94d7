//! What drawables draw with.

use crate::drawable::Draw;
use crate::images::Images;
use crate::queue::{Depth, Queue};
use crate::text::Typesetter;
use crate::{Project, Projection};
use footlight_core::Canvas;
use footlight_draw::{Blend, DrawList, Filter, Quad, Rect, Region, Style};
use footlight_scene::WorldTransform;

/// What the view and direct drawing share.
#[derive(Default)]
pub(crate) struct Tools {
    images: Images,
    pub typesetter: Typesetter,
    /// The first is for direct drawing, and then each screen has one, from the lowest.
    queues: Vec<Queue>,
}

/// One round of drawing for one screen. The fields can be borrowed apart.
pub struct Pen<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) images: &'a mut Images,
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) projection: Projection,
    pub(crate) ink: Ink<'a>,
}

/// Takes the quads of the node that is being drawn.
pub(crate) struct Ink<'a> {
    queue: &'a mut Queue,
    depth: Depth,
}

impl Ink<'_> {
    /// The part of the window outside which nothing shows.
    #[inline]
    pub fn view(&self) -> Rect {
        self.queue.view
    }

    /// Draws `quad`, which is in the window's pixels, over the node's others.
    #[inline(always)]
    pub fn push(&mut self, list: &mut DrawList, quad: Quad, filter: Filter, blend: Blend) {
        self.queue.push(list, quad, (filter, blend), self.depth);
    }
}

impl<'a> Pen<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas<'_>, queue: usize) -> Self {
        let projection = canvas.projection();
        let Tools { images, typesetter, queues } = canvas.caches.get();
        images.forget();
        queues.resize_with(queues.len().max(queue + 1), Queue::default);
        let queue = &mut queues[queue];
        queue.view = projection.viewport().into();
        let ink = Ink { queue, depth: Depth::default() };
        Self { list: canvas.list, images, typesetter, projection, ink }
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self, drawable: &impl Draw, world: &WorldTransform, order: u32) {
        self.ink.depth = Depth::new(world.z, order);
        drawable.draw(self, world);
    }

    pub(crate) fn finish(self) {
        let viewport = self.projection.viewport();
        let whole = viewport == Region::whole(self.list.size());
        self.ink.queue.flush(
            self.list,
            if whole { Style::default() } else { Style::default().clip(viewport) },
        );
    }
}
