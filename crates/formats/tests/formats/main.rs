//! Each format, as people really save it and as they damage it.

mod animated;
mod aseprite;
mod bmfont;
mod image;
mod ini;
mod ldtk;
mod limits;
mod png;
mod sheet;
mod tiled;

use fastrand::Rng;
use std::path::PathBuf;

/// The same text as different editors and systems save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        windows.chars().map(|c| if c == '€' { 0x80 } else { c as u8 }).collect(),
        windows.into(),
        marked.into(),
    ]
}

#[test]
fn a_short_text_in_windows_1252_is_read_as_that() {
    let words = "Zoë Åsa Müller François Niño São Ødegård Æsir Þór ß €5 £ © ½ ° µ café naïve Œuvre Šimon ñ é ü ÿ “hi” \
        Éa Björk ÄÖÜ ¿qué? «ça» Ægir Sæby Íñigo Ýr";
    for text in words.split(' ').map(|word| format!("[player]\r\nname = {word}\r\n")) {
        let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
        let (read, encoding) = footlight_formats::text::decode(&bytes);
        assert_eq!(read, text);
        assert_eq!(footlight_formats::text::encode(&read, encoding), &*bytes);
    }
}

/// `bytes` with a few pieces changed, repeated or cut.
fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.u32(1..4) {
        let at = rng.usize(..=bytes.len());
        let end = bytes.len().min(at + rng.usize(..8));
        let new = match rng.u32(0..4) {
            0 => vec![rng.u8(..)],
            1 => bytes[at..end].repeat(3),
            2 => rng.choice(["-1", "0", "4294967295", "1e39", "\"", "é"]).unwrap().into(),
            _ => vec![],
        };
        bytes.splice(at..end, new);
    }
    bytes
}

fn corpus(folder: &str) -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    std::env::var_os("FOOTLIGHT_CORPUS").map_or_else(default, PathBuf::from).join(folder)
}
