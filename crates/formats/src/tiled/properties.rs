//! The custom properties that Tiled lets anything have.

use crate::xml::{Element, Result};
use crate::{limits, path};
use footlight_draw::Color;
use std::collections::BTreeMap;

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of one custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum that is stored as one.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, or an enum that is stored as one.
    Text(String),
    /// A `color`. One that is unset is transparent.
    Color(Color),
    /// A `file`, as an asset path, or empty.
    File(String),
    /// The id of an object on the same map, or 0.
    Object(u32),
    /// The members of a custom class that differ from its defaults.
    Class(Properties),
    /// A list.
    List(Vec<Property>),
}

impl Property {
    /// The value of an `int` or a `float`.
    pub fn number(&self) -> Option<f32> {
        match *self {
            Self::Int(number) => Some(number as f32),
            Self::Float(number) => Some(number as f32),
            _ => None,
        }
    }

    /// The value of a `string` or a `file`.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::File(text) = self { Some(text) } else { None }
    }
}

/// The properties of `owner`.
pub(super) fn read(owner: Element<'_>) -> Result<Properties> {
    read_nested(owner, 0)
}

fn read_nested(owner: Element<'_>, depth: usize) -> Result<Properties> {
    let elements = owner.all("properties").flat_map(|list| list.all("property"));
    elements.map(|element| Ok((element.string("name"), read_value(element, depth)?))).collect()
}

fn read_value(element: Element<'_>, depth: usize) -> Result<Property> {
    if depth == limits::NESTING {
        return Err(element.error(format_args!("properties are nested over {depth} deep")));
    }
    let (name, text) = (element.string("name"), element.raw("value").unwrap_or(element.text()));
    Ok(match element.raw("type").unwrap_or("string") {
        "bool" => Property::Bool(element.read(&name, text)?),
        "int" => Property::Int(element.read(&name, text)?),
        "float" => Property::Float(element.read(&name, text)?),
        "object" => Property::Object(element.read(&name, text)?),
        "color" if text.is_empty() => Property::Color(Color::TRANSPARENT),
        "color" => Property::Color(element.read(&name, text)?),
        "file" if text.is_empty() => Property::File(String::new()),
        "file" => Property::File(path::resolve(element.file, text)),
        "class" => Property::Class(read_nested(element, depth + 1)?),
        "list" => {
            let items = element.all("item").map(|item| read_value(item, depth + 1));
            Property::List(items.collect::<Result<_>>()?)
        }
        _ => Property::Text(text.to_owned()),
    })
}
