//! Two rabbits on two machines. The levels know nothing of it.

use crate::screens::fade;
use crate::{Play, Title};
use footlight::prelude::*;

/// In `cx.resources` while the game is online.
#[derive(Clone, Debug, Describe)]
pub struct Together;

/// The host's choice is the level, from 0.
pub fn module() -> Online {
    let online = Online::new(|game, meeting| {
        game.resources.insert(Together);
        game.screens.push(Play::new(meeting.choice.parse()?, meeting.players));
        Ok(())
    });
    online.menu("pause")
}

/// Acts on `--host` and `--join`.
pub fn connect(services: &Services, level: usize) -> Result {
    let Some(online) = services.modules.get::<Online>() else { return Ok(()) };
    match (services.app.flag("host"), services.app.flag("join")) {
        (Some(_), Some(_)) => {
            return Err(Error::usage("--host and --join cannot be used together"));
        }
        (Some(port), None) => online.host(port, 2, &level.to_string()),
        (None, Some(address)) => online.join(address),
        (None, None) => {}
    }
    Ok(())
}

/// Goes back to the title when either player leaves.
pub struct Parting;

impl Module for Parting {
    fn tick(&mut self, services: &mut Services) -> Result {
        if services.input.events().iter().any(|event| matches!(event, Event::PlayerLeft(_))) {
            services.resources.remove::<Together>();
            services.screens.transition(fade()).go_to(Title);
        }
        Ok(())
    }
}
