//! Tiled's custom properties, LDtk's fields and glTF's extras, and reading them as Rust's types.

use super::value::Value;
use super::{ObjectId, Picture};
use crate::{FormatError, did_you_mean, text};
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_draw::Color;
use glam::{IVec2, Vec2, Vec3};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Values by name. They know whose they are, so an error names the file, the owner and the property.
#[derive(Clone, Default, Describe)]
pub struct Properties {
    values: Arc<BTreeMap<String, Property>>,
    /// The file, and what errors call the owner.
    owner: Arc<(String, String)>,
}

/// The value of one property.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub enum Property {
    /// A null field, or a colour, file or object that is not set.
    Unset,
    /// True or false.
    Bool(bool),
    /// A whole number, or an enum that is stored as one.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// An asset path.
    File(String),
    /// Another object.
    Object(ObjectId),
    /// An LDtk point: its cell, and that cell's middle in the pixels of its layer.
    Point(IVec2, Vec2),
    /// An LDtk tile.
    Picture(Picture),
    /// The members of a Tiled class that differ from its defaults.
    Class(Properties),
    /// A list.
    List(Vec<Property>),
}

impl Properties {
    /// Those of `owner`, which is what errors call it, in `file`.
    #[doc(hidden)]
    pub fn new(_: Internal, values: BTreeMap<String, Property>, file: &str, owner: String) -> Self {
        let mut properties = Self { values: Arc::new(values), ..Self::default() };
        properties.set_owner(Internal, file, owner);
        properties
    }

    #[doc(hidden)]
    pub fn set_owner(&mut self, _: Internal, file: &str, owner: String) {
        self.owner = Arc::new((file.to_owned(), owner));
    }

    /// About how many bytes a copy takes.
    #[doc(hidden)]
    pub fn weight(&self, _: Internal) -> usize {
        self.iter().map(|(name, value)| name.len() + value.weight()).sum()
    }

    /// These, with `top` in place of any of the same names.
    #[doc(hidden)]
    #[must_use]
    pub fn under(mut self, _: Internal, top: Self) -> Self {
        if self.values.is_empty() {
            return top;
        }
        for (name, value) in top.iter() {
            let values = Arc::make_mut(&mut self.values);
            let value = match (values.remove(name), value) {
                (Some(Property::Class(base)), Property::Class(top)) => {
                    Property::Class(base.under(Internal, top.clone()))
                }
                _ => value.clone(),
            };
            values.insert(name.to_owned(), value);
        }
        self
    }

    /// The property `name`, as a `T`. Ask for an `Option` if it may be missing or unset.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T, FormatError> {
        let mut value = self.values.get(name);
        let named;
        if let Some(Property::Class(members)) = value {
            let mut members = members.clone();
            members.set_owner(Internal, &self.owner.0, format!("`{name}` of {}", self.owner.1));
            named = Property::Class(members);
            value = Some(&named);
        }
        T::from_property(value.unwrap_or(&Property::Unset)).ok_or_else(|| match value {
            Some(value) => {
                self.error(name, format_args!("is {}, but must be {}", value.summary(), T::kind()))
            }
            None => self
                .error(name, format_args!("is missing{}", did_you_mean(name, self.values.keys()))),
        })
    }

    /// As [`get`](Self::get), with `default` for one that is missing or unset.
    pub fn get_or<T: FromProperty>(&self, name: &str, default: T) -> Result<T, FormatError> {
        Ok(self.get::<Option<T>>(name)?.unwrap_or(default))
    }

    /// An error that names the file, the owner and the property `name`, and goes on with `cause`.
    pub fn error(&self, name: &str, cause: impl fmt::Display) -> FormatError {
        FormatError::new(&self.owner.0, format_args!("`{name}` of {} {cause}", self.owner.1))
    }

    /// Each name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.values.iter().map(|(name, value)| (&**name, value))
    }
}

/// The values alone are compared.
impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(f)
    }
}

impl Property {
    fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) | Self::File(text) => text.len(),
                Self::Class(members) => members.weight(Internal),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                _ => 0,
            }
    }

    fn summary(&self) -> String {
        match self {
            Self::Unset => "not set".into(),
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => value.to_string(),
            Self::Float(value) => value.to_string(),
            Self::Text(text) | Self::File(text) => format!("\"{}\"", text::excerpt(text)),
            Self::Color(_) => Color::kind(),
            Self::Object(_) => ObjectId::kind(),
            Self::Point(..) => Vec2::kind(),
            Self::Picture(_) => Picture::kind(),
            Self::Class(_) => Properties::kind(),
            Self::List(items) => match items.first() {
                Some(first) => format!("a list that starts with {}", first.summary()),
                None => "an empty list".into(),
            },
        }
    }
}

/// A type that a [`Property`] can be read as. A game's own enums can implement it.
pub trait FromProperty: Sized {
    /// What an error says that the property must be, such as "a number".
    fn kind() -> String;

    /// The value of `property`, if it is of this kind. One that is missing is `Unset`.
    fn from_property(property: &Property) -> Option<Self>;

    /// What stands for one that is not set, where the file does not say its type.
    #[doc(hidden)]
    const BLANK: Property = Property::Unset;
}

macro_rules! conversions {
    ($($($type:ty),+: $kind:expr => $arms:tt)*) => {$($(conversions!(@one $type, $kind, $arms);)+)*};
    (@one $type:ty, $kind:expr, { $($pattern:pat => $value:expr),* $(,)? $(; blank $blank:expr)? }) => {
        impl FromProperty for $type {
            $(const BLANK: Property = $blank;)?

            fn kind() -> String {
                $kind.into()
            }

            fn from_property(property: &Property) -> Option<Self> {
                match property {
                    $($pattern => $value,)*
                    _ => None,
                }
            }
        }
    };
}

// Tiled's JSON does not say the types of a class's members, so there a colour is text and an object
// is a number.
conversions! {
    bool: "true or false" => { Property::Bool(value) => Some(*value) }
    u8, u16, u32, u64, usize, i8, i16, i32, i64:
    format!("a whole number from {} to {}", Self::MIN, Self::MAX) => {
        Property::Int(value) => Self::try_from(i128::from(*value)).ok(),
        Property::Float(value) => Self::try_from(*value as i128).ok().filter(|_| value.fract() == 0.0),
    }
    f32: "a number" => {
        Property::Int(value) => Some(*value as f32),
        Property::Float(value) => Some(*value as f32),
    }
    f64: "a number" => {
        Property::Int(value) => Some(*value as f64),
        Property::Float(value) => Some(*value),
    }
    String: "text" => { Property::Text(text) | Property::File(text) => Some(text.clone()) }
    Color: "a colour" => {
        Property::Color(color) => Some(*color),
        // Blender's colours are lists of linear levels.
        Property::List(items) => numbers(items)
            .or_else(|| numbers(items).map(|[r, g, b]| [r, g, b, 1.0]))
            .map(Color::from_linear),
        Property::Text(text) => Value::read(text).filter(|_| text.starts_with('#'));
        blank Property::Text(String::new())
    }
    ObjectId: "an object" => {
        Property::Object(id) => Some(id.clone()),
        Property::Int(id @ 1..) => Some(ObjectId(id.to_string()));
        blank Property::Int(0)
    }
    IVec2: "a point" => { Property::Point(cell, _) => Some(*cell) }
    Vec2: "a point" => {
        Property::Point(_, middle) => Some(*middle),
        Property::List(items) => numbers(items).map(Vec2::from_array),
    }
    Vec3: "a list of three numbers" => { Property::List(items) => numbers(items).map(Vec3::from_array) }
    Picture: "a tile" => { Property::Picture(picture) => Some(picture.clone()) }
    Properties: "a class" => { Property::Class(members) => Some(members.clone()) }
}

fn numbers<const N: usize>(items: &[Property]) -> Option<[f32; N]> {
    items.iter().map(f32::from_property).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl<T: FromProperty> FromProperty for Option<T> {
    fn kind() -> String {
        T::kind()
    }

    fn from_property(property: &Property) -> Option<Self> {
        let is_unset = *property == Property::Unset || *property == T::BLANK;
        if is_unset { Some(None) } else { T::from_property(property).map(Some) }
    }
}

impl<T: FromProperty> FromProperty for Vec<T> {
    fn kind() -> String {
        format!("a list, with each item {}", T::kind())
    }

    fn from_property(property: &Property) -> Option<Self> {
        let Property::List(items) = property else { return None };
        items.iter().map(T::from_property).collect()
    }
}
