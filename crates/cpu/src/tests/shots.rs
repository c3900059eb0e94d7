//! The geometry of 3D shots, and their place among other batches.

use super::{draw, draw_with};
use crate::CpuRenderer;
use footlight_draw::space::*;
use footlight_draw::{Color, DrawList, Image, Pixels, Rect, Region, Style};
use glam::{Affine3, Quat, UVec2, Vec2, Vec3, vec2, vec3};

pub const SIDE: usize = 64;
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Adds a shot in which x and y are pixels from the bottom left, and z is from -10 to 10.
pub fn add_flat_shot(list: &mut DrawList, style: Style) -> &mut Shot {
    let shot = list.add_shot(style);
    shot.viewport = Region::whole(UVec2::splat(SIDE as u32));
    shot.projection = Projection::Orthographic { height: SIDE as f32, near: -10.0, far: 10.0 };
    shot.camera = Affine3::from_translation(Vec2::splat(SIDE as f32 / 2.0).extend(0.0));
    shot.tone_map = ToneMap::Clip;
    shot
}

pub fn blank() -> DrawList {
    DrawList::new(UVec2::splat(SIDE as u32), Color::TRANSPARENT)
}

/// The picture of a [flat shot](add_flat_shot) on a transparent ground.
#[track_caller]
pub fn picture(fill: impl FnOnce(&mut Shot)) -> Vec<[u8; 4]> {
    let mut list = blank();
    fill(add_flat_shot(&mut list, Style::default()));
    draw(&list)
}

/// The pixel that is `x` from the left and `y` from the bottom.
pub fn at(picture: &[[u8; 4]], x: usize, y: usize) -> [u8; 4] {
    picture[(SIDE - 1 - y) * SIDE + x]
}

pub fn unlit(color: Color) -> Surface {
    let mut surface = Surface::default();
    (surface.color, surface.unlit) = (color.to_linear(), true);
    surface.alpha = if color.a < 255 { Alpha::Blend } else { Alpha::Opaque };
    surface
}

/// A square that faces +z.
pub fn square(low: f32, high: f32, z: f32) -> MeshData {
    let mut data = MeshData::default();
    let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    data.positions = corners.map(|corner| (low + corner * (high - low)).extend(z)).into();
    data.uvs[0] = corners.map(|corner| vec2(corner.x, 1.0 - corner.y)).into();
    data.indices = vec![0, 1, 2, 0, 2, 3];
    data
}

pub fn place(shot: &mut Shot, data: MeshData, surface: Surface, at: Affine3) -> &mut MeshBatch {
    let instances = shot.instances.len()..shot.instances.len() + 1;
    shot.instances.push(Instance { transform: at, tint: Color::WHITE });
    shot.batches.push(MeshBatch::new(Mesh::new(data).unwrap(), shot.surfaces.len(), instances));
    shot.surfaces.push(surface);
    shot.batches.last_mut().unwrap()
}

pub fn add(shot: &mut Shot, data: MeshData, surface: Surface) -> &mut MeshBatch {
    place(shot, data, surface, Affine3::IDENTITY)
}

/// Looks along -z from a metre above the origin, and returns what lays a square on the ground.
pub fn stand(shot: &mut Shot) -> Affine3 {
    shot.camera = Affine3::from_translation(Vec3::Y);
    shot.projection = Projection::Perspective { fov: 90_f32.to_radians(), near: 0.01, far: 1e4 };
    Affine3::from_rotation_x(-90_f32.to_radians())
}

fn covered(picture: &[[u8; 4]]) -> usize {
    picture.iter().filter(|pixel| pixel[3] > 0).count()
}

#[test]
fn an_edge_through_pixel_centres_takes_them_on_the_top_and_the_left() {
    let picture = picture(|shot| _ = add(shot, square(4.5, 8.5, 0.0), unlit(Color::RED)));
    assert_eq!((covered(&picture), at(&picture, 4, 8), at(&picture, 7, 5)), (16, RED, RED));
}

#[test]
fn the_nearer_surface_shows_in_either_order() {
    for depths in [[1.0, 2.0], [2.0, 1.0]] {
        let picture = picture(|shot| {
            add(shot, square(0.0, 64.0, depths[0]), unlit(Color::RED));
            add(shot, square(0.0, 64.0, depths[1]), unlit(Color::BLUE));
        });
        assert_eq!(picture, [if depths[0] > depths[1] { RED } else { BLUE }; SIDE * SIDE]);
    }
}

#[test]
fn backs_are_culled_unless_mirrored_or_double_sided() {
    let flip = Affine3::from_translation(Vec3::X * 8.0) * Affine3::from_scale(vec3(-1.0, 1.0, 1.0));
    for (mirrored, double_sided, expected) in
        [(false, false, 0), (true, false, 64), (false, true, 64)]
    {
        let mut surface = unlit(Color::RED);
        surface.double_sided = double_sided;
        let picture =
            picture(|shot| place(shot, square(0.0, 8.0, 0.0), surface, flip).mirrored = mirrored);
        assert_eq!(covered(&picture), expected);
    }
}

#[test]
fn the_near_and_far_planes_cut_a_floor() {
    let picture = picture(|shot| {
        let floor = stand(shot);
        shot.projection = Projection::Perspective { fov: 90_f32.to_radians(), near: 2.0, far: 8.0 };
        place(shot, square(-100.0, 100.0, 0.0), unlit(Color::RED), floor);
    });
    // What is `d` away is `32 / d` rows under the horizon.
    assert!((0..SIDE).all(|y| (at(&picture, 9, y) == RED) == (16..28).contains(&y)));
    assert_eq!(covered(&picture), 12 * SIDE);
}

/// A ball of radius 1, whose triangles share their corners.
pub fn ball(rings: u32) -> MeshData {
    let (mut data, sides) = (MeshData::default(), rings * 2);
    for (ring, side) in (0..=rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let turns = vec2(side as f32 / sides as f32, ring as f32 / rings as f32);
        let (around, down) = (turns * vec2(2.0, 1.0) * std::f32::consts::PI).into();
        let radius = if ring % rings == 0 { 0.0 } else { down.sin() };
        data.positions.push(vec3(radius * around.sin(), down.cos(), radius * around.cos()));
        data.uvs[0].push(turns);
        let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
        if ring < rings {
            data.indices.extend([a, a + sides, b + sides, a, b + sides, b]);
        }
    }
    data.normals.clone_from(&data.positions);
    data
}

#[test]
fn from_inside_a_closed_mesh_every_pixel_is_drawn_exactly_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rings in [2, 3, 5, 8, 20, 60] {
        let picture = picture(|shot| {
            stand(shot);
            let turn = Quat::from_scaled_axis(vec3(rng.f32(), rng.f32(), rng.f32()) * 6.0);
            let transform =
                Affine3::from_scale_rotation_translation(vec3(3.0, 4.0, 9.0), turn, Vec3::ZERO);
            let mut surface = unlit(Color::RED.with_alpha(0.5));
            surface.double_sided = true;
            place(shot, ball(rings), surface, transform);
        });
        assert_eq!(picture, [Color::RED.with_alpha(0.5).premultiplied(); SIDE * SIDE]);
    }
}

#[test]
fn morphs_come_before_the_skin_and_the_skin_before_the_transform() {
    let expected = picture(|shot| _ = add(shot, square(14.0, 22.0, 0.0), unlit(Color::RED)));
    let posed = picture(|shot| {
        let (mut data, mut morph) = (square(0.0, 4.0, 0.0), Morph::default());
        morph.positions = vec![vec3(4.0, 4.0, 0.0); 4];
        data.morphs = vec![morph.clone(), morph];
        (data.joints, data.weights) = (vec![[0, 9, 0, 0]; 4], vec![[0.5, 0.5, 0.0, 0.0]; 4]);
        shot.joints = vec![Affine3::IDENTITY, Affine3::from_scale(Vec3::splat(3.0))];
        shot.weights = vec![0.5];
        let shift = Affine3::from_translation(vec3(10.0, 10.0, 0.0));
        let batch = place(shot, data, unlit(Color::RED), shift);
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
        let picture = picture(|shot| {
            shot.exposure = 0.0;
            add(shot, data, surface);
        });
        assert_eq!(picture.iter().filter(|&&pixel| pixel == RED).count(), expected);
        assert_eq!((covered(&picture), at(&picture, 2, 2)), (expected, RED));
    }
}

#[test]
fn segments_hide_behind_meshes_unless_they_are_on_top() {
    let picture = picture(|shot| {
        add(shot, square(0.0, 32.0, 3.0), unlit(Color::RED));
        add(shot, square(0.0, 64.0, 0.0), unlit(Color::GREEN));
        for (y, on_top) in [(4.5, false), (8.5, true)] {
            let ends = [vec3(0.0, y, 0.0), vec3(64.0, y, 0.0)];
            shot.segments.push(Segment { ends, color: Color::BLUE, on_top });
        }
    });
    assert_eq!([at(&picture, 9, 4), at(&picture, 40, 4), at(&picture, 9, 8)], [RED, BLUE, BLUE]);
}

#[test]
fn a_segment_that_passes_the_camera_runs_to_the_edge() {
    let picture = picture(|shot| {
        stand(shot);
        let ends = [vec3(0.01, 0.0, 5.0), vec3(0.01, 0.0, -2.0)];
        shot.segments.push(Segment { ends, color: Color::BLUE, on_top: false });
    });
    assert_eq!((covered(&picture), at(&picture, 32, 0), at(&picture, 32, 15)), (16, BLUE, BLUE));
}

#[test]
fn a_shot_is_painted_in_order_with_its_clip_and_opacity() {
    let mut list = DrawList::new(UVec2::splat(SIDE as u32), Color::BLACK);
    list.fill(Rect::new(0.0, 0.0, 32.0, 64.0), Color::BLUE);
    let mut style = Style::default();
    style.clip = Some(Region::new(0, 0, 51, 64));
    let shot = add_flat_shot(&mut list, style);
    (shot.viewport.x, shot.opacity, shot.background) = (9, 0.6, Some(Color::RED));
    list.fill(Rect::new(20.0, 0.0, 1.0, 64.0), Color::WHITE);
    let picture = draw(&list);
    let [over_blue, over_black] = [[153, 0, 102, 255], [153, 0, 0, 255]];
    assert_eq!(
        [8, 9, 20, 50, 51].map(|x| at(&picture, x, 5)),
        [BLUE, over_blue, [255; 4], over_black, [0, 0, 0, 255]]
    );
}

#[test]
fn a_batch_with_a_range_that_is_not_in_the_shot_is_left_out() {
    let faults: [fn(&mut MeshBatch); 5] = [
        |batch| batch.surface = 1,
        |batch| batch.instances = 0..2,
        |batch| batch.casters = 3..4,
        |batch| batch.joints = 0..1,
        |batch| batch.weights = 0..1,
    ];
    for fault in faults {
        let picture = picture(|shot| fault(add(shot, square(0.0, 8.0, 0.0), unlit(Color::RED))));
        assert_eq!(covered(&picture), 0);
    }
}

/// A shot of every feature, whose numbers come from `number`, given a sensible one.
fn jumble(seed: u64, mut number: impl FnMut(f32) -> f32) -> DrawList {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut list = DrawList::new(UVec2::new(200, 150), Color::TRANSPARENT);
    let noise = |_, _| Color::from(rng.u32(..).to_be_bytes());
    let image = Image::new(Pixels::from_fn(37, 16, noise));
    let mut spread = fastrand::Rng::with_seed(seed);
    let mut some = |low: f32, high: f32| number(low + spread.f32() * (high - low));
    let shot = list.add_shot(Style::default());
    shot.viewport = Region::new(rng.u32(..20), rng.u32(..20), 190, 140);
    let (near, far) = (some(0.1, 1.0), some(8.0, 30.0));
    shot.projection = match seed % 3 {
        0 => Projection::Orthographic { height: some(4.0, 8.0), near, far },
        _ => Projection::Perspective { fov: some(0.5, 2.0), near, far },
    };
    shot.camera = Affine3::from_translation(vec3(some(-1.0, 1.0), 0.0, 4.0));
    (shot.background, shot.exposure) = (shot.background.filter(|_| rng.bool()), some(0.5, 2.0));
    shot.sky = Sky::new(Vec3::splat(some(0.0, 1.0)), Vec3::ONE, Vec3::X);
    shot.sky.panorama = rng.bool().then(|| image.clone());
    shot.fog = Some(Fog::new(Vec3::splat(some(0.0, 1.0)), some(2.0, 4.0), some(5.0, 20.0)));
    shot.tone_map = [ToneMap::Clip, ToneMap::Neutral, ToneMap::Filmic][rng.usize(..3)];
    let spot = LampKind::Spot { inner: some(0.0, 0.5), outer: some(0.5, 1.0) };
    for kind in [LampKind::Sun { shadows: some(5.0, 20.0) }, LampKind::Point, spot] {
        let mut lamp = Lamp::new(kind, Vec3::splat(some(0.0, 5.0)));
        (lamp.position, lamp.range) = (vec3(some(-2.0, 2.0), 2.0, 1.0), some(2.0, 6.0));
        lamp.direction = vec3(some(0.0, 0.1), -0.8, -0.6);
        shot.lamps.push(lamp);
    }
    (shot.joints, shot.weights) =
        (vec![Affine3::from_scale(Vec3::splat(some(0.5, 2.0)))], vec![some(0.0, 1.0)]);
    for index in 0..16 {
        let mut surface = Surface::default();
        surface.color = [some(0.0, 1.0), some(0.0, 1.0), 1.0, some(0.5, 1.0)];
        (surface.metallic, surface.emissive.x) = (some(0.0, 1.0), some(0.0, 0.2));
        surface.alpha =
            [Alpha::Opaque, Alpha::Mask(some(0.1, 0.6)), Alpha::Blend, Alpha::Add][index / 4];
        surface.double_sided = rng.bool();
        for map in [&mut surface.color_map, &mut surface.emissive_map, &mut surface.occlusion_map] {
            let mut texture = Texture::new(image.clone());
            texture.transform.matrix2 *= some(0.1, 9.0);
            texture.sampler.wrap[0] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp][rng.usize(..3)];
            *map = rng.bool().then_some(texture);
        }
        let (mut data, mut morph) = (ball(rng.u32(2..24)), Morph::default());
        let count = data.positions.len();
        data.topology =
            [Topology::Lines, Topology::Points].get(rng.usize(..9)).copied().unwrap_or_default();
        data.normals.truncate(if rng.bool() { count } else { 0 });
        data.colors = vec![[some(0.5, 1.0); 4]; if rng.bool() { count } else { 0 }];
        (data.joints, data.weights) = (vec![[0; 4]; count], vec![[0.25; 4]; count]);
        morph.positions = vec![Vec3::X; count];
        data.morphs.push(morph);
        let position = vec3(some(-3.0, 3.0), some(-2.0, 2.0), some(-3.0, 4.0));
        let scale = Affine3::from_scale(vec3(some(0.2, 2.0), some(0.2, 2.0), 1.0));
        let batch = place(shot, data, surface, Affine3::from_translation(position) * scale);
        (batch.joints, batch.weights) = (0..rng.usize(..2), 0..rng.usize(..2));
        shot.segments.push(Segment {
            ends: [position, Vec3::ZERO],
            color: Color::RED,
            on_top: rng.bool(),
        });
    }
    list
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
fn every_simd_level_and_number_of_threads_draws_the_same_shot() {
    for seed in 0..12 {
        assert!(covered(&assert_same_everywhere(&jumble(seed, |number| number))) > 5000);
    }
}

#[test]
fn wild_numbers_give_the_same_picture_everywhere_too() {
    const WILD: [f32; 9] =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e12, -1e12, 1e-30, 0.0, -1.0];
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..60 {
        let wild = |number| *WILD.get(rng.usize(..WILD.len() * 12)).unwrap_or(&number);
        assert_same_everywhere(&jumble(seed, wild));
    }
}
