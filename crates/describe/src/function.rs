//! For `#[describe(with = function)]` on a function pointer, which is written as the name of a `#[described]` function.

use crate::error::excerpt;
use serde::{Deserialize, Deserializer, Serializer, de, ser};
use std::any::Any;

/// A function that has the attribute: its name, and a pointer to it.
pub struct Function(pub &'static str, pub &'static (dyn Any + Sync));

inventory::collect!(Function);

fn all<F: 'static>() -> impl Iterator<Item = (&'static str, &'static F)> {
    let all = inventory::iter::<Function>.into_iter();
    all.filter_map(|it| Some((it.0, (it.1 as &dyn Any).downcast_ref()?)))
}

/// Writes the name of `function`. It is not hashed, since two builds may disagree on which functions are the same.
pub fn serialize<F: PartialEq + 'static, S: Serializer>(
    function: &F,
    to: S,
) -> Result<S::Ok, S::Error> {
    if crate::is_brief() {
        return to.serialize_unit();
    }
    let name = all::<F>().filter(|(_, known)| *known == function).map(|(name, _)| name).min();
    let name = name.ok_or_else(|| {
        ser::Error::custom("it holds a function that is not described: make that a `fn` with `#[described]` above it")
    })?;
    if all::<F>().any(|(other, known)| other == name && known != function) {
        return Err(ser::Error::custom(format_args!(
            "two described functions are called `{name}`: rename one"
        )));
    }
    to.serialize_str(name)
}

/// Finds the function that has the name which was written.
pub fn deserialize<'de, F: Copy + 'static, D: Deserializer<'de>>(from: D) -> Result<F, D::Error> {
    let name = String::deserialize(from)?;
    let found = all::<F>().find(|(known, _)| *known == name).map(|(_, function)| *function);
    found.ok_or_else(|| {
        de::Error::custom(format_args!("no function is described as `{}`", excerpt(&name)))
    })
}
