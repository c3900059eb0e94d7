//! `footlight check`: loads files as a game would, and says how each went.

use crate::kind::{Kind, count, quietly};
use crate::root::Root;
use footlight::{Error, Result, Strings};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
struct Found {
    /// Each with what it is, or why it cannot be checked.
    files: Vec<(PathBuf, Result<Kind>)>,
    skipped: usize,
    /// Links can lead to one twice, or round in a circle.
    folders: BTreeSet<PathBuf>,
}

impl Found {
    fn add_folder(&mut self, folder: &Path) {
        if !self.folders.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return;
        }
        let entries =
            folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let paths: BTreeSet<PathBuf> = entries.unwrap_or_else(|error| {
            self.files.push((folder.to_owned(), Err(Error::from(error).context(folder.display()))));
            BTreeSet::new()
        });
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        for path in paths.into_iter().filter(|path| !is_hidden(path)) {
            if path.is_dir() {
                self.add_folder(&path);
                continue;
            }
            // Most `.txt` files are licences and notes. A pipe would never end, but a broken link is a fault.
            let readable = path.is_file() || !path.exists();
            match readable.then(|| Kind::of(&path)).flatten().filter(|kind| *kind != Kind::Script) {
                Some(kind) => self.files.push((path, Ok(kind))),
                None => self.skipped += 1,
            }
        }
    }
}

/// The languages of each folder, which are loaded together.
#[derive(Default)]
struct Languages(BTreeMap<PathBuf, Option<Arc<Strings>>>);

impl Languages {
    /// A line with the keys that the language in `path` lacks, if it lacks any.
    fn note(&mut self, path: &Path) -> Option<String> {
        let folder = self.0.entry(path.parent()?.to_owned());
        let strings =
            folder.or_insert_with(|| quietly(|| Root::Anywhere.load(path).ok())).as_ref()?;
        let keys = strings.lacking(&path.file_stem()?.to_string_lossy());
        let (path, number) = (path.display(), count(keys.len(), "key"));
        (!keys.is_empty()).then(|| format!("note  {path} lacks {number}: {}", keys.join(", ")))
    }
}

/// Unless it is to list `all` the files, it lists those that fail.
pub(crate) fn run(paths: &[PathBuf], all: bool) -> Result {
    let mut found = Found::default();
    for path in paths {
        match path.is_dir() {
            true => found.add_folder(path),
            false => found.files.push((path.clone(), Kind::of_named(path))),
        }
    }
    // It is drawn only on a terminal.
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    let bar = ProgressBar::new(found.files.len() as u64).with_style(style);
    let (mut failed, mut languages) = (0, Languages::default());
    for (path, kind) in &found.files {
        bar.set_message(path.display().to_string());
        let outcome = kind.clone().and_then(|kind| {
            // A game could reach nothing outside its `assets` folder.
            kind.examine(path, &kind.own_root(path).unwrap_or_else(|| Root::assets_of(path)))
        });
        let is_language = outcome.is_ok() && matches!(kind, Ok(Kind::Strings));
        let note = is_language.then(|| languages.note(path)).flatten();
        let line = match outcome {
            Ok(what) => all.then(|| format!("ok    {}: {what}", path.display())),
            Err(error) => {
                failed += 1;
                Some(format!("FAIL  {}", error.to_string().replace('\n', " ")))
            }
        };
        line.into_iter().chain(note).for_each(|line| bar.suspend(|| crate::say(line)));
        bar.inc(1);
    }
    bar.finish_and_clear();

    let total = count(found.files.len(), "file");
    let skipped = match found.skipped {
        0 => String::new(),
        skipped => format!("; skipped {} of other kinds", count(skipped, "file")),
    };
    match failed {
        0 => Ok(_ = writeln!(std::io::stderr(), "{total} loaded{skipped}")),
        _ => Err(Error::new(format_args!("{failed} of {total} failed{skipped}"))),
    }
}
