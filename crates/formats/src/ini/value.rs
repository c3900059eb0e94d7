//! The types that a setting can have.

use footlight_draw::Color;
use std::fmt::Display;

/// A type that a setting can have. What `Display` prints must parse back to the same value.
pub trait Value: Display + Sized {
    /// The value that `text` stands for. The error says what was expected, as in "expected a number".
    fn parse(text: &str) -> Result<Self, String>;
}

impl Value for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl Value for bool {
    fn parse(text: &str) -> Result<Self, String> {
        let among =
            |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        match (among(["1", "true", "yes", "on"]), among(["0", "false", "no", "off"])) {
            (false, false) => Err("expected true or false (or yes, no, on, off, 1, 0)".to_owned()),
            (value, _) => Ok(value),
        }
    }
}

impl Value for Color {
    fn parse(text: &str) -> Result<Self, String> {
        text.trim().parse().map_err(|_| "expected a colour, #rrggbb or #rrggbbaa".to_owned())
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                let text = text.trim();
                text.strip_suffix(".0").unwrap_or(text).parse().map_err(|error: std::num::ParseIntError| {
                    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
                    match error.kind() {
                        PosOverflow | NegOverflow => format!("expected {} to {}", Self::MIN, Self::MAX),
                        _ if Self::MIN == 0 => "expected a whole number, 0 or more".to_owned(),
                        _ => "expected a whole number".to_owned(),
                    }
                })
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                let number = text.trim().parse().ok().or_else(|| with_point(text.trim())?.parse().ok());
                number.filter(|number: &Self| number.is_finite()).ok_or_else(|| "expected a number, like 0.5".to_owned())
            }
        }
    )*};
}

floats!(f32 f64);

/// `0,5` as `0.5`. `1,000` could mean either of two numbers, and is refused.
fn with_point(text: &str) -> Option<String> {
    let (whole, fraction) = text.split_once(',')?;
    (fraction.len() != 3 || whole == "0").then(|| format!("{whole}.{fraction}"))
}
