//! Draco and meshopt. Each sample is one grid of 4 by 4 squares, packed by gltf-pipeline or gltfpack. Its
//! height is `x * y / 4`, its red and green are a fifth of x and y, and all its normals are the same.

use crate::gltf::Gltf;
use crate::parse;
use serde_json::json;

const SAMPLES: [(&str, &[u8], bool); 3] = [
    ("draco", include_bytes!("files/draco.glb"), cfg!(feature = "draco")),
    ("meshopt", include_bytes!("files/meshopt.glb"), cfg!(feature = "meshopt")),
    ("meshopt", include_bytes!("files/meshopt_khr.glb"), cfg!(feature = "meshopt")),
];

/// `glb` with `from` replaced in its JSON.
fn edited(glb: &[u8], from: &str, to: &str) -> Vec<u8> {
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let (text, rest) = (str::from_utf8(&glb[20..20 + length]).unwrap(), &glb[20 + length..]);
    assert!(text.contains(from), "{text}");
    let (text, word) = (text.replace(from, to), |number: usize| (number as u32).to_le_bytes());
    let header = [word(20 + text.len() + rest.len()), word(text.len()), *b"JSON"];
    [&glb[..8], header.as_flattened(), text.as_bytes(), rest].concat()
}

#[test]
fn a_compressed_mesh_is_the_original_or_names_the_feature_that_it_needs() {
    for (feature, bytes, is_built) in SAMPLES {
        // A file that only says it uses the extension has no other copy of the data either.
        for bytes in [bytes.to_vec(), edited(bytes, "extensionsRequired", "unread")] {
            let model = match parse(&[("a.glb", &bytes)]) {
                Err(error) if !is_built && error.contains(&format!("the feature `{feature}`")) => {
                    continue;
                }
                model => model.unwrap(),
            };
            assert!(is_built && model.needs.contains(feature) && model.ignored.is_empty());
            let mesh = model.meshes[0][0].mesh.data();
            assert_eq!((mesh.positions.len(), mesh.indices.len()), (25, 96));
            for ((at, normal), color) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.colors)
            {
                let errors = [
                    at.z - at.x * at.y / 4.0,
                    color[0] - at.x / 5.0,
                    color[1] - at.y / 5.0,
                    normal.y - 0.6,
                ];
                assert!(errors.iter().all(|error| error.abs() < 0.02), "{feature}: {errors:?}");
            }
            for corners in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|at| mesh.positions[at as usize]);
                assert!(((b - a).cross(c - a).z - 1.0).abs() < 0.02, "{feature}");
            }
        }
    }
}

#[test]
fn a_file_with_a_plain_copy_of_its_data_needs_no_feature() {
    let mut file = Gltf::new();
    // One index, 0, as a meshopt sequence: a header, a delta, and a tail.
    let view = file.view(&[0xd1, 0, 0, 0, 0, 0]);
    let mut packed = file.json["bufferViews"][view].clone();
    (packed["mode"], packed["count"], packed["byteStride"]) =
        ("INDICES".into(), 1.into(), 4.into());
    let view = file.view(&[0; 4]);
    file.json["bufferViews"][view]["extensions"] = json!({"EXT_meshopt_compression": packed});
    file.json["extensionsUsed"] = json!(["EXT_meshopt_compression"]);
    let model = file.model();
    assert!(model.needs.is_empty() && model.ignored.is_empty());
}

#[test]
#[cfg(all(feature = "draco", feature = "meshopt"))]
fn a_count_that_is_absurd_or_too_small_is_refused_with_its_place() {
    for (sample, from, to, place) in [
        (0, r#""count":96"#, r#""count":3"#, "meshes[0]: primitives[0]: its Draco data is damaged"),
        (
            1,
            r#""count":25"#,
            r#""count":4000000000"#,
            "bufferViews[0]: with this, the model is over",
        ),
        (1, r#""count":25"#, r#""count":4000000"#, "bufferViews[0]: its meshopt data is damaged"),
    ] {
        let error = parse(&[("a.glb", &edited(SAMPLES[sample].1, from, to))]).unwrap_err();
        assert!(error.starts_with(&format!("a.glb: {place}")), "{error}");
    }
}

#[test]
fn damage_to_compressed_data_never_panics() {
    let mut rng = fastrand::Rng::with_seed(11);
    for (_, bytes, _) in SAMPLES {
        let data = bytes.windows(4).position(|word| word == b"BIN\0").unwrap() + 4;
        for _ in 0..1500 {
            let mut bytes = bytes.to_vec();
            for _ in 0..rng.u32(1..4) {
                let (at, any) = (rng.usize(data..bytes.len()), rng.u8(..));
                bytes[at] = rng.choice([0, 0xff, any]).unwrap();
            }
            match parse(&[("a.glb", &bytes)]) {
                Ok(model) => _ = crate::check_indices(&model),
                Err(error) => assert!(error.starts_with("a.glb: "), "{error}"),
            }
        }
    }
}
