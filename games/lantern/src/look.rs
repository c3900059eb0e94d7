//! The colours, pictures and shorthands that every screen shares. The rest is in `ui/theme.ron`.

use footlight::prelude::*;

/// The middle of the virtual resolution.
pub const CENTER: Vec2 = vec2(160.0, 90.0);

pub const INK: Color = Color::hex(0x14122b);
pub const MOON: Color = Color::hex(0xeceaf5);
pub const MINT: Color = Color::hex(0x92cda0);
pub const WATER: Color = Color::hex(0x5f9be0);
pub const CRIMSON: Color = Color::hex(0xc8434c);
pub const AMBER: Color = Color::hex(0xfcbf54);
pub const CREAM: Color = Color::hex(0xfff1bd);

/// The way from one place to another.
pub const FADE: Fade = Fade::new(0.5).through(INK);

pub fn sheet(cx: &mut Context, name: &str) -> Handle<Sheet> {
    cx.assets.load(&format!("sprites/{name}.json"))
}

pub fn icon(cx: &mut Context, name: &str) -> Sprite {
    Sprite::named(sheet(cx, "icons"), name)
}

/// Spawns a picture that fills the view, behind all else.
pub fn scenery(cx: &mut Context, path: &str) {
    let picture = Sprite::new(cx.assets.load(path));
    cx.scene.spawn(Node::new("scenery").position(CENTER).z(-1.0), picture);
}

/// Sparks that fly apart and die.
pub fn sparks(count: u32) -> Particles {
    let sparks = Particles::burst(count).speed(30.0..90.0).drag(4.0).life(0.25..0.6);
    sparks.colors([CREAM, AMBER, CRIMSON]).sizes([2.0, 1.0])
}

/// Specks of light that drift about in `area`.
pub fn fireflies(rate: f32, area: Area) -> Particles {
    let colors = [AMBER.with_alpha(0.0), CREAM, AMBER, AMBER.with_alpha(0.0)];
    Particles::stream(rate).area(area).speed(2.0..8.0).life(2.0..4.0).colors(colors).sizes([1.0])
}

/// Makes an [`Animation`] flash red `times` times, each in 0.16 seconds.
pub fn blink(times: u32) -> Tween {
    let tint = |color| Tween::to(|it: &mut Animation| &mut it.sprite.tint, color, 0.08);
    tint(CRIMSON).then(tint(Color::WHITE)).repeat(times)
}

pub fn as_clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
