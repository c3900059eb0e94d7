//! Warnings that are logged once each, however often their cause is met.

use crate::text;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The warnings given so far. Clones share them.
#[derive(Clone, Default)]
pub struct Warnings(Arc<Mutex<BTreeSet<String>>>);

impl Warnings {
    /// Logs `message`, unless it has been logged already.
    pub fn warn(&self, message: impl fmt::Display) {
        if self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_string()) {
            log::warn!("{message}");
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
