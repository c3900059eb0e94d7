//! JSON values that are checked as they are read, so that a fault is reported with its line.

use crate::data::checked_name;
use crate::limits;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

/// An index, a count or a code. JSON can write 3 as `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Whole(pub usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (number, most) = (f64::deserialize(from)?, u32::MAX);
        if f64::from(number as u32) != number {
            return Err(Error::custom(format_args!(
                "{number:?} is not a whole number from 0 to {most}"
            )));
        }
        Ok(Self(number as usize))
    }
}

/// A finite number.
#[derive(Clone, Copy, Default)]
pub(super) struct Real(pub f32);

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(from)?;
        if !(number as f32).is_finite() {
            return Err(Error::custom(format_args!("the number {number:e} is too large")));
        }
        Ok(Self(number as f32))
    }
}

/// `number`, or `default` if the file leaves it out.
pub(super) fn real(number: Option<Real>, default: f32) -> f32 {
    number.map_or(default, |number| number.0)
}

/// `numbers`, or `default` if the file leaves them out.
pub(super) fn reals<const N: usize>(numbers: Option<[Real; N]>, default: [f32; N]) -> [f32; N] {
    numbers.map_or(default, |numbers| numbers.map(|number| number.0))
}

/// A name, which some exporters write as `null`.
#[derive(Default)]
pub(super) struct Name(pub String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = Option::<String>::deserialize(from)?.unwrap_or_default();
        checked_name(&name).map_err(Error::custom)?;
        Ok(Self(name))
    }
}

/// An array of at most [`limits::ITEMS`].
pub(super) struct List<T>(Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

#[cfg(feature = "draco")]
impl<T> List<T> {
    /// Adds `item`, and returns its index.
    pub fn push(&mut self, item: T) -> Whole {
        self.0.push(item);
        Whole(self.0.len() - 1)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Items(PhantomData))
    }
}

struct Items<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<T>, A::Error> {
        let (mut list, most) = (Vec::new(), limits::ITEMS);
        while let Some(item) = items.next_element()? {
            if list.len() == most {
                return Err(Error::custom(format_args!(
                    "a list is over the limit of {most} items"
                )));
            }
            list.push(item);
        }
        Ok(List(list))
    }
}
