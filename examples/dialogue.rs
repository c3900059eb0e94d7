//! A conversation: a bitmap font, outlines, coloured spans, emoji, a typewriter that Space skips,
//! and a name tag that is measured to fit.

use footlight::prelude::*;

const NIGHT: Color = Color::hex(0x1d1b33);
const PANEL: Color = Color::hex(0x2f2c52);
const GOLD: Color = Color::hex(0xffd04a);
const MINT: Color = Color::hex(0x7fe0c0);

#[derive(Clone, Debug, Default)]
pub struct Demo {
    speech: NodeId,
}

impl Screen for Demo {
    fn assets(&self, group: &mut Group) {
        group.add::<Font>("gold.fnt").add::<Font>("emoji.otf");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = NIGHT;
        let title = Text::new("THE LAST INN").font(cx.assets.load("gold.fnt")).size(48.0);
        cx.scene.spawn(Node::new("title").at(320.0, 66.0), title.outline(6.0, Color::BLACK));
        let welcome = Text::new("Welcome · Добро пожаловать · أهلاً وسهلاً · ברוכים הבאים");
        cx.scene.spawn(Node::new("welcome").at(320.0, 128.0), welcome.color(Color::hex(0x9d98cc)));

        let panel = Rectangle::new(560.0, 130.0, PANEL).anchor(0.0, 0.0);
        let panel = cx.scene.spawn(Node::new("panel").at(40.0, 196.0), panel);
        let name = Text::new("The innkeeper").color(NIGHT);
        let size = name.measure()? + vec2(24.0, 8.0);
        let tag = Node::new("name").child_of(panel).at(20.0 + size.x / 2.0, 0.0);
        cx.scene.spawn(tag, (Rectangle::new(size.x, size.y, MINT), name));

        let speech = Text::new("A bed is ")
            .span("three stars", GOLD)
            .then(" ⭐⭐⭐, and the ")
            .span("moth soup", MINT)
            .then(" is made with ❤\u{fe0f}. Nobody has ever asked for it twice 😀")
            .fallback(cx.assets.load("emoji.otf"))
            .size(22.0)
            .outline(2.0, NIGHT)
            .wrap(520.0)
            .anchor(0.0, 0.0)
            .typewriter(30.0);
        self.speech = cx.scene.spawn(Node::new("speech").child_of(panel).at(20.0, 28.0), speech);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space)
            && let Some(speech) = cx.scene.get_mut::<Text>(self.speech)
        {
            if speech.is_typing() {
                speech.skip();
            } else {
                speech.set("Sleep well, and mind the lantern on the stairs.");
            }
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Dialogue").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
