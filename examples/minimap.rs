//! A custom view: it draws a dot in the corner for each node that has a `Blip`.

use footlight::View;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x1b2034);
        for index in 0..80 {
            let color = Color::hex([0xef7d57, 0xa7f070, 0x41a6f6][index % 3]);
            let place = vec2(cx.rng.range(-900.0..900.0), cx.rng.range(-550.0..550.0));
            cx.scene.spawn(
                Node::new("planet").position(place),
                (Shape::circle(cx.rng.range(10.0..36.0)).fill(color), Blip(color)),
            );
        }
        let tour = Tween::move_to(vec2(600.0, 300.0), 6.0).ease(Ease::InOutSine).yoyo().forever();
        cx.scene.spawn(Node::new("camera").at(-300.0, -100.0), (Camera::new(), tour));
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Blip(Color);

struct Minimap;

impl View for Minimap {
    fn draw(&mut self, canvas: &mut Canvas) {
        // The draw list is in the window's pixels.
        let projection = canvas.projection();
        let window = Rect::from(projection.viewport());
        let scale = window.size().x / 7200.0;
        let center = window.max - vec2(1050.0, 700.0) * scale;
        let on_map =
            |rect: Rect| Rect { min: center + rect.min * scale, max: center + rect.max * scale };

        canvas.list.fill(
            on_map(Rect::centered(Vec2::ZERO, vec2(1900.0, 1200.0))),
            Color::rgba(0, 0, 0, 220),
        );
        canvas.list.fill(on_map(projection.visible()), Color::WHITE.with_alpha(0.2));
        canvas.scene.for_each_visible(|Blip(color), at| {
            canvas
                .list
                .fill(on_map(Rect::centered(at.transform.position, Vec2::splat(34.0))), *color);
        });
    }
}

pub fn game() -> Game {
    footlight::game!("Minimap").resolution(640, 360, Fit::Letterbox).view(Minimap)
}

fn main() -> ExitCode {
    game().run(Demo)
}
