//! How colours, rectangles, regions and images are written in saves and prefabs.

use crate::{CacheKey, Color, Image, Rect, Region};
use footlight_describe::shared::Form;
use footlight_describe::{Describe, Error, Purpose, is_brief, packed, purpose, weigh};
use glam::UVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

footlight_describe::value!(Color, Rect, Image);

/// As `"#rrggbb"` or `"#rrggbbaa"`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match purpose() {
            Purpose::Hash | Purpose::Weigh => {
                serializer.serialize_u32(u32::from_le_bytes(self.to_array()))
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// As its two corners, `((left, top), (right, bottom))`.
impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.min, self.max).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(min, max)| Self { min, max })
    }
}

/// As `(x, y, width, height)`.
impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y, self.width, self.height).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (x, y, width, height) = Deserialize::deserialize(deserializer)?;
        Ok(Self { x, y, width, height })
    }
}

/// An image that was made in memory. A render target has no texels.
#[derive(Describe)]
struct Texels(UVec2, Option<String>);

/// Packs them only if they are asked for.
struct TexelsOf<'a>(&'a Image);

impl Serialize for TexelsOf<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Texels(self.0.size(), self.0.texels().map(|it| packed::pack(it.as_flattened())))
            .serialize(to)
    }
}

impl Serialize for Image {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if is_brief() {
            weigh::block(self.address(), self.texels().map_or(0, size_of_val));
            return self.size().serialize(to);
        }
        Form::of(self, self.address(), &TexelsOf(self)).map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let make = |Texels(size, texels)| {
            let Some(texels) = texels else { return Ok(Self::target(size)) };
            let image = Self::of_texels(size, packed::unpack(&texels)?.as_chunks().0.to_vec());
            image.ok_or_else(|| Error::new("an image's size does not match its pixels"))
        };
        Form::deserialize(from)?.resolve(make).map_err(de::Error::custom)
    }
}

/// A colour in linear light, as `"#rrggbb"` if that says it exactly, and otherwise as four numbers.
pub(crate) mod linear {
    use super::*;

    pub fn serialize<S: Serializer>(linear: &[f32; 4], to: S) -> Result<S::Ok, S::Error> {
        let color = (!is_brief() && to.is_human_readable()).then(|| Color::from_linear(*linear));
        match color.filter(|color| color.to_linear().map(f32::to_bits) == linear.map(f32::to_bits))
        {
            Some(color) => color.serialize(to),
            None => linear.serialize(to),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 4], D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = [f32; 4];

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a colour such as \"#ff8800\", or four numbers")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<[f32; 4], E> {
                text.parse().map(Color::to_linear).map_err(E::custom)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, numbers: A) -> Result<[f32; 4], A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(numbers))
            }
        }

        if from.is_human_readable() {
            from.deserialize_any(Either)
        } else {
            Deserialize::deserialize(from)
        }
    }
}
