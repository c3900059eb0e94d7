//! From text to nodes whose fields are still text.

use crate::kind::{options, read};
use crate::plan::{Entry, Field, MOST_NODES, Place, Plan};
use footlight_core::Result;
use footlight_formats::limits;
use footlight_formats::ron::fault;
use footlight_formats::text::{self, excerpt};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// `(name: value, …)`. With `NODE`, `children` is a list of more.
#[derive(Default)]
struct Fields<'a, const NODE: bool> {
    fields: Vec<(String, &'a str)>,
    children: Vec<Self>,
}

struct Name(String);

impl<'de, const NODE: bool> Deserialize<'de> for Fields<'de, NODE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], Self::default())
    }
}

impl<'de, const NODE: bool> Visitor<'de> for Fields<'de, NODE> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node, such as `(tag: \"hero\")`")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        const MOST_FIELDS: usize = 1000;
        while let Some(Name(name)) = map.next_key()? {
            if self.fields.iter().any(|(known, _)| *known == name) {
                return Err(M::Error::custom(format_args!("`{}` is given twice", excerpt(&name))));
            } else if self.fields.len() == MOST_FIELDS {
                return Err(M::Error::custom(format_args!("a node can have {MOST_FIELDS} fields")));
            } else if NODE && name == "children" {
                self.children.append(&mut map.next_value()?);
            } else {
                self.fields.push((name, map.next_value::<&RawValue>()?.get_ron()));
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(String::new()))
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.to_owned()))
    }
}

/// The fields of a value, if it is a struct.
pub(crate) fn fields_of(text: &str) -> Option<BTreeMap<String, &str>> {
    Some(options().from_str::<Fields<'_, false>>(text).ok()?.fields.into_iter().collect())
}

/// The text of a file, with an LF after each line: RON ends a comment at nothing else.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String> {
    let text = text::document(file, bytes, limits::TEXT_BYTES)?;
    Ok(text::lines(&text).flat_map(|(line, _)| [line, "\n"]).collect())
}

/// Gives the plan of the prefab that a node's `prefab` names.
pub(crate) type Nest<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Plan>>;

pub(crate) fn parse(file: &str, text: &str, nest: Nest<'_>) -> Result<Plan> {
    let root = options().from_str(text).map_err(|error| fault(file, 1, &error))?;
    let line_ends = text.match_indices('\n').map(|(at, _)| text.as_ptr().addr() + at).collect();
    let plan = Plan { nodes: Vec::new(), scopes: vec![BTreeMap::new()] };
    let mut reader = Reader { file: file.into(), line_ends, plan, ids: BTreeMap::new(), nest };
    reader.node(root, None)?;
    reader.plan.scopes[0].extend(reader.ids.into_iter().map(|(id, node)| (id, Some(node))));
    Ok(reader.plan)
}

struct Reader<'a> {
    file: Arc<str>,
    /// As addresses, which is what a field's text tells of its place.
    line_ends: Vec<usize>,
    /// Its first scope has the tags so far.
    plan: Plan,
    ids: BTreeMap<String, usize>,
    nest: Nest<'a>,
}

impl Reader<'_> {
    fn node(&mut self, node: Fields<'_, true>, mut parent: Option<usize>) -> Result {
        let (index, mut fields, mut id, mut nested) =
            (self.plan.nodes.len(), Vec::new(), None, None);
        for (name, text) in node.fields {
            let line = 1 + self.line_ends.partition_point(|&end| end < text.as_ptr().addr());
            let place = Place { file: Arc::clone(&self.file), line };
            let string = || read::<String>(text).map_err(|error| place.fault(&name, &error));
            match &*name {
                "id" if self.ids.insert(string()?, index).is_some() => {
                    return Err(
                        place.error(format_args!("another node has the id {}", excerpt(text)))
                    );
                }
                "id" => id = Some(string()?),
                "parent" => {
                    let name = string()?;
                    let named = self
                        .ids
                        .get(&name)
                        .copied()
                        .or(self.plan.scopes[0].get(&name).copied().flatten());
                    let unknown =
                        || place.error("`parent` must name one node, which comes before this");
                    parent = Some(named.filter(|&named| named < index).ok_or_else(unknown)?);
                }
                "prefab" => {
                    nested = Some((self.nest)(&string()?).map_err(|error| place.error(error))?)
                }
                _ => {
                    if name == "tag" {
                        string()?;
                    }
                    fields.push(Field { name: name.into(), text: text.into(), place, scope: 0 });
                }
            }
        }
        if index + nested.as_ref().map_or(1, |plan| plan.nodes.len()) > MOST_NODES {
            let whole = footlight_formats::FormatError::new;
            return Err(whole(&self.file, format!("a subtree can have {MOST_NODES} nodes")).into());
        }
        match nested {
            Some(plan) => self.plan.append(&plan),
            None => self.plan.nodes.push(Entry::default()),
        }
        let entry = &mut self.plan.nodes[index];
        entry.fields.retain(|inner| fields.iter().all(|own| own.name != inner.name));
        entry.fields.append(&mut fields);
        let tag = entry.fields.iter().find(|field| &*field.name == "tag");
        let tag: String = tag.and_then(|tag| read(&tag.text).ok()).unwrap_or_default();
        (entry.parent, entry.label) = (parent, id.unwrap_or_else(|| tag.clone()));
        self.plan.scopes[0].entry(tag).and_modify(|node| *node = None).or_insert(Some(index));
        node.children.into_iter().try_for_each(|child| self.node(child, Some(index)))
    }
}
