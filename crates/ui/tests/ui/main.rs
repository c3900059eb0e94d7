//! Widgets, driven as a player would drive them.

mod dragging;
mod drags;
mod fields;
mod layout;
mod lists;
mod navigation;
mod readers;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
mod themes;
mod touch;
mod upsets;

use crate::stage::{Stage, game, stage};
use footlight::Bundle;
use footlight::prelude::*;
use footlight::testing::Harness;

/// What the screen's `update` has been told, and the input that has reached it.
#[derive(Clone, Debug, Default)]
struct Log(Vec<String>);

fn logging(init: impl Fn(&mut Context) + 'static) -> Stage {
    stage(init).updating(|cx| {
        let tag = |node| cx.scene.tag(node).unwrap_or_default();
        let told = cx.events.read::<UiEvent>().filter_map(|event| match event {
            UiEvent::Clicked(node) => Some(format!("clicked {}", tag(node))),
            UiEvent::Changed(node) => Some(format!("changed {}", tag(node))),
            UiEvent::Cancelled => Some("cancelled".to_owned()),
            _ => None,
        });
        let reached = cx.input.events().iter().filter(|event| {
            use Event::*;
            matches!(
                event,
                KeyDown(_) | KeyRepeat(_) | MouseDown(_) | PadDown(..) | Text(_) | Wheel(_)
            )
        });
        let lines: Vec<_> = told.chain(reached.map(|event| format!("{event:?}"))).collect();
        cx.resources.get_or_default::<Log>().0.extend(lines);
    })
}

fn start(init: impl Fn(&mut Context) + 'static) -> Harness {
    game(640, 360).test(logging(init))
}

fn log(game: &mut Harness) -> Vec<String> {
    game.engine_mut().services_mut().resources.remove::<Log>().unwrap_or_default().0
}

fn root(cx: &mut Context, tag: &'static str, parts: impl Bundle) -> NodeId {
    cx.scene.spawn(Node::new(tag), parts)
}

fn add(cx: &mut Context, parent: NodeId, tag: impl ToString, parts: impl Bundle) -> NodeId {
    cx.scene.spawn(Node::new(tag.to_string()).child_of(parent), parts)
}

fn buttons(cx: &mut Context, parent: NodeId, names: &[&str]) {
    names.iter().for_each(|&name| _ = add(cx, parent, name, Button::new(name)));
}

fn menu(cx: &mut Context) {
    let panel = root(cx, "menu", Panel);
    buttons(cx, panel, &["Play", "Options", "Quit"]);
}

fn widget<T: footlight::Component>(game: &Harness, tag: &str) -> T {
    let scene = game.scene::<Stage>();
    scene.get::<T>(scene.find(tag).unwrap()).unwrap().clone()
}

fn laid_out(game: &Harness) -> u64 {
    game.services().screens.iter().map(footlight::raw::survey::laid_out).sum()
}

fn focus(game: &Harness) -> String {
    game.focused().unwrap_or_default()
}
