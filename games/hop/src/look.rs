//! The colours, lettering and sprites that every screen shares.

use footlight::prelude::*;

/// The virtual resolution.
pub const VIEW: Vec2 = vec2(384.0, 216.0);
pub const FONT: &str = "pixel.ttf";

// From the palette of the art.
pub const INK: Color = Color::hex(0x1a1430);
pub const WHITE: Color = Color::hex(0xfffaf0);
pub const GOLD: Color = Color::hex(0xffc048);
pub const LILAC: Color = Color::hex(0xc8bce4);
pub const DUST: Color = Color::hex(0xf4d49c);
pub const GRASS: Color = Color::hex(0xacdc5c);
pub const SPARKLE: Color = Color::hex(0xffec90);
pub const RED: Color = Color::hex(0xe4504c);
pub const TEAL: Color = Color::hex(0x48c4b0);

/// Words in the pixel font, whose sizes are multiples of 8.
pub fn text(cx: &mut Context, words: impl Into<String>) -> Text {
    Text::new(words).font(cx.assets.load(FONT)).size(8.0).color(WHITE).outline(1.0, INK)
}

pub fn heading(cx: &mut Context, words: impl Into<String>) -> Text {
    text(cx, words).size(16.0).color(GOLD)
}

pub fn panel(cx: &mut Context, width: f32, height: f32) -> NineSlice {
    NineSlice::new(cx.assets.load("panel.png"), width, height).insets(8, 8, 8, 8)
}

/// A clip of `sheet` that stands on its node.
pub fn standing(cx: &mut Context, sheet: &str, clip: &str) -> Animation {
    let mut animation = Animation::new(cx.assets.load(sheet), clip);
    animation.sprite.anchor = vec2(0.5, 1.0);
    animation
}

/// One of the things that a level is furnished with.
pub fn thing(cx: &mut Context, clip: &str) -> Animation {
    standing(cx, "things.aseprite", clip)
}

/// The white rabbit for player 0, and the brown one for player 1.
pub fn rabbit(cx: &mut Context, player: usize, clip: &str) -> Animation {
    standing(cx, if player == 0 { "hero.aseprite" } else { "hero2.aseprite" }, clip)
}

pub fn confetti(count: u32, color: Color) -> Particles {
    Particles::burst(count)
        .aim(-90_f32.to_radians(), 1.6)
        .speed(70.0..190.0)
        .life(0.7..1.4)
        .gravity(0.0, 170.0)
        .drag(2.0)
        .spin(-9.0..9.0)
        .colors([color])
        .sizes([2.0, 3.0, 2.0, 0.0])
}
