//! Parallax, y-sorting, inherited opacity, clipping and blending, under a camera that sways.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x9fd3e8);
        let sway = Tween::move_by(vec2(160.0, 0.0), 3.0).ease(Ease::InOutSine).yoyo().forever();
        cx.scene.spawn(Node::new("camera"), (Camera::new(), sway));
        for (rate, color, top) in [(0.2, 0x7fa8c9, -140.0), (0.5, 0x5b8c9e, -90.0)] {
            let peaks = (-8..=10).map(|i| vec2(i as f32 * 60.0, top + cx.rng.range(0.0..60.0)));
            let ridge = Shape::polygon(peaks.chain([vec2(600.0, 0.0), vec2(-480.0, 0.0)]));
            cx.scene.spawn(
                Node::new("ridge"),
                (ridge.fill(Color::hex(color)), Parallax::new(rate, 1.0)),
            );
        }
        cx.scene.spawn(
            Node::new("grass").at(80.0, 80.0),
            Rectangle::new(900.0, 200.0, Color::hex(0x6abe6a)),
        );

        let wood = cx.scene.spawn(Node::new("wood"), YSort);
        for _ in 0..45 {
            let place = vec2(cx.rng.range(-320.0..480.0), cx.rng.range(-10.0..175.0));
            let shadow =
                Shape::rect(Rect::new(-20.0, -5.0, 40.0, 10.0), 5.0).fill(Color::hex(0xa0b0c0));
            let tree = cx.scene.spawn(
                Node::new("tree").position(place).child_of(wood),
                shadow.blend(Blend::Multiply),
            );
            let crown = Shape::polygon([vec2(-18.0, -2.0), vec2(0.0, -60.0), vec2(18.0, -2.0)]);
            cx.scene.spawn(
                Node::new("crown").child_of(tree),
                crown.fill(Color::hex(0x257953)).stroke(1.5, Color::hex(0x12402f)),
            );
        }

        let (board, clip) = (
            Rectangle::new(220.0, 36.0, Color::hex(0x1b2034)),
            Clip(Rect::centered(Vec2::ZERO, vec2(220.0, 36.0))),
        );
        let sign = cx.scene.spawn(
            Node::new("sign").at(0.0, -150.0),
            (board, clip, Opacity(0.7), Parallax::new(0.0, 0.0)),
        );
        let news = Text::new("This line is clipped to its board, and fades with it");
        cx.scene.spawn(
            Node::new("news").at(110.0, 0.0).child_of(sign),
            (news, Tween::move_to(vec2(-110.0, 0.0), 4.0).yoyo().forever()),
        );
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Layering").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo)
}
