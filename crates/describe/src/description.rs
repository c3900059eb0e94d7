//! What is known of one type.

use crate::{Piece, Result, Writer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId, type_name};
use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

/// A type that is in the registry.
#[diagnostic::on_unimplemented(
    message = "`{Self}` needs `#[derive(Describe)]`, and cannot be generic"
)]
pub trait Described {}

/// All that is known of one type.
pub struct Description {
    /// What files call it.
    pub name: &'static str,
    /// What older files call it.
    pub former_names: &'static [&'static str],
    /// Whether it is the engine's own. A game's type of the same name hides it.
    pub is_built_in: bool,
    /// Whether it is a screen that only covers the game.
    pub is_menu: bool,
    /// Whether it is a resource that the engine sets up for a game, which a save leaves to the build.
    pub is_setting: bool,
    /// Its fields, in order, if it is a struct.
    pub fields: &'static [Field],
    #[doc(hidden)]
    pub identity: fn() -> (TypeId, &'static str),
    /// With none, it is left out of saves and hashes on purpose.
    #[doc(hidden)]
    pub serde: Option<Serde>,
    #[doc(hidden)]
    pub reach: Reach,
    /// Gives the first value what the second has in the fields that are not written.
    #[doc(hidden)]
    pub keep_skipped: fn(&mut dyn Any, &dyn Any),
    /// Whether a value is worked out from others, and so is neither saved nor hashed.
    #[doc(hidden)]
    pub is_derived: Option<fn(&dyn Any) -> bool>,
    #[doc(hidden)]
    pub list_roles: fn(&mut Roles),
    #[doc(hidden)]
    pub roles: OnceLock<Roles>,
}

/// Finds a field by its number, or an item of that field if it is a list.
type Reach = fn(&mut dyn Any, usize, usize) -> Option<&mut dyn Any>;

#[derive(Clone, Copy)]
pub struct Serde {
    write: fn(&dyn Any, &mut Writer) -> Result<()>,
    read: fn(Piece<'_>) -> Result<Box<dyn Any>>,
}

/// One field of a described type.
#[derive(Debug)]
pub struct Field {
    /// Its name, or in a tuple struct its number.
    pub name: &'static str,
    /// What older files call it.
    pub former_names: &'static [&'static str],
    /// Its doc comment. A release build leaves it out.
    pub doc: &'static str,
    /// The least and the most that it may be edited to.
    pub range: Option<(f64, f64)>,
    /// Whether a path names its items by number.
    pub is_list: bool,
}

impl Description {
    /// The description of a type that is only given a name, and so is neither written nor read.
    pub const fn unsaved<T: Any>(name: &'static str) -> Self {
        Self {
            name,
            former_names: &[],
            is_built_in: false,
            is_menu: false,
            is_setting: false,
            fields: &[],
            identity: || (TypeId::of::<T>(), type_name::<T>()),
            serde: None,
            reach: no_field,
            keep_skipped: nothing_skipped,
            is_derived: None,
            list_roles: no_roles,
            roles: OnceLock::new(),
        }
    }

    /// The description of a serde type.
    pub const fn of<T: Any + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let mut description = Self::unsaved::<T>(name);
        description.serde = Some(Serde {
            write: |value, writer| {
                value.downcast_ref::<T>().map_or(Ok(()), |it| it.serialize(writer))
            },
            read: |piece| Ok(Box::new(piece.read::<T>()?)),
        });
        description
    }

    /// The id of its type.
    pub fn id(&self) -> TypeId {
        (self.identity)().0
    }

    /// The full name of its type, for messages.
    pub fn type_name(&self) -> &'static str {
        (self.identity)().1
    }

    /// Whether values of its type are saved at all.
    pub fn is_saved(&self) -> bool {
        self.serde.is_some()
    }

    /// Whether `value` is saved and hashed.
    #[inline]
    pub fn keeps(&self, value: &dyn Any) -> bool {
        self.is_saved() && !self.is_derived.is_some_and(|is_derived| is_derived(value))
    }

    /// Gives `value` to `writer`.
    #[inline]
    pub fn write(&self, value: &dyn Any, writer: &mut Writer) -> Result<()> {
        let write = |serde: Serde| (serde.write)(value, writer);
        let result = match self.is_built_in {
            true => self.serde.map_or(Ok(()), write),
            false => crate::Session::in_games_type(|| self.serde.map_or(Ok(()), write)),
        };
        result.map_err(|error| error.within(self.name))
    }

    /// `value` as one line of text.
    pub fn text(&self, value: &dyn Any) -> Result<String> {
        let mut writer = Writer::printing(0);
        self.write(value, &mut writer).map(|()| writer.into_text())
    }

    /// The value in `piece`, or `None` if the type is not saved.
    pub fn read(&self, piece: Piece<'_>) -> Result<Option<Box<dyn Any>>> {
        let value = self.serde.map(|serde| (serde.read)(piece)).transpose();
        value.map_err(|error| error.within(self.name))
    }

    /// What the crates above can do with the type: the `R` that one of them has given it.
    pub fn role<R: Any>(&self) -> Option<&R> {
        let roles = self.roles.get_or_init(|| {
            let mut roles = Roles(Vec::new());
            (self.list_roles)(&mut roles);
            roles
        });
        roles.0.iter().find_map(|role| role.downcast_ref())
    }

    /// `value`, which is of this type, in a form that threads and snapshots can share.
    pub fn store(&self, value: Box<dyn Any>) -> Result<Arc<dyn Stored>> {
        self.copy(Some(&*value)).ok_or_else(|| self.is_not("`Clone + Debug + Send + Sync`"))
    }

    /// As [`store`](Self::store), from a reference.
    pub fn copy(&self, value: Option<&dyn Any>) -> Option<Arc<dyn Stored>> {
        self.role::<ValueRole>()?.0(value?)
    }

    /// Makes `to` a copy of `from`, and returns whether it could.
    pub fn assign(&self, to: &mut dyn Any, from: &dyn Any) -> bool {
        self.role::<ValueRole>().is_some_and(|role| role.1(to, from))
    }

    /// The error that a file uses the type as `what`, which it is not.
    pub fn is_not(&self, what: &str) -> crate::Error {
        crate::Error::new(format_args!("the type `{}` is not {what}", self.type_name()))
    }
}

fn no_field(_: &mut dyn Any, _: usize, _: usize) -> Option<&mut dyn Any> {
    None
}

fn nothing_skipped(_: &mut dyn Any, _: &dyn Any) {}

fn no_roles(_: &mut Roles) {}

impl Debug for Description {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The functions by which the crates above make a type a component, a screen and so on.
pub struct Roles(Vec<Box<dyn Any + Send + Sync>>);

impl Roles {
    /// Adds `role`, in place of any of its type.
    pub fn add(&mut self, role: impl Any + Send + Sync) {
        self.0.insert(0, Box::new(role));
    }
}

/// The role of a type that can be a resource, an event or an answer.
pub struct ValueRole(fn(&dyn Any) -> Option<Arc<dyn Stored>>, fn(&mut dyn Any, &dyn Any) -> bool);

impl ValueRole {
    /// That of `T`.
    pub fn of<T: Clone + Debug + Send + Sync + 'static>() -> Self {
        Self(
            |value| Some(<dyn Stored>::of(value.downcast_ref::<T>()?.clone())),
            |to, from| {
                to.downcast_mut::<T>()
                    .zip(from.downcast_ref())
                    .map(|(to, from)| to.clone_from(from))
                    .is_some()
            },
        )
    }
}

/// A value of any type that can be part of a game's state. Snapshots share it until it is changed.
pub trait Stored: Debug + Send + Sync + 'static {
    /// The full name of its type.
    fn type_name(&self) -> &'static str;
    /// A copy.
    fn duplicate(&self) -> Arc<dyn Stored>;
    /// The value.
    fn value(&self) -> &dyn Any;
    /// The value, to change.
    fn value_mut(&mut self) -> &mut dyn Any;
    #[doc(hidden)]
    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync>;
}

/// The value alone, so that its `Arc` is never taken for one.
#[derive(Clone)]
struct Value<T>(T);

impl<T: Clone + Debug + Send + Sync + 'static> Stored for Value<T> {
    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }

    fn duplicate(&self) -> Arc<dyn Stored> {
        Arc::new(self.clone())
    }

    fn value(&self) -> &dyn Any {
        &self.0
    }

    fn value_mut(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync> {
        self
    }
}

impl<T: Debug> Debug for Value<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl dyn Stored {
    /// Stores `value`.
    pub fn of(value: impl Clone + Debug + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Value(value))
    }

    /// The value, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.value().downcast_ref()
    }

    /// The id of the value's type.
    pub fn id(&self) -> TypeId {
        self.value().type_id()
    }

    /// Takes the value out, if it is a `T`.
    pub fn take<T: Clone + Send + Sync + 'static>(self: Arc<Self>) -> Option<T> {
        Some(Arc::unwrap_or_clone(self.into_any().downcast::<Value<T>>().ok()?).0)
    }
}

/// Enters serde types that cannot have the derive as the engine's resources, events and answers. Each has the
/// name that it is given by.
#[doc(hidden)]
#[macro_export]
macro_rules! value {
    (@one $type:ty, $name:expr) => { const _: () = {
        static DESCRIPTION: $crate::Description = {
            let mut description = $crate::Description::of::<$type>($name);
            description.is_built_in = true;
            description.list_roles = |roles| roles.add($crate::ValueRole::of::<$type>());
            description
        };
        $crate::inventory::submit!($crate::derived::Entry(&DESCRIPTION));
    }; };
    ($($type:ty),+) => { $($crate::value!(@one $type, stringify!($type));)+ };
}
