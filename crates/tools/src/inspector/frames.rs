//! Where the time goes: plots of the last frames, and what each system costs.

use super::Act;
use crate::form::{Clicks, Form};
use crate::look::{AMBER, BLUE, FAINT, GREEN, INK, RAISED, WELL};
use footlight_2d::{Collage, Rectangle};
use footlight_core::LocalContext;
use footlight_draw::Color;
use footlight_scene::NodeId;
use footlight_text::Align;
use footlight_ui::{Class, Layout, Panel, Progress, UseUi, percent};
use glam::Vec2;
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
    widget: NodeId,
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

    pub fn lay_out(&mut self, panel: &mut Form<'_, '_, Act>) {
        let most = |value: fn(&Sample) -> f32| self.samples.iter().map(value).fold(0.0, f32::max);
        let mean = |value: fn(&Sample) -> f32| {
            self.samples.iter().map(value).sum::<f32>() / self.samples.len().max(1) as f32
        };
        let (frame, game) =
            (format!("frame {:.1}", mean(|s| s.frame)), format!(" game {:.1}", mean(|s| s.game)));
        let worst = format!("worst {:.0}", most(|s| s.frame));
        heading(panel, &[(&frame, BLUE), (&game, AMBER), ("ms", FAINT)], &worst);
        // The scale is a whole number of frames at 60 a second, each with a line.
        let lines = (most(|s| s.frame) * 0.06).ceil().clamp(2.0, 6.0);
        plot(panel, 17.0, |marks, size| {
            self.add_bars(marks, size, |s| s.frame * 0.06 / lines, BLUE.lerp(WELL, 0.4));
            self.add_bars(marks, size, |s| s.game * 0.06 / lines, AMBER);
            for line in 1..lines as u32 {
                let y = (size.y * (0.5 - line as f32 / lines)).round();
                marks.add(Rectangle::new(size.x, 1.0, INK.with_alpha(0.25)), Vec2::Y * y, 1.0);
            }
        });

        let calls = format!("draw calls {}", panel.cx.game.stats.draw_calls);
        let top = most(|s| s.draw_calls);
        heading(panel, &[(&calls, GREEN)], &format!("most {top}"));
        plot(panel, 8.0, |marks, size| {
            let share = |s: &Sample| s.draw_calls / (top * 1.25).max(1.0);
            self.add_bars(marks, size, share, GREEN.lerp(WELL, 0.4));
        });
        heading(panel, &[("systems and hooks", INK)], "ms a frame");
        self.widget = panel.list("costs", self.costs.len(), 1.0);
    }

    pub fn fill(&self, cx: &mut LocalContext<'_>, clicks: &mut Clicks<Act>) {
        let dearest = self.costs.first().map_or(0.0, |(_, cost)| *cost).max(1e-3);
        Form::rows(cx, clicks, self.widget, |row, index| {
            let Some(&((owner, name), cost)) = self.costs.get(index) else { return };
            let behind = Layout::new().anchor(0.0, 0.5).size(percent(100.0), percent(90.0));
            row.add("share", (Progress::new(cost / dearest).color(RAISED), behind));
            row.text(owner, BLUE);
            row.rest(name, INK, Align::Start);
            row.text(&format!("{cost:.3}"), INK);
        });
    }

    /// A bar for each frame, the newest at the right, whose height is `share` of the plot's.
    fn add_bars(
        &self,
        marks: &mut Collage,
        size: Vec2,
        share: impl Fn(&Sample) -> f32,
        color: Color,
    ) {
        let step = size.x / PLOTTED as f32;
        for (age, sample) in self.samples.iter().rev().enumerate() {
            let bar = Rectangle::new(step, size.y * share(sample).min(1.0), color).anchor(1.0, 1.0);
            marks.add(bar, size / 2.0 - Vec2::X * age as f32 * step, 1.0);
        }
    }
}

fn heading(panel: &mut Form<'_, '_, Act>, parts: &[(&str, Color)], note: &str) {
    let mut line = panel.open("heading", Layout::row().padding((6.0, 5.0)));
    parts.iter().for_each(|(text, color)| line.text(text, *color));
    line.rest(note, FAINT, Align::End);
}

/// A box that is `height` percent of the panel. `mark` is given its size, and draws from its middle.
fn plot(panel: &mut Form<'_, '_, Act>, height: f32, mark: impl FnOnce(&mut Collage, Vec2)) {
    let layout = Layout::new().height(percent(height)).margin((6.0, 0.0));
    let (mut well, mut marks) =
        (panel.open("plot", (Panel, Class("well"), layout)), Collage::default());
    if let Some(rect) = well.cx.ui().rect(well.node) {
        mark(&mut marks, rect.size() / well.cx.metrics.scale);
    }
    well.add("marks", (marks,));
}
