//! The panel that shows a tally, a line at a time.

use crate::{Tally, look};
use footlight::prelude::*;

/// The seconds until all of it is shown. A press before then was meant as a jump.
const READY: f32 = 1.6;

pub fn spawn(cx: &mut Context, center: Vec2, heading: &str, tally: Tally) {
    let drop = Tween::move_to(center, 0.5).ease(Ease::OutBack);
    let panel = (look::panel(cx, 160.0, 104.0), drop);
    let panel = cx.scene.spawn(Node::new("panel").at(center.x, -60.0).z(4.0), panel);
    let add = |cx: &mut Context, text: Text, x, y, delay| {
        let appear = Tween::wait(delay).then(Tween::fade_to(1.0, 0.15));
        cx.scene.spawn(Node::new("line").child_of(panel).at(x, y), (text, Opacity(0.0), appear));
    };

    let heading = look::heading(cx, heading);
    add(cx, heading, 0.0, -32.0, 0.0);
    let lines = [
        ("Coins", tally.coins_text(), tally.coins == tally.all_coins),
        ("Time", tally.time_text(), false),
        ("Tumbles", tally.tumbles.to_string(), tally.tumbles == 0),
    ];
    for (row, (name, value, perfect)) in lines.into_iter().enumerate() {
        let (y, delay) = (-10.0 + 13.0 * row as f32, 0.6 + 0.3 * row as f32);
        let name = look::text(cx, name).color(look::LILAC).anchor(0.0, 0.5);
        let value = look::text(cx, value).color(if perfect { look::GOLD } else { look::WHITE });
        add(cx, name, -48.0, y, delay);
        add(cx, value.anchor(1.0, 0.5), 48.0, y, delay);
    }
    let prompt = look::text(cx, "Jump to go on").color(look::TEAL);
    add(cx, prompt, 0.0, 35.0, READY);
}

/// Whether a player has read it and wants to go on.
pub fn is_dismissed(cx: &mut Context) -> bool {
    let jumped = (0..2).any(|player| cx.input.player(player).pressed("jump"));
    let dismissed = cx.time.elapsed() > READY && (jumped || cx.input.pressed("confirm"));
    if dismissed {
        cx.audio().play("sound/menu-select.ogg").detached();
    }
    dismissed
}
