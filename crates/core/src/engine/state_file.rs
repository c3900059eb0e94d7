//! Starting a run from a saved state, and saving one.

use super::{Engine, Phase};
use crate::journal::{Player, Record};
use crate::{Capture, Error, LoadedGame, Result};

/// What the journal calls the state. No file has a colon in its name.
const KEY: &str = ":state";
/// The same for one that an earlier build has handed over.
const HANDED_KEY: &str = ":handed";

/// A state that the run is to start from.
pub(super) struct Start {
    pub file: String,
    pub text: String,
    /// Whether the recording began with it too, and not before it.
    pub is_recorded: bool,
    /// An earlier build has handed it over, so it follows the code and the assets as they are now.
    is_handed: bool,
}

impl Start {
    /// The one that `player`'s recording began with, or else the file and text that are `given`.
    pub fn of(
        player: &mut Player,
        given: Option<(String, String)>,
        is_handed: bool,
    ) -> Option<Self> {
        let recorded = [KEY, HANDED_KEY].into_iter().find_map(|key| {
            let text = String::from_utf8_lossy(&player.data.remove(key)?.ok()??).into_owned();
            let file = "the recording".to_owned();
            Some(Self { file, text, is_recorded: true, is_handed: key == HANDED_KEY })
        });
        recorded.or(given.map(|(file, text)| Self { file, text, is_recorded: false, is_handed }))
    }

    pub fn record(&self) -> Record {
        let key = if self.is_handed { HANDED_KEY } else { KEY };
        Record::Data(key.to_owned(), Ok(Some(self.text.as_bytes().into())))
    }
}

impl Engine {
    /// The whole game as text, for [`Launch::state`](crate::Launch::state). Unlike a save in a slot it has the input
    /// that is held, the settings that have changed, and any menus that can be saved.
    ///
    /// It fails if the game has, or if something in it cannot be saved.
    pub fn save_state(&self) -> Result<String> {
        if self.failure.is_some()
            || matches!(self.phase, Phase::New | Phase::Starting | Phase::ShutDown)
        {
            return Err(Error::new("the game cannot be saved: it is not running"));
        }
        let text = self.services.capture(true, true).text().or_else(|error| {
            let text = self.services.capture(false, true).text()?;
            log::warn!(
                "the saved state leaves out the menus over the game, since with them {error}"
            );
            Ok::<_, Error>(text)
        });
        Ok(text?.to_string())
    }

    /// Takes the place of the first screen.
    pub(super) fn start_from_state(&mut self) -> Result {
        let Some(Start { file, text, is_recorded, is_handed }) = self.start.take() else {
            return Ok(());
        };
        let (game, tick) =
            LoadedGame::for_start(&file, text, is_handed, &mut self.services.assets)?;
        self.services.screens.forget_changes();
        self.services.screens.load(game);
        self.services.time.set_ticks(tick, tick);
        self.journal.start_at(tick, !is_recorded);
        // The keys that were held are a script's to let go of, if there is one.
        self.rewind.history.travelled =
            self.output.has_window() && !self.journal.player.has_input();
        Ok(())
    }

    /// What a save that is asked for during `cleanup` holds.
    pub(super) fn last_capture(&self) -> Capture {
        match self.failure {
            None => self.services.capture(false, false),
            Some(_) => Capture::failed("it has failed"),
        }
    }
}
