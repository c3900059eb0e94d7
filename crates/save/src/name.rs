//! Slots' names as the names of files that every system keeps apart and allows.

use footlight_core::{Error, Result};
use footlight_formats::{path, text::excerpt};

pub(crate) const FOLDER: &str = "saves";
const LONGEST: usize = 64;

/// The files of one slot.
#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub main: String,
    /// The last good save before the main one.
    pub spare: String,
}

impl Files {
    pub fn of(slot: &str) -> Result<Self> {
        if slot.is_empty() || slot.len() > LONGEST {
            return Err(Error::new(format_args!(
                "{:?} cannot name a slot: a name has from 1 to {LONGEST} bytes",
                excerpt(slot)
            )));
        }
        let stem = stem(slot);
        Ok(Self { main: format!("{FOLDER}/{stem}.save"), spare: format!("{FOLDER}/{stem}.spare") })
    }
}

/// It is all ASCII in lower case, since systems differ on letter case and on how accents are composed.
fn stem(slot: &str) -> String {
    let is_device = matches!(slot, "con" | "prn" | "aux" | "nul")
        || matches!(slot.as_bytes(), [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] if digit.is_ascii_digit());
    let spell = |(index, byte): (usize, u8)| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if !(is_device && index == 0) => {
            char::from(byte).into()
        }
        b'A'..=b'Z' => format!("+{}", char::from(byte.to_ascii_lowercase())),
        _ => format!("%{byte:02x}"),
    };
    slot.bytes().enumerate().map(spell).collect()
}

/// The slot that `file` is of, if it is one that a slot would be given.
pub(crate) fn slot_of(file: &str) -> Option<String> {
    let own = file.strip_suffix(".save").or(file.strip_suffix(".spare"))?;
    let mut parts = own.split('+');
    let mut slot = parts.next()?.to_owned();
    for part in parts {
        let mut letters = part.chars();
        slot.extend(
            letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters),
        );
    }
    let slot = path::percent_decode(&slot).unwrap_or(slot);
    let is_ours = Files::of(&slot).is_ok() && stem(&slot) == own;
    if !is_ours {
        log::warn!("{FOLDER}/{file} is not listed: name it with only a to z, digits, `-` and `_`");
    }
    is_ours.then_some(slot)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_a_file_name_that_is_safe_everywhere() {
        let mut rng = fastrand::Rng::with_seed(8);
        let letters = Vec::from_iter("aAcCoOnNm1lpt./\\:%+41 é\u{301}龍\0\n*~".chars());
        let known = ["con", "CON", "com1", "lpt9", "..", "%41", "+a"].map(str::to_owned);
        let random = (0..5000).map(|_| {
            (0..rng.usize(1..8)).map(|_| letters[rng.usize(..letters.len())]).collect::<String>()
        });
        for slot in known.into_iter().chain(random) {
            let stem = stem(&slot);
            assert!(stem.bytes().all(|b| b.is_ascii_lowercase() || b"0123456789%+_-".contains(&b)));
            assert!(!["con", "com1", "lpt9"].contains(&&*stem));
            assert_eq!(slot_of(&format!("{stem}.save")), Some(slot));
        }
        assert_eq!(slot_of("One - Copy.save"), None);
    }
}
