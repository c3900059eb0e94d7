//! The view that draws a scene's 2D components.

use crate::images::Images;
use crate::queue::{Depth, Queue};
use crate::text::Typesetter;
use crate::{Project, Projection, Rectangle, Sprite, Text, TileMap};
use footlight_core::{Canvas, View};
use footlight_draw::{Blend, Color, DrawList, Filter, Rect, Region, Style};
use footlight_scene::WorldTransform;

/// Draws each visible [`TileMap`], [`Rectangle`], [`Sprite`] and [`Text`], by z and then in tree
/// order. On one node they are drawn in the order listed. `footlight::game!` adds this view.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct View2d;

impl View for View2d {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (scene, depth) = (canvas.scene, canvas.depth);
        if depth == 0 {
            canvas.caches.get::<Tools>().typesetter.next_frame();
            let viewport = canvas.projection().viewport();
            draw_bars(canvas.list, viewport);
        }
        let mut pen = Pen::new(canvas, depth + 1);
        scene.for_each_visible(|map, at| pen.tile_map(map, &at.transform, at.order));
        scene.for_each_visible(|rectangle, at| pen.rectangle(rectangle, &at.transform, at.order));
        scene.for_each_visible(|sprite, at| pen.sprite(sprite, &at.transform, at.order));
        scene.for_each_visible(|text, at| pen.text(text, &at.transform, at.order));
        pen.finish();
    }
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

/// What the view and direct drawing share.
#[derive(Default)]
struct Tools {
    images: Images,
    typesetter: Typesetter,
    /// The first is for direct drawing, and then each screen has one, from the lowest.
    queues: Vec<Queue>,
}

/// One round of drawing for one screen.
pub(crate) struct Pen<'a> {
    list: &'a mut DrawList,
    images: &'a mut Images,
    typesetter: &'a mut Typesetter,
    queue: &'a mut Queue,
    projection: Projection,
}

impl<'a> Pen<'a> {
    pub fn direct(canvas: &'a mut Canvas<'_>) -> Self {
        Self::new(canvas, 0)
    }

    fn new(canvas: &'a mut Canvas<'_>, queue: usize) -> Self {
        let projection = canvas.projection();
        let Tools { images, typesetter, queues } = canvas.caches.get();
        images.forget();
        queues.resize_with(queues.len().max(queue + 1), Queue::default);
        let queue = &mut queues[queue];
        queue.view = projection.viewport().into();
        Self { list: canvas.list, images, typesetter, queue, projection }
    }

    #[inline(always)]
    pub fn sprite(&mut self, sprite: &Sprite, world: &WorldTransform, order: u32) {
        let image = self.images.get(&sprite.image, self.list);
        if let Some(quad) = sprite.quad(image, &self.projection, world) {
            self.queue.push(
                self.list,
                quad,
                (sprite.filter, sprite.blend),
                Depth::new(world.z, order),
            );
        }
    }

    #[inline]
    pub fn rectangle(&mut self, rectangle: &Rectangle, world: &WorldTransform, order: u32) {
        let quad = rectangle.quad(&self.projection, world);
        self.queue.push(
            self.list,
            quad,
            (Filter::Nearest, rectangle.blend),
            Depth::new(world.z, order),
        );
    }

    pub fn text(&mut self, text: &Text, world: &WorldTransform, order: u32) {
        let (placed, depth) = (self.projection.place(world, true), Depth::new(world.z, order));
        self.typesetter.draw(text, placed, self.queue.view, self.list, |list, quad, filter| {
            self.queue.push(list, quad, (filter, Blend::Normal), depth);
        });
    }

    fn tile_map(&mut self, map: &TileMap, world: &WorldTransform, order: u32) {
        let placed = self.projection.place(world, map.filter == Filter::Nearest);
        let (look, depth) = ((map.filter, Blend::Normal), Depth::new(world.z, order));
        map.draw(placed, self.queue.view, self.images, self.list, |list, quad| {
            self.queue.push(list, quad, look, depth)
        });
    }

    pub fn finish(self) {
        let viewport = self.projection.viewport();
        let whole = viewport == Region::whole(self.list.size());
        self.queue.flush(
            self.list,
            if whole { Style::default() } else { Style::default().clip(viewport) },
        );
    }
}
