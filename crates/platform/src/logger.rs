//! The log: standard error, a file, and the last messages for a console.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use web_time::Instant;

/// Libraries whose ordinary running is too chatty for a game's log.
const NOISY: [&str; 10] = [
    "symphonia",
    "wgpu",
    "naga",
    "winit",
    "gilrs",
    "cosmic_text",
    "fontdb",
    "calloop",
    "sctk",
    "audio_thread_priority",
];
/// The size at which the log file stops growing.
pub const LOG_BYTES: u64 = 16 << 20;
/// The messages that are kept for a console, and the bytes of each.
const RECENT: (usize, usize) = (500, 2000);

/// The count of all messages so far, and the last of them.
static KEPT: Mutex<(u64, VecDeque<(Level, String)>)> = Mutex::new((0, VecDeque::new()));

/// Commands' replies are left out, since local screens get those anyway.
fn recent_log(seen: &mut u64) -> Vec<(Level, String)> {
    let (count, messages) = &*KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let new = count.saturating_sub(std::mem::replace(seen, *count)).min(messages.len() as u64);
    messages.range(messages.len() - new as usize..).cloned().collect()
}

fn keep(level: Level, message: &str) {
    let (count, messages) = &mut *KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if messages.len() == RECENT.0 {
        messages.pop_front();
    }
    messages.push_back((level, message[..message.floor_char_boundary(RECENT.1)].to_owned()));
    *count += 1;
}

struct Logger {
    file: Option<File>,
    start: Instant,
}

/// Sends the `log` crate's messages, down to `level`, to standard error or a browser's console, and to `file`. Panics are
/// written to the file too. It does nothing if the program has a logger already.
///
/// It returns a reader for a console. Given the count of messages that have been seen, that brings the
/// count up to date and returns the new ones, as far back as the last 500.
pub fn start_logging(
    level: LevelFilter,
    file: Option<File>,
) -> fn(&mut u64) -> Vec<(Level, String)> {
    let for_panics = file.as_ref().and_then(|file| file.try_clone().ok());
    if log::set_boxed_logger(Box::new(Logger { file, start: Instant::now() })).is_err() {
        return recent_log;
    }
    log::set_max_level(level);
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(mut file) = for_panics.as_ref() {
            let _ = writeln!(file, "{panic}\n{}", std::backtrace::Backtrace::force_capture());
        }
        usual(panic);
    }));
    recent_log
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
        let message = record.args().to_string();
        if record.target() != "footlight::reply" {
            keep(record.level(), &message);
        }
        let line = format!("{level}: {message}\n");
        #[cfg(target_family = "wasm")]
        crate::web::log(record.level(), &message);
        // There is nowhere left to report a log that cannot be written.
        let _ = std::io::stderr().write_all(line.as_bytes());
        if let Some(mut file) =
            self.file.as_ref().filter(|file| file.metadata().is_ok_and(|m| m.len() < LOG_BYTES))
        {
            let _ = file
                .write_all(format!("{:9.3} {line}", self.start.elapsed().as_secs_f64()).as_bytes());
        }
    }

    fn flush(&self) {}
}
