//! Gives a game the console and the inspector, with the log, the folder and the clock that they need.

use crate::engine::{Console, Engine, Inspector};
use crate::formats::png;
use crate::game::ReadLog;
use crate::platform::{DataFolder, write_atomically};
use crate::{Pixels, Result};
use std::path::Path;
use std::sync::LazyLock;
use web_time::Instant;

pub(crate) fn add_tools(engine: &mut Engine, folder: Option<DataFolder>, log: ReadLog) {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    engine.add_local(Inspector::new(|| START.elapsed()));
    let console = Console::new().with_log(log);
    engine.add_local(match folder.map(|folder| folder.path().join("screenshots")) {
        Some(folder) => console.with_screenshots(move |name, picture| keep(&folder, name, picture)),
        None => console,
    });
}

/// Without a name, it takes the first number that is free.
fn keep(folder: &Path, name: Option<&str>, picture: &Pixels) -> Result<String> {
    let path_of = |name: &str| folder.join(format!("{name}.png"));
    let numbered =
        || (1..u32::MAX).map(|n| path_of(&format!("{n:03}"))).find(|path| !path.exists());
    let path = name.map(path_of).or_else(numbered).unwrap_or_default();
    let place = path.to_string_lossy().into_owned();
    write_atomically(&path, &png::encode(&place, picture)?)?;
    Ok(place)
}
