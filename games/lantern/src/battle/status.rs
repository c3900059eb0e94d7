//! The status box: a card for each of the party.

use super::rules::{Fighter, Gauge};
use crate::look;
use footlight::prelude::*;

/// Spawns a card under `parent`. [`show_card`] fills it in.
pub fn spawn_card(cx: &mut Context, parent: NodeId, fighter: &Fighter, name: Words) -> NodeId {
    let layout = Layout::row().width(percent(33.3)).align(Arrange::Start);
    let card =
        cx.scene.spawn(Node::new(fighter.name).child_of(parent), (Panel, Class("card"), layout));
    let frame = cx.scene.spawn(Node::new("frame").child_of(card), (Panel, Class("slot")));
    let portrait = Sprite::named(look::sheet(cx, "portraits"), fighter.name);
    cx.scene.spawn(Node::new("portrait").child_of(frame), Picture::new(portrait));
    let shield = (Picture::new(look::icon(cx, "guard")), Layout::new().anchor(0.0, 1.0));
    cx.scene.spawn(Node::new("shield").child_of(card), shield);

    let lines = Layout::column().grow(1.0).gap(0.0);
    let lines = cx.scene.spawn(Node::new("lines").child_of(card), lines);
    cx.scene
        .spawn(Node::new("name").child_of(lines), (Label::new(name), Layout::new().height(10.0)));
    for (tag, color) in [("hp", look::MINT), ("mp", look::WATER), ("sp", look::AMBER)] {
        spawn_meter(cx, lines, tag, color);
    }
    card
}

pub fn show_card(cx: &mut Context, card: NodeId, fighter: &Fighter, has_turn: bool) {
    let parts = (
        Class(if has_turn { "active-card" } else { "card" }),
        Opacity(if fighter.hp.left > 0 { 1.0 } else { 0.4 }),
    );
    cx.scene.insert_all(card, parts);
    for (path, gauge) in
        [("lines/hp", fighter.hp), ("lines/mp", fighter.mp), ("lines/sp", fighter.sp)]
    {
        if let Some(meter) = cx.scene.find_child(card, path) {
            show_meter(cx, meter, gauge);
        }
    }
    for (path, applies) in [("lines/sp", fighter.sp.left > 0), ("shield", fighter.guarding)] {
        if let Some(node) = cx.scene.find_child(card, path) {
            cx.scene.set_visible(node, applies);
        }
    }
}

/// Spawns a row of a caption, a bar and a number.
pub fn spawn_meter(cx: &mut Context, parent: NodeId, tag: &'static str, color: Color) -> NodeId {
    let row = cx.scene.spawn(Node::new(tag).child_of(parent), Layout::row().gap(2.0).height(9.0));
    cx.scene.spawn(
        Node::new("caption").child_of(row),
        (Label::new(tr(tag)), Class("caption"), Layout::new().width(15.0)),
    );
    let bar = Layout::new().grow(1.0).min_width(10.0).width(10.0).height(5.0);
    cx.scene.spawn(Node::new("bar").child_of(row), (Progress::new(0.0).color(color), bar));
    let number = (Label::new("").align(Align::End), Layout::new().min_width(12.0));
    cx.scene.spawn(Node::new("number").child_of(row), number);
    row
}

pub fn show_meter(cx: &mut Context, meter: NodeId, Gauge { left, most }: Gauge) {
    if let Some(bar) = cx.scene.find_child(meter, "bar") {
        let share = left as f32 / most as f32;
        cx.scene.insert(bar, Tween::to(|bar: &mut Progress| &mut bar.value, share, 0.3));
    }
    if let Some(number) = cx.scene.find_child(meter, "number") {
        cx.ui().say(number, left.to_string());
    }
}
