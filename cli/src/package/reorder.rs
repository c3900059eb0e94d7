//! Sorts a WebAssembly program's functions by name. That puts like code together, which compresses better.

use footlight::Result;
use std::collections::BTreeMap;
use std::convert::Infallible;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

struct Order {
    /// For each place among the program's own functions, the one that goes there.
    sources: Vec<usize>,
    /// The new number of each function. Imported ones come first, and keep theirs.
    numbers: Vec<u32>,
}

/// The same program, sorted, and without its names and other notes.
pub(super) fn by_name(program: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut own, mut names) = (0, 0, BTreeMap::new());
    for payload in Parser::new(0).parse_all(program) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => own = functions.count() as usize,
            Payload::CustomSection(section) => {
                let KnownCustom::Name(lists) = section.as_known() else { continue };
                for list in lists {
                    let Name::Function(list) = list? else { continue };
                    names.extend(list.into_iter().flatten().map(|it| (it.index as usize, it.name)));
                }
            }
            _ => {}
        }
    }
    let mut sources = Vec::from_iter(0..own);
    sources.sort_by_key(|source| names.get(&(imported + source)));
    let mut numbers = Vec::from_iter(0..(imported + own) as u32);
    for (place, source) in sources.iter().enumerate() {
        numbers[imported + source] = (imported + place) as u32;
    }
    let mut module = Module::new();
    Order { sources, numbers }.parse_core_module(&mut module, Parser::new(0), program)?;
    Ok(module.finish())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, number: u32) -> Result<u32, Error> {
        Ok(self.numbers[number as usize])
    }

    fn parse_function_section(
        &mut self,
        sorted: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.sources.iter().for_each(|&source| _ = sorted.function(types[source]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        sorted: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        let mut sources = self.sources.clone().into_iter();
        sources.try_for_each(|source| self.parse_function_body(sorted, bodies[source].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
