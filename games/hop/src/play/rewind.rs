//! Taking the last few seconds back, for as long as a player holds the button.

use footlight::prelude::*;

/// How far back a level can go.
pub const SECONDS: f32 = 3.0;
/// How many times as fast as play it goes back.
const SPEED: u32 = 3;

pub fn begin(cx: &mut Context) {
    cx.past.keep(SECONDS, SPEED);
}

pub fn go_back(cx: &mut Context) {
    cx.past.rewind();
    // It ticks lower and lower as the past runs out.
    if cx.past.seconds() > 0.0 && cx.time.tick.is_multiple_of(8) {
        let pitch = 0.6 + 0.6 * cx.past.seconds() / SECONDS;
        cx.audio().play("sound/text-blip.ogg").pitch(pitch).volume(0.6);
    }
}
