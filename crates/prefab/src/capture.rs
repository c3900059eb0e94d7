//! From nodes to text.

use crate::plan::Own;
use footlight_describe::Internal;
use footlight_describe::{Result, Session, Types, Writer, to_lines, to_text, undescribed};
use footlight_formats::warn_once;
use footlight_scene::{Ids, NodeId, NodeNames, Scene, Transform};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{OnceCell, RefCell};
use std::fmt::Write;
use std::rc::Rc;

/// Nodes below this depth are listed side by side, each naming its `parent`, since RON nests only so far.
const DEEPEST: usize = 12;
/// Ends a field until it is laid out. A line end would not do, since a field can hold another subtree.
const END: char = '\0';

/// The text of `root` and all below it.
pub(crate) fn text(scene: &Scene, root: NodeId, types: &Types) -> Result<String> {
    let (numbers, named) = Default::default();
    let names = Rc::new(Names {
        scene: scene.clone(),
        nodes: scene.saved_nodes(Internal, root),
        numbers,
        named,
    });
    let (session, mut lines, mut above) = (Session::new(types), String::new(), Vec::new());
    // Each node's depth, and where its lines end.
    let mut described = Vec::new();
    for &node in &names.nodes {
        let parent = scene.parent(node);
        while above.pop_if(|ancestor| Some(*ancestor) != parent).is_some() {}
        if let Some(parent) = parent.filter(|_| above.len() > DEEPEST) {
            _ = write!(lines, "parent: {}{END}", to_text(&names.name(parent))?);
        }
        let describe = || {
            session
                .run(|| scene.writing(Internal, node, || describe(scene, node, types, &mut lines)))
        };
        NodeId::with_names(Internal, names.clone(), describe)
            .map_err(|error| scene.error_of(node, error))?;
        described.push((above.len().min(DEEPEST), lines.len()));
        above.push(node);
    }
    let (appendix, mut text, mut start) = (session.appendix(), String::new(), 0);
    let mut line = |indent: usize, parts: &[&str]| {
        (0..indent).for_each(|_| text += "    ");
        text.extend(parts.iter().copied().chain(["\n"]));
    };
    for (index, (&(depth, end), node)) in described.iter().zip(&names.nodes).enumerate() {
        let next = described.get(index + 1).map_or(0, |(next, _)| *next);
        line(depth * 2, &["("]);
        if names.named.borrow().contains(node) {
            line(depth * 2 + 1, &[&format!("id: \"#{index}\",")]);
        }
        let fields = lines[std::mem::replace(&mut start, end)..end].split_terminator(END);
        fields.for_each(|field| line(depth * 2 + 1, &[field, ","]));
        if index == 0 && !(appendix.versions.is_empty() && appendix.shared.is_empty()) {
            line(1, &["appendix: ", &to_lines(&appendix, 2)?.replace('\n', "\n    "), ","]);
        }
        if next > depth {
            line(depth * 2 + 1, &["children: ["]);
            continue;
        }
        for closed in (next..=depth).rev() {
            line(closed * 2, &[if closed > 0 { ")," } else { ")" }]);
            if closed > next {
                line(closed * 2 - 1, &["],"]);
            }
        }
    }
    Ok(text)
}

/// Adds a line for each field of `node`.
fn describe(scene: &Scene, node: NodeId, types: &Types, lines: &mut String) -> Result<()> {
    let Own { tag, transform, hidden, disabled } = Own::of(scene, node);
    if !tag.is_empty() {
        _ = write!(lines, "tag: {}{END}", to_text(&tag)?);
    }
    macro_rules! fields {
        ($($field:ident)*) => {$(
            // A zero's sign is kept too.
            let (own, usual) = (transform.$field, Transform::IDENTITY.$field);
            if own != usual || own.signum() != usual.signum() {
                _ = write!(lines, "{}: {}{END}", stringify!($field), to_text(&own)?);
            }
        )*};
    }
    fields!(position rotation scale z);
    lines.extend(
        [(hidden, "hidden: true\0"), (disabled, "disabled: true\0")]
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1),
    );
    let mut components = Vec::new();
    for held in scene.values(Internal, node) {
        let description =
            types.of(held.value.type_id()).ok_or_else(|| undescribed(held.type_name))?;
        if description.keeps(held.value) {
            components.push((types.short_name(description)?, description, held.value));
        }
    }
    components.sort_by(|a, b| a.0.cmp(&b.0));
    let (mut writer, mut text) = (Writer::printing(0), String::new());
    for (name, description, value) in components {
        description.write(value, &mut writer)?;
        writer.take_text(&mut text);
        _ = write!(lines, "{}{name}: {text}{END}", if name.contains('.') { "r#" } else { "" });
    }
    Ok(())
}

/// A node is called by its tag if no other has that, and otherwise by its number. One outside is called by its path.
struct Names {
    scene: Scene,
    nodes: Vec<NodeId>,
    /// Each node's number, and whether its tag will do.
    numbers: OnceCell<FxHashMap<NodeId, (usize, bool)>>,
    /// Those that were called by their numbers, and so need an `id`.
    named: RefCell<FxHashSet<NodeId>>,
}

impl Names {
    fn number_all(&self) -> FxHashMap<NodeId, (usize, bool)> {
        let (tag, mut counts) =
            (|node| self.scene.tag(node).unwrap_or_default(), FxHashMap::default());
        self.nodes.iter().for_each(|&node| *counts.entry(tag(node)).or_insert(0) += 1);
        let will_do =
            |tag: &str| counts[tag] == 1 && !tag.is_empty() && !tag.starts_with(['#', '/']);
        self.nodes
            .iter()
            .enumerate()
            .map(|(number, &node)| (node, (number, will_do(tag(node)))))
            .collect()
    }

    fn path(&self, node: NodeId) -> String {
        let above = std::iter::successors(Some(node), |&node| self.scene.parent(node));
        let path = above.fold(String::new(), |path, node| {
            format!("/{}{path}", self.scene.tag(node).unwrap_or_default())
        });
        if !path.contains("//")
            && !path.ends_with('/')
            && self.scene.find_path(&path[1..]) == Some(node)
        {
            return path;
        }
        warn_once(format_args!(
            "a subtree refers to a node outside it, which will come back as none, since the path {path} does not single it out"
        ));
        String::new()
    }
}

impl NodeNames for Names {
    fn name(&self, node: NodeId) -> String {
        match self.numbers.get_or_init(|| self.number_all()).get(&node) {
            Some((_, true)) => self.scene.tag(node).unwrap_or_default().to_owned(),
            Some((number, false)) => (self.named.borrow_mut().insert(node), format!("#{number}")).1,
            None if self.scene.contains(node) => self.path(node),
            None if node.as_planned(Internal).is_some() => Ids.name(node),
            None => String::new(),
        }
    }

    fn node(&self, _: &str) -> Result<NodeId, String> {
        Ok(NodeId::default())
    }
}
