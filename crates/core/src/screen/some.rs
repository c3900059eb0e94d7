//! A screen of any type that is waiting to be opened, as in a menu's item.

use super::body::AnyScreen;
use super::changes::Action;
use super::{Screen, Screens};
use footlight_describe::{Error, Stored, Tagged, serialize_any};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::rc::Rc;
use std::sync::Arc;

/// A screen of any type. It can be saved if that type can.
#[derive(Clone)]
pub struct SomeScreen(Rc<dyn AnyScreen>);

/// An answer of any type. It can be saved if that type can.
#[derive(Clone)]
pub struct SomeAnswer(Arc<dyn Stored>);

impl SomeScreen {
    /// Holds `screen`.
    pub fn of(screen: impl Screen) -> Self {
        Self(Rc::new(screen))
    }

    /// As [`Screens::push`], with a copy of it.
    pub fn push(&self, screens: &mut Screens) {
        screens.queue(Action::Push(self.0.duplicate()));
    }

    /// As [`Screens::replace`], with a copy of it.
    pub fn replace(&self, screens: &mut Screens) {
        screens.queue(Action::Replace(self.0.duplicate()));
    }

    /// As [`Screens::go_to`], with a copy of it.
    pub fn go_to(&self, screens: &mut Screens) {
        screens.queue(Action::GoTo(self.0.duplicate()));
    }
}

impl SomeAnswer {
    /// Holds `answer`.
    pub fn of(answer: impl footlight_scene::Component) -> Self {
        Self(<dyn Stored>::of(answer))
    }

    /// As [`Screens::pop_with`].
    pub fn pop_with(&self, screens: &mut Screens) {
        screens.queue(Action::Pop(Some(Arc::clone(&self.0))));
    }
}

impl Serialize for SomeScreen {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let held = self.0.held();
        serialize_any(held.value, (held.type_name, held.printed), to)
    }
}

impl Serialize for SomeAnswer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_any(self.0.value(), (self.0.type_name(), &self.0), to)
    }
}

fn kept<T>(value: footlight_describe::Result<Option<T>>) -> footlight_describe::Result<T> {
    value?.ok_or_else(|| Error::new("it holds a type that is now marked as unsaved"))
}

impl<'de> Deserialize<'de> for SomeScreen {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        kept(super::saved::read_screen(&Tagged::deserialize(from)?)).map(Self).map_err(Error::pass)
    }
}

impl<'de> Deserialize<'de> for SomeAnswer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        kept(Tagged::deserialize(from)?.read_stored()).map(Self).map_err(Error::pass)
    }
}
