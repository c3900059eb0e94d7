//! Lets a number in a text change without the text being shaped again.
//!
//! Most fonts give all digits one width, and neither kern nor join them. A short text in such a font is
//! laid out with zeros, and each digit's glyph then takes the place of one. Whether that is done
//! depends on nothing but the text and its fonts, so a layout is the same however it was reached.

use super::layout::Glyph;

/// The bytes of the longest text that is treated so.
const LONGEST: usize = 128;

/// The glyphs of 0 to 9.
pub(crate) type Digits = [u16; 10];

/// What has been found out about the digits of one list of fonts.
#[derive(Default)]
pub(crate) struct Numerals {
    /// Once they were tried, the digits' glyphs if any can stand for any other.
    digits: Option<Option<Digits>>,
    /// The signs that were tried between digits, and those of them that made no difference.
    tried: u128,
    harmless: u128,
}

impl Numerals {
    /// The digits' glyphs, if `text` has digits that they can stand for. `shape` lays out a sample.
    pub fn digits_for(
        &mut self,
        text: &str,
        mut shape: impl FnMut(&str) -> Vec<Glyph>,
    ) -> Option<Digits> {
        let bytes = text.as_bytes();
        if bytes.len() > LONGEST || !bytes.iter().any(u8::is_ascii_digit) {
            return None;
        }
        let neighbours = bytes.array_windows().filter_map(|&[left, right]| {
            match (left.is_ascii_digit(), right.is_ascii_digit()) {
                (true, false) => Some(right),
                (false, true) => Some(left),
                _ => None,
            }
        });
        let signs = neighbours.filter(|&byte| byte != b'\n');
        if !signs.clone().all(|sign| sign == b' ' || sign.is_ascii_punctuation()) {
            return None;
        }
        let digits = (*self.digits.get_or_insert_with(|| {
            let glyphs: Vec<_> = shape("0123456789").iter().map(|glyph| glyph.id).collect();
            let digits = Digits::try_from(glyphs).ok().filter(|digits| !digits.contains(&0))?;
            is_even(&every_three_digits(), &digits, &mut shape).then_some(digits)
        }))?;
        let mut is_harmless = |sign: u8| {
            if self.tried >> sign & 1 == 0 {
                let pairs =
                    (0..100).map(|pair| format!("{}{}{}", pair / 10, sign as char, pair % 10));
                self.harmless |=
                    u128::from(is_even(&pairs.collect::<String>(), &digits, &mut shape)) << sign;
                self.tried |= 1 << sign;
            }
            self.harmless >> sign & 1 == 1
        };
        signs.into_iter().all(&mut is_harmless).then_some(digits)
    }
}

/// Whether `sample` is shaped as its zeros are, both alone and in a Latin word.
fn is_even(sample: &str, digits: &Digits, shape: &mut impl FnMut(&str) -> Vec<Glyph>) -> bool {
    [sample.to_owned(), format!("x0{sample}")].iter().all(|sample| {
        let mut glyphs = shape(&with_zeros(sample));
        put_in(digits, sample, &mut glyphs) && glyphs == shape(sample)
    })
}

/// A string in which each run of three digits comes once.
fn every_three_digits() -> String {
    let (mut text, mut seen, mut last) = (String::from("00"), [false; 1000], 0);
    while let Some(next) = (0..10).map(|digit| last % 100 * 10 + digit).rfind(|&run| !seen[run]) {
        (seen[next], last) = (true, next);
        text.push(char::from(b'0' + (next % 10) as u8));
    }
    text
}

pub(crate) fn with_zeros(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "0")
}

pub(crate) fn differ_only_in_digits(a: &str, b: &str) -> bool {
    let alike = |(a, b): (u8, u8)| a == b || a.is_ascii_digit() && b.is_ascii_digit();
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(alike)
}

/// Gives `glyphs` the digits of `text`. It fails if one of them is not a digit's own glyph.
pub(crate) fn put_in(digits: &Digits, text: &str, glyphs: &mut [Glyph]) -> bool {
    let mut count = 0;
    for glyph in glyphs {
        if let Some(digit @ b'0'..=b'9') = text.as_bytes().get(glyph.start as usize) {
            if glyph.end != glyph.start + 1 || !digits.contains(&glyph.id) {
                return false;
            }
            (glyph.id, count) = (digits[usize::from(digit - b'0')], count + 1);
        }
    }
    count == text.bytes().filter(u8::is_ascii_digit).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shaper::shape_in_full;
    use crate::{Align, Text};
    use glam::Vec2;

    /// A font in which each character is one unit wide, but for the first of `kerned`.
    fn font(kerned: &str) -> impl Fn(&str) -> Vec<Glyph> {
        move |text| {
            let glyph = |(at, byte): (usize, u8)| Glyph {
                at: Vec2::ZERO,
                advance: if text[at..].starts_with(kerned) { 0.5 } else { 1.0 },
                start: at as u32,
                end: at as u32 + 1,
                leftwards: false,
                id: byte.into(),
                font: 0,
            };
            text.bytes().enumerate().map(glyph).collect()
        }
    }

    #[test]
    fn digits_that_a_font_treats_apart_are_always_shaped() {
        assert_eq!(every_three_digits().len(), 1002);
        for (kerned, text, swapped) in [
            ("AV", "Score: 10/20", true),
            ("AV", "1st", false),
            ("1", "22", false),
            ("11", "22", false),
            ("360", "22", false),
            ("1/2", "3/4", false),
            ("1/2", "3:4", true),
            ("7.", "3.5", false),
        ] {
            let digits = Numerals::default().digits_for(text, font(kerned));
            assert_eq!(digits.is_some(), swapped, "{text} with {kerned}");
        }
    }

    #[test]
    fn a_changing_text_is_laid_out_as_shaping_would() {
        let mut rng = fastrand::Rng::with_seed(1);
        for form in ["Score: ####", "##/## (#%)", "#.#\n-##:##", "Año ## x#", "שלום ### #", "1#st"]
        {
            let mut text = Text::new("").wrap(70.0).align(Align::End);
            for round in 0..30 {
                text.set(
                    form.chars()
                        .map(|c| if c == '#' { rng.digit(10) } else { c })
                        .collect::<String>(),
                );
                text.size = if round < 20 { 16.0 } else { 20.0 };
                let (earlier, layout) = (text.clone(), text.layout.get(&text));
                assert!(layout.glyphs == shape_in_full(&text), "{text:?}");
                assert!(layout.digits.is_some() || !form.starts_with("Score"));
                assert_eq!(earlier.layout.get(&earlier).text, text.text);
            }
        }
    }
}
