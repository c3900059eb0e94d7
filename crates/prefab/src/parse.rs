//! From text to a plan. The nodes are found first, so that a value can name one that comes after it.

use crate::plan::{Component, Entry, INSIDE, Links, MOST_NODES, OUTSIDE, Plan, Value};
use footlight_core::Result;
use footlight_describe::Internal;
use footlight_describe::derived::lasting;
use footlight_describe::{Appendix, Error, Piece, Raw, Session, Types, did_you_mean};
use footlight_formats::text::{self, excerpt};
use footlight_formats::{FormatError, limits};
use footlight_scene::{NodeId, NodeNames};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

const MOST_FIELDS: usize = 1000;
const FIELDS: [&str; 11] = [
    "tag", "position", "rotation", "scale", "z", "hidden", "disabled", "id", "parent", "prefab",
    "children",
];

/// The text of a file, with an LF after each line: RON ends a comment at nothing else.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String> {
    let text = text::document(file, bytes, limits::TEXT_BYTES)?;
    Ok(text::lines(&text).flat_map(|(line, _)| [line, "\n"]).collect())
}

/// Where a text is from.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    /// How many of the file's lines come before the text.
    pub lines_before: usize,
}

impl Place<'_> {
    pub fn error(self, error: Error) -> footlight_core::Error {
        match error.line() {
            Some(line) => FormatError::at(self.file, self.lines_before + line, error),
            None => FormatError::new(self.file, error),
        }
        .into()
    }
}

/// Gives the plan of the prefab that a node's `prefab` names.
pub(crate) type Nest<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Plan>>;

/// A text whose nodes have been found, and whose components have yet to be read.
pub(crate) struct Outline {
    plan: Plan,
    appendix: Option<Appendix>,
    /// Each with its entry, and the piece that is its name.
    components: Vec<(usize, Raw, Raw)>,
    names: Names,
}

/// The entry that each name means, or `None` if several have it.
#[derive(Default)]
struct Names {
    ids: FxHashMap<String, usize>,
    tags: FxHashMap<String, Option<usize>>,
    /// Of the value that is being read.
    links: RefCell<(usize, Vec<String>)>,
}

impl Outline {
    /// With `nest`, it is a prefab.
    pub fn of(text: &Raw, place: Place<'_>, mut nest: Option<Nest<'_>>) -> Result<Self> {
        let mut outline = Self {
            plan: Plan::default(),
            appendix: None,
            components: Vec::new(),
            names: Names::default(),
        };
        text.with(&mut |root| outline.node(root, None, &mut nest))
            .map_err(|error| place.error(error))?;
        Ok(outline)
    }

    fn node(
        &mut self,
        node: Piece<'_>,
        parent: Option<usize>,
        nest: &mut Option<Nest<'_>>,
    ) -> Result<(), Error> {
        let fields =
            node.fields().ok_or_else(|| node.expected("a node, such as `(tag: \"hero\")`"))?;
        let index = self.plan.nodes.len();
        let mut nested = None;
        for (number, (name, value)) in fields.clone().enumerate() {
            let error = |cause: &dyn std::fmt::Display| value.place(Error::new(cause));
            if number == MOST_FIELDS {
                return Err(error(&format_args!("a node can have {MOST_FIELDS} fields")));
            } else if name != "children"
                && fields.clone().take(number).any(|(known, _)| known == name)
            {
                return Err(error(&format_args!("`{}` is given twice", excerpt(name))));
            } else if name == "prefab" {
                let nest =
                    nest.as_mut().ok_or_else(|| error(&"only a prefab can nest a `prefab`"))?;
                nested = Some(
                    nest(&value.string().map_err(|it| it.within(name))?)
                        .map_err(|it| error(&it))?,
                );
            }
        }
        if index + nested.as_ref().map_or(1, |plan| plan.nodes.len()) > MOST_NODES {
            return Err(Error::new(format_args!("a subtree can have {MOST_NODES} nodes")));
        }
        match nested {
            Some(plan) => self.plan.append(&plan),
            None => self.plan.nodes.push(Entry::default()),
        }
        (self.plan.nodes[index].parent, self.plan.nodes[index].id) = (parent, None);
        for ((name, value), key) in fields.clone().zip(node.items().step_by(2)) {
            if name.starts_with(|first: char| first.is_uppercase()) || name.contains('.') {
                self.components.push((index, key.to_raw(), value.to_raw()));
            } else {
                self.field(index, name, value, nest.is_some())
                    .map_err(|error| value.place(error))?;
            }
        }
        let tag = &self.plan.nodes[index].own.tag;
        match self.names.tags.get_mut(&**tag) {
            Some(known) => *known = None,
            None => _ = self.names.tags.insert(tag.to_string(), Some(index)),
        }
        for (name, children) in fields.filter(|(name, _)| *name == "children") {
            for child in children.list().map_err(|error| error.within(name))? {
                self.node(child, Some(index), nest)?;
            }
        }
        Ok(())
    }

    fn field(
        &mut self,
        index: usize,
        name: &str,
        value: Piece<'_>,
        is_prefab: bool,
    ) -> Result<(), Error> {
        let (Entry { parent, id, own, .. }, named) =
            (&mut self.plan.nodes[index], |error: Error| error.within(name));
        match name {
            // A tag that lasts is copied for nothing, and a prefab is spawned many times.
            "tag" if is_prefab => own.tag = lasting(&value.string().map_err(named)?).into(),
            "tag" => own.tag = value.string().map_err(named)?.into_owned().into(),
            "position" => own.transform.position = value.read().map_err(named)?,
            "rotation" => own.transform.rotation = value.read().map_err(named)?,
            "scale" => own.transform.scale = value.read().map_err(named)?,
            "z" => own.transform.z = value.read().map_err(named)?,
            "hidden" => own.hidden = value.read().map_err(named)?,
            "disabled" => own.disabled = value.read().map_err(named)?,
            "id" => {
                let text = id.insert(value.string().map_err(named)?.into_owned());
                if self.names.ids.insert(text.clone(), index).is_some() {
                    return Err(Error::new(format_args!(
                        "another node has the id {}",
                        excerpt(value.text())
                    )));
                }
            }
            "parent" => {
                let found = self
                    .names
                    .find(&value.string().map_err(named)?)
                    .flatten()
                    .filter(|&it| it < index);
                *parent = Some(found.ok_or_else(|| {
                    Error::new("`parent` must name one node, which comes before this")
                })?);
            }
            "appendix" if index == 0 => self.appendix = Some(value.read().map_err(named)?),
            "prefab" | "children" => {}
            _ => {
                let types = Session::types().all();
                let hint =
                    did_you_mean(name, FIELDS.into_iter().chain(types.iter().map(|it| it.name)));
                return Err(Error::new(format_args!(
                    "a node has no field `{}`{hint}",
                    excerpt(name)
                )));
            }
        }
        Ok(())
    }

    /// Reads the components. `load` runs each reading, and gives it its assets. If the text `was_saved`, it may be
    /// from another build.
    pub fn read(
        self,
        (types, place, was_saved): (&Types, Place<'_>, bool),
        load: &mut dyn FnMut(&mut dyn FnMut() -> Result) -> Result,
    ) -> Result<Plan> {
        let Self { mut plan, appendix, components, names } = self;
        let (was_saved, names) = (was_saved || appendix.is_some(), Rc::new(names));
        let (appendix, mut session) = (appendix.unwrap_or_default(), None);
        let (mut kinds, mut known) = (FxHashMap::default(), FxHashMap::<_, Value>::default());
        for (index, key, text) in &components {
            let name = key.text().trim_start_matches("r#");
            let placed = |error| {
                key.with(&mut |piece| Err::<(), _>(piece.place(Error::clone(&error)))).unwrap_err()
            };
            let kind = kinds.entry(name).or_insert_with(|| {
                types.named(name).map_err(|error| {
                    plan.unknown.push((name.to_owned(), place.error(placed(error))))
                })
            });
            let Ok(description) = *kind else { continue };
            let mut value = known.get(&(name, text.text())).cloned();
            if value.is_none() {
                let (mut fault, mut passes) = (None, 0);
                let loaded = load(&mut || {
                    // What an earlier pass has shared may hold handles that were only stand-ins.
                    session.take_if(|_| std::mem::replace(&mut passes, 1) > 0);
                    let session = session.get_or_insert_with(|| {
                        Session::reading(types, appendix.clone(), was_saved)
                    });
                    names.links.take();
                    let read = || {
                        text.with(&mut |piece| description.read(piece))?
                            .map(|it| Component::new(description, it))
                            .transpose()
                    };
                    let component =
                        NodeId::with_names(Internal, names.clone(), || session.run(read));
                    let (count, outside) = names.links.take();
                    let links = (count > 0).then(|| Box::new(Links { count, first: 0, outside }));
                    fault = component
                        .map(|it| value = it.map(|component| Value { component, links }))
                        .err();
                    Ok(())
                });
                if let Some(error) = fault.or(loaded.err().map(Error::new)) {
                    return Err(place.error(placed(error)));
                }
                known.extend(value.clone().map(|value| ((name, text.text()), value)));
            }
            let values = &mut plan.nodes[*index].values;
            values.retain(|inner| !std::ptr::eq(inner.component.description, description));
            values.extend(value);
        }
        Ok(plan)
    }
}

impl Names {
    fn find(&self, name: &str) -> Option<Option<usize>> {
        self.ids.get(name).map(|&index| Some(index)).or_else(|| self.tags.get(name).copied())
    }
}

impl NodeNames for Names {
    fn name(&self, _: NodeId) -> String {
        String::new()
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        let (count, outside) = &mut *self.links.borrow_mut();
        let id = match (self.find(name), name.strip_prefix('/')) {
            _ if name.is_empty() => return Ok(NodeId::default()),
            (Some(Some(index)), _) => NodeId::planned(Internal, index, INSIDE),
            (Some(None), _) => {
                return Err(format!(
                    "several nodes have the tag `{}`; give one an `id`",
                    excerpt(name)
                ));
            }
            (None, Some(path)) => {
                (NodeId::planned(Internal, outside.len(), OUTSIDE), outside.push(path.to_owned())).0
            }
            // It is in the plan of a prefab that one of the nodes came from.
            _ if let Some(id) =
                name.parse().ok().filter(|id: &NodeId| id.as_planned(Internal).is_some()) =>
            {
                return Ok(id);
            }
            _ => {
                let mut known = Vec::from_iter(self.ids.keys().chain(self.tags.keys()));
                known.sort_unstable();
                return Err(format!(
                    "no node here has the id or tag `{}`{}",
                    excerpt(name),
                    did_you_mean(name, known)
                ));
            }
        };
        *count += 1;
        Ok(id)
    }
}
