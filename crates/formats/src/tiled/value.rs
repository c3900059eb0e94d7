//! The values of attributes.

use footlight_draw::Color;
use std::str::FromStr;

/// What an attribute can hold.
pub(crate) trait Value: Sized {
    const KIND: &str;
    fn read(text: &str) -> Option<Self>;
}

macro_rules! values {
    ($($type:ty, $kind:literal, $read:expr;)*) => {$(
        impl Value for $type {
            const KIND: &str = $kind;
            fn read(text: &str) -> Option<Self> {
                $read(text)
            }
        }
    )*};
}

values! {
    u32, "a whole number, 0 or more", parse;
    i32, "a whole number", parse;
    i64, "a whole number", parse;
    f32, "a number", |text| parse(text).filter(|number: &f32| number.is_finite());
    f64, "a number", parse;
    String, "text", parse;
    bool, "true, false, 1 or 0", |text| parse(text).or_else(|| parse(text).map(|n: u8| n != 0));
    Color, "a colour, #RRGGBB or #AARRGGBB", color;
}

fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// Tiled puts alpha first.
fn color(text: &str) -> Option<Color> {
    let color: Color = parse(text)?;
    let has_alpha = text.trim_start_matches('#').len() == 8;
    Some(if has_alpha { Color::rgba(color.g, color.b, color.a, color.r) } else { color })
}
