//! A custom cursor that Space hides and grabs, with the mouse's relative motion steering a marker.

use footlight::Pixels;
use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    marker: NodeId,
    crosshair: Cursor,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let cross = Pixels::from_fn(15, 15, |x, y| {
            if x == 7 || y == 7 { Color::YELLOW } else { Color::TRANSPARENT }
        });
        self.crosshair = Cursor::Image(Handle::new("crosshair", Image::new(cross)), uvec2(7, 7));
        cx.window.cursor = self.crosshair.clone();
        cx.scene.spawn(
            Node::new("help").at(320.0, 30.0),
            Text::new("Space grabs the mouse, and lets it go"),
        );
        self.marker = cx
            .scene
            .spawn(Node::new("marker").at(320.0, 180.0), Rectangle::new(8.0, 8.0, Color::RED));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            cx.window.grab_cursor ^= true;
            cx.window.cursor =
                if cx.window.grab_cursor { Cursor::Hidden } else { self.crosshair.clone() };
        }
        if let Some(marker) =
            cx.scene.get_mut::<Transform>(self.marker).filter(|_| cx.window.grab_cursor)
        {
            marker.position += cx.input.motion();
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Cursor").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
