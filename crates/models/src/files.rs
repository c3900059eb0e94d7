//! How a reader reaches the files that a model refers to.

/// The files that a model refers to. Paths are already resolved against the file that gives them.
pub trait Files {
    /// The bytes at `path`. The error names the file.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String>;

    /// Whether there is a file at `path`.
    fn has(&mut self, path: &str) -> bool {
        self.read(path).is_ok()
    }
}
