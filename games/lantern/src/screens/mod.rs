//! The screens around the level.

mod game_over;
mod hud;
mod loading;
mod menu;
mod pause;
mod splash;

pub use game_over::GameOver;
pub use hud::Hud;
pub use loading::Loading;
pub use menu::Menu;
pub use pause::Pause;
pub use splash::Splash;

/// What [`Pause`] and [`GameOver`] can answer the level with.
#[derive(Clone, Debug)]
pub(crate) struct Restart;
