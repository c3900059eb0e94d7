//! Reads the custom properties that Tiled lets anything have.

use super::{Item, ObjectId, Properties, Property};
use crate::xml::Result;
use crate::{limits, path};
use std::collections::BTreeMap;
use std::fmt;

/// The properties of `owner`, which errors will call `title`.
pub(super) fn read(owner: Item<'_>, title: fmt::Arguments<'_>) -> Result<Properties> {
    let values = match owner.child("properties") {
        Some(map @ Item::Json(json)) if json.is_object() => {
            members(map, owner.child("propertytypes"), 0)?
        }
        _ => listed(owner, 0)?,
    };
    Ok(Properties::new(values, owner.file(), title.to_string()))
}

fn listed(owner: Item<'_>, depth: usize) -> Result<BTreeMap<String, Property>> {
    let items = match (owner, owner.child("properties")) {
        (Item::Xml(_), Some(list)) => list.list("property", "")?,
        _ => owner.array("properties")?,
    };
    let named = items.into_iter().map(|item| (item.string("name"), item));
    named.map(|(name, item)| typed(item, &name, depth).map(|value| (name, value))).collect()
}

/// A JSON object of plain values: a class, or any properties before Tiled 1.2.
pub(super) fn members(
    object: Item<'_>,
    types: Option<Item<'_>>,
    depth: usize,
) -> Result<BTreeMap<String, Property>> {
    let types = types.and_then(Item::json).into_iter().flat_map(|json| json.members());
    let types = BTreeMap::from_iter(types.map(|(name, kind)| (name.text(), kind.text())));
    let members = object.json().into_iter().flat_map(|json| json.members());
    members
        .map(|(name, json)| {
            let (name, item) = (name.text(), Item::Json(json));
            let kind = match json.source.as_bytes()[0] {
                b'"' => "string",
                b'{' => "class",
                b'[' => "list",
                b't' | b'f' => "bool",
                b'n' => return Ok((name.into(), Property::Unset)),
                _ if json.source.parse::<i64>().is_ok() => "int",
                _ => "float",
            };
            let kind = types.get(&name).map_or(kind, |kind| kind);
            Ok((name.to_string(), value(item, kind, &json.text(), &name, depth)?))
        })
        .collect()
}

/// An item with a `type` and a `value`.
fn typed(item: Item<'_>, name: &str, depth: usize) -> Result<Property> {
    let kind = item.string("type");
    match item {
        Item::Xml(_) => value(item, &kind, &item.raw("value").unwrap_or(item.text()), name, depth),
        Item::Json(json) => json.member("value").map_or(Ok(Property::Unset), |json| {
            value(Item::Json(json), &kind, &json.text(), name, depth)
        }),
    }
}

fn value(item: Item<'_>, kind: &str, text: &str, name: &str, depth: usize) -> Result<Property> {
    if depth == limits::NESTING {
        return Err(item.error(format_args!("properties are nested over {depth} deep")));
    }
    let title = || format!("`{}`", crate::text::excerpt(name));
    let class = |members| Property::Class(Properties::new(members, item.file(), title()));
    Ok(match (kind, item) {
        ("color" | "file" | "object", _) if text.is_empty() => Property::Unset,
        ("bool", _) => Property::Bool(item.read(name, text)?),
        ("int", _) => Property::Int(item.read(name, text)?),
        ("float", _) => Property::Float(item.read(name, text)?),
        ("color", _) => Property::Color(item.read(name, text)?),
        ("file", _) => Property::File(path::resolve(item.file(), text)),
        ("object", _) => match item.read::<u32>(name, text)? {
            0 => Property::Unset,
            id => Property::Object(ObjectId(id.to_string())),
        },
        ("class", Item::Xml(_)) => class(listed(item, depth + 1)?),
        ("class", Item::Json(_)) => class(members(item, None, depth + 1)?),
        ("list", _) => {
            let items = match item {
                Item::Xml(_) => item.list("item", "")?,
                Item::Json(json) => json.items().map(Item::Json).collect(),
            };
            let items = items.into_iter().map(|item| typed(item, name, depth + 1));
            Property::List(items.collect::<Result<_>>()?)
        }
        _ => Property::Text(text.to_owned()),
    })
}
