//! A green window that hums, and logs each event with its tick. A few keys make things happen.

use footlight::Sound;
use footlight::log::info;
use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Probe;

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
        Ok(())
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
            _ => {}
        }
        Ok(Flow::Pass)
    }
}

fn main() -> ExitCode {
    footlight::game!("Probe").tools(false).setting("probe.mark", 0).run(Probe)
}
