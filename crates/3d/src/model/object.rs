//! The component that carries a node's custom properties.

use footlight_core::Result;
use footlight_describe::Describe;
use footlight_formats::tiled::{FromProperty, Properties};
use footlight_scene::Bundle;

/// The custom properties that a node has in a glTF file, which calls them `extras`. Each node that has
/// any is spawned with this, and the root has those of the scene.
///
/// ```
/// # use footlight_3d::*;
/// # use footlight_core::*;
/// # use footlight_scene::*;
/// fn doors(scene: &Scene) -> Result<Vec<NodeId>> {
///     let mut doors = Vec::new();
///     for (node, object) in scene.read::<(NodeId, &ModelObject)>() {
///         if object.get_or("door", false)? {
///             doors.push(node);
///         }
///     }
///     Ok(doors)
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct ModelObject {
    /// Its own, over those of its mesh, its camera and its light.
    pub properties: Properties,
}

impl ModelObject {
    /// Its property `name`. Ask for an `Option` if that may be missing or null.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T> {
        Ok(self.properties.get(name)?)
    }

    /// As [`get`](Self::get), with `default` for one that is missing or null.
    pub fn get_or<T: FromProperty>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.properties.get_or(name, default)?)
    }
}

impl Bundle for ModelObject {}
