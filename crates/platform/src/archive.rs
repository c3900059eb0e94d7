//! Assets in a zip archive.

use footlight_core::{Error, Result, Source};
use footlight_formats::{did_you_mean, limits, path};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use zip::ZipArchive;

trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// A zip archive of assets, whose files are stored or deflated. It is not hot reloaded.
///
/// If all that it holds is in one folder called `assets`, as when that folder was zipped, paths start
/// there.
pub struct Archive {
    name: String,
    zip: Mutex<ZipArchive<Box<dyn Stream>>>,
    indices: BTreeMap<String, usize>,
}

footlight_core::opaque_debug!(Archive);

impl Archive {
    /// The archive in the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Error::from(error).context(&name))?;
        Self::new(name, Box::new(BufReader::new(file)))
    }

    /// The comment of an archive that has been put on the end of a program, which is how it is told.
    pub const EMBEDDED_MARK: &str = "Footlight assets, format 1";

    /// The archive on the end of `program`, if it has one.
    pub fn embedded_in(program: &Path) -> Result<Option<Self>> {
        let mut end = [0; Self::EMBEDDED_MARK.len()];
        let read = File::open(program).and_then(|mut file| {
            file.seek(io::SeekFrom::End(-(end.len() as i64)))?;
            file.read_exact(&mut end)
        });
        (read.is_ok() && end == Self::EMBEDDED_MARK.as_bytes())
            .then(|| Self::open(program))
            .transpose()
    }

    /// The archive in `bytes`, which errors call `name`.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        Self::new(name.to_owned(), Box::new(Cursor::new(bytes)))
    }

    fn new(name: String, stream: Box<dyn Stream>) -> Result<Self> {
        let unreadable =
            |error| Error::new(format_args!("{name}: this is not a whole zip archive ({error})"));
        let zip = ZipArchive::new(stream).map_err(unreadable)?;
        let mut indices = BTreeMap::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            // Some tools write UTF-8 without saying so.
            let file = match str::from_utf8(entry.name_raw()) {
                Ok(file) => file.to_owned(),
                Err(_) => entry.name().map_err(unreadable)?.into_owned(),
            };
            let is_clutter = file.starts_with("__MACOSX/");
            let normal = path::normalize(&file);
            if !file.ends_with(['/', '\\']) && !is_clutter && path::is_confined(&normal) {
                indices.insert(normal, index);
            }
        }
        let inner = |(file, &index): (&String, &usize)| {
            Some((file.strip_prefix("assets/")?.to_owned(), index))
        };
        let indices = indices.iter().map(inner).collect::<Option<_>>().unwrap_or(indices);
        Ok(Self { name, zip: Mutex::new(zip), indices })
    }

    fn extract(&self, index: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(index)?;
        let size = file.size();
        if size > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(io::Error::other(format!("a file is limited to {most} MiB")));
        }
        let mut bytes = Vec::new();
        file.take(size + 1).read_to_end(&mut bytes)?;
        match bytes.len() as u64 == size {
            true => Ok(bytes),
            false => Err(io::Error::other("it is not as long as the archive says")),
        }
    }
}

impl Source for Archive {
    fn read(&self, asset: &str) -> Result<Vec<u8>> {
        let name = &self.name;
        let Some(&index) = self.indices.get(asset) else {
            let hint = did_you_mean(asset, self.indices.keys());
            return Err(Error::new(format_args!("{asset}: no such file in {name}{hint}")));
        };
        self.extract(index).map_err(|error| Error::new(format_args!("{asset}: in {name}: {error}")))
    }

    fn has(&self, asset: &str) -> bool {
        self.indices.contains_key(asset)
    }

    fn paths(&self) -> Vec<String> {
        self.indices.keys().cloned().collect()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.indices
            .keys()
            .filter_map(|file| path::name_in(folder, file))
            .map(str::to_owned)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.repeat(50).as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn an_archive_reads_as_the_folder_that_was_zipped() {
        let files =
            [(r"assets\art\héros.png", "a"), ("assets/b", "b"), ("__MACOSX/x", ""), ("../c", "c")];
        let archive = Archive::from_bytes("mod.zip", zip_of(&files)).unwrap();
        assert_eq!(archive.read("art/héros.png").unwrap(), [b'a'; 50]);
        assert_eq!((archive.list(""), archive.has("../c")), (vec!["b".to_owned()], false));
        assert_eq!(
            archive.read("B").unwrap_err().to_string(),
            "B: no such file in mod.zip; did you mean `b`?"
        );
    }

    #[test]
    fn a_damaged_archive_gives_an_error_or_the_true_bytes() {
        let whole = zip_of(&[("a", "text")]);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0xff;
            for bytes in [flipped, whole[..at].to_vec()] {
                match Archive::from_bytes("bad.zip", bytes).and_then(|archive| archive.read("a")) {
                    Ok(bytes) => assert_eq!(bytes, b"text".repeat(50)),
                    Err(error) => assert!(error.to_string().contains("bad.zip"), "{error}"),
                }
            }
        }
    }
}
