//! Checks a shader with no GPU.

use crate::materials::{FLAT, lacking, whole_source};
use footlight_draw::{RenderError, Shader};

/// Checks `shader` as drawing with it would. It needs no GPU. The error has the name and the line.
///
/// The functions that it defines say whether it is for 2D or for meshes.
pub fn check_shader(shader: &Shader) -> Result<(), RenderError> {
    let dialects = [&FLAT].into_iter().chain(crate::space::DIALECT);
    match dialects.clone().find(|dialect| (dialect.fits)(shader.source())) {
        Some(dialect) => whole_source(shader, dialect).map(drop),
        None => {
            let contracts = Vec::from_iter(dialects.map(|dialect| dialect.contract));
            Err(lacking(shader, &contracts.join(", or for a mesh ")))
        }
    }
}
