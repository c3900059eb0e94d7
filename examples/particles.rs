//! Snow, a fire and a fountain. A click sets off a firework.

use footlight::Pixels;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x1b2034);
        let fade = |x, y| 1.0 - (uvec2(x, y).as_vec2() - 15.5).length() / 16.0;
        let glow = Pixels::from_fn(32, 32, |x, y| Color::WHITE.with_alpha(fade(x, y)));
        let glow = Handle::new("glow", Image::new(glow));

        let snow = Particles::stream(40.0)
            .area(Area::Rect(700.0, 0.0))
            .aim(1.7, 0.4)
            .life(12.0..12.0)
            .speed(30.0..55.0);
        cx.scene.spawn(
            Node::new("snow").at(340.0, -5.0),
            snow.spin(-2.0..2.0).sizes([3.0, 1.5]).warm(),
        );

        let fire = Particles::stream(220.0)
            .area(Area::Circle(22.0))
            .speed(0.0..20.0)
            .life(0.5..1.2)
            .gravity(0.0, -230.0)
            .colors([Color::hex(0x805020), Color::hex(0x802808), Color::rgba(64, 0, 0, 0)])
            .sizes([44.0, 30.0, 8.0]);
        let fire = fire.image(glow).filter(Filter::Linear).blend(Blend::Add);
        cx.scene.spawn(Node::new("fire").at(150.0, 300.0), fire.warm());

        let water = Particles::stream(2500.0)
            .aim(-1.57, 0.45)
            .speed(230.0..330.0)
            .life(1.3..1.7)
            .gravity(0.0, 400.0);
        let water = water.colors([Color::WHITE, Color::hex(0x41a6f6), Color::rgba(59, 93, 201, 0)]);
        cx.scene.spawn(Node::new("fountain").at(470.0, 320.0), water.warm());
        firework(cx, vec2(310.0, 100.0));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(MouseButton::Left) {
            firework(cx, cx.projection().to_world(cx.input.pointer()));
        }
        Ok(())
    }
}

fn firework(cx: &mut Context, position: Vec2) {
    let colors = [Color::WHITE, Color::hex(0xa7f070), Color::rgba(56, 183, 100, 0)];
    let sparks =
        Particles::burst(400).speed(120.0..260.0).drag(3.0).gravity(0.0, 60.0).life(0.8..1.5);
    cx.scene
        .spawn(Node::new("firework").position(position), sparks.colors(colors).sizes([3.0, 2.0]));
}

pub fn game() -> Game {
    footlight::game!("Particles").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo)
}
