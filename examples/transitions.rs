//! The three stock transitions and one of a game's own, in turn.

use footlight::Transition;
use footlight::draw::{DrawList, Quad, Style, Vertex};
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    page: usize,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let (name, color) =
            [("Iris", 0x29366f), ("Fade", 0xb13e53), ("Slide", 0x257179), ("Cross-fade", 0x5d275d)]
                [self.page % 4];
        let page = cx.scene.spawn(
            Node::new("page").at(320.0, 180.0),
            Rectangle::new(640.0, 360.0, Color::hex(color)),
        );
        cx.scene
            .spawn(Node::new("name").child_of(page), Text::new(format!("Next: {name}")).size(64.0));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.time.elapsed() >= 1.5 {
            let screens = match self.page % 4 {
                0 => cx.screens.transition(Iris),
                1 => cx.screens.transition(Fade::new(0.8)),
                2 => cx.screens.transition(Slide::left(0.8)),
                _ => cx.screens.transition(CrossFade::new(0.8)),
            };
            screens.replace(Self { page: self.page + 1 });
        }
        Ok(())
    }
}

/// The new picture opens out from the middle.
struct Iris;

impl Transition for Iris {
    fn seconds(&self) -> f32 {
        0.8
    }

    fn draw(&self, list: &mut DrawList, old: Quad, new: Quad, progress: f32) {
        let middle = new.bounds().center();
        let vertex = |position| Vertex { position, texel: position, color: Color::WHITE };
        let rim = |step: u8| {
            vertex(
                middle
                    + Vec2::from_angle(f32::from(step % 60) * 6_f32.to_radians())
                        * middle.length()
                        * progress,
            )
        };
        list.add_quads(Style::default(), [old]);
        list.add_triangles(
            Style::default(),
            new.image,
            (0..60).map(|step| [vertex(middle), rim(step), rim(step + 1)]),
        );
    }
}

pub fn game() -> Game {
    footlight::game!("Transitions").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
