//! A project's worlds and levels.

use super::definitions::Definitions;
use super::{entity, layer};
use crate::path;
use crate::tiled::{
    FileKind, ImageLayer, ImageRef, Item, Layer, LayerKind, Level, MAX_LEVELS, Reader, open,
};
use crate::xml::Result;
use footlight_draw::Rect;
use glam::Vec2;
use std::collections::BTreeSet;

pub(crate) fn read_project(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Vec<Level>> {
    let mut definitions = Definitions::read(root, reader)?;
    let mut worlds = root.array("worlds")?;
    if worlds.is_empty() {
        worlds.push(root);
    }
    let (mut levels, mut files) = (Vec::new(), BTreeSet::new());
    for world in worlds {
        // The levels of a linear world have no stored place: they follow each other.
        let along = match &*world.string("worldLayout") {
            "LinearHorizontal" => Some(Vec2::X),
            "LinearVertical" => Some(Vec2::Y),
            _ => None,
        };
        let (mut next, name) = (Vec2::ZERO, world.string("identifier"));
        for item in world.array("levels")? {
            if levels.len() == MAX_LEVELS {
                return Err(item.error(format_args!("a project is limited to {MAX_LEVELS} levels")));
            }
            let mut level = match item.filled("externalRelPath") {
                Some(source) if item.child("layerInstances").is_none() => {
                    let file = path::resolve(root.file(), &source);
                    if !files.insert(file.clone()) {
                        return Err(item.error(format_args!("two levels are in {file}")));
                    }
                    reader.follow(item, &file, FileKind::Level, |item, reader| {
                        read_level(item, &mut definitions, reader)
                    })?
                }
                _ => read_level(item, &mut definitions, reader)?,
            };
            reader.inherit(item, name.len())?;
            level.world.clone_from(&name);
            level.move_to(along.map_or(item.vector("worldX", "worldY", Vec2::ZERO)?, |_| next));
            next += along.unwrap_or_default() * level.bounds.size();
            levels.push(level);
        }
    }
    Ok(levels)
}

/// LDtk keeps a project's levels in a folder of its name, beside it.
pub(crate) fn read_lone_level(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Level> {
    let folder = path::resolve(root.file(), ".");
    let project = if folder.is_empty() { "../.ldtk".into() } else { format!("{folder}.ldtk") };
    let Ok(bytes) = reader.files.read(&project) else {
        reader.ignore("all that is defined in its project, which is not beside its folder");
        return read_level(root, &mut Definitions::none(&project), reader);
    };
    open(&project, &bytes, |project| {
        read_level(root, &mut Definitions::read(project, reader)?, reader)
    })
}

/// The level, at the origin.
fn read_level(
    item: Item<'_>,
    definitions: &mut Definitions<'_>,
    reader: &mut Reader<'_>,
) -> Result<Level> {
    let name = item.string("identifier");
    let size =
        Vec2::new(item.require::<u32>("pxWid")? as f32, item.require::<u32>("pxHei")? as f32);
    let mut layers = Vec::from_iter(read_background(item, size, definitions.file)?);
    // The file lists them from the top down.
    for item in item.array("layerInstances")?.into_iter().rev() {
        layers.extend(layer::read(item, &name, size, definitions, reader)?);
    }
    let title = format!("the level `{name}`");
    Ok(Level {
        id: item.filled("iid").map_or_else(|| name.clone(), Into::into),
        depth: item.or("worldDepth", 0)?,
        bounds: Rect { min: Vec2::ZERO, max: size },
        background: item.color("__bgColor")?,
        properties: entity::read_fields(item, title, definitions.grid_size, definitions, reader)?,
        name,
        layers,
        ..Level::default()
    })
}

fn read_background(level: Item<'_>, size: Vec2, project: &str) -> Result<Option<Layer>> {
    let Some(source) = level.filled("bgRelPath") else { return Ok(None) };
    let (mut offset, mut scale, mut crop) = (Vec2::ZERO, Vec2::ONE, None);
    if let Some(place) = level.child("__bgPos") {
        let [x, y, width, height] = place.values("cropRect").collect::<Result<Vec<f32>>>()?[..]
        else {
            return Err(place.error("`cropRect` must be a list of four numbers"));
        };
        (offset, scale) = (place.pair("topLeftPx")?, place.pair("scale")?);
        crop = Some(Rect::new(x, y, width, height));
    }
    if level.is("bgPos", "Repeat") {
        // One copy is where `__bgPos` puts it.
        let min = crop.unwrap_or_default().min - offset;
        (offset, scale, crop) = (Vec2::ZERO, Vec2::ONE, Some(Rect { min, max: min + size }));
    }
    let image = ImageRef { path: path::resolve(project, &source), transparent: None, size: None };
    let kind = LayerKind::Image(Some(ImageLayer { image, repeat: [false; 2], crop }));
    Ok(Some(Layer { offset, scale, ..Layer::new("background", kind) }))
}
