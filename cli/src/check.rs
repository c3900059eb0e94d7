//! `footlight check`: loads files as a game would, and says how each went.

use crate::args::Own;
use crate::editors;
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
    /// Editors' own files, and what each is.
    unwanted: Vec<(PathBuf, &'static str)>,
    skipped: usize,
    /// Links can lead to one twice, or round in a circle.
    folders: BTreeSet<PathBuf>,
}

impl Found {
    fn add_folder(&mut self, folder: &Path, own: &Own) {
        if !self.folders.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return;
        }
        let entries =
            folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let paths: BTreeSet<PathBuf> = entries.unwrap_or_else(|error| {
            self.files.push((folder.to_owned(), Err(Error::from(error).context(folder.display()))));
            BTreeSet::new()
        });
        let is_clutter = |path: &Path| {
            editors::is_clutter(&path.file_name().unwrap_or_default().to_string_lossy())
        };
        for path in paths.into_iter().filter(|path| !is_clutter(path)) {
            if path.is_dir() {
                self.add_folder(&path, own);
                continue;
            } else if self.sets_aside(&path, own) {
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

    /// Takes `file`, and returns true, if it is the game's to read or an editor's own.
    fn sets_aside(&mut self, file: &Path, own: &Own) -> bool {
        if own.has(file) {
            self.skipped += 1;
            return true;
        }
        let role = file.is_file().then(|| editors::role_of(file)).flatten();
        self.unwanted.extend(role.map(|role| (file.to_owned(), role)));
        role.is_some()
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

/// Unless it is to list `all` the files, it lists those that fail or are left out.
pub(crate) fn run(paths: &[PathBuf], own: &Own, all: bool) -> Result {
    let mut found = Found::default();
    for path in paths {
        match path.is_dir() {
            true => found.add_folder(path, own),
            false if found.sets_aside(path, own) => {}
            false => found.files.push((path.clone(), Kind::of_named(path))),
        }
    }
    for (path, role) in &found.unwanted {
        crate::say(format_args!("skip  {}: {role}, which is not shipped", path.display()));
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
    let is_foreign = |(path, _): &(PathBuf, _)| crate::foreign::cause(path).is_some();
    let advice = match found.files.iter().any(is_foreign) {
        true => "; if the game reads a format by itself, say so with --own EXT",
        false => "",
    };
    match failed {
        0 => Ok(_ = writeln!(std::io::stderr(), "{total} loaded{skipped}")),
        _ => Err(Error::new(format_args!("{failed} of {total} failed{skipped}{advice}"))),
    }
}
