//! A custom module: it keeps the time of day for the whole game, and tints the lamps of every screen.

use footlight::prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("house").at(320.0, 240.0),
            Rectangle::new(420.0, 240.0, Color::hex(0x333c57)),
        );
        for index in 0..15 {
            let node = Node::new("window")
                .at(160.0 + (index % 5) as f32 * 80.0, 165.0 + (index / 5) as f32 * 70.0);
            cx.scene.spawn(
                node,
                (Rectangle::new(36.0, 44.0, Color::BLACK), Lamp { on_at: cx.rng.range(0.2..0.9) }),
            );
        }
        Ok(())
    }
}

/// From 0 at noon to 1 at midnight. As a resource it is a part of the state that replays check.
#[derive(Clone, Debug, Default)]
struct Darkness(f32);

#[derive(Clone, Debug)]
struct Lamp {
    on_at: f32,
}

struct DayAndNight;

impl Module for DayAndNight {
    fn init(&mut self, services: &mut Services) -> Result {
        services.settings.declare("game.day_ticks", 360_u32);
        Ok(())
    }

    fn tick(&mut self, services: &mut Services) -> Result {
        let day = services.settings.get("game.day_ticks", 360_u32).max(1);
        let darkness = 1.0 - ((services.time.tick as f32 / day as f32).fract() * 2.0 - 1.0).abs();
        services.resources.insert(Darkness(darkness));
        services.window.clear_color = Color::hex(0x9fd3e8).lerp(Color::hex(0x10142a), darkness);
        Ok(())
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(|cx: &mut Context| {
            let Darkness(darkness) = *cx.resources.get_or_default();
            for (lamp, pane) in cx.scene.query::<(&Lamp, &mut Rectangle)>() {
                pane.color = Color::hex(if darkness > lamp.on_at { 0xffcd75 } else { 0x1b2034 });
            }
        });
    }
}

pub fn game() -> Game {
    footlight::game!("Module").resolution(640, 360, Fit::Letterbox).module(DayAndNight)
}

fn main() -> ExitCode {
    game().run(Demo)
}
