//! Random scenes that use all of the draw list.

use fastrand::Rng;
use footlight_draw::*;
use glam::{UVec2, Vec2};

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn color(rng: &mut Rng) -> Color {
    let alpha = if rng.bool() { 255 } else { rng.u8(..) };
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), alpha)
}

/// Noise that is opaque, cut out, faint or of any alpha.
pub fn image(rng: &mut Rng) -> Image {
    let (width, height, kind) = (rng.u32(1..70), rng.u32(1..40), rng.u8(..4));
    Image::new(Pixels::from_fn(width, height, |_, _| {
        let a = [255, rng.u8(..2) * 255, rng.u8(..60), rng.u8(..)][usize::from(kind)];
        Color { a, ..color(rng) }
    }))
}

/// A scene of about `count` primitives, with part of it in a render target.
pub fn scene(seed: u64, size: UVec2, count: usize) -> DrawList {
    let rng = &mut Rng::with_seed(seed);
    let clear = if rng.bool() { color(rng) } else { Color::TRANSPARENT };
    let mut list = DrawList::new(size, clear);
    let target = Image::target(UVec2::new(rng.u32(1..100), rng.u32(1..70)));
    let mut images = vec![target.clone(), list.images()[0].clone()];
    images.extend((0..5).map(|_| image(rng)));
    for part in 0..3 {
        if part == 1 {
            list.push_target(&target, rng.bool().then(|| color(rng)));
        }
        let size = if part == 1 { target.size() } else { size };
        for _ in 0..count.div_ceil(3) {
            let (style, image) = (style(rng, size), &images[rng.usize(..images.len())]);
            let id = list.image(image);
            if rng.u8(..4) == 0 {
                list.add_triangles(style, id, [triangle(rng, size, image.size())]);
            } else {
                list.add_quads(style, [quad(rng, size, id, image.size())]);
            }
        }
        list.pop_target();
    }
    list
}

fn style(rng: &mut Rng, size: UVec2) -> Style {
    let filter = if rng.bool() { Filter::Nearest } else { Filter::Linear };
    let blend =
        *[Blend::Add, Blend::Multiply, Blend::Screen].get(rng.usize(..8)).unwrap_or(&Blend::Normal);
    let grey = if rng.u8(..5) == 0 { rng.u8(..) } else { 0 };
    let style = Style::default().filter(filter).blend(blend).grey(grey);
    if rng.u8(..5) == 0 { style.clip(region(rng, size)) } else { style }
}

/// A region that may reach past `size`, or be empty.
fn region(rng: &mut Rng, size: UVec2) -> Region {
    Region::new(rng.u32(..=size.x), rng.u32(..=size.y), rng.u32(..=size.x), rng.u32(..=size.y))
}

/// A point in or near `size`, often on a pixel's corner or centre.
fn point(rng: &mut Rng, size: UVec2) -> Vec2 {
    let point = Vec2::new(between(rng, -0.2, 1.1), between(rng, -0.2, 1.1)) * size.as_vec2();
    if rng.bool() { point } else { (point * 2.0).round() / 2.0 }
}

fn quad(rng: &mut Rng, size: UVec2, image: ImageId, image_size: UVec2) -> Quad {
    let region = if rng.bool() { Region::whole(image_size) } else { region(rng, image_size) };
    let extent = region.intersection(Region::whole(image_size)).size().as_vec2();
    let mut scale = || Vec2::new(between(rng, -4.0, 4.0), between(rng, -4.0, 4.0));
    let (a, b) = (scale(), scale());
    let (x_axis, y_axis) = match rng.u8(..7) {
        0 | 1 => (Vec2::X, Vec2::Y),
        2 => (Vec2::X * a.x.round(), Vec2::Y * a.y.round()),
        3 => (Vec2::X * a.x, Vec2::Y * a.y),
        4 => (Vec2::Y * a.x, Vec2::X * a.y),
        5 => (a, a.perp()),
        _ => (a, b),
    };
    let extent = if image_size == UVec2::ONE { Vec2::splat(25.0) } else { extent };
    let (x_axis, y_axis) = (x_axis * extent.x, y_axis * extent.y);
    let tint = if rng.bool() { Color::WHITE } else { color(rng) };
    Quad { origin: point(rng, size), x_axis, y_axis, region, tint, image }
}

fn triangle(rng: &mut Rng, size: UVec2, image_size: UVec2) -> [Vertex; 3] {
    let flat = rng.bool().then(|| color(rng));
    [(); 3].map(|()| Vertex {
        position: point(rng, size),
        texel: point(rng, image_size),
        color: flat.unwrap_or_else(|| color(rng)),
    })
}
