//! Whole scenes: near the reference, and the same however they are drawn.

use super::scenes::{between, color, scene};
use super::{draw, draw_with, reference};
use crate::CpuRenderer;
use fastrand::Rng;
use footlight_draw::*;
use glam::UVec2;

/// Not a whole number of tiles either way.
const SIZE: UVec2 = UVec2::new(150, 75);

/// The largest difference in any channel between the renderer and the reference.
#[track_caller]
fn error(list: &DrawList) -> f64 {
    let (drawn, expected) = (draw(list), reference::draw(list));
    let sure: Vec<_> = drawn.into_iter().zip(expected).filter(|(_, pixel)| !pixel.unsure).collect();
    assert!(sure.len() as u32 > list.size().element_product() / 2, "too little was compared");
    (sure.into_iter())
        .map(|(drawn, expected)| (reference::levels(drawn) - expected.color).abs().max_element())
        .fold(0.0, f64::max)
}

#[test]
fn sparse_scenes_are_within_three_levels_of_the_reference() {
    for seed in 0..200 {
        let error = error(&scene(seed, SIZE, 6));
        assert!(error <= 3.0, "scene {seed} is {error} off");
    }
}

#[test]
fn crowded_scenes_are_within_five_levels_of_the_reference() {
    for seed in 0..20 {
        let error = error(&scene(seed, SIZE, 300));
        assert!(error <= 5.0, "scene {seed} is {error} off");
    }
}

#[test]
fn deep_translucent_stacks_are_within_four_levels_of_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for alpha in [3, 30, 64, 90, 128, 250] {
        let mut list = DrawList::new(SIZE, color(rng));
        for _ in 0..400 {
            let rect = Rect::new(between(rng, -60.0, 150.0), between(rng, -40.0, 75.0), 70.0, 50.0);
            list.fill(rect, Color { a: alpha, ..color(rng) });
        }
        let error = error(&list);
        assert!(error <= 4.0, "alpha {alpha} is {error} off");
    }
}

#[test]
fn a_stack_too_deep_to_keep_its_colours_is_still_exact() {
    let rng = &mut Rng::with_seed(2);
    let haze = Image::new(Pixels::from_fn(90, 60, |x, y| Color {
        a: if x + y == 0 { 255 } else { rng.u8(..20) },
        ..color(rng)
    }));
    let mut list = DrawList::new(UVec2::new(70, 40), Color::BLUE);
    let id = list.image(&haze);
    for _ in 0..300 {
        let rect = Rect::new(-f32::from(rng.u8(..20)), -3.0, 90.0, 60.0);
        list.add_quads(Style::default(), [Quad::new(rect, id, Region::whole(haze.size()))]);
    }
    assert_eq!(error(&list), 0.0);
}

#[test]
fn every_level_runs_out_of_kept_colours_at_the_same_primitive() {
    let rng = &mut Rng::with_seed(8);
    let specks = Image::new(Pixels::from_fn(90, 60, |_, _| Color {
        a: if rng.u8(..12) == 0 { 100 } else { 0 },
        ..color(rng)
    }));
    let mut list = DrawList::new(UVec2::new(70, 40), Color::BLUE);
    let id = list.image(&specks);
    for _ in 0..600 {
        let [x, y] = [(); 2].map(|()| f32::from(rng.i8(-50..20)));
        let quad = Quad::new(Rect::new(x, y, 90.0, 60.0), id, Region::whole(specks.size()));
        list.add_quads(Style::default(), [quad]);
    }
    assert!(error(&list) <= 4.0);
}

#[test]
fn light_saturates_before_it_is_shaded() {
    let all = Rect::new(0.0, 0.0, 1.0, 1.0);
    let mut list = DrawList::new(UVec2::ONE, Color::TRANSPARENT);
    list.add_quads(Style::default().blend(Blend::Add), [Quad::solid(all, Color::YELLOW); 3]);
    assert_eq!(draw(&list), [[255, 255, 0, 0]]);
    list.fill(all, Color::rgba(0, 0, 0, 128));
    assert_eq!(draw(&list), [[127, 127, 0, 128]]);
}

#[test]
fn an_opaque_ground_stays_opaque_under_layers_that_hide_it() {
    let all = Rect::new(0.0, 0.0, 1.0, 1.0);
    let mut list = DrawList::new(UVec2::ONE, Color::TRANSPARENT);
    list.fill(all, Color::RED);
    (0..40).for_each(|_| list.fill(all, Color::rgba(0, 0, 255, 70)));
    assert_eq!(draw(&list)[0][3], 255);
}

#[test]
fn every_thread_count_gives_the_same_bytes() {
    for seed in 0..4 {
        let list = scene(seed, UVec2::new(500, 330), 900);
        let picture = draw(&list);
        for threads in [2, 3, 7] {
            let mut renderer = CpuRenderer::new().with_threads(threads);
            assert!(renderer.describe().ends_with(&format!(", {threads} threads)")));
            assert!(draw_with(&mut renderer, &list) == picture, "{renderer:?} differs");
        }
    }
}

#[test]
fn a_frame_does_not_depend_on_the_frames_before_it() {
    let mut renderer = CpuRenderer::new();
    for (seed, size) in [(0, SIZE), (1, SIZE), (2, SIZE * 2), (3, SIZE / 3), (4, SIZE)] {
        let list = scene(seed, size, 60);
        assert!(draw_with(&mut renderer, &list) == draw(&list), "scene {seed} differs");
    }
}
