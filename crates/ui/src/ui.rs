//! How a game reads and steers its widgets.

use crate::board::Board;
use crate::widgets::Row;
use crate::{Button, Choice, Label, Slider, Toggle, UiEvent, WidgetDrag, Words, strings};
use footlight_core::{Commands, Context, Events, LocalContext, Resources, Settings, Window};
use footlight_draw::Rect;
use footlight_formats::{did_you_mean, warn_once};
use footlight_scene::{Component, NodeId, Scene};
use std::borrow::Cow;

/// A widget's tag, or its [`NodeId`].
#[derive(Clone, Copy, Debug)]
pub struct WidgetName<'a>(Name<'a>);

#[derive(Clone, Copy, Debug)]
enum Name<'a> {
    Tag(&'a str),
    Node(NodeId),
}

impl<'a> From<&'a str> for WidgetName<'a> {
    fn from(tag: &'a str) -> Self {
        Self(Name::Tag(tag))
    }
}

impl<'a> From<&'a String> for WidgetName<'a> {
    fn from(tag: &'a String) -> Self {
        Self(Name::Tag(tag))
    }
}

impl From<NodeId> for WidgetName<'_> {
    fn from(node: NodeId) -> Self {
        Self(Name::Node(node))
    }
}

impl WidgetName<'_> {
    fn is(self, scene: &Scene, node: NodeId) -> bool {
        match self.0 {
            Name::Tag(tag) => scene.tag(node) == Some(tag),
            Name::Node(own) => own == node,
        }
    }
}

/// Gives a [`Context`] or a [`LocalContext`] its [`Ui`].
pub trait UseUi: footlight_core::Sealed {
    /// This screen's widgets.
    fn ui(&mut self) -> Ui<'_>;
}

impl UseUi for Context<'_> {
    fn ui(&mut self) -> Ui<'_> {
        let Self { scene, state, events, resources, settings, window, .. } = self;
        Ui { scene, state, events, resources, settings, window }
    }
}

impl UseUi for LocalContext<'_> {
    fn ui(&mut self) -> Ui<'_> {
        let Self { scene, state, events, window, game, .. } = self;
        Ui { scene, state, events, resources: &game.resources, settings: &game.settings, window }
    }
}

/// Lets [`Commands`] set a widget, from inside a query.
pub trait QueueWords: footlight_core::Sealed {
    /// Queues [`Ui::say`] for the widget that has `tag`. For anything else, use `cx.ui()` inside [`Commands::later`].
    fn say(&mut self, tag: impl Into<Cow<'static, str>>, words: impl Into<Words>);
}

impl QueueWords for Commands {
    fn say(&mut self, tag: impl Into<Cow<'static, str>>, words: impl Into<Words>) {
        let (tag, words) = (tag.into(), words.into());
        self.later(move |cx| cx.ui().say(&*tag, words));
    }
}

/// One screen's widgets, from `cx.ui()`. `update` and each system are told of each result once.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_ui::*;
/// fn shop(cx: &mut Context) {
///     if cx.ui().clicked("buy") {
///         cx.ui().say("keeper", "Thank you!");
///     }
///     if let Some(music) = cx.ui().changed::<Slider>("music") {
///         let volume = music.value;
///         cx.settings.set("audio.music", volume);
///     }
/// }
/// ```
pub struct Ui<'a> {
    scene: &'a mut Scene,
    state: &'a mut Resources,
    events: &'a Events,
    resources: &'a Resources,
    settings: &'a Settings,
    window: &'a mut Window,
}

footlight_core::opaque_debug!(Ui<'_>);

impl<'a> Ui<'a> {
    /// Whether `widget` was [clicked](UiEvent::Clicked).
    pub fn clicked<'n>(&self, widget: impl Into<WidgetName<'n>>) -> bool {
        let name = widget.into();
        self.events
            .read()
            .any(|event| matches!(event, UiEvent::Clicked(node) if self.means(name, node)))
    }

    /// The `T` of `widget`, if the player [changed](UiEvent::Changed) it.
    pub fn changed<'n, T: Component>(self, widget: impl Into<WidgetName<'n>>) -> Option<&'a T> {
        let name = widget.into();
        let node = self.events.read().find_map(|event| match event {
            UiEvent::Changed(node) if self.means(name, node) => Some(node),
            _ => None,
        })?;
        let scene = &*self.scene;
        if let Some(tag) = scene.tag(node).filter(|_| !scene.has::<T>(node)) {
            warn_once(format_args!(
                "the widget `{tag}` has changed, but is no `{}`",
                std::any::type_name::<T>()
            ));
        }
        scene.get(node)
    }

    /// Whether the player asked to go back.
    pub fn cancelled(&self) -> bool {
        self.events.read::<UiEvent>().any(|event| event == UiEvent::Cancelled)
    }

    /// The `T` of `widget`, to read or change.
    pub fn get<'n, T: Component>(self, widget: impl Into<WidgetName<'n>>) -> Option<&'a mut T> {
        let node = self.find(widget.into())?;
        self.scene.get_mut(node)
    }

    /// Makes a label or button say `words`, or makes them the caption of a toggle, slider or choice.
    pub fn say<'n>(self, widget: impl Into<WidgetName<'n>>, words: impl Into<Words>) {
        let name = widget.into();
        let Some(node) = self.expect(name) else { return };
        macro_rules! say {
            ($($type:ty)*) => {$(
                if let Some(widget) = self.scene.get_mut::<$type>(node) {
                    return widget.words = words.into();
                }
            )*};
        }
        say!(Label Button Toggle Slider Choice);
        if let Name::Tag(tag) = name.0 {
            warn_once(format_args!("the widget `{tag}` has no words to `say`"));
        }
    }

    /// Lets `widget` and all in it be used, or greys them out.
    pub fn set_enabled<'n>(self, widget: impl Into<WidgetName<'n>>, enabled: bool) {
        if let Some(node) = self.expect(widget.into()) {
            self.scene.set_enabled(node, enabled);
        }
    }

    /// Shows `widget` and all in it, or hides them, so that they take no room.
    pub fn set_visible<'n>(self, widget: impl Into<WidgetName<'n>>, visible: bool) {
        if let Some(node) = self.expect(widget.into()) {
            self.scene.set_visible(node, visible);
        }
    }

    /// Gives the focus to `widget`, or to the first inside it that can take it, and scrolls there.
    pub fn focus<'n>(self, widget: impl Into<WidgetName<'n>>) {
        if let Some(node) = self.expect(widget.into()) {
            self.state.get_or_default::<Board>().focus.wanted = Some(node);
        }
    }

    /// The widget that has the focus.
    pub fn focused(&self) -> Option<NodeId> {
        self.state.get::<Board>()?.focus.node
    }

    /// The widget that the pointer is over.
    pub fn hovered(&self) -> Option<NodeId> {
        self.state.get::<Board>()?.pointer.hovered
    }

    /// The press that began on any widget and is under way, or has just ended. Unlike `cx.input.drag()`, it
    /// includes those that a widget takes.
    pub fn drag(&self) -> Option<WidgetDrag> {
        self.state.get::<Board>()?.drags.now()
    }

    /// As [`drag`](Self::drag), if it began on `widget` or on anything in it.
    pub fn drag_on<'n>(&self, widget: impl Into<WidgetName<'n>>) -> Option<WidgetDrag> {
        let (name, drag) = (widget.into(), self.drag()?);
        let mut lineage = std::iter::successors(Some(drag.widget), |&node| self.scene.parent(node));
        lineage.any(|node| name.is(self.scene, node)).then_some(drag)
    }

    /// Where `widget` was last laid out, in the window's pixels, unless it is hidden.
    pub fn rect<'n>(&self, widget: impl Into<WidgetName<'n>>) -> Option<Rect> {
        let board = self.state.get::<Board>()?;
        let item = &board.items[board.index_of(self.find(widget.into())?)?];
        Some(board.in_window(self.scene, item, item.rect()))
    }

    /// The rows of the list `widget` that are in view, from the top, each with its index.
    pub fn rows<'n>(&self, widget: impl Into<WidgetName<'n>>) -> Vec<(usize, NodeId)> {
        let children = self.find(widget.into()).into_iter().flat_map(|it| self.scene.children(it));
        let rows = children.filter_map(|node| Some((self.scene.get::<Row>(node)?.0, node)));
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable();
        rows
    }

    /// Scrolls the list `widget` at once, and no further than it takes to show the row `index`.
    pub fn show_row<'n>(self, widget: impl Into<WidgetName<'n>>, index: usize) {
        if let Some(node) = self.expect(widget.into()) {
            self.state.get_or_default::<Board>().wanted_rows.push((node, index));
        }
    }

    /// `words` in the player's language.
    pub fn translate(&self, words: &Words) -> String {
        strings::translate_for(self.resources, self.settings, words)
    }

    /// Has a screen reader say `words`, in the player's language, if the player uses one.
    pub fn announce(self, words: impl Into<Words>) {
        let line = self.translate(&words.into());
        self.window.announce(line);
    }

    /// Whether `name` is that of `node`, which the player has just used. One that is nearly so, and is no
    /// other node's, is warned of.
    fn means(&self, name: WidgetName<'_>, node: NodeId) -> bool {
        let is_it = name.is(self.scene, node);
        if let (false, Name::Tag(tag)) = (is_it, name.0)
            && !did_you_mean(tag, self.scene.tag(node)).is_empty()
            && !tag.ends_with(char::is_numeric)
        {
            self.expect(name);
        }
        is_it
    }

    /// As [`find`](Self::find), with a warning for a tag that no node has.
    fn expect(&self, name: WidgetName<'_>) -> Option<NodeId> {
        let node = self.find(name);
        if let (None, Name::Tag(tag)) = (node, name.0) {
            let items = self.state.get::<Board>().into_iter().flat_map(|board| &board.items);
            let hint = did_you_mean(tag, items.filter_map(|item| self.scene.tag(item.node)));
            warn_once(format_args!("no widget has the tag `{tag}`{hint}"));
        }
        node
    }

    /// The widgets on show come first, since a scene may have a great many other nodes.
    fn find(&self, name: WidgetName<'_>) -> Option<NodeId> {
        match name.0 {
            Name::Node(node) => Some(node),
            Name::Tag(tag) => {
                let items = self.state.get::<Board>().into_iter().flat_map(|board| &board.items);
                let mut nodes = items.map(|item| item.node);
                nodes.find(|&node| name.is(self.scene, node)).or_else(|| self.scene.find(tag))
            }
        }
    }
}
