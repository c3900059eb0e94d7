//! The system's clipboard, which is opened when it is first used.

#[derive(Default)]
pub(super) struct Clipboard {
    /// Kept open, because on X11 what was copied lasts only as long as its owner.
    open: Option<arboard::Clipboard>,
    warned: bool,
}

impl Clipboard {
    pub fn copy(&mut self, text: &str) {
        self.with(|clipboard| clipboard.set_text(text));
    }

    /// Its text, if it has any.
    pub fn paste(&mut self) -> Option<String> {
        self.with(arboard::Clipboard::get_text)
    }

    fn with<T>(
        &mut self,
        call: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let open = self.open.take().map_or_else(arboard::Clipboard::new, Ok);
        match open.and_then(|open| call(self.open.insert(open))) {
            Ok(value) => return Some(value),
            Err(arboard::Error::ContentNotAvailable) => {}
            Err(_) if std::mem::replace(&mut self.warned, true) => {}
            Err(error) => log::warn!("cannot use the clipboard: {error}"),
        }
        None
    }
}
