//! Signs, whose `text` is typed out in a panel while a hero is near.

use super::hero::Hero;
use crate::look;
use footlight::prelude::*;

const LETTERS_A_SECOND: f32 = 60.0;

#[derive(Clone, Copy, Debug, Describe)]
struct Sign {
    panel: NodeId,
    words: NodeId,
    open: bool,
}

pub fn spawn(cx: &mut Context, sign: &MapObject) -> Result {
    let picture = look::thing(cx, "sign");
    cx.scene.insert(sign.node, picture);

    // Narrow enough for half of a split screen.
    let words = look::text(cx, sign.get::<String>("text")?).wrap(112.0).align(Align::Center);
    let size = words.measure()? + vec2(16.0, 16.0);
    let panel = (look::panel(cx, size.x, size.y), Opacity(0.0));
    let above = Node::new("panel").child_of(sign.node).at(0.0, -44.0 - size.y / 2.0).z(1.0);
    let panel = cx.scene.spawn(above, panel);
    let words = cx.scene.spawn(Node::new("words").child_of(panel), words);
    cx.scene.insert(sign.node, Sign { panel, words, open: false });
    Ok(())
}

pub fn open(cx: &mut Context) {
    for (node, &sign, at) in cx.scene.read::<(NodeId, &Sign, WorldTransform)>() {
        let mut heroes = cx.scene.read::<WorldTransform>().with::<Hero>();
        let open =
            heroes.any(|hero| (hero.position - at.position).abs().cmplt(vec2(36.0, 64.0)).all());
        if open == sign.open {
            continue;
        }
        cx.commands.insert(node, Sign { open, ..sign });
        if open {
            cx.commands.insert(sign.panel, Tween::fade_to(1.0, 0.12));
            if let Some(words) = cx.scene.get::<Text>(sign.words) {
                cx.commands.insert(sign.words, words.clone().typewriter(LETTERS_A_SECOND));
            }
        } else {
            // It lingers, for those who read as they run.
            cx.commands.insert(sign.panel, Tween::wait(0.6).then(Tween::fade_to(0.0, 0.25)));
        }
    }
}

pub fn blip(cx: &mut Context) {
    if cx.time.screen_tick.is_multiple_of(7) && cx.scene.read::<&Text>().any(Text::is_typing) {
        cx.audio().play("sound/text-blip.ogg").volume(0.5);
    }
}
