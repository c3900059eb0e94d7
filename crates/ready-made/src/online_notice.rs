//! The local screen that says how online play is going, and lets the player leave.

use footlight_core::{Binding, Blocks, Event, Flow, LocalContext, LocalScreen, Result};
use footlight_net::{Online, OnlineStatus};
use footlight_scene::{Node, NodeId};
use footlight_text::Align;
use footlight_ui::{Button, Label, Layout, Modal, Panel, Spoken, UseUi, Words, em, tr};

const STAY: &str = "ui-online-stay";

/// Says how online play is going, and lets the player leave. `Game::online` adds it.
#[derive(Debug, Default)]
pub struct OnlineNotice {
    /// The action that opens the menu.
    menu: Option<String>,
    in_menu: bool,
    /// Whether the menu's action has been looked for.
    is_checked: bool,
    /// The labels that are on show.
    lines: Vec<NodeId>,
    /// Their keys. All but [`STAY`] leave. With none, the lines are only a banner.
    buttons: &'static [&'static str],
    panel: NodeId,
}

impl OnlineNotice {
    /// With `menu`, that action opens it during play.
    pub fn new(menu: Option<String>) -> Self {
        Self { menu, ..Self::default() }
    }

    fn describe(&self, status: &OnlineStatus) -> (Vec<Words>, &'static [&'static str]) {
        let sentence = |text: String| {
            let mut letters = text.chars();
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            vec![String::from_iter(first.chain(letters)).into()]
        };
        match *status {
            OnlineStatus::Waiting { here, players, address, .. } => {
                let on_port =
                    address.map(|it| tr("ui-online-port").arg("port", it.port().to_string()));
                let count = tr("ui-online-here").arg("here", here).arg("players", players);
                (vec![on_port.unwrap_or(tr("ui-online-hosting")), count], &["ui-cancel"])
            }
            OnlineStatus::Joining => (vec![tr("ui-online-joining")], &["ui-cancel"]),
            OnlineStatus::Playing { player, ping, .. } if self.in_menu => {
                let ping = tr("ui-online-ping").arg("ping", ping.as_millis() as u32);
                let lines = vec![tr("ui-online-menu"), ping.arg("player", player + 1)];
                (lines, &[STAY, "ui-online-leave"])
            }
            OnlineStatus::Playing { stalled: true, .. } => (vec![tr("ui-online-stalled")], &[]),
            OnlineStatus::Alone(ref how) => (sentence(how.clone()), &["ui-ok"]),
            OnlineStatus::Failed(ref error) => (sentence(error.to_string()), &["ui-ok"]),
            _ => (Vec::new(), &[]),
        }
    }

    fn build(&mut self, cx: &mut LocalContext<'_>, lines: usize) {
        cx.scene.despawn(self.panel);
        let (node, layout) =
            (Node::new("notice"), Layout::column().max_width(em(24.0)).margin(em(0.5)));
        self.panel = match self.buttons {
            [] => cx.scene.spawn(node, (Panel, layout.anchor(0.5, 0.0))),
            _ => cx.scene.spawn(node, (Modal, layout)),
        };
        let line = |index| {
            let spoken = if index == 0 { Spoken::default().live() } else { Spoken::default() };
            let label = Label::new("").align(Align::Center);
            cx.scene.spawn(Node::new("line").child_of(self.panel), (label, spoken))
        };
        self.lines = (0..lines).map(line).collect();
        for &key in self.buttons {
            cx.scene.spawn(Node::new(key).child_of(self.panel), Button::new(tr(key)));
        }
    }
}

impl LocalScreen for OnlineNotice {
    fn is_open(&self) -> bool {
        !self.lines.is_empty() || self.in_menu
    }

    fn blocks(&self) -> Blocks {
        if self.buttons.is_empty() && !self.in_menu { Blocks::NONE } else { Blocks::INPUT }
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        let pressed = Binding::pressed_by(event).filter(|_| cx.game.local_player().is_some());
        let toggles = pressed.zip(self.menu.as_ref()).is_some_and(|(pressed, action)| {
            cx.game.settings.bindings(0, action).iter().any(|bound| bound.overlaps(pressed))
        });
        self.in_menu ^= toggles;
        Ok(if toggles { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        let Some(online) = cx.game.modules.get::<Online>() else { return Ok(()) };
        let cancelled = self.buttons.first().filter(|_| cx.ui().cancelled());
        if let Some(&answer) = cancelled.or(self.buttons.iter().find(|key| cx.ui().clicked(**key)))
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
        let (lines, buttons) = self.describe(&status);
        if (lines.len(), buttons) != (self.lines.len(), self.buttons) {
            self.buttons = buttons;
            self.build(cx, lines.len());
        }
        self.lines.iter().zip(lines).for_each(|(&label, words)| cx.ui().say(label, words));
        Ok(())
    }
}
