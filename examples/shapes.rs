//! Smooth shapes as nodes, drawn directly, and from a system. The one under the pointer grows.

use footlight::Path;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x1b2034);
        let (gold, coral, mint, sky) = (
            Color::hex(0xffcd75),
            Color::hex(0xef7d57),
            Color::hex(0xa7f070),
            Color::hex(0x41a6f6),
        );
        let star =
            (0..10).map(|i| Vec2::from_angle(i as f32 * 0.6283).perp() * [-55.0, -24.0][i % 2]);
        let zigzag = [vec2(-50.0, 30.0), vec2(-25.0, -30.0), vec2(0.0, 30.0), vec2(50.0, -10.0)];
        let heart = Path::new(vec2(0.0, 45.0))
            .cubic(vec2(-90.0, -15.0), vec2(-25.0, -75.0), vec2(0.0, -25.0))
            .cubic(vec2(25.0, -75.0), vec2(90.0, -15.0), vec2(0.0, 45.0))
            .close();
        let ring = |path: Path| path.arc(Vec2::ZERO, std::f32::consts::TAU).close();
        let washer = ring(ring(Path::new(vec2(45.0, 0.0))).jump(vec2(20.0, 0.0)));
        let shapes = [
            Shape::circle(45.0).fill(sky).stroke(4.0, Color::WHITE),
            Shape::polygon(star).fill(gold),
            Shape::rect(Rect::new(-55.0, -35.0, 110.0, 70.0), 16.0).stroke(6.0, mint),
            Shape::new(heart).fill(coral).round_stroke(3.0, Color::WHITE),
            Shape::line(zigzag).stroke(12.0, sky.with_alpha(0.6)),
            Shape::line(zigzag).round_stroke(12.0, mint.with_alpha(0.6)),
            Shape::new(washer).fill(gold.with_alpha(0.6)),
            Shape::new(Path::new(vec2(0.0, -42.0)).arc(Vec2::ZERO, 4.5)).round_stroke(10.0, coral),
        ];
        for (index, shape) in shapes.into_iter().enumerate() {
            let place = vec2((index % 4) as f32 * 150.0 + 95.0, (index / 4) as f32 * 150.0 + 90.0);
            cx.scene.spawn(Node::new("shape").position(place), shape);
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let hovered = cx.pick(cx.input.pointer());
        for (node, transform) in cx.scene.query::<(NodeId, &mut Transform)>() {
            transform.scale = transform
                .scale
                .lerp(Vec2::splat(if hovered == Some(node) { 1.2 } else { 1.0 }), 0.2);
        }
        cx.debug_shape(Shape::circle(58.0).stroke(0.5, Color::GREEN), vec2(95.0, 90.0));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let wave = (0..=150)
            .map(|x| x as f32 * 4.0)
            .map(|x| vec2(x, (x / 20.0 + canvas.time.elapsed() * 4.0).sin() * 10.0));
        canvas.paint(&Shape::line(wave), Transform::at(20.0, 330.0));
    }
}

pub fn game() -> Game {
    footlight::game!("Shapes").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo)
}
