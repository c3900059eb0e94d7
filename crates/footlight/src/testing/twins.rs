//! A check that a game which is loaded goes on as the one that was saved.

use super::{Harness, Monkey, MonkeyFailure};
use crate::{Error, Game, MemoryFiles, Result, Screen, Source};

/// The most ticks between two saves.
const LONGEST_WAIT: u64 = 120;

impl Monkey {
    /// Plays `ticks` ticks of what `game` makes, from `first`. At random ticks it saves the whole game and loads it in
    /// a fresh engine, which gets the same input from then on. It fails if the game cannot be saved, or if the two
    /// differ on any tick. Returns how many saves it made.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// # use footlight::testing::Monkey;
    /// # #[derive(Clone, Debug, Describe)] struct Title;
    /// # impl Screen for Title {}
    /// Monkey::new(1).check_saves(500, || footlight::game!("Drift"), Title).unwrap();
    /// ```
    pub fn check_saves(
        &mut self,
        ticks: u64,
        game: impl Fn() -> Game,
        first: impl Screen,
    ) -> Result<u32, MonkeyFailure> {
        let files = MemoryFiles::default();
        let start = || game().data(files.clone()).test(first.clone());
        let (mut own, mut twin, mut due, mut saves) = (start(), None, 0, 0);
        for tick in 0..ticks {
            if !own.is_running() {
                (own, twin) = (start(), None);
            }
            if tick == due {
                let copy = MemoryFiles::default();
                files.paths().iter().for_each(|it| copy.set(it, files.get(it).unwrap_or_default()));
                let loaded = own.engine().save_state().and_then(|state| {
                    Harness::start(
                        game()
                            .data(copy)
                            .hot_reload(false)
                            .load_state(state)
                            .starting_with(first.clone()),
                    )
                });
                match loaded.and_then(|loaded| compare(&own, &loaded).map(|()| loaded)) {
                    Ok(loaded) => twin = Some(loaded),
                    Err(error) => return Err(self.failure(error, own)),
                }
                (due, saves) = (tick + self.rng.range(1..=LONGEST_WAIT), saves + 1);
            }
            twin = twin.map(|twin| self.clone().resume(1, twin)).transpose()?;
            own = self.resume(1, own)?;
            if let Some(Err(error)) = twin.as_ref().map(|twin| compare(&own, twin)) {
                return Err(self.failure(error, own));
            }
        }
        Ok(saves)
    }
}

fn compare(own: &Harness, loaded: &Harness) -> Result {
    if own.state_hash() == loaded.state_hash() {
        return Ok(());
    }
    let difference = own.snapshot().difference(&loaded.snapshot()).unwrap_or_default();
    let tick = own.services().time.run_tick();
    Err(Error::new(format_args!(
        "at tick {tick} the game and its loaded copy differ\n{difference}"
    )))
}
