//! A subtree that has been read, and how it becomes nodes.

use crate::Components;
use crate::kind::Kind;
use footlight_core::{Error, Result};
use footlight_formats::text::excerpt;
use footlight_formats::{FormatError, did_you_mean, ron::fault};
use footlight_scene::{Node, NodeId, NodeNames, Scene};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) const MOST_NODES: usize = 250_000;

pub(crate) struct Plan {
    /// Parents before children, with nested prefabs written out.
    pub nodes: Vec<Entry>,
    /// For each file that went into it, the node that each name means, or `None` if several have it.
    pub scopes: Vec<BTreeMap<String, Option<usize>>>,
}

#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub parent: Option<usize>,
    /// Its id, or else its tag. A reload knows it by this.
    pub label: String,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub name: Arc<str>,
    pub text: Arc<str>,
    pub place: Place,
    pub scope: usize,
}

#[derive(Clone)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Field {
    pub fn unknown(&self, components: &Components) -> Error {
        self.place.error(components.unknown(&excerpt(&self.name)))
    }
}

impl Place {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        FormatError::at(&self.file, self.line, cause).into()
    }

    pub fn fault(&self, field: &str, error: &ron::error::SpannedError) -> Error {
        let FormatError { line, cause, .. } = fault(&self.file, self.line, error);
        // The column is counted from the start of the value, which is of no use.
        let cause = cause.split_once(": ").map_or(&*cause, |(_, cause)| cause);
        FormatError::at(
            &self.file,
            line.unwrap_or(self.line),
            format_args!("in `{field}`: {cause}"),
        )
        .into()
    }
}

impl Plan {
    /// Adds all the nodes of `other`, whose root is yet to be given a parent.
    pub fn append(&mut self, other: &Self) {
        let (first, first_scope) = (self.nodes.len(), self.scopes.len());
        self.nodes.extend(other.nodes.iter().cloned().map(|mut entry| {
            entry.parent = entry.parent.map(|parent| first + parent);
            entry.fields.iter_mut().for_each(|field| field.scope += first_scope);
            entry
        }));
        self.scopes.extend(other.scopes.iter().cloned().map(|mut scope| {
            scope.values_mut().flatten().for_each(|node| *node += first);
            scope
        }));
    }
}

/// A plan, and the node that each of its entries became.
#[derive(Clone)]
pub(crate) struct Built {
    pub plan: Arc<Plan>,
    pub nodes: Arc<[NodeId]>,
}

impl Built {
    /// Spawns the nodes under `root`, with nothing on them yet.
    pub fn bare(plan: &Arc<Plan>, scene: &mut Scene, root: NodeId) -> Self {
        let mut nodes = vec![root];
        for parent in plan.nodes.iter().filter_map(|entry| entry.parent) {
            nodes.push(scene.spawn(Node::default().child_of(nodes[parent]), ()));
        }
        Self { plan: Arc::clone(plan), nodes: nodes.into() }
    }

    /// The fields that the root has already, which are to stay.
    pub fn given(&self, scene: &Scene, components: &Components) -> Vec<&'static str> {
        let kinds =
            self.plan.nodes[0].fields.iter().filter_map(|field| components.kind(&field.name));
        kinds
            .filter(|kind| (kind.get)(scene, self.nodes[0]).is_some())
            .map(|kind| kind.name)
            .collect()
    }

    /// Gives the nodes their fields, but for the root's that are `given`. It can be done twice.
    pub fn dress(&self, scene: &mut Scene, components: &Components, given: &[&str]) -> Result {
        for (entry, &node) in self.plan.nodes.iter().zip(&*self.nodes) {
            for field in &entry.fields {
                let kind = components.kind(&field.name).ok_or_else(|| field.unknown(components))?;
                if entry.parent.is_some() || !given.contains(&kind.name) {
                    self.set(scene, node, kind, field)?;
                }
            }
        }
        Ok(())
    }

    pub fn set(&self, scene: &mut Scene, node: NodeId, kind: &Kind, field: &Field) -> Result {
        let names = Rc::new(Scope(self.clone(), field.scope));
        NodeId::with_names(names, || (kind.set)(scene, node, &field.text))
            .map_err(|error| field.place.fault(kind.name, &error))
    }
}

struct Scope(Built, usize);

impl NodeNames for Scope {
    fn name(&self, _: NodeId) -> String {
        String::new()
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        let names = &self.0.plan.scopes[self.1];
        match names.get(name) {
            _ if name.is_empty() => Ok(NodeId::default()),
            Some(&Some(index)) => Ok(self.0.nodes[index]),
            Some(None) => {
                Err(format!("several nodes have the tag `{}`; give one an `id`", excerpt(name)))
            }
            None => {
                let hint = did_you_mean(name, names.keys());
                Err(format!("no node here has the id or tag `{}`{hint}", excerpt(name)))
            }
        }
    }
}

/// Names each node by its id, for text that is read back within the tick.
pub(crate) struct Ids;

impl NodeNames for Ids {
    fn name(&self, node: NodeId) -> String {
        node.to_string()
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        name.parse().map_err(|_| format!("`{name}` is not a node's id"))
    }
}
