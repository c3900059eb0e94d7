//! `footlight view`: an asset in a window, reloaded when it changes.

mod flat;
mod model;

use crate::kind::Kind;
use crate::subject::Subject;
use footlight::platform::AssetFolder;
use footlight::prelude::*;
use std::ffi::OsString;
use std::path::Path;

pub(crate) fn run(input: &Path, game_args: Vec<OsString>) -> Result<ExitCode> {
    Subject::new(input)?.kind.examine(input, None)?;
    let file = std::path::absolute(input)?;
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let subject = Subject::new(&file)?;
    // Nothing is inside a file, so no `settings.ini` that lies about is taken for the viewer's.
    let game = footlight::game!("Footlight viewer").assets(AssetFolder::new(&file).unconfined());
    let game = game.hot_reload(true).crash_reports(false).args(game_args);
    Ok(match subject.kind {
        Kind::Model => game.run(model::Viewer::new(subject.path, name)),
        _ => game.run(flat::Viewer::new(subject, name)),
    })
}
