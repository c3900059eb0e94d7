//! Assets that are a part of the program.

use crate::MemoryFiles;
use include_dir::{Dir, DirEntry};

/// The calling crate's `assets` folder, or another, built into the program as a
/// [`Source`](crate::Source).
///
/// Cargo notices an edited file, but not a new one: touch the source file after adding any.
///
/// ```
/// # use footlight::Source;
/// let files = footlight::embed!("$CARGO_MANIFEST_DIR/tests/expected");
/// assert!(files.has("text.png"));
/// let game = footlight::game!("Drift").assets(files);
/// ```
#[macro_export]
macro_rules! embed {
    () => {
        $crate::embed!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::embed::include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::embed::add($crate::MemoryFiles::default(), &FOLDER)
    }};
}

pub use include_dir;

pub fn add(files: MemoryFiles, folder: &'static Dir<'static>) -> MemoryFiles {
    folder.entries().iter().fold(files, |files, entry| match entry {
        DirEntry::Dir(inner) => add(files, inner),
        DirEntry::File(file) => files.with_static(&file.path().to_string_lossy(), file.contents()),
    })
}
