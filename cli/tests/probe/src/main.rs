//! A green window that hums, and logs each event with its tick. A few keys make things happen.

use footlight::engine::Job;
use footlight::log::info;
use footlight::prelude::*;
use footlight::{Shader, Sound, Ticket};

const MATERIALS: [(&str, &str); 2] = [
    (
        "loose.wgsl",
        "let edge = pixel.uv.x < 2.0 || pixel.uv.x > 3.0 && pixel.uv.y > 0.5;
        if !edge { return sample(pixel.uv) * dpdx(pixel.uv.x); }
        return vec4f(1.0, 0.0, 0.0, 1.0);",
    ),
    ("bits.wgsl", "return vec4f(0.0, 0.0, f32(countOneBits(u32(pixel.uv.x * 0.5) + 1u)), 1.0);"),
];

#[derive(Clone, Debug, Default)]
struct Probe {
    saves_last: bool,
    job: Option<Ticket>,
    is_failing: bool,
}

impl Screen for Probe {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(Node::new("wall"), Rectangle::new(9999.0, 9999.0, Color::hex(0x20c040)));
        let hum = Vec::from_iter((0..4800).map(|frame| (frame % 100) as f32 / 200.0));
        cx.audio().play(&Handle::new("hum", Sound::from_samples(48_000, 1, &hum)?)).looping(true);
        info!("mark {}, file {:?}", cx.settings.get("probe.mark", 0), cx.data.read("a/b")?);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.window.text_input(Rect::new(0.0, 0.0, 1.0, 1.0));
        if let Some(outcome) = self.job.and_then(|ticket| cx.data.outcome(ticket)) {
            info!("outcome {outcome:?}");
            self.job = None;
        }
        if std::mem::replace(&mut self.is_failing, cx.data.failure().is_some()) != self.is_failing {
            info!("failure {:?}", cx.data.failure());
        }
        Ok(())
    }

    fn suspend(&mut self, cx: &mut Context) -> Result {
        if self.saves_last { cx.data.write("a/b", "s") } else { Ok(()) }
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        if self.saves_last { cx.data.write("a/b", "c") } else { Ok(()) }
    }

    fn event(&mut self, cx: &mut Context, event: &Event) -> Result<Flow> {
        info!("{event:?} at {}", cx.time.tick);
        match event {
            Event::KeyDown(Key::Digit1) => {
                cx.settings.set("probe.mark", 7);
                cx.data.write("a/b", [0, 128, 255])?;
            }
            Event::KeyDown(Key::Digit2) => panic!("<b>bold</b> & broken"),
            Event::KeyDown(Key::Digit3) => return Err(Error::new("no <i>such</i> level")),
            Event::KeyDown(Key::Digit4) => cx.app.quit(0),
            Event::KeyDown(Key::Digit5) => cx.window.copy("naïve"),
            Event::KeyDown(Key::Digit6) => cx.settings.set("window.fullscreen", true),
            Event::KeyDown(Key::Digit7) => self.saves_last = true,
            Event::KeyDown(Key::Digit8) => {
                let job = Job::new(["job"], &(), |files, _| files.write("job", &[8]));
                self.job = Some(cx.data.send(job)?);
            }
            Event::KeyDown(Key::Digit9) => cx.window.grab_cursor = true,
            Event::KeyDown(Key::KeyM) => {
                for (x, (name, body)) in [20.0, 60.0].into_iter().zip(MATERIALS) {
                    let source = format!("fn material(pixel: Pixel) -> vec4f {{ {body} }}");
                    let material = Material::new(Handle::new(name, Shader::new(name, &source)));
                    cx.scene.spawn(
                        Node::new(name).at(x, 20.0),
                        (Rectangle::new(20.0, 20.0, Color::WHITE), material),
                    );
                }
            }
            _ => {}
        }
        Ok(Flow::Pass)
    }
}

fn main() -> ExitCode {
    footlight::game!("Probe").tools(false).setting("probe.mark", 0).run(Probe::default())
}
