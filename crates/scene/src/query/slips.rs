//! Queries that compile, and that no node could ever match.

use crate::{WorldTransform, WorldTransform3};
use std::any::type_name;
use std::sync::{Mutex, PoisonError};

/// Warns, once, if the type `name`, which no node has, is most likely a slip for another.
#[inline]
pub(super) fn check(name: &'static str) {
    let advice = match name.as_bytes() {
        [b'(', ..] => "ask for one component at a time",
        [b'&', ..] if name.contains("::") => "leave out the `&` in a filter",
        _ if [type_name::<WorldTransform>(), type_name::<WorldTransform3>()].contains(&name) => {
            "ask for it with no `&`"
        }
        _ => return,
    };
    warn(name, advice);
}

#[cold]
fn warn(name: &'static str, advice: &str) {
    static WARNED: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
    if !warned.contains(&name) {
        warned.push(name);
        log::warn!("a query asks for the component `{name}`, which no node has: {advice}");
    }
}
