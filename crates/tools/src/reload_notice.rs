//! What `footlight run` shows over the game, and its keys.

use crate::form::{Clicks, Form};
use crate::hotkey::Hotkey;
use crate::look::{self, AMBER, BLUE, FAINT, INK, RED, WELL};
use footlight_2d::{Paint, Project, Shape};
use footlight_core::{Canvas, Event, Flow, Key, LocalContext, LocalScreen, Result, Trail};
use footlight_draw::Color;
use footlight_scene::{Node, NodeId, Transform};
use footlight_text::Align;
use footlight_ui::{Class, Label, Layout, Panel, percent};
use glam::{Vec2, Vec3};

/// The most lines of a message that are shown. The terminal has the rest.
const MOST_LINES: usize = 14;

/// Where places in the 3D world are in the window.
pub type Project3d = fn(&Canvas<'_>, &[Vec3]) -> Vec<Option<Vec2>>;

/// The local screen of a game whose code is reloaded. Whoever oversees the game fills it in before each frame.
pub struct ReloadNotice {
    /// Why the new code does not run, while the old goes on.
    pub problem: Option<String>,
    /// Why the game stands still, and whether it can go on.
    pub fault: Option<(String, bool)>,
    /// A line about the build, and the seconds for which it stays.
    pub news: Option<(String, f32)>,
    /// A line about the loop.
    pub marks: Option<String>,
    /// What the loop draws.
    pub trail: Option<Trail>,
    /// The loop's key has been pressed.
    pub wants_mark: bool,
    /// A key has asked the game to go on after a fault.
    pub wants_to_go_on: bool,
    keys: [Hotkey; 2],
    project: Project3d,
    root: NodeId,
}

footlight_core::opaque_debug!(ReloadNotice);

impl ReloadNotice {
    /// One with nothing to say.
    pub fn new(project: Project3d) -> Self {
        let (problem, fault, news, marks, trail, wants_mark, wants_to_go_on, root) =
            Default::default();
        let keys = [Key::F2, Key::F3].map(Hotkey::new);
        Self { problem, fault, news, marks, trail, wants_mark, wants_to_go_on, keys, project, root }
    }
}

fn add_message(form: &mut Form<'_, '_, ()>, tag: &'static str, [title, body, hint]: [&str; 3]) {
    let layout = Layout::column().width(percent(100.0));
    let mut card = form.open(tag, (Panel, Class("alarm"), layout));
    let body = Vec::from_iter(body.lines().take(MOST_LINES)).join("\n");
    for (tag, text, color) in [("title", title, RED), ("body", &body, INK), ("hint", hint, FAINT)] {
        let label = Label::new(text).color(color).align(Align::Start);
        card.add(tag, (label, Layout::new().width(percent(100.0))));
    }
}

impl LocalScreen for ReloadNotice {
    fn is_open(&self) -> bool {
        self.problem.is_some()
            || self.fault.is_some()
            || self.news.is_some()
            || self.marks.is_some()
    }

    fn looks_like_game(&self) -> bool {
        false
    }

    fn init(&mut self, cx: &mut LocalContext<'_>) -> Result {
        let layout = Layout::column().anchor(0.0, 0.0).width(percent(100.0)).padding(8.0);
        self.root = cx.scene.spawn(Node::new("reloading"), (layout, Class("box")));
        Ok(())
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        let ([restart, mark], mut restarts) = (&mut self.keys, false);
        let mut marks = false;
        let is_taken = restart.takes(cx, event, &mut restarts) | mark.takes(cx, event, &mut marks);
        self.wants_mark |= marks;
        let goes_on = self.fault.is_some()
            && *event == Event::KeyDown(Key::Enter)
            && crate::hotkey::control(cx.input);
        self.wants_to_go_on |= restarts || goes_on;
        if restarts {
            cx.command("restart-screen");
        }
        Ok(if is_taken || goes_on { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        self.news.take_if(|(_, seconds)| {
            *seconds -= cx.frame_time.as_secs_f32().min(0.1);
            *seconds <= 0.0
        });
        if !self.is_open() {
            return Ok(());
        }
        look::dress(cx)?;
        if self.fault.is_some() {
            cx.free_cursor();
        }
        let clicks = &mut Clicks::default();
        let mut form = Form::of(cx, clicks, self.root);
        if let Some(problem) = &self.problem {
            let hint = "The old code goes on until you fix it and save.";
            add_message(&mut form, "problem", ["The new code does not run", problem, hint]);
        }
        if let Some((fault, can_go_on)) = &self.fault {
            let (title, hint) = match can_go_on {
                true => (
                    "The game stands at its last good tick",
                    "Fix it and save. Or Ctrl+Enter goes on, and F2 restarts the screen.",
                ),
                false => ("The game has stopped", "Fix it, and save any Rust file."),
            };
            add_message(&mut form, "fault", [title, fault, hint]);
        }
        let news = self.news.as_ref().map(|(line, _)| ("news", line, INK));
        for (tag, line, color) in self.marks.iter().map(|it| ("loop", it, AMBER)).chain(news) {
            let mut row = form.open(tag, (Layout::row().width(percent(100.0)), Class("box")));
            let label = Label::new(line).color(color).align(Align::Start);
            row.bar("bar").add("line", label);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Some(trail) = &self.trail else { return };
        let screen = canvas.screens.iter().find(|it| it.id == trail.screen && it.shown);
        let Some(screen) = screen else { return };
        let alpha = if screen.frozen { 1.0 } else { canvas.scene.alpha() };
        let own = std::mem::replace(&mut canvas.scene, screen.scene.interpolated(alpha));
        let [last, now] = [trail.last(), &trail.now].map(|places| match trail.is_3d {
            true => (self.project)(canvas, places),
            false => {
                let projection = canvas.projection();
                places.iter().map(|place| Some(projection.to_window(place.truncate()))).collect()
            }
        });
        canvas.scene = own;
        let hair = canvas.metrics.scale.round().max(1.0);
        // Its own resources have no resolution to fit, so the rest is in the window's pixels.
        (canvas.resources, canvas.metrics.scale) = (canvas.state, 1.0);
        draw_line(canvas, &last, hair, BLUE);
        draw_line(canvas, &now, hair, AMBER);
    }
}

fn draw_line(canvas: &mut Canvas<'_>, points: &[Option<Vec2>], hair: f32, color: Color) {
    for run in points.split(Option::is_none) {
        let mut run = Vec::from_iter(run.iter().flatten().copied());
        run.dedup_by(|next, last| next.distance(*last) < hair);
        if run.len() > 1 {
            let line = Shape::line(run);
            for (width, color) in [(4.0, WELL.with_alpha(0.6)), (2.0, color)] {
                canvas.paint(&line.clone().stroke(width * hair, color), Transform::IDENTITY);
            }
        }
    }
}
