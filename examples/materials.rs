//! A material on a node, and another over the whole picture. Edit their files while it runs.
//!
//! Shaders need `--renderer gpu`. On the CPU the card has its plain colour.

use footlight::Pixels;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x29366f);
        let television = Material::new(cx.assets.load("television.wgsl"));
        cx.scene.spawn(Node::new("camera"), Camera::new().effect(television));

        let plasma = Material::new(cx.assets.load("plasma.wgsl"))
            .color(0, Color::hex(0xb13e53))
            .color(1, Color::hex(0xffcd75));
        let card = Sprite::new(Handle::new(
            "card",
            Image::new(Pixels::new(360, 200, Color::hex(0xef7d57))),
        ));
        cx.scene.spawn(Node::new("card").rotation(-0.08), (card, plasma));
        cx.scene.spawn(Node::new("title"), Text::new("On air").size(64.0));
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Materials").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo)
}
