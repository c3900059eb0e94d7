//! The first thing that is seen.

use crate::{Loading, look};
use footlight::prelude::*;

const SECONDS: f32 = 2.0;
const FADE: f32 = 0.4;

/// The engine's emblem, for two seconds or until anything is pressed.
#[derive(Clone, Debug)]
pub struct Splash;

impl Screen for Splash {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("emblem").at(160.0, 78.0),
            Sprite::new(cx.assets.load("footlight.png")),
        );
        cx.audio().play("sound/splash.ogg").detached();
        let credit = look::text(cx, "made with Footlight", look::MIST);
        cx.scene.spawn(Node::new("credit").at(160.0, 108.0), credit);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.time.elapsed() >= SECONDS || cx.input.any_pressed() {
            cx.screens.replace(Loading::default());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let from_an_end = canvas.time.elapsed().min(SECONDS - canvas.time.elapsed());
        let veil = Rectangle::new(
            look::VIEW.x,
            look::VIEW.y,
            look::INK.with_alpha(1.0 - from_an_end / FADE),
        );
        canvas.paint(&veil, Transform::at(look::VIEW / 2.0));
    }
}
