//! The component that an editor's object or entity is spawned with.

use footlight_core::Result;
use footlight_describe::Describe;
use footlight_formats::tiled::{FromProperty, Object, ObjectId};
use footlight_scene::NodeId;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// The nodes of the objects that were spawned together, by [`scope`] and id.
pub(crate) type Links = BTreeMap<(u32, ObjectId), NodeId>;

/// Tiled's numbers are unique only within their level, and LDtk's ids within the project.
pub(crate) fn scope(level: usize, id: &ObjectId) -> (u32, ObjectId) {
    (
        if id.0.bytes().all(|byte| byte.is_ascii_digit()) { level as u32 } else { u32::MAX },
        id.clone(),
    )
}

/// A Tiled object or an LDtk entity, on the node that was spawned for it. It dereferences to all
/// that the file says of it.
#[derive(Clone, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct MapObject {
    /// Its node: a child of its layer's, at its position and rotation, and not scaled.
    pub node: NodeId,
    /// The child of that node which shows its tile or its text, if it has one.
    pub picture_node: Option<NodeId>,
    /// The index of its level in the map.
    pub level: usize,
    #[describe(with = super::written::object)]
    pub(crate) object: Arc<Object>,
    #[describe(skip)]
    pub(crate) links: Arc<Links>,
    /// An editor has added it and a handler has failed, so the next edit spawns it afresh.
    #[describe(skip)]
    pub(crate) is_half_made: bool,
}

impl MapObject {
    /// Its property or field `name`. Ask for an `Option` if that may be missing or unset.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T> {
        Ok(self.properties.get(name)?)
    }

    /// As [`get`](Self::get), with `default` for one that is missing or unset.
    pub fn get_or<T: FromProperty>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.properties.get_or(name, default)?)
    }

    /// The node of the object that its property `name` refers to.
    pub fn link(&self, name: &str) -> Result<NodeId> {
        self.follow(name, &self.get(name)?)
    }

    /// The nodes of the objects that its list `name` refers to. Unset items are left out.
    pub fn links(&self, name: &str) -> Result<Vec<NodeId>> {
        let ids: Vec<Option<ObjectId>> = self.get(name)?;
        ids.iter().flatten().map(|id| self.follow(name, id)).collect()
    }

    /// The node of the object `id`, if that was spawned along with this one.
    pub fn node_of(&self, id: &ObjectId) -> Option<NodeId> {
        self.links.get(&scope(self.level, id)).copied()
    }

    fn follow(&self, name: &str, id: &ObjectId) -> Result<NodeId> {
        let cause =
            format_args!("refers to the object {id}, which is in no level that was spawned");
        self.node_of(id).ok_or_else(|| self.properties.error(name, cause).into())
    }
}

impl Deref for MapObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

impl fmt::Debug for MapObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MapObject({:?}, id={})", self.class, self.id)
    }
}
