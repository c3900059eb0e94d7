//! The inspector: its state, and what input does to it. The other modules lay out its parts.

mod assets;
mod details;
mod frames;
mod marker;
mod panel;
mod timeline;
mod tree;
mod values;

use crate::field::Field;
use crate::hotkey::{Hotkey, control};
use crate::scroller::Scroller;
use assets::AssetList;
use details::Details;
use footlight_core::{
    Blocks, Canvas, Event, Flow, Key, LocalContext, LocalScreen, MouseButton, Result,
};
use footlight_draw::Rect;
use footlight_scene::NodeId;
use frames::Frames;
use glam::Vec2;
use panel::Panel;
use std::time::Duration;
use tree::{Item, Tree};

/// The local screen that F12 opens beside the game. It shows the screens, their nodes and components,
/// the assets, and where each frame's time goes. It edits nodes, and its timeline pauses the game and
/// takes it back and forth.
pub struct Inspector {
    open: bool,
    hotkey: Hotkey,
    clock: fn() -> Duration,
    paused: bool,
    /// It has changed the game's speed, and puts that back when it closes.
    sped: bool,
    /// A click on the game selects a node, and the game does not get it.
    picking: bool,
    on_left: bool,
    tab: Tab,
    focus: Option<Focus>,
    drag: Option<Drag>,
    search: Field,
    tree: Tree,
    details: Details,
    assets: AssetList,
    frames: Frames,
    panel: Panel,
}

footlight_core::opaque_debug!(Inspector);

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Nodes,
    Assets,
    Frame,
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Search,
    /// One of the [`Details::numbers`].
    Number(usize),
    /// A field of a component, by its row.
    Field(usize),
}

#[derive(Clone, Copy)]
enum Drag {
    /// The scroll bar of one of the [`scrollers`](Inspector::scrollers).
    Thumb(usize),
    /// One of the [`Details::numbers`], with where the pointer began and the value then.
    Number { index: usize, from: f32, value: f32, moved: bool },
    /// Along the timeline's track.
    Time(Rect),
}

/// What a click on a part of the panel does.
#[derive(Clone, Copy)]
enum Act {
    Show(Tab),
    Pause,
    Step,
    Back,
    /// Faster, or else slower.
    Speed(bool),
    Scrub(Rect),
    Pick,
    Dock,
    Search,
    Select(Item),
    Fold(Item),
    Number(usize),
    Field(usize),
    Switch(&'static str, bool),
}

impl Inspector {
    /// A closed inspector. While it is open it times the game's code by `clock`, which gives the time
    /// since any fixed moment.
    pub fn new(clock: fn() -> Duration) -> Self {
        let (search, tree, details, assets, frames, panel) = Default::default();
        Self {
            open: false,
            hotkey: Hotkey::new(Key::F12),
            clock,
            paused: false,
            sped: false,
            picking: true,
            on_left: false,
            tab: Tab::Nodes,
            focus: None,
            drag: None,
            search,
            tree,
            details,
            assets,
            frames,
            panel,
        }
    }

    /// The node that is selected, if one is.
    pub fn selected(&self) -> Option<NodeId> {
        self.tree.selected?.node()
    }

    /// Those of the tab that is shown.
    fn scrollers(&mut self) -> Vec<&mut Scroller> {
        match self.tab {
            Tab::Nodes => vec![&mut self.tree.scroller, &mut self.details.scroller],
            Tab::Assets => vec![&mut self.assets.scroller],
            Tab::Frame => vec![&mut self.frames.scroller],
        }
    }

    fn act(&mut self, cx: &mut LocalContext<'_>, act: Act) {
        match act {
            Act::Show(tab) if tab == self.tab => {}
            Act::Show(tab) => (self.tab, self.search) = (tab, Field::default()),
            Act::Pause => self.paused = !self.paused,
            Act::Step => self.step(cx, false),
            Act::Back => self.step(cx, true),
            Act::Speed(faster) => {
                self.sped = true;
                timeline::change_speed(cx, faster);
            }
            Act::Scrub(track) => {
                (self.paused, self.drag) = (true, Some(Drag::Time(track)));
                self.drag_to(cx, cx.input.pointer());
            }
            Act::Pick => self.picking = !self.picking,
            Act::Dock => self.on_left = !self.on_left,
            Act::Search => {
                self.tab = if self.tab == Tab::Frame { Tab::Nodes } else { self.tab };
                self.focus = Some(Focus::Search);
                self.search.stop_composing();
                self.search.select_all();
            }
            Act::Select(item) => self.tree.selected = Some(item),
            Act::Fold(item) => self.tree.fold(item),
            Act::Number(index) => {
                let (from, value) = (cx.input.pointer().x, self.details.values[index]);
                self.drag = Some(Drag::Number { index, from, value, moved: false });
            }
            Act::Field(row) => match self.details.entry(row) {
                Some((_, it)) if it.text == "true" => self.edit(cx, &it.path, false),
                Some((_, it)) if it.text == "false" => self.edit(cx, &it.path, true),
                _ => self.type_field(row),
            },
            Act::Switch(name, on) => self.edit(cx, name, on),
        }
    }

    fn edit(&self, cx: &mut LocalContext<'_>, field: &str, value: impl std::fmt::Display) {
        if let Some(node) = self.selected() {
            cx.command(format!("edit {node} {field} {value}"));
        }
    }

    fn type_number(&mut self, index: usize) {
        self.focus = Some(Focus::Number(index));
        self.details.start_typing(index);
    }

    /// Starts typing in the first field from the row `from` on, or with none in the first number.
    fn type_field(&mut self, from: usize) {
        let Some((row, entry)) = self.details.entry(from) else { return self.type_number(0) };
        (self.focus, self.details.path) = (Some(Focus::Field(row)), entry.path);
        self.details.type_over(entry.text);
    }

    /// Gives the keyboard back to the game, and keeps what was typed.
    fn blur(&mut self, cx: &mut LocalContext<'_>) {
        match (self.focus.take(), self.details.typed()) {
            (Some(Focus::Number(index)), Some(text)) => {
                self.edit(cx, self.details.numbers()[index].field, values::as_word(text.trim()));
            }
            (Some(Focus::Field(_)), Some(text)) => {
                self.edit(cx, &self.details.path, values::as_word(&text));
            }
            _ => {}
        }
    }

    fn press(&mut self, cx: &mut LocalContext<'_>, pointer: Vec2) {
        self.blur(cx);
        let thumb = self.scrollers().iter().position(|scroller| scroller.track.contains(pointer));
        if let Some(index) = thumb {
            self.drag = Some(Drag::Thumb(index));
            self.drag_to(cx, pointer);
        } else if let Some(act) = self.panel.act_at(pointer) {
            self.act(cx, act);
        } else if self.picking && !self.panel.covers(pointer) {
            self.tab = Tab::Nodes;
            self.search.set("");
            self.tree.reveal(cx, marker::pick(cx, pointer, self.tree.selected));
        }
    }

    fn drag_to(&mut self, cx: &mut LocalContext<'_>, pointer: Vec2) {
        match &mut self.drag {
            Some(Drag::Number { index, from, value, moved }) => {
                let (number, pixels) = (
                    &self.details.numbers()[*index],
                    ((pointer.x - *from) / cx.metrics.scale).round(),
                );
                *moved |= pixels.abs() > 2.0;
                let value =
                    ((f64::from(*value) + f64::from(pixels * number.step)) * 1e3).round() / 1e3;
                if *moved {
                    self.edit(cx, number.field, value);
                }
            }
            &mut Some(Drag::Thumb(index)) => self
                .scrollers()
                .into_iter()
                .skip(index)
                .take(1)
                .for_each(|scroller| scroller.drag(pointer)),
            Some(Drag::Time(track)) => timeline::scrub(cx, *track, pointer.x),
            None => {}
        }
    }

    /// Returns whether it was the inspector's.
    fn pointer_event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> bool {
        let pointer = cx.input.pointer();
        let over = self.panel.covers(pointer) || self.drag.is_some();
        match *event {
            Event::MouseDown(MouseButton::Left) => self.press(cx, pointer),
            Event::MouseUp(MouseButton::Left) => {
                if let Some(Drag::Number { index, moved: false, .. }) = self.drag.take() {
                    self.type_number(index);
                }
            }
            Event::PointerMoved(_) => self.drag_to(cx, pointer),
            Event::Wheel(notches) => {
                let under = self.scrollers().into_iter().filter(|list| list.area.contains(pointer));
                under.for_each(|scroller| scroller.wheel(notches));
                return over;
            }
            Event::MouseDown(_) => return over,
            Event::MouseMotion(_) => {}
            _ => return false,
        }
        over || self.picking
    }

    /// Returns whether it was the inspector's.
    fn key_event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> bool {
        let key = match *event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => Some(key),
            _ => None,
        };
        let is_free = |key| !cx.is_bound(key) || control(cx.input);
        match (key, self.focus) {
            (Some(key @ (Key::F6 | Key::F7)), _) if is_free(key) => {
                self.act(cx, Act::Speed(key == Key::F7))
            }
            (Some(Key::F8), _) if is_free(Key::F8) => self.act(cx, Act::Back),
            (Some(Key::F9), _) if is_free(Key::F9) => {
                self.paused ^= *event == Event::KeyDown(Key::F9)
            }
            (Some(Key::F10), _) if is_free(Key::F10) => self.act(cx, Act::Step),
            (Some(Key::KeyF), _) if control(cx.input) => {
                self.blur(cx);
                self.act(cx, Act::Search);
            }
            (_, None) => return false,
            (Some(Key::Escape), _) => self.focus = None,
            (Some(Key::Enter | Key::NumpadEnter), Some(focus)) => {
                if focus == Focus::Search && self.tab == Tab::Nodes {
                    self.tree.step(cx, &self.search.text(), 0);
                }
                self.blur(cx);
            }
            (Some(Key::Tab), Some(focus))
                if self.tab == Tab::Nodes && self.selected().is_some() =>
            {
                self.blur(cx);
                match focus {
                    Focus::Number(index) if index + 1 < self.details.numbers().len() => {
                        self.type_number(index + 1)
                    }
                    Focus::Number(_) => self.type_field(0),
                    Focus::Field(row) => self.type_field(row + 1),
                    Focus::Search => self.type_number(0),
                }
            }
            (Some(key @ (Key::ArrowUp | Key::ArrowDown)), Some(Focus::Search)) => {
                self.tree.step(cx, &self.search.text(), if key == Key::ArrowUp { -1 } else { 1 });
            }
            (_, Some(Focus::Search)) => self.search.edit(cx, event),
            (_, Some(Focus::Number(_) | Focus::Field(_))) => self.details.field.edit(cx, event),
        }
        true
    }
}

impl LocalScreen for Inspector {
    fn is_open(&self) -> bool {
        self.open
    }

    fn blocks(&self) -> Blocks {
        let only = |wanted: bool, blocks| if wanted { blocks } else { Blocks::NONE };
        only(self.paused, Blocks::UPDATE) | only(self.focus.is_some(), Blocks::INPUT)
    }

    fn event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<Flow> {
        let toggled = self.hotkey.takes(cx, event, &mut self.open);
        if toggled && !self.open {
            (self.paused, self.focus, self.drag, self.frames, self.assets) = Default::default();
            self.tree.forget_rows();
            if std::mem::take(&mut self.sped) {
                cx.set_speed(1.0);
            }
        }
        let taken =
            toggled || (self.open && (self.pointer_event(cx, event) || self.key_event(cx, event)));
        Ok(if taken { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        if self.open {
            cx.measure(self.clock);
            cx.free_cursor();
            cx.keep_history();
            self.frames.record(cx);
            self.tree.selected.take_if(|item| !item.exists(&cx.game.screens));
            if self.selected().is_none() {
                self.focus.take_if(|focus| *focus != Focus::Search);
            }
            self.lay_out(cx);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.tree.selected.inspect(|&item| marker::draw(canvas, item));
        self.panel.sketch.draw(canvas);
    }
}
