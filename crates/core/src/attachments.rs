//! Large parts of a save's data, such as subtrees, which follow it in its file and are written on another thread.

use crate::Result;
use std::cell::RefCell;
use std::sync::Arc;

/// Gives a part's text.
pub type Attachment = Arc<dyn Fn() -> Result<Arc<str>> + Send + Sync>;

/// The name of a file, and its parts, each with the number of the line before it.
pub struct Attached(pub String, pub Vec<(usize, String)>);

scoped_tls::scoped_thread_local!(static WRITING: RefCell<Vec<Attachment>>);
scoped_tls::scoped_thread_local!(static READING: Attached);

/// Runs `write`, and returns what it has [attached](attach) too.
pub fn collect<T>(write: impl FnOnce() -> T) -> (T, Vec<Attachment>) {
    let attachments = RefCell::default();
    (WRITING.set(&attachments, write), attachments.into_inner())
}

/// The number of the new part, or `None` if no save is being written.
pub fn attach(part: impl FnOnce() -> Attachment) -> Option<usize> {
    WRITING.is_set().then(|| {
        WRITING.with(|all| {
            let mut all = all.borrow_mut();
            all.push(part());
            all.len() - 1
        })
    })
}

impl Attached {
    /// Runs `read`, which can [`get`] these.
    pub fn provide<T>(&self, read: impl FnOnce() -> T) -> T {
        READING.set(self, read)
    }
}

/// The file that is being read, the line before its part `number`, and that part.
pub fn get(number: usize) -> Option<(String, usize, String)> {
    let part = |Attached(file, parts): &Attached| {
        parts.get(number).map(|(line, text)| (file.clone(), *line, text.clone()))
    };
    READING.is_set().then(|| READING.with(part))?
}
