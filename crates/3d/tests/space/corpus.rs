//! Khronos's test models show their pass marks.

use super::{assert_near, world};
use crate::stage::{Stage, corpus, game, stage};
use footlight::Pixels;
use footlight::platform::AssetFolder;
use footlight::prelude::*;
use footlight::testing::Harness;

/// A model, evenly lit, and seen squarely from the front in a picture of 600 by 600.
fn show(name: &str, renderer: &str, animation: Option<Animation3>) -> Harness {
    let folder = AssetFolder::new(corpus().join("gltf/khronos").join(name).join("glTF-Binary"));
    let model = Handle::<Model>::load_from(folder, &format!("{name}.glb")).unwrap();
    let bounds = model.get().unwrap().bounds();
    let screen = stage(move |cx| {
        let root = ModelSpawner::new(model.clone()).spawn(cx, Node::new("root"), ()).unwrap();
        animation.iter().for_each(|animation| cx.scene.insert(root, animation.clone()));
        let light = Environment::studio()
            .sky(Color::WHITE, Color::WHITE, Color::WHITE)
            .background(Color::WHITE);
        let camera = Camera3::orthographic(bounds.size().max_element());
        cx.scene.spawn(
            Node::new("camera"),
            (Transform3::new(bounds.center() + Vec3::Z * 20.0), camera, light),
        );
    });
    game(600, 600).args(["--renderer", renderer]).test(screen)
}

/// The pixels that are green ticks or arrows, and those that are red crosses.
fn marks(picture: &Pixels) -> [usize; 2] {
    let is_mostly = |texel: &[u8; 4], own: usize| {
        texel[own] > 120 && texel[1 - own] < texel[own] / 3 && texel[2] < texel[own] / 3
    };
    [1, 0].map(|channel| picture.rgba().iter().filter(|texel| is_mostly(texel, channel)).count())
}

fn pass_marks_show_on(renderer: &str) {
    for (name, least) in [("NegativeScaleTest", 1500), ("AlphaBlendModeTest", 40)] {
        let [ticks, crosses] = marks(&show(name, renderer, None).picture());
        assert!(ticks > least && crosses == 0, "{name}: {ticks} green and {crosses} red pixels");
    }
    // Each panel has a chequered outer corner, and hardly a mark in its inner one.
    let picture = show("TextureCoordinateTest", renderer, None).picture();
    for corner in [uvec2(0, 0), uvec2(599, 0), uvec2(0, 599), uvec2(599, 599)] {
        let dark = |from: u32| {
            let points = (from..from + 70).flat_map(|x| (from..from + 70).map(move |y| (x, y)));
            let colors =
                points.filter_map(|(x, y)| picture.get(corner.x.abs_diff(x), corner.y.abs_diff(y)));
            colors.filter(|color| color.r.max(color.g).max(color.b) < 70).count()
        };
        assert!(dark(0) > 700 && dark(175) < 200, "{corner}: {} and {}", dark(0), dark(175));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_pass_marks_show_on_the_cpu() {
    pass_marks_show_on("cpu");
}

#[test]
#[ignore = "needs the corpus and a GPU driver"]
fn the_pass_marks_show_on_a_gpu() {
    pass_marks_show_on("gpu");
}

#[test]
#[ignore = "needs the corpus"]
fn each_arrow_of_the_orientation_test_points_at_its_target() {
    let game = show("OrientationTest", "cpu", None);
    let scene = game.scene::<Stage>();
    let points = |name: &str| {
        let solid = scene.get::<Solid>(scene.find(name).unwrap()).unwrap();
        Vec::from_iter(
            solid.mesh.data().positions.iter().map(|&point| world(&game, name).to_world(point)),
        )
    };
    for side in ["X1", "X2", "Y1", "Y2", "Z1", "Z2"] {
        let (arrow, target) = (points(&format!("Arrow{side}")), points(&format!("Target{side}")));
        let gaps = arrow.iter().flat_map(|a| target.iter().map(|b| a.distance(*b)));
        assert!(gaps.fold(f32::MAX, f32::min) < 0.15, "{side}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_interpolation_tests_columns_step_blend_and_ease() {
    // This is a quarter of the way from the first keyframe to the second, where the scale is a half.
    let mut animation = Animation3::new("").speed(0.0);
    animation.seek(3.25 / 24.0);
    let game = show("InterpolationTest", "cpu", Some(animation));
    let cubes = game.scene::<Stage>().read::<&Transform3>().with::<Solid>();
    let mut lowest = Vec::from_iter(cubes.filter(|it| it.position.y.abs() < 0.5));
    lowest.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    let scales = Vec::from_iter(lowest.iter().map(|it| it.scale.x));
    assert_near(Vec3::from_slice(&scales), vec3(0.875, 1.0, 0.921875));
}
