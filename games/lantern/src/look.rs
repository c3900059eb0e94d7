//! The palette, lettering and icons that every screen shares.

use footlight::prelude::*;

/// The virtual resolution.
pub const VIEW: Vec2 = vec2(320.0, 180.0);

pub const INK: Color = Color::hex(0x14122b);
pub const INDIGO: Color = Color::hex(0x3b406e);
pub const MIST: Color = Color::hex(0xa9aed2);
pub const MOON: Color = Color::hex(0xeceaf5);
pub const CRIMSON: Color = Color::hex(0xc8434c);
pub const AMBER: Color = Color::hex(0xfcbf54);
pub const CREAM: Color = Color::hex(0xfff1bd);

/// The way from one place to another.
pub const FADE: Fade = Fade::new(0.5).through(INK);

/// The cells of `items.png`.
pub const EMBER: Region = Region::cell(0, 0, 16, 16);
pub const HEART: Region = Region::cell(0, 1, 16, 16);
pub const LOST_HEART: Region = Region::cell(1, 1, 16, 16);
pub const CURSOR: Region = Region::cell(2, 1, 16, 16);

pub fn item(cx: &mut Context, cell: Region) -> Sprite {
    Sprite::new(cx.assets.load("items.png")).region(cell)
}

pub fn sheet(cx: &mut Context, name: &str) -> Handle<Sheet> {
    cx.assets.load(&format!("sprites/{name}.json"))
}

/// Words in the game's pixel font.
pub fn text(cx: &mut Context, words: impl Into<String>, color: Color) -> Text {
    Text::new(words).font(cx.assets.load("pixel.ttf")).size(8.0).color(color)
}

/// Spawns `text` with a drop shadow, which keeps it readable over any ground.
pub fn label(cx: &mut Context, node: Node, text: Text) -> NodeId {
    let shadow = text.clone().color(INK);
    let label = cx.scene.spawn(node, text);
    cx.scene.spawn(Node::new("shadow").child_of(label).at(0.0, 1.0).z(-0.5), shadow);
    label
}

/// Changes what a [`label`] says.
pub fn relabel(scene: &mut Scene, label: NodeId, words: &str) {
    for node in [Some(label), scene.find_child(label, "shadow")].into_iter().flatten() {
        if let Some(text) = scene.get_mut::<Text>(node) {
            words.clone_into(&mut text.text);
        }
    }
}

/// Spawns a framed box of `size`, centred across the view, from `top` down.
pub fn panel(cx: &mut Context, top: f32, size: Vec2) {
    let frame = Rectangle::new(size.x + 2.0, size.y + 2.0, INDIGO);
    let frame =
        cx.scene.spawn(Node::new("panel").at(VIEW.x / 2.0, top + size.y / 2.0).z(-1.0), frame);
    cx.scene.spawn(Node::new("fill").child_of(frame), Rectangle::new(size.x, size.y, INK));
}
