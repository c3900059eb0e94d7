//! A game's icon, as Windows and macOS want it.

use footlight::formats::png;
use footlight::glam::Vec4;
use footlight::{Color, Pixels, Result};

/// The asset that is a game's icon.
pub(super) const ICON: &str = "icon.png";

/// `icon` as a PNG of `side` pixels each way. Each pixel is the mean of those that it covers, so pixel art stays sharp.
fn sized(icon: &Pixels, side: u32) -> Result<Vec<u8>> {
    let (size, longest) = (icon.size(), icon.size().max_element());
    let covered =
        |at: u32| at * longest / side..((at + 1) * longest / side).max(at * longest / side + 1);
    let pixels = Pixels::from_fn(side, side, |x, y| {
        let places = covered(y).flat_map(|y| covered(x).map(move |x| (x, y)));
        let (sum, count) = places.fold((Vec4::ZERO, 0.0), |(sum, count), (x, y)| {
            let color = icon.get(
                x.wrapping_sub((longest - size.x) / 2),
                y.wrapping_sub((longest - size.y) / 2),
            );
            let color = Vec4::from(color.unwrap_or(Color::TRANSPARENT).to_array().map(f32::from));
            (sum + color.with_w(1.0) * color.w, count + 1.0)
        });
        (sum / sum.w.max(1.0)).with_w(sum.w / count).to_array().map(|it| it.round() as u8).into()
    });
    Ok(png::encode(ICON, &pixels)?)
}

pub(super) fn ico(icon: &Pixels) -> Result<Vec<u8>> {
    const SIDES: [u32; 6] = [256, 128, 64, 48, 32, 16];
    let (mut head, mut body) = (vec![0, 0, 1, 0, SIDES.len() as u8, 0], Vec::new());
    for side in SIDES {
        let (png, start) = (sized(icon, side)?, 6 + 16 * SIDES.len() + body.len());
        // A side of 256 is written as 0. Then come no palette, one plane, and 32 bits.
        head.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        head.extend([png.len(), start].into_iter().flat_map(|it| (it as u32).to_le_bytes()));
        body.extend(png);
    }
    Ok([head, body].concat())
}

pub(super) fn icns(icon: &Pixels) -> Result<Vec<u8>> {
    let chunk =
        |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    let kinds = [
        (b"ic11", 32),
        (b"ic12", 64),
        (b"ic07", 128),
        (b"ic08", 256),
        (b"ic09", 512),
        (b"ic10", 1024),
    ];
    let chunks = kinds.into_iter().map(|(kind, side)| Ok(chunk(kind, &sized(icon, side)?)));
    Ok(chunk(b"icns", &chunks.collect::<Result<Vec<_>>>()?.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixel_art_stays_sharp_and_clear_pixels_lend_no_colour() {
        let icon =
            Pixels::from_fn(
                2,
                2,
                |x, _| if x == 0 { Color::RED } else { Color::GREEN.with_alpha(0.0) },
            );
        let at =
            |side, x| png::decode("", &sized(&icon, side).unwrap()).unwrap().get(x, 0).unwrap();
        assert_eq!([at(64, 31), at(1, 0)], [Color::RED, Color { a: 128, ..Color::RED }]);
        assert_eq!(at(64, 32).a, 0);
        let icns = icns(&icon).unwrap();
        assert_eq!(icns[4..8], (icns.len() as u32).to_be_bytes());
    }
}
