//! Where meshes and segments are drawn, a 3D pass's place among 2D drawing, and what a frame costs.

use crate::rig::*;
use crate::staging::*;
use footlight_cpu::CpuRenderer;
use footlight_draw::space::*;
use footlight_draw::{Color, DrawList, Image, Pixels, Rect, Region, Renderer, Style};
use footlight_gpu::{Adapters, GpuRenderer};
use glam::{Affine3, UVec2, Vec3, vec2, vec3};

#[test]
#[ignore = "needs a GPU driver"]
fn the_near_and_far_planes_cut_a_floor() {
    for (far, rows) in [(8.0, 12), (f32::INFINITY, 16)] {
        let picture = agreed(|pass3| {
            let floor = stand(pass3);
            pass3.projection = Optics::Perspective { fov: 90_f32.to_radians(), near: 2.0, far };
            place(pass3, square(-100.0, 100.0, 0.0), unlit(Color::RED), floor);
        });
        assert_eq!(covered(&picture), rows * SIDE);
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn antialiasing_covers_a_part_of_each_pixel_on_an_edge() {
    let picture = picture(|pass3| {
        pass3.antialias = true;
        add(pass3, square(4.5, 12.0, 0.0), unlit(Color::RED));
    });
    assert!(near(at(&picture, 4, 8), [128, 0, 0, 128], 2), "{:?}", at(&picture, 4, 8));
    assert_eq!([at(&picture, 3, 8), at(&picture, 5, 8)], [[0; 4], RED]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn morphs_come_before_the_skin_and_the_skin_before_the_transform() {
    let expected = picture(|pass3| _ = add(pass3, square(14.0, 22.0, 0.0), unlit(Color::RED)));
    let posed = agreed(|pass3| {
        let (mut data, mut morph) = (square(0.0, 4.0, 0.0), Morph::default());
        morph.positions = vec![vec3(4.0, 4.0, 0.0); 4];
        data.morphs = vec![Morph::default(), morph.clone(), morph];
        (data.joints, data.weights) = (vec![[0, 999, 0, 0]; 4], vec![[0.5, 0.5, 0.0, 0.0]; 4]);
        // So many joints take more than one row of their table.
        pass3.joints = vec![Affine3::IDENTITY; 600];
        pass3.joints.push(Affine3::from_scale(Vec3::splat(3.0)));
        pass3.weights = vec![1.0, 0.5];
        let shift = Affine3::from_translation(vec3(10.0, 10.0, 0.0));
        let batch = place(pass3, data, unlit(Color::RED), shift);
        (batch.joints, batch.weights) = (1..601, 0..2);
    });
    assert_eq!((covered(&posed), posed), (64, expected));
}

#[test]
#[ignore = "needs a GPU driver"]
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
        let count = picture.iter().filter(|&&pixel| pixel == RED).count();
        assert!(count.abs_diff(expected) <= expected / 10, "{count} pixels of {topology:?}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn passes3_are_painted_among_quads_with_their_viewports_clips_and_opacity() {
    let mut list = DrawList::new(UVec2::splat(SIDE as u32), Color::BLACK);
    list.fill(Rect::new(0.0, 0.0, 32.0, 64.0), Color::BLUE);
    let pass3 = add_flat_pass3(&mut list, Style::default().clip(Region::new(0, 7, 51, 57)));
    (pass3.viewport.x, pass3.opacity, pass3.background) = (9, 0.6, Some(Color::RED));
    add(pass3, square(20.0, 30.0, 0.0), unlit(Color::GREEN));
    list.fill(Rect::new(20.0, 0.0, 1.0, 64.0), Color::WHITE);
    add(add_flat_pass3(&mut list, Style::default()), square(56.0, 60.0, 0.0), unlit(Color::RED));
    let picture = draw_on_both(&list);
    let [over_blue, over_black] = [[153, 0, 102, 255], [153, 0, 0, 255]];
    assert_eq!(
        [8, 9, 20, 50, 51].map(|x| at(&picture, x, 5)),
        [BLUE, over_blue, [255; 4], over_black, [0, 0, 0, 255]]
    );
    assert_eq!([at(&picture, 38, 20), at(&picture, 57, 57)], [[0, 153, 0, 255], RED]);
}

#[test]
#[ignore = "needs a GPU driver"]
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

/// A [jumble] with hard edges, only triangles and no maps, after `change`. A software driver compiles a
/// shader for each mix of samplers, which would take minutes.
fn simplified(jumble: &DrawList, change: impl FnOnce(&mut Pass3)) -> DrawList {
    let mut list = DrawList::new(jumble.size(), Color::TRANSPARENT);
    let pass3 = list.add_pass3(Style::default());
    pass3.clone_from(&jumble.passes3()[0]);
    pass3.antialias = false;
    pass3.batches.retain(|batch| batch.mesh.data().topology == Topology::Triangles);
    for surface in &mut pass3.surfaces {
        (surface.color_map, surface.emissive_map, surface.occlusion_map) = (None, None, None);
    }
    change(pass3);
    list
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_cpu_draws_the_same_outlines_and_base_colours() {
    for seed in 0..12 {
        let list = simplified(&jumble(seed, |number| number), |pass3| {
            (pass3.background, pass3.sky.panorama) = (Some(Color::TRANSPARENT), None);
            pass3.surfaces.iter_mut().for_each(|surface| surface.unlit = true);
            pass3.segments.clear();
            pass3.lamps.clear();
        });
        let (gpu, cpu) = (draw(&list), capture(&mut CpuRenderer::new(), &list));
        let strays = gpu.iter().zip(&cpu).filter(|(a, b)| !near(**a, **b, 6)).count();
        assert!(covered(&gpu) > 2000 && strays < 100, "{strays} pixels differ for seed {seed}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn wild_numbers_cause_no_error_and_spoil_no_later_frame() {
    let show = |jumble| draw(&simplified(&jumble, |pass3| pass3.sky.panorama = None));
    let before = show(jumble(1, |number| number));
    for seed in 0..8 {
        show(wild_jumble(seed));
    }
    assert!(show(jumble(1, |number| number)) == before);
}

#[test]
#[ignore = "needs a GPU driver"]
fn fifty_thousand_instances_take_a_call_for_each_surface_and_one_for_each_cascade() {
    let list = flat(|pass3| {
        let mesh = Mesh::new(square(0.0, 1.0, 0.0)).unwrap();
        pass3.instances.extend((0..50_000).map(|index| {
            let at = vec3((index % 1000) as f32, (index / 1000) as f32, 0.0);
            Instance::new(Affine3::from_translation(at), Color::RED)
        }));
        for index in 0..10 {
            pass3.surfaces.push(unlit(Color::WHITE));
            pass3.batches.push(MeshBatch::new(
                mesh.clone(),
                index,
                index * 5000..index * 5000 + 5000,
            ));
        }
        pass3.lamps.push(Lamp::new(LampKind::Sun { shadows: 10.0 }, Vec3::ONE));
    });
    let (picture, stats) = with_gpu(|gpu| (capture(gpu, &list), gpu.render(&list).unwrap()));
    assert_eq!(picture.iter().filter(|&&pixel| pixel == RED).count(), 50 * SIDE);
    // The last paints the 3D pass over its target.
    assert_eq!(stats.draw_calls, 10 + 3 + 1);
}

#[test]
#[ignore = "needs a GPU driver"]
fn meshes_and_maps_leave_with_their_last_user() {
    let mut gpu = GpuRenderer::new(Adapters::Any, None).unwrap();
    let texture = Texture::new(Image::new(Pixels::new(4, 4, Color::RED)));
    let held = gpu.render(&flat(|pass3| _ = add(pass3, whole(), textured(texture)))).unwrap();
    let freed = gpu.render(&blank()).unwrap();
    assert_eq!([held.meshes, held.images, freed.meshes, freed.images], [1, 2, 0, 1]);
}
