//! A stick and buttons for a touch screen.

use footlight_2d::{Paint, Plate};
use footlight_core::{
    Blocks, Canvas, Event, Flow, LocalContext, LocalScreen, Metrics, PlayerAction, Result, Screen,
    Screens, Touch, TouchPhase,
};
use footlight_draw::Color;
use footlight_scene::Transform;
use footlight_text::Text;
use footlight_ui::{Words, has_focus, translate_for};
use glam::{Vec2, vec2};

/// In logical pixels: how far the stick can be pushed, and the radius of a button.
const REACH: f32 = 52.0;
const RADIUS: f32 = 36.0;
/// The share of its reach within which the stick gives nothing, and past which it gives all.
const ZONE: (f32, f32) = (0.15, 0.8);

/// A stick and buttons that work the first player's [actions](footlight_core::Bindings). Give them to `Game::local`.
///
/// They appear on the first touch, and go when a key or a gamepad is used. They stay away while a widget has the
/// focus, as in a menu. The stick goes to wherever a thumb lands in the lower left of the window.
///
/// ```
/// # use footlight_ready_made::TouchControls;
/// let controls = TouchControls::new().stick("move_x", "move_y").button("jump", "Jump").corner("pause", "II");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TouchControls {
    stick: Option<Stick>,
    buttons: Vec<TouchButton>,
    is_wanted: Option<fn(&Screens) -> bool>,
    /// The player's last input was a touch.
    is_in_use: bool,
    is_shown: bool,
}

#[derive(Clone, Debug)]
struct Stick {
    axes: [Option<PlayerAction>; 2],
    /// The finger as it is now, and the middle of the stick.
    held: Option<(Touch, Vec2)>,
}

#[derive(Clone, Debug)]
struct TouchButton {
    action: PlayerAction,
    words: Words,
    is_in_corner: bool,
    finger: Option<u64>,
    /// The words in the player's language.
    caption: String,
}

fn action(name: &str) -> PlayerAction {
    PlayerAction::new(0, name).unwrap_or_else(|| {
        panic!(
            "the action `{name}` cannot have a touch control: its name is over {} bytes",
            PlayerAction::MAX_NAME
        )
    })
}

impl TouchControls {
    /// No controls yet. The methods that add one panic if an action's name is over 30 bytes.
    pub fn new() -> Self {
        Self::default()
    }

    /// These, with a stick for the axes `x` and `y`, in which down is positive. Leave one empty to do without it.
    pub fn stick(self, x: &str, y: &str) -> Self {
        let axes = [x, y].map(|name| (!name.is_empty()).then(|| action(name)));
        Self { stick: Some(Stick { axes, held: None }), ..self }
    }

    /// These, with a button in the lower right that holds `action`. The first is the nearest to the thumb.
    pub fn button(self, action: &str, words: impl Into<Words>) -> Self {
        self.with(action, words.into(), false)
    }

    /// These, with a small button in the top right, as for pausing.
    pub fn corner(self, action: &str, words: impl Into<Words>) -> Self {
        self.with(action, words.into(), true)
    }

    /// These, shown only while an `S` is on the stack.
    pub fn only_with<S: Screen>(self) -> Self {
        Self { is_wanted: Some(Screens::contains::<S>), ..self }
    }

    fn with(mut self, name: &str, words: Words, is_in_corner: bool) -> Self {
        let (action, caption) = (action(name), String::new());
        self.buttons.push(TouchButton { action, words, is_in_corner, finger: None, caption });
        self
    }

    /// Each button's middle and radius, in real pixels.
    fn places(&self, Metrics { size, scale, .. }: Metrics) -> impl Iterator<Item = (Vec2, f32)> {
        let (size, radius) = (size.as_vec2(), RADIUS * scale);
        self.buttons.iter().scan([0, 0], move |counts, button| {
            let count = &mut counts[usize::from(button.is_in_corner)];
            let at = std::mem::replace(count, *count + 1);
            // The large ones fill two columns, of which the inner is lower.
            let (column, row) = ((at % 2) as f32, (at / 2) as f32);
            Some(match button.is_in_corner {
                true => (vec2(size.x - radius * (1.0 + 1.6 * at as f32), radius), 0.6 * radius),
                false => {
                    (size - radius * vec2(1.7 + 2.3 * column, 2.6 - column + 2.3 * row), radius)
                }
            })
        })
    }

    fn review(&mut self, cx: &mut LocalContext<'_>) {
        let mut has_menu = false;
        for screen in cx.game.screens.iter().filter(|screen| !screen.parked) {
            has_menu &= !screen.blocks.contains(Blocks::INPUT);
            has_menu |= has_focus(screen.state);
        }
        self.is_shown =
            self.is_in_use && !has_menu && self.is_wanted.is_none_or(|it| it(&cx.game.screens));
        if !self.is_shown {
            self.lift(cx, |_| true);
        }
    }

    fn lift(&mut self, cx: &mut LocalContext<'_>, is_lifted: impl Fn(u64) -> bool) {
        for button in &mut self.buttons {
            if button.finger.take_if(|finger| is_lifted(*finger)).is_some() {
                cx.send(Event::ActionUp(button.action));
            }
        }
        if let Some(stick) = &mut self.stick
            && stick.held.take_if(|(touch, _)| is_lifted(touch.id)).is_some()
        {
            stick.push(cx, Vec2::ZERO);
        }
    }

    /// Returns whether a control has taken `touch`.
    fn land(&mut self, cx: &mut LocalContext<'_>, touch: Touch) -> bool {
        // A thumb is wider than the point that it reports.
        let misses =
            self.places(cx.metrics).map(|(at, radius)| at.distance(touch.position) / radius);
        let nearest = misses.enumerate().filter(|it| it.1 < 1.3).min_by(|a, b| a.1.total_cmp(&b.1));
        let share = touch.position / cx.metrics.size.as_vec2();
        if let Some(button) = nearest.map(|(index, _)| &mut self.buttons[index]) {
            button.finger = Some(touch.id);
            cx.send(Event::ActionDown(button.action));
        } else if let Some(stick) = self.stick.as_mut().filter(|_| share.x < 0.45 && share.y > 0.35)
        {
            stick.held.get_or_insert((touch, touch.position));
        } else {
            return false;
        }
        true
    }
}

impl Stick {
    fn push(&self, cx: &mut LocalContext<'_>, push: Vec2) {
        for (axis, value) in self.axes.into_iter().zip(push.to_array()) {
            // Coarse steps keep the journal small.
            axis.inspect(|&axis| {
                cx.send(Event::ActionAxis(axis, (value * 64.0).round() / 64.0 + 0.0))
            });
        }
    }

    fn follow(&mut self, cx: &mut LocalContext<'_>, now: Touch) {
        let Some((touch, middle)) = self.held.as_mut().filter(|(it, _)| it.id == now.id) else {
            return;
        };
        let reach = REACH * cx.metrics.scale;
        // A thumb that goes too far takes the stick along, so that turning round is as quick as ever.
        let offset = (now.position - *middle).clamp_length_max(reach);
        (*touch, *middle) = (now, now.position - offset);
        let strength = ((offset.length() / reach - ZONE.0) / (ZONE.1 - ZONE.0)).clamp(0.0, 1.0);
        self.push(cx, offset.normalize_or_zero() * strength);
    }
}

impl LocalScreen for TouchControls {
    fn is_open(&self) -> bool {
        self.is_shown
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        match *event {
            Event::KeyDown(_) | Event::PadDown(..) => self.is_in_use = false,
            Event::Touch(TouchPhase::Down, touch) => {
                self.is_in_use = true;
                self.review(cx);
                if self.is_shown && self.land(cx, touch) {
                    return Ok(Flow::Stop);
                }
            }
            Event::Touch(TouchPhase::Move, touch) => {
                self.stick.iter_mut().for_each(|it| it.follow(cx, touch))
            }
            Event::Touch(_, touch) => self.lift(cx, |finger| finger == touch.id),
            _ => {}
        }
        Ok(Flow::Pass)
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        self.review(cx);
        for button in self.buttons.iter_mut().filter(|_| self.is_shown) {
            button.caption = translate_for(&cx.game.resources, &cx.game.settings, &button.words);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let metrics = canvas.metrics;
        // With no resolution to fit, a unit is a real pixel, and the bars beside the game can be drawn on.
        (canvas.resources, canvas.metrics.scale) = (canvas.state, 1.0);
        let disc = |canvas: &mut Canvas<'_>, at: Vec2, radius: f32, fill: Color| {
            let plate = Plate::new(2.0 * radius, 2.0 * radius, fill).radius(radius);
            canvas.paint(
                &plate.border(2.0 * metrics.scale, Color::WHITE.with_alpha(0.55)),
                Transform::at(at.x, at.y),
            );
        };
        let (dark, lit) = (Color::BLACK.with_alpha(0.3), Color::WHITE.with_alpha(0.4));
        if let Some(stick) = &self.stick {
            let reach = REACH * metrics.scale;
            let rest = vec2(1.7 * reach, metrics.size.y as f32 - 1.7 * reach);
            let (knob, middle) =
                stick.held.map_or((rest, rest), |(touch, middle)| (touch.position, middle));
            disc(canvas, middle, reach, dark);
            disc(canvas, knob, 0.45 * reach, lit);
        }
        for (button, (at, radius)) in self.buttons.iter().zip(self.places(metrics)) {
            disc(canvas, at, radius, if button.finger.is_some() { lit } else { dark });
            let text = Text::new(&*button.caption).size(16.0 * metrics.scale);
            let fit = (1.6 * radius / text.measure().unwrap_or_default().x).min(1.0);
            canvas.paint(&text.size(16.0 * metrics.scale * fit), Transform::at(at.x, at.y));
        }
    }
}
