//! Files on their way to a folder or a zip archive.

use crate::args::Own;
use crate::editors::{is_clutter, role_of};
use footlight::platform::{AssetFolder, write_atomically};
use footlight::{Result, Source};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// What these hold is compressed already.
const DENSE: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "webp", "ogg", "oga", "opus", "mp3", "flac", "zip", "bin"];

#[derive(Default)]
pub(super) struct Bundle {
    pub files: BTreeMap<String, Vec<u8>>,
    /// The one that may be run.
    pub program: Option<String>,
}

impl Bundle {
    /// All that is in `folder`, which need not exist, but for what systems and editors leave about.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        Self::of_some(folder, |_| true)
    }

    /// As [`of_folder`](Self::of_folder), and without the files that map and art editors keep for themselves.
    pub fn of_assets(folder: &Path, own: &Own) -> Result<Self> {
        Self::of_some(folder, |file| own.has(file) || role_of(file).is_none())
    }

    fn of_some(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Self> {
        let source = AssetFolder::new(folder);
        let paths = source.paths().into_iter().filter(|path| !path.split('/').any(is_clutter));
        let paths = paths.filter(|path| is_wanted(&folder.join(path)));
        // macOS may list an accent apart from its letter, where source code has them as one.
        let files = paths.map(|path| source.read(&path).map(|bytes| (path.nfc().collect(), bytes)));
        Ok(Self { files: files.collect::<Result<_>>()?, program: None })
    }

    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.to_owned(), bytes.into());
    }

    /// `before`, and then an archive with each path after `prefix`. The same files give the same bytes.
    pub fn zip(&self, before: Vec<u8>, prefix: &str, comment: &str) -> Result<Vec<u8>> {
        let mut cursor = Cursor::new(before);
        cursor.set_position(cursor.get_ref().len() as u64);
        let mut zip = ZipWriter::new(cursor);
        zip.set_comment(comment)?;
        // It is drawn only on a terminal.
        let style = ProgressStyle::with_template("{bar:30} {bytes}/{total_bytes} {wide_msg}")?;
        let total = self.files.values().map(|bytes| bytes.len() as u64).sum();
        let bar = ProgressBar::new(total).with_style(style);
        for (path, bytes) in &self.files {
            bar.set_message(path.clone());
            let is_dense =
                path.rsplit_once('.').is_some_and(|(_, end)| DENSE.contains(&&*end.to_lowercase()));
            let method =
                if is_dense { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            let mode = if self.program.as_ref() == Some(path) { 0o755 } else { 0o644 };
            let options = SimpleFileOptions::DEFAULT
                .compression_method(method)
                .system(zip::System::Unix)
                .unix_permissions(mode);
            zip.start_file(format!("{prefix}{path}"), options)?;
            bar.wrap_write(&mut zip).write_all(bytes)?;
        }
        bar.finish_and_clear();
        Ok(zip.finish()?.into_inner())
    }

    /// Replaces its own files in `folder`, and leaves any others.
    pub fn write(&self, folder: &Path) -> Result {
        self.files
            .iter()
            .try_for_each(|(path, bytes)| write_atomically(&folder.join(path), bytes))?;
        #[cfg(unix)]
        if let Some(program) = self.program.as_ref().map(|path| folder.join(path)) {
            use std::os::unix::fs::PermissionsExt;
            let changed = std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755));
            changed.map_err(|error| footlight::Error::from(error).context(program.display()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editors_own_files_are_not_shipped() {
        let folder = tempfile::tempdir().unwrap();
        let map = |names: &[&str]| {
            let layers =
                String::from_iter(names.iter().map(|it| format!(r#"<objectgroup name="{it}"/>"#)));
            format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{layers}</map>"#)
        };
        let (rules, level) =
            (map(&["input_a", "Output2_a"]), map(&["floor", "input_a", "output_a"]));
        let shipped = [
            ("a.png", ""),
            ("backups/a.ldtk", ""),
            ("data.tiled-project", ""),
            ("help/rules.txt", "Jump."),
            ("level.tmx", &level),
            ("levels.txt", "level.tmx"),
            ("world.ldtk", ""),
            ("world/Level_0.ldtkl", ""),
        ];
        let left = [
            ("a.xcf", ""),
            ("a.tiled-session", ""),
            ("old/7f_2026-01-02_10-00-00_crash/world.ldtk", ""),
            ("old/7f_2026-01-02_10-00-00_crash/world/Level_0.ldtkl", ""),
            ("rules.txt", "# Walls\r\n[town*]\r\nrules\\more.txt\r\n"),
            ("rules/more.txt", "walls.tmx"),
            ("rules/walls.tmx", &rules),
            ("world/backups/world.backup.ldtk", ""),
        ];
        for (name, text) in shipped.iter().chain(&left) {
            write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let bundle = Bundle::of_assets(folder.path(), &Own { own: vec!["tiled-project".into()] });
        assert_eq!(Vec::from_iter(bundle.unwrap().files.keys()), shipped.map(|(name, _)| name));
    }
}
