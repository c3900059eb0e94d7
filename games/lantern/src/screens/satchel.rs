//! The list of what the keeper carries.

use crate::{Bag, Item, look};
use footlight::prelude::*;

/// Fills the view, and stops all below it. It answers with the [`Item`] to use, if one is chosen.
#[derive(Clone, Debug, Describe)]
pub struct Satchel {
    bag: Bag,
    usable: Vec<Item>,
}

impl Satchel {
    /// Shows `bag`, and lets the player choose what is `usable`.
    pub fn new(bag: &Bag, usable: impl Fn(Item) -> bool) -> Self {
        let usable = bag.0.iter().map(|&(item, _)| item).filter(|&item| usable(item)).collect();
        Self { bag: bag.clone(), usable }
    }

    fn describe(&self, cx: &mut Context, index: usize) {
        let Some(&(item, _)) = self.bag.0.get(index) else { return };
        let icon = look::icon(cx, item.name);
        if let Some(picture) = cx.ui().get::<Picture>("picture") {
            picture.sprite = icon;
        }
        cx.ui().say("title", tr(item.name));
        cx.ui().say("about", tr(format!("{}-about", item.name)));
        cx.ui().say("use", if self.usable.contains(&item) { tr("usable") } else { "".into() });
    }
}

impl Screen for Satchel {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.state.insert(self.bag.clone());
        let page = (Panel, Layout::new().fill().padding(6.0), Class("screen"));
        let page = cx.scene.spawn(Node::new("page"), page);
        let top = Layout::row().justify(Arrange::Between);
        let top = cx.scene.spawn(Node::new("top").child_of(page), top);
        let heading = (Label::new(tr("satchel")), Class("title"));
        cx.scene.spawn(Node::new("heading").child_of(top), heading);
        cx.scene.spawn(Node::new("back").child_of(top), (Button::new(tr("ui-back")), PointerOnly));

        let halves = Layout::row().grow(1.0).align(Arrange::Stretch);
        let halves = cx.scene.spawn(Node::new("halves").child_of(page), halves);
        let list = List::new(self.bag.0.len(), cell).row_height(24.0);
        cx.scene
            .spawn(Node::new("items").child_of(halves), (list, Layout::new().width(percent(48.0))));
        let pane = (Panel, Layout::new().grow(1.0).align(Arrange::Center).padding(12.0));
        let pane = cx.scene.spawn(Node::new("detail").child_of(halves), pane);
        let picture = (Picture::new(look::icon(cx, "item")), Layout::new().size(48.0, 48.0));
        cx.scene.spawn(Node::new("picture").child_of(pane), picture);
        for (name, class) in [("title", "heading"), ("about", "label"), ("use", "good")] {
            let label = Label::new("").align(Align::Center);
            cx.scene.spawn(Node::new(name).child_of(pane), (label, Class(class)));
        }
        self.describe(cx, 0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(index) = cx.ui().changed::<List>("items").map(|list| list.selected) {
            self.describe(cx, index);
        }
        let selected = cx.ui().get::<List>("items").and_then(|list| self.bag.0.get(list.selected));
        if cx.ui().clicked("items")
            && let Some(&(item, _)) = selected
            && self.usable.contains(&item)
        {
            cx.screens.transition(Slide::down(0.2)).pop_with(item);
        } else if cx.ui().clicked("back") || cx.ui().cancelled() || cx.input.pressed("satchel") {
            cx.screens.transition(Slide::down(0.2)).pop();
        }
        Ok(())
    }
}

/// Fills one row of the list.
#[described]
fn cell(cx: &mut Context, row: NodeId, index: usize) {
    let Some(&(item, count)) = cx.state.get::<Bag>().and_then(|bag| bag.0.get(index)) else {
        return;
    };
    let backing = cx.scene.spawn(Node::new("backing").child_of(row), (Panel, Class("slot")));
    let icon = Picture::new(look::icon(cx, item.name));
    cx.scene.spawn(Node::new("icon").child_of(backing), icon);
    let name = (Label::new(tr(item.name)), Layout::new().grow(1.0));
    cx.scene.spawn(Node::new("name").child_of(row), name);
    if count > 1 {
        let count = (Label::new(format!("x{count}")), Class("caption"));
        cx.scene.spawn(Node::new("count").child_of(row), count);
    }
}
