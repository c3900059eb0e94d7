//! The one deserializer: a piece of RON, in which `Some` and the brackets of a newtype may be left out.

use crate::syntax::{Items, Kind, RAW};
use crate::{Error, Piece, Raw, Result};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::borrow::Cow;

impl<'a> Piece<'a> {
    /// The string that it is.
    pub fn string(self) -> Result<Cow<'a, str>> {
        match self.kind() {
            Kind::Plain => Ok(self.text()[1..self.text().len() - 1].into()),
            _ => self.by_library::<String>("a string in quotes").map(Cow::from),
        }
    }

    fn by_library<T: DeserializeOwned>(self, what: &str) -> Result<T> {
        let is_scalar = matches!(self.kind(), Kind::Word | Kind::Quoted);
        is_scalar
            .then(|| ron::from_str(self.text()).ok())
            .flatten()
            .ok_or_else(|| self.expected(what))
    }

    fn integer<T: TryFrom<i128>>(self) -> Result<T> {
        let whole = self
            .text()
            .parse::<i64>()
            .map(i128::from)
            .or_else(|_| self.by_library("a whole number"))?;
        T::try_from(whole).map_err(|_| {
            self.expected(&format!("a number that fits `{}`", std::any::type_name::<T>()))
        })
    }

    /// Its digits, and what they are to be multiplied by.
    fn decimal(self) -> (&'a str, f64) {
        match self.only_item().filter(|_| self.name() == "Degrees") {
            Some(degrees) => (degrees.text(), std::f64::consts::PI / 180.0),
            None => (self.text(), 1.0),
        }
    }

    fn double(self) -> Result<f64> {
        let (digits, factor) = self.decimal();
        digits.parse::<f64>().map(|it| it * factor).or_else(|_| self.by_library("a number"))
    }

    fn single(self) -> Result<f32> {
        self.text().parse().or_else(|_| self.double().map(|it| it as f32))
    }

    fn only_item(self) -> Option<Self> {
        let mut items = self.items();
        items.next().filter(|_| self.kind() == Kind::Tuple && items.is_empty())
    }

    /// The numbers of `1..2`.
    fn ends(self) -> Option<Ends<'a>> {
        let (start, end) = self.text().split_once("..").filter(|_| self.kind() == Kind::Word)?;
        Some(Ends([start.trim(), end.trim_start_matches('=').trim()].into_iter()))
    }

    fn sequence(self, length: Option<usize>) -> Result<Sequence<'a>> {
        match (self.kind(), length) {
            (Kind::List | Kind::Tuple, Some(length)) if self.items().nth(length).is_some() => {
                Err(self.expected(&format!("{length} values")))
            }
            (Kind::List | Kind::Tuple, _) => Ok(Sequence(self.items())),
            (_, Some(_)) => Err(self.expected("values in `()`")),
            (_, None) => Err(self.expected("a list in `[]`")),
        }
    }

    fn entries(self) -> Result<Entries<'a>> {
        // A type that has gained its first field reads what it was as a unit.
        let is_unit = self.kind() == Kind::Word && self.text().starts_with(char::is_uppercase);
        match self.kind() == Kind::Map || self.fields().is_some() || is_unit {
            true => Ok(Entries { items: self.items(), key: self }),
            false => Err(self.expected("named fields in `()`")),
        }
    }

    fn give<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| self.place(error))
    }

    /// The value with no heed to a name before its bracket.
    fn visit_contents<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.kind() {
            Kind::Map | Kind::Struct => visitor.visit_map(self.entries()?),
            Kind::Tuple if self.items().is_empty() => visitor.visit_unit(),
            _ => visitor.visit_seq(self.sequence(None)?),
        }
    }
}

macro_rules! numbers {
    ($($method:ident $visit:ident $read:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Piece<'de> {
    type Error = Error;

    numbers! {
        deserialize_u8 visit_u8 integer, deserialize_u16 visit_u16 integer, deserialize_u32 visit_u32 integer,
        deserialize_u64 visit_u64 integer, deserialize_i8 visit_i8 integer, deserialize_i16 visit_i16 integer,
        deserialize_i32 visit_i32 integer, deserialize_i64 visit_i64 integer, deserialize_i128 visit_i128 integer,
        deserialize_f32 visit_f32 single, deserialize_f64 visit_f64 double,
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_name = self.name().starts_with(|c: char| c.is_alphabetic() || c == '_');
        match (self.kind(), self.name()) {
            (Kind::Word, "true" | "false") => self.deserialize_bool(visitor),
            (Kind::Word, "None") => visitor.visit_none(),
            (Kind::Word, name) if is_name && !matches!(name, "inf" | "NaN") => {
                visitor.visit_borrowed_str(name)
            }
            (Kind::Word, digits) if let Ok(whole) = digits.parse() => visitor.visit_u64(whole),
            (Kind::Word, digits) if let Ok(whole) = digits.parse() => visitor.visit_i64(whole),
            (Kind::Word, _) | (Kind::Tuple, "Degrees") => visitor.visit_f64(self.double()?),
            (Kind::Quoted, _) if self.text().starts_with('\'') => self.deserialize_char(visitor),
            (Kind::Quoted, _) if self.text().starts_with('b') => self.deserialize_bytes(visitor),
            (Kind::Plain | Kind::Quoted, _) => self.deserialize_str(visitor),
            (Kind::Tuple, "Some") => self.deserialize_option(visitor),
            (_, "") => self.visit_contents(visitor),
            _ => visitor.visit_map(Variant(self, false)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.text().parse().map_err(|_| self.expected("true or false"))?)
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u128(self.text().parse().or_else(|_| self.integer())?)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_char(self.by_library("a character in `''`")?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.string()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut library = ron::Deserializer::from_str(self.text()).map_err(Error::new)?;
        (&mut library).deserialize_byte_buf(visitor).map_err(Error::new)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.kind(), self.name()) {
            (Kind::Word, "None") => visitor.visit_none(),
            (_, name) => {
                visitor.visit_some(self.only_item().filter(|_| name == "Some").unwrap_or(self))
            }
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let has_fields = !self.entries().map_err(|_| self.expected("`()`"))?.items.is_empty();
        if has_fields && !crate::is_loading() {
            Err(self.expected("`()`"))
        } else {
            visitor.visit_unit()
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        match name {
            RAW => self.pass(),
            "$ron::private::RawValue" => return visitor.visit_borrowed_str(self.text()),
            _ => {}
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.sequence(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.sequence(Some(length))?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        // An optimised build decides this as it compiles, so only ranges have the code.
        if std::any::type_name::<V::Value>().starts_with("core::ops::range::")
            && let Some(ends) = self.ends()
        {
            return visitor.visit_seq(ends);
        }
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if self.name().is_empty() {
            Err(self.expected("the name of a variant"))
        } else {
            visitor.visit_enum(self)
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.name().is_empty() {
            self.deserialize_str(visitor)
        } else {
            visitor.visit_borrowed_str(self.name())
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

struct Sequence<'a>(Items<'a>);

impl<'de> de::SeqAccess<'de> for Sequence<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| item.give(seed)).transpose()
    }
}

/// The numbers of a range.
struct Ends<'a>(std::array::IntoIter<&'a str, 2>);

impl<'de> de::SeqAccess<'de> for Ends<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(end) = self.0.find(|end| !end.is_empty()) else { return Ok(None) };
        let end = Raw::new(end.to_owned());
        match end.read::<i64>() {
            Ok(whole) => seed.deserialize(whole.into_deserializer()).map(Some),
            Err(_) => seed.deserialize(end.read::<f64>()?.into_deserializer()).map(Some),
        }
    }
}

struct Entries<'a> {
    items: Items<'a>,
    key: Piece<'a>,
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.items.next().inspect(|&key| self.key = key).map(|key| key.give(seed)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = self.items.next().unwrap_or(self.key);
        value.give(seed).map_err(|error| error.within(self.key.text()))
    }
}

impl<'de> de::EnumAccess<'de> for Piece<'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((self.give(seed)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Piece<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        let is_bare = self.items().is_empty() || self.kind() == Kind::Struct && crate::is_loading();
        if is_bare { Ok(()) } else { Err(self.expected(&format!("`{}` alone", self.name()))) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.only_item().ok_or_else(|| self.expected("one value in `()`"))?.give(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(self.entries()?)
    }
}

/// A variant that is read with no type, as serde's untagged enums do: a map of one entry. It has been taken if `.1`.
struct Variant<'a>(Piece<'a>, bool);

impl<'de> de::MapAccess<'de> for Variant<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let is_taken = std::mem::replace(&mut self.1, true);
        (!is_taken).then(|| seed.deserialize(self.0.name().into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self.0.only_item() {
            Some(item) => item.give(seed),
            None => seed.deserialize(Contents(self.0)),
        }
    }
}

struct Contents<'a>(Piece<'a>);

impl<'de> Deserializer<'de> for Contents<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.0.visit_contents(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
