//! glTF 2.0.

use crate::{parse, survives_damage};
use base64::Engine;
use footlight_draw::Filter;
use footlight_draw::space::{Alpha, LampKind, MeshData, Optics, Topology, Wrap};
use footlight_models::ModelData;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;

/// A file in the making. It starts as one node with a square of two triangles.
pub struct Gltf {
    pub json: Value,
    bin: Vec<u8>,
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Gltf {
    pub fn new() -> Self {
        let primitive = json!({"attributes": {"POSITION": 0}, "indices": 1});
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "sq", "mesh": 0}],
            "meshes": [{"primitives": [primitive]}], "accessors": [], "bufferViews": [],
        });
        let mut file = Self { json, bin: Vec::new() };
        file.add("VEC3", FLOAT, 4, &floats(&[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]));
        file.add("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        file
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len()});
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor.
    pub fn add(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count}),
        )
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the square an attribute, and returns its accessor.
    fn attribute(&mut self, name: &str, kind: &str, component: u32, bytes: &[u8]) -> &mut Value {
        let accessor = self.add(kind, component, 4, bytes);
        self.primitive()["attributes"][name] = accessor.into();
        &mut self.json["accessors"][accessor]
    }

    pub fn animate(&mut self, path: &str, kind: &str, interpolation: &str, values: &[f32]) {
        let width = if kind == "SCALAR" { 1 } else { kind[3..].parse().unwrap() };
        let input = self.add("SCALAR", FLOAT, 2, &floats(&[1.0, 3.0]));
        let output = self.add(kind, FLOAT, values.len() / width, &floats(values));
        self.json["animations"] = json!([{
            "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": path}}],
        }]);
    }

    pub fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bin.len()}]);
        uri.inspect(|&uri| json["buffers"][0]["uri"] = uri.into());
        serde_json::to_string_pretty(&json).unwrap()
    }

    pub fn glb(&self) -> Vec<u8> {
        let text = self.text(None);
        let text = format!("{text:0$}", text.len().next_multiple_of(4));
        let word = |number: usize| (number as u32).to_le_bytes();
        let header =
            [*b"glTF", word(2), word(28 + text.len() + self.bin.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), text.as_bytes(), &word(self.bin.len()), b"BIN\0", &self.bin]
            .concat()
    }

    pub fn model(&self) -> ModelData {
        parse(&[("a.glb", &self.glb())]).unwrap()
    }

    fn mesh(&self) -> MeshData {
        self.model().meshes[0][0].mesh.data().clone()
    }
}

#[test]
fn all_three_packagings_give_one_mesh_however_the_text_is_saved() {
    let file = Gltf::new();
    assert_eq!((file.mesh().indices, file.mesh().normals), (vec![0, 1, 2, 0, 2, 3], vec![]));
    let data = base64::engine::general_purpose::STANDARD.encode(&file.bin);
    let embedded = file.text(Some(&format!("data:application/octet-stream;base64,{data}")));
    let apart = file.text(Some("caf%C3%A9%20data.bin"));
    for text in [format!("\u{feff}{apart}"), apart.replace('\n', "\r\n"), apart, embedded] {
        let model =
            parse(&[("m/A.GLTF", text.as_bytes()), ("m/café data.bin", &file.bin)]).unwrap();
        assert_eq!(*model.meshes[0][0].mesh.data(), file.mesh());
    }
}

#[test]
fn accessors_can_be_quantised_interleaved_and_sparse() {
    let mut file = Gltf::new();
    let shorts = |numbers: &[i16]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    file.attribute(
        "POSITION",
        "VEC3",
        5122,
        &shorts(&[0, 0, 0, 9, -5, 0, 0, 9, 5, 5, 0, 9, 0, 5, 0, 9]),
    );
    file.json["bufferViews"][2]["byteStride"] = 8.into();
    file.attribute("NORMAL", "VEC3", 5120, &[0, 0, 128].repeat(4))["normalized"] = true.into();
    file.attribute("TEXCOORD_1", "VEC2", 5123, &shorts(&[-1, 0].repeat(4)))["normalized"] =
        true.into();
    file.attribute("COLOR_0", "VEC3", 5121, &[255, 0, 51].repeat(4))["normalized"] = true.into();
    let (indices, values) = (file.view(&[2]), file.view(&floats(&[0.5, 0.25])));
    let sparse = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    *file.attribute("TEXCOORD_0", "VEC2", FLOAT, &[]) =
        json!({"type": "VEC2", "componentType": FLOAT, "count": 4, "sparse": sparse});

    let mesh = file.mesh();
    assert_eq!(mesh.positions[1..3], [vec3(-5.0, 0.0, 0.0), vec3(5.0, 5.0, 0.0)]);
    assert_eq!(
        (mesh.normals[3], mesh.uvs[1][3], mesh.colors[3]),
        (-Vec3::Z, Vec2::X, [1.0, 0.0, 0.2, 1.0])
    );
    assert_eq!(mesh.uvs[0], [Vec2::ZERO, Vec2::ZERO, vec2(0.5, 0.25), Vec2::ZERO]);
}

#[test]
fn every_mode_becomes_points_lines_or_triangles() {
    let expected: [(_, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, (topology, indices)) in expected.into_iter().enumerate() {
        let mut file = Gltf::new();
        *file.primitive() = json!({"attributes": {"POSITION": 0}, "mode": mode});
        assert_eq!(
            (file.mesh().topology, &*file.mesh().indices),
            (topology, indices),
            "mode {mode}"
        );
    }
}

/// It has some of everything.
fn rich() -> Gltf {
    let mut file = Gltf::new();
    let transform = json!({"offset": [0.5, 0], "scale": [2, 2], "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1});
    file.json["materials"] = json!([{
        "name": "neon", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}}},
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }]);
    file.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    file.json["images"] = json!([{"uri": "../skins/a%20b.png"}]);
    file.json["samplers"] =
        json!([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]);
    file.json["cameras"] = json!([{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 1, "zfar": 9}}]);
    let spot = json!({"type": "spot", "intensity": 7, "range": 3, "spot": {"outerConeAngle": 0.5}});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [spot]}});
    file.json["extensionsUsed"] = json!(["KHR_lights_punctual", "KHR_materials_sheen"]);
    let mirror = [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1];
    file.push("nodes", json!({"camera": 0, "matrix": mirror, "children": [2]}));
    file.push("nodes", json!({"extensions": {"KHR_lights_punctual": {"light": 0}}}));
    file.push("scenes", json!({"name": "rig", "nodes": [1]}));
    (file.json["scene"], file.primitive()["material"]) = (0.into(), 0.into());

    file.attribute("JOINTS_0", "VEC4", 5121, &[0, 1, 0, 0].repeat(4));
    file.attribute("WEIGHTS_0", "VEC4", FLOAT, &floats(&[3.0, 1.0, 0.0, 0.0].repeat(4)));
    (file.json["skins"], file.json["nodes"][0]["skin"]) = (json!([{"joints": [1, 2]}]), 0.into());
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.animate("weights", "SCALAR", "LINEAR", &[0.0, 1.0]);
    file
}

#[test]
fn materials_cameras_lights_scenes_and_skins_are_read_with_their_extensions() {
    let model = parse(&[("m/a.glb", &rich().glb())]).unwrap();
    let surface = &model.materials[0].surface;
    assert_eq!((surface.alpha, surface.emissive), (Alpha::Mask(0.25), vec3(4.0, 2.0, 0.0)));
    assert!(surface.unlit && surface.double_sided);
    let map = surface.color_map.as_ref().unwrap();
    assert_eq!((model.pictures[map.image].file(), map.uv_set), (Some("skins/a b.png"), 1));
    assert!(map.transform.transform_point2(Vec2::X).abs_diff_eq(vec2(0.5, -2.0), 1e-5));
    let sampler = map.sampler;
    assert_eq!(
        (sampler.wrap, sampler.magnify, sampler.mipmaps),
        ([Wrap::Clamp, Wrap::Mirror], Filter::Nearest, None)
    );

    let (rig, light) = (&model.nodes[1], model.nodes[2].light.unwrap());
    assert_eq!((rig.position, rig.scale), (vec3(4.0, 5.0, 6.0), vec3(-2.0, 1.0, 1.0)));
    assert_eq!(rig.camera, Some(Optics::Orthographic { height: 4.0, near: 1.0, far: 9.0 }));
    assert_eq!(
        (light.kind, light.intensity, light.range),
        (LampKind::Spot { inner: 0.0, outer: 0.5 }, 7.0, 3.0)
    );
    assert_eq!(
        (model.nodes_in(0), model.nodes_in(1)),
        (vec![0, 1, 2], vec![1, 2]),
        "joints come along"
    );
    assert_eq!(model.meshes[0][0].mesh.data().weights[0], [0.75, 0.25, 0.0, 0.0]);
    assert_eq!(Vec::from_iter(&model.ignored), ["the extension KHR_materials_sheen"]);
}

#[test]
fn keyframes_step_blend_and_curve() {
    let sample = |path, kind, interpolation, values: &[f32], seconds| {
        let mut file = Gltf::new();
        file.animate(path, kind, interpolation, values);
        let channel = &file.model().clips[0].channels[0];
        let mut value = vec![0.0; channel.width()];
        channel.sample(seconds, &mut value);
        value
    };
    let xs = |xs: &[f32]| Vec::from_iter(xs.iter().flat_map(|&x| [x, 0.0, 0.0]));
    let x =
        |how, values: &[f32], seconds| sample("translation", "VEC3", how, &xs(values), seconds)[0];
    assert_eq!([0.0, 2.9, 3.0].map(|at| x("STEP", &[4.0, 8.0], at)), [4.0, 4.0, 8.0]);
    assert_eq!([0.0, 1.5, 9.0].map(|at| x("LINEAR", &[4.0, 8.0], at)), [4.0, 5.0, 8.0]);
    // Halfway, a Hermite curve is at the mean, plus an eighth of the span times the tangents' difference.
    assert_eq!(x("CUBICSPLINE", &[99.0, 4.0, 3.0, -1.0, 8.0, 99.0], 2.0), 7.0);

    let turns = [Quat::IDENTITY, -Quat::from_rotation_y(2.0)].map(|turn| turn.to_array());
    let turn = Quat::from_slice(&sample("rotation", "VEC4", "LINEAR", turns.as_flattened(), 1.5));
    assert!(turn.angle_between(Quat::from_rotation_y(0.5)) < 1e-3);
}

#[test]
fn a_mask_that_cuts_nothing_keeps_the_colours_under_its_alpha() {
    for (cutoff, is_opaque) in [(0.0, true), (0.25, false)] {
        let mut file = rich();
        file.json["materials"][0]["alphaCutoff"] = json!(cutoff);
        let model = parse(&[("m/a.glb", &file.glb())]).unwrap();
        assert_eq!(model.pictures[0].is_opaque(), is_opaque, "{cutoff}");
    }
}

#[test]
fn a_data_uri_need_not_be_base64() {
    let file = Gltf::new();
    let read = |data: &str| {
        let text = file.text(Some(&format!("data:application/gltf-buffer,{data}")));
        parse(&[("a.gltf", text.as_bytes())])
    };
    let data: String = file.bin.iter().map(|byte| format!("%{byte:02X}")).collect();
    let model = read(&data.replace("%3F", "?")).unwrap();
    assert_eq!(*model.meshes[0][0].mesh.data(), file.mesh());
    assert!(read("%0").unwrap_err().contains("stands for no byte"));
}

#[test]
fn stray_blanks_in_a_uri_are_dropped() {
    let file = Gltf::new();
    let data = base64::engine::general_purpose::STANDARD.encode(&file.bin);
    let (start, end) = data.split_at(8);
    let wrapped = format!(" data:application/gltf-buffer;base64,{start}\r\n{end}\n");
    for uri in [wrapped.as_str(), " a.bin\t"] {
        let text = file.text(Some(uri));
        let model = parse(&[("a.gltf", text.as_bytes()), ("a.bin", &file.bin)]).unwrap();
        assert_eq!(*model.meshes[0][0].mesh.data(), file.mesh());
    }
}

#[test]
fn only_a_minimum_version_over_2_0_is_refused() {
    for (least, is_read) in [("1.0", true), ("2.0", true), ("2.1", false)] {
        let mut file = Gltf::new();
        file.json["asset"] = json!({"version": "2.1", "minVersion": least});
        assert_eq!(parse(&[("a.glb", &file.glb())]).is_ok(), is_read, "{least}");
    }
}

#[test]
fn a_camera_that_cannot_see_is_left_out_with_a_warning() {
    let lenses = [
        ("perspective", json!({"yfov": 0, "znear": 1})),
        ("perspective", json!({"yfov": 1, "znear": 0})),
        ("perspective", json!({"yfov": 1, "znear": 2, "zfar": 2})),
        ("orthographic", json!({"xmag": 1, "ymag": 0, "znear": 0, "zfar": 1})),
        ("orthographic", json!({"xmag": 1, "ymag": 1, "znear": 2, "zfar": 1})),
    ];
    for (kind, lens) in lenses {
        let mut file = Gltf::new();
        file.json["cameras"] = json!([{"type": kind}]);
        file.json["cameras"][0][kind] = lens;
        file.json["nodes"][0]["camera"] = json!(0);
        let model = file.model();
        assert_eq!((model.nodes[0].camera, model.ignored.len()), (None, 1), "{kind}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    type Damage = fn(&mut Gltf);
    let faults: [(Damage, &str); 12] = [
        (|it| it.bin[50] = 4, "meshes[0]: primitives[0]: indices: accessors[1]: element 2 is 4"),
        (|it| it.json["nodes"][0]["mesh"] = 3.into(), "nodes[0]: there is no meshes[3]"),
        (|it| it.json["nodes"][2]["children"] = json!([1]), "the nodes form a cycle"),
        (|it| it.json["nodes"][0]["children"] = json!([2]), "nodes[2] has two parents"),
        (|it| it.json["accessors"][0]["count"] = 5.into(), "run past bufferViews[0]"),
        (|it| it.json["bufferViews"][0]["byteLength"] = 9999.into(), "run past buffers[0]"),
        (
            |it| it.bin[..4].copy_from_slice(&f32::NAN.to_le_bytes()),
            "element 0 is not a finite number",
        ),
        (|it| it.json["skins"][0]["joints"] = json!([1]), "uses joint 1, but skins[0] has 1"),
        (|it| it.json["asset"]["version"] = "1.0".into(), "glTF 1.0 is not supported"),
        (
            |it| it.json["images"][0]["uri"] = "https://example.com/a.png".into(),
            "is not a file's path",
        ),
        (
            |it| it.json["extensionsRequired"] = json!(["KHR_texture_basisu"]),
            "requires KHR_texture_basisu",
        ),
        (
            |it| {
                it.json["accessors"][1] =
                    json!({"type": "SCALAR", "componentType": 5121, "count": 4e9})
            },
            "limit",
        ),
    ];
    for (damage, expected) in faults {
        let mut file = rich();
        damage(&mut file);
        let error = parse(&[("m/a.glb", &file.glb())]).unwrap_err();
        assert!(error.starts_with("m/a.glb") && error.contains(expected), "{error}");
    }
    let file = Gltf::new();
    assert!(parse(&[("a.glb", &file.glb()[..99])]).unwrap_err().contains("cut short"));
    let error = parse(&[("a.gltf", file.text(Some("a.bin")).as_bytes())]).unwrap_err();
    assert!(error.contains("a.gltf") && error.contains("a.bin is missing"), "{error}");
}

#[test]
fn a_damaged_file_is_whole_or_refused() {
    let file = rich();
    survives_damage(&[("m/a.gltf", file.text(Some("a.bin")).as_bytes()), ("m/a.bin", &file.bin)]);
    survives_damage(&[("m/a.glb", &file.glb())]);
}
