//! glTF and OBJ, as exporters write them and as they get damaged.

mod compression;
mod extensions;
mod gltf;
mod obj;

use fastrand::Rng;
use footlight_models::{Files, ModelData};

/// Files by name.
struct Folder<'a>(&'a [(&'a str, &'a [u8])]);

impl Files for Folder<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.0.iter().find(|(name, _)| *name == path);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| format!("{path} is missing"))
    }
}

/// The first of `files`, as a model.
fn parse(files: &[(&str, &[u8])]) -> Result<ModelData, String> {
    ModelData::parse(files[0].0, files[0].1, &mut Folder(files)).map_err(|error| error.to_string())
}

/// Damages each of `files` in turn. The model must then be refused by name, or be whole.
fn survives_damage(files: &[(&str, &[u8])]) {
    let (mut rng, mut loaded) = (Rng::with_seed(7), 0);
    for round in 0..3000 {
        let mut bytes = files[round % files.len()].1.to_vec();
        let at = rng.usize(..bytes.len());
        let words = ["", "0", "1", "2", "-1", "9", "4294967295", "1e39", "é", "\n"];
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).filter(|_| rng.bool());
        let at = at + digit.unwrap_or(0);
        bytes.splice(at..=at, rng.choice(words).unwrap().bytes());
        let mut damaged = files.to_vec();
        damaged[round % files.len()].1 = &bytes;
        match parse(&damaged) {
            Ok(model) => loaded += check_indices(&model),
            Err(error) => assert!(error.starts_with(files[0].0), "{error}"),
        }
    }
    assert!(loaded > 100, "{loaded}");
}

/// Follows every index, and returns the number of nodes that have a mesh.
fn check_indices(model: &ModelData) -> usize {
    for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
        assert!(channel.node < model.nodes.len());
        channel.sample(0.3, &mut vec![0.0; channel.width()]);
    }
    assert!(
        model.skins.iter().flat_map(|skin| &skin.joints).all(|&joint| joint < model.nodes.len())
    );
    assert!(model.meshes.iter().flatten().all(|part| part.material < model.materials.len()));
    let meshes =
        model.nodes_in(model.default_scene).into_iter().filter_map(|at| model.nodes[at].mesh);
    meshes.inspect(|&mesh| assert!(mesh < model.meshes.len())).count()
}
