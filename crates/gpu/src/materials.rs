//! Checks and compiles a game's shaders, and keeps the last good version of each.

use crate::device::Gpu;
use footlight_describe::Internal;
use footlight_draw::{RenderError, Shader};
use naga::SourceLocation;
use std::sync::Weak;

/// One kind of shader that a game can write.
pub(crate) struct Dialect {
    /// What its file must define, for an error to say.
    pub contract: &'static str,
    /// Whether a file is of this kind.
    pub fits: fn(&str) -> bool,
    /// What is put after a file, to call its functions.
    pub engine: fn(&str) -> String,
}

/// That of sprites, shapes and a camera's effects.
pub(crate) const FLAT: Dialect = Dialect {
    contract: "`fn material(pixel: Pixel) -> vec4f`",
    fits: |own| defines(own, "material"),
    engine: |_| concat!(include_str!("draw.wgsl"), include_str!("material.wgsl")).to_owned(),
};

/// Whether `source` has a function called `name`, outside its comments. It need not parse.
pub(crate) fn defines(mut source: &str, name: &str) -> bool {
    let (mut depth, mut last) = (0_usize, "");
    while let Some(first) = source.chars().next() {
        let word = source.find(|it: char| !it.is_alphanumeric() && it != '_');
        let length = match source.get(..2) {
            Some("/*") => {
                depth += 1;
                2
            }
            Some("*/") if depth > 0 => {
                depth -= 1;
                2
            }
            Some("//") if depth == 0 => source.find(['\n', '\r']).unwrap_or(source.len()),
            _ if word == Some(0) => first.len_utf8(),
            _ => {
                let word = &source[..word.unwrap_or(source.len())];
                if depth == 0 && (std::mem::replace(&mut last, word), word) == ("fn", name) {
                    return true;
                }
                word.len()
            }
        };
        source = &source[length..];
    }
    false
}

pub(crate) fn lacking(shader: &Shader, contract: &str) -> RenderError {
    RenderError::new(format_args!("{}: it must define {contract}", shader.name()))
}

/// A game's shader with the engine's part, checked.
pub(crate) struct Whole {
    pub source: String,
    pub module: naga::Module,
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a browser needs it"))]
    info: naga::valid::ModuleInfo,
}

/// What the driver is given for `shader`.
#[cfg_attr(
    not(target_family = "wasm"),
    expect(unused_variables, reason = "only a browser differs")
)]
fn for_driver(shader: &Shader, dialect: &Dialect, gpu: &Gpu) -> Result<String, RenderError> {
    // Every other back end allows a sample under a condition.
    const LENIENT: &str = "diagnostic(off, derivative_uniformity);";
    // A page that has no WebGL has no other use for naga, which is a twentieth of its download.
    if cfg!(all(target_family = "wasm", not(feature = "webgl"))) {
        return Ok(format!("{LENIENT}{}", joined(shader, dialect)?));
    }
    let whole = whole_source(shader, dialect)?;
    // A browser's own compiler is stricter than naga, so it is given what naga makes of the source.
    #[cfg(target_family = "wasm")]
    if gpu.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu {
        use naga::back::wgsl::{WriterFlags, write_string};
        let written = write_string(&whole.module, &whole.info, WriterFlags::empty());
        return Ok(format!("{LENIENT}{}", written.unwrap_or(whole.source)));
    }
    Ok(whole.source)
}

/// The game's part comes first, so that its lines keep their numbers.
fn joined(shader: &Shader, dialect: &Dialect) -> Result<String, RenderError> {
    match (dialect.fits)(shader.source()) {
        true => Ok(format!("{}\n{}", shader.source(), (dialect.engine)(shader.source()))),
        false => Err(lacking(shader, dialect.contract)),
    }
}

pub(crate) fn whole_source(shader: &Shader, dialect: &Dialect) -> Result<Whole, RenderError> {
    let (name, contract, source) = (shader.name(), dialect.contract, joined(shader, dialect)?);
    let own = |place: &SourceLocation| place.offset as usize <= shader.source().len();
    let fault = |place: Option<SourceLocation>, cause: &str| match place.filter(own) {
        Some(place) => RenderError::new(format_args!("{name}:{}: {cause}", place.line_number)),
        None => RenderError::new(format_args!(
            "{name}: {cause}; it must be whole, and define {contract}"
        )),
    };
    let module = naga::front::wgsl::parse_str(&source).map_err(|error| {
        let place = error.labels().map(|(span, _)| span.location(&source)).find(own);
        fault(place, error.message())
    })?;
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    let info = validator.validate(&module).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |error| {
                error.source()
            });
        let place = error.spans().map(|(span, _)| span.location(&source)).filter(own).last();
        fault(place, &causes.last().map(ToString::to_string).unwrap_or_default())
    })?;
    let bound = module.global_variables.iter().filter(|(_, variable)| variable.binding.is_some());
    let bound = bound.map(|(handle, _)| module.global_variables.get_span(handle));
    let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
    let place = bound.chain(overrides).map(|span| span.location(&source)).find(own);
    match place {
        Some(place) => {
            Err(fault(Some(place), "a material has no bindings or overrides; use `inputs.values`"))
        }
        None => Ok(Whole { source, module, info }),
    }
}

pub(crate) struct Materials {
    dialect: &'static Dialect,
    known: Vec<Known>,
}

struct Known {
    lineage: Weak<str>,
    /// That of the last version that was drawn with.
    source: String,
    good: Option<wgpu::ShaderModule>,
}

impl Materials {
    pub fn new(dialect: &'static Dialect) -> Self {
        Self { dialect, known: Vec::new() }
    }

    /// Takes out the modules whose shaders are gone.
    pub fn take_unused(&mut self) -> impl Iterator<Item = wgpu::ShaderModule> {
        self.known
            .extract_if(.., |known| known.lineage.strong_count() == 0)
            .filter_map(|known| known.good)
    }

    /// The module to draw `shader` with, if there is one. A module that it takes the place of is given
    /// to `retire`.
    pub fn module(
        &mut self,
        gpu: &Gpu,
        shader: &Shader,
        retire: impl FnOnce(wgpu::ShaderModule),
    ) -> Option<wgpu::ShaderModule> {
        let index =
            self.known.iter().position(|known| known.lineage.ptr_eq(&shader.lineage(Internal)));
        if let Some(known) = index
            .map(|index| &mut self.known[index])
            .filter(|known| known.source == shader.source())
        {
            if let Some(why) = known.good.as_ref().and_then(|good| gpu.vetting.take_refusal(good)) {
                log::error!("{}: this GPU cannot use it: {why}", shader.name());
                known.good.take().map(retire);
            }
            return known.good.clone();
        }
        let mut good = index.and_then(|index| self.known.swap_remove(index).good);
        match for_driver(shader, self.dialect, gpu) {
            Ok(source) => {
                let source = wgpu::ShaderSource::Wgsl(source.into());
                let descriptor =
                    wgpu::ShaderModuleDescriptor { label: Some(shader.name()), source };
                good.replace(gpu.device.create_shader_module(descriptor)).map(retire);
            }
            Err(error) if good.is_some() => log::error!("{error}; keeping the last good version"),
            Err(error) => log::error!("{error}"),
        }
        self.known.push(Known {
            lineage: shader.lineage(Internal),
            source: shader.source().to_owned(),
            good: good.clone(),
        });
        good
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check_shader;

    #[test]
    fn a_function_in_a_comment_is_not_defined() {
        assert!(defines("/* é /* b */ */ fn /**/ wave()", "wave"));
        assert!(defines("// a\r\nfn\twave(", "wave"));
        for source in ["// fn wave()", "/* /* */ fn wave() */", "fn waves()", "fn a() { wave() }"] {
            assert!(!defines(source, "wave"), "{source}");
        }
    }

    #[test]
    fn an_error_names_the_shader_and_its_line() {
        let check = |source: &str| {
            check_shader(&Shader::new("a.wgsl", source)).map_err(|error| error.to_string())
        };
        let body = |line: &str| {
            check(&format!("fn material(pixel: Pixel) -> vec4f {{\n  let a = 1;\n  {line}\n}}"))
        };
        assert_eq!(
            body("return sample(pixel.uv) * sample_extra(pixel.uv) * inputs.values[7];"),
            Ok(())
        );
        for line in ["return smaple(pixel.uv);", "return pixel.uv;", "return vec4f(1.0) +;"] {
            assert!(body(line).unwrap_err().starts_with("a.wgsl:3: "), "{:?}", body(line));
        }
        for source in ["", "fn material() {}", "fn material(pixel: Pixel) -> vec4f {"] {
            assert!(check(source).unwrap_err().starts_with("a.wgsl"), "{:?}", check(source));
        }
        let counts = body("return vec4f(f32(countOneBits(u32(pixel.uv.x))));").unwrap_err();
        assert!(counts.starts_with("a.wgsl:3: WebGL 2 has no `countOneBits"), "{counts}");
        let bound = "fn material(pixel: Pixel) -> vec4f { return own; }\n@group(3) @binding(0) var<uniform> own: vec4f;";
        assert!(check(bound).unwrap_err().starts_with("a.wgsl:2: a material has no bindings"));
    }
}
