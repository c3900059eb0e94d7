//! Which pixels are drawn: shared edges, clips, and geometry that makes no sense.

use super::draw;
use super::scenes::{between, image};
use crate::CpuRenderer;
use fastrand::Rng;
use footlight_draw::*;
use glam::{UVec2, Vec2};

const SIZE: UVec2 = UVec2::new(140, 70);
const VEIL: Color = Color::rgba(255, 255, 255, 100);
const BLACK: [u8; 4] = [0, 0, 0, 255];

#[track_caller]
fn assert_veiled_once(list: &DrawList) {
    assert!(draw(list).iter().all(|&pixel| pixel == [100, 100, 100, 255]));
}

fn veil(corners: [Vec2; 3]) -> [Vertex; 3] {
    corners.map(|position| Vertex { position, texel: Vec2::ZERO, color: VEIL })
}

#[test]
fn a_pixel_is_drawn_if_its_centre_is_on_a_top_or_left_edge() {
    let mut list = DrawList::new(UVec2::splat(3), Color::BLACK);
    list.fill(Rect::new(1.5, 1.5, 1.0, 1.0), Color::RED);
    let mut expected = [BLACK; 9];
    expected[4] = Color::RED.to_array();
    assert_eq!(draw(&list), expected);
}

#[test]
fn quads_that_share_corners_leave_no_seam_and_never_overlap() {
    // Each is exact in an `f32`, so that neighbours do share their corners.
    for (x, y) in [(7.0, 0.0), (6.3125, 0.0), (0.0, 9.5), (5.0, 5.0), (8.25, -3.125)] {
        let (x_axis, y_axis) = (Vec2::new(x, y), Vec2::new(-y, x));
        let cell = |index: i32| Quad {
            origin: 0.5 + x_axis * (index % 60 - 30) as f32 + y_axis * (index / 60 - 30) as f32,
            x_axis,
            y_axis,
            ..Quad::solid(Rect::default(), VEIL)
        };
        let mut list = DrawList::new(SIZE, Color::BLACK);
        list.add_quads(Style::default(), (0..3600).map(cell));
        assert_veiled_once(&list);
    }
}

#[test]
fn triangles_that_share_corners_leave_no_seam_and_never_overlap() {
    let rng = &mut Rng::with_seed(3);
    for grid in [2.0, 1000.0] {
        let mut point = |index: usize| {
            let jitter = Vec2::new(between(rng, -2.0, 2.0), between(rng, -2.0, 2.0));
            let place = Vec2::new((index % 20) as f32, (index / 20) as f32) * 10.0 - 10.0;
            ((place + jitter) * grid).round() / grid
        };
        let points: Vec<_> = (0..400).map(&mut point).collect();
        let mut list = DrawList::new(SIZE, Color::BLACK);
        for index in (0..380).filter(|index| index % 20 < 19) {
            let [a, b, c, d] = [0, 1, 20, 21].map(|step| points[index + step]);
            list.add_triangles(Style::default(), ImageId::WHITE, [[a, b, c], [b, c, d]].map(veil));
        }
        assert_veiled_once(&list);
    }
}

#[test]
fn shapes_far_larger_than_the_frame_cover_it_once() {
    for reach in [5e5, 1e9, 1e30] {
        let mut list = DrawList::new(SIZE, Color::BLACK);
        list.fill(Rect::new(-reach, -reach, reach * 2.0, reach * 2.0), VEIL);
        assert_veiled_once(&list);

        list.reset(SIZE, Color::BLACK);
        let [a, b, c, d] = [(-1.0, -0.7), (0.9, -1.0), (-0.8, 1.0), (1.0, 0.7)]
            .map(|corner| Vec2::from(corner) * reach);
        list.add_triangles(Style::default(), ImageId::WHITE, [[a, b, d], [a, c, d]].map(veil));
        assert_veiled_once(&list);
    }
}

#[test]
fn a_very_wide_image_puts_its_texels_in_the_right_place() {
    let halves = Image::new(Pixels::from_fn(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize]));
    let mut list = DrawList::new(UVec2::new(100, 1), Color::BLACK);
    let (rect, id) = (Rect::new(70.0 - 5e5, 0.0, 1e6, 1.0), list.image(&halves));
    list.add_quads(Style::default(), [Quad::new(rect, id, Region::new(0, 0, 2, 1))]);
    assert_eq!(draw(&list).iter().position(|&pixel| pixel == Color::BLUE.to_array()), Some(70));
}

#[test]
fn what_cannot_be_drawn_is_left_out() {
    let mut list = DrawList::new(SIZE, Color::BLACK);
    let good = Quad::solid(Rect::new(0.0, 0.0, 50.0, 50.0), Color::RED);
    let mut other = DrawList::new(SIZE, Color::BLACK);
    let foreign = other.image(&Image::target(UVec2::ONE));
    let plain = Style::default();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let bad = Vec2::new(bad, 5.0);
        list.add_quads(plain, [Quad { origin: bad, ..good }, Quad { y_axis: bad, ..good }]);
        let [a, b, c] = veil([Vec2::ZERO, Vec2::X * 50.0, Vec2::Y * 50.0]);
        let triangles = [[a, b, Vertex { position: bad, ..c }], [a, b, Vertex { texel: bad, ..c }]];
        list.add_triangles(plain, ImageId::WHITE, triangles);
        list.add_triangles(plain, foreign, [[a, b, c]]);
    }
    let diagonal = Vec2::splat(20.0);
    let quads = [
        Quad { x_axis: Vec2::ZERO, ..good },
        Quad { x_axis: diagonal, y_axis: diagonal, ..good },
        Quad { origin: Vec2::splat(1e30), ..good },
        Quad { origin: Vec2::splat(-70_000.0), ..good },
        Quad { region: Region::new(1, 0, 9, 9), ..good },
        Quad { region: Region::new(0, 0, 0, 1), ..good },
        Quad { image: foreign, ..good },
    ];
    list.add_quads(plain, quads);
    list.add_quads(plain.clip(Region::new(5, 5, 0, 9)), [good]);
    list.add_quads(plain.clip(Region::new(65_000, 65_000, 65_000, 65_000)), [good]);
    assert!(draw(&list).iter().all(|&pixel| pixel == BLACK));
}

#[test]
fn wild_coordinates_give_the_same_bytes_everywhere_and_no_panic() {
    let rng = &mut Rng::with_seed(4);
    let point = |rng: &mut Rng| {
        Vec2::from([(); 2].map(|()| {
            let scales = [0.0, 1e-30, 0.004, 1.0, 100.0, 100.0, 4e4, 2e7, 1e30, f32::MAX];
            scales[rng.usize(..scales.len())] * between(rng, -1.0, 1.0)
        }))
    };
    for _ in 0..150 {
        let mut list = DrawList::new(SIZE, Color::BLACK);
        let image = list.image(&image(rng));
        for filter in [Filter::Nearest, Filter::Linear].repeat(10) {
            let style = Style::default().filter(filter);
            let (origin, x_axis, y_axis) = (point(rng), point(rng), point(rng));
            let region = Region::new(rng.u32(..9), rng.u32(..9), rng.u32(..70_000), rng.u32(..50));
            list.add_quads(style, [Quad { origin, x_axis, y_axis, region, tint: VEIL, image }]);
            let vertex = |color| Vertex { position: point(rng), texel: point(rng), color };
            list.add_triangles(style, image, [[VEIL, Color::RED, VEIL].map(vertex)]);
        }
        draw(&list);
    }
}

#[test]
fn the_longest_frames_are_drawn_to_their_ends() {
    for size in [UVec2::new(Image::MAX_SIDE, 1), UVec2::new(1, Image::MAX_SIDE)] {
        let mut list = DrawList::new(size, Color::BLACK);
        list.fill(Rect::new(0.0, 0.0, 4e4, 4e4), VEIL);
        assert_veiled_once(&list);
    }
}

#[test]
fn a_list_with_no_area_is_skipped() {
    let mut list = DrawList::new(UVec2::new(0, 10), Color::BLACK);
    list.fill(Rect::new(0.0, 0.0, 5.0, 5.0), Color::RED);
    let mut renderer = CpuRenderer::new();
    assert_eq!(renderer.render(&list).unwrap().draw_calls, 0);
    assert!(renderer.capture(&list).unwrap().rgba().is_empty());
}
