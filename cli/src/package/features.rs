//! Stops a game from shipping with assets that it has no code for.

use super::bundle::Bundle;
use crate::args::Own;
use footlight::raw::formats::features::needed_by;
use footlight::raw::models::{Files, ModelData};
use footlight::{Error, Result};
use std::collections::BTreeMap;

/// The features that `assets` need, each with the files that do.
pub(super) fn needed<'a>(assets: &'a Bundle, own: &Own) -> BTreeMap<&'static str, Vec<&'a str>> {
    let mut needed = BTreeMap::<_, Vec<_>>::new();
    for (path, bytes) in assets.files.iter().filter(|(path, _)| !own.has(path.as_ref())) {
        let is_model = bytes.starts_with(b"glTF") || path.to_lowercase().ends_with(".gltf");
        let model = is_model.then(|| ModelData::parse(path, bytes, &mut Inside(assets)).ok());
        for feature in model.flatten().into_iter().flat_map(|it| it.needs).chain(needed_by(bytes)) {
            needed.entry(feature).or_default().push(&**path);
        }
    }
    needed
}

/// Adds the shaders in `assets`, which a browser with no WebGPU would otherwise leave out.
pub(super) fn add_shaders<'a>(assets: &'a Bundle, needed: &mut BTreeMap<&str, Vec<&'a str>>) {
    for path in assets.files.keys().filter(|path| path.to_lowercase().ends_with(".wgsl")) {
        needed.entry("webgl").or_default().push(path);
    }
}

/// Fails unless all that are `needed` are `on`.
pub(super) fn check(needed: &BTreeMap<&str, Vec<&str>>, on: &[String]) -> Result {
    let lacking = needed.iter().filter(|(feature, _)| !on.iter().any(|it| it == *feature));
    let lines =
        lacking.map(|(feature, files)| format!("\n  `{feature}`, for {}", files.join(", ")));
    match String::from_iter(lines) {
        none if none.is_empty() => Ok(()),
        lines => Err(Error::new(format_args!(
            "the game could not use them; add to the features of `footlight` in Cargo.toml:{lines}"
        ))),
    }
}

struct Inside<'a>(&'a Bundle);

impl Files for Inside<'_> {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String> {
        self.0.files.get(path).cloned().ok_or_else(|| format!("{path}: no such file"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_feature_that_is_off_is_named_with_its_files() {
        let mut assets = Bundle::default();
        let model = |list| {
            format!(r#"{{"asset": {{"version": "2.0"}}, "{list}": ["EXT_meshopt_compression"]}}"#)
        };
        assets.add("a.gltf", model("extensionsRequired"));
        assets.add("plain.gltf", model("extensionsUsed"));
        assets.add("b.png", "GIF89a");
        assets.add("c.webp", "RIFF\0\0\0\0WEBP");
        assets.add("d.ogg", [&b"OggS"[..], &[0; 24], b"OpusHead"].concat());
        assets.add("e.clip", "GIF89a");
        assets.add("f.wgsl", "");
        let mut needed = needed(&assets, &Own { own: vec!["clip".into()] });
        let error = check(&needed, &["webp".into()]).unwrap_err().to_string();
        let lines = Vec::from_iter(error.lines().skip(1).map(str::trim));
        assert_eq!(lines, ["`gif`, for b.png", "`meshopt`, for a.gltf", "`opus`, for d.ogg"]);
        assert!(check(&needed, &["gif", "meshopt", "opus", "webp"].map(String::from)).is_ok());
        add_shaders(&assets, &mut needed);
        assert!(check(&needed, &[]).unwrap_err().to_string().contains("`webgl`, for f.wgsl"));
    }
}
