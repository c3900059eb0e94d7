//! A BMFont file as records of named values, which is what each of its forms comes down to.

use super::{BmFont, Glyph, MAX_GLYPHS, MAX_METRIC, MAX_PAGES};
use crate::{FormatError, text, xml};
use footlight_draw::Region;
use glam::IVec2;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The error is a cause, to which each form adds the place.
type Result<T = ()> = std::result::Result<T, String>;

pub(super) const METRIC: RangeInclusive<i64> = -MAX_METRIC as i64..=MAX_METRIC as i64;
/// The character that stands for those that the font lacks.
const MISSING: [i64; 2] = [-1, u32::MAX as i64];

/// A line of the text form, an element of the XML form, or a struct of the binary form.
pub(super) trait Record {
    fn text(&self, name: &str) -> Option<&str>;

    /// `Some(None)` if it is there but is no number. Some tools write fractions, which are rounded.
    fn number(&self, name: &str) -> Option<Option<i64>> {
        let number = self.text(name)?.trim().parse::<f64>().ok();
        Some(number.filter(|number| number.is_finite()).map(|number| number.round() as i64))
    }

    fn get(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>> {
        let Some(number) = self.number(name) else { return Ok(None) };
        number.filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            let written = self.text(name).map(text::excerpt);
            let written = written.unwrap_or_else(|| number.unwrap_or_default().to_string());
            let (least, most) = range.into_inner();
            format!("`{name}` is \"{written}\", but must be a number from {least} to {most}")
        })
    }

    fn require(&self, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.get(name, range)?.ok_or_else(|| format!("`{name}` is missing"))
    }
}

#[derive(Default)]
pub(super) struct Builder {
    font: BmFont,
    pages: BTreeMap<usize, String>,
    has_common: bool,
    /// How many characters the file says that it has, and how many it had.
    promised: i64,
    found: i64,
}

impl Builder {
    pub fn add(&mut self, tag: &str, record: &impl Record) -> Result {
        let font = &mut self.font;
        let metric = |name| Ok::<_, String>(record.get(name, METRIC)?.unwrap_or(0) as i32);
        let id = |name| record.require(name, -1..=u32::MAX.into());
        match tag {
            "info" => {
                // The sign says whether the size is that of a character or of a line.
                font.size = metric("size")?.unsigned_abs();
                font.channels.has_outline = metric("outline").unwrap_or(0) > 0;
                let charset = record.text("charset").filter(|name| CODE_PAGES.contains(name));
                if let Some(name) = charset.filter(|_| record.number("unicode") != Some(Some(1))) {
                    font.warnings.push(format!(
                        "the character set {name} is not supported; export the font as Unicode"
                    ));
                }
            }
            "common" => {
                font.line_height = record.require("lineHeight", 1..=*METRIC.end())? as u32;
                font.base = record.get("base", METRIC)?.unwrap_or(font.line_height.into()) as i32;
                font.channels.packed = record.number("packed") == Some(Some(1));
                font.channels.contents = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"]
                    .map(|name| record.number(name).flatten().unwrap_or(0).into());
                self.has_common = true;
            }
            "page" => {
                let id = record.require("id", 0..=MAX_PAGES as i64 - 1)?;
                let file = record.text("file").filter(|file| !file.is_empty());
                self.pages.insert(id as usize, file.ok_or("a page has no `file`")?.to_owned());
            }
            "chars" => self.promised = record.number("count").flatten().unwrap_or(0),
            "char" => {
                let place = |name| Ok::<_, String>(record.require(name, 0..=65_535)? as u32);
                let side = |name| Ok::<_, String>(record.require(name, 0..=*METRIC.end())? as u32);
                let id = id("id")?;
                let glyph = Glyph {
                    page: record.get("page", 0..=MAX_PAGES as i64 - 1)?.unwrap_or(0) as usize,
                    region: Region::new(place("x")?, place("y")?, side("width")?, side("height")?),
                    offset: IVec2::new(metric("xoffset")?, metric("yoffset")?),
                    advance: record.require("xadvance", METRIC)? as i32,
                    channels: record.number("chnl").flatten().unwrap_or(15) as u8,
                };
                self.found += 1;
                if MISSING.contains(&id) {
                    font.missing = Some(glyph);
                } else if let Some(character) = char::from_u32(id as u32) {
                    font.glyphs.insert(character, glyph);
                }
                if font.glyphs.len() > MAX_GLYPHS {
                    return Err(format!("the font is over the limit of {MAX_GLYPHS} characters"));
                }
            }
            "kerning" => {
                let [first, second] = [id("first")?, id("second")?].map(|id| id as u32);
                let amount = record.require("amount", METRIC)? as i32;
                let pair = char::from_u32(first).zip(char::from_u32(second));
                font.kerning.extend(pair.map(|pair| (pair, amount)));
            }
            "distanceField" => {
                return Err("distance-field fonts are not supported; use the TTF or OTF".into());
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self) -> Result<BmFont> {
        let Self { mut font, pages, has_common, promised, found } = self;
        if !has_common {
            return Err("this is not a TrueType, OpenType or BMFont font".into());
        } else if found == 0 {
            return Err("the font has no characters; the file may be cut short".into());
        } else if promised > found + 1 {
            // Some tools count one too many, and people delete lines by hand.
            let cause = format!("it has {found} of {promised} characters, so it may be cut short");
            font.warnings.push(cause);
        }
        if let Some((absent, _)) = pages.keys().enumerate().find(|(index, id)| index != *id) {
            return Err(format!("page {absent} is missing"));
        }
        font.pages = pages.into_values().collect();
        let mut inked = font.glyphs.values().chain(&font.missing).filter(|g| !g.region.is_empty());
        if let Some(glyph) = inked.find(|glyph| glyph.page >= font.pages.len()) {
            return Err(format!("a character is on page {}, which is missing", glyph.page));
        }
        font.size = if font.size == 0 { font.line_height } else { font.size };
        Ok(font)
    }
}

/// Windows' character sets whose codes are not those of Unicode.
const CODE_PAGES: [&str; 15] = [
    "ARABIC",
    "BALTIC",
    "CHINESEBIG5",
    "EASTEUROPE",
    "GB2312",
    "GREEK",
    "HANGUL",
    "HEBREW",
    "JOHAB",
    "MAC",
    "OEM",
    "RUSSIAN",
    "SHIFTJIS",
    "THAI",
    "TURKISH",
];

impl Record for Vec<(&str, &str)> {
    fn text(&self, name: &str) -> Option<&str> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| *value)
    }
}

pub(super) fn read_text(file: &str, text: &str, builder: &mut Builder) -> xml::Result<()> {
    let mut values = Vec::new();
    for ((line, _), number) in text::lines(text).zip(1..) {
        let (tag, mut rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
        values.clear();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after);
            values.push((key.split_whitespace().next_back().unwrap_or(""), value));
        }
        builder.add(tag, &values).map_err(|cause| FormatError::at(file, number, cause))?;
    }
    Ok(())
}

/// Nothing is escaped, so a quote ends a value only before a space: `letter="""` is one quote.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split_once([' ', '\t']).unwrap_or((text, ""));
    };
    let ends = |&(at, _): &(usize, &str)| quoted[at + 1..].starts_with([' ', '\t']);
    match quoted.match_indices('"').find(ends) {
        Some((at, _)) => (&quoted[..at], &quoted[at + 1..]),
        None => (quoted.strip_suffix('"').unwrap_or(quoted), ""),
    }
}

impl Record for xml::Element<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        self.raw(name)
    }
}

pub(super) fn read_xml(root: xml::Element<'_>, builder: &mut Builder) -> xml::Result<()> {
    if root.name() != "font" {
        return Err(root.error(format_args!("expected a BMFont <font>, not <{}>", root.name())));
    }
    root.children().flat_map(|part| [part].into_iter().chain(part.children())).try_for_each(
        |element| builder.add(element.name(), &element).map_err(|cause| element.error(cause)),
    )
}
