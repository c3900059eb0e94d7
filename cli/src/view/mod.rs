//! `footlight view`: an asset in a window, reloaded when it changes.

mod flat;
mod model;

use crate::kind::Kind;
use crate::subject::Subject;
use footlight::MemoryFiles;
use footlight::prelude::*;
use std::ffi::OsString;
use std::path::Path;

pub(crate) fn run(input: &Path, game_args: Vec<OsString>) -> Result<ExitCode> {
    let subject = Subject::new(input)?;
    subject.kind.examine(input, &subject.root)?;
    let name = input.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // No `settings.ini` that lies about is to be taken for the viewer's.
    let settings = MemoryFiles::default().with("settings.ini", "");
    let game = footlight::game!("Footlight viewer").assets(subject.root.source());
    let game = game.asset_layer(settings);
    let game = game.hot_reload(true).crash_reports(false).args(game_args);
    Ok(match subject.kind {
        Kind::Model => game.run(model::Viewer::new(subject.path, name)),
        _ => game.run(flat::Viewer::new(subject, name)),
    })
}
