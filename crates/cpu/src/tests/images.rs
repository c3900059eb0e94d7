//! How images are read, and how long they and render targets last.

use super::scenes::{between, color};
use super::{draw, draw_with};
use crate::CpuRenderer;
use fastrand::Rng;
use footlight_draw::*;
use glam::{UVec2, Vec2};

fn show(list: &mut DrawList, style: Style, image: &Image, rect: Rect) {
    let id = list.image(image);
    list.add_quads(style, [Quad::new(rect, id, Region::whole(image.size()))]);
}

#[test]
fn a_copy_is_exact_with_either_filter() {
    let rng = &mut Rng::with_seed(5);
    let image = Image::new(Pixels::from_fn(101, 43, |_, _| color(rng)));
    for (filter, shift) in [(Filter::Linear, 0.0), (Filter::Nearest, 0.5), (Filter::Nearest, -0.49)]
    {
        let mut list = DrawList::new(image.size(), Color::TRANSPARENT);
        let rect = Rect::new(shift, shift, 101.0, 43.0);
        show(&mut list, Style::default().filter(filter), &image, rect);
        assert!(draw(&list) == image.texels().unwrap());
    }
}

#[test]
fn whole_scales_give_even_texels_wherever_they_start() {
    let rng = &mut Rng::with_seed(6);
    let pixels = Pixels::from_fn(2000, 2, |_, _| Color { a: 255, ..color(rng) });
    let image = Image::new(pixels.clone());
    for (scale, shift) in [(3, 0.0), (3, 0.5), (4, 0.25), (7, 0.5), (16, 0.5)] {
        let mut list = DrawList::new(image.size() * scale, Color::BLACK);
        let size = list.size();
        let rect = Rect::new(shift, shift, size.x as f32, size.y as f32);
        show(&mut list, Style::default(), &image, rect);
        let texel = |x, y| pixels.get(x / scale, y / scale).unwrap();
        assert!(draw(&list) == Pixels::from_fn(size.x, size.y, texel).rgba(), "{scale} {shift}");
    }
}

#[test]
fn no_filter_reads_outside_the_region() {
    let rng = &mut Rng::with_seed(7);
    let inside = |x, y| (3..11).contains(&x) && (2..7).contains(&y);
    let texel = |x, y| if inside(x, y) { Color::GREEN } else { Color::RED };
    let sheet = Image::new(Pixels::from_fn(30, 12, texel));
    for round in 0..200 {
        let mut list = DrawList::new(UVec2::splat(80), Color::GREEN);
        let angle = if round % 4 < 2 { 0.0 } else { between(rng, 0.0, 6.3) };
        let turn = Vec2::from_angle(angle);
        let quad = Quad {
            origin: Vec2::splat(between(rng, 30.0, 50.0)),
            x_axis: turn * between(rng, -40.0, 40.0),
            y_axis: turn.perp() * between(rng, -40.0, 40.0),
            region: Region::new(3, 2, 8, 5),
            tint: Color::WHITE,
            image: list.image(&sheet),
        };
        list.add_quads(
            Style::default().filter([Filter::Nearest, Filter::Linear][round % 2]),
            [quad],
        );
        assert!(draw(&list).iter().all(|&pixel| pixel == Color::GREEN.to_array()), "{quad:?}");
    }
}

#[test]
fn a_target_keeps_its_pixels_from_frame_to_frame() {
    let (size, all) = (UVec2::new(2, 1), Rect::new(0.0, 0.0, 2.0, 1.0));
    let (target, mut renderer) = (Image::target(size), CpuRenderer::new());
    let mut frame = |x: f32, color: Color| {
        let mut list = DrawList::new(size, Color::TRANSPARENT);
        list.push_target(&target, None);
        list.fill(Rect::new(x, 0.0, 1.0, 1.0), color);
        list.pop_target();
        show(&mut list, Style::default(), &target, all);
        draw_with(&mut renderer, &list)
    };
    assert_eq!(frame(0.0, Color::RED), [[255, 0, 0, 255], [0; 4]]);
    assert_eq!(frame(1.0, Color::rgba(0, 0, 255, 9)), [[255, 0, 0, 255], [0, 0, 9, 9]]);
}

#[test]
fn a_frame_is_cleared_even_if_only_targets_are_drawn_into() {
    let mut list = DrawList::new(UVec2::ONE, Color::BLUE);
    list.push_target(&Image::target(UVec2::ONE), Some(Color::RED));
    assert_eq!(draw(&list), [Color::BLUE.to_array()]);
}

#[test]
fn an_image_leaves_the_renderer_with_its_last_clone() {
    let image = Image::new(Pixels::new(2, 2, Color::RED));
    let (mut list, mut renderer) = (DrawList::new(UVec2::ONE, Color::BLACK), CpuRenderer::new());
    let before = renderer.render(&list).unwrap().images;
    list.image(&image);
    assert_eq!(renderer.render(&list).unwrap().images, before + 1);
    list.reset(UVec2::ONE, Color::BLACK);
    assert_eq!(renderer.render(&list).unwrap().images, before + 1);
    drop(image);
    assert_eq!(renderer.render(&list).unwrap().images, before);
}
