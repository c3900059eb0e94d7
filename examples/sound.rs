//! An effect, music that cross-fades, a volume setting, and a bee that is heard where it flies.

use footlight::prelude::*;

const TUNES: [&str; 2] = ["sound/day.ogg", "sound/night.ogg"];
const SKIES: [Color; 2] = [Color::hex(0x2f6f73), Color::hex(0x1d2140)];
const SKIN: Color = Color::hex(0xf2d3ab);

#[derive(Clone, Debug, Default)]
pub struct Demo {
    bee: NodeId,
    tune: usize,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let help = "Space rings a chime, and Enter changes the music\nUp and Down set its volume";
        cx.scene.spawn(Node::new("help").at(320.0, 40.0), Text::new(help).align(Align::Center));
        let head = (Shape::circle(16.0).fill(SKIN), Listener::new(360.0));
        let head = cx.scene.spawn(Node::new("head").at(320.0, 200.0), head);
        for x in [-17.0, 17.0] {
            cx.scene
                .spawn(Node::new("ear").child_of(head).at(x, 0.0), Shape::circle(5.0).fill(SKIN));
        }
        for radius in [45.0, 85.0, 125.0] {
            let ring = Shape::circle(radius).fill(Color::WHITE.with_alpha(0.05));
            cx.scene.spawn(Node::new("earshot").child_of(head).z(-1.0), ring);
        }
        self.bee = cx.scene.spawn(Node::new("bee"), Shape::circle(7.0).fill(Color::hex(0xffcd45)));
        for x in [-5.0, 5.0] {
            let wing = Shape::circle(5.0).fill(Color::WHITE.with_alpha(0.7));
            cx.scene.spawn(Node::new("wing").child_of(self.bee).at(x, -8.0), wing);
        }

        cx.audio().play("sound/bee.wav").looping(true).follow(self.bee).fade_in(1.0);
        cx.audio().play_music(TUNES[0], 1.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            let pitch = cx.cosmetic_rng.range(0.9..1.1);
            cx.audio().play("sound/chime.ogg").pitch(pitch);
        }
        if cx.input.pressed(Key::Enter) {
            self.tune = 1 - self.tune;
            cx.audio().play_music(TUNES[self.tune], 2.0);
        }
        for (key, step) in [(Key::ArrowUp, 0.1), (Key::ArrowDown, -0.1)] {
            if cx.input.pressed(key) {
                let volume: f32 = cx.settings.get("audio.music", 1.0) + step;
                cx.settings.set("audio.music", volume.clamp(0.0, 1.0));
            }
        }
        if let Some(bee) = cx.scene.get_mut::<Transform>(self.bee) {
            let round = Vec2::from_angle(cx.time.elapsed());
            bee.position = vec2(320.0, 200.0) + round * vec2(240.0, 70.0);
        }
        cx.window.clear_color = SKIES[self.tune];
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Sound").resolution(640, 360, Fit::Letterbox).setting("audio.music", 0.7)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}
