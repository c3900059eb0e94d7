//! Reads the custom properties that Tiled lets anything have.

use super::tokens::Json;
use super::{Item, ObjectId, Properties, Property};
use crate::xml::Result;
use crate::{limits, path};
use footlight_describe::Internal;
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
    Ok(Properties::new(Internal, values, owner.file(), title.to_string()))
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
            let name = name.text();
            let value = plain(json, types.get(&name).map(|kind| &**kind), &name, depth)?;
            Ok((name.into(), value))
        })
        .collect()
}

/// A JSON value with no `type` beside it, though its `kind` may be known from elsewhere.
fn plain(json: Json<'_>, kind: Option<&str>, name: &str, depth: usize) -> Result<Property> {
    let kind = match json.source.as_bytes()[0] {
        // The legacy format can give these the names of Qt's types.
        b'{' => "class",
        b'[' => "list",
        b'n' => return Ok(Property::Unset),
        b'"' => kind.unwrap_or("string"),
        b't' | b'f' => kind.unwrap_or("bool"),
        _ => kind.unwrap_or(if json.source.parse::<i64>().is_ok() { "int" } else { "float" }),
    };
    value(Item::Json(json), kind, &json.text(), name, depth)
}

/// An item of a list. In the legacy JSON format it is a bare value.
fn listed_item(item: Item<'_>, name: &str, depth: usize) -> Result<Property> {
    const TYPES: [&str; 9] =
        ["bool", "class", "color", "file", "float", "int", "list", "object", "string"];
    let is_typed = |json: Json<'_>| {
        let is_known = |key: Json<'_>| ["type", "value", "propertytype"].contains(&&*key.text());
        TYPES.contains(&&*item.string("type")) && json.members().all(|(key, _)| is_known(key))
    };
    match item.json().filter(|&json| !is_typed(json)) {
        Some(json) => plain(json, None, name, depth),
        None => typed(item, name, depth),
    }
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
    let class = |members| Property::Class(Properties::new(Internal, members, item.file(), title()));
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
            let items = items.into_iter().map(|item| listed_item(item, name, depth + 1));
            Property::List(items.collect::<Result<_>>()?)
        }
        _ => Property::Text(text.to_owned()),
    })
}
