//! Where the last panic was. Only a hook is told.

use crate::{Error, ErrorKind};
use std::sync::{Mutex, PoisonError};

static PLACE: Mutex<Option<String>> = Mutex::new(None);

pub(super) fn keep_places() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let mut place = PLACE.lock().unwrap_or_else(PoisonError::into_inner);
        *place = panic.location().map(ToString::to_string);
        drop(place);
        usual(panic);
    }));
}

/// `error`, after its file and line if it is a panic.
pub(super) fn placed(error: &Error) -> String {
    let place = PLACE.lock().unwrap_or_else(PoisonError::into_inner).clone();
    match place.filter(|_| error.kind() == ErrorKind::Panicked) {
        Some(place) => format!("{place}: {error}"),
        None => error.to_string(),
    }
}
