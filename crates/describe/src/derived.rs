//! What the derive's code calls.

pub use crate::function::Function;
use crate::{Description, Purpose, Session, Writer, edit, is_loading, purpose};
use rustc_hash::FxHashSet;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;
use std::marker::PhantomData;
use std::sync::{LazyLock, Mutex, PoisonError};

pub struct Entry(pub &'static Description);

inventory::collect!(Entry);

/// Reads the name of a field or a variant as its number. A field that is not known has none, if it was saved.
#[derive(Clone, Copy)]
pub struct Name {
    pub names: &'static [&'static str],
    pub former: &'static [(&'static str, usize)],
    pub is_variant: bool,
}

impl Name {
    fn find(self, name: &str) -> crate::Result<usize> {
        let former = || self.former.iter().find(|(former, _)| *former == name).map(|it| it.1);
        match self.names.iter().position(|known| *known == name).or_else(former) {
            Some(index) => Ok(index),
            None if self.is_variant => {
                let hint =
                    Some(crate::did_you_mean(name, self.names)).filter(|hint| !hint.is_empty());
                let hint =
                    hint.unwrap_or_else(|| format!("; the variants are {}", self.names.join(", ")));
                Err(crate::Error::new(format_args!(
                    "there is no variant `{}`{hint}",
                    crate::error::excerpt(name)
                )))
            }
            None if is_loading() => Ok(usize::MAX),
            None => Err(edit::no_field(name, self.names)),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Name {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Name {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.find(name).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<usize, E> {
        Ok(index as usize)
    }
}

#[cold]
pub fn missing<E: de::Error>(field: &str) -> E {
    E::custom(format_args!("the field `{field}` is missing, and has no default"))
}

/// A field of any type.
pub trait Bits {
    fn write(&self, writer: &mut Writer);
}

impl<T: Serialize> Bits for T {
    fn write(&self, writer: &mut Writer) {
        let _ = self.serialize(writer);
    }
}

/// Whether the fields that are at their defaults are to be left out.
#[inline]
pub fn is_short(is_human_readable: bool) -> bool {
    is_human_readable && purpose() != Purpose::Edit
}

/// A bit for each pair that differs. Unlike `==`, this tells 0 from -0.
pub fn changed(pairs: &[[&dyn Bits; 2]]) -> u64 {
    let mut writer = Writer::hashing();
    let mut differs = |[own, plain]: &[&dyn Bits; 2]| {
        writer.bytes.clear();
        own.write(&mut writer);
        let middle = writer.bytes.len();
        plain.write(&mut writer);
        writer.bytes[..middle] != writer.bytes[middle..]
    };
    Purpose::Hash
        .run(|| pairs.iter().rev().fold(0, |bits, pair| bits << 1 | u64::from(differs(pair))))
}

/// A type that can be read from what its earlier versions wrote.
#[diagnostic::on_unimplemented(
    message = "`{Self}` needs `#[derive(Describe)]` to be an earlier version of a type"
)]
pub trait Versioned: Sized {
    fn read_version<'de, D: Deserializer<'de>>(from: D, version: u32) -> Result<Self, D::Error>;
}

pub fn note_version(name: &str, version: u32) {
    if purpose() == Purpose::Store {
        Session::with(|session| session.versions.borrow_mut().insert(name.to_owned(), version));
    }
}

/// The version that the file has of the type with these `names`, whose own is `current`.
pub fn saved_version(names: &[&str], current: u32) -> u32 {
    let saved = |session: &Session| {
        names.iter().find_map(|name| session.versions.borrow().get(*name).copied())
    };
    Session::with(saved).filter(|_| is_loading()).map_or(current, |saved| saved.unwrap_or(1))
}

#[cold]
pub fn wrong_version<E: de::Error>(name: &str, saved: u32, current: u32) -> E {
    if let Err(clash) = Session::types().check_name(name) {
        return E::custom(clash);
    }
    match saved > current {
        true => E::custom(format_args!(
            "it is of version {saved}, from a newer build; this one has {current}"
        )),
        false => {
            E::custom(format_args!("it is of version {saved}, and there is no migration from that"))
        }
    }
}

/// Tells whether a type has a default: the inherent method is taken if it applies.
pub struct Probe<T>(pub PhantomData<T>);

impl<T: Default> Probe<T> {
    pub fn usual(&self) -> Option<T> {
        Some(T::default())
    }
}

impl<T: Clone> Probe<T> {
    pub fn copy(&self, value: &T) -> Option<T> {
        Some(value.clone())
    }
}

pub trait NoDefault<T> {
    fn copy(&self, _: &T) -> Option<T> {
        None
    }

    fn usual(&self) -> Option<T> {
        None
    }
}

impl<T> NoDefault<T> for Probe<T> {}

/// `text` for as long as the program runs. Each different text is kept once.
pub fn lasting(text: &str) -> &'static str {
    static KNOWN: LazyLock<Mutex<FxHashSet<&'static str>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(text).copied().unwrap_or_else(|| {
        let text = Box::leak(text.into());
        known.insert(text);
        text
    })
}

/// A type with a `&'static str` in it, which is read as a `String`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read; use a `String` in place of the `&'static str`"
)]
pub trait Lasting {
    type Read: DeserializeOwned;

    fn of(read: Self::Read) -> Self;
}

impl Lasting for &'static str {
    type Read = String;

    fn of(text: String) -> Self {
        lasting(&text)
    }
}

impl<T: Lasting> Lasting for Option<T> {
    type Read = Option<T::Read>;

    fn of(read: Self::Read) -> Self {
        read.map(T::of)
    }
}

impl<T: Lasting> Lasting for Vec<T> {
    type Read = Vec<T::Read>;

    fn of(read: Self::Read) -> Self {
        read.into_iter().map(T::of).collect()
    }
}

impl<T: Lasting, const N: usize> Lasting for [T; N]
where
    [T::Read; N]: DeserializeOwned,
{
    type Read = [T::Read; N];

    fn of(read: Self::Read) -> Self {
        read.map(T::of)
    }
}

impl<T: DeserializeOwned> Lasting for (&'static str, T) {
    type Read = (String, T);

    fn of((text, other): Self::Read) -> Self {
        (lasting(&text), other)
    }
}

impl<T: DeserializeOwned> Lasting for std::collections::BTreeMap<&'static str, T> {
    type Read = std::collections::BTreeMap<String, T>;

    fn of(read: Self::Read) -> Self {
        read.into_iter().map(Lasting::of).collect()
    }
}

pub fn read_lasting<'de, T: Lasting, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::Read::deserialize(from).map(T::of)
}
