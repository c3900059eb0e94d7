//! The local screen that says how online play is going, and lets the player leave.

use footlight_2d::{Paint, Shape};
use footlight_core::MenuControl;
use footlight_core::{Binding, Blocks, Canvas, Event, Flow, LocalContext, LocalScreen, Result};
use footlight_draw::{Color, Rect};
use footlight_net::{Online, OnlineStatus};
use footlight_scene::Transform;
use footlight_text::{Align, Text};
use glam::Vec2;

const PANEL: Color = Color::hex(0x181a26).with_alpha(0.96);
const INK: Color = Color::hex(0xe8ebf5);
const CHOSEN: Color = Color::hex(0xffc05c);
const BUTTON: Color = Color::hex(0x30354a);

const STAY: &str = "Back to the game";

/// Says how online play is going, and lets the player leave. `Game::online` adds it.
#[derive(Debug, Default)]
pub struct OnlineNotice {
    /// The action that opens the menu.
    menu: Option<String>,
    in_menu: bool,
    /// The press that opened the menu is not also for it.
    just_opened: bool,
    /// Whether the menu's action has been looked for.
    is_checked: bool,
    words: String,
    /// All but [`STAY`] leave. With none, the words are only a banner.
    buttons: &'static [&'static str],
    chosen: usize,
    /// In the window's pixels.
    em: f32,
    panel: Rect,
}

impl OnlineNotice {
    /// With `menu`, that action opens it during play.
    pub fn new(menu: Option<String>) -> Self {
        Self { menu, ..Self::default() }
    }

    fn describe(&self, status: &OnlineStatus) -> (String, &'static [&'static str]) {
        let sentence = |text: String| {
            let mut letters = text.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        match status {
            OnlineStatus::Waiting { here, players, address, .. } => {
                let port = address.map_or(String::new(), |it| format!(" on port {}", it.port()));
                (format!("Waiting for players{port}\n{here} of {players} are here"), &["Cancel"])
            }
            OnlineStatus::Joining => ("Looking for the host".to_owned(), &["Cancel"]),
            OnlineStatus::Playing { player, ping, .. } if self.in_menu => {
                let (player, ping) = (player + 1, ping.as_millis());
                let words = format!("The game goes on meanwhile\nPlayer {player}, ping {ping} ms");
                (words, &[STAY, "Leave"])
            }
            OnlineStatus::Playing { stalled: true, .. } => {
                ("Waiting for the others".to_owned(), &[])
            }
            OnlineStatus::Alone(how) => (sentence(how.clone()), &["OK"]),
            OnlineStatus::Failed(error) => (sentence(error.to_string()), &["OK"]),
            _ => (String::new(), &[]),
        }
    }

    fn text(&self, words: &str) -> Text {
        Text::new(words).size(self.em).color(INK).wrap(20.0 * self.em).align(Align::Center)
    }

    fn lay_out(&mut self, window: Vec2) {
        self.em = (window.y / 28.0).min(window.x / 24.0).round().max(6.0);
        let words = self.text(&self.words).measure().unwrap_or_default();
        let size =
            Vec2::new(22.0, 1.6 + 2.2 * self.buttons.len() as f32) * self.em + Vec2::Y * words.y;
        let y = if self.buttons.is_empty() { size.y } else { window.y / 2.0 };
        self.panel = Rect::centered(Vec2::new(window.x / 2.0, y), size);
    }

    fn button(&self, index: usize) -> Rect {
        let above = 2.2 * (self.buttons.len() - index) as f32 - 0.6;
        let middle = Vec2::new(self.panel.center().x, self.panel.max.y - above * self.em);
        Rect::centered(middle, Vec2::new(12.0, 1.8) * self.em)
    }

    /// The button that the player has just taken.
    fn answer(&mut self, cx: &LocalContext<'_>) -> Option<&'static str> {
        let [up, down, _, _, accept, back] = MenuControl::all(&cx.game.settings)
            .map(|it| it.controls().any(|control| cx.input.pressed(control)));
        let count = self.buttons.len();
        let under = (0..count).find(|&index| self.button(index).contains(cx.input.pointer()));
        let clicked = cx.input.pressed(footlight_core::MouseButton::Left) && under.is_some();
        let stepped = (self.chosen + usize::from(down) + usize::from(up) * (count - 1)) % count;
        self.chosen = under.filter(|_| clicked || cx.input.pointer_moved()).unwrap_or(stepped);
        let toggled = self.in_menu && self.menu.as_ref().is_some_and(|it| cx.input.pressed(&**it));
        match () {
            () if back || toggled => Some(self.buttons[0]),
            () => (accept || clicked).then(|| self.buttons[self.chosen]),
        }
    }
}

impl LocalScreen for OnlineNotice {
    fn is_open(&self) -> bool {
        !self.words.is_empty() || self.in_menu
    }

    fn blocks(&self) -> Blocks {
        if self.buttons.is_empty() && !self.in_menu { Blocks::NONE } else { Blocks::INPUT }
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        let is_playing = cx.game.local_player().is_some() && !self.in_menu;
        let pressed = Binding::pressed_by(event).filter(|_| is_playing);
        let opens = pressed.zip(self.menu.as_ref()).is_some_and(|(pressed, action)| {
            cx.game.settings.bindings(0, action).iter().any(|bound| bound.overlaps(pressed))
        });
        self.in_menu |= opens;
        self.just_opened |= opens;
        Ok(if opens { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        let Some(online) = cx.game.modules.get::<Online>() else { return Ok(()) };
        if !std::mem::take(&mut self.just_opened)
            && !self.buttons.is_empty()
            && let Some(answer) = self.answer(cx)
        {
            self.in_menu = false;
            if answer != STAY {
                online.leave();
            }
        }
        let status = online.status();
        if let Some(action) = &self.menu
            && matches!(status, OnlineStatus::Playing { .. })
            && !std::mem::replace(&mut self.is_checked, true)
            && cx.game.settings.bindings(0, action).is_empty()
        {
            log::warn!(
                "nothing is bound to the action `{action}`, so the online menu cannot be opened"
            );
        }
        self.in_menu &= matches!(status, OnlineStatus::Playing { .. });
        let before = self.buttons;
        (self.words, self.buttons) = self.describe(&status);
        if self.buttons != before {
            self.chosen = 0;
        }
        if self.is_open() {
            self.lay_out(cx.metrics.size.as_vec2());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        // A local screen's own resources are empty, so with those there is no resolution to fit.
        (canvas.resources, canvas.metrics.scale) = (canvas.state, 1.0);
        if !self.buttons.is_empty() {
            let window = Rect { min: Vec2::ZERO, max: canvas.metrics.size.as_vec2() };
            canvas.list.fill(window, Color::BLACK.with_alpha(0.4));
        }
        canvas.paint(&Shape::rect(self.panel, self.em / 2.0).fill(PANEL), Transform::IDENTITY);
        let top = Vec2::new(self.panel.center().x, self.panel.min.y + 0.8 * self.em).round();
        canvas.paint(&self.text(&self.words).anchor(0.5, 0.0), Transform::new(top));
        for (index, label) in self.buttons.iter().enumerate() {
            let (back, ink) = if index == self.chosen { (CHOSEN, PANEL) } else { (BUTTON, INK) };
            let rect = self.button(index);
            canvas.paint(&Shape::rect(rect, self.em / 3.0).fill(back), Transform::IDENTITY);
            canvas.paint(&self.text(label).color(ink), Transform::new(rect.center().round()));
        }
    }
}
