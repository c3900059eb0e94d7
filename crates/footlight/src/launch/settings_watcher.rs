//! Hot reload of the settings files.

use crate::formats::ini::Ini;
use crate::raw::SettingsLayer as Layer;
use crate::{Module, Result, Services, Source};
use std::sync::Arc;
use std::time::Duration;

/// The time between two looks at the files. A file is read once it is the same on two in a row.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct SettingsWatcher {
    files: Vec<Watched>,
    idle: Duration,
}

struct Watched {
    layer: Layer,
    source: Arc<dyn Source>,
    path: String,
    /// What messages call it.
    name: String,
    /// Its stamp when it was last read, and when it was last looked at.
    read: u64,
    seen: u64,
}

impl SettingsWatcher {
    pub fn add(&mut self, layer: Layer, source: Arc<dyn Source>, path: &str, name: &str) {
        let (stamp, path, name) = (source.stamp(path), path.to_owned(), name.to_owned());
        self.files.push(Watched { layer, source, path, name, read: stamp, seen: stamp });
    }
}

impl Module for SettingsWatcher {
    fn process(&mut self, services: &mut Services, frame_time: Duration) -> Result {
        self.idle = self.idle.saturating_add(frame_time);
        if self.idle < INTERVAL || !services.assets.hot_reloads() {
            return Ok(());
        }
        self.idle = Duration::ZERO;
        for file in &mut self.files {
            let stamp = file.source.stamp(&file.path);
            if std::mem::replace(&mut file.seen, stamp) == stamp && file.read != stamp {
                file.read = stamp;
                match file
                    .source
                    .read(&file.path)
                    .and_then(|bytes| Ok(Ini::parse(&file.name, &bytes)?))
                {
                    Ok(ini) => services.settings.replace_file(file.layer, &ini),
                    Err(error) => log::error!("{error}; keeping the last good version"),
                }
            }
        }
        Ok(())
    }
}
