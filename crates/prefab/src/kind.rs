//! One field of a node, and its value as text.

use footlight_scene::{Component, NodeId, Scene};
use ron::error::SpannedResult;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{TypeId, type_name};

/// How one field is taken from a node and given to one.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub name: &'static str,
    /// Of a component. What every node has, such as its position, has none.
    pub component: Option<(TypeId, &'static str)>,
    /// It gives `None` for a component that is absent, and anything else that is at its default.
    pub get: fn(&Scene, NodeId) -> Option<ron::Result<String>>,
    pub set: fn(&mut Scene, NodeId, &str) -> SpannedResult<()>,
    pub clear: fn(&mut Scene, NodeId),
}

impl Kind {
    pub fn of<T: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            component: Some((TypeId::of::<T>(), type_name::<T>())),
            get: |scene, node| scene.get::<T>(node).map(write),
            set: |scene, node, text| read::<T>(text).map(|value| scene.insert(node, value)),
            clear: |scene, node| _ = scene.remove::<T>(node),
        }
    }
}

pub(crate) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES)
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> SpannedResult<T> {
    options().from_str(text)
}

/// On one line.
pub(crate) fn write<T: Serialize + ?Sized>(value: &T) -> ron::Result<String> {
    let text = options().to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0));
    text.map(footlight_formats::ron::escape_line_ends)
}
