//! The first screen: the landscape, with the engine's ready-made menu in front of it.

use crate::{Play, SCORES, look};
use footlight::prelude::*;
use ready_made::{Action, Menu, Options};

#[derive(Clone, Debug, Describe)]
pub struct Title;

impl Screen for Title {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio().play_music("music.ogg", 1.0);
        look::landscape(cx);
        look::balloon(cx);

        let caption = match cx.data.get(SCORES, "scores.best", 0) {
            0 => "Catch the stars. Dodge the storms.".to_owned(),
            best => format!("Best score: {best}"),
        };
        let menu = Menu::new(cx.app.name())
            .caption(caption)
            .item("Play", Action::call(Play::start))
            .item("Options", Action::open(Options::new()))
            .item("Quit", Action::quit());
        cx.screens.push(menu.transparent());
        Ok(())
    }
}
