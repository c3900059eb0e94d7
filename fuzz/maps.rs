//! Tiled and LDtk files. Each file that the input refers to is its part after the first zero byte.
#![no_main]

use footlight_formats::tiled::{Files, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (own, other) = bytes
        .iter()
        .position(|&byte| byte == 0)
        .map_or((bytes, bytes), |at| (&bytes[..at], &bytes[at + 1..]));
    let _ = World::parse("a", own, &mut Everywhere(other));
});

struct Everywhere<'a>(&'a [u8]);

impl Files for Everywhere<'_> {
    fn read(&mut self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.to_vec())
    }

    fn list(&mut self, _: &str) -> Vec<String> {
        vec!["map_p0-n1.json".to_owned(), "é".to_owned()]
    }
}
