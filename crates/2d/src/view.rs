//! The view that draws a scene's 2D components.

use crate::images::Images;
use crate::queue::{Depth, Queue, Sorted};
use crate::text::Typesetter;
use crate::{Project, Projection, Rectangle, Sprite, Text, TileMap};
use footlight_core::{Canvas, View};
use footlight_draw::{Blend, Color, DrawList, Filter, Rect, Region, Style};
use footlight_scene::WorldTransform;

/// Draws each visible [`TileMap`], [`Rectangle`], [`Sprite`] and [`Text`], by z and then in tree
/// order. On one node they are drawn in the order listed. `footlight::game!` adds this view.
#[derive(Default)]
pub struct View2d {
    /// By the screen's depth.
    sorted: Vec<Sorted>,
}

impl View for View2d {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (scene, depth) = (canvas.scene, canvas.depth);
        if depth == 0 {
            canvas.caches.get::<Tools>().typesetter.next_frame();
            let viewport = canvas.projection().viewport();
            draw_bars(canvas.list, viewport);
        }
        if self.sorted.len() <= depth {
            self.sorted.resize_with(depth + 1, Sorted::default);
        }
        let mut pen = Pen::new(canvas);
        scene.for_each_visible(|map, at| pen.tile_map(map, &at.transform, at.order));
        scene.for_each_visible(|rectangle, at| pen.rectangle(rectangle, &at.transform, at.order));
        scene.for_each_visible(|sprite, at| pen.sprite(sprite, &at.transform, at.order));
        scene.for_each_visible(|text, at| pen.text(text, &at.transform, at.order));
        pen.finish(&mut self.sorted[depth]);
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
    queue: Queue,
    typesetter: Typesetter,
}

/// One round of drawing for one screen.
pub(crate) struct Pen<'a> {
    list: &'a mut DrawList,
    tools: &'a mut Tools,
    projection: Projection,
}

impl<'a> Pen<'a> {
    pub fn new(canvas: &'a mut Canvas<'_>) -> Self {
        let projection = canvas.projection();
        let tools = canvas.caches.get::<Tools>();
        tools.images.forget();
        tools.queue.view = projection.viewport().into();
        Self { list: canvas.list, tools, projection }
    }

    #[inline(always)]
    pub fn sprite(&mut self, sprite: &Sprite, world: &WorldTransform, order: u32) {
        let image = self.tools.images.get(&sprite.image, self.list);
        if let Some(quad) = sprite.quad(image, &self.projection, world) {
            self.tools.queue.push(quad, (sprite.filter, sprite.blend), Depth::new(world.z, order));
        }
    }

    #[inline]
    pub fn rectangle(&mut self, rectangle: &Rectangle, world: &WorldTransform, order: u32) {
        let quad = rectangle.quad(&self.projection, world);
        self.tools.queue.push(quad, (Filter::Nearest, rectangle.blend), Depth::new(world.z, order));
    }

    pub fn text(&mut self, text: &Text, world: &WorldTransform, order: u32) {
        let Tools { queue, typesetter, .. } = self.tools;
        let (placed, view, depth) =
            (self.projection.place(world, true), queue.view, Depth::new(world.z, order));
        typesetter.draw(text, placed, view, self.list, |quad, filter| {
            queue.push(quad, (filter, Blend::Normal), depth)
        });
    }

    fn tile_map(&mut self, map: &TileMap, world: &WorldTransform, order: u32) {
        let Tools { queue, images, .. } = self.tools;
        let placed = self.projection.place(world, map.filter == Filter::Nearest);
        let (view, look, depth) =
            (queue.view, (map.filter, Blend::Normal), Depth::new(world.z, order));
        map.draw(
            placed,
            view,
            |image| images.get(image, self.list),
            |quad| queue.push(quad, look, depth),
        );
    }

    pub fn finish(self, sorted: &mut Sorted) {
        let viewport = self.projection.viewport();
        let whole = viewport == Region::whole(self.list.size());
        let style = if whole { Style::default() } else { Style::default().clip(viewport) };
        self.tools.queue.flush(self.list, style, sorted);
    }
}
