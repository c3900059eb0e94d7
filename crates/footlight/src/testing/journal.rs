//! Keeps a test's journal and shows its log.

use std::cell::RefCell;
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;
use tempfile::SpooledTempFile;

/// Past this the journal moves to a temporary file, so a long run's memory stays flat.
const IN_MEMORY: usize = 16 << 10;

/// Written by the engine's recorder, and read by the harness.
#[derive(Clone)]
pub(super) struct Journal(Rc<RefCell<SpooledTempFile>>);

impl Journal {
    pub fn new() -> Self {
        Self(Rc::new(RefCell::new(SpooledTempFile::new(IN_MEMORY))))
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.0.borrow_mut(), Vec::new());
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Write for Journal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints warnings where the test runner captures them, unless the tests have a logger of their own.
pub(super) fn show_warnings() {
    struct Captured;

    impl log::Log for Captured {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            eprintln!("{}: {}", record.level(), record.args());
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Captured).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
