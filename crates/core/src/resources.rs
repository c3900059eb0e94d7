//! Values that are looked up by their type.

use footlight_scene::Component;
use std::any::Any;
use std::fmt;

/// A value of any type that can be part of a game's state.
pub(crate) trait Stored: Any + fmt::Debug + Send + Sync {
    fn duplicate(&self) -> Box<dyn Stored>;
}

impl<T: Component> Stored for T {
    fn duplicate(&self) -> Box<dyn Stored> {
        Box::new(self.clone())
    }
}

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
#[derive(Default)]
pub struct Resources(Vec<Box<dyn Stored>>);

impl Resources {
    /// Stores `value`, and returns the one that it replaces.
    pub fn insert<T: Component>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.get_mut() {
            return Some(std::mem::replace(old, value));
        }
        self.0.push(Box::new(value));
        None
    }

    /// The `T`, if there is one.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    /// The `T`, to change.
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| (&mut **value as &mut dyn Any).downcast_mut())
    }

    /// The `T`, which is first made if there is none.
    pub fn get_or_default<T: Component + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(T::default()));
        }
        self.get_mut().expect("it was just added")
    }

    /// Takes the `T` out.
    pub fn remove<T: Component>(&mut self) -> Option<T> {
        let index = self.0.iter().position(|value| (&**value as &dyn Any).is::<T>())?;
        (self.0.remove(index) as Box<dyn Any>).downcast().ok().map(|value| *value)
    }
}

impl Clone for Resources {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|value| (**value).duplicate()).collect())
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
