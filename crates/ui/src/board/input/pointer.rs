//! The mouse and fingers.

use super::hit::Hit;
use super::keys::Modifiers;
use crate::board::{Board, Item};
use crate::widgets::Kind;
use crate::{Slider, Tooltip};
use footlight_core::{Context, Event, MouseButton, TouchPhase};
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use glam::Vec2;

/// In ems: how far a finger moves before it is dragging, and how far a notch of the wheel scrolls.
const SLOP: f32 = 0.5;
const NOTCH: f32 = 3.0;
/// In seconds: between the presses of a double click, and for which a flick would go on at its speed.
const DOUBLE_CLICK: f32 = 0.4;
const FLICK: f32 = 0.2;

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Pointer {
    /// Where the mouse is, unless keys or a finger have been used since it moved.
    at: Option<Vec2>,
    pub hovered: Option<NodeId>,
    /// The tab or row that it is over.
    pub part: Option<usize>,
    /// The nearest widget under it that has a tooltip.
    pub tipped: Option<NodeId>,
    /// Whether something has moved under it.
    pub is_stale: bool,
    press: Option<Press>,
    /// The tick and place of the last press in a text field.
    last_click: Option<(u64, Vec2)>,
}

#[derive(Clone, Copy, Describe)]
struct Press {
    finger: Option<u64>,
    grab: Grab,
    start: Vec2,
    /// The scroller that a finger would drag.
    scroller: Option<NodeId>,
    /// The id of the newest screen when it began.
    newest_screen: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Describe)]
enum Grab {
    Nothing,
    /// A control and its part, which a release in the same place chooses.
    Control(NodeId, Option<usize>),
    /// A slider or a text field, which follows the pointer.
    Follower(NodeId),
    /// A scrollbar's thumb, this far from its start.
    Bar(NodeId, f32),
    /// What is being dragged, with the finger's last place and tick, and its speed in units a tick.
    Contents(NodeId, Vec2, u64, f32),
}

impl Pointer {
    pub fn rest(&mut self) {
        (self.at, self.hovered, self.part, self.tipped) = Default::default();
    }

    pub fn is_in_use(&self) -> bool {
        self.at.is_some()
    }

    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    pub fn presses(&self, node: NodeId) -> bool {
        self.press.is_some_and(|press| match press.grab {
            Grab::Control(own, _) => {
                own == node && (press.finger.is_some() || self.hovered == Some(node))
            }
            grab => grab == Grab::Follower(node),
        })
    }

    pub fn holds_bar(&self, node: NodeId) -> bool {
        matches!(self.press, Some(Press { grab: Grab::Bar(own, _), .. }) if own == node)
    }
}

impl Item {
    pub fn notch(&self) -> f32 {
        NOTCH * self.palette.size
    }
}

pub(super) fn newest_screen(cx: &Context<'_>) -> Option<u32> {
    cx.screens.iter().map(|screen| screen.id).max()
}

impl Board {
    pub(super) fn take_pointer(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        let holder = self.pointer.press.map(|press| press.finger);
        match *event {
            Event::PointerMoved(at) => {
                (self.pointer.at, self.pointer.is_stale) = (Some(at), true);
                let hit = self.follow_pointer(cx.scene);
                match holder {
                    Some(None) => self.drag(cx, at),
                    // Typing goes on wherever the mouse wanders.
                    None if self.field_in_use().is_none() => {
                        _ = hit.inspect(|&hit| self.point_out(cx, hit))
                    }
                    _ => {}
                }
                false
            }
            Event::MouseDown(MouseButton::Left) if holder.is_none() => {
                (self.pointer.at, self.pointer.is_stale) = (Some(cx.input.pointer()), true);
                self.follow_pointer(cx.scene);
                self.push(cx, cx.input.pointer(), None)
            }
            Event::MouseUp(MouseButton::Left) if holder == Some(None) => {
                self.lift(cx, cx.input.pointer())
            }
            Event::MouseCancelled if holder == Some(None) => {
                self.pointer.press.iter_mut().for_each(|press| press.grab = Grab::Nothing);
                false
            }
            Event::MouseDown(_) => self.is_solid(cx.scene, cx.input.pointer()),
            Event::Wheel(notches) => self.turn_wheel(cx, notches),
            Event::Touch(TouchPhase::Down, touch) if holder.is_none() => {
                self.pointer.rest();
                self.push(cx, touch.position, Some(touch.id))
            }
            Event::Touch(TouchPhase::Down, touch) => self.is_solid(cx.scene, touch.position),
            Event::Touch(phase, touch) if holder == Some(Some(touch.id)) => {
                match phase {
                    TouchPhase::Move => self.drag(cx, touch.position),
                    TouchPhase::Up => _ = self.lift(cx, touch.position),
                    _ => self.pointer.press = None,
                }
                true
            }
            _ => false,
        }
    }

    /// Works out again what the mouse is over, if either has moved.
    pub fn refresh_hover(&mut self, scene: &mut Scene) {
        self.follow_pointer(scene);
    }

    fn follow_pointer(&mut self, scene: &mut Scene) -> Option<Hit> {
        let at = self.pointer.at.filter(|_| std::mem::take(&mut self.pointer.is_stale))?;
        let hit = self.hit(scene, at);
        let nodes =
            hit.iter().flat_map(|hit| self.lineage(hit.top)).map(|index| self.items[index].node);
        let tipped = { nodes }.find(|&node| scene.has::<Tooltip>(node));
        self.pointer.tipped = tipped;
        self.pointer.hovered = hit.map(|hit| self.items[hit.control.unwrap_or(hit.top)].node);
        self.pointer.part = hit.and_then(|hit| hit.part);
        hit
    }

    /// Gives the focus and the selection to what is hit, without scrolling.
    fn point_out(&mut self, cx: &mut Context<'_>, hit: Hit) {
        let Some(index) = hit.control.filter(|&index| self.items[index].enabled) else { return };
        // A field would start taking keys, so it waits for a click.
        let waits = matches!(self.items[index].kind, Kind::TextField(_)) && !self.pointer.is_down();
        if self.can_focus(index) && !waits {
            self.move_focus(cx, index);
        }
        if let (Kind::List(list), Some(row)) = (&mut self.items[index].kind, hit.part) {
            list.selected = row;
            self.select_row(cx, index, row);
        }
    }

    fn push(&mut self, cx: &mut Context<'_>, at: Vec2, finger: Option<u64>) -> bool {
        let Some(hit) = self.hit(cx.scene, at).filter(|hit| hit.solid) else {
            return self.close_keyboard(cx.scene) || self.modal().is_some();
        };
        let on_bar = hit.scroller.and_then(|index| {
            let (item, local) = (&self.items[index], self.local(cx.scene, index, at));
            let (_, thumb) = item.bar().filter(|(lane, _)| lane.contains(local))?;
            let (along, length) = ((local - thumb.min)[item.axis()], thumb.size()[item.axis()]);
            Some(Grab::Bar(
                item.node,
                if (0.0..length).contains(&along) { along } else { length / 2.0 },
            ))
        });
        let control = hit.control.filter(|&index| self.items[index].enabled && on_bar.is_none());
        let grab = match control.map(|index| (index, &self.items[index])) {
            Some((index, item)) if finger.is_none() && self.follows(cx.scene, index, at) => {
                Grab::Follower(item.node)
            }
            Some((_, item)) => Grab::Control(item.node, hit.part),
            None => on_bar.unwrap_or(Grab::Nothing),
        };
        let scroller =
            hit.scroller.filter(|_| finger.is_some()).map(|index| self.items[index].node);
        self.pointer.press =
            Some(Press { finger, grab, start: at, scroller, newest_screen: newest_screen(cx) });
        match (grab, control) {
            (Grab::Bar(..), _) => self.drag(cx, at),
            (Grab::Follower(_), Some(index)) => {
                self.point_out(cx, hit);
                self.follow(cx, index, at, true);
            }
            // A finger in a list may be about to scroll it.
            _ if scroller.is_none() => self.point_out(cx, hit),
            _ => {}
        }
        true
    }

    /// Whether a press at `at` sets a value that then follows the pointer.
    fn follows(&self, scene: &Scene, index: usize, at: Vec2) -> bool {
        let item = &self.items[index];
        match &item.kind {
            Kind::Slider(slider) => {
                let (travel, x) = (item.travel(slider), self.local(scene, index, at).x);
                (travel.min.x - travel.size().y..travel.max.x + travel.size().y).contains(&x)
            }
            kind => matches!(kind, Kind::TextField(_)),
        }
    }

    fn follow(&mut self, cx: &mut Context<'_>, index: usize, at: Vec2, is_first: bool) {
        let (item, x) = (&self.items[index], self.local(cx.scene, index, at).x);
        match &item.kind {
            Kind::Slider(slider) => {
                let travel = item.travel(slider);
                let value = slider.value_at((x - travel.min.x) / travel.size().x);
                self.change(
                    cx,
                    index,
                    |slider: &Slider| slider.value,
                    |slider| slider.value = value,
                );
            }
            Kind::TextField(field) if field.composing.is_none() => {
                let miss = |byte: usize| (item.caret_before(byte).min.x - x).abs();
                let byte =
                    field.stops().map(|stop| (stop, miss(stop))).min_by(|a, b| a.1.total_cmp(&b.1));
                let (byte, now) = (byte.map_or(0, |(byte, _)| byte), cx.time.tick);
                let is_double = is_first
                    && self.pointer.last_click.replace((now, at)).is_some_and(|(tick, place)| {
                        (now - tick) as f32 * cx.time.dt < DOUBLE_CLICK && place.distance(at) < 4.0
                    });
                let selecting = !is_first || Modifiers::of(cx.input).shift;
                self.edit_field(cx, index, |field| match is_double {
                    true => field.select_word(byte),
                    false => field.put_caret(byte, selecting),
                });
                if is_double {
                    self.pointer.press.iter_mut().for_each(|press| press.grab = Grab::Nothing);
                }
            }
            _ => {}
        }
    }

    fn drag(&mut self, cx: &mut Context<'_>, at: Vec2) {
        let Some(mut press) = self.pointer.press else { return };
        let (moved, scale) =
            (at - press.start, self.frame.as_ref().map_or(1.0, |frame| frame.scale));
        if let (Some(_), Grab::Control(..) | Grab::Nothing) = (press.finger, press.grab)
            && moved.length() > SLOP * self.items[0].palette.size * scale
        {
            let sideways = moved.x.abs() > moved.y.abs();
            let follows = |node| {
                self.index_of(node).is_some_and(|index| self.follows(cx.scene, index, press.start))
            };
            press.grab = match (press.grab, press.scroller) {
                (Grab::Control(node, _), _) if sideways && follows(node) => Grab::Follower(node),
                (_, Some(scroller)) => Grab::Contents(scroller, press.start, cx.time.tick, 0.0),
                (grab, None) => grab,
            };
        }
        let (Grab::Follower(node) | Grab::Bar(node, _) | Grab::Contents(node, ..)) = press.grab
        else {
            return;
        };
        let is_usable = |&index: &usize| self.items[index].enabled && self.reach().contains(&index);
        let Some(index) = self.index_of(node).filter(is_usable) else { return };
        let (axis, local) = (self.items[index].axis(), self.local(cx.scene, index, at));
        match &mut press.grab {
            Grab::Bar(_, held) => {
                let item = &mut self.items[index];
                let Some((lane, thumb)) = item.bar() else { return };
                let share = ((local - lane.min)[axis] - *held) / (lane.size() - thumb.size())[axis];
                if share.is_finite() {
                    item.scroll_to(f64::from(share) * item.scroll.most);
                }
            }
            Grab::Contents(_, last, tick, speed) => {
                let distance = (self.local(cx.scene, index, *last) - local)[axis];
                if distance.is_finite() {
                    *speed = distance / (cx.time.tick - *tick).max(1) as f32;
                    let item = &mut self.items[index];
                    item.scroll_to(item.scroll.at + f64::from(distance));
                }
                (*last, *tick) = (at, cx.time.tick);
            }
            _ => self.follow(cx, index, at, false),
        }
        self.pointer.press = Some(press);
    }

    fn lift(&mut self, cx: &mut Context<'_>, at: Vec2) -> bool {
        let Some(press) = self.pointer.press else { return false };
        match press.grab {
            // A screen that opens over this one lets go of the button, and that is no click.
            _ if newest_screen(cx) > press.newest_screen => {}
            Grab::Contents(node, _, tick, speed)
                if (cx.time.tick - tick) as f32 * cx.time.dt < 0.05 =>
            {
                let distance = f64::from(speed * FLICK / cx.time.dt);
                self.index_of(node)
                    .inspect(|&index| _ = self.items[index].scroll.glide_by(distance));
            }
            Grab::Control(node, part) => {
                let is_same = |hit: &Hit| hit.part == part && hit.control == self.index_of(node);
                if let Some(hit) = self.hit(cx.scene, at).filter(is_same) {
                    self.tap(cx, hit, at);
                }
            }
            _ => {}
        }
        self.pointer.press = None;
        true
    }

    fn tap(&mut self, cx: &mut Context<'_>, hit: Hit, at: Vec2) {
        let Some(index) = hit.control.filter(|&index| self.items[index].enabled) else { return };
        self.point_out(cx, hit);
        let item = &self.items[index];
        match (&item.kind, hit.part) {
            (Kind::Tabs(_), Some(tab)) => self.open_tab(cx, index, tab),
            (Kind::List(_), None) => {}
            (Kind::Choice(_), _) => {
                let (control, x) = (item.halves().1, self.local(cx.scene, index, at).x);
                let arrow =
                    control.min.x - item.palette.size / 2.0..control.min.x + control.size().x / 3.0;
                self.step_choice(cx, index, !arrow.contains(&x));
            }
            (Kind::TextField(_), _) => {
                self.follow(cx, index, at, true);
                self.open_keyboard(cx.scene, index);
            }
            (Kind::Slider(_), _) if self.follows(cx.scene, index, at) => {
                self.follow(cx, index, at, true)
            }
            _ => self.choose(cx, index),
        }
    }

    fn turn_wheel(&mut self, cx: &mut Context<'_>, notches: Vec2) -> bool {
        let Some(hit) = self.hit(cx.scene, cx.input.pointer()) else {
            return self.modal().is_some();
        };
        // What has reached its end hands the wheel to what is around it.
        let mut scroller = hit.scroller;
        while let Some(index) = scroller {
            let item = &mut self.items[index];
            let notches = if item.axis() == 0 { notches.x + notches.y } else { notches.y };
            if item.scroll.glide_by(f64::from(-notches) * f64::from(item.notch())) {
                break;
            }
            scroller = self.scroller_of(index);
        }
        hit.solid || self.modal().is_some()
    }
}
