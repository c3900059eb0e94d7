//! Instances, specular-glossiness materials, WebP textures and extras.

use crate::gltf::{FLOAT, Gltf, floats};
use crate::{Folder, parse, survives_damage};
use footlight_draw::{Color, Pixels};
use footlight_formats::tiled::Properties;
use footlight_formats::{features, png};
use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

/// Two instances, whose morph is animated.
fn instanced() -> Gltf {
    let mut file = Gltf::new();
    let moves = file.add("VEC3", FLOAT, 2, &floats(&[-3., 0., 0., 3., 1., 0.]));
    let turns = file.add("VEC4", 5120, 2, &[0, 0, 0, 127, 0, 127, 0, 0]);
    file.json["accessors"][turns]["normalized"] = true.into();
    let attributes = json!({"TRANSLATION": moves, "ROTATION": turns, "SCALE": moves});
    file.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    file.json["nodes"][0]["extras"] = json!({"wood": [1, {"age": 2.5}]});
    file.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.animate("weights", "SCALAR", "LINEAR", &[0.0, 1.0]);
    file
}

#[test]
fn each_instance_is_a_child_with_the_mesh_and_its_morphs() {
    let model = instanced().model();
    assert_eq!((model.nodes[0].mesh, &model.nodes[0].children[..]), (None, &[1, 2][..]));
    let last = &model.nodes[2];
    assert_eq!((last.mesh, last.parent, last.weights.len()), (Some(0), Some(0), 1));
    assert_eq!((last.position, last.scale), (vec3(3.0, 1.0, 0.0), vec3(3.0, 1.0, 0.0)));
    assert_eq!(last.rotation, Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    assert_eq!(Vec::from_iter(model.clips[0].channels.iter().map(|it| it.node)), [1, 2]);
}

#[test]
fn too_many_instances_are_refused_and_damage_never_panics() {
    let mut file = instanced();
    survives_damage(&[("a.glb", &file.glb())]);
    file.json["accessors"][3] =
        json!({"type": "VEC4", "componentType": FLOAT, "count": 4_000_000_000_u32});
    let error = parse(&[("a.glb", &file.glb())]).unwrap_err();
    assert!(
        error.starts_with("a.glb: nodes[0]: with this, the model is over its limit"),
        "{error}"
    );
}

fn glossy(material: Value) -> Gltf {
    let mut file = Gltf::new();
    file.json["materials"] =
        json!([{"extensions": {"KHR_materials_pbrSpecularGlossiness": material}}]);
    file.json["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    file.json["textures"] = json!([{"source": 0}, {"source": 1}]);
    file.json["images"] = json!([{"uri": "paint.png"}, {"uri": "shine.png"}]);
    file
}

#[test]
fn specular_glossiness_factors_become_paint_or_metal() {
    for (diffuse, specular, color, metallic) in [
        ([0.5, 0.1, 0.0], [0.04; 3], [0.5, 0.1, 0.0], 0.0),
        ([0.0; 3], [1.0, 0.77, 0.34], [1.0, 0.77, 0.34], 1.0),
    ] {
        let [r, g, b] = diffuse;
        let factors = json!({"diffuseFactor": [r, g, b, 0.5], "specularFactor": specular, "glossinessFactor": 0.75});
        let surface = glossy(factors).model().materials.remove(0).surface;
        assert!(Vec3::from_slice(&surface.color).abs_diff_eq(color.into(), 0.01), "{surface:?}");
        assert!((surface.metallic - metallic).abs() < 0.01, "{surface:?}");
        assert_eq!((surface.roughness, surface.color[3]), (0.25, 0.5));
    }
}

#[test]
fn specular_glossiness_maps_are_converted_texel_by_texel() {
    let image = |texels: [Color; 2]| {
        png::encode("", &Pixels::from_fn(2, 1, |x, _| texels[x as usize])).unwrap()
    };
    let paint = image([Color::rgb(200, 90, 0), Color::BLACK]);
    let shine = image([Color::rgba(56, 56, 56, 55), Color::rgba(250, 220, 150, 255)]);
    let mut maps =
        json!({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}});
    let model = glossy(maps.clone()).model();
    let surface = &model.materials[0].surface;
    let [color, metal_rough] = [&surface.color_map, &surface.metallic_roughness_map].map(|map| {
        let files = &mut Folder(&[("paint.png", &paint), ("shine.png", &shine)]);
        model.pictures[map.as_ref().unwrap().image].decode(files).unwrap().into_rgba()
    });
    assert_eq!(color, [[200, 90, 0, 255], [250, 220, 150, 255]]);
    assert_eq!(metal_rough, [[255, 200, 0, 255], [255, 0, 255, 255]]);

    maps["diffuseTexture"]["texCoord"] = 1.into();
    let model = glossy(maps).model();
    let own = model.materials[0].surface.color_map.as_ref().unwrap();
    assert_eq!((model.pictures[own.image].file(), own.uv_set), (Some("paint.png"), 1));
}

#[test]
fn a_webp_texture_is_used_if_it_can_be_and_needed_if_it_is_the_only_one() {
    let mut file = glossy(json!({"diffuseTexture": {"index": 0}}));
    file.json["images"][1]["uri"] = "paint.webp".into();
    file.json["textures"][0]["extensions"] = json!({"EXT_texture_webp": {"source": 1}});
    let (model, shown) =
        (file.model(), if features::HAS_WEBP { "paint.webp" } else { "paint.png" });
    assert_eq!((model.pictures[0].file(), model.needs.len()), (Some(shown), 0));
    file.json["textures"][0]["source"] = Value::Null;
    match parse(&[("a.glb", &file.glb())]) {
        Ok(model) => assert!(features::HAS_WEBP && model.needs.contains("webp")),
        Err(error) => {
            assert!(!features::HAS_WEBP && error.contains("the feature `webp`"), "{error}")
        }
    }
}

#[test]
fn extras_are_properties_and_a_nodes_lie_over_its_meshs() {
    let mut file = glossy(json!({}));
    file.json["meshes"][0]["extras"] = json!({"health": 1, "targetNames": ["smile"]});
    file.json["nodes"][0]["extras"] = json!({"health": 30, "goal": [1, 2, 3.5], "glow": [1, 0, 0.216], "loot": {"gold": true}, "no": null});
    file.json["materials"][0]["extras"] = "slippery".into();
    let model = file.model();
    let node = &model.nodes[0].properties;
    assert_eq!((node.get("health"), node.get("goal")), (Ok(30), Ok(vec3(1.0, 2.0, 3.5))));
    assert_eq!((node.get("glow"), node.get("no")), (Ok(Color::rgb(255, 0, 128)), Ok(None::<u8>)));
    assert_eq!(node.get("targetNames"), Ok(vec!["smile".to_owned()]));
    assert_eq!(node.get::<Properties>("loot").unwrap().get("gold"), Ok(true));
    assert_eq!(model.materials[0].properties.get("extras"), Ok("slippery".to_owned()));
}
