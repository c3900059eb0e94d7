//! `world`: a camera that flies over still sprites, which lie at random and so in no order of place.

use crate::bodies::{AREA, Numbers, RADIUS};
use crate::sprites::disc;
use crate::verify;
use footlight::prelude::*;
use std::cell::Cell;

/// About how many sprites are in view, however many there are.
const IN_VIEW: f32 = 2000.0;
/// Pixels a tick.
const SPEED: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct World {
    pub count: usize,
    pub camera: NodeId,
    /// The quads of the last frame, and what it showed.
    pub drawn: Cell<(usize, Rect)>,
}

impl World {
    fn size(&self) -> Vec2 {
        (AREA + 2.0 * RADIUS) * (self.count as f32 / IN_VIEW).sqrt()
    }
}

impl Screen for World {
    fn init(&mut self, cx: &mut Context) -> Result {
        let (sprite, size, mut numbers) = (Sprite::new(disc(0)), self.size() / 2.0, Numbers::START);
        for _ in 0..self.count {
            let place = vec2(numbers.between(-size.x, size.x), numbers.between(-size.y, size.y));
            let node = Node::default().position(place.round()).z(numbers.between(0.0, 100.0));
            cx.scene.spawn(node, sprite.clone());
        }
        self.camera = cx.scene.spawn(Node::new("camera"), Camera::new());
        Ok(())
    }

    /// Flies in the widest circle that stays over the sprites.
    fn update(&mut self, cx: &mut Context) -> Result {
        let radius = ((self.size() - AREA).min_element() / 2.0).max(SPEED);
        let place = Vec2::from_angle(cx.time.tick as f32 * SPEED / radius) * radius;
        cx.scene.get_mut::<Transform>(self.camera).into_iter().for_each(|at| at.position = place);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set((canvas.list.quads().len(), canvas.projection().visible()));
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let (drawn, view) = self.drawn.get();
        let places = cx.scene.read::<&Transform>().with::<Sprite>();
        let boxes = places.map(|at| Rect::centered(at.position, Vec2::splat(2.0 * RADIUS)));
        let in_view = boxes.filter(|bounds| bounds.overlaps(view)).count();
        verify(drawn == in_view && drawn > 0, "the sprites that were drawn are not those in view")
    }
}
