//! Handles in serde data, where they are their paths.
//!
//! Serde gives a value no context, and the assets cannot be lent to a thread-local. So reading makes empty slots, which
//! the assets then take in. A loader's slots must be full, so it reads again once it has loaded them.

use super::entry::{Entry, Kind, Slot};
use super::handle::Handle;
use super::library::Library;
use super::{Asset, Assets, Loader, Slots};
use crate::files::FileHash;
use crate::{Error, Result};
use footlight_describe::Internal;
use footlight_describe::shared::{self, Form};
use footlight_describe::{
    Describe, Description, Purpose, Raw, Session, is_brief, purpose, undescribed,
};
use rustc_hash::FxHashMap;
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::sync::Arc;

struct Reading {
    library: Arc<Library>,
    known: Arc<Slots>,
    /// For each type, by the path as it is written.
    slots: FxHashMap<TypeId, FxHashMap<String, Arc<Slot>>>,
    /// Those that are new to `slots`, in the order in which they came.
    wanted: Vec<(Kind, String, Arc<Slot>)>,
    /// The assets whose contents were needed at once.
    opened: Vec<(Arc<Slot>, Arc<Entry>)>,
    hashes: Vec<FileHash>,
}

thread_local! {
    static READING: RefCell<Option<Reading>> = const { RefCell::new(None) };
}

impl Reading {
    fn new(library: &Arc<Library>, known: Arc<Slots>) -> Self {
        let (slots, wanted, opened, hashes) = Default::default();
        Self { library: Arc::clone(library), known, slots, wanted, opened, hashes }
    }

    fn run<T>(self, read: impl FnOnce() -> T) -> (T, Self) {
        /// Puts back the reading that was under way, also after a panic.
        struct Outer(Option<Reading>);

        impl Drop for Outer {
            fn drop(&mut self) {
                READING.set(self.0.take());
            }
        }

        let (session, _outer) =
            (Session::new(&self.library.types), Outer(READING.replace(Some(self))));
        let value =
            if Session::is_running() { read() } else { session.for_types_alone().run(read) };
        (value, READING.take().expect("only this takes it"))
    }
}

impl Assets {
    /// Calls `read`, which deserializes something, and [loads](Self::load) each [`Handle`] in that.
    pub fn deserialize<T>(&mut self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let (value, reading) = Reading::new(&self.library, Arc::clone(&self.slots)).run(read);
        value.inspect(|_| self.take_in(reading))
    }

    fn take_in(&mut self, Reading { known, wanted, opened, hashes, .. }: Reading) {
        drop(known);
        for (kind, _, slot) in wanted {
            if super::find(&self.slots, kind, &slot.path).is_none() {
                self.adopt(kind, &slot);
            }
            self.load_slot(kind, &slot.path);
        }
        opened.iter().for_each(|(slot, _)| self.deliver_now(slot));
        self.newly_read.extend(hashes);
    }

    /// Something with which any thread can learn whether a value can be deserialized.
    #[doc(hidden)]
    pub fn read_check(&self, _: Internal) -> ReadCheck {
        ReadCheck(Arc::clone(&self.library))
    }
}

/// See [`Assets::read_check`].
pub struct ReadCheck(Arc<Library>);

impl ReadCheck {
    /// Calls `read`. Its handles never load.
    pub fn run<T>(&self, read: impl FnOnce() -> Result<T>) -> Result {
        Reading::new(&self.0, Arc::default()).run(read).0.map(drop)
    }
}

impl Loader<'_> {
    /// As [`Assets::deserialize`]. If there are any handles, `read` is called twice.
    pub fn deserialize<T>(&mut self, mut read: impl FnMut() -> Result<T>) -> Result<T> {
        let mut reading = Reading::new(self.library, Arc::default());
        loop {
            let value;
            (value, reading) = reading.run(&mut read);
            if value.is_err() || reading.wanted.is_empty() {
                self.hashes.append(&mut reading.hashes);
                return value;
            }
            for (kind, path, _) in reading.wanted.drain(..).filter(|(kind, ..)| !kind.is_promise())
            {
                let slot = self.load_slot(kind, &path)?;
                reading.slots.entry(kind.id).or_default().insert(path, slot);
            }
        }
    }
}

impl<T: Asset> Handle<T> {
    /// The handle for `path` and its asset, for a value that is being deserialized and needs what the asset holds.
    #[doc(hidden)]
    pub fn open(_: Internal, path: &str) -> footlight_describe::Result<(Self, Arc<T>)> {
        let known = || slot_for(Kind::of::<T>(), path).map(Self::of);
        let handle = shared::by_name(path).or_else(known).ok_or_else(outside)?;
        let asset = handle.get().or_else(|_| {
            let library = READING.with_borrow(|it| Some(Arc::clone(&it.as_ref()?.library)));
            let library = library.ok_or_else(|| Error::new(outside()))?;
            let (entry, hashes) = library.load(Kind::of::<T>(), handle.path(), &Default::default());
            let value = entry.contents().value.clone()?;
            READING.with_borrow_mut(|reading| {
                let reading = reading
                    .as_mut()
                    .filter(|it| !it.opened.iter().any(|it| Arc::ptr_eq(&it.1, &entry)));
                reading.into_iter().for_each(|reading| {
                    reading.opened.push((Arc::clone(&handle.slot), Arc::clone(&entry)));
                    reading.hashes.extend(hashes.iter().cloned());
                });
            });
            value.downcast().map_err(|_| Error::new("it is of another type"))
        });
        Ok((handle, asset.map_err(footlight_describe::Error::new)?))
    }
}

fn outside() -> footlight_describe::Error {
    footlight_describe::Error::new("a handle is read only within `Assets::deserialize`")
}

/// An asset that has no file.
#[derive(Describe)]
#[describe(short = Self { name: String::new(), part: None, made: None })]
struct Made {
    /// With a `part`, it is the path of the asset that has that.
    name: String,
    part: Option<String>,
    made: Option<Form<Raw>>,
}

/// A handle is written as its path. An asset that was made in memory is written whole, if its type is described.
impl<T: Send + Sync + 'static> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (path, part_at) = (self.path(), self.slot.part_at.get());
        if purpose() == Purpose::Weigh {
            return to.serialize_unit();
        } else if is_brief() {
            return to.serialize_str(path);
        } else if self.slot.is_file() {
            shared::remember(path, self);
            return to.serialize_str(path);
        } else if let Some(&at) = part_at {
            shared::remember(path, self);
            return Made {
                name: path[..at].to_owned(),
                part: Some(path[at + 1..].to_owned()),
                made: None,
            }
            .serialize(to);
        }
        let asset = self.get().map_err(ser::Error::custom)?;
        let text = || description_of::<T>()?.text(&*asset);
        let made =
            shared::share(self, self.cache_key(), &text).map(|number| number.map(Form::Shared));
        let made = made.unwrap_or_else(|| text().map(|text| Form::Value(Raw::new(text))));
        let unwritable = |error| {
            ser::Error::custom(format_args!("the asset {self:?} was made in memory, and {error}"))
        };
        Made { name: path.to_owned(), part: None, made: Some(made.map_err(unwritable)?) }
            .serialize(to)
    }
}

fn description_of<T: 'static>() -> footlight_describe::Result<&'static Description> {
    let description = Session::types().of(TypeId::of::<T>()).filter(|it| it.is_saved());
    description.ok_or_else(|| undescribed(type_name::<T>()))
}

/// It can be read in a save, a prefab or a [`SerdeAsset`](super::SerdeAsset), or otherwise within
/// [`Assets::deserialize`].
impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Either<T>(std::marker::PhantomData<T>);

        impl<'de, T: Asset> de::Visitor<'de> for Either<T> {
            type Value = Handle<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("the path of an asset")
            }

            fn visit_str<E: de::Error>(self, path: &str) -> Result<Handle<T>, E> {
                let known = || slot_for(Kind::of::<T>(), path).map(Handle::of);
                shared::by_name(path).or_else(known).ok_or_else(|| outside().pass())
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Handle<T>, A::Error> {
                Made::deserialize(MapAccessDeserializer::new(map))?.handle().map_err(|it| it.pass())
            }
        }

        let either = Either(std::marker::PhantomData);
        if from.is_human_readable() {
            from.deserialize_any(either)
        } else {
            from.deserialize_str(either)
        }
    }
}

impl Made {
    fn handle<T: Asset>(self) -> footlight_describe::Result<Handle<T>> {
        let wrong = || footlight_describe::Error::new("expected the path of an asset");
        let make = |text: Raw| {
            let description = description_of::<T>()?;
            let asset = text
                .with(&mut |piece| description.read(piece))?
                .and_then(|it| it.downcast::<T>().ok());
            Ok(Handle::new(&self.name, *asset.ok_or_else(wrong)?))
        };
        match &self.part {
            Some(key) => shared::part(&self.name, key),
            None => self.made.ok_or_else(wrong)?.resolve(make),
        }
    }
}

pub(super) fn slot_for(kind: Kind, path: &str) -> Option<Arc<Slot>> {
    READING.with_borrow_mut(|reading| {
        let Reading { slots, wanted, known, .. } = reading.as_mut()?;
        let slots = slots.entry(kind.id).or_default();
        if let Some(slot) = slots.get(path) {
            return Some(Arc::clone(slot));
        }
        let plain = footlight_formats::path::normalize(path);
        let respelled =
            || wanted.iter().find(|it| it.0.id == kind.id && it.2.path == plain).map(|it| &it.2);
        let slot = super::find(known, kind, path).or_else(respelled);
        let slot = slot.cloned().unwrap_or_else(|| kind.slot(&plain));
        slots.insert(path.to_owned(), Arc::clone(&slot));
        wanted.push((kind, path.to_owned(), Arc::clone(&slot)));
        Some(slot)
    })
}

/// Describes `Handle<$type>` as a component and a resource called `$name`.
#[doc(hidden)]
#[macro_export]
macro_rules! describe_handle {
    ($type:ty, $name:literal) => {
        const _: () = {
            static DESCRIPTION: footlight_describe::Description = {
                let mut description =
                    footlight_describe::Description::of::<$crate::Handle<$type>>($name);
                (description.is_built_in, description.is_setting) = (true, true);
                description.list_roles = |roles| {
                    roles.add(footlight_describe::ValueRole::of::<$crate::Handle<$type>>());
                    roles.add(footlight_scene::ComponentRole::of::<$crate::Handle<$type>>());
                };
                description
            };
            footlight_describe::inventory::submit!(footlight_describe::derived::Entry(
                &DESCRIPTION
            ));
        };
    };
}
