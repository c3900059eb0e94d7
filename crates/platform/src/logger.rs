//! The log: standard error, and a file.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::fs::File;
use std::io::Write;
use std::time::Instant;

/// Libraries whose ordinary running is too chatty for a game's log.
const NOISY: [&str; 9] =
    ["symphonia", "wgpu", "naga", "winit", "gilrs", "cosmic_text", "fontdb", "calloop", "sctk"];
/// The log file stops growing here.
const MOST_BYTES: u64 = 64 << 20;

struct Logger {
    file: Option<File>,
    start: Instant,
}

/// Sends the `log` crate's messages, down to `level`, to standard error and to `file`. Panics are
/// written to the file too. It does nothing if the program has a logger already.
pub fn start_logging(level: LevelFilter, file: Option<File>) {
    let for_panics = file.as_ref().and_then(|file| file.try_clone().ok());
    if log::set_boxed_logger(Box::new(Logger { file, start: Instant::now() })).is_err() {
        return;
    }
    log::set_max_level(level);
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(mut file) = for_panics.as_ref() {
            let _ = writeln!(file, "{panic}\n{}", std::backtrace::Backtrace::force_capture());
        }
        usual(panic);
    }));
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        log::max_level() >= Level::Debug
            || !NOISY.iter().any(|name| metadata.target().starts_with(name))
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let level = ["error", "warning", "info", "debug", "trace"][record.level() as usize - 1];
        let line = format!("{level}: {}\n", record.args());
        // There is nowhere left to report a log that cannot be written.
        let _ = std::io::stderr().write_all(line.as_bytes());
        if let Some(mut file) =
            self.file.as_ref().filter(|file| file.metadata().is_ok_and(|m| m.len() < MOST_BYTES))
        {
            let _ = file
                .write_all(format!("{:9.3} {line}", self.start.elapsed().as_secs_f64()).as_bytes());
        }
    }

    fn flush(&self) {}
}
