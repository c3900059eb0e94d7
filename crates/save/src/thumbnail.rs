//! The small picture in a save.

use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_draw::{Color, Pixels};
use footlight_formats::png;

/// Pixels along the longer side.
const SIDE: u32 = 256;
/// More base64 than a picture of that size can take.
const MOST_BYTES: usize = 1 << 19;

/// `picture`, cut to be no wider than 16:9 nor taller than 9:16, shrunk, and made a PNG in base64.
pub(crate) fn encode(picture: &Pixels) -> Option<String> {
    let whole = picture.size();
    let part = whole.min(whole.with_x(whole.y).with_y(whole.x) * 16 / 9);
    let longest = Some(part.max_element()).filter(|_| part.min_element() > 0)?;
    let size = part * SIDE.min(longest) / longest;
    let corner = (whole - part) / 2;
    let small = Pixels::from_fn(size.x, size.y, |x, y| {
        let columns = corner.x + x * part.x / size.x..corner.x + (x + 1) * part.x / size.x;
        let rows = corner.y + y * part.y / size.y..corner.y + (y + 1) * part.y / size.y;
        let (mut sum, count) = ([0; 3], (columns.len() * rows.len()) as u32);
        for row in rows {
            let row = &picture.rgba()[row as usize * whole.x as usize..];
            for [r, g, b, _] in &row[columns.start as usize..columns.end as usize] {
                sum = [sum[0] + u32::from(*r), sum[1] + u32::from(*g), sum[2] + u32::from(*b)];
            }
        }
        let [r, g, b] = sum.map(|sum| ((sum + count / 2) / count) as u8);
        Color::rgb(r, g, b)
    });
    Some(BASE64_STANDARD.encode(png::encode("a thumbnail", &small).ok()?))
}

pub(crate) fn decode(text: &str) -> Option<Pixels> {
    let bytes = BASE64_STANDARD.decode(Some(text).filter(|text| text.len() <= MOST_BYTES)?).ok()?;
    // A PNG's width and height come first, and are checked before any room is made for it.
    let sides = bytes.get(16..24)?.as_chunks().0;
    let is_small = sides.iter().all(|&side| u32::from_be_bytes(side) <= SIDE);
    is_small.then(|| png::decode("a thumbnail", &bytes).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_any_shape_becomes_a_small_one_of_its_middle() {
        for (from, to) in [
            ([1280, 720], [256, 144]),
            ([2560, 1080], [256, 144]),
            ([300, 900], [144, 256]),
            ([1, 1], [1, 1]),
        ] {
            let is_bar = |x| from[0] == 2560 && !(320..2240).contains(&x);
            let picture = Pixels::from_fn(from[0], from[1], |x, _| {
                if is_bar(x) { Color::BLACK } else { Color::RED }
            });
            let small = decode(&encode(&picture).unwrap()).unwrap();
            assert_eq!(small, Pixels::new(to[0], to[1], Color::RED));
        }
        assert_eq!(encode(&Pixels::new(0, 9, Color::RED)), None);
    }
}
