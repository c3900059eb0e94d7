//! Columns of buttons: the main menu, and the pause menu.

use super::{Action, Confirmed, DIM, add, centred, dialog, freezes, line, page};
use footlight_core::{Backdrop, Blocks, Context, PadButton, Result, Screen};
use footlight_describe::Describe;
use footlight_scene::{Node, NodeId};
use footlight_ui::{Button, Layout, Scroll, UseUi, Words, em, percent, tr};

#[derive(Clone, Debug, Default, Describe)]
struct Items {
    items: Vec<(Words, Action, NodeId)>,
    /// The item whose question is being asked.
    asking: Option<usize>,
    /// An action has run, which may have changed what is on offer.
    stale: bool,
}

impl Items {
    fn with(mut self, words: Words, action: Action) -> Self {
        self.items.push((words, action, NodeId::default()));
        self
    }

    fn spawn(&mut self, cx: &mut Context<'_>, parent: NodeId, layout: Layout) {
        let column = add(
            cx,
            parent,
            "items",
            (Scroll, layout.min_width(em(12.0)).max_width(percent(100.0))),
        );
        for (words, _, node) in &mut self.items {
            *node = add(cx, column, "item", Button::new(words.clone()));
        }
        self.offer(cx);
    }

    fn offer(&self, cx: &mut Context<'_>) {
        for (_, action, node) in &self.items {
            let shown = action.is_offered(cx);
            cx.scene.set_visible(*node, shown);
        }
    }

    fn update(&mut self, cx: &mut Context<'_>, backs_out: bool) {
        if std::mem::take(&mut self.stale) {
            self.offer(cx);
        }
        if let Some(Confirmed(yes)) = cx.screens.answer()
            && let Some(index) = self.asking.take().filter(|_| yes)
        {
            self.stale = true;
            return self.items[index].1.run(cx);
        }
        let is_chosen = |(_, action, node): &(_, Action, NodeId)| {
            cx.ui().clicked(*node) || backs_out && action.is_back() && cx.scene.is_visible(*node)
        };
        if let Some(index) = self.items.iter().position(is_chosen) {
            let action = &self.items[index].1;
            (self.asking, self.stale) = (action.asks().then_some(index), true);
            action.begin(cx);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
enum Look {
    Page,
    Transparent,
    Dialog,
}

/// A title and a column of buttons. It fills the window, unless it is [transparent](Self::transparent) or
/// a [dialog](Self::dialog).
#[derive(Clone, Debug, Describe)]
#[describe(screen)]
#[must_use]
pub struct Menu {
    title: Words,
    caption: Option<Words>,
    look: Look,
    delay: f32,
    items: Items,
}

impl Menu {
    /// A menu with no items yet.
    pub fn new(title: impl Into<Words>) -> Self {
        Self {
            title: title.into(),
            caption: None,
            look: Look::Page,
            delay: 0.0,
            items: Items::default(),
        }
    }

    /// This with one more button.
    pub fn item(self, words: impl Into<Words>, action: Action) -> Self {
        Self { items: self.items.with(words.into(), action), ..self }
    }

    /// This with a smaller line under the title.
    pub fn caption(self, caption: impl Into<Words>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// This, taking no choice for its first `seconds`, for a player who is still tapping a key.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// This with no background, over screens that go on moving, as a title over scenery is.
    pub fn transparent(self) -> Self {
        Self { look: Look::Transparent, ..self }
    }

    /// This as a panel that dims and freezes the game, as one for the end of a round is.
    pub fn dialog(self) -> Self {
        Self { look: Look::Dialog, ..self }
    }
}

impl Screen for Menu {
    fn blocks(&self) -> Blocks {
        match self.look {
            Look::Page => Blocks::ALL,
            Look::Transparent => Blocks::INPUT,
            Look::Dialog => freezes(),
        }
    }

    fn backdrop(&self) -> Backdrop {
        if self.look == Look::Dialog { DIM } else { Backdrop::NONE }
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let (page, class) = match self.look {
            Look::Page => (page(cx), "title"),
            Look::Transparent => (cx.scene.spawn(Node::new("page"), centred()), "title"),
            Look::Dialog => (dialog(cx, Layout::column()), "heading"),
        };
        let head = add(cx, page, "head", Layout::column().gap(0.0));
        line(cx, head, class, self.title.clone());
        self.caption.clone().map(|caption| line(cx, head, "caption", caption));
        self.items.spawn(cx, page, Layout::column().margin((0.0, em(0.7), 0.0, 0.0)));
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result {
        self.items.offer(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        let cancelled = cx.ui().cancelled();
        if cx.time.elapsed() >= self.delay {
            self.items.update(cx, cancelled);
        }
        Ok(())
    }
}

/// Dims and freezes the game, with Resume and any other items. Cancel and the pad's Start resume too.
#[derive(Clone, Debug, Describe)]
#[describe(screen, menu)]
#[must_use]
pub struct Pause {
    title: Words,
    items: Items,
}

impl Pause {
    /// A pause menu with Resume alone.
    pub fn new() -> Self {
        Self {
            title: tr("ui-paused"),
            items: Items::default().with(tr("ui-resume"), Action::back()),
        }
    }

    /// This with one more button.
    pub fn item(self, words: impl Into<Words>, action: Action) -> Self {
        Self { items: self.items.with(words.into(), action), ..self }
    }

    /// This with `title` in place of "Paused".
    pub fn title(self, title: impl Into<Words>) -> Self {
        Self { title: title.into(), ..self }
    }
}

impl Default for Pause {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen for Pause {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column());
        line(cx, panel, "heading", self.title.clone());
        self.items.spawn(cx, panel, Layout::column());
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result {
        self.items.offer(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        let start =
            cx.input.pads().any(|pad| cx.input.player(pad.into()).pressed(PadButton::Start));
        let resumes = start || cx.ui().cancelled();
        self.items.update(cx, resumes);
        Ok(())
    }
}
