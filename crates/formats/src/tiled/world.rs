//! All the levels of a file, and Tiled's worlds.

use super::{FileKind, Item, Level, MAX_LEVELS, MAX_PATTERN, Reader, level};
use crate::path;
use crate::xml::Result;
use glam::Vec2;
use regex_lite::{Regex, RegexBuilder};
use std::collections::{BTreeMap, BTreeSet};

/// What a file of either editor holds, with all that it refers to except images.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// What the file was.
    pub kind: FileKind,
    /// One for a map. A lone tileset or template is given as a level that shows it.
    pub levels: Vec<Level>,
    /// The features that it uses and that were left out.
    pub ignored: BTreeSet<String>,
}

pub(crate) fn read_world(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Vec<Level>> {
    let mut maps = Vec::new();
    for map in root.array("maps")? {
        let file = path::resolve(root.file(), &map.require::<String>("fileName")?);
        maps.push((map, file, map.vector("x", "y", Vec2::ZERO)?));
    }
    let patterns = root.array("patterns")?;
    if patterns.len() > MAX_PATTERN {
        return Err(root.error(format_args!("a world is limited to {MAX_PATTERN} patterns")));
    } else if !patterns.is_empty() {
        let names = reader.files.list(&path::resolve(root.file(), "."));
        for item in patterns {
            let pattern = pattern(&item.require::<String>("regexp")?)
                .map_err(|cause| item.error(format_args!("`regexp` {cause}")))?;
            let step = item.vector("multiplierX", "multiplierY", Vec2::ONE)?;
            let offset = item.vector("offsetX", "offsetY", Vec2::ZERO)?;
            let before = maps.len();
            for name in &names {
                if let Some(found) = pattern.captures(name) {
                    let number = |group| found.get(group).and_then(|it| it.as_str().parse().ok());
                    let place =
                        Vec2::from([1, 2].map(|group| number(group).unwrap_or(0_i32) as f32));
                    maps.push((item, path::resolve(root.file(), name), place * step + offset));
                }
            }
            if maps.len() == before {
                reader.ignore(format!(
                    "the pattern `{}`, which no file matches",
                    item.string("regexp")
                ));
            }
        }
    }
    if maps.len() > MAX_LEVELS {
        return Err(root.error(format_args!("a world is limited to {MAX_LEVELS} maps")));
    }
    let (mut levels, mut seen) = (Vec::new(), BTreeMap::new());
    for (item, file, position) in maps {
        match seen.insert(file.clone(), position) {
            Some(first) if first == position => {}
            Some(_) => reader.ignore(format!("a second place for {file}")),
            None => {
                let mut level = reader.follow(item, &file, FileKind::Map, level::read_map)?;
                level.move_to(position);
                levels.push(level);
            }
        }
    }
    Ok(levels)
}

/// The regular expression with which a world finds its maps.
fn pattern(text: &str) -> std::result::Result<Regex, String> {
    if text.len() > MAX_PATTERN {
        return Err(format!("is over {MAX_PATTERN} bytes long"));
    }
    let pattern = RegexBuilder::new(text).size_limit(1 << 16).build();
    let pattern = pattern.map_err(|error| format!("cannot be used: {error}"))?;
    (pattern.captures_len() == 3)
        .then_some(pattern)
        .ok_or("must have two groups, for x and y".into())
}
