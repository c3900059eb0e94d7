//! Values that several others share, such as a mesh. A file has each once, and they are shared again when it is read.

use crate::{Describe, Error, Piece, Purpose, Raw, Result, Session, purpose};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::any::{Any, TypeId};
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

/// How deep shared values may hold others.
const DEEPEST: usize = 8;

/// The text, and the value.
type Entry = (Option<Raw>, Option<Box<dyn Any + Send>>);

#[derive(Default)]
pub(crate) struct Table {
    /// A value that was written is kept, so that nothing else gets its address.
    entries: Vec<Entry>,
    by_address: FxHashMap<(TypeId, usize), u32>,
    by_text: FxHashMap<u128, u32>,
    /// Values that an edit writes by name.
    by_name: FxHashMap<(TypeId, String), Box<dyn Any + Send>>,
    depth: usize,
}

impl Table {
    pub fn of(texts: Vec<Raw>) -> Self {
        Self {
            entries: texts.into_iter().map(|text| (Some(text), None)).collect(),
            ..Self::default()
        }
    }

    pub fn texts(&self) -> Vec<Raw> {
        self.entries.iter().filter_map(|(text, _)| text.clone()).collect()
    }

    fn add(&mut self, text: Option<String>, value: Option<Box<dyn Any + Send>>) -> u32 {
        self.entries.push((text.map(Raw::new), value));
        self.entries.len() as u32 - 1
    }
}

fn table<T>(call: impl FnOnce(&mut Table) -> T) -> Option<T> {
    Session::with(|session| session.has_file.then(|| call(&mut session.shared.borrow_mut())))?
}

/// The number of `value` in the file, or `None` outside a [`Session`]. Its clones have its `address`.
pub fn share<T: Clone + Send + 'static>(
    value: &T,
    address: usize,
    text: &dyn Fn() -> Result<String>,
) -> Option<Result<u32>> {
    enter((TypeId::of::<T>(), address), &|| Box::new(value.clone()), text)
}

fn enter(
    key: (TypeId, usize),
    value: &dyn Fn() -> Box<dyn Any + Send>,
    text: &dyn Fn() -> Result<String>,
) -> Option<Result<u32>> {
    if let Some(known) = table(|table| table.by_address.get(&key).copied())? {
        return Some(Ok(known));
    }
    let text = match (purpose() != Purpose::Edit).then(text).transpose() {
        Ok(text) => text,
        Err(error) => return Some(Err(error)),
    };
    table(|table| {
        let number = table.add(text, Some(value()));
        table.by_address.insert(key, number);
        Ok(number)
    })
}

/// `Shared(N)` for `text`, which the file has only once for each `kind` of value however often it is given.
pub fn share_text(kind: &str, text: String) -> String {
    let key = xxh3_128_with_seed(text.as_bytes(), xxh3_64(kind.as_bytes()));
    let mut text = Some(text);
    let number = table(|table| {
        let number =
            table.by_text.get(&key).copied().unwrap_or_else(|| table.add(text.take(), None));
        *table.by_text.entry(key).or_insert(number)
    });
    number.map(|number| format!("Shared({number})")).or(text).unwrap_or_default()
}

/// The value that has `number` in the file. It is `read` the first time.
pub fn get<T: Clone + Send + 'static>(
    number: u32,
    read: &mut dyn FnMut(Piece<'_>) -> Result<T>,
) -> Result<T> {
    let mut copy = None;
    let take = &mut |value: &dyn Any| copy = value.downcast_ref::<T>().cloned();
    fetch(number as usize, &mut |piece| Ok(Box::new(read(piece)?)), take)?;
    copy.ok_or_else(|| Error::new(format_args!("the shared value {number} is of another type")))
}

fn fetch(
    number: usize,
    read: &mut dyn FnMut(Piece<'_>) -> Result<Box<dyn Any + Send>>,
    take: &mut dyn FnMut(&dyn Any),
) -> Result<()> {
    let unread = table(|table| match table.entries.get(number) {
        Some((_, Some(value))) => {
            take(&**value);
            Ok(None)
        }
        Some((Some(text), None)) if table.depth < DEEPEST => {
            table.depth += 1;
            Ok(Some(text.clone()))
        }
        Some(_) => Err(Error::new("shared values refer to each other too deeply")),
        None => Err(Error::new(format_args!("there is no shared value {number}"))),
    });
    let outside = || Error::new("a shared value is read only with the file that it is in");
    if let Some(text) = unread.ok_or_else(outside)?? {
        let value = text.with(read);
        table(|table| table.depth -= 1);
        let value = value?;
        take(&*value);
        table(|table| table.entries[number].1 = Some(value));
    }
    Ok(())
}

/// Keeps `value`, which an edit is writing as `name`, for [`by_name`].
pub fn remember<T: Clone + Send + 'static>(name: &str, value: &T) {
    if purpose() == Purpose::Edit {
        let (key, value) = ((TypeId::of::<T>(), name.to_owned()), Box::new(value.clone()));
        table(|table| table.by_name.insert(key, value));
    }
}

/// The value that this edit wrote as `name`.
pub fn by_name<T: Clone + 'static>(name: &str) -> Option<T> {
    let key = (purpose() == Purpose::Edit).then(|| (TypeId::of::<T>(), name.to_owned()))?;
    table(|table| table.by_name.get(&key)?.downcast_ref().cloned())?
}

/// How a shared value is written.
#[derive(Clone, Describe)]
pub enum Form<T> {
    /// As its number in the file.
    Shared(u32),
    /// In full, where there is no such file.
    Value(T),
}

impl<'a, T: Serialize + ?Sized> Form<&'a T> {
    /// The form of `value`, whose clones have its `address`, and which is written as `contents`.
    pub fn of<V: Clone + Send + 'static>(
        value: &V,
        address: usize,
        contents: &'a T,
    ) -> Result<Self> {
        let number = share(value, address, &|| crate::to_text(contents)).transpose()?;
        Ok(number.map_or(Self::Value(contents), Self::Shared))
    }
}

impl<T: DeserializeOwned> Form<T> {
    /// The value, which `make` makes from its contents if it is new.
    pub fn resolve<V: Clone + Send + 'static>(self, make: impl Fn(T) -> Result<V>) -> Result<V> {
        match self {
            Self::Shared(number) => get(number, &mut |piece| make(piece.read()?)),
            Self::Value(contents) => make(contents),
        }
    }
}

/// For `#[describe(with = shared)]` on an `Arc` whose contents never change. They are not hashed.
pub fn serialize<T: Serialize + Send + Sync + ?Sized + 'static, S: Serializer>(
    value: &Arc<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    if crate::is_brief() {
        return to.serialize_unit();
    }
    Form::of(value, Arc::as_ptr(value).addr(), &**value).map_err(ser::Error::custom)?.serialize(to)
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T: Send + Sync + ?Sized + 'static, D: Deserializer<'de>>(
    from: D,
) -> Result<Arc<T>, D::Error>
where
    Box<T>: DeserializeOwned,
{
    Form::<Box<T>>::deserialize(from)?
        .resolve(|contents| Ok(contents.into()))
        .map_err(de::Error::custom)
}

/// Finds a part of an asset, such as a model's mesh, by the asset's path and the part's key. The crate that has the
/// asset submits one, for the types of the crates below it.
pub struct Parts(pub fn(TypeId, &str, &str) -> Option<Part>);

type Part = Result<Box<dyn Any>>;

inventory::collect!(Parts);

/// The `T` that the asset at `path` has under `key`.
pub fn part<T: Clone + 'static>(path: &str, key: &str) -> Result<T> {
    if let Some(known) = by_name(&format!("{path}#{key}")) {
        return Ok(known);
    }
    let found = inventory::iter::<Parts>
        .into_iter()
        .find_map(|parts| parts.0(TypeId::of::<T>(), path, key));
    let found = found.transpose()?.and_then(|part| part.downcast().ok());
    found
        .map(|part| *part)
        .ok_or_else(|| Error::new(format_args!("this build cannot read parts of {path}")))
}
