//! Every widget, in the default theme. Try the mouse, the keys, a gamepad and a finger.

use footlight::Pixels;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    dialog: NodeId,
}

fn add(
    cx: &mut Context,
    parent: NodeId,
    tag: &'static str,
    parts: impl footlight::Bundle,
) -> NodeId {
    cx.scene.spawn(Node::new(tag).child_of(parent), parts)
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let screen = cx.scene.spawn(
            Node::new("screen"),
            (Panel, Class("screen"), Layout::row().fill().justify(Arrange::Center)),
        );
        let card = |width| (Panel, Layout::column().size(em(width), em(22.0)));

        let left = add(cx, screen, "controls", card(21.0));
        add(cx, left, "heading", (Label::new("Expedition"), Class("heading")));
        add(cx, left, "hint", (Label::new("Pack for the journey, and set out."), Class("caption")));
        add(cx, left, "name", TextField::new("").placeholder("Name your guide").limit(40));
        add(cx, left, "lamp", (Toggle::new("Lamp", true), Tooltip::new("Moths will follow you")));
        add(cx, left, "oil", Slider::new("Oil", 0.65));
        add(cx, left, "route", Choice::new("Route", ["Coast", "Forest", "High pass"]).selected(1));
        let load = add(cx, left, "load", Layout::row().grow(1.0).padding((em(0.6), 0.0)));
        add(cx, load, "caption", Label::new("Load"));
        add(cx, load, "weight", (Progress::new(0.65), Layout::new().grow(1.0)));
        let buttons = add(cx, left, "buttons", Layout::grid(3));
        add(cx, buttons, "go", (Button::new("Set out"), Class("primary")));
        add(cx, buttons, "rest", Button::new("Rest"));
        let ferry = add(cx, buttons, "ferry", Button::new("Ferry"));
        cx.scene.set_enabled(ferry, false);

        let right = add(cx, screen, "pages", card(20.0));
        let tabs = add(
            cx,
            right,
            "tabs",
            (Tabs::new(["Stones", "Grid", "Notes"]), Layout::new().grow(1.0)),
        );
        add(cx, tabs, "stones", List::new(10_000, stone_row));
        add(cx, tabs, "grid", List::new(200, stone).columns(5).row_height(em(3.0)));
        let notes = add(cx, tabs, "notes", Scroll);
        for day in 1..=12 {
            let note =
                format!("Day {day}. The path climbs on through the pines, and the lamp burns low.");
            add(cx, notes, "note", Label::new(note));
        }
        cx.ui().focus("oil");
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(oil) = cx.ui().changed::<Slider>("oil").map(|slider| slider.value)
            && let Some(weight) = cx.ui().get::<Progress>("weight")
        {
            weight.value = oil;
        }
        if cx.ui().clicked("go") {
            self.dialog = cx.scene.spawn(Node::new("dialog"), Modal);
            add(cx, self.dialog, "news", Label::new("The gate opens at dawn."));
            add(cx, self.dialog, "close", Button::new("Very well"));
        }
        if cx.ui().clicked("close") || cx.ui().cancelled() {
            cx.scene.despawn(self.dialog);
        }
        Ok(())
    }
}

fn stone(cx: &mut Context, row: NodeId, index: usize) {
    let hue = [0xff8585, 0xffc061, 0x7be0b0, 0x7ab8ff, 0xc79bff][index * 7 % 11 % 5];
    let gem = Pixels::from_fn(14, 14, |x, y| match (2 * x).abs_diff(13) + (2 * y).abs_diff(13) {
        15.. => Color::TRANSPARENT,
        _ => Color::hex(hue).lerp(Color::BLACK, (x / 7 + y / 7) as f32 * 0.18),
    });
    let sprite = Sprite::new(Handle::new("gem", Image::new(gem)));
    add(cx, row, "icon", Picture::new(sprite));
}

fn stone_row(cx: &mut Context, row: NodeId, index: usize) {
    stone(cx, row, index);
    add(cx, row, "name", (Label::new(format!("Stone {}", index + 1)), Layout::new().grow(1.0)));
    add(cx, row, "weight", (Label::new(format!("{} g", 20 + index * 37 % 180)), Class("caption")));
}

pub fn game() -> Game {
    footlight::game!("Widgets").resolution(640, 360, Fit::Expand)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
