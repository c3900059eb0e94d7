//! The screens around the levels. Those that are made in this file are the engine's ready-made ones.

mod ending;
mod game_over;
mod hud;
mod menu;
mod satchel;

pub use ending::Ending;
pub use game_over::GameOver;
pub use hud::Hud;
pub use menu::Menu;
pub use satchel::Satchel;

use crate::Play;
use footlight::prelude::*;
use ready_made::{Action, Loading, Options, Pause, SaveSlots, Splash};

/// What the pause screen and [`GameOver`] can ask of the level.
#[derive(Clone, Copy, Debug, Describe)]
pub enum Request {
    Satchel,
    Restart,
    Menu,
}

/// The first screen. It leads through the loading screen to the menu.
pub fn splash() -> Splash {
    let (menu, mut group) = (Menu::Opening, Group::new());
    menu.assets(&mut group);
    Play::default().assets(&mut group);
    let loading = Loading::new(group, menu).title(tr("loading"));
    Splash::new(loading).image("footlight.png").caption(tr("credit"))
}

pub fn pause(save: Option<Save>) -> Pause {
    let mut pause = Pause::new().item(tr("satchel"), Action::answer(Request::Satchel));
    if let Some(save) = save {
        pause = pause.item(tr("ui-save"), Action::open(SaveSlots::save(save)));
    }
    pause
        .item(tr("ui-options"), Action::open(options()))
        .item(tr("restart"), Action::answer(Request::Restart).confirm(tr("restart-question")))
        .item(tr("menu"), Action::answer(Request::Menu).confirm(tr("menu-question")))
}

pub fn options() -> Options {
    let toggle =
        |options: Options, (part, setting)| options.toggle(tr(format!("show-{part}")), setting);
    Hud::PARTS.into_iter().fold(Options::new(), toggle)
}
