//! Reads files within a limit, and writes them whole or not at all.

use footlight_core::{Error, Result};
use footlight_formats::limits;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// The end of the name of a file that is being written.
pub(crate) const TEMPORARY: &str = ".footlight.tmp";

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the names in `folder` outlast a power cut. Windows and some file systems cannot be asked to.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
    let missing = Vec::from_iter(missing);
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(|new| sync_folder(folder_of(new)));
    Ok(())
}

/// The whole of the file at `path`, within the limit on a file's size. Errors name it.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_limited(path)
        .map_err(Error::from)
        .and_then(|bytes| bytes.ok_or_else(|| Error::new("no such file")));
    bytes.map_err(|error| error.context(path.display()))
}

/// The whole of the file at `path`, or `None` if there is none.
pub(crate) fn read_limited(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let too_large =
        || io::Error::other(format!("a file is limited to {} MiB", limits::FILE_BYTES >> 20));
    if metadata.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    } else if metadata.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(Some(bytes)) }
}

/// Windows refuses while another program, such as a virus scanner, has either file open.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = (0..8).map(|step| Duration::from_millis(1 << step)).filter(|_| cfg!(windows));
    loop {
        let result = fs::rename(from, to);
        match pauses.next().filter(|_| result.is_err()) {
            Some(pause) => std::thread::sleep(pause),
            None => return result,
        }
    }
}

/// Replaces the file at `path` with `bytes`, making its folder if need be. A crash or a full disk
/// leaves the old file or the new one, never a part of either.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    if cfg!(target_family = "wasm") {
        return Err(Error::new("a browser has no files to write to").context(path.display()));
    }
    // Through any link, so that the link survives.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    let mut temporary = target.clone().into_os_string();
    temporary.push(format!(
        ".{}-{}{TEMPORARY}",
        std::process::id(),
        WRITES.fetch_add(1, Ordering::Relaxed)
    ));
    let write = || {
        // A pipe or a device is written to, and never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&target, bytes);
        }
        create_folder(folder_of(&target))?;
        let mut file = loop {
            let file = File::create(&temporary)?;
            // Where there are no locks, nothing is swept either.
            let _ = file.lock();
            // Another program may have swept it away before it was locked.
            if fs::exists(&temporary)? {
                break file;
            }
        };
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        if cfg!(windows) {
            // There the lock would keep readers out of the new file.
            drop(file);
        }
        rename(temporary.as_ref(), &target).map(|()| sync_folder(folder_of(&target)))
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        Error::from(error).context(path.display())
    })
}
