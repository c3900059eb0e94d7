//! Endless backgrounds that scroll past at different rates, and a wall of repeated bricks.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    camera: NodeId,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0xf6b48f);
        let bands = [
            ("clouds", 16.0, 0xffe3c9, 0.1),
            ("hills", 50.0, 0xd98a8a, 0.2),
            ("hills", 76.0, 0x9c6486, 0.45),
            ("hills", 104.0, 0x5d456f, 0.7),
        ];
        for (name, y, color, rate) in bands {
            let band = TiledSprite::new(cx.assets.load(&format!("maps/{name}.png"))).endless_x();
            let band = band.anchor(0.0, 0.0).tint(Color::hex(color));
            cx.scene.spawn(Node::new(name).at(y * 3.0, y), (band, Parallax::new(rate, 1.0)));
        }
        let tiles = TiledSprite::new(cx.assets.load("maps/tiles.png"));
        let [grass, bricks] = [0, 1].map(|row| tiles.clone().region(Region::cell(0, row, 16, 16)));
        cx.scene.spawn(Node::new("grass").at(0.0, 172.0), grass.endless_x());
        cx.scene
            .spawn(Node::new("wall").at(300.0, 164.0), bricks.size(71.0, 39.0).anchor(0.5, 1.0));
        self.camera = cx.scene.spawn(Node::new("camera").at(160.0, 90.0), Camera::new());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(camera) = cx.scene.get_mut::<Transform>(self.camera) {
            camera.position.x += 50.0 * cx.time.dt;
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Scrolling").resolution(320, 180, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
