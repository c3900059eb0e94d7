//! Hashes of the program and its assets, which must be the same on every machine.

use footlight_core::{Error, Result, Source, TickControl};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub build: u64,
    pub assets: u64,
}

impl Identity {
    /// Returns the slow part, for another thread. With no `build`, the program's own file stands for it.
    pub fn prepare(
        control: &TickControl<'_>,
        build: Option<&str>,
    ) -> impl FnOnce() -> Result<Self> + use<> {
        let (game, source, is_named) = (control.services(), control.assets(), build.is_some());
        let actions = Vec::from_iter(game.settings.actions());
        let versions = (game.app.version(), env!("CARGO_PKG_VERSION"));
        let marks = format!("{:?}", (game.app.name(), versions, build, game.time.rate(), actions));
        move || {
            let program = if is_named { Ok(0) } else { hash_program() };
            let program = program.map_err(|error| error.context("cannot read the program"))?;
            Ok(Self { build: program ^ xxh3_64(marks.as_bytes()), assets: hash_assets(&*source)? })
        }
    }
}

fn hash_program() -> Result<u64> {
    // On Linux this is the program that is running, even if a build has replaced its file.
    let file = std::fs::File::open("/proc/self/exe");
    let file = file.or_else(|_| std::fs::File::open(std::env::current_exe()?));
    let (mut file, mut hash) = (BufReader::with_capacity(1 << 20, file?), Xxh3Default::new());
    while let bytes @ [_, ..] = file.fill_buf().map_err(Error::from)? {
        hash.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hash.digest())
}

fn hash_assets(source: &dyn Source) -> Result<u64> {
    let is_clutter =
        |name: &str| name.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(&name);
    let (mut paths, mut hash) = (source.paths(), Xxh3Default::new());
    paths.retain(|path| !path.split('/').any(is_clutter));
    paths.sort();
    for path in paths {
        hash.update(&xxh3_64(path.as_bytes()).to_le_bytes());
        hash.update(&xxh3_64(&source.read(&path)?).to_le_bytes());
    }
    Ok(hash.digest())
}
