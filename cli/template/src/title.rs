//! The first screen: the engine's ready-made menu, in front of the landscape.

use crate::{Play, best, look};
use footlight::prelude::*;
use ready_made::{Action, Menu, Options};

#[derive(Clone, Debug, Default)]
pub struct Title {
    menu: Option<Menu>,
}

impl Screen for Title {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio().play_music("music.ogg", 1.0);
        look::landscape(cx);
        look::balloon(cx);

        let caption = match best::load(cx) {
            0 => "Catch the stars. Dodge the storms.".to_owned(),
            best => format!("Best score: {best}"),
        };
        let mut menu = Menu::new(cx.app.name())
            .caption(caption)
            .item("Play", Action::call(Play::start))
            .item("Options", Action::open(Options::new()));
        // On a web page, a player leaves by closing it.
        if !cx.settings.window().hosted {
            menu = menu.item("Quit", Action::quit());
        }
        self.menu.insert(menu).init(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.menu.as_mut().map_or(Ok(()), |menu| menu.update(cx))
    }
}
