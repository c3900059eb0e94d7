//! Gathers what a run starts from: its assets, its settings in their layers, and any recording.

use super::args::Args;
#[cfg(target_family = "wasm")]
use super::program::read_file;
use super::settings_watcher::SettingsWatcher;
use crate::engine::Launch;
use crate::formats::ini::Ini;
#[cfg(not(target_family = "wasm"))]
use crate::platform::read_file;
use crate::platform::{Archive, AssetFolder, DataFolder};
use crate::raw::SettingsLayer as Layer;
use crate::{Error, Game, Layered, Recording, Result, Source, Storage};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The name of both the shipped settings, among the assets, and the player's, in the data folder.
const SETTINGS: &str = "settings.ini";

/// The launch of `game` as `args` ask. With no `folder` the player's files are left alone.
pub(crate) fn gather(game: &mut Game, args: &Args, folder: Option<&DataFolder>) -> Result<Launch> {
    #[cfg(feature = "sound")]
    crate::engine::AudioModule::declare_settings(&mut game.settings);
    let mut launch = Launch::new(&game.name, &game.version);
    let (base, is_developer) = find_assets(game, args)?;
    launch.assets = Arc::new(game.asset_layers.drain(..).fold(Layered::new(base), Layered::with));
    let is_live = !args.headless && args.record.is_none() && args.replay.is_none();
    launch.hot_reload = !cfg!(target_family = "wasm")
        && game.hot_reload.unwrap_or(is_live && (is_developer || cfg!(debug_assertions)));
    let mut watcher = SettingsWatcher::default();
    watcher.add(
        Layer::Shipped,
        Arc::clone(&launch.assets),
        SETTINGS,
        &format!("assets/{SETTINGS}"),
    );
    if let Some(file) = args.config.clone().or(folder.map(|folder| folder.path().join(SETTINGS))) {
        let (anywhere, file) = (AssetFolder::new("").unconfined(), file.to_string_lossy());
        watcher.add(Layer::Player, Arc::new(anywhere), &file, &file);
    }
    if launch.hot_reload {
        game.steps.push(Box::new(|engine| {
            engine.services_mut().modules.add(watcher);
            Ok(())
        }));
    }
    if let Some(add_tools) = game.tools {
        let (folder, log) = (folder.cloned(), game.log);
        game.steps.append(&mut game.commands);
        game.steps.push(Box::new(move |engine| {
            add_tools(engine, folder, log);
            Ok(())
        }));
    }
    launch.check_determinism = args.check_determinism || game.check_determinism;
    launch.flags = args.flags.clone();
    launch.settings = std::mem::take(&mut game.settings);
    launch.recording = read_recording(args)?;
    launch.types = game.types.clone();
    launch.state = game.state.take().map(|text| ("the saved state".to_owned(), text));
    if let Some(path) = &args.load_state {
        let file = path.to_string_lossy().into_owned();
        let text = footlight_save::state::read(&file, &read_file(path)?, &game.version)?;
        launch.state = Some((file, text));
    }
    if let Some(data) = game.data.take().or_else(|| Some(Box::new(folder?.clone()))) {
        launch.data = data;
    }

    if launch.assets.has(SETTINGS) {
        let shipped = Ini::parse(&format!("assets/{SETTINGS}"), &launch.assets.read(SETTINGS)?)?;
        launch.settings.add_file(Layer::Shipped, &shipped);
    }
    if let Some(path) = &args.config {
        launch
            .settings
            .add_file(Layer::Player, &Ini::parse(&path.to_string_lossy(), &read_file(path)?)?);
        let (folder, name) = (path.parent(), path.file_name().and_then(|name| name.to_str()));
        launch.settings_file = folder
            .zip(name)
            .map(|(folder, name)| (Box::new(DataFolder::new(folder)) as _, name.to_owned()));
    } else if let Some(folder) = folder {
        // A player's broken file must not keep them from the game.
        let warn = |error: &dyn std::fmt::Display| {
            log::warn!("{error}; the settings that are lost get their defaults")
        };
        let bytes = folder.read(SETTINGS).inspect_err(|error| warn(error)).unwrap_or_default();
        let name = folder.path().join(SETTINGS);
        let (ini, damage) = Ini::salvage(&name.to_string_lossy(), &bytes.unwrap_or_default());
        damage.inspect(|error| warn(error));
        launch.settings.add_file(Layer::Player, &ini);
        launch.settings_file = Some((Box::new(folder.clone()), SETTINGS.to_owned()));
    }
    for (name, value) in &args.set {
        launch.settings.insert(Layer::Override, "--set", name, value);
    }
    Ok(launch)
}

/// Sets the seed, the end of the run and how assets arrive, once it is known whether it is `headless`.
pub(crate) fn schedule(launch: &mut Launch, args: &Args, headless: bool) {
    // In a browser the hasher has no randomness of its own.
    let now = launch.data.now();
    let random = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), now);
    let recording = launch.recording.as_ref();
    launch.seed = args
        .seed
        .or(recording.and_then(Recording::seed))
        .unwrap_or_else(|| if headless { 0 } else { random() });
    launch.tick_limit = args.ticks.or(recording.filter(|_| headless).map(Recording::ticks));
    launch.wait_for_assets = headless;
}

/// The assets, and whether they are where a developer keeps them. They are never in the working
/// folder, which a double click may set to anything.
fn find_assets(game: &mut Game, args: &Args) -> Result<(Arc<dyn Source>, bool)> {
    let in_source = game.source_folder.join("assets");
    let place = match (&args.assets, game.assets.take()) {
        (Some(place), _) if place.exists() => place.clone(),
        (Some(place), _) => {
            return Err(Error::new(format_args!("{}: no such folder of assets", place.display())));
        }
        (None, Some(source)) => return Ok((source, false)),
        (None, None) => {
            let program = std::env::current_exe().ok();
            if let Some(embedded) =
                program.as_deref().map(Archive::embedded_in).transpose()?.flatten()
            {
                return Ok((Arc::new(embedded), false));
            }
            let shipped = ["assets", "assets.zip"].into_iter().find_map(shipped_file);
            // With none there, errors name the one that a player can do something about.
            let wanted =
                || Some(program?.with_file_name("assets")).filter(|_| !game.source_folder.is_dir());
            shipped.or_else(wanted).unwrap_or(in_source.clone())
        }
    };
    if place.is_file() {
        return Ok((Arc::new(Archive::open(place)?), false));
    }
    let is_developer = args.assets.is_some() || place == in_source;
    Ok((Arc::new(AssetFolder::new(place)), is_developer))
}

/// `name` beside the program, or on macOS among the resources of its bundle.
fn shipped_file(name: &str) -> Option<PathBuf> {
    // Through any link, such as one in a folder on the `PATH`.
    let program = std::env::current_exe().ok()?;
    let program = if cfg!(unix) { program.canonicalize().ok()? } else { program };
    let in_bundle = program.parent().filter(|folder| folder.ends_with("Contents/MacOS"));
    let resource = in_bundle.map(|folder| folder.with_file_name("Resources").join(name));
    [program.with_file_name(name)].into_iter().chain(resource).find(|place| place.exists())
}

/// The notices that `footlight package` has put beside the program, or with the assets inside it.
#[cfg(not(target_family = "wasm"))]
pub(super) fn licenses() -> Result<String> {
    const NAME: &str = "LICENSES.txt";
    let embedded = Archive::embedded_in(&std::env::current_exe()?)?;
    let bytes = match (embedded, shipped_file(NAME)) {
        (Some(archive), _) => archive.read(NAME)?,
        (None, Some(file)) => read_file(&file)?,
        (None, None) => {
            return Err(Error::new(format_args!(
                "there is no {NAME} with this program; `footlight package` writes it"
            )));
        }
    };
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn read_recording(args: &Args) -> Result<Option<Recording>> {
    let Some(path) = args.replay.as_deref().or(args.script.as_deref()) else { return Ok(None) };
    let (name, bytes) = (Path::to_string_lossy(path), read_file(path)?);
    if args.replay.is_some() && !Recording::is_replay(&bytes) {
        return Err(Error::new(format_args!(
            "{name}: this is not a replay; if it is a script, use --script"
        )));
    }
    let recording = Recording::parse(&name, &bytes)?;
    let overridden = args.seed.is_some()
        || args.config.is_some()
        || !args.set.is_empty()
        || !args.flags.is_empty();
    if recording.game().is_some() && overridden {
        log::warn!(
            "{name} brings its own seed, settings and game flags; those on the command line are not used"
        );
    }
    Ok(Some(recording))
}
