//! What the inspector shows, as data that outlasts a reload of the code.

use super::tree::Item;
use super::{Inspector, Tab};
use footlight_describe::Describe;
use footlight_scene::NodeId;
use std::collections::BTreeSet;

/// Whether an [`Inspector`] is open, and on what.
#[derive(Clone, Describe)]
pub struct InspectorView {
    /// Whether it is open, has paused the game, has changed its speed, picks, and is on the left.
    switches: [bool; 5],
    tab: Tab,
    selected: Option<Item>,
    folded_screens: BTreeSet<u32>,
    open_nodes: BTreeSet<NodeId>,
}

footlight_core::opaque_debug!(InspectorView);

impl Inspector {
    /// What it shows.
    pub fn view(&self) -> InspectorView {
        InspectorView {
            switches: [self.open, self.paused, self.sped, self.picking, self.on_left],
            tab: self.tab,
            selected: self.tree.selected,
            folded_screens: self.tree.folded_screens.clone(),
            open_nodes: self.tree.open_nodes.clone(),
        }
    }

    /// Shows `view`, with its selection scrolled to.
    pub fn set_view(&mut self, view: InspectorView) {
        let InspectorView { switches, tab, selected, folded_screens, open_nodes } = view;
        [self.open, self.paused, self.sped, self.picking, self.on_left] = switches;
        let tree = &mut self.tree;
        (self.tab, tree.selected, tree.revealing) = (tab, selected, true);
        (tree.folded_screens, tree.open_nodes) = (folded_screens, open_nodes);
    }
}
