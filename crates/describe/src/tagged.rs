//! A value together with the name of its type.

use crate::{
    Describe, Description, Purpose, Raw, Result, Session, Stored, digest, purpose, undescribed,
};
use serde::{Serialize, Serializer, ser};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// A value of any described type, as a save has it.
#[derive(Clone, Describe)]
pub struct Tagged(String, Raw);

impl Tagged {
    /// `value`, whose type's full name is `type_name`, or `None` if it is left out on purpose.
    pub fn of(value: &dyn Any, type_name: &str) -> Result<Option<Self>> {
        let types = Session::types();
        let description = types.of(value.type_id()).ok_or_else(|| undescribed(type_name))?;
        let tagged =
            || Ok(Self(types.full_name(description)?.into(), Raw::new(description.text(value)?)));
        description.keeps(value).then(tagged).transpose()
    }

    /// As [`of`](Self::of).
    pub fn of_stored(value: &dyn Stored) -> Result<Option<Self>> {
        Self::of(value.value(), value.type_name())
    }

    /// Its type and its value, or `None` if this build leaves the type out.
    pub fn read(&self) -> Result<Option<(&'static Description, Box<dyn Any>)>> {
        self.1.with(&mut |piece| {
            let description =
                Session::types().by_full_name(&self.0).map_err(|error| piece.place(error))?;
            Ok(description.read(piece)?.map(|value| (description, value)))
        })
    }

    /// As [`read`](Self::read), for a value that threads can share.
    pub fn read_stored(&self) -> Result<Option<Arc<dyn Stored>>> {
        self.read()?.map(|(description, value)| description.store(value)).transpose()
    }
}

/// Serializes a field that holds a value of any type. It is read as a [`Tagged`].
pub fn serialize_any<S: Serializer>(
    value: &dyn Any,
    (type_name, printed): (&str, &dyn Debug),
    to: S,
) -> Result<S::Ok, S::Error> {
    match purpose() {
        Purpose::Weigh => to.serialize_unit(),
        Purpose::Hash | Purpose::Report => to.serialize_u64(digest(value, printed)),
        Purpose::Store | Purpose::Edit => {
            let unsaved = || {
                ser::Error::custom(format_args!(
                    "it holds a `{type_name}`, which is marked as unsaved"
                ))
            };
            Tagged::of(value, type_name)
                .map_err(ser::Error::custom)?
                .ok_or_else(unsaved)?
                .serialize(to)
        }
    }
}
