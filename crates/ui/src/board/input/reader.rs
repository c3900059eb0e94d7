//! What a screen reader does to widgets.

use crate::Slider;
use crate::board::Board;
use crate::board::describe::id_of;
use crate::widgets::{Kind, Row};
use footlight_core::{Context, ReaderAction};

impl Board {
    /// Returns whether `id` is that of a widget which the player can reach.
    pub(super) fn take_request(
        &mut self,
        cx: &mut Context<'_>,
        id: u64,
        action: ReaderAction,
    ) -> bool {
        let found = self.reach().find_map(|index| {
            let item = &self.items[index];
            let tabs = if matches!(item.kind, Kind::Tabs(_)) { item.texts.len() } else { 0 };
            let mut parts = [None].into_iter().chain((0..tabs).map(Some));
            Some((index, parts.find(|&tab| id_of(item.node, tab) == id)?))
        });
        let Some((mut index, tab)) = found else { return false };
        if !self.items[index].enabled {
            self.reveal(index);
            return true;
        }
        if let (Kind::Row(Row(row)), Some(list)) =
            (&self.items[index].kind, self.items[index].parent)
        {
            self.select_row(cx, list, *row);
            index = list;
        }
        tab.inspect(|&tab| self.open_tab(cx, index, tab));
        if self.can_focus(index) {
            self.move_focus(cx, index);
        }
        self.reveal(index);
        let forward = action == ReaderAction::Increase;
        match (action, &self.items[index].kind) {
            (ReaderAction::Press, _) => self.choose(cx, index),
            (ReaderAction::Clear, Kind::TextField(_)) => {
                self.edit_field(cx, index, |it| it.text.clear())
            }
            (ReaderAction::Set(value), Kind::Slider(_)) => self.slide(cx, index, |slider| {
                slider.value_at(Slider { value, ..slider.clone() }.share())
            }),
            (ReaderAction::Increase | ReaderAction::Decrease, kind) => match kind {
                Kind::Slider(_) => self.slide(cx, index, |slider| slider.stepped(forward)),
                Kind::Choice(_) => self.step_choice(cx, index, forward),
                Kind::List(_) | Kind::Scroll(_) => {
                    _ = self.page(cx, index, if forward { 1.0 } else { -1.0 })
                }
                _ => {}
            },
            _ => {}
        }
        true
    }
}
