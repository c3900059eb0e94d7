//! A part of a scene as text.

use crate::Components;
use crate::components::is_called;
use crate::parse::{decode, parse};
use crate::plan::{MOST_NODES, Plan};
use footlight_core::{Error, Result};
use footlight_scene::{NodeId, NodeNames, Scene};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

/// Nodes below this depth are listed side by side, each naming its `parent`, since RON nests only so far.
const DEEPEST: usize = 12;
/// What errors call one that came from no file of its own.
const NAMELESS: &str = "a saved subtree";

/// A node and all below it, as the text that a [`Prefab`](crate::Prefab)'s file has. It can be a field
/// of a save's data, and it prints as that text.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_prefab::*;
/// # use footlight_scene::*;
/// fn duplicate(cx: &mut Context, node: NodeId) -> Result<NodeId> {
///     let subtree = cx.capture(node)?;
///     cx.spawn_subtree(&subtree, Node::default().at(100.0, 0.0))
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Subtree {
    file: Arc<str>,
    text: Arc<str>,
    left_out: Vec<&'static str>,
}

impl Subtree {
    /// The subtree in the `bytes` of `file`. Its components are checked when it is spawned.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(file, bytes)?;
        let subtree = Self { file: file.into(), text: text.into(), left_out: Vec::new() };
        subtree.plan().map(|_| subtree)
    }

    /// The types of the components that were not captured with it because they are not registered.
    /// Types' names can differ between builds, so this is for tests and not for a game's logic.
    pub fn left_out(&self) -> &[&'static str] {
        &self.left_out
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        parse(&self.file, &self.text, &mut |_| Err(Error::new("only a prefab can nest a `prefab`")))
    }

    pub(crate) fn of(scene: &Scene, root: NodeId, components: &Components) -> Result<Self> {
        let nodes = Vec::from_iter([root].into_iter().chain(scene.descendants(root)));
        if nodes.len() > MOST_NODES {
            return Err(Error::new(format_args!("a subtree can have {MOST_NODES} nodes")));
        }
        let (names, mut left_out) = (Rc::new(Names::new(scene, &nodes)), BTreeSet::new());
        let (mut described, mut above) = (Vec::new(), Vec::new());
        for &node in &nodes {
            let parent = scene.parent(node);
            while above.pop_if(|ancestor| Some(*ancestor) != parent).is_some() {}
            let mut fields = NodeId::with_names(names.clone(), || {
                describe(scene, node, components, &mut left_out)
            })?;
            if let Some(parent) = parent.filter(|_| above.len() > DEEPEST) {
                fields.insert(0, format!("parent: {}", quoted(&names.name(parent))));
            }
            described.push((above.len().min(DEEPEST), fields));
            above.push(node);
        }
        for (node, (_, fields)) in nodes.iter().zip(&mut described) {
            if names.numbered.borrow().contains(node) {
                fields.insert(0, format!("id: {}", quoted(&names.names[node])));
            }
        }
        let left_out = Vec::from_iter(left_out);
        if !left_out.is_empty() {
            log::warn!(
                "the subtree of {:?} leaves out what is not registered: {}; see `Game::component` and `Game::unsaved_component`",
                scene.tag(root).unwrap_or_default(),
                left_out.join(", ")
            );
        }
        Ok(Self { file: NAMELESS.into(), text: lay_out(&described).into(), left_out })
    }
}

fn quoted(name: &str) -> String {
    crate::kind::write(name).unwrap_or_default()
}

/// The fields of `node`, each as `name: value`.
fn describe(
    scene: &Scene,
    node: NodeId,
    components: &Components,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<Vec<String>> {
    let (mut fields, mut rest) =
        (Vec::new(), Vec::from_iter(scene.components(node).map(|(name, _)| name)));
    for kind in components.kinds() {
        let Some(text) = (kind.get)(scene, node) else { continue };
        let text = text.map_err(|error| {
            let tag = scene.tag(node).unwrap_or_default();
            Error::new(format_args!(
                "cannot capture the `{}` of the node {tag:?}: {error}",
                kind.name
            ))
        })?;
        fields.push(format!("{}: {text}", kind.name));
        let is_this = |short: &&str| kind.component.is_some_and(|(_, full)| is_called(full, short));
        rest.iter().position(is_this).map(|index| rest.swap_remove(index));
    }
    left_out.extend(rest.into_iter().filter(|short| !components.is_unsaved(short)));
    Ok(fields)
}

/// The text of nodes in tree order, each with its depth and its fields.
fn lay_out(nodes: &[(usize, Vec<String>)]) -> String {
    let mut text = String::new();
    let mut line =
        |indent: usize, line: fmt::Arguments<'_>| _ = writeln!(text, "{:1$}{line}", "", indent * 4);
    for (index, (depth, fields)) in nodes.iter().enumerate() {
        let next = nodes.get(index + 1).map_or(0, |(next, _)| *next);
        line(depth * 2, format_args!("("));
        fields.iter().for_each(|field| line(depth * 2 + 1, format_args!("{field},")));
        if next > *depth {
            line(depth * 2 + 1, format_args!("children: ["));
            continue;
        }
        for closed in (next..=*depth).rev() {
            line(closed * 2, format_args!("){}", if closed > 0 { "," } else { "" }));
            if closed > next {
                line(closed * 2 - 1, format_args!("],"));
            }
        }
    }
    text
}

/// A node is called by its tag if no other has that, and otherwise by its number.
struct Names {
    names: BTreeMap<NodeId, String>,
    /// Those that were called by their numbers, and so need an `id`.
    numbered: RefCell<BTreeSet<NodeId>>,
}

impl Names {
    fn new(scene: &Scene, nodes: &[NodeId]) -> Self {
        let tag = |node| scene.tag(node).unwrap_or_default();
        let mut counts = BTreeMap::new();
        nodes.iter().for_each(|&node| *counts.entry(tag(node)).or_insert(0) += 1);
        let name = |(number, &node): (usize, _)| match tag(node) {
            tag if counts[tag] == 1 && !tag.is_empty() && !tag.starts_with('#') => {
                (node, tag.to_owned())
            }
            _ => (node, format!("#{number}")),
        };
        Self { names: nodes.iter().enumerate().map(name).collect(), numbered: RefCell::default() }
    }
}

impl NodeNames for Names {
    fn name(&self, node: NodeId) -> String {
        let name = self.names.get(&node).cloned().unwrap_or_default();
        if name.starts_with('#') {
            self.numbered.borrow_mut().insert(node);
        }
        name
    }

    fn node(&self, _: &str) -> Result<NodeId, String> {
        Ok(NodeId::default())
    }
}

impl fmt::Display for Subtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Subtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = self
            .text
            .bytes()
            .fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        write!(f, "Subtree({} bytes, {sum:08x})", self.text.len())
    }
}

/// In RON it is its own text.
impl Serialize for Subtree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text =
            self.text.strip_suffix('\n').filter(|text| !text.contains("//")).unwrap_or(&self.text);
        RawValue::from_ron(text).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Subtree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = format!("{}\n", Box::<RawValue>::deserialize(deserializer)?.get_ron().trim());
        Ok(Self { file: NAMELESS.into(), text: text.into(), left_out: Vec::new() })
    }
}
