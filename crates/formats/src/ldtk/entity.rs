//! Entities, and the fields of entities and levels.

use super::definitions::Definitions;
use crate::tiled::{Fill, Item, Object, ObjectId, Picture, Properties, Property, Reader, Shape};
use crate::xml::Result;
use crate::{path, text};
use footlight_describe::Internal;
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// An entity of `level`, on a layer whose cells are `side` pixels. Before 1.0 it has no id but `id`.
pub(super) fn read(
    item: Item<'_>,
    id: impl FnOnce() -> String,
    level: &str,
    side: u32,
    definitions: &Definitions<'_>,
    reader: &mut Reader<'_>,
) -> Result<Object> {
    let definition = definitions.entities.get(&item.or("defUid", -1)?).copied().unwrap_or(item);
    let size = definition.vector("width", "height", Vec2::ZERO)?;
    let mut object = Object {
        id: ObjectId(item.filled("iid").map_or_else(id, Into::into)),
        class: item.string("__identifier"),
        tags: match item.child("__tags") {
            Some(_) => item.values("__tags").collect::<Result<_>>()?,
            None => definition.values("tags").collect::<Result<_>>()?,
        },
        position: item.pair("px")?,
        size: item.vector("width", "height", size)?.max(Vec2::ZERO),
        anchor: match item.child("__pivot") {
            Some(_) => item.pair("__pivot")?,
            None => definition.vector("pivotX", "pivotY", Vec2::ZERO)?,
        },
        shape: if definition.is("renderMode", "Ellipse") {
            Shape::Ellipse
        } else {
            Shape::Rectangle
        },
        ..Object::default()
    };
    if let Some(tile) = item.child("__tile")
        && let Some(picture) = definitions.picture(tile, reader)?
    {
        let opacity = definition.or("tileOpacity", 1.0_f32)?.clamp(0.0, 1.0);
        object.picture = Some(Picture { fill: fill(definition)?, opacity, ..picture });
    }
    let tags: usize = object.tags.iter().map(|tag| size_of::<String>() + tag.len()).sum();
    reader.inherit(item, object.id.0.len() + tags)?;
    let title = format!("{} in `{}`", object.title(), text::excerpt(level));
    object.properties = read_fields(item, title, side as f32, definitions, reader)?;
    Ok(object)
}

fn fill(definition: Item<'_>) -> Result<Fill> {
    Ok(match &*definition.raw("tileRenderMode").unwrap_or_default() {
        "FitInside" => Fill::Inside,
        "Cover" => Fill::Cover,
        "Repeat" => Fill::Repeat,
        "FullSizeCropped" | "Crop" => Fill::Cropped,
        "FullSizeUncropped" => Fill::Whole,
        "NineSlice" => {
            let borders =
                definition.values("nineSliceBorders").take(5).collect::<Result<Vec<u32>>>()?;
            borders.try_into().map_or(Fill::Stretch, Fill::NineSlice)
        }
        _ => Fill::Stretch,
    })
}

/// The fields of `owner`, which errors will call `title`. Its points are on a grid of `side` pixels.
pub(super) fn read_fields(
    owner: Item<'_>,
    title: String,
    side: f32,
    definitions: &Definitions<'_>,
    reader: &mut Reader<'_>,
) -> Result<Properties> {
    let mut values = BTreeMap::new();
    for field in owner.array("fieldInstances")? {
        let (name, kind) = (field.string("__identifier"), field.string("__type"));
        let inner = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let mut one = |item| value(item, inner.unwrap_or(&kind), &name, side, definitions, reader);
        let value = match field.json().and_then(|field| field.member("__value")) {
            None => Property::Unset,
            Some(list) if list.is_array() => {
                Property::List(list.items().map(|it| one(Item::Json(it))).collect::<Result<_>>()?)
            }
            Some(json) => one(Item::Json(json))?,
        };
        values.insert(name, value);
    }
    Ok(Properties::new(Internal, values, owner.file(), title))
}

fn value(
    item: Item<'_>,
    kind: &str,
    name: &str,
    side: f32,
    definitions: &Definitions<'_>,
    reader: &mut Reader<'_>,
) -> Result<Property> {
    let text = item.text();
    Ok(match kind {
        _ if item.json().is_some_and(|json| json.source == "null") => Property::Unset,
        "Int" => Property::Int(item.read(name, &text)?),
        "Float" => Property::Float(item.read(name, &text)?),
        "Bool" => Property::Bool(item.read(name, &text)?),
        "Color" => Property::Color(item.read(name, &text)?),
        "FilePath" => Property::File(path::resolve(definitions.file, &text)),
        "EntityRef" => Property::Object(ObjectId(item.require("entityIid")?)),
        "Tile" => definitions.picture(item, reader)?.map_or(Property::Unset, Property::Picture),
        "Point" => {
            let cell = IVec2::new(item.require("cx")?, item.require("cy")?);
            Property::Point(cell, (cell.as_vec2() + 0.5) * side)
        }
        _ => {
            if !(matches!(kind, "String" | "Multilines") || kind.contains("Enum")) {
                reader.ignore(format!("the field type `{}`, given as text", text::excerpt(kind)));
            }
            Property::Text(text.into())
        }
    })
}
