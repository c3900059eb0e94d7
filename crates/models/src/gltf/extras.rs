//! `extras`, which is where Blender puts custom properties.

use footlight_describe::Internal;
use footlight_formats::tiled::{Properties, Property};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::BTreeMap;
use std::fmt;

/// The members of an `extras`. One that is not an object is a single property, called `extras`.
#[derive(Default)]
pub(super) struct Extras(Option<Properties>);

impl Extras {
    pub fn get(&self) -> Option<&Properties> {
        self.0.as_ref()
    }

    pub fn to_properties(&self) -> Properties {
        self.0.clone().unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Extras {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(from)?.0 {
            Property::Unset => None,
            Property::Class(members) => Some(members),
            other => Some(class([("extras".to_owned(), other)].into())),
        }))
    }
}

fn class(members: BTreeMap<String, Property>) -> Properties {
    Properties::new(Internal, members, "a model", "an object in `extras`".to_owned())
}

/// Any JSON value. It is its own visitor.
struct Value(Property);

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Property::Unset))
    }
}

impl<'de> Visitor<'de> for Value {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self, E> {
        Ok(Self(Property::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self, E> {
        Ok(Self(Property::Int(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self, E> {
        Ok(Self(value.try_into().map_or(Property::Float(value as f64), Property::Int)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self, E> {
        Ok(Self(Property::Float(value)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(Property::Text(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut list = Vec::new();
        while let Some(Self(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(Self(Property::List(list)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut members = BTreeMap::new();
        while let Some((name, Self(value))) = map.next_entry()? {
            members.insert(name, value);
        }
        Ok(Self(Property::Class(class(members))))
    }
}
