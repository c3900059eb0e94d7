//! Easing curves side by side, a tween of several stages, and a timer.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    timer: Timer,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x1b2034);
        self.timer = Timer::every(0.25);
        let eases = [
            Ease::Linear,
            Ease::InQuad,
            Ease::OutCubic,
            Ease::InOutSine,
            Ease::OutBack,
            Ease::OutElastic,
            Ease::OutBounce,
        ];
        for (row, ease) in eases.into_iter().enumerate() {
            let y = 45.0 + row as f32 * 45.0;
            cx.scene.spawn(
                Node::new("name").at(20.0, y),
                Text::new(format!("{ease:?}")).anchor(0.0, 0.5),
            );
            let cross = Tween::move_to(vec2(380.0, y), 1.5).ease(ease);
            let blush = Tween::to(
                |ball: &mut Shape| ball.fill.get_or_insert(Color::WHITE),
                Color::hex(0xef7d57),
                1.5,
            );
            let tween = cross.with(blush).then(Tween::wait(0.3)).yoyo().forever();
            cx.scene.spawn(
                Node::new("ball").at(140.0, y),
                (Shape::circle(12.0).fill(Color::hex(0x41a6f6)), tween),
            );
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if self.timer.tick(cx.time) {
            let pop = Tween::scale_to(Vec2::ONE, 0.2).ease(Ease::OutBack);
            let rise = Tween::move_by(vec2(0.0, -260.0), 0.8).with(Tween::fade_to(0.0, 0.8));
            let points = Text::new("+100").size(28.0).color(Color::hex(0xffcd75));
            cx.scene.spawn(
                Node::new("points").at(550.0, 310.0).scale(0.0, 0.0),
                (points, pop.then(rise).despawn()),
            );
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Tweens").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
