//! What a screen reader is told of the widgets.

use super::{Board, Item};
use crate::widgets::{Kind, Row};
use crate::{Spoken, Tooltip, Words};
use footlight_core::{Accessible, AccessibleTree, Blocks, OpenScreen, Role};
use footlight_draw::Rect;
use footlight_scene::Opacity;
use footlight_scene::{Interpolated, NodeId};
use footlight_text::Text;
use std::hash::BuildHasher;

/// Adds the widgets that the player can see and reach: none under a dialog, or under a screen that takes the input.
pub(crate) fn describe(screens: &[OpenScreen<'_>], alpha: f32, tree: &mut AccessibleTree) {
    let lowest = screens.iter().rposition(|screen| {
        screen.blocks.contains(Blocks::INPUT)
            || screen.state.get::<Board>().is_some_and(|it| it.modal().is_some())
    });
    for screen in &screens[lowest.unwrap_or(0)..] {
        if let Some(board) = screen.state.get::<Board>() {
            let scene = screen.scene.interpolated(if screen.frozen { 1.0 } else { alpha });
            let mut walk = Walk { board, scene, tree };
            let is_top = |&index: &usize| {
                board.modal().map_or(board.items[index].parent.is_none(), |it| it == index)
            };
            board.reach().filter(is_top).for_each(|index| walk.add(index, None, false));
        }
    }
}

/// The id of a widget, or of one of its tabs. It is the same on every system, since a journal has it.
pub(crate) fn id_of(node: NodeId, tab: Option<usize>) -> u64 {
    let part = tab.map_or(0, |tab| tab as u32 + 1);
    xxhash_rust::xxh3::Xxh3DefaultBuilder::new().hash_one((node, part)) >> 2
}

struct Walk<'a> {
    board: &'a Board,
    scene: Interpolated<'a>,
    tree: &'a mut AccessibleTree,
}

impl Walk<'_> {
    /// If it `is_inside` a button or a row, its words are a part of that one's name.
    fn add(&mut self, index: usize, mut parent: Option<u64>, is_inside: bool) {
        let (board, item) = (self.board, &self.board.items[index]);
        if self.is_hidden(item) {
            return;
        }
        if let Some(mut own) = self
            .describe(index)
            .filter(|it| !is_inside || ![Role::Label, Role::Picture].contains(&it.role))
        {
            own.parent = parent;
            let selected = self.add_with_tabs(item, own);
            let list = item
                .parent
                .map(|it| &board.items[it])
                .filter(|_| matches!(item.kind, Kind::Row(_)));
            let has_focus = |item: &Item| board.focus.node == Some(item.node);
            if has_focus(item) || selected.1 && list.is_some_and(has_focus) {
                self.tree.focus = Some(selected.0);
            }
            // The open page comes after its tabs.
            if !matches!(item.kind, Kind::Tabs(_)) {
                parent = Some(selected.0);
            }
        }
        let is_inside = is_inside || matches!(item.kind, Kind::Button(_) | Kind::Row(_));
        board.children(index).for_each(|child| self.add(child, parent, is_inside));
    }

    /// Returns the id of what stands for the item when it has the focus, and whether that is selected.
    fn add_with_tabs(&mut self, item: &Item, own: Accessible) -> (u64, bool) {
        let (id, is_on, is_disabled) = (own.id, own.is_on == Some(true), own.is_disabled);
        self.tree.nodes.push(own);
        let Kind::Tabs(tabs) = &item.kind else { return (id, is_on) };
        for (place, (title, rect)) in item.texts.iter().zip(item.tab_rects()).enumerate() {
            let mut tab = Accessible::new(id_of(item.node, Some(place)), Role::Tab);
            (tab.parent, tab.name, tab.bounds) =
                (Some(id), title.text.clone(), self.bounds(item, rect));
            (tab.is_on, tab.place) =
                (Some(place == tabs.selected), Some((place, item.texts.len())));
            (tab.is_focusable, tab.is_disabled) = (!is_disabled, is_disabled);
            self.tree.nodes.push(tab);
        }
        (id_of(item.node, Some(tabs.selected).filter(|&it| it < item.texts.len())), false)
    }

    fn is_hidden(&self, item: &Item) -> bool {
        self.board.popups.is_tooltip(item.node)
            || self.scene.get::<Spoken>(item.node).is_some_and(|it| it.hidden)
            || self.scene.get::<Opacity>(item.node).is_some_and(|it| it.0 <= 0.0)
    }

    /// `None` for what only arranges or decorates.
    fn describe(&self, index: usize) -> Option<Accessible> {
        let (board, item) = (self.board, &self.board.items[index]);
        let text = |at: usize| item.texts.get(at).map(|it| it.text.clone()).unwrap_or_default();
        let mut own = Accessible::new(id_of(item.node, None), Role::Group);
        (own.name, own.is_focusable) = (self.words(item), board.can_focus(index));
        own.role = match &item.kind {
            Kind::Label(_) | Kind::Box if !own.name.is_empty() && self.says(item).is_some() => {
                Role::Label
            }
            Kind::Label(_) | Kind::Box | Kind::Panel(_) => Role::Group,
            Kind::Picture(_) => Role::Picture,
            Kind::Modal(_) => Role::Dialog,
            Kind::Scroll(_) => Role::Scroll,
            Kind::Button(_) => Role::Button,
            Kind::List(_) => Role::List,
            Kind::Tabs(_) => Role::Tabs,
            Kind::Toggle(toggle) => {
                own.is_on = Some(toggle.on);
                Role::Toggle
            }
            Kind::Slider(slider) => {
                let (start, end) = (*slider.range.start(), *slider.range.end());
                own.number = Some([slider.value, start.min(end), start.max(end)]);
                own.value = slider.readout(slider.value);
                Role::Slider
            }
            Kind::Progress(progress) => {
                own.number = Some([progress.value.clamp(0.0, 1.0), 0.0, 1.0]);
                Role::Progress
            }
            Kind::Choice(choice) => {
                own.value = text(choice.selected.saturating_add(1));
                Role::Choice
            }
            Kind::TextField(field) => {
                let selection = field.selection();
                (own.value, own.description) = (text(0), text(1));
                own.selection =
                    field.masked_byte(selection.start)..field.masked_byte(selection.end);
                if field.is_secret() { Role::SecretField } else { Role::TextField }
            }
            Kind::Row(Row(at)) => {
                if let Some(Kind::List(list)) = item.parent.map(|list| &board.items[list].kind) {
                    (own.is_on, own.place) = (Some(*at == list.selected), Some((*at, list.len)));
                }
                own.is_focusable = item.parent.is_some_and(|list| board.can_focus(list));
                Role::Row
            }
        };
        if let Some(tooltip) = self.scene.get::<Tooltip>(item.node) {
            own.description = self.translate(&tooltip.words);
        }
        let spoken = self.scene.get::<Spoken>(item.node);
        (own.is_live, own.is_expanded) = spoken.map_or((false, None), |it| (it.live, it.expanded));
        if spoken.is_none_or(|it| it.name.is_empty()) {
            own.name = self.borrowed_name(index, own.role).unwrap_or(own.name);
        }
        if own.name.is_empty() {
            own.name = std::mem::take(&mut own.description);
        }
        // A NaN would make each tree differ from the last.
        own.number = own.number.filter(|it| it.iter().all(|number| number.is_finite()));
        (own.bounds, own.is_disabled) = (self.bounds(item, item.grip()), !item.enabled);
        let is_bare = own.name.is_empty() && !own.is_live && own.is_expanded.is_none();
        (!is_bare || ![Role::Group, Role::Picture].contains(&own.role)).then_some(own)
    }

    /// The text that a label or a plain box shows. A typewriter's is whole from the start, so it is read once.
    fn says<'a>(&'a self, item: &'a Item) -> Option<&'a str> {
        match item.kind {
            Kind::Label(_) => item.texts.first(),
            Kind::Box => self.scene.get::<Text>(item.node),
            _ => None,
        }
        .map(|text| &*text.text)
    }

    /// What the item calls itself.
    fn words(&self, item: &Item) -> String {
        let has_caption = matches!(
            item.kind,
            Kind::Button(_) | Kind::Toggle(_) | Kind::Slider(_) | Kind::Choice(_)
        );
        let caption = item.texts.first().filter(|_| has_caption).map(|it| &*it.text);
        match self.scene.get::<Spoken>(item.node).filter(|it| !it.name.is_empty()) {
            Some(spoken) => self.translate(&spoken.name),
            None => self.says(item).or(caption).unwrap_or_default().to_owned(),
        }
    }

    /// The name that the words in or before a widget give it.
    fn borrowed_name(&self, index: usize, role: Role) -> Option<String> {
        let (board, item) = (self.board, &self.board.items[index]);
        let is_wording = |&inner: &usize| {
            let is_hidden = board.lineage(inner).any(|above| self.is_hidden(&board.items[above]));
            !is_hidden && (inner == index || !board.items[inner].kind.is_control())
        };
        let words =
            |inner: usize| Some(self.words(&board.items[inner])).filter(|it| !it.is_empty());
        let mut inside = (index..item.end).filter(is_wording).filter_map(words);
        match role {
            Role::Button | Role::Row => Some(Vec::from_iter(inside).join(", ")),
            Role::Dialog => inside.next(),
            Role::Group | Role::Label | Role::Picture | Role::Scroll => None,
            _ if words(index).is_some() => None,
            _ => {
                let before = board.children(item.parent?).take_while(|&other| other < index).last();
                before
                    .filter(|it| is_wording(it) && self.says(&board.items[*it]).is_some())
                    .and_then(words)
            }
        }
    }

    fn translate(&self, words: &Words) -> String {
        self.board.frame.as_ref().map(|frame| frame.translate(words)).unwrap_or_default()
    }

    fn bounds(&self, item: &Item, rect: Rect) -> Rect {
        let drawn =
            self.scene.drawn(item.node).map(|at| self.board.project(item, rect, at.transform));
        drawn.filter(|it| it.min.is_finite() && it.max.is_finite()).unwrap_or_default()
    }
}
