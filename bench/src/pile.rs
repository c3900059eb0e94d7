//! `bodies`.

use footlight::prelude::*;

pub fn run(_game: Game, _count: usize, _engine: bool) -> ExitCode {
    ExitCode::FAILURE
}
