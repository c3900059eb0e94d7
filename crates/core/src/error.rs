//! The one error type, and the guard that turns a panic into it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What hooks and systems return. `?` accepts any standard error.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Something went wrong. Returned from a hook or a system, it ends the game in good order.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What kind of thing went wrong, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Anything not listed here. The status is 1.
    Failed,
    /// The game panicked. The status is 1.
    Panicked,
    /// The command line is wrong. The status is 2.
    Usage,
    /// The run differs from its replay, from a rerun, or from another player's. The status is 3.
    Diverged,
}

impl Error {
    /// A failure that says `message`.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Failed, message)
    }

    /// A mistake on the command line, such as a wrong value for one of the game's own flags.
    pub fn usage(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Usage, message)
    }

    /// A run has turned out to differ from one that should be the same.
    pub fn diverged(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Diverged, message)
    }

    pub(crate) fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// This error, after `context` and a colon.
    #[must_use]
    pub fn context(self, context: impl fmt::Display) -> Self {
        Self::of(self.kind, format_args!("{context}: {}", self.message))
    }

    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The status with which a game exits after it.
    pub fn exit_code(&self) -> u8 {
        match self.kind {
            ErrorKind::Failed | ErrorKind::Panicked => 1,
            ErrorKind::Usage => 2,
            ErrorKind::Diverged => 3,
        }
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()) {
            let cause = cause.to_string();
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self { kind: ErrorKind::Failed, message }
    }
}

impl From<Error> for Box<dyn std::error::Error + Send + Sync> {
    fn from(error: Error) -> Self {
        error.message.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The same as `Display`, so that `unwrap` is readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Runs a game's own code. A panic becomes an error, so that whatever was lifted out for the call
/// is put back and the engine can shut down in order.
pub(crate) fn guard<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message =
            owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("with no message");
        Err(Error::of(ErrorKind::Panicked, format_args!("panicked: {message}")))
    })
}

/// A type's name without its module path or parameters.
pub(crate) fn short_name<T: ?Sized>() -> &'static str {
    shortened(std::any::type_name::<T>())
}

/// As [`short_name`], from the full `name`.
pub(crate) fn shortened(name: &str) -> &str {
    let path = name.split('<').next().unwrap_or(name).trim_end_matches("::{{closure}}");
    path.rsplit("::").next().unwrap_or(path)
}
