//! Files on their way to a folder or a zip archive.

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
const DENSE: [&str; 9] = ["png", "jpg", "jpeg", "ogg", "oga", "mp3", "flac", "zip", "bin"];

#[derive(Default)]
pub(super) struct Bundle {
    pub files: BTreeMap<String, Vec<u8>>,
    /// The one that may be run.
    pub program: Option<String>,
}

impl Bundle {
    /// All that is in `folder`, which need not exist, but for what systems and editors leave about.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let is_clutter = |name: &str| {
            name.starts_with('.')
                || name.ends_with('~')
                || ["Thumbs.db", "desktop.ini"].contains(&name)
        };
        let source = AssetFolder::new(folder);
        let paths = source.paths().into_iter().filter(|path| !path.split('/').any(is_clutter));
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
