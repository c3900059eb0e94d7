//! Text and widgets.

use super::drawing::copies;
use super::{Case, Stage, rest};
use footlight::prelude::*;

const WORDS: [&str; 7] = ["a", "moth", "circles", "the", "lantern", "until", "morning"];

pub const CASES: &[Case] = &[
    Case("texts", 100, |stage, cx| copies(stage, cx, Text::new("Old lighthouse")), rest),
    Case(
        "texts-changing",
        100,
        |stage, cx| copies(stage, cx, Text::new("")),
        |_, cx| {
            cx.scene.query::<&mut Text>().for_each(|text| text.set(phrase(cx.rng, 4)));
            Ok(())
        },
    ),
    Case(
        "text-scaling",
        10,
        |stage, cx| {
            stage.fill(cx, |cx, _, node| {
                let swell =
                    Tween::scale_to(Vec2::splat(3.0), cx.rng.range(0.4..0.7)).yoyo().forever();
                cx.scene.spawn(
                    node,
                    (Text::new("Combo 5678").size(32.0).outline(2.0, Color::BLACK), swell),
                )
            })
        },
        rest,
    ),
    // A word is added to a log of so many lines.
    Case(
        "text-append",
        100,
        |stage, cx| {
            let log = Vec::from_iter((0..stage.count).map(|_| phrase(cx.rng, 9))).join("\n");
            stage.node =
                cx.scene.spawn(Node::default(), Text::new(log).wrap(600.0).anchor(0.0, 0.0));
            Ok(())
        },
        |stage, cx| {
            cx.scene.need::<Text>(stage.node)?.text += &phrase(cx.rng, 1);
            Ok(())
        },
    ),
    Case("ui-still", 200, rows, rest),
    Case("ui-change-one", 200, rows, |stage, cx| {
        let words = phrase(cx.rng, 3);
        cx.ui().say(stage.nodes[stage.count / 2], words);
        Ok(())
    }),
    Case("ui-add-one", 200, rows, |stage, cx| {
        cx.scene.spawn(Node::default().child_of(stage.node), Label::new(phrase(cx.rng, 3)));
        Ok(())
    }),
    Case(
        "ui-list",
        10_000,
        |stage, cx| {
            let list = List::of((0..stage.count).map(|_| phrase(cx.rng, 3)));
            stage.node = cx.scene.spawn(Node::default(), list);
            Ok(())
        },
        |stage, cx| {
            cx.scene.need::<List>(stage.node)?.selected = cx.time.tick as usize % stage.count;
            Ok(())
        },
    ),
    // One over each of so many nodes in the world.
    Case(
        "ui-bars",
        100,
        |stage, cx| {
            stage.fill(cx, |cx, _, node| {
                let foe = cx.scene.spawn(node, ());
                cx.scene.spawn(
                    Node::default().child_of(foe),
                    (Progress::new(1.0), Layout::new().size(30.0, 4.0)),
                )
            })
        },
        |_, cx| {
            cx.scene.query::<&mut Progress>().for_each(|bar| bar.value = cx.rng.range(0.0..1.0));
            Ok(())
        },
    ),
];

fn phrase(rng: &mut Rng, words: usize) -> String {
    (0..words).flat_map(|_| [WORDS[rng.range(0..WORDS.len())], " "]).collect()
}

fn rows(stage: &mut Stage, cx: &mut Context) -> Result {
    let panel = cx.scene.spawn(Node::default(), (Scroll, Layout::column().size(600.0, 600.0)));
    stage.node = panel;
    stage.fill(cx, |cx, index, _| {
        cx.scene.spawn(Node::default().child_of(panel), Label::new(format!("Row {index}")))
    })
}
