//! The view that draws a scene's 2D components.

use crate::Project;
use crate::drawable::{Draw, Visitor, drawables};
use crate::pen::{Pen, Tools};
use footlight_core::{Canvas, View};
use footlight_draw::{Color, DrawList, Rect, Region};
use footlight_scene::Interpolated;

/// Draws each visible [`Drawable`](crate::Drawable), by z and then in tree order.
/// `footlight::game!` adds this view.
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
        let mut round = Round { scene, pen: Pen::new(canvas, depth + 1) };
        drawables(&mut round);
        round.pen.finish();
    }
}

struct Round<'a> {
    scene: Interpolated<'a>,
    pen: Pen<'a>,
}

impl Visitor for Round<'_> {
    fn visit<D: Draw>(&mut self) {
        let pen = &mut self.pen;
        self.scene.for_each_visible(|drawable: &D, at| pen.draw(drawable, &at.transform, at.order));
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
