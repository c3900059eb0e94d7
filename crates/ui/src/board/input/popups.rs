//! The widgets that the UI opens by itself: tooltips, and the keyboard on the screen.

use super::keys::Outcome;
use crate::board::{Board, Item};
use crate::widgets::{Kind, Motion, Step};
use crate::{Button, Class, Label, Layout, Modal, Tooltip, UiEvent, em, tr};
use footlight_core::{Context, PadButton};
use footlight_describe::Describe;
use footlight_scene::{Node, NodeId, Scene};
use glam::Vec2;

/// The seconds for which the pointer or the focus rests before a tooltip shows.
const PATIENCE: f32 = 0.5;
/// Over any of a game's own widgets.
const Z: f32 = 1e6;
const COLUMNS: usize = 10;

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Popups {
    /// What is being rested on, and for how many ticks.
    resting: (Option<NodeId>, u32),
    /// Each with the widget that it is for.
    tooltip: Option<(NodeId, NodeId)>,
    keyboard: Option<(NodeId, NodeId)>,
    shifted: bool,
}

#[derive(Clone, Debug, Describe)]
#[describe(component)]
enum KeyCap {
    /// Without and with Shift.
    Letter([String; 2]),
    Shift,
    Delete,
    Done,
}

impl Popups {
    pub fn owner_of(&self, node: NodeId) -> Option<NodeId> {
        self.tooltip
            .into_iter()
            .chain(self.keyboard)
            .find(|popup| popup.0 == node)
            .map(|popup| popup.1)
    }

    pub fn is_tooltip(&self, node: NodeId) -> bool {
        self.tooltip.is_some_and(|(tooltip, _)| tooltip == node)
    }

    pub fn field(&self) -> Option<NodeId> {
        self.keyboard.map(|(_, field)| field)
    }
}

impl Board {
    /// Closes the popups whose widgets are gone, and keeps the keyboard's copy of the text current.
    pub fn close_orphans(&mut self, scene: &mut Scene) {
        if self.popups.field().is_some_and(|field| !scene.is_enabled(field)) {
            self.close_keyboard(scene);
        }
        for popup in [&mut self.popups.tooltip, &mut self.popups.keyboard] {
            if let Some((node, _)) =
                popup.take_if(|(node, owner)| !scene.is_visible(*owner) || !scene.contains(*node))
            {
                scene.despawn(node);
            }
        }
        if let Some((keyboard, field)) = self.popups.keyboard
            && let Some((copy, field)) =
                scene.find_child(keyboard, "typed").zip(scene.get::<crate::TextField>(field))
            && let text = field.masked(field.text.as_str().into()).into_owned()
            && scene.get::<Label>(copy).is_some_and(|label| label.words.text != *text)
        {
            scene.insert(copy, Label::new(text));
        }
    }

    pub fn time_tooltip(&mut self, cx: &mut Context<'_>) {
        let owner = if self.pointer.is_in_use() { self.pointer.tipped } else { self.focus.node };
        let owner = owner.filter(|&node| cx.scene.has::<Tooltip>(node) && !self.pointer.is_down());
        let popups = &mut self.popups;
        popups.resting =
            (owner, if popups.resting.0 == owner { popups.resting.1.saturating_add(1) } else { 0 });
        if let Some((node, _)) = popups.tooltip.take_if(|tooltip| Some(tooltip.1) != owner) {
            cx.scene.despawn(node);
        }
        let Some(owner) = owner.filter(|_| popups.resting.1 as f32 * cx.time.dt >= PATIENCE) else {
            return;
        };
        let (node, _) = *popups.tooltip.get_or_insert_with(|| {
            let parts = (Class("tooltip"), Layout::new().max_width(em(18.0)));
            (cx.scene.spawn(Node::new("tooltip").z(2.0 * Z), parts), owner)
        });
        if let Some(Tooltip { words }) = cx.scene.get(owner)
            && cx.scene.get::<Label>(node).is_none_or(|label| label.words != *words)
        {
            cx.scene.insert(node, Label::new(words.clone()));
        }
    }

    /// If `item` is the tooltip: under its widget, or over it if there is no room, and in the window.
    pub fn tooltip_corner(&self, scene: &Scene, item: &Item) -> Option<Vec2> {
        let (_, owner) = self.popups.tooltip.filter(|tooltip| tooltip.0 == item.node)?;
        let (frame, owner) = (self.frame.as_ref()?, &self.items[self.index_of(owner)?]);
        let rect = self.in_window(scene, owner, owner.grip());
        let ([min, max], gap) =
            ([rect.min, rect.max].map(|at| frame.overlay.to_world(at)), item.palette.spacing / 2.0);
        let fits_below = max.y + gap + item.size.y <= frame.size.y;
        let y = if fits_below { max.y + gap } else { min.y - gap - item.size.y };
        let corner = Vec2::new((min.x + max.x - item.size.x) / 2.0, y);
        Some(item.grid.point(corner.min(frame.size - item.size).max(Vec2::ZERO)))
    }

    pub(super) fn open_keyboard(&mut self, scene: &mut Scene, field: usize) {
        let Some(frame) = self.frame.as_ref().filter(|_| self.popups.keyboard.is_none()) else {
            return;
        };
        let layout = Layout::grid(COLUMNS as u16).anchor(0.5, 1.0).margin(em(0.5)).width(em(23.0));
        let layout = layout.gap(em(0.2)).padding(em(0.5));
        let keyboard = scene.spawn(Node::new("keyboard").z(Z), (Modal, layout));
        let whole_row = Layout::new().span(COLUMNS as u16, 1);
        scene.spawn(
            Node::new("typed").child_of(keyboard),
            (Label::new(""), Class("field"), whole_row),
        );

        let [lower, upper] =
            ["ui-keys-lower", "ui-keys-upper"].map(|key| frame.translate(&tr(key)));
        let mut add = |words: crate::Words, cap: KeyCap, columns: usize| {
            let parts =
                (Button::new(words), Class("key"), cap, Layout::new().span(columns as u16, 1));
            scene.spawn(Node::new("key").child_of(keyboard), parts)
        };
        let pairs = lower.chars().zip(upper.chars()).filter(|pair| !pair.0.is_whitespace());
        let mut letters = Vec::new();
        for (small, large) in pairs.take(8 * COLUMNS) {
            let cap = KeyCap::Letter([small.into(), large.into()]);
            letters.push((small, add(small.to_string().into(), cap, 1)));
        }
        add(tr("ui-keys-shift"), KeyCap::Shift, 2);
        add(tr("ui-keys-space"), KeyCap::Letter([" ".into(), " ".into()]), 3);
        add(tr("ui-keys-delete"), KeyCap::Delete, 3);
        add(tr("ui-keys-done"), KeyCap::Done, 2);
        self.focus.wanted = letters.iter().find(|key| key.0.is_alphabetic()).map(|key| key.1);
        self.popups.keyboard = Some((keyboard, self.items[field].node));
        // Names start with a capital.
        let is_empty = matches!(&self.items[field].kind, Kind::TextField(field) if field.text.is_empty() && !field.is_secret());
        self.shift(scene, is_empty);
    }

    /// Returns whether it was open.
    pub(super) fn close_keyboard(&mut self, scene: &mut Scene) -> bool {
        self.popups.keyboard.take().map(|(keyboard, _)| scene.despawn(keyboard)).is_some()
    }

    fn shift(&mut self, scene: &mut Scene, shifted: bool) {
        self.popups.shifted = shifted;
        for (cap, button) in scene.query::<(&KeyCap, &mut Button)>() {
            if let KeyCap::Letter(both) = cap
                && both[0] != " "
            {
                button.words = (&both[usize::from(shifted)]).into();
            }
        }
    }

    /// Returns whether the item is one of the keyboard's keys.
    pub(super) fn press_key_cap(&mut self, cx: &mut Context<'_>, index: usize) -> bool {
        let cap = cx.scene.get::<KeyCap>(self.items[index].node).cloned();
        cap.map(|cap| self.type_cap(cx, &cap)).is_some()
    }

    pub(super) fn keyboard_shortcut(&mut self, cx: &mut Context<'_>, button: PadButton) -> Outcome {
        let (cap, outcome) = match button {
            _ if self.popups.keyboard.is_none() => return Outcome::Unused,
            PadButton::West => (KeyCap::Delete, Outcome::Repeats),
            PadButton::North => (KeyCap::Letter([" ".into(), " ".into()]), Outcome::Used),
            PadButton::LeftBumper | PadButton::RightBumper => (KeyCap::Shift, Outcome::Used),
            PadButton::Start => (KeyCap::Done, Outcome::Used),
            _ => return Outcome::Unused,
        };
        self.type_cap(cx, &cap);
        outcome
    }

    fn type_cap(&mut self, cx: &mut Context<'_>, cap: &KeyCap) {
        let (Some(index), shifted) = (self.field_in_use(), self.popups.shifted) else { return };
        match cap {
            KeyCap::Letter(both) => {
                self.edit_field(cx, index, |field| field.insert(&both[usize::from(shifted)]));
                self.shift(cx.scene, false);
            }
            KeyCap::Shift => self.shift(cx.scene, !shifted),
            KeyCap::Delete => self.edit_field(cx, index, |field| {
                field.delete(Motion { step: Step::Character, forward: false })
            }),
            KeyCap::Done => {
                self.close_keyboard(cx.scene);
                cx.events.send(UiEvent::Clicked(self.items[index].node));
            }
        }
    }
}
