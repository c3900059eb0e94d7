//! The bar under the game, which goes back and forth through the last minute or through a replay.

use super::{Act, Inspector};
use crate::form::Form;
use crate::look::{AMBER, FAINT, INK};
use crate::words::bytes;
use footlight_core::{LocalContext, Timeline};
use footlight_text::Align;
use footlight_ui::{Layout, Slider};

const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// The next of the [`SPEEDS`] above or below the present one.
pub(super) fn change_speed(cx: &mut LocalContext<'_>, faster: bool) {
    let (now, mut speeds) = (cx.speed(), SPEEDS.into_iter());
    let next = if faster { speeds.find(|&it| it > now) } else { speeds.rfind(|&it| it < now) };
    cx.set_speed(next.unwrap_or(now));
}

impl Inspector {
    /// Pauses, and goes a tick back or on. Only at the end of the history is that a new tick.
    pub(super) fn step(&mut self, cx: &mut LocalContext<'_>, back: bool) {
        let (tick, was_paused) = (cx.sought_tick(), std::mem::replace(&mut self.paused, true));
        match cx.timeline {
            Some(Timeline { first, .. }) if back => cx.seek(tick.saturating_sub(1).max(first)),
            _ if back || !was_paused => {}
            Some(Timeline { last, .. }) if tick < last => cx.seek(tick + 1),
            _ => cx.step(),
        }
    }

    pub(super) fn lay_out_timeline(&mut self, form: &mut Form<'_, '_, Act>, timeline: Timeline) {
        let (Timeline { first, last, memory, .. }, cx) = (timeline, &*form.cx);
        let (tick, speed) = (cx.sought_tick().clamp(first, last), cx.speed());
        let seconds = |ticks: u64| ticks as f32 / cx.game.time.rate() as f32;
        let place = match cx.is_replaying() {
            true => format!("{:.2} of {:.0} s", seconds(tick), seconds(last)),
            false if tick == last => format!("{:.0} s kept", seconds(tick - first)),
            false => format!("{:.2} s ago", seconds(last - tick)),
        };
        let mut bar = form.open("buttons", Layout::row());
        bar.button("back", "◀", false, Act::Back);
        bar.button("play", if self.paused { "Play\u{a0}" } else { "Pause" }, false, Act::Pause);
        bar.button("on", "▶", false, Act::Step);
        bar.button("slower", "-", false, Act::Speed(false));
        bar.text(&format!("{speed}×"), if speed == 1.0 { FAINT } else { AMBER });
        bar.button("faster", "+", false, Act::Speed(true));
        bar.text(&place, if self.paused { AMBER } else { INK });
        bar.rest(&bytes(memory), FAINT, Align::End);
        drop(bar);
        let track = Slider::new("", tick as f32).range(first as f32..=last as f32).step(1.0);
        (self.parts.timeline, self.parts.track) = (form.node, form.add("track", track));
    }
}
