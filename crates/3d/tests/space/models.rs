//! Models as nodes, and their clips.

use super::{assert_near, flat_camera, world};
use crate::stage::{Stage, game, ink, stage};
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{AnimationEnded, MemoryFiles};
use std::cell::Cell;
use std::rc::Rc;

/// A hand on an arm. In a second, `reach` takes the arm 4 along x, and `lift` 2 up. `extra` is one more node.
fn rig(hand: f32, extra: &str) -> String {
    let clip = |name, output| {
        let channel = r#"{"sampler": 0, "target": {"node": 0, "path": "translation"}}"#;
        format!(
            r#"{{"name": "{name}", "channels": [{channel}], "samplers": [{{"input": 0, "output": {output}}}]}}"#
        )
    };
    let accessor = |start: u32, count, kind| {
        format!(
            r#"{{"bufferView": 0, "byteOffset": {}, "count": {count}, "type": "{kind}", "componentType": 5126}}"#,
            start * 4
        )
    };
    let accessors = [
        accessor(0, 2, "SCALAR"),
        accessor(2, 2, "VEC3"),
        accessor(8, 2, "VEC3"),
        accessor(2, 4, "VEC3"),
    ];
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "rig.bin", "byteLength": 56}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 56}}], "accessors": [{}], "animations": [{}, {}],
        "materials": [{{"name": "skin", "extensions": {{"KHR_materials_unlit": {{}}}}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 3}}, "mode": 2, "material": 0}}]}}],
        "cameras": [{{"type": "perspective", "perspective": {{"yfov": 1, "znear": 1}}}}],
        "scenes": [{{"nodes": [0]}}, {{"name": "other", "nodes": [2]}}],
        "nodes": [{{"name": "arm", "children": [1]}}, {{"name": "hand", "mesh": 0, "translation": [0, 0, {hand}]}},
            {{"name": "{extra}", "camera": 0}}]}}"#,
        accessors.join(", "),
        clip("reach", 1),
        clip("lift", 2),
    )
}

fn files() -> MemoryFiles {
    let numbers = [0_f32, 1., 0., 0., 0., 4., 0., 0., 0., 0., 0., 0., 2., 0.];
    MemoryFiles::default()
        .with("rig.gltf", rig(1.0, "eye"))
        .with("rig.bin", numbers.map(f32::to_le_bytes).concat())
}

/// The model under `root`, with a sword in its hand.
fn armed(animation: Animation3) -> Stage {
    stage(move |cx| {
        flat_camera(cx);
        let root = spawner(cx).spawn(cx, Node::new("root"), animation.clone()).unwrap();
        let hand = cx.scene.model_node(root, "hand").unwrap();
        cx.scene.spawn(Node::new("sword").child_of(hand), Transform3::at(0.0, 0.0, 0.5));
        cx.scene.set_model_material(root, "skin", Material3::new(Color::RED).unlit()).unwrap();
    })
}

fn spawner(cx: &mut Context) -> ModelSpawner {
    let files = cx.resources.get::<Handle<Model>>();
    ModelSpawner::new(files.unwrap().clone())
}

fn start(files: MemoryFiles, screen: Stage) -> Harness {
    let game = game(100, 100).assets(files).hot_reload(true).setup(|services| {
        services.resources.insert(services.assets.load::<Model>("rig.gltf"));
        Ok(())
    });
    game.test(screen)
}

#[test]
fn a_clip_moves_what_is_attached_and_loops_or_ends() {
    let mut game = start(files(), armed(Animation3::new("reach")));
    assert_near(world(game.step(25), "sword").position, vec3(1.0, 0.0, 1.5));
    assert_near(world(game.step(125), "sword").position, vec3(2.0, 0.0, 1.5));
    assert!(ink(&game.picture()).x.abs_diff(70) <= 1);

    let ends = Rc::new(Cell::new(0));
    let count = ends.clone();
    let screen = armed(Animation3::new("reach").once().speed(2.0)).updating(move |cx| {
        count.set(
            count.get()
                + cx.events.read::<AnimationEnded>().filter(|it| it.clip() == "reach").count(),
        );
    });
    assert_near(world(start(files(), screen).step(150), "arm").position, Vec3::X * 4.0);
    assert_eq!(ends.get(), 1);
}

#[test]
fn a_copy_is_measured_as_it_is_posed() {
    let screen = armed(Animation3::new("reach")).updating(|cx| {
        let bounds = cx.scene.model_bounds(cx.scene.find("root").unwrap()).unwrap();
        assert_near(bounds.max, vec3(4.0 + 4.0 * cx.time.elapsed(), 2.0, 1.0));
    });
    start(files(), screen).step(50);
}

#[test]
fn a_mesh_with_joints_and_no_skin_does_not_take_its_parents() {
    // Every vertex is at the origin, and hangs on the first joint.
    let text = r#"{"asset": {"version": "2.0"}, "skins": [{"joints": [2]}],
        "accessors": [{"count": 3, "type": "VEC3", "componentType": 5126},
            {"count": 3, "type": "VEC4", "componentType": 5121}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1}}]}],
        "nodes": [{"name": "body", "mesh": 0, "skin": 0, "children": [1]},
            {"name": "badge", "mesh": 0, "translation": [0, 0, 3]},
            {"name": "bone", "translation": [2, 0, 0]}]}"#;
    let screen = stage(|cx| {
        spawner(cx).spawn(cx, Node::new("root"), ()).unwrap();
    });
    let screen = screen.updating(|cx| {
        let bounds = cx.scene.model_bounds(cx.scene.find("root").unwrap()).unwrap();
        assert_near(bounds.max, vec3(2.0, 0.0, 3.0));
    });
    start(MemoryFiles::default().with("rig.gltf", text.to_owned()), screen).step(2);
}

#[test]
fn one_clip_fades_into_the_next() {
    let screen = armed(Animation3::new("reach").once().fade(1.0)).updating(|cx| {
        if cx.time.screen_tick >= 100 {
            cx.scene.query::<&mut Animation3>().for_each(|it| _ = it.play_once("lift"));
        }
    });
    let mut game = start(files(), screen);
    assert_near(world(game.step(150), "arm").position, vec3(2.0, 0.49, 0.0));
    assert_near(world(game.step(60), "arm").position, vec3(0.0, 2.0, 0.0));
}

#[test]
fn a_reload_moves_the_files_nodes_and_keeps_the_games_changes() {
    let files = files();
    let mut game = start(files.clone(), armed(Animation3::new("reach").speed(0.0)));
    files.set("rig.gltf", rig(3.0, "eye"));
    assert_near(world(game.step(2), "sword").position, Vec3::Z * 3.5);
    files.set("rig.gltf", "{");
    assert_near(world(game.step(2), "sword").position, Vec3::Z * 3.5);
    assert!(game.picture().rgba().contains(&[255, 0, 0, 255]));
}

#[test]
fn a_scene_and_a_camera_are_chosen_by_name_and_a_wrong_name_lists_the_right_ones() {
    let screen = stage(|cx| {
        let errors = [
            spawner(cx).scene("othr").spawn(cx, Node::new("a"), ()),
            spawner(cx).camera(0).spawn(cx, Node::new("b"), ()),
            spawner(cx).spawn(cx, Node::new("c"), Animation3::new("dance")),
        ];
        let errors = errors.map(|it| it.unwrap_err().to_string());
        assert!(
            errors[0].contains("no scene `othr`") && errors[0].contains("`other`"),
            "{errors:?}"
        );
        assert!(
            errors[1].contains("no camera 0") && errors[2].contains("it has `reach`, `lift`"),
            "{errors:?}"
        );
        spawner(cx).scene("other").camera("eye").spawn(cx, Node::new("root"), ()).unwrap();
    });
    let game = start(files(), screen);
    let scene = game.scene::<Stage>();
    assert!(scene.len() == 2 && scene.has::<Camera3>(scene.find_path("root/eye").unwrap()));
}

#[test]
fn custom_properties_are_on_their_nodes_and_follow_the_file() {
    let text = |grip: &str| {
        let text = rig(1.0, "eye").replace(
            r#""name": "hand""#,
            &format!(r#""name": "hand", "extras": {{"grip": {grip}}}"#),
        );
        text.replace(r#"{"nodes": [0]}"#, r#"{"nodes": [0], "extras": {"gravity": 3.5}}"#)
    };
    let files = files().with("rig.gltf", text("7"));
    let mut game = start(files.clone(), armed(Animation3::new("reach")));
    let object = |game: &mut Harness, tag: &str| {
        let scene = game.step(2).scene::<Stage>();
        scene.get::<ModelObject>(scene.find(tag).unwrap()).cloned()
    };
    assert_eq!(object(&mut game, "arm"), None);
    assert_eq!(object(&mut game, "root").unwrap().get::<f32>("gravity").unwrap(), 3.5);
    assert_eq!(object(&mut game, "hand").unwrap().get::<u8>("grip").unwrap(), 7);
    files.set("rig.gltf", text("\"firm\"").as_bytes());
    let error = object(&mut game, "hand").unwrap().get::<f32>("grip").unwrap_err().to_string();
    assert_eq!(error, "rig.gltf: `grip` of the node `hand` is \"firm\", but must be a number");
}

#[test]
fn a_clip_that_has_ended_plays_back_when_its_speed_is_turned_round() {
    let mut game = start(files(), armed(Animation3::new("reach").once()));
    // Each is the speed, the ticks that it is held for, where the arm ends, and whether the clip has.
    let stages = [
        (1.0, 150, 4.0, true),
        (0.0, 9, 4.0, true),
        (-1.0, 25, 3.0, false),
        (-1.0, 99, 0.0, true),
        (2.0, 25, 2.0, false),
    ];
    for (speed, ticks, x, is_finished) in stages {
        game.in_screen(|_: &mut Stage, cx| {
            cx.scene.query::<&mut Animation3>().for_each(|it| it.speed = speed)
        });
        assert_near(world(game.step(ticks), "arm").position, Vec3::X * x);
        let animation = game.scene::<Stage>().read::<&Animation3>().next().unwrap();
        assert_eq!(animation.is_finished(), is_finished);
    }
}
