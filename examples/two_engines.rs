//! Two engines in one process, each with its own seed, input and picture. They run a race with no
//! window, and the finish is saved as one picture, in the file that is named on the command line.

use footlight::formats::png;
use footlight::prelude::*;
use footlight::{HostView, Metrics, Pixels};
use std::time::Duration;

const LANE: UVec2 = uvec2(320, 60);

/// A runner who moves while the right arrow is held.
#[derive(Clone, Debug, Default)]
struct Lane(NodeId);

impl Screen for Lane {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::rgb(30, cx.rng.range(40..120), cx.rng.range(40..120));
        self.0 = cx
            .scene
            .spawn(Node::new("runner").at(20.0, 30.0), Shape::circle(12.0).fill(Color::WHITE));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(runner) = cx.scene.get_mut::<Transform>(self.0) {
            runner.position.x += cx.input.arrows().x * 140.0 * cx.time.dt;
        }
        Ok(())
    }
}

/// Both run for two seconds, but the second is suspended for one of them.
pub fn race() -> Result<Pixels> {
    let start = |seed| {
        let game = footlight::game!("Race").args(["--headless", "--seed", seed]);
        game.host(HostView::pixels(Metrics::new(LANE, 1.0)), Lane::default())
    };
    let mut games = [start("1")?, start("2")?];
    games.iter_mut().for_each(|game| game.send(Event::KeyDown(Key::ArrowRight)));
    for frame in 0..100 {
        if frame == 50 {
            games[1].suspend();
        }
        games.iter_mut().for_each(|game| _ = game.step(Duration::from_millis(20)));
    }
    let lanes = games.each_mut().map(|game| game.take_pixels());
    games.into_iter().try_for_each(|game| game.finish().map(drop))?;
    let at = |x, y: u32| lanes[(y / LANE.y) as usize].as_ref()?.get(x, y % LANE.y);
    Ok(Pixels::from_fn(LANE.x, 2 * LANE.y, |x, y| at(x, y).unwrap_or(Color::BLACK)))
}

fn main() -> Result {
    let path = std::env::args().nth(1).unwrap_or_else(|| "race.png".to_owned());
    footlight::platform::write_atomically(path.as_ref(), &png::encode(&path, &race()?)?)?;
    println!("The finish is in {path}");
    Ok(())
}
