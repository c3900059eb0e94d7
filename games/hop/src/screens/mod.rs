//! The screens around the game itself.

mod clear;
mod ending;
mod hud;
mod pause;
mod scenery;
mod score_card;
mod title;

pub use clear::Clear;
pub use ending::Ending;
pub use hud::Hud;
pub use pause::Pause;
pub use title::Title;

use crate::look;
use footlight::prelude::*;

/// Adds a button to `menu` for each of `words`, which are also their tags.
fn add_buttons(cx: &mut Context, menu: NodeId, words: [&'static str; 4]) {
    for word in words {
        cx.scene.spawn(Node::new(word).child_of(menu), Button::new(word));
    }
}

pub(crate) fn fade() -> Fade {
    Fade::new(0.6).through(look::INK)
}

/// Closes every screen, and fades into `screen`.
fn fade_to(cx: &mut Context, screen: impl Screen) {
    cx.screens.transition(fade()).go_to(screen);
}
