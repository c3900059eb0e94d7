//! An XML element or a JSON object. Tiled gives their values the same names, so one reader serves both.

use super::cells;
use super::tokens::{Json, Tokens};
use super::value::Value;
use crate::xml::{self, Element, Result};
use crate::{FormatError, limits, text};
use footlight_draw::Color;
use glam::Vec2;
use std::borrow::Cow;
use std::fmt::Display;

/// Parses the `bytes` of `file`, in whichever form they are, and hands `read` their root.
pub(crate) fn open<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(Item<'_>) -> Result<T>,
) -> Result<T> {
    // This skips the byte order marks, and the zeros of UTF-16.
    match bytes.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'{') => read(Item::Json(Tokens::parse(file, bytes)?.at(0))),
        first => {
            let text = text::document(file, bytes, limits::TEXT_BYTES)?;
            if first != Some(&b'<') {
                return Err(FormatError::new(file, "this is not a Tiled or LDtk file"));
            }
            xml::with_root(file, &cells::condense(text), |root| read(Item::Xml(root)))
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Xml(Element<'a>),
    Json(Json<'a>),
}

impl<'a> Item<'a> {
    pub fn file(self) -> &'a str {
        match self {
            Self::Xml(element) => element.file,
            Self::Json(json) => json.file(),
        }
    }

    pub fn json(self) -> Option<Json<'a>> {
        if let Self::Json(json) = self { Some(json) } else { None }
    }

    pub fn error(self, cause: impl Display) -> FormatError {
        match self {
            Self::Xml(element) => element.error(cause),
            Self::Json(json) => json.error(cause),
        }
    }

    /// The child element, or the member that is neither null nor false.
    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(element) => element.child(name).map(Self::Xml),
            Self::Json(json) => json.member(name).filter(|it| it.source != "false").map(Self::Json),
        }
    }

    /// The child elements called `xml`, or the array called `json`.
    pub fn list(self, xml: &str, json: &str) -> Result<Vec<Self>> {
        match self {
            Self::Xml(element) => Ok(element.all(xml).map(Self::Xml).collect()),
            Self::Json(_) => self.array(json),
        }
    }

    /// The array of objects called `name`, which may be missing.
    pub fn array(self, name: &str) -> Result<Vec<Self>> {
        let Some(array) = self.json().and_then(|json| json.member(name)) else { return Ok(vec![]) };
        if !(array.is_array() && array.items().all(Json::is_object)) {
            return Err(array.error(format_args!("`{name}` must be a list of objects")));
        }
        Ok(array.items().map(Self::Json).collect())
    }

    /// The array of plain values called `name`, which may be missing.
    pub fn values<T: Value>(self, name: &str) -> impl Iterator<Item = Result<T>> {
        let array = self.json().and_then(|json| json.member(name));
        let wrong = array.filter(|array| !array.is_array());
        let wrong = wrong.map(|wrong| Err(wrong.error(format_args!("`{name}` must be a list"))));
        let items = array.into_iter().flat_map(Json::items);
        wrong.into_iter().chain(items.map(move |item| Self::Json(item).read(name, &item.text())))
    }

    /// The array of two numbers called `name`.
    pub fn pair(self, name: &str) -> Result<Vec2> {
        let mut values = self.values::<f32>(name);
        match (values.next().transpose()?, values.next().transpose()?) {
            (Some(x), Some(y)) => Ok(Vec2::new(x, y)),
            _ => Err(self.error(format_args!("`{name}` must be a list of two numbers"))),
        }
    }

    /// Its own text.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Xml(element) => element.text().into(),
            Self::Json(json) => json.text(),
        }
    }

    pub fn raw(self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(element) => element.raw(name).map(Cow::Borrowed),
            Self::Json(json) => json.member(name).map(Json::text),
        }
    }

    /// The text called `name`, unless it is empty.
    pub fn filled(self, name: &str) -> Option<Cow<'a, str>> {
        self.raw(name).filter(|text| !text.is_empty())
    }

    pub fn is(self, name: &str, value: &str) -> bool {
        self.raw(name).is_some_and(|text| text == value)
    }

    pub fn string(self, name: &str) -> String {
        self.raw(name).unwrap_or_default().into_owned()
    }

    /// Tiled 1.9 wrote `class` where the versions before and after write `type`.
    pub fn class(self) -> Option<String> {
        match self {
            Self::Xml(element) => element.class().filter(|class| !class.is_empty()),
            Self::Json(_) => self.filled("class").or(self.filled("type")).map(Cow::into_owned),
        }
    }

    pub fn get<T: Value>(self, name: &str) -> Result<Option<T>> {
        match self {
            Self::Xml(element) => element.raw(name).map(|text| self.read(name, text)),
            Self::Json(json) => json.member(name).map(|it| Self::Json(it).read(name, &it.text())),
        }
        .transpose()
    }

    pub fn or<T: Value>(self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub fn require<T: Value>(self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| match self {
            Self::Xml(element) => self.error(format_args!("<{}> has no `{name}`", element.name())),
            Self::Json(_) => self.error(format_args!("this object has no `{name}`")),
        })
    }

    /// The colour called `name`, unless it is missing or empty.
    pub fn color(self, name: &str) -> Result<Option<Color>> {
        self.filled(name).map(|text| self.read(name, &text)).transpose()
    }

    pub fn vector(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.or(x, default.x)?, self.or(y, default.y)?))
    }

    /// Reads `text`, which an error will call `what`.
    pub fn read<T: Value>(self, what: &str, text: &str) -> Result<T> {
        let wrong = || format!("`{what}` is \"{}\", but must be {}", text::excerpt(text), T::KIND);
        // Some generators write every number with a point.
        let value = T::read(text.trim()).or_else(|| T::read(text.strip_suffix(".0")?));
        value.ok_or_else(|| self.error(wrong()))
    }
}
