//! Makes a glyph's outline from its picture, so that it works for every kind of font.

use footlight_draw::{Color, Pixels};
use glam::IVec2;

/// A white picture of all that is within `radius` pixels of the ink of `glyph`, but for where that
/// is solid. `glyph` must have that much room around it. A `square` outline suits pixel art.
pub(crate) fn around(glyph: &Pixels, radius: f32, square: bool) -> Pixels {
    let size = glyph.size().as_ivec2();
    let index = |point: IVec2| (point.y * size.x + point.x) as usize;
    let point = |index: usize| IVec2::new(index as i32 % size.x, index as i32 / size.x);
    let alpha = |point| glyph.rgba()[index(point)][3];
    // A pixel's coverage says how far its centre is from the edge that runs through it.
    let distance = |from: IVec2, ink: IVec2| {
        let way = (from - ink).abs().as_vec2();
        (if square { way.max_element() } else { way.length() }) + 0.5
            - f32::from(alpha(ink)) / 255.0
    };

    // Two sweeps in opposite directions hand each pixel the nearest ink that its neighbours know.
    let own = |at| (if alpha(at) > 0 { distance(at, at) } else { f32::INFINITY }, at);
    let mut nearest: Vec<_> = (0..glyph.rgba().len()).map(point).map(own).collect();
    for sign in [1, -1] {
        let order = |i, length| if sign > 0 { i } else { length - 1 - i };
        for y in (0..size.y).map(|y| order(y, size.y)) {
            let mut take = |x, steps: &[(i32, i32)]| {
                let at = IVec2::new(x, y);
                for other in steps.iter().map(|&step| at + IVec2::from(step) * sign) {
                    if other.min_element() >= 0 && other.cmplt(size).all() {
                        let (known, ink) = nearest[index(other)];
                        if known < radius + 1.0 && distance(at, ink) < nearest[index(at)].0 {
                            nearest[index(at)] = (distance(at, ink), ink);
                        }
                    }
                }
            };
            let row = (0..size.x).map(|x| order(x, size.x));
            row.clone().for_each(|x| take(x, &[(-1, 0), (-1, -1), (0, -1), (1, -1)]));
            row.rev().for_each(|x| take(x, &[(1, 0)]));
        }
    }
    Pixels::from_fn(size.x as u32, size.y as u32, |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        let coverage = (radius + 0.5 - nearest[index(at)].0).clamp(0.0, 1.0);
        Color::WHITE.with_alpha(if alpha(at) == 255 { 0.0 } else { coverage })
    })
}
