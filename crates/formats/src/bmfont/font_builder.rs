//! The XML forms of FontBuilder: Divo, NGL and GHL. Its Sparrow form is BMFont's.

use super::records::{METRIC, Record};
use super::{BmFont, Glyph, MAX_GLYPHS, MAX_METRIC};
use crate::text;
use crate::xml::{Element, Result};
use footlight_draw::Region;
use glam::IVec2;

pub(super) fn is_one(root: Element<'_>) -> bool {
    root.name() == "Font"
        || root.name() == "font" && matches!(root.raw("type"), Some("NGL" | "GHL"))
}

pub(super) fn read(root: Element<'_>) -> Result<BmFont> {
    // Divo has all this on its root, and does not name its picture.
    let is_divo = root.name() == "Font";
    let part = |name| root.child(name).unwrap_or(root);
    let (metrics, mut font) = (part("metrics"), BmFont::default());
    let height = metrics.require("height", 1..=*METRIC.end());
    font.line_height = height.map_err(|cause| metrics.error(cause))? as u32;
    let size = part("description").get("size", 1..=*METRIC.end()).ok().flatten();
    font.size = size.map_or(font.line_height, |size| size as u32);
    let ascender = if is_divo { None } else { Some(metric(metrics, "ascender")?) };

    let named = part("texture").raw("file").filter(|file| !file.is_empty());
    let own = root.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let beside = || format!("{}.png", own.rsplit_once('.').map_or(own, |(stem, _)| stem));
    (font.pages, font.is_page_implied) =
        (vec![named.map_or_else(beside, Into::into)], named.is_none());

    for item in part("chars").children().filter(|it| it.name().eq_ignore_ascii_case("char")) {
        let first = character(item, if is_divo { "code" } else { "id" })?;
        let [x, y, width, height] = numbers(item, "rect", ["_x", "_y", "_w", "_h"])?;
        if x.min(y).min(width).min(height) < 0 || width.max(height) > MAX_METRIC {
            return Err(item.error(format_args!(
                "a character is 0 to {MAX_METRIC} pixels a side, inside its page"
            )));
        }
        let [left, up] = numbers(item, "offset", ["_x", "_y"])?;
        // Divo measures down from the top of the line, and the others up from the baseline.
        let offset = IVec2::new(left, ascender.map_or(up, |ascender| ascender - up));
        if offset.abs().max_element() > MAX_METRIC {
            return Err(item.error(format_args!("an offset is at most {MAX_METRIC} pixels")));
        }
        let region = Region::new(x as u32, y as u32, width as u32, height as u32);
        let advance = metric(item, if is_divo { "width" } else { "advance" })?;
        font.glyphs.insert(first, Glyph { page: 0, region, offset, advance, channels: 15 });
        for pair in item.children().filter(|it| it.name().eq_ignore_ascii_case("kerning")) {
            font.kerning.insert((first, character(pair, "id")?), metric(pair, "advance")?);
        }
    }
    if !(1..=MAX_GLYPHS).contains(&font.glyphs.len()) {
        return Err(root.error(format_args!("a font has from 1 to {MAX_GLYPHS} characters")));
    }
    // Divo has no baseline, but these letters stand on it.
    let standing = "HEIAx1".chars().find_map(|letter| font.glyphs.get(&letter));
    let foot =
        standing.map(|glyph| (glyph.offset.y + i32::from(glyph.region.height)).min(MAX_METRIC));
    font.base = ascender.or(foot).unwrap_or(font.line_height as i32);
    Ok(font)
}

fn metric(item: Element<'_>, name: &str) -> Result<i32> {
    item.require(name, METRIC).map(|number| number as i32).map_err(|cause| item.error(cause))
}

fn character(item: Element<'_>, name: &str) -> Result<char> {
    let text = item.raw(name).unwrap_or_default();
    text.parse().map_err(|_| {
        item.error(format_args!(
            "`{name}` is \"{}\", but must be one character",
            text::excerpt(text)
        ))
    })
}

/// The numbers in the attribute `name`, or else one in each attribute that adds one of `ends` to it.
fn numbers<const N: usize>(item: Element<'_>, name: &str, ends: [&str; N]) -> Result<[i32; N]> {
    let apart = || ends.map(|end| item.raw(&format!("{name}{end}")).unwrap_or_default()).join(" ");
    let text = item.raw(name).map_or_else(apart, Into::into);
    let number = |word: &str| word.parse().ok().filter(|it| (-65_535..=65_535).contains(it));
    let numbers: Option<Vec<i32>> = text.split_whitespace().take(N + 1).map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        let text = text::excerpt(text.trim());
        item.error(format_args!(
            "`{name}` is \"{text}\", but must be {N} whole numbers up to 65535"
        ))
    })
}
