//! The binary form, version 3: blocks of packed little-endian structs.

use super::records::{Builder, Record};
use crate::{FormatError, text};

/// Each field's name, offset and type.
type Fields = &'static [(&'static str, usize, Type)];

#[derive(Clone, Copy)]
enum Type {
    U8,
    U16,
    I16,
    U32,
    /// The spec counts bits from the top of the byte, and some tools from the bottom.
    EitherEndBit,
}
use Type::*;

const INFO: Fields = &[("size", 0, I16), ("outline", 13, U8)];
const COMMON: Fields = &[
    ("lineHeight", 0, U16),
    ("base", 2, U16),
    ("packed", 10, EitherEndBit),
    ("alphaChnl", 11, U8),
    ("redChnl", 12, U8),
    ("greenChnl", 13, U8),
    ("blueChnl", 14, U8),
];
const CHAR: Fields = &[
    ("id", 0, U32),
    ("x", 4, U16),
    ("y", 6, U16),
    ("width", 8, U16),
    ("height", 10, U16),
    ("xoffset", 12, I16),
    ("yoffset", 14, I16),
    ("xadvance", 16, I16),
    ("page", 18, U8),
    ("chnl", 19, U8),
];
const KERNING: Fields = &[("first", 0, U32), ("second", 4, U32), ("amount", 8, I16)];

struct Struct<'a>(Fields, &'a [u8]);

impl Record for Struct<'_> {
    fn text(&self, _: &str) -> Option<&str> {
        None
    }

    fn number(&self, name: &str) -> Option<Option<i64>> {
        let &(_, offset, kind) = self.0.iter().find(|field| field.0 == name)?;
        let bytes = self.1.get(offset..)?;
        Some(Some(match kind {
            U8 => (*bytes.first()?).into(),
            U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
            U32 => u32::from_le_bytes(*bytes.first_chunk()?).into(),
            EitherEndBit => (bytes.first()? & 0x81 != 0).into(),
        }))
    }
}

pub(super) fn read(file: &str, bytes: &[u8], builder: &mut Builder) -> Result<(), FormatError> {
    let fault = |rest: &[u8], cause: &str| {
        FormatError::new(file, format_args!("byte {}: {cause}", bytes.len() - rest.len()))
    };
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        return Err(fault(&bytes[3..], "only version 3 of BMFont's binary form is supported"));
    };
    while let Some((&kind, after)) = rest.split_first() {
        let block = after.split_first_chunk().and_then(|(length, after)| {
            after.split_at_checked(u32::from_le_bytes(*length) as usize)
        });
        let (block, after) = block.ok_or_else(|| fault(rest, "the file is cut short"))?;
        add(kind, block, builder).map_err(|cause| fault(rest, &cause))?;
        rest = after;
    }
    Ok(())
}

fn add(kind: u8, block: &[u8], builder: &mut Builder) -> Result<(), String> {
    match kind {
        1 => builder.add("info", &Struct(INFO, block)),
        2 => builder.add("common", &Struct(COMMON, block)),
        3 => {
            let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            names.enumerate().try_for_each(|(id, name)| {
                let (id, (name, _)) = (id.to_string(), text::decode(name));
                builder.add("page", &vec![("id", id.as_str()), ("file", name.as_str())])
            })
        }
        4 => block.chunks(20).try_for_each(|bytes| builder.add("char", &Struct(CHAR, bytes))),
        5 => block.chunks(10).try_for_each(|bytes| builder.add("kerning", &Struct(KERNING, bytes))),
        _ => Ok(()),
    }
}
