//! `map`.

use footlight::prelude::*;

pub fn run(_game: Game, _side: usize) -> ExitCode {
    ExitCode::FAILURE
}
