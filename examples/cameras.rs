//! Two views of one world, and a third on a screen inside it. The arrows drive, and Space shakes.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    ship: NodeId,
    camera: NodeId,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let field = Rect::new(-300.0, -200.0, 600.0, 400.0);
        cx.scene.spawn(Node::new("field"), Rectangle::new(600.0, 400.0, Color::hex(0x29366f)));
        for _ in 0..60 {
            let node =
                Node::new("stone").at(cx.rng.range(-290.0..290.0), cx.rng.range(-190.0..190.0));
            cx.scene.spawn(node, Shape::circle(cx.rng.range(4.0..14.0)).fill(Color::hex(0x3b5dc9)));
        }
        let arrow = Shape::polygon([
            vec2(16.0, 0.0),
            vec2(-10.0, 11.0),
            vec2(-4.0, 0.0),
            vec2(-10.0, -11.0),
        ]);
        self.ship =
            cx.scene.spawn(Node::new("ship").rotation(-0.5), arrow.fill(Color::hex(0xffcd75)));

        let picture = Handle::new("overview", Image::target(uvec2(120, 80)));
        cx.scene.spawn(
            Node::new("overview"),
            Camera::new().zoom(0.2).target(picture.clone()).layers(Layers::only(0)),
        );
        let frame = Shape::rect(Rect::centered(Vec2::ZERO, vec2(122.0, 82.0)), 0.0)
            .stroke(2.0, Color::WHITE);
        cx.scene.spawn(
            Node::new("monitor").at(-60.0, -100.0),
            (Sprite::new(picture), frame, Layers::only(1)),
        );

        let smooth = Camera::new().viewport(Rect::new(0.0, 0.0, 0.497, 1.0)).bounds(field);
        self.camera = cx.scene.spawn(
            Node::new("left"),
            (smooth, Follow::new(self.ship).dead_zone(80.0, 80.0).lag(0.2)),
        );
        let chunky =
            Camera::new().viewport(Rect::new(0.503, 0.0, 0.497, 1.0)).layers(Layers::only(0));
        let chunky =
            chunky.resolution(Resolution::new(160, 90, Fit::Letterbox)).pixel_perfect(true);
        cx.scene.spawn(Node::new("right").child_of(self.ship).rotation(1.57), chunky);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let held = |key| f32::from(cx.input.held(key)) * cx.time.dt;
        if let Some(ship) = cx.scene.get_mut::<Transform>(self.ship) {
            ship.rotation += (held(Key::ArrowRight) - held(Key::ArrowLeft)) * 3.0;
            ship.position += Vec2::from_angle(ship.rotation) * held(Key::ArrowUp) * 160.0;
        }
        if let Some(camera) =
            cx.scene.get_mut::<Camera>(self.camera).filter(|_| cx.input.pressed(Key::Space))
        {
            camera.shake(8.0, 0.5);
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Cameras").resolution(640, 360, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
