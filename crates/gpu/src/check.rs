//! Checks a shader with no GPU.

use crate::materials::{FLAT, Whole, lacking, whole_source};
use footlight_draw::{RenderError, Shader};
use naga::{Expression, MathFunction};

/// Checks `shader` as drawing with it would on any back end. It needs no GPU. The error has the name and the line.
///
/// The functions that it defines say whether it is for 2D or for meshes.
pub fn check_shader(shader: &Shader) -> Result<(), RenderError> {
    let dialects = [&FLAT].into_iter().chain(crate::space::DIALECT);
    match dialects.clone().find(|dialect| (dialect.fits)(shader.source())) {
        Some(dialect) => check_portable(shader, &whole_source(shader, dialect)?),
        None => {
            let contracts = Vec::from_iter(dialects.map(|dialect| dialect.contract));
            Err(lacking(shader, &contracts.join(", or for a mesh ")))
        }
    }
}

fn check_portable(shader: &Shader, whole: &Whole) -> Result<(), RenderError> {
    use MathFunction::*;
    let functions = whole.module.functions.iter().map(|(_, function)| &function.expressions);
    let mut calls = functions.flat_map(|all| all.iter().map(|(at, it)| (it, all.get_span(at))));
    // These came with GLSL ES 3.10, and naga has nothing to put in their place.
    let lacking = calls.find(|(expression, _)| {
        matches!(
            expression,
            Expression::ImageSample { gather: Some(_), .. }
                | Expression::Math {
                    fun: Ldexp
                        | CountOneBits
                        | CountTrailingZeros
                        | ReverseBits
                        | ExtractBits
                        | InsertBits
                        | FirstLeadingBit
                        | FirstTrailingBit
                        | Pack4x8snorm
                        | Pack4x8unorm
                        | Unpack4xI8
                        | Unpack4xU8
                        | Dot4I8Packed
                        | Dot4U8Packed,
                    ..
                }
        )
    });
    lacking.map_or(Ok(()), |(_, span)| {
        let (name, line) = (shader.name(), span.location(&whole.source).line_number);
        let call =
            whole.source[span.to_range().unwrap_or_default()].split('(').next().unwrap_or_default();
        Err(RenderError::new(format_args!(
            "{name}:{line}: WebGL 2 has no `{call}`; work it out another way"
        )))
    })
}
