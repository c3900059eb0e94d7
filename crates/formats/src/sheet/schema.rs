//! The JSON that Aseprite and TexturePacker export.

use super::PARTS;
use footlight_draw::Rect;
use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet")]
pub(super) struct Document {
    pub frames: Option<Entries<Frame>>,
    /// In place of `frames`, where one file describes several images.
    pub textures: Option<Entries<Texture>>,
    pub animations: Option<Entries<Vec<String>>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a texture")]
pub(super) struct Texture {
    pub image: String,
    pub frames: Entries<Frame>,
}

#[derive(Deserialize, Default)]
#[serde(default, expecting = "the sheet's `meta`")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub related_multi_packs: Entries<String>,
    #[serde(rename = "frameTags")]
    pub tags: Entries<Tag>,
    pub slices: Entries<Slice>,
    /// A number, or one in quotes.
    pub scale: serde_json::Value,
    /// Other tools use this name too, so it may be anything.
    pub layers: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct Frame {
    pub filename: Option<String>,
    /// Its size is that from before any turning.
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Point>,
    pub source_size: Option<Size>,
    pub duration: Option<f32>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    pub borders: Option<Borders>,
    pub scale9_borders: Option<Area>,
    pub triangles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub from: u32,
    #[serde(deserialize_with = "whole")]
    pub to: u32,
    pub direction: Option<String>,
    pub repeat: Option<Count>,
    pub data: Option<IgnoredAny>,
}

impl Meta {
    /// How much smaller or larger than the artist's pictures the frames are, unless they are the same.
    pub fn scale(&self) -> Option<f64> {
        let scale = self.scale.as_f64().or_else(|| self.scale.as_str()?.trim().parse().ok());
        scale.filter(|&scale| scale != 1.0)
    }

    pub fn has_user_data(&self) -> bool {
        let layers = self.layers.as_array().into_iter().flatten();
        let cels = layers.clone().filter_map(|layer| layer["cels"].as_array()).flatten();
        layers.chain(cels).any(|part| !part["data"].is_null())
            || self.tags.0.iter().any(|(_, tag)| tag.data.is_some())
            || self.slices.0.iter().any(|(_, slice)| slice.data.is_some())
    }
}

/// Some JSON tools write every number with a point.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let error = || Error::custom(format_args!("{number} is not the number of a frame"));
    Some(number as u32).filter(|&frame| f64::from(frame) == number).ok_or_else(error)
}

/// Aseprite writes a tag's count in quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`repeat` must be a count")]
pub(super) enum Count {
    Number(u32),
    Text(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub(super) struct Slice {
    pub name: String,
    pub keys: Entries<Key>,
    pub data: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
pub(super) struct Key {
    #[serde(deserialize_with = "whole")]
    pub frame: u32,
    pub bounds: Area,
    pub center: Option<Area>,
    pub pivot: Option<Point>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`x`, `y`, `w` and `h`")]
pub(super) struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`x` and `y`")]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`w` and `h`")]
pub(super) struct Size {
    pub w: f32,
    pub h: f32,
}

#[derive(Deserialize, Clone, Copy, Default)]
#[serde(default, expecting = "`left`, `top`, `right` and `bottom`")]
pub(super) struct Borders {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[doc(hidden)]
impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

/// A list, whose entries have empty names, or an object, in the file's order.
pub(super) struct Entries<T>(pub Vec<(String, T)>);

impl<T> Entries<T> {
    pub fn values(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(_, value)| value)
    }

    fn gather<E: Error>(
        mut next: impl FnMut() -> Result<Option<(String, T)>, E>,
    ) -> Result<Self, E> {
        let mut entries = Vec::new();
        while let Some(entry) = next()? {
            if entries.len() == PARTS {
                return Err(E::custom(format_args!("a list is over the limit of {PARTS} entries")));
            }
            entries.push(entry);
        }
        Ok(Self(entries))
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Entries::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Entries::gather(|| Ok(list.next_element()?.map(|value| (String::new(), value))))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        Entries::gather(|| object.next_entry())
    }
}
