//! Sound, measured in the mixed samples.

mod outputs;
mod screens;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
mod voices;

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;
use footlight::testing::Harness;
use stage::wav;
use std::f32::consts::TAU;

const RATE: u32 = 48_000;
/// Frames in a tick.
const TICK: usize = 480;

fn sound(name: &str, rate: u32, frames: u32, sample: impl Fn(f32) -> f32) -> Handle<Sound> {
    let samples: Vec<_> = (0..frames).map(|frame| sample(frame as f32)).collect();
    Handle::new(name, Sound::from_samples(rate, 1, &samples).unwrap())
}

/// A second of `hertz` at a quarter of full level, named after it.
fn tone(hertz: u32) -> Handle<Sound> {
    let sample = |frame: f32| (TAU * (frame / (RATE / hertz) as f32).fract()).sin() / 4.0;
    sound(&hertz.to_string(), RATE, RATE, sample)
}

/// A second at one level, so that each sample of the mix shows the gain.
fn level(level: f32) -> Handle<Sound> {
    sound("level", RATE, RATE, |_| level)
}

/// A second in which each sample is its own time in seconds.
fn clock() -> Handle<Sound> {
    sound("clock", RATE, RATE, |frame| frame / RATE as f32)
}

/// A screen that runs `script` on each of its ticks, with that tick's number.
fn script(script: impl Fn(&mut Context, u64) + 'static) -> Stage {
    stage(|_| {}).updating(move |cx| script(cx, cx.time.screen_tick))
}

fn start(screen: impl Screen) -> Harness {
    game(16, 16).test(screen)
}

fn playing(init: impl Fn(&mut Context) + 'static) -> Harness {
    start(stage(init))
}

fn services(game: &mut Harness) -> &mut Services {
    game.engine_mut().services_mut()
}

/// The left side of the last frame of the next `ticks` ticks.
fn last(game: &mut Harness, ticks: u64) -> f32 {
    game.listen(ticks).frames.last().unwrap()[0]
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N]) {
    let near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.002);
    assert!(near, "{found:?} is not {expected:?}");
}
