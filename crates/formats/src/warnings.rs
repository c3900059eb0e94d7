//! Warnings that are logged once each, however often their cause is met.

use crate::text;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// A warning that quotes a changing value is a new one each time, and must not fill the memory.
const MOST: usize = 1000;

/// Logs a mistake in a game's code, unless this program has logged it already.
pub fn warn_once(message: impl fmt::Display) {
    static GIVEN: LazyLock<Warnings> = LazyLock::new(Warnings::default);
    GIVEN.warn(message);
}

/// The warnings given so far. Clones share them.
#[derive(Clone, Default)]
pub struct Warnings(Arc<Mutex<BTreeSet<String>>>);

impl Warnings {
    /// Logs `message`, unless it has been logged already, or a thousand others have.
    pub fn warn(&self, message: impl fmt::Display) {
        let mut given = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if given.len() < MOST && given.insert(message.to_string()) {
            let last =
                if given.len() == MOST { "; no more warnings of this kind are logged" } else { "" };
            log::warn!("{message}{last}");
        }
    }

    /// What `parse` makes of the `text` of the setting `name`. If that is an error, it is warned of
    /// as being at `place`.
    pub fn parse<T>(
        &self,
        place: impl fmt::Display,
        name: &str,
        text: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let warn = |cause| {
            self.warn(format_args!("{place}: ignoring `{name} = {}`: {cause}", text::excerpt(text)))
        };
        parse(text).map_err(warn).ok()
    }

    /// All that have been given, sorted.
    pub fn to_vec(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// Prints no warnings: they are no part of a game's state.
impl fmt::Debug for Warnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Warnings")
    }
}
