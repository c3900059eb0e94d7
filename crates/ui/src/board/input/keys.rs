//! Keys and gamepad buttons.

use super::around;
use super::controls::{Intent, Switch};
use crate::UiEvent;
use crate::board::Board;
use crate::board::frame::Frame;
use crate::theme::Cue;
use crate::widgets::Kind;
use footlight_core::{Context, Input, Key, PadButton};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use glam::Vec2;

/// In seconds: until a held key repeats, between repeats, and for which a chosen widget looks pressed.
const DELAY: f32 = 0.4;
const INTERVAL: f32 = 0.07;
const FLASH: f32 = 0.1;

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Keys {
    /// What repeats, with its gamepad and the ticks until it next does.
    held: Option<(Switch, u8, u32)>,
    /// The keys that are down and that the UI used.
    taken: Vec<Key>,
    /// The last key to go down, if it is held and is one of the UI's controls.
    control: Option<Key>,
    pub flash: Option<(NodeId, f32)>,
}

impl Keys {
    /// Returns false: a release always goes on.
    pub fn release(&mut self, switch: Switch, pad: u8) -> bool {
        self.held.take_if(|held| (held.0, held.1) == (switch, pad));
        self.control.take_if(|key| Switch::Key(*key) == switch);
        self.taken.retain(|&key| Switch::Key(key) != switch);
        false
    }

    pub fn has_taken(&self, key: Key) -> bool {
        self.taken.contains(&key)
    }

    /// Whether what is being typed comes from a key that has moved the focus or chosen a widget.
    pub fn is_typing_by_accident(&self) -> bool {
        use Key::*;
        let is_silent =
            |key| matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Enter | NumpadEnter);
        self.control.is_some_and(|key| !is_silent(key))
    }

    pub fn has_taken_any(&self) -> bool {
        !self.taken.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Unused,
    Used,
    /// It is done again while the key is held.
    Repeats,
}

#[derive(Clone, Copy)]
pub(super) struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub meta: bool,
}

impl Modifiers {
    pub fn of(input: &Input) -> Self {
        let either = |left: Key, right: Key| input.held(left) || input.held(right);
        Self {
            shift: either(Key::ShiftLeft, Key::ShiftRight),
            control: either(Key::ControlLeft, Key::ControlRight),
            alt: either(Key::AltLeft, Key::AltRight),
            meta: either(Key::MetaLeft, Key::MetaRight),
        }
    }
}

fn ticks(cx: &Context<'_>, seconds: f32) -> u32 {
    ((seconds * cx.time.rate() as f32).round() as u32).max(1)
}

/// Keys that a dialog or a text field leaves alone: the modifiers, F1 to F24, and the media keys.
pub(super) fn is_global(key: Key) -> bool {
    (Key::ShiftLeft..=Key::ContextMenu).contains(&key)
        || (Key::F1..=Key::F24).contains(&key)
        || key >= Key::MediaPlayPause
}

impl Board {
    pub(super) fn press(&mut self, cx: &mut Context<'_>, switch: Switch, pad: u8) -> bool {
        if let Switch::Key(key) = switch {
            let is_control = |frame: &Frame| frame.controls.intent(switch).is_some();
            self.keys.control = Some(key)
                .filter(|_| self.field_in_use().is_none() && self.frame.iter().any(is_control));
        }
        let outcome = self.act(cx, switch, false);
        if outcome != Outcome::Unused {
            self.keys.held =
                (outcome == Outcome::Repeats).then(|| (switch, pad, ticks(cx, DELAY) + 1));
            self.pointer.rest();
        }
        let is_global = matches!(switch, Switch::Key(key) if is_global(key));
        let used = outcome != Outcome::Unused || self.modal().is_some() && !is_global;
        if let (Switch::Key(key), true) = (switch, used) {
            self.keys.taken.push(key);
        }
        used
    }

    pub fn repeat(&mut self, cx: &mut Context<'_>) {
        let Some((switch, pad, left)) = self.keys.held else { return };
        self.keys.held = match left {
            2.. => Some((switch, pad, left - 1)),
            _ => (self.act(cx, switch, true) == Outcome::Repeats)
                .then(|| (switch, pad, ticks(cx, INTERVAL))),
        };
    }

    fn act(&mut self, cx: &mut Context<'_>, switch: Switch, repeated: bool) -> Outcome {
        let modifiers = Modifiers::of(cx.input);
        let outcome = match switch {
            Switch::Key(key) => self.edit(cx, key, modifiers),
            Switch::Pad(button) => self.keyboard_shortcut(cx, button),
            Switch::Sent(_) => Outcome::Unused,
        };
        if outcome != Outcome::Unused {
            return outcome;
        }
        let intent = self.frame.as_ref().and_then(|frame| frame.controls.intent(switch));
        if intent == Some(Intent::Back) {
            self.focused().inspect(|&index| self.play(cx, index, Cue::Back));
            if !self.close_keyboard(cx.scene) {
                cx.events.send(UiEvent::Cancelled);
            }
            return Outcome::Unused;
        }
        let Some(index) = self.focused() else { return Outcome::Unused };
        let is_field = matches!(self.items[index].kind, Kind::TextField(_));
        match (intent, switch) {
            (Some(Intent::Accept), Switch::Key(_)) if modifiers.alt => return Outcome::Unused,
            (Some(Intent::Accept), Switch::Pad(_) | Switch::Sent(_)) if is_field => {
                self.open_keyboard(cx.scene, index)
            }
            (Some(Intent::Accept), _) => {
                self.keys.flash = Some((self.items[index].node, FLASH));
                self.choose(cx, index);
            }
            (Some(Intent::Move(direction)), _) => {
                self.go(cx, index, direction, repeated);
                return Outcome::Repeats;
            }
            (_, Switch::Key(Key::Tab)) if modifiers.control => {
                return self.turn_tabs(cx, index, !modifiers.shift);
            }
            (_, Switch::Pad(PadButton::LeftBumper)) => return self.turn_tabs(cx, index, false),
            (_, Switch::Pad(PadButton::RightBumper)) => return self.turn_tabs(cx, index, true),
            (_, Switch::Key(Key::Tab)) if !modifiers.alt => {
                self.next_in_order(index, !modifiers.shift).inspect(|&next| self.go_to(cx, next));
                return Outcome::Repeats;
            }
            (_, Switch::Key(Key::PageUp)) => return self.page(cx, index, -1.0),
            (_, Switch::Key(Key::PageDown)) => return self.page(cx, index, 1.0),
            (_, Switch::Pad(PadButton::RightStickUp)) => return self.page(cx, index, -0.5),
            (_, Switch::Pad(PadButton::RightStickDown)) => return self.page(cx, index, 0.5),
            (_, Switch::Key(Key::Home)) => return self.page(cx, index, -1e15),
            (_, Switch::Key(Key::End)) => return self.page(cx, index, 1e15),
            _ => return Outcome::Unused,
        }
        Outcome::Used
    }

    fn next_in_order(&self, from: usize, forward: bool) -> Option<usize> {
        let all: Vec<_> = self.focusable().collect();
        let at = all.iter().position(|&other| other == from)?;
        Some(all[around(at, all.len(), forward)]).filter(|&next| next != from)
    }

    fn go_to(&mut self, cx: &mut Context<'_>, index: usize) {
        self.move_focus(cx, index);
        self.reveal(index);
    }

    /// Lets the widget use a direction, or else moves the focus that way. A held key stops at the edge.
    fn go(&mut self, cx: &mut Context<'_>, index: usize, direction: Vec2, repeated: bool) {
        let (sideways, forward) = (direction.x != 0.0, direction.element_sum() > 0.0);
        let item = &self.items[index];
        let mut other_end = None;
        match &item.kind {
            Kind::Slider(_) if sideways => return self.slide(cx, index, |it| it.stepped(forward)),
            Kind::Choice(_) if sideways => return self.step_choice(cx, index, forward),
            Kind::Tabs(tabs) if sideways => {
                return self.open_tab(cx, index, around(tabs.selected, tabs.titles.len(), forward));
            }
            Kind::List(list) => {
                let (at, across, last) = (list.selected, list.across(), list.len.saturating_sub(1));
                let next = match (sideways, forward) {
                    (true, true) => Some(at + 1).filter(|next| next % across != 0 && *next <= last),
                    (true, false) => (at % across != 0).then(|| at - 1),
                    (false, true) => (at / across < last / across).then(|| (at + across).min(last)),
                    (false, false) => at.checked_sub(across),
                };
                if let Some(next) = next {
                    self.select_row(cx, index, next);
                    return;
                }
                other_end = (!sideways).then_some(if forward { at % across } else { last });
            }
            Kind::Scroll(_) if usize::from(!sideways) == item.axis() => {
                let distance = f64::from(item.notch() * direction.element_sum());
                if self.items[index].scroll.glide_by(distance) {
                    return;
                }
            }
            _ => {}
        }
        let onward = self.neighbour(cx.scene, index, direction, false);
        let wrapped = || self.neighbour(cx.scene, index, direction, true).filter(|_| !repeated);
        // These keep left and right for themselves, so up and down must lead out of any row.
        let keeps_sideways = matches!(
            self.items[index].kind,
            Kind::Slider(_) | Kind::Choice(_) | Kind::Tabs(_) | Kind::TextField(_)
        );
        let beside = || {
            self.next_in_order(index, forward).filter(|_| keeps_sideways && !sideways && !repeated)
        };
        match (onward.or_else(wrapped).or_else(beside), other_end) {
            (Some(next), _) => self.go_to(cx, next),
            (None, Some(row)) if !repeated => _ = self.select_row(cx, index, row),
            _ => {}
        }
    }

    fn turn_tabs(&mut self, cx: &mut Context<'_>, from: usize, forward: bool) -> Outcome {
        let tabs = |index: usize| match &self.items[index].kind {
            Kind::Tabs(tabs) if self.items[index].enabled => {
                Some((index, around(tabs.selected, tabs.titles.len(), forward)))
            }
            _ => None,
        };
        let near = self.lineage(from).filter(|index| self.reach().contains(index));
        let Some((index, tab)) = near.chain(self.reach()).find_map(tabs) else {
            return Outcome::Unused;
        };
        self.open_tab(cx, index, tab);
        if (index + 1..self.items[index].end).contains(&from) {
            let pages = cx.scene.children(self.items[index].node);
            let page = pages.filter(|&page| Kind::is_widget(cx.scene, page)).nth(tab);
            self.focus.wanted = page.or(Some(self.items[index].node));
        }
        Outcome::Used
    }

    /// Scrolls by `pages`, taking the selection or the focus along.
    pub(super) fn page(&mut self, cx: &mut Context<'_>, from: usize, pages: f64) -> Outcome {
        if let Kind::List(list) = &self.items[from].kind {
            let item = &self.items[from];
            let rows =
                (f64::from(item.padded.size().y) / item.pitch() * pages.abs()).floor().max(1.0);
            let row = list.selected as f64 + rows * pages.signum() * list.across() as f64;
            self.select_row(cx, from, (row as usize).min(list.len.saturating_sub(1)));
            return Outcome::Repeats;
        }
        let scrolls = |&index: &usize| {
            matches!(self.items[index].kind, Kind::Scroll(_)) && self.items[index].scroll.most > 0.0
        };
        let Some(index) = self.lineage(from).find(scrolls).or_else(|| self.reach().find(scrolls))
        else {
            return Outcome::Unused;
        };
        let item = &self.items[index];
        let (axis, inside) = (item.axis(), index + 1..item.end);
        let distance = f64::from(item.padded.size()[axis]) * pages * 0.9;
        let place = |inner: usize| {
            let corners = self.lineage(inner).take_while(|&above| above != index);
            corners.map(|above| f64::from(self.items[above].corner[axis])).sum::<f64>()
        };
        let others =
            self.focusable().filter(|inner| inside.contains(&from) && inside.contains(inner));
        let miss = |inner: usize| (place(inner) - place(from) - distance.clamp(-1e7, 1e7)).abs();
        let next = others.min_by(|&a, &b| miss(a).total_cmp(&miss(b)));
        self.items[index].scroll.glide_by(distance);
        // Where the focus stays, the view must be free to leave it, or long text could not be read.
        next.filter(|&next| next != from).inspect(|&next| self.go_to(cx, next));
        Outcome::Repeats
    }
}
