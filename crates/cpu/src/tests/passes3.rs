//! The geometry of 3D passes, and their place among other batches.

use super::staging::*;
use super::{draw, draw_with};
use crate::CpuRenderer;
use footlight_draw::space::*;
use footlight_draw::{Color, DrawList, Rect, Region, Style};
use glam::{Affine3, Quat, UVec2, Vec3, vec2, vec3};

/// The picture of a [flat 3D pass](add_flat_pass3) on a transparent ground.
#[track_caller]
pub fn picture(fill: impl FnOnce(&mut Pass3)) -> Vec<[u8; 4]> {
    let mut list = blank();
    fill(add_flat_pass3(&mut list, Style::default()));
    draw(&list)
}

#[test]
fn an_edge_through_pixel_centres_takes_them_on_the_top_and_the_left() {
    let picture = picture(|pass3| _ = add(pass3, square(4.5, 8.5, 0.0), unlit(Color::RED)));
    assert_eq!((covered(&picture), at(&picture, 4, 8), at(&picture, 7, 5)), (16, RED, RED));
}

#[test]
fn the_near_and_far_planes_cut_a_floor() {
    let picture = picture(|pass3| {
        let floor = stand(pass3);
        pass3.projection = Optics::Perspective { fov: 90_f32.to_radians(), near: 2.0, far: 8.0 };
        place(pass3, square(-100.0, 100.0, 0.0), unlit(Color::RED), floor);
    });
    // What is `d` away is `32 / d` rows under the horizon.
    assert!((0..SIDE).all(|y| (at(&picture, 9, y) == RED) == (16..28).contains(&y)));
    assert_eq!(covered(&picture), 12 * SIDE);
}

#[test]
fn from_inside_a_closed_mesh_every_pixel_is_drawn_exactly_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rings in [2, 3, 5, 8, 20, 60] {
        let picture = picture(|pass3| {
            stand(pass3);
            let turn = Quat::from_scaled_axis(vec3(rng.f32(), rng.f32(), rng.f32()) * 6.0);
            let transform =
                Affine3::from_scale_rotation_translation(vec3(3.0, 4.0, 9.0), turn, Vec3::ZERO);
            let mut surface = unlit(Color::RED.with_alpha(0.5));
            surface.double_sided = true;
            place(pass3, ball(rings), surface, transform);
        });
        assert_eq!(picture, [Color::RED.with_alpha(0.5).premultiplied(); SIDE * SIDE]);
    }
}

#[test]
fn morphs_come_before_the_skin_and_the_skin_before_the_transform() {
    let expected = picture(|pass3| _ = add(pass3, square(14.0, 22.0, 0.0), unlit(Color::RED)));
    let posed = picture(|pass3| {
        let (mut data, mut morph) = (square(0.0, 4.0, 0.0), Morph::default());
        morph.positions = vec![vec3(4.0, 4.0, 0.0); 4];
        data.morphs = vec![morph.clone(), morph];
        (data.joints, data.weights) = (vec![[0, 9, 0, 0]; 4], vec![[0.5, 0.5, 0.0, 0.0]; 4]);
        pass3.joints = vec![Affine3::IDENTITY, Affine3::from_scale(Vec3::splat(3.0))];
        pass3.weights = vec![0.5];
        let shift = Affine3::from_translation(vec3(10.0, 10.0, 0.0));
        let batch = place(pass3, data, unlit(Color::RED), shift);
        (batch.joints, batch.weights) = (0..2, 0..1);
    });
    assert_eq!(posed, expected);
}

#[test]
fn lines_and_points_are_one_pixel_wide_and_not_lit() {
    for (topology, expected) in [(Topology::Lines, 40 + 50), (Topology::Points, 4)] {
        let mut data = MeshData::default();
        data.topology = topology;
        let ends = [vec2(2.2, 2.2), vec2(42.2, 20.2), vec2(60.2, 55.2), vec2(50.2, 5.2)];
        data.positions = ends.map(|end| end.extend(0.0)).into();
        let mut surface = unlit(Color::RED);
        surface.unlit = false;
        let picture = picture(|pass3| {
            pass3.exposure = 0.0;
            add(pass3, data, surface);
        });
        assert_eq!(picture.iter().filter(|&&pixel| pixel == RED).count(), expected);
        assert_eq!((covered(&picture), at(&picture, 2, 2)), (expected, RED));
    }
}

#[test]
fn a_segment_that_passes_the_camera_runs_to_the_edge() {
    let picture = picture(|pass3| {
        stand(pass3);
        let ends = [vec3(0.01, 0.0, 5.0), vec3(0.01, 0.0, -2.0)];
        pass3.segments.push(Segment { ends, color: Color::BLUE, on_top: false });
    });
    assert_eq!((covered(&picture), at(&picture, 32, 0), at(&picture, 32, 15)), (16, BLUE, BLUE));
}

#[test]
fn a_pass3_is_painted_in_order_with_its_clip_and_opacity() {
    let mut list = DrawList::new(UVec2::splat(SIDE as u32), Color::BLACK);
    list.fill(Rect::new(0.0, 0.0, 32.0, 64.0), Color::BLUE);
    let mut style = Style::default();
    style.clip = Some(Region::new(0, 0, 51, 64));
    let pass3 = add_flat_pass3(&mut list, style);
    (pass3.viewport.x, pass3.opacity, pass3.background) = (9, 0.6, Some(Color::RED));
    list.fill(Rect::new(20.0, 0.0, 1.0, 64.0), Color::WHITE);
    let picture = draw(&list);
    let [over_blue, over_black] = [[153, 0, 102, 255], [153, 0, 0, 255]];
    assert_eq!(
        [8, 9, 20, 50, 51].map(|x| at(&picture, x, 5)),
        [BLUE, over_blue, [255; 4], over_black, [0, 0, 0, 255]]
    );
}

#[test]
fn a_batch_with_a_range_that_is_not_in_the_pass3_is_left_out() {
    let faults: [fn(&mut MeshBatch); 5] = [
        |batch| batch.surface = 1,
        |batch| batch.instances = 0..2,
        |batch| batch.casters = 3..4,
        |batch| batch.joints = 0..1,
        |batch| batch.weights = 0..1,
    ];
    for fault in faults {
        let picture = picture(|pass3| fault(add(pass3, square(0.0, 8.0, 0.0), unlit(Color::RED))));
        assert_eq!(covered(&picture), 0);
    }
}

#[track_caller]
fn assert_same_everywhere(list: &DrawList) -> Vec<[u8; 4]> {
    let picture = draw(list);
    let mut renderer = CpuRenderer::new().with_threads(5);
    for _ in 0..2 {
        assert!(draw_with(&mut renderer, list) == picture);
    }
    picture
}

#[test]
fn every_simd_level_and_number_of_threads_draws_the_same_pass3() {
    for seed in 0..12 {
        assert!(covered(&assert_same_everywhere(&jumble(seed, |number| number))) > 5000);
    }
}

#[test]
fn wild_numbers_give_the_same_picture_everywhere_too() {
    for seed in 0..60 {
        assert_same_everywhere(&wild_jumble(seed));
    }
}
