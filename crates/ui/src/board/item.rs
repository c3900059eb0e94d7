//! One visible widget: its components as they were last seen, and what was made of them.

use super::fit::Fitting;
use super::frame::{Frame, Grid, Seen};
use super::scrolling::Scrolling;
use crate::layout::Direction;
use crate::theme::{Palette, Style, Weights};
use crate::widgets::{Kind, Rows};
use crate::{Class, Layout, Theme, Words};
use footlight_2d::{Animation, Drawable, NineSlice, Plate, Rectangle, Shape, Sprite};
use footlight_describe::Describe;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene};
use footlight_text::Text;
use glam::Vec2;
use std::sync::Arc;

/// In ems: the width of a slider or a choice beside its caption, and that of a switch.
const CONTROL: f32 = 9.5;
const SWITCH: f32 = 2.1;
/// The rows that a list asks room for.
const ROWS: usize = 8;

/// The fields that are skipped are worked out again when a loaded screen first settles.
#[derive(Clone, Describe)]
#[describe(short = Self::new(NodeId::default()))]
pub(crate) struct Item {
    pub node: NodeId,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Its parent, its place among its siblings, and its number of children.
    pub family: (Option<NodeId>, usize, usize),
    #[describe(skip)]
    pub kind: Kind,
    #[describe(skip)]
    pub layout: Layout,
    #[describe(skip)]
    pub enabled: bool,
    #[describe(skip)]
    pub pointer_only: bool,
    /// Whether it is fixed to the window, and not in the world.
    #[describe(skip)]
    pub overlaid: bool,
    #[describe(skip)]
    class: Option<Class>,
    #[describe(skip)]
    theme: Seen<Theme>,
    /// The palette around it, once it has been refreshed.
    #[describe(skip)]
    outer: Option<Arc<Palette>>,
    #[describe(skip)]
    pub palette: Arc<Palette>,
    #[describe(skip)]
    pub style: Arc<Style>,
    #[describe(skip)]
    pub grid: Grid,
    #[describe(skip)]
    pub content: Content,
    /// Its caption, and then its options, titles or placeholder.
    #[describe(skip)]
    pub texts: Vec<Text>,
    /// Of the drawable that a plain box or a picture holds.
    #[describe(skip)]
    pub bounds: Option<Rect>,

    /// In units, from its parent's top left corner.
    #[describe(skip)]
    pub corner: Vec2,
    #[describe(skip)]
    pub size: Vec2,
    /// Inside its padding, from its own top left corner.
    #[describe(skip)]
    pub padded: Rect,
    /// The same, or the part of that which its children leave for its content.
    #[describe(skip)]
    pub face: Rect,
    #[describe(skip)]
    pub fittings: Vec<Fitting>,
    pub scroll: Scrolling,
    pub weights: Weights,
    /// Those of each of its tabs, or of its scrollbar.
    pub parts: Vec<Weights>,
    /// What it last painted, and where in its own space.
    #[describe(skip)]
    pub said: Vec<(String, Rect)>,

    #[describe(skip)]
    pub needs_layout: bool,
    #[describe(skip)]
    pub needs_paint: bool,
    /// It has not been painted yet, so it starts in its state and does not ease into it.
    pub is_new: bool,
}

/// All that layout knows of what a widget shows.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Content {
    /// It wraps.
    pub text: Option<Text>,
    /// The width beside the text, and the least height.
    pub rest: Vec2,
    /// How much of that width it can do without.
    pub slack: f32,
}

impl Item {
    pub fn new(node: NodeId) -> Self {
        static NOTHING: std::sync::LazyLock<(Arc<Palette>, Arc<Style>)> =
            std::sync::LazyLock::new(|| (Arc::new(Palette::new(Vec::new(), 1.0)), Arc::default()));
        let (palette, style) = NOTHING.clone();
        let (corner, size, padded, face, scroll, weights, parts, said, texts, content) =
            Default::default();
        Self {
            node,
            parent: None,
            end: 0,
            family: (None, 0, 0),
            kind: Kind::Box,
            layout: Layout::new(),
            enabled: true,
            pointer_only: false,
            overlaid: true,
            class: None,
            theme: Seen::of(None),
            outer: None,
            palette,
            style,
            grid: Grid(1.0),
            content,
            texts,
            bounds: None,
            corner,
            size,
            padded,
            face,
            fittings: Vec::new(),
            scroll,
            weights,
            parts,
            said,
            needs_layout: true,
            needs_paint: true,
            is_new: true,
        }
    }

    /// Catches up with its node. With nothing changed, it only compares.
    pub fn refresh(&mut self, scene: &Scene, frame: &Frame, outer: &Arc<Palette>) {
        let (node, is_loaded) = (self.node, self.outer.is_none() && !self.is_new);
        let (theme, class) = (scene.get(node), scene.get::<Class>(node).copied());
        let rethemed = !self.theme.is(theme)
            || !self.outer.as_ref().is_some_and(|old| Arc::ptr_eq(old, outer));
        if rethemed {
            (self.theme, self.outer, self.grid) =
                (Seen::of(theme), Some(Arc::clone(outer)), frame.grid);
            let own = self.theme.get().map(|theme| Arc::new(outer.under(theme)));
            self.palette = own.unwrap_or_else(|| Arc::clone(outer));
            self.scroll.rows_are_stale |= !is_loaded;
        }
        let mut restyled = rethemed || class != self.class;
        let changed = !self.kind.matches(scene, node);
        if changed {
            let old = std::mem::replace(&mut self.kind, Kind::of(scene, node));
            restyled |= old.style() != self.kind.style();
            if !is_loaded {
                self.note_change_from(&old);
            }
        }
        if restyled {
            self.style =
                Arc::new(self.palette.style(self.kind.style(), class.map(|class| class.0)));
            (self.class, self.needs_layout) = (class, true);
        }
        let bounds = self.bounds_in(scene);
        if restyled || changed || bounds != self.bounds {
            let old = std::mem::replace(&mut self.bounds, bounds);
            let content = self.describe(frame);
            self.needs_layout |= old.map(Rect::size) != bounds.map(Rect::size);
            self.set_content(content);
            self.needs_paint = true;
        }
        let layout = scene.get::<Layout>(node).cloned().unwrap_or_default();
        self.layout.offset = layout.offset;
        self.needs_layout |= layout != self.layout;
        (self.layout, self.enabled) = (layout, scene.is_enabled(node));
    }

    fn note_change_from(&mut self, old: &Kind) {
        match (old, &self.kind) {
            (Kind::List(old), Kind::List(new)) => {
                self.scroll.seeks_selected |= old.selected != new.selected;
                if old.clone().selected(new.selected) != *new {
                    let stay = new.rows == Rows::Blank
                        && (&old.rows, old.revision) == (&new.rows, new.revision);
                    self.scroll.rows_are_stale |= !stay;
                    self.needs_layout = true;
                }
            }
            (_, Kind::List(_)) => self.scroll.seeks_selected = true,
            (_, Kind::TextField(_)) => self.scroll.ticks = 0,
            _ => {}
        }
    }

    fn bounds_in(&self, scene: &Scene) -> Option<Rect> {
        macro_rules! first_of {
            ($($type:ty)*) => { None$(.or_else(|| scene.get::<$type>(self.node)?.local_bounds()))* };
        }
        match &self.kind {
            Kind::Picture(picture) => picture.sprite.local_bounds(),
            Kind::Box => first_of!(Text Sprite Animation Shape Rectangle Plate NineSlice),
            _ => None,
        }
    }

    /// Makes its texts, and says what room it needs.
    fn describe(&mut self, frame: &Frame) -> Content {
        let (palette, em) = (&*self.palette, self.palette.size);
        let say = |words: &Words| palette.text(&self.style, frame.translate(words));
        let line = || measure(&palette.text(&self.style, "")).y;
        let (mut rest, mut slack, mut wraps) =
            (self.bounds.map_or(Vec2::ZERO, Rect::size), 0.0, true);
        let texts = match &self.kind {
            Kind::Label(label) => {
                let mut text = say(&label.words).align(label.align);
                text.size = label.size.unwrap_or(text.size);
                if label.one_line {
                    text.text = text.text.replace(
                        |c: char| c.is_control() || c == '\u{2028}' || c == '\u{2029}',
                        " ",
                    );
                    (rest, wraps) = (measure(&text), false);
                    slack = rest.x;
                }
                vec![text]
            }
            Kind::Button(button) if !button.words.is_empty() => vec![say(&button.words)],
            Kind::Toggle(toggle) => {
                rest = Vec2::new(SWITCH * em, line());
                vec![say(&toggle.words)]
            }
            Kind::Slider(slider) => {
                rest = Vec2::new(CONTROL * em, line());
                vec![say(&slider.words)]
            }
            Kind::Choice(choice) => {
                let texts: Vec<_> =
                    [&choice.words].into_iter().chain(&choice.options).map(say).collect();
                let widest = texts[1..].iter().map(|text| measure(text).x).fold(0.0, f32::max);
                rest = Vec2::new((widest + 2.6 * em).max(CONTROL * em), line());
                texts
            }
            Kind::TextField(field) => {
                (rest, slack, wraps) = (Vec2::new(11.0 * em, line()), 8.0 * em, false);
                vec![
                    palette.text(&self.style, field.masked(field.display().0)),
                    say(&field.placeholder),
                ]
            }
            Kind::Tabs(tabs) => {
                let style = palette.style("tab", None);
                let padding = 2.0 * self.grid.point(style.padding.unwrap_or_default());
                let title = |words| palette.text(&style, frame.translate(words));
                let texts: Vec<_> = tabs.titles.iter().map(title).collect();
                for size in texts.iter().map(|text| measure(text) + padding) {
                    rest = Vec2::new(rest.x + size.x, rest.y.max(size.y));
                }
                (slack, wraps) = (padding.x * texts.len() as f32 / 2.0, false);
                texts
            }
            Kind::Progress(_) => {
                (rest, slack) = (Vec2::new(8.0, 0.6) * em, 8.0 * em);
                Vec::new()
            }
            Kind::List(list) => {
                let height = self.grid.line(list.row_height.units(em, frame.size.y));
                rest = Vec2::new(12.0 * em, list.lines().clamp(1, ROWS) as f32 * height);
                Vec::new()
            }
            _ => Vec::new(),
        };
        let is_caption = matches!(self.kind, Kind::Toggle(_) | Kind::Slider(_) | Kind::Choice(_));
        let text =
            texts.first().filter(|text| wraps && !(is_caption && text.text.is_empty())).cloned();
        if is_caption && text.is_some() {
            rest.x += em;
        }
        self.texts = texts;
        Content { text, rest, slack }
    }

    /// From its top left corner to its node, which is on the grid too.
    pub fn origin(&self) -> Vec2 {
        (self.size * self.grid.0 / 2.0 + 0.01).floor() / self.grid.0
    }

    /// `rect`, which is measured from its top left corner, in its node's space.
    pub fn local(&self, rect: Rect) -> Rect {
        Rect { min: rect.min - self.origin(), max: rect.max - self.origin() }
    }

    pub fn rect(&self) -> Rect {
        self.local(Rect { min: Vec2::ZERO, max: self.size })
    }

    pub fn inner(&self) -> Rect {
        self.local(self.padded)
    }

    /// The part that the player presses, and that the focus moves between.
    pub fn grip(&self) -> Rect {
        if matches!(self.kind, Kind::Tabs(_)) { self.local(self.face) } else { self.rect() }
    }

    pub fn direction(&self) -> Direction {
        let is_row = matches!(self.kind, Kind::Button(_) | Kind::Row(_));
        self.layout.direction.unwrap_or(if is_row { Direction::Row } else { Direction::Column })
    }

    /// The axis that it scrolls along.
    pub fn axis(&self) -> usize {
        usize::from(!matches!(self.kind, Kind::Scroll(_)) || self.direction() != Direction::Row)
    }
}

/// Nothing while its font loads.
pub(crate) fn measure(text: &Text) -> Vec2 {
    text.measure().unwrap_or_default()
}
