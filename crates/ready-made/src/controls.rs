//! The options screen's page of bindings, and the dialog that waits for a button.

use super::bindings::{Slot, button_name, join};
use super::{Confirm, Confirmed, DIM, add, dialog, freezes, line};
use footlight_core::{Backdrop, Binding, Blocks, Context, Event, Flow, Result, Screen, Settings};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use footlight_text::Align;
use footlight_ui::{Button, Class, Label, Layout, UseUi, Words, em, tr};

/// The seconds that the player has to press something. No key cancels, so that any can be bound.
const PATIENCE: f32 = 5.0;

#[derive(Clone, Debug, Default, Describe)]
pub(crate) struct Controls {
    /// The actions to list, or `None` for all.
    pub only: Option<Vec<String>>,
    /// Each row's slot for the keyboard, and then its slot for the pad.
    slots: Vec<(Slot, NodeId)>,
    waiting: Option<Waiting>,
}

/// What the dialog that is open was opened for.
#[derive(Clone, Debug, Describe)]
enum Waiting {
    Button(Slot),
    /// The negative end of a new pair, and then with that, the positive one.
    Pair(Slot, Option<Binding>),
    Swap(Slot, Binding),
    Reset,
}

impl Controls {
    /// Lists the slots, and returns whether there are any.
    pub fn gather(&mut self, settings: &Settings) -> bool {
        let mut defaults = settings.clone();
        defaults.reset_bindings();
        let rank = |name: &str| {
            self.only.as_ref().map_or(Some(0), |only| only.iter().position(|own| own == name))
        };
        let mut actions: Vec<_> =
            settings.actions().filter(|(_, name)| rank(name).is_some()).collect();
        actions.sort_by_key(|&(player, name)| (player, rank(name)));
        for (player, action) in actions {
            let is_axis =
                defaults.bindings(player, action).iter().any(|binding| binding.ends().is_some());
            for &end in if is_axis { &[Some(0), Some(1)][..] } else { &[None] } {
                let slot =
                    |pad| (Slot { player, action: action.to_owned(), end, pad }, NodeId::default());
                self.slots.extend([slot(false), slot(true)]);
            }
        }
        !self.slots.is_empty()
    }

    pub fn spawn(&mut self, cx: &mut Context<'_>, page: NodeId) {
        let table = add(cx, page, "bindings", Layout::grid(3).gap(em(0.25)));
        let several = self.slots.iter().any(|(slot, _)| slot.player > 0);
        let mut player = None;
        for (slot, node) in &mut self.slots {
            if player.replace(slot.player) != Some(slot.player) {
                let who = if several {
                    tr("ui-player").arg("number", slot.player + 1)
                } else {
                    Words::default()
                };
                add(cx, table, "player", (Label::new(who), Class("caption")));
                for device in ["ui-keyboard", "ui-gamepad"] {
                    add(
                        cx,
                        table,
                        "device",
                        (Label::new(tr(device)).align(Align::Center), Class("caption")),
                    );
                }
            }
            if !slot.pad {
                let indent = Layout::new().padding((em(0.6), 0.0, 0.0, 0.0));
                add(cx, table, "action", (Label::new(slot.name()), indent));
            }
            let end = slot.end.map_or("", |end| [".less", ".more"][end]);
            let tag = format!(
                "player{}.{}{end}.{}",
                slot.player + 1,
                slot.action,
                if slot.pad { "pad" } else { "key" }
            );
            *node = add(cx, table, tag, (Button::new(""), Class("key")));
        }
        add(
            cx,
            table,
            "reset",
            (
                Button::new(tr("ui-reset")),
                Layout::new().span(3, 1).margin((0.0, em(0.3), 0.0, 0.0)),
            ),
        );
    }

    /// Each slot shows the button that choosing it would replace.
    pub fn show(&self, cx: &mut Context<'_>) {
        for (slot, node) in &self.slots {
            let words = slot
                .buttons(cx.settings)
                .first()
                .map_or(tr("ui-unbound"), |&button| button_name(button));
            cx.ui().say(*node, words);
        }
    }

    pub fn update(&mut self, cx: &mut Context<'_>) {
        let (pressed, confirmed) =
            (cx.screens.answer::<Pressed>(), cx.screens.answer::<Confirmed>());
        if pressed.is_some() || confirmed.is_some() {
            match (self.waiting.take(), pressed.and_then(|pressed| pressed.0), confirmed) {
                (Some(Waiting::Button(slot)), Some(button), _) => self.offer(cx, slot, button),
                (Some(Waiting::Pair(slot, None)), Some(less), _) => {
                    let slot = Slot { end: Some(1), ..slot };
                    self.ask(cx, Waiting::Pair(slot, Some(less)));
                }
                (Some(Waiting::Pair(slot, Some(less))), Some(more), _) if less != more => {
                    // There is nothing to swap, so whatever had these buttons loses them.
                    for button in [less, more] {
                        self.rivals(cx.settings, &slot, button)
                            .for_each(|rival| rival.replace(cx.settings, Some(button), None));
                    }
                    slot.replace(cx.settings, None, join(less, more));
                }
                (Some(Waiting::Swap(slot, button)), _, Some(Confirmed(true))) => {
                    self.bind(cx.settings, &slot, button)
                }
                (Some(Waiting::Reset), _, Some(Confirmed(true))) => cx.settings.reset_bindings(),
                _ => {}
            }
        } else if cx.ui().clicked("reset") {
            self.waiting = Some(Waiting::Reset);
            cx.screens.push(Confirm::new(tr("ui-reset-question")));
        } else if let Some((slot, _)) = self.slots.iter().find(|(_, node)| cx.ui().clicked(*node)) {
            let waiting = match slot.lacks_pair(cx.settings) {
                true => Waiting::Pair(Slot { end: Some(0), ..slot.clone() }, None),
                false => Waiting::Button(slot.clone()),
            };
            self.ask(cx, waiting);
        }
    }

    fn ask(&mut self, cx: &mut Context<'_>, waiting: Waiting) {
        if let Waiting::Button(slot) | Waiting::Pair(slot, _) = &waiting {
            cx.screens.push(Rebind { action: slot.name(), pad: slot.pad, shown: 0, pressed: None });
        }
        self.waiting = Some(waiting);
    }

    /// The other slots that `button` works. Players share the keyboard, and each has a pad.
    fn rivals(
        &self,
        settings: &Settings,
        slot: &Slot,
        button: Binding,
    ) -> std::vec::IntoIter<Slot> {
        let others = self.slots.iter().map(|(other, _)| other).filter(|other| *other != slot);
        let near = others.filter(|other| !slot.pad || other.player == slot.player);
        let rivals: Vec<_> =
            near.filter(|other| other.buttons(settings).contains(&button)).cloned().collect();
        rivals.into_iter()
    }

    fn offer(&mut self, cx: &mut Context<'_>, slot: Slot, button: Binding) {
        if slot.buttons(cx.settings).first() == Some(&button) {
            return;
        }
        let Some(rival) = self.rivals(cx.settings, &slot, button).next() else {
            return self.bind(cx.settings, &slot, button);
        };
        let question =
            tr("ui-conflict").arg("button", button_name(button)).arg("action", rival.name());
        cx.screens.push(Confirm::new(question).yes(tr("ui-swap")).no(tr("ui-cancel")));
        self.waiting = Some(Waiting::Swap(slot, button));
    }

    /// Gives `slot` the button, and whatever had that the button which `slot` had.
    fn bind(&self, settings: &mut Settings, slot: &Slot, button: Binding) {
        let own = slot.buttons(settings);
        let old = own.first().copied();
        self.rivals(settings, slot, button)
            .for_each(|rival| rival.replace(settings, Some(button), old));
        if own.contains(&button) {
            slot.replace(settings, Some(button), old);
        }
        slot.replace(settings, old, Some(button));
    }
}

/// The answer of [`Rebind`].
#[derive(Clone, Debug, Describe)]
#[describe(value)]
struct Pressed(Option<Binding>);

#[derive(Clone, Debug, Describe)]
#[describe(screen)]
struct Rebind {
    action: Words,
    pad: bool,
    /// The seconds that it says are left.
    shown: u32,
    pressed: Option<Pressed>,
}

impl Screen for Rebind {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column().width(em(20.0)));
        let prompt = tr(if self.pad { "ui-press-button" } else { "ui-press-key" });
        line(cx, panel, "label", prompt.arg("action", self.action.clone()));
        line(cx, panel, "caption", "");
        self.update(cx)
    }

    /// A press on the other kind of device cancels, since the player may have only that one.
    fn event(&mut self, _: &mut Context<'_>, event: &Event) -> Result<Flow> {
        if let Some(button) = Binding::pressed_by(event) {
            self.pressed.get_or_insert(Pressed((button.is_pad() == self.pad).then_some(button)));
        }
        Ok(Flow::Pass)
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        let left = (PATIENCE - cx.time.elapsed()).ceil() as u32;
        if let Some(pressed) = self.pressed.take().or((left == 0).then_some(Pressed(None))) {
            cx.screens.pop_with(pressed);
        } else if std::mem::replace(&mut self.shown, left) != left {
            cx.ui().say("caption", tr("ui-cancelling").arg("seconds", left));
        }
        Ok(())
    }
}
