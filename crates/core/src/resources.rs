//! Values that are looked up by their type.

use crate::error::short_name;
use footlight_scene::Component;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A value of any type that can be part of a game's state. Snapshots share it until it is changed.
pub(crate) trait Stored: Any + fmt::Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn duplicate(&self) -> Arc<dyn Stored>;
    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync>;
}

/// The value alone, so that its `Arc` is never taken for one.
#[derive(Clone)]
struct Value<T>(T);

impl<T: Component> Stored for Value<T> {
    fn name(&self) -> &'static str {
        short_name::<T>()
    }

    fn duplicate(&self) -> Arc<dyn Stored> {
        Arc::new(self.clone())
    }

    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync> {
        self
    }
}

impl<T: fmt::Debug> fmt::Debug for Value<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl dyn Stored {
    pub fn of(value: impl Component) -> Arc<Self> {
        Arc::new(Value(value))
    }

    pub fn get<T: Component>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref::<Value<T>>().map(|value| &value.0)
    }

    pub fn take<T: Component>(self: Arc<Self>) -> Option<T> {
        Some(Arc::unwrap_or_clone(self.into_any().downcast::<Value<T>>().ok()?).0)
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
        let value: &mut dyn Any = Arc::get_mut(value)?;
        value.downcast_mut::<Value<T>>().map(|value| &mut value.0)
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

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
