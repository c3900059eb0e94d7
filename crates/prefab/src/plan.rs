//! A subtree that has been read, and how it becomes nodes.

use footlight_core::{Error, Result};
use footlight_describe::Internal;
use footlight_describe::{
    Describe, Description, Path, Raw, Session, Stored, Tagged, serialize_any,
};
use footlight_formats::{text::excerpt, warn_once};
use footlight_scene::{ComponentRole, Ids, Node, NodeId, NodeNames, Scene, Transform, Transform3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

pub(crate) const MOST_NODES: usize = 250_000;
/// The kinds of [planned](NodeId::planned) id: that of an entry, and that of a path to a node outside.
pub(crate) const INSIDE: u32 = 1;
pub(crate) const OUTSIDE: u32 = 2;

#[derive(Default, Describe)]
pub(crate) struct Plan {
    /// Parents before children, with nested prefabs written out.
    pub nodes: Vec<Entry>,
    /// The names of the components that this build does not know, each with the error that says so.
    #[describe(skip)]
    pub unknown: Vec<(String, Error)>,
    #[describe(skip)]
    digest: OnceLock<u64>,
    #[describe(skip)]
    has_late_values: OnceLock<bool>,
}

/// The node of each of a plan's entries.
pub(crate) type Nodes = smallvec::SmallVec<[NodeId; 2]>;

/// What a plan's first entry becomes.
pub(crate) enum Root {
    /// What this sets stands in place of the entry's own.
    New(Node),
    /// It keeps what it has already.
    Old(NodeId),
}

#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Entry {
    pub parent: Option<usize>,
    /// A reload knows it by this, or with none by its tag.
    pub id: Option<String>,
    pub own: Own,
    pub values: Vec<Value>,
}

/// What every node has.
#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub(crate) struct Own {
    pub tag: Cow<'static, str>,
    pub transform: Transform,
    pub hidden: bool,
    pub disabled: bool,
}

#[derive(Clone, Describe)]
pub(crate) struct Value {
    pub component: Component,
    /// With none, it names no node.
    pub links: Option<Box<Links>>,
}

/// How to tell which nodes the ids in a value stand for.
#[derive(Clone, Describe)]
pub(crate) struct Links {
    pub count: usize,
    /// Of the first entry of the file that it came from.
    pub first: usize,
    pub outside: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Component {
    pub description: &'static Description,
    pub role: &'static ComponentRole,
    pub value: Arc<dyn Stored>,
}

impl Component {
    pub fn new(
        description: &'static Description,
        value: Box<dyn std::any::Any>,
    ) -> footlight_describe::Result<Self> {
        Ok(Self {
            description,
            role: ComponentRole::find(description)?,
            value: description.store(value)?,
        })
    }
}

impl Serialize for Component {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_any(self.value.value(), (self.value.type_name(), &self.value), to)
    }
}

impl<'de> Deserialize<'de> for Component {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let read = Tagged::deserialize(from)?.read().and_then(|read| match read {
            Some((description, value)) => Self::new(description, value),
            // No node has a type that this build leaves out, so any stands for it that a prefab has no use for.
            None => Self::new(
                Session::types().by_full_name("footlight.Transform")?,
                Box::new(Transform::IDENTITY),
            ),
        });
        read.map_err(footlight_describe::Error::pass)
    }
}

impl Own {
    pub fn of(scene: &Scene, node: NodeId) -> Self {
        let (hidden, disabled) = (scene.is_self_hidden(node), scene.is_self_disabled(node));
        let tag = scene.tag(node).unwrap_or_default().to_owned().into();
        Self { tag, transform: scene.get(node).copied().unwrap_or_default(), hidden, disabled }
    }

    #[inline]
    pub fn node(&self) -> Node {
        let Transform { position, rotation, scale, z } = self.transform;
        let node = Node::new(self.tag.clone())
            .position(position)
            .rotation(rotation)
            .scale(scale.x, scale.y)
            .z(z);
        let node = if self.hidden { node.hidden() } else { node };
        if self.disabled { node.disabled() } else { node }
    }

    /// Gives `node` each of these fields that it still has as they were in `old`.
    pub fn replace(&self, old: &Self, scene: &mut Scene, node: NodeId) {
        if self.tag != old.tag && scene.tag(node) == Some(&old.tag) {
            scene.set_tag(node, self.tag.clone());
        }
        if let Some(own) = scene.get_mut::<Transform>(node) {
            macro_rules! fields {
                ($($field:ident)*) => {$(
                    // A zero's sign counts too.
                    if own.$field == old.transform.$field && own.$field.signum() == old.transform.$field.signum() {
                        own.$field = self.transform.$field;
                    }
                )*};
            }
            fields!(position rotation scale z);
        }
        if self.hidden != old.hidden {
            scene.set_visible(node, !self.hidden);
        }
        if self.disabled != old.disabled {
            scene.set_enabled(node, !self.disabled);
        }
    }
}

impl Value {
    /// Whether it can be given to its node before the others are there.
    fn is_plain(&self) -> bool {
        self.links.is_none() && self.component.role.spawned.is_none()
    }

    /// It as the entries' `nodes` have it.
    pub fn among(
        &self,
        nodes: &[NodeId],
        scene: &Scene,
    ) -> footlight_describe::Result<Arc<dyn Stored>> {
        let Component { description, value, .. } = &self.component;
        let Some(links) = &self.links else { return Ok(Arc::clone(value)) };
        let real = |id: NodeId| match id.as_planned(Internal) {
            Some((index, INSIDE)) => {
                nodes.get(links.first.saturating_add(index)).copied().unwrap_or_default()
            }
            Some((index, _)) => {
                let path = links.outside.get(index).map_or("", |path| path);
                scene.find_path(path).unwrap_or_else(|| {
                    warn_once(format_args!(
                        "a `{}` refers to the node /{}, which is not there",
                        description.name,
                        excerpt(path)
                    ));
                    NodeId::default()
                })
            }
            None => id,
        };
        let (mut copy, mut left) = (value.duplicate(), links.count);
        let mut replace = |field: &mut dyn std::any::Any| {
            if let Some(id) =
                field.downcast_mut::<NodeId>().filter(|id| id.as_planned(Internal).is_some())
            {
                (*id, left) = (real(*id), left.saturating_sub(1));
            }
            left == 0
        };
        if Arc::get_mut(&mut copy)
            .and_then(|copy| Path::search(copy.value_mut(), &mut replace))
            .is_some()
        {
            return Ok(copy);
        }
        // Only its text shows where the rest are.
        let seen = Rc::new(Replacing::default());
        NodeId::with_names(Internal, seen.clone(), || {
            Session::editing(&Session::types()).run(|| {
                let text = Raw::new(description.text(value.value())?);
                seen.0.borrow_mut().iter_mut().for_each(|id| *id = real(*id));
                let read = text.with(&mut |piece| description.read(piece))?;
                description.store(read.ok_or_else(|| description.is_not("saved"))?)
            })
        })
    }
}

/// Names each id by its place in a list, which can be changed before the text is read back.
#[derive(Default)]
struct Replacing(std::cell::RefCell<Vec<NodeId>>);

impl NodeNames for Replacing {
    fn name(&self, node: NodeId) -> String {
        let mut all = self.0.borrow_mut();
        all.push(node);
        (all.len() - 1).to_string()
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        name.parse()
            .ok()
            .and_then(|index: usize| self.0.borrow().get(index).copied())
            .map_or_else(|| Ids.node(name), Ok)
    }
}

impl Entry {
    fn plain(&self) -> impl Iterator<Item = (&ComponentRole, &dyn std::any::Any)> {
        let plain = self.values.iter().filter(|value| value.is_plain());
        plain.map(|Value { component, .. }| (component.role, component.value.value()))
    }

    pub fn label(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.own.tag)
    }
}

impl Plan {
    /// Adds all the nodes of `other`, whose root is yet to be given a parent.
    pub fn append(&mut self, other: &Self) {
        let first = self.nodes.len();
        self.nodes.extend(other.nodes.iter().cloned().map(|mut entry| {
            entry.parent = entry.parent.map(|parent| first + parent);
            entry
                .values
                .iter_mut()
                .flat_map(|value| &mut value.links)
                .for_each(|links| links.first += first);
            entry
        }));
        let is_new =
            |(name, _): &&(String, Error)| self.unknown.iter().all(|(known, _)| known != name);
        self.unknown.append(&mut other.unknown.iter().filter(is_new).cloned().collect());
    }

    /// It fails if the plan has a component that this build does not know.
    pub fn check(&self) -> Result {
        self.unknown.first().map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// Whether it has a root, and each other entry comes after its parent.
    pub fn is_a_tree(&self) -> bool {
        let mut entries = self.nodes.iter().enumerate();
        entries.next().is_some_and(|(_, root)| root.parent.is_none())
            && entries.all(|(index, entry)| entry.parent.is_some_and(|parent| parent < index))
    }

    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| footlight_describe::hash_of(self))
    }

    /// Spawns it, and returns the node of each entry. If it fails, nothing is left of a root that is new.
    #[inline]
    pub fn spawn(&self, scene: &mut Scene, root: Root) -> Result<Nodes> {
        let (mut nodes, first) = (Nodes::with_capacity(self.nodes.len()), &self.nodes[0]);
        let is_new = matches!(root, Root::New(_));
        nodes.push(match root {
            Root::New(node) => {
                scene.spawn_copies(node.or(Internal, first.own.node()), first.plain())
            }
            Root::Old(node) => {
                first.own.replace(&Own::default(), scene, node);
                node
            }
        });
        for entry in &self.nodes[1..] {
            let node = entry.own.node().child_of(nodes[entry.parent.unwrap_or(0)]);
            nodes.push(scene.spawn_copies(node, entry.plain()));
        }
        let needs_more = |value: &Value| !value.is_plain();
        let mut values = self.nodes.iter().flat_map(|entry| &entry.values);
        if !is_new || *self.has_late_values.get_or_init(|| values.any(needs_more)) {
            self.finish(scene, &nodes, is_new).inspect_err(|_| {
                is_new.then(|| scene.despawn(nodes[0]));
            })?;
        }
        Ok(nodes)
    }

    /// Adds the values that need all the nodes to be there, and all those of a root that is not new.
    fn finish(&self, scene: &mut Scene, nodes: &[NodeId], is_root_new: bool) -> Result {
        let mut calls = Vec::new();
        for (entry, &node) in self.nodes.iter().zip(nodes) {
            let is_old = node == nodes[0] && !is_root_new;
            for value in entry.values.iter().filter(|value| is_old || !value.is_plain()) {
                let Component { role, description, .. } = &value.component;
                let own = scene
                    .get(node)
                    .copied()
                    .filter(|_| value.component.value.get::<Transform3>().is_some());
                if own.is_some()
                    || !(is_old && scene.value(Internal, node, description.id()).is_some())
                {
                    let copy = value.among(nodes, scene)?;
                    scene.insert_copy(node, role, copy.value());
                    own.into_iter().for_each(|own| scene.overrule(Internal, node, own));
                    calls.extend(role.spawned.map(|spawned| (spawned, node)));
                }
            }
        }
        calls.into_iter().for_each(|(spawned, node)| spawned(scene, node));
        Ok(())
    }
}
