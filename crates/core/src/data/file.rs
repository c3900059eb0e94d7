//! A file in memory, which is parsed or printed only when that is asked for.

use crate::Result;
use footlight_formats::Warnings;
use footlight_formats::ini::Ini;
use std::sync::{Arc, OnceLock};

/// With neither form, it is empty.
#[derive(Clone, Default)]
pub(super) struct File {
    bytes: OnceLock<Arc<[u8]>>,
    ini: OnceLock<Ini>,
}

impl File {
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self { bytes: bytes.into(), ini: OnceLock::new() }
    }

    pub fn bytes(&self) -> &Arc<[u8]> {
        self.bytes.get_or_init(|| self.ini.get().map(Ini::to_bytes).unwrap_or_default().into())
    }

    pub fn ini(&self, name: &str, warnings: &Warnings) -> &Ini {
        self.ini.get_or_init(|| {
            let (ini, damage) = Ini::salvage(name, self.bytes.get().map_or(&[], |bytes| bytes));
            damage.inspect(|error| {
                warnings.warn(format_args!("{error}; using what comes before the damage"))
            });
            ini
        })
    }

    /// Returns about how many bytes that adds. It must have been read as an [`ini`](Self::ini).
    pub fn set(&mut self, key: &str, value: &str) -> Result<usize> {
        let Some(ini) = self.ini.get_mut() else { return Ok(0) };
        let old = ini.text(key).map_or(0, |old| key.len() + old.len());
        ini.set(key, value)?;
        self.bytes.take();
        Ok((key.len() + value.len()).saturating_sub(old))
    }
}
