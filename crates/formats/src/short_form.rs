//! Serde for the engine's components, in which a field that is at its default is left out.

pub use serde;
use serde::de::{self, DeserializeSeed, Visitor};
use std::fmt;

/// Implements `Serialize` and `Deserialize` for a type, from its default and its fields. A field that is
/// kept elsewhere is given as `name = its.path`. The names are part of the format of saves and prefabs.
#[doc(hidden)]
#[macro_export]
macro_rules! short_form {
    (@at $value:ident $name:ident) => { $value.$name };
    (@at $value:ident $name:ident $($path:ident)+) => { $value$(.$path)+ };
    ($type:ident = $plain:expr; $($name:ident $(= $($path:ident).+)?),+ $(,)?) => { const _: () = {
        use $crate::short_form::serde::{self, de, ser::SerializeStruct};
        const FIELDS: &[&str] = &[$(stringify!($name)),+];

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                let (own, plain): (_, Self) = (self, $plain);
                $(let $name = &$crate::short_form!(@at own $name $($($path)+)?);)+
                $(let $name = ($name != &$crate::short_form!(@at plain $name $($($path)+)?)).then_some($name);)+
                let mut fields = to.serialize_struct(stringify!($type), 0 $(+ usize::from($name.is_some()))+)?;
                $(if let Some(value) = $name {
                    fields.serialize_field(stringify!($name), value)?;
                })+
                fields.end()
            }
        }

        struct Reader;

        impl<'de> de::Visitor<'de> for Reader {
            type Value = $type;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("named fields in parentheses")
            }

            fn visit_map<M: de::MapAccess<'de>>(self, mut map: M) -> std::result::Result<$type, M::Error> {
                let mut value: $type = $plain;
                while let Some(name) = map.next_key_seed($crate::short_form::FieldOf(FIELDS))? {
                    $(if name == stringify!($name) {
                        $crate::short_form!(@at value $name $($($path)+)?) = map.next_value()?;
                    })+
                }
                Ok(value)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                from.deserialize_struct(stringify!($type), FIELDS, Reader)
            }
        }
    }; };
}

/// Reads a field's name, which must be one of these.
pub struct FieldOf(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldOf {
    type Value = &'static str;

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.0.iter().copied().find(|known| *known == name).ok_or_else(|| {
            let hint = Some(crate::did_you_mean(name, self.0)).filter(|hint| !hint.is_empty());
            let hint = hint.unwrap_or_else(|| format!("; the fields are {}", self.0.join(", ")));
            E::custom(format_args!("there is no field `{}`{hint}", crate::text::excerpt(name)))
        })
    }
}

/// For `#[serde(with)]` on an `Arc`, which is written as what it holds.
pub mod shared {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::sync::Arc;

    /// Writes what `value` holds.
    pub fn serialize<T: Serialize + ?Sized, S: Serializer>(
        value: &Arc<T>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        T::serialize(value, to)
    }

    /// Reads a value into an `Arc` of its own.
    pub fn deserialize<'de, T: ?Sized, D: Deserializer<'de>>(from: D) -> Result<Arc<T>, D::Error>
    where
        Box<T>: Deserialize<'de>,
    {
        Box::deserialize(from).map(Arc::from)
    }
}
