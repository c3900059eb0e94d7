//! The inspector: its state, and what input does to it. The other modules lay out its parts.

mod assets;
mod details;
mod frames;
mod marker;
mod panel;
mod timeline;
mod tree;
mod values;
mod view;

pub use view::InspectorView;

use crate::form::Clicks;
use crate::hotkey::{Hotkey, control};
use assets::AssetList;
use details::Details;
use footlight_core::{
    Blocks, Canvas, Event, Flow, Key, LocalContext, LocalScreen, MouseButton, Result, TouchPhase,
};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use footlight_ui::{Slider, Tabs, TextField, UseUi};
use frames::Frames;
use glam::Vec2;
use panel::Parts;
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
    tree: Tree,
    details: Details,
    assets: AssetList,
    frames: Frames,
    parts: Parts,
    clicks: Clicks<Act>,
}

footlight_core::opaque_debug!(Inspector);

#[derive(Clone, Copy, PartialEq, Describe)]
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

/// One of the [`Details::numbers`] that is held, with its value when it was pressed.
#[derive(Clone, Copy)]
struct Drag {
    index: usize,
    value: f32,
    has_moved: bool,
    /// How far it had been dragged when it was last changed.
    points: f32,
}

/// What a click on a part of the panel does.
#[derive(Clone, Copy)]
enum Act {
    Pause,
    Step,
    Back,
    /// Faster, or else slower.
    Speed(bool),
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
        let (tree, details, assets, frames, parts, clicks) = Default::default();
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
            tree,
            details,
            assets,
            frames,
            parts,
            clicks,
        }
    }

    /// The node that is selected, if one is.
    pub fn selected(&self) -> Option<NodeId> {
        self.tree.selected?.node()
    }

    fn search(&self, cx: &LocalContext<'_>) -> String {
        cx.scene.get::<TextField>(self.parts.search).map(|it| it.text.clone()).unwrap_or_default()
    }

    fn open_tab(&mut self, cx: &mut LocalContext<'_>, tab: Tab) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.clear_search(cx);
        }
    }

    fn clear_search(&self, cx: &mut LocalContext<'_>) {
        cx.ui().get::<TextField>(self.parts.search).into_iter().for_each(|it| it.text.clear());
    }

    /// The text field that has the keyboard.
    fn field(&self) -> Option<NodeId> {
        Some(if self.focus? == Focus::Search { self.parts.search } else { self.details.field })
    }

    fn act(&mut self, cx: &mut LocalContext<'_>, act: Act) {
        match act {
            Act::Pause => self.paused = !self.paused,
            Act::Step => self.step(cx, false),
            Act::Back => self.step(cx, true),
            Act::Speed(faster) => {
                self.sped = true;
                timeline::change_speed(cx, faster);
            }
            Act::Pick => self.picking = !self.picking,
            Act::Dock => self.on_left = !self.on_left,
            Act::Search => self.focus = Some(Focus::Search),
            Act::Select(item) => self.tree.selected = Some(item),
            Act::Fold(item) => self.tree.fold(item),
            Act::Number(_) if self.drag.is_some_and(|drag| drag.has_moved) => {}
            Act::Number(index) => self.type_number(index),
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
        match (self.focus.take(), self.details.typed(cx)) {
            (Some(Focus::Number(index)), Some(text)) => {
                self.edit(cx, self.details.numbers()[index].field, values::as_word(text.trim()));
            }
            (Some(Focus::Field(_)), Some(text)) => {
                self.edit(cx, &self.details.path, values::as_word(&text));
            }
            _ => {}
        }
    }

    /// Acts on what has been done to the widgets since the last update.
    fn read_widgets(&mut self, cx: &mut LocalContext<'_>) {
        if let Some(tabs) = cx.ui().changed::<Tabs>(self.parts.tabs) {
            let tab = panel::TABS[tabs.selected].0;
            self.open_tab(cx, tab);
        }
        if let Some(&Slider { value, .. }) = cx.ui().changed::<Slider>(self.parts.track) {
            self.paused = true;
            cx.seek(value as u64);
        }
        self.follow_drag(cx);
        self.clicks.take(cx).into_iter().for_each(|act| self.act(cx, act));
    }

    fn follow_drag(&mut self, cx: &mut LocalContext<'_>) {
        let Some(press) = cx.ui().drag() else { return self.drag = None };
        if press.phase == TouchPhase::Down {
            self.drag = None;
            match self.clicks.of(cx, press.widget) {
                Some(Act::Search) => self.focus = Some(Focus::Search),
                Some(Act::Number(index)) => {
                    let value = self.details.values[index];
                    self.drag = Some(Drag { index, value, has_moved: false, points: 0.0 });
                }
                _ => {}
            }
        }
        let Some(drag) = &mut self.drag else { return };
        let Some(number) = self.details.numbers().get(drag.index) else { return };
        let points = ((press.position.x - press.start.x) / cx.metrics.scale).round();
        let value = ((f64::from(drag.value) + f64::from(points * number.step)) * 1e3).round() / 1e3;
        drag.has_moved |= points.abs() > 2.0;
        if drag.has_moved && std::mem::replace(&mut drag.points, points) != points {
            self.edit(cx, number.field, value);
        }
    }

    fn press(&mut self, cx: &mut LocalContext<'_>, pointer: Vec2, is_over: bool) {
        let field = self.field().and_then(|field| cx.ui().rect(field));
        if !field.is_some_and(|field| field.contains(pointer)) {
            self.blur(cx);
        }
        if self.picking && !is_over {
            self.tab = Tab::Nodes;
            self.clear_search(cx);
            self.tree.reveal(cx, marker::pick(cx, pointer, self.tree.selected));
        }
    }

    /// Returns whether it was the inspector's.
    fn pointer_event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> Result<bool> {
        let (pointer, ui) = (cx.input.pointer(), cx.ui());
        let covers = |part| ui.rect(part).is_some_and(|rect| rect.contains(pointer));
        let is_over =
            covers(self.parts.panel) || covers(self.parts.timeline) || ui.drag().is_some();
        let is_taken = match *event {
            Event::MouseDown(MouseButton::Left) => {
                self.press(cx, pointer, is_over);
                is_over || self.picking
            }
            Event::PointerMoved(_) | Event::MouseMotion(_) => is_over || self.picking,
            Event::Wheel(_) | Event::MouseDown(_) => is_over,
            _ => return Ok(false),
        };
        Ok(cx.offer(event)? == Flow::Stop || is_taken)
    }

    /// Returns whether it was the inspector's.
    fn key_event(&mut self, cx: &mut LocalContext<'_>, event: &Event) -> bool {
        let key = match *event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => Some(key),
            _ => None,
        };
        let is_free = |key| !cx.is_bound(key) || control(cx.input);
        let is_composing =
            self.field().and_then(|it| cx.scene.get(it)).is_some_and(TextField::is_composing);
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
                self.tab = if self.tab == Tab::Frame { Tab::Nodes } else { self.tab };
                self.focus = Some(Focus::Search);
                let search = cx.ui().get::<TextField>(self.parts.search);
                search.into_iter().for_each(|field| field.select(0..usize::MAX));
            }
            (_, None) => return false,
            _ if is_composing => return false,
            (Some(Key::Escape), _) => self.focus = None,
            (Some(Key::Enter | Key::NumpadEnter), Some(focus)) => {
                if focus == Focus::Search && self.tab == Tab::Nodes {
                    self.tree.step(cx, &self.search(cx), 0);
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
                self.tree.step(cx, &self.search(cx), if key == Key::ArrowUp { -1 } else { 1 });
            }
            // These would take the focus to another widget.
            (Some(Key::Tab | Key::ArrowUp | Key::ArrowDown), _) => {}
            _ => return false,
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

    fn looks_like_game(&self) -> bool {
        false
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
        let is_key = toggled || self.open && self.key_event(cx, event);
        if is_key && self.open {
            // What is typed next may come in the same frame.
            self.lay_out(cx)?;
            self.fill(cx);
        }
        let is_taken = is_key || self.open && self.pointer_event(cx, event)?;
        Ok(if is_taken { Flow::Stop } else { Flow::Pass })
    }

    fn update(&mut self, cx: &mut LocalContext<'_>) -> Result {
        if self.open {
            cx.measure(self.clock);
            cx.free_cursor();
            cx.keep_history();
            self.frames.record(cx);
            self.read_widgets(cx);
            self.tree.selected.take_if(|item| !item.exists(&cx.game.screens));
            if self.selected().is_none() {
                self.focus.take_if(|focus| *focus != Focus::Search);
            }
            self.lay_out(cx)?;
        }
        Ok(())
    }

    fn settle(&mut self, cx: &mut LocalContext<'_>) -> Result {
        self.fill(cx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.tree.selected.inspect(|&item| marker::draw(canvas, item));
    }
}
