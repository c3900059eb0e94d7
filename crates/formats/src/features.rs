//! The formats whose decoders a game has only if it asks for them.

/// Whether this build reads WebP images.
pub const HAS_WEBP: bool = cfg!(feature = "webp");

/// The feature of `footlight` that an image or a sound file needs, told by its `bytes`.
pub fn needed_by(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        [0xff, 0xd8, ..] => Some("jpeg"),
        [b'f', b'L', b'a', b'C', ..] => Some("flac"),
        // A tag, or the header of a layer III frame.
        [b'I', b'D', b'3', ..] | [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => Some("mp3"),
        // Any link of a chain may be Opus. Its header is alone on a page, after 28 bytes.
        [b'O', b'g', b'g', b'S', ..] => {
            let is_opus = |page: &[u8]| page.starts_with(b"OggS") && page.ends_with(b"OpusHead");
            bytes.windows(36).any(is_opus).then_some("opus")
        }
        _ => None,
    }
}

/// The cause to give for `what`, in a build that lacks `feature`.
pub fn missing(what: &str, feature: &str) -> String {
    format!("{what} needs the feature `{feature}`; add it to those of `footlight` in Cargo.toml")
}
