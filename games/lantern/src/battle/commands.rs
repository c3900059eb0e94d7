//! The row of icons that the player chooses from.

use crate::look;
use footlight::prelude::*;

/// Each is a tag, an icon and a message.
pub const NAMES: [&str; 5] = ["strike", "skill", "guard", "item", "flee"];

/// Spawns a button under `parent`: an icon in a ring, over a caption.
pub fn spawn(cx: &mut Context, parent: NodeId, name: &'static str) {
    let layout = Layout::column().width(38.0).gap(0.0).align(Arrange::Center);
    let button = (Button::new(""), Class("command"), layout);
    let button = cx.scene.spawn(Node::new(name).child_of(parent), button);
    let seat = cx.scene.spawn(Node::new("seat").child_of(button), Layout::new().size(26.0, 24.0));

    let ring = Sprite::new(cx.assets.load("sprites/ring.png"));
    let pulse = Tween::fade_to(0.5, 0.5).ease(Ease::InOutSine).yoyo().forever();
    let ring = cx.scene.spawn(Node::new("ring").child_of(seat), (ring, pulse));
    cx.scene.set_visible(ring, false);
    let icon = look::icon(cx, name);
    cx.scene.spawn(Node::new("icon").child_of(seat), icon);
    cx.scene.spawn(Node::new("caption").child_of(button), (Label::new(tr(name)), Class("caption")));
}

/// Gives the command at `button` its ring and a hop, or takes them away.
pub fn highlight(scene: &mut Scene, button: NodeId, on: bool) {
    let part = |path| scene.find_child(button, path);
    let (Some(ring), Some(icon), Some(caption)) =
        (part("seat/ring"), part("seat/icon"), part("caption"))
    else {
        return;
    };
    scene.set_visible(ring, on);
    scene.insert(caption, Class(if on { "chosen" } else { "caption" }));
    let land = Tween::move_to(Vec2::ZERO, 0.3).ease(Ease::OutBounce);
    let hop = Tween::move_to(vec2(0.0, -4.0), 0.1).ease(Ease::OutQuad);
    scene.insert(icon, if on { hop.then(land) } else { land });
}
