//! `--audio-out`: the mix of each tick, written to a WAV file as the game runs.

use crate::engine::{AudioModule, Engine};
use crate::{Error, Module, Result, Services};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A WAV file counts its bytes in 32 bits, which at this rate is six hours.
const MOST_BYTES: u32 = u32::MAX - 36;

/// Writes 16-bit stereo, which every program reads, to a file that takes its name only when whole.
pub(super) struct AudioOut {
    path: PathBuf,
    /// Where `path` leads, unless that is a pipe or a device, which is written to and never replaced.
    target: Option<PathBuf>,
    /// Until it is saved.
    file: Option<BufWriter<NamedTempFile>>,
    bytes: u32,
}

impl AudioOut {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            if path.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let special = fs::metadata(path).is_ok_and(|old| !old.is_file());
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let target = (!special).then_some(target);
            let folder = target.as_deref().and_then(Path::parent);
            let folder = folder.map_or_else(std::env::temp_dir, Path::to_owned);
            fs::create_dir_all(&folder)?;
            // Opened as any new file is, and not for its owner's eyes alone.
            let open = |path: &Path| File::create_new(path);
            let mut file = BufWriter::new(tempfile::Builder::new().make_in(folder, open)?);
            file.write_all(&header(0))?;
            Ok(Self { path: path.to_owned(), target, file: Some(file), bytes: 0 })
        };
        create().map_err(|error| named(path, error))
    }

    /// Finishes the file of `engine`, if it has one.
    pub fn save(engine: &mut Engine) -> Result {
        let Some(out) = engine.services_mut().modules.get_mut::<Self>() else { return Ok(()) };
        out.finish().map_err(|error| named(&out.path, error))
    }

    fn finish(&mut self) -> io::Result<()> {
        let Some(mut file) = self.file.take() else { return Ok(()) };
        file.rewind()?;
        file.write_all(&header(self.bytes))?;
        let mut file = file.into_inner()?;
        if let Some(target) = &self.target {
            file.as_file().sync_all()?;
            return Ok(file.persist(target).map(drop)?);
        }
        file.rewind()?;
        io::copy(&mut file, &mut File::create(&self.path)?).map(drop)
    }

    fn append(&mut self, frames: &[[f32; 2]]) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let bytes = self.bytes.checked_add(4 * frames.len() as u32);
        self.bytes = bytes.filter(|&bytes| bytes <= MOST_BYTES).ok_or_else(|| {
            io::Error::other("the sound has passed 4 GiB, the most that a WAV file holds")
        })?;
        let mut samples = frames.as_flattened().iter();
        samples.try_for_each(|sample| {
            file.write_all(&((sample * 32768.0).round() as i16).to_le_bytes())
        })
    }
}

impl Module for AudioOut {
    fn tick(&mut self, services: &mut Services) -> Result {
        services.modules.get_mut::<AudioModule>().into_iter().for_each(|audio| audio.capture(true));
        Ok(())
    }

    fn after_tick(&mut self, services: &mut Services) -> Result {
        let frames = services.modules.get_mut().map(AudioModule::take_captured);
        self.append(&frames.unwrap_or_default()).map_err(|error| named(&self.path, error))
    }
}

fn named(path: &Path, error: io::Error) -> Error {
    Error::from(error).context(path.display())
}

fn header(bytes: u32) -> Vec<u8> {
    let (rate, tag) = (AudioModule::CAPTURE_RATE, |tag: &[u8; 4]| u32::from_le_bytes(*tag));
    let pair = |first: u32, second: u32| first | second << 16;
    let riff = [tag(b"RIFF"), bytes + 36, tag(b"WAVE")];
    // PCM in two channels, and frames of 4 bytes with 16 bits to a sample.
    let format = [tag(b"fmt "), 16, pair(1, 2), rate, rate * 4, pair(4, 16)];
    let words = riff.into_iter().chain(format).chain([tag(b"data"), bytes]);
    words.flat_map(u32::to_le_bytes).collect()
}
