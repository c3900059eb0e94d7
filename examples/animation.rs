//! A robot from an Aseprite file, and coins from a plain grid. The arrows walk, and Space hops.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    robot: NodeId,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex(0x33407a);
        let floor = Rectangle::new(160.0, 26.0, Color::hex(0x4c8a6c)).anchor(0.0, 0.0);
        cx.scene.spawn(Node::new("floor").at(0.0, 64.0), floor);
        let help = Text::new("Arrows walk, and Space hops").size(5.0);
        cx.scene.spawn(Node::new("help").at(80.0, 82.0), help);

        let coin = Sheet::grid(cx.assets.load("spinning-coin.png"), 12, 12).clip("spin", 0..6, 8.0);
        let coin = Animation::new(coin.into(), "spin");
        for index in 0..5 {
            let node = Node::new("coin").at(40.0 + 20.0 * index as f32, 18.0);
            cx.scene.spawn(node, coin.clone().speed(0.5 + 0.25 * index as f32));
        }

        let robot = |cx: &mut Context, x, clip| {
            let animation = Animation::new(cx.assets.load("robot.aseprite"), clip);
            cx.scene.spawn(Node::new("robot").at(x, 70.0), animation.anchor(0.5, 1.0))
        };
        robot(cx, 30.0, "walk");
        robot(cx, 130.0, "hop");
        self.robot = robot(cx, 80.0, "idle");
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        // The `hop` tag has a repeat count, so it ends. The onlooker then hops again.
        for ended in cx.events.read::<AnimationEnded>().filter(|ended| ended.node != self.robot) {
            if let Some(animation) = cx.scene.get_mut::<Animation>(ended.node) {
                animation.restart();
            }
        }

        let robot = cx.scene.query_one::<(&mut Transform, &mut Animation)>(self.robot);
        let Some((transform, animation)) = robot else { return Ok(()) };
        let step = cx.input.arrows().x;
        transform.position.x += step * 40.0 * cx.time.dt;
        if step != 0.0 {
            animation.sprite.flip_x = step < 0.0;
        }
        if cx.input.pressed(Key::Space) {
            animation.play("hop").restart();
        } else if animation.clip() != "hop" || animation.is_finished() {
            animation.play(if step == 0.0 { "idle" } else { "walk" });
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Animation").resolution(160, 90, Fit::Whole)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
