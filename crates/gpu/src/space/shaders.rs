//! Puts the shaders together from their files.

use super::{shadows, sky};
use crate::materials::{Dialect, defines};
use footlight_draw::space::Pass3;

const VIEW: &str = include_str!("wgsl/view.wgsl");
const COVER: &str = include_str!("wgsl/cover.wgsl");
const MESHES: &str = concat!(
    include_str!("wgsl/vertex.wgsl"),
    include_str!("wgsl/surface.wgsl"),
    include_str!("wgsl/shadow.wgsl"),
    include_str!("wgsl/light.wgsl"),
);

/// The functions that a game may define, each with what is used if it does not.
const HOOKS: [(&str, &str); 2] = [
    ("surface", "fn surface(pixel: Pixel, plain: Surface) -> Surface { return plain; }\n"),
    ("vertex", "fn vertex(plain: Vertex) -> Vertex { return plain; }\n"),
];

pub(super) const SURFACE: Dialect = Dialect {
    contract: "`fn surface(pixel: Pixel, plain: Surface) -> Surface`, \
        `fn vertex(plain: Vertex) -> Vertex`, or both",
    fits: |own| HOOKS.iter().any(|(name, _)| defines(own, name)),
    engine: meshes,
};

/// All that draws meshes, but for the hooks that `own` defines.
pub(super) fn meshes(own: &str) -> String {
    let hooks = HOOKS.iter().filter(|(name, _)| !defines(own, name)).map(|(_, plain)| *plain);
    [&constants(), VIEW, MESHES].into_iter().chain(hooks).collect()
}

pub(super) fn layers() -> String {
    [VIEW, COVER, include_str!("wgsl/layers.wgsl")].concat()
}

pub(super) fn blur() -> String {
    [&constants(), VIEW, COVER, include_str!("wgsl/blur.wgsl")].concat()
}

pub(super) fn mipmaps() -> String {
    [COVER, include_str!("wgsl/mipmaps.wgsl")].concat()
}

fn constants() -> String {
    let numbers = [
        ("SKY_ROWS", sky::ROWS as f32),
        ("SKY_BANDS", sky::BANDS as f32),
        ("TABLE_SIDE", sky::TABLE_SIDE as f32),
        ("SHADOW_SIDE", shadows::SIDE as f32),
        ("SHADOW_DEPTH", shadows::DEPTH),
        ("SHADOW_FADE", shadows::FADE),
    ];
    let numbers = numbers.map(|(name, value)| format!("const FL_{name} = {value:?};\n"));
    format!("{}const FL_MAX_LAMPS = {};\n", numbers.concat(), Pass3::MAX_LAMPS)
}

// wgpu has no GL on Apple's systems.
#[cfg(all(test, not(target_vendor = "apple")))]
mod tests {
    use super::*;
    use naga::{self, back::glsl};

    #[test]
    fn every_shader_can_be_written_for_webgl2() {
        for source in [meshes(""), layers(), blur(), mipmaps()] {
            let module = naga::front::wgsl::parse_str(&source).unwrap();
            let flags = naga::valid::ValidationFlags::all();
            let info = naga::valid::Validator::new(flags, Default::default()).validate(&module);
            let info = info.unwrap();
            for (_, variable) in module.global_variables.iter() {
                let size = module.types[variable.ty].inner.size(module.to_ctx());
                let fits = variable.space != naga::AddressSpace::Uniform || size.is_multiple_of(16);
                assert!(fits, "{:?} has {size} bytes", variable.name);
            }
            let version = glsl::Version::Embedded { version: 300, is_webgl: true };
            let options = glsl::Options { version, ..Default::default() };
            for entry in &module.entry_points {
                let (shader_stage, entry_point) = (entry.stage, entry.name.clone());
                let stage = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
                let mut out = String::new();
                glsl::Writer::new(&mut out, &module, &info, &options, &stage, Default::default())
                    .and_then(|mut writer| writer.write())
                    .unwrap();
            }
        }
    }
}
