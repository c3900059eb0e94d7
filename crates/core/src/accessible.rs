//! What a screen reader is told of the game, and what it can ask for.

use footlight_describe::Describe;
use footlight_draw::Rect;
use std::ops::Range;

/// All that a screen reader can find in the window. Modules [add to it](crate::Module::describe).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AccessibleTree {
    /// In reading order, each after its parent.
    pub nodes: Vec<Accessible>,
    /// The [`id`](Accessible::id) of the one that has the focus.
    pub focus: Option<u64>,
}

impl AccessibleTree {
    /// The first node that has this name.
    pub fn named(&self, name: &str) -> Option<&Accessible> {
        self.nodes.iter().find(|node| node.name == name)
    }
}

/// One thing that a screen reader can read.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Accessible {
    /// It is the same for as long as the thing lasts, and in a replay. Those from 2⁶³ up are the engine's.
    pub id: u64,
    /// With none, it is directly in the window.
    pub parent: Option<u64>,
    /// What kind of thing it is.
    pub role: Role,
    /// What it is called, or what a label says.
    pub name: String,
    /// Its text, its chosen option, or its number in words.
    pub value: String,
    /// More about it, such as its tooltip.
    pub description: String,
    /// In the window's real pixels.
    pub bounds: Rect,
    /// Whether it cannot be used for now.
    pub is_disabled: bool,
    /// Whether it can take the focus.
    pub is_focusable: bool,
    /// Whether each change to its name is read out, wherever the focus is.
    pub is_live: bool,
    /// Whether a switch is on, or a tab or a row is the selected one.
    pub is_on: Option<bool>,
    /// Whether something that can fold is open.
    pub is_expanded: Option<bool>,
    /// Its number, then the least and the most that this can be.
    pub number: Option<[f32; 3]>,
    /// A tab's or a row's place among them, from 0, and how many there are.
    pub place: Option<(usize, usize)>,
    /// The bytes of a field's value that are selected. It is empty at a plain caret.
    pub selection: Range<usize>,
}

impl Accessible {
    /// One with no name yet, directly in the window.
    pub fn new(id: u64, role: Role) -> Self {
        Self { id, role, ..Self::default() }
    }
}

/// What kind of thing an [`Accessible`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are named as the widgets are")]
pub enum Role {
    #[default]
    Group,
    Dialog,
    Scroll,
    Label,
    Picture,
    Progress,
    Button,
    Toggle,
    Slider,
    Choice,
    TextField,
    SecretField,
    List,
    Row,
    Tabs,
    Tab,
}

/// What a screen reader asks of an [`Accessible`], in an [`Event::Reader`](crate::Event::Reader).
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum ReaderAction {
    /// Give it the focus, and bring it into view.
    Focus,
    /// Do what Enter would.
    Press,
    /// Take it to its next value, or scroll it on.
    Increase,
    /// The opposite.
    Decrease,
    /// Give it this number.
    Set(f32),
    /// Give a field the focus, and empty it. Its new text comes next, as a paste.
    Clear,
}

impl ReaderAction {
    /// Those that have no number, as a script names them.
    pub(crate) const PLAIN: [(&str, Self); 5] = [
        ("focus", Self::Focus),
        ("press", Self::Press),
        ("increase", Self::Increase),
        ("decrease", Self::Decrease),
        ("clear", Self::Clear),
    ];
}

/// The lines that a game has lately [announced](crate::Window::announce).
#[derive(Clone, Debug, Default)]
pub(crate) struct Announcements {
    count: u32,
    /// Each with its number and its age in seconds.
    lines: Vec<(u32, f32, String)>,
}

impl Announcements {
    const MOST: usize = 16;
    /// The seconds for which a reader can still find one.
    const LIFE: f32 = 5.0;

    pub fn add(&mut self, line: String) {
        self.count = self.count.wrapping_add(1);
        self.lines.drain(..self.lines.len().saturating_sub(Self::MOST - 1));
        self.lines.push((self.count, 0.0, line));
    }

    pub fn age(&mut self, seconds: f32) {
        self.lines.iter_mut().for_each(|(_, age, _)| *age += seconds);
        self.lines.retain(|(_, age, _)| *age < Self::LIFE);
    }

    /// `speaker` keeps their ids apart from those of other announcements.
    pub fn add_to(&self, tree: &mut AccessibleTree, speaker: u64) {
        tree.nodes.extend(self.lines.iter().map(|(number, _, line)| Accessible {
            name: line.clone(),
            is_live: true,
            ..Accessible::new(1 << 63 | speaker << 32 | u64::from(*number), Role::Label)
        }));
    }
}
