//! OBJ and MTL.

use crate::{parse, survives_damage};
use footlight_draw::space::Alpha;
use glam::{Vec3, vec2};

const OBJ: &str = "# A sign
mtllib Café paint.mtl
o sign
v 0 0 0
v 2 0 0
v 2 2 0
v 1 0.5 0
v 0 2 0
vt 0.25 0.25
usemtl glass
f 1/1 2/1 3/1 \\
  4/1 5/1
g post
usemtl wood
s 1
f -5 -4 -3
l 1 2 3
";
const MTL: &str =
    "newmtl glass\nKd 1 0 0\nd 0.5\nnewmtl wood\nmap_Kd -s 2 2 1 .\\maps\\old oak.png\n";

#[test]
fn objects_groups_and_materials_are_read_however_the_text_is_saved() {
    let savings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").replace("v ", "v\t").trim_end().into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in savings {
        let model = parse(&[("m/A.OBJ", &save(OBJ)), ("m/Café paint.mtl", &save(MTL))]).unwrap();
        let nodes = Vec::from_iter(model.nodes.iter().map(|node| (&*node.name, node.parent)));
        assert_eq!(nodes, [("sign", None), ("post", Some(0))]);

        let sign = model.meshes[0][0].mesh.data();
        let areas = sign.indices.as_chunks::<3>().0.iter().map(|corners| {
            let [a, b, c] = corners.map(|at| sign.positions[at as usize]);
            (b - a).cross(c - a).z / 2.0
        });
        assert!(
            areas.clone().all(|area| area > 0.0) && areas.sum::<f32>() == 2.5,
            "the notch stays open"
        );
        assert_eq!(sign.uvs[0][0], vec2(0.25, 0.75));
        assert_eq!(model.meshes[1][0].mesh.data().normals, [Vec3::Z; 3]);
        assert_eq!(model.meshes[1][1].mesh.data().indices, [0, 1, 1, 2]);

        let glass = &model.materials[0].surface;
        assert_eq!((glass.color, glass.alpha), ([1.0, 0.0, 0.0, 0.5], Alpha::Blend));
        assert_eq!(model.pictures[0].file(), Some("m/maps/old oak.png"));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, expected) in [
        ("v 0 0 0\n\nf 1 1 2\n", "a.obj:3: vertex 2 is out of range"),
        ("v 0 0 0\nf 0 1 1\n", "a.obj:2: there is no vertex 0"),
        ("v 0 0 0\nf 1 1 -2\n", "a.obj:2: vertex -2 is out of range"),
        ("v 0 zero 0\n", "a.obj:1: "),
        ("v 0 0 0\nf 1 1", "a.obj:2: the file is cut short"),
        ("hello\n", "a.obj: this is not an OBJ model"),
    ] {
        let error = parse(&[("a.obj", text.as_bytes())]).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_model_whose_mtl_is_missing_is_white_and_says_so() {
    let model = parse(&[("a.obj", OBJ.as_bytes())]).unwrap();
    assert!(model.materials.iter().all(|material| material.surface.color == [1.0; 4]));
    assert!(matches!(&model.warnings[..], [only] if only.ends_with("Café paint.mtl is missing")));
    assert!(model.ignored.is_empty());
}

#[test]
fn a_damaged_file_is_whole_or_refused() {
    survives_damage(&[("a.obj", OBJ.as_bytes()), ("Café paint.mtl", MTL.as_bytes())]);
}
