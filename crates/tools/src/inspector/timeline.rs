//! The bar under the game, which goes back and forth through the last minute or through a replay.

use super::panel::Panel;
use super::{Act, Inspector};
use crate::sketch::*;
use crate::words::bytes;
use footlight_core::{LocalContext, Timeline};
use footlight_draw::Rect;

const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// The next of the [`SPEEDS`] above or below the present one.
pub(super) fn change_speed(cx: &mut LocalContext<'_>, faster: bool) {
    let (now, mut speeds) = (cx.speed(), SPEEDS.into_iter());
    let next = if faster { speeds.find(|&it| it > now) } else { speeds.rfind(|&it| it < now) };
    cx.set_speed(next.unwrap_or(now));
}

/// Seeks to the tick that is at `x` on `track`.
pub(super) fn scrub(cx: &mut LocalContext<'_>, track: Rect, x: f32) {
    if let Some(Timeline { first, last, .. }) = cx.timeline {
        let share = ((x - track.min.x) / track.size().x.max(1.0)).clamp(0.0, 1.0);
        cx.seek(first + (f64::from(share) * (last - first) as f64).round() as u64);
    }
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

    /// Lays the bar out along the bottom of `room`.
    pub(super) fn lay_out_timeline(&mut self, cx: &LocalContext<'_>, mut room: Rect) {
        let panel = &mut self.panel;
        let Sketch { row, pad, hair, .. } = panel.sketch;
        let Some(timeline) = cx.timeline else {
            panel.timeline = Rect::default();
            return;
        };
        panel.timeline = cut_bottom(&mut room, 2.0 * row + 2.0 * pad);
        panel.sketch.fill(cut_bottom(&mut room, hair), if self.paused { AMBER } else { HOVER });
        panel.sketch.fill(panel.timeline, PANEL);
        let mut area = panel.timeline;
        let mut bar = inset(cut_top(&mut area, row + 1.5 * pad), pad, (pad * 0.6).round());
        panel.button(&mut bar, "◀", false, Act::Back);
        panel.button(&mut bar, if self.paused { "Play " } else { "Pause" }, false, Act::Pause);
        panel.button(&mut bar, "▶", false, Act::Step);
        cut_left(&mut bar, pad);
        panel.button(&mut bar, "-", false, Act::Speed(false));
        let speed = cut_left(&mut bar, panel.sketch.width_of("0.125× "));
        let ink = if cx.speed() == 1.0 { FAINT } else { AMBER };
        panel.sketch.text_centered(speed, &format!("{}×", cx.speed()), ink);
        panel.button(&mut bar, "+", false, Act::Speed(true));

        let tick = cx.sought_tick().clamp(timeline.first, timeline.last);
        let seconds = |ticks: u64| ticks as f32 / cx.game.time.rate() as f32;
        let place = match cx.is_replaying() {
            true => format!("{:.2} of {:.0} s", seconds(tick), seconds(timeline.last)),
            false if tick == timeline.last => {
                format!("{:.0} s kept", seconds(tick - timeline.first))
            }
            false => format!("{:.2} s ago", seconds(timeline.last - tick)),
        };
        cut_left(&mut bar, pad);
        let bar = panel.sketch.text(bar, &place, if self.paused { AMBER } else { INK });
        let memory = bytes(timeline.memory);
        if bar.size().x > panel.sketch.width_of(&memory) + pad {
            panel.sketch.text_right(bar, &memory, FAINT);
        }
        let length = (timeline.last - timeline.first).max(1);
        panel.track(inset(area, 2.0 * pad, 0.0), (tick - timeline.first) as f32 / length as f32);
    }
}

impl Panel {
    /// A line across `rect`, with a knob `share` of the way along.
    fn track(&mut self, rect: Rect, share: f32) {
        let Sketch { row, pad, hair, .. } = self.sketch;
        let hovered = self.spot(inset(rect, -2.0 * pad, 0.0), Act::Scrub(rect));
        let (x, y) = (rect.min.x + rect.size().x * share, rect.center().y - hair);
        let mut line = Rect::new(rect.min.x, y - 2.0 * hair, rect.size().x, 4.0 * hair);
        self.sketch.fill(cut_left(&mut line, x - rect.min.x), CHOSEN.lerp(AMBER, 0.5));
        self.sketch.fill(line, HOVER);
        let knob = Rect::new(x - pad / 2.0, y - row * 0.4, pad, row * 0.8);
        self.sketch.plate(knob, if hovered { INK } else { AMBER });
    }
}
