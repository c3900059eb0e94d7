//! glTF and OBJ files. Each file that the input refers to is the input itself.
#![no_main]

use footlight_models::{Files, ModelData};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = if matches!(bytes.first(), Some(b'{' | b'g')) { "a.gltf" } else { "a.obj" };
    let Ok(model) = ModelData::parse(name, bytes, &mut Everywhere(bytes)) else { return };
    model.nodes_in(model.default_scene);
    for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
        channel.sample(0.5, &mut vec![0.0; channel.width()]);
    }
});

struct Everywhere<'a>(&'a [u8]);

impl Files for Everywhere<'_> {
    /// From its first material on, if it has one.
    fn read(&mut self, _: &str) -> Result<Vec<u8>, String> {
        let start = self.0.windows(6).position(|word| word == b"newmtl");
        Ok(self.0[start.unwrap_or(0)..].to_vec())
    }
}
