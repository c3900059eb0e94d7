//! Where the time goes: plots of the last frames, and what each system costs.

use crate::scroller::Scroller;
use crate::sketch::*;
use footlight_core::LocalContext;
use footlight_draw::{Color, Rect};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// The frames in a plot.
const PLOTTED: usize = 120;
/// Costs are averaged over this long.
const SPAN: Duration = Duration::from_millis(500);

type Names = (&'static str, &'static str);

/// Times are in milliseconds.
struct Sample {
    frame: f32,
    /// Of that, in hooks, systems, modules and views.
    game: f32,
    draw_calls: f32,
}

#[derive(Default)]
pub(super) struct Frames {
    pub scroller: Scroller,
    samples: VecDeque<Sample>,
    /// Over the span that is under way.
    sums: BTreeMap<Names, Duration>,
    span: Duration,
    frames: u32,
    /// In milliseconds a frame over the last span, dearest first.
    costs: Vec<(Names, f32)>,
}

fn millis(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}

impl Frames {
    pub fn record(&mut self, cx: &LocalContext<'_>) {
        let own = cx.costs.iter().filter(|cost| cost.owner != "Renderer");
        if self.samples.len() == PLOTTED {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            frame: millis(cx.frame_time),
            game: millis(own.map(|cost| cost.time).sum()),
            draw_calls: cx.game.stats.draw_calls as f32,
        });
        for cost in cx.costs {
            *self.sums.entry((cost.owner, cost.name)).or_default() += cost.time;
        }
        (self.span, self.frames) = (self.span.saturating_add(cx.frame_time), self.frames + 1);
        if self.span >= SPAN || self.costs.is_empty() {
            let (sums, frames) = (std::mem::take(&mut self.sums), self.frames as f32);
            self.costs =
                sums.into_iter().map(|(names, sum)| (names, millis(sum) / frames)).collect();
            self.costs.sort_by(|a, b| b.1.total_cmp(&a.1));
            (self.span, self.frames) = Default::default();
        }
    }

    pub fn show(&mut self, sketch: &mut Sketch, cx: &LocalContext<'_>, mut area: Rect) {
        let Sketch { row, pad, column, hair, .. } = *sketch;
        let height = (area.size().y * 0.17).round();
        let most = |value: fn(&Sample) -> f32| self.samples.iter().map(value).fold(0.0, f32::max);
        let mean = |value: fn(&Sample) -> f32| {
            self.samples.iter().map(value).sum::<f32>() / self.samples.len().max(1) as f32
        };
        let mut heading = |sketch: &mut Sketch, parts: &[(&str, Color)], note: &str, height| {
            let line = inset(cut_top(&mut area, row + pad), pad, 0.0);
            let line =
                parts.iter().fold(line, |line, (text, color)| sketch.text(line, text, *color));
            sketch.text_right(line, note, FAINT);
            let plot = inset(cut_top(&mut area, height), pad, 0.0);
            sketch.fill(plot, WELL);
            plot
        };

        let (frame, game) =
            (format!("frame {:.1}", mean(|s| s.frame)), format!("  game {:.1}", mean(|s| s.game)));
        let worst = format!("worst {:.0}", most(|s| s.frame));
        let plot =
            heading(sketch, &[(&frame, BLUE), (&game, AMBER), (" ms", FAINT)], &worst, height);
        // The scale is a whole number of frames at 60 a second, each with a line.
        let lines = (most(|s| s.frame) * 0.06).ceil().clamp(2.0, 6.0);
        self.plot(sketch, plot, |s| s.frame * 0.06 / lines, BLUE.lerp(WELL, 0.4));
        self.plot(sketch, plot, |s| s.game * 0.06 / lines, AMBER);
        for line in 1..lines as u32 {
            let y = plot.max.y - plot.size().y * line as f32 / lines;
            sketch
                .fill(Rect::new(plot.min.x, y.round(), plot.size().x, hair), INK.with_alpha(0.25));
        }

        let (calls, top) =
            (format!("draw calls {}", cx.game.stats.draw_calls), most(|s| s.draw_calls));
        let plot =
            heading(sketch, &[(&calls, GREEN)], &format!("most {top}"), (height / 2.0).round());
        self.plot(sketch, plot, |s| s.draw_calls / (top * 1.25).max(1.0), GREEN.lerp(WELL, 0.4));
        heading(sketch, &[("systems and hooks", INK)], "ms a frame", 0.0);

        let dearest = self.costs.first().map_or(0.0, |(_, cost)| *cost).max(1e-3);
        for (index, rect) in self.scroller.rows(sketch, area, self.costs.len()) {
            let ((owner, name), cost) = self.costs[index];
            let mut rect = inset(rect, pad, 0.0);
            let mut bar = inset(rect, 0.0, hair);
            sketch.fill(cut_left(&mut bar, rect.size().x * cost / dearest), RAISED);
            cut_left(&mut rect, column / 2.0);
            let rect = sketch.text_right(rect, &format!("{cost:.3}"), INK);
            let rect = sketch.text(rect, owner, BLUE);
            sketch.text(rect, &format!(" {name}"), INK);
        }
    }

    /// A bar for each frame, the newest at the right, whose height is `share` of the plot's.
    fn plot(&self, sketch: &mut Sketch, plot: Rect, share: impl Fn(&Sample) -> f32, color: Color) {
        let step = plot.size().x / PLOTTED as f32;
        for (age, sample) in self.samples.iter().rev().enumerate() {
            let height = plot.size().y * share(sample).min(1.0);
            let left = plot.max.x - (age + 1) as f32 * step;
            sketch.fill(Rect::new(left, plot.max.y - height, step, height), color);
        }
    }
}
