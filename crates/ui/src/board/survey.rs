//! What is on show, for the test harness. It is no part of the stable API.

use super::Board;
use crate::widgets::{Kind, Row};
use footlight_core::OpenScreen;
use footlight_draw::Rect;
use footlight_scene::{NodeId, Scene};

/// One visible widget. Places are in the window's pixels.
#[derive(Clone, Debug)]
pub struct Shown {
    /// Its node.
    pub node: NodeId,
    /// Its tag.
    pub tag: String,
    /// Each thing that it says, and where.
    pub words: Vec<(String, Rect)>,
    /// The index of the words that name it.
    pub main_words: usize,
    /// Where it is.
    pub rect: Rect,
    /// Where a player would press it.
    pub grip: Rect,
    /// The part of the window in which it can show.
    pub view: Rect,
    /// Whether it is enabled.
    pub enabled: bool,
    /// Whether it is, or is in, the widget or the list's row that has the focus.
    pub focused: bool,
    /// Whether a modal dialog keeps the player from it.
    pub blocked: bool,
    /// Whether it is a list, of whose rows only some exist.
    pub is_list: bool,
    /// Whether it is still gliding to where it was scrolled.
    pub gliding: bool,
    /// The nearest widget around it that can scroll.
    pub scroller: Option<NodeId>,
    /// The pixels that it is scrolled by, and the most that it can be.
    pub scrolled: (f32, f32),
    /// Whether it is, or is in, something that the player can press.
    pub pressable: bool,
    /// The lane of its scrollbar.
    pub bar: Rect,
    /// The axis that it scrolls along.
    pub axis: usize,
    /// The pixels that a notch of the wheel scrolls it by.
    pub notch: f32,
}

/// The widgets of `screen` in reading order.
pub fn shown(screen: OpenScreen<'_>) -> Vec<Shown> {
    let mut all = Vec::new();
    if let Some(board) = screen.state.get::<Board>() {
        for root in (0..board.items.len()).filter(|&index| board.items[index].parent.is_none()) {
            board.survey(screen.scene, root, false, &mut all);
        }
    }
    all.iter_mut().for_each(|widget| widget.gliding &= !screen.frozen);
    all
}

/// How many times one of the widgets of `screen` has been laid out.
pub fn laid_out(screen: OpenScreen<'_>) -> u64 {
    screen.state.get::<Board>().map_or(0, |board| board.laid_out)
}

impl Board {
    fn survey(&self, scene: &Scene, index: usize, mut focused: bool, all: &mut Vec<Shown>) {
        let item = &self.items[index];
        let in_window = |rect| self.in_window(scene, item, rect);
        let scale = self.frame.as_ref().map_or(1.0, |frame| frame.projection(item).scale());
        focused |= self.focus.node == Some(item.node);
        let has_control = matches!(item.kind, Kind::Slider(_) | Kind::Choice(_));
        all.push(Shown {
            node: item.node,
            tag: scene.tag(item.node).unwrap_or_default().to_owned(),
            words: item
                .said
                .iter()
                .map(|(words, rect)| (words.clone(), in_window(*rect)))
                .collect(),
            rect: in_window(item.rect()),
            grip: in_window(if has_control { item.halves().1 } else { item.grip() }),
            view: self.view_of(scene, index),
            enabled: item.enabled,
            focused,
            main_words: if let Kind::Tabs(tabs) = &item.kind { tabs.selected } else { 0 },
            blocked: !self.reach().contains(&index),
            is_list: matches!(item.kind, Kind::List(_)),
            gliding: item.kind.scrolls() && item.scroll.at != item.scroll.goal,
            scroller: self.scroller_of(index).map(|scroller| self.items[scroller].node),
            scrolled: (item.scroll.at as f32 * scale, item.scroll.most as f32 * scale),
            pressable: self.lineage(index).any(|above| match self.items[above].kind {
                Kind::Tabs(_) => above == index,
                ref kind => kind.is_control(),
            }),
            bar: in_window(item.bar().map_or(item.rect(), |(lane, _)| lane)),
            axis: item.axis(),
            notch: item.notch() * scale,
        });
        let row = |child: usize| {
            if let Kind::Row(Row(at)) = self.items[child].kind { Some(at) } else { None }
        };
        let mut children: Vec<_> = self.children(index).collect();
        children.sort_by_key(|&child| row(child));
        for child in children {
            let shares = match &item.kind {
                Kind::List(list) => row(child) == Some(list.selected),
                kind => !matches!(kind, Kind::Tabs(_)),
            };
            self.survey(scene, child, focused && shares, all);
        }
    }
}
