//! Values that are looked up by their type.

use footlight_describe::{Stored, Tagged};
use footlight_scene::Component;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::fmt;
use std::sync::Arc;

/// At most one value of each type. It holds state that belongs to no node, such as a score.
///
/// ```
/// # use footlight_core::Resources;
/// #[derive(Clone, Debug, Default)]
/// struct Score(u32);
///
/// # let mut resources = Resources::default();
/// resources.get_or_default::<Score>().0 += 10;
/// assert_eq!(resources.get::<Score>().unwrap().0, 10);
/// ```
#[derive(Clone, Default)]
pub struct Resources(pub(crate) Vec<Arc<dyn Stored>>);

impl Resources {
    /// Stores `value`, and returns the one that it replaces.
    pub fn insert<T: Component>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.get_mut() {
            return Some(std::mem::replace(old, value));
        }
        self.0.push(<dyn Stored>::of(value));
        None
    }

    /// The `T`, if there is one.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.get())
    }

    /// The `T`, to change.
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        let value = self.0.iter_mut().find(|value| value.get::<T>().is_some())?;
        if Arc::strong_count(value) > 1 {
            *value = value.duplicate();
        }
        Arc::get_mut(value)?.value_mut().downcast_mut()
    }

    /// As [`get_mut`](Self::get_mut), with an error that names the type.
    pub fn need<T: Component>(&mut self) -> crate::Result<&mut T> {
        let name = crate::error::short_name::<T>;
        let missing =
            || crate::Error::new(format_args!("there is no `{}`: insert one first", name()));
        self.get_mut().ok_or_else(missing)
    }

    /// The `T`, which is first made if there is none.
    pub fn get_or_default<T: Component + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(<dyn Stored>::of(T::default()));
        }
        self.get_mut().expect("it was just added")
    }

    /// Takes the `T` out.
    pub fn remove<T: Component>(&mut self) -> Option<T> {
        let index = self.0.iter().position(|value| value.get::<T>().is_some())?;
        self.0.remove(index).take()
    }
}

impl Resources {
    /// Stores `value`, in place of any of its type.
    pub(crate) fn put(&mut self, value: Arc<dyn Stored>) {
        match self.0.iter_mut().find(|old| old.id() == value.id()) {
            Some(old) => *old = value,
            None => self.0.push(value),
        }
    }
}

/// Each value's type must be described.
impl Serialize for Resources {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let each = self.0.iter().filter_map(|value| Tagged::of_stored(&**value).transpose());
        each.collect::<Result<Vec<_>, _>>().map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Resources {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut resources = Self::default();
        for tagged in Vec::<Tagged>::deserialize(from)? {
            tagged
                .read_stored()
                .map_err(|it| it.pass())?
                .into_iter()
                .for_each(|it| resources.put(it));
        }
        Ok(resources)
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
