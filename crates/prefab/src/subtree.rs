//! A part of a scene as text.

use crate::parse::{Outline, Place, decode};
use crate::plan::{MOST_NODES, Plan};
use footlight_core::{Assets, Error, Result, attachments};
use footlight_describe::Internal;
use footlight_describe::{Raw, Session, Types, describe, is_brief, weigh};
use footlight_scene::{NodeId, Scene};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// What errors call one that came from no file of its own.
const NAMELESS: &str = "a saved subtree";

type Text = LazyLock<Result<Arc<str>>, Box<dyn FnOnce() -> Result<Arc<str>> + Send>>;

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
#[derive(Clone)]
pub struct Subtree(Arc<Parts>);

struct Parts {
    file: String,
    lines_before: usize,
    /// One that was captured holds a copy of its scene until this is first needed, which a save does on another thread.
    text: Text,
    /// One that was loaded has been read already.
    plan: Option<Arc<Plan>>,
    was_saved: bool,
    left_out: Vec<&'static str>,
}

footlight_describe::value!(Subtree);

impl Parts {
    fn of(file: &str, text: impl FnOnce() -> Result<Arc<str>> + Send + 'static) -> Self {
        let (file, text) = (file.to_owned(), Text::new(Box::new(text)));
        Self { file, lines_before: 0, text, plan: None, was_saved: false, left_out: Vec::new() }
    }

    fn place(&self) -> Place<'_> {
        Place { file: &self.file, lines_before: self.lines_before }
    }

    fn outline(&self) -> Result<Outline> {
        let text = Raw::parse(self.text.clone()?.to_string())
            .map_err(|error| self.place().error(error))?;
        Outline::of(&text, self.place(), None)
    }

    /// It must be called within `Assets::deserialize`.
    fn read(&self) -> Result<Arc<Plan>> {
        let plan = self
            .outline()?
            .read((&Session::types(), self.place(), self.was_saved), &mut |read| read())?;
        plan.check().map(|()| Arc::new(plan))
    }
}

impl Subtree {
    /// The subtree in the `bytes` of `file`. Its components are checked when it is spawned.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(file, bytes)?;
        let parts = Parts::of(file, || Ok(text.into()));
        parts.outline().map(|_| Self(Arc::new(parts)))
    }

    /// The types that were not captured with it because they are marked `#[describe(unsaved)]`.
    pub fn left_out(&self) -> &[&'static str] {
        &self.0.left_out
    }

    pub(crate) fn plan(&self, assets: &mut Assets) -> Result<Arc<Plan>> {
        self.0.plan.clone().map_or_else(|| assets.deserialize(|| self.0.read()), Ok)
    }

    pub(crate) fn of(scene: &Scene, root: NodeId, types: &Types) -> Result<Self> {
        let failed = |error| Error::new(format_args!("cannot capture {error}"));
        let mut left_out = Vec::new();
        for (id, type_name, node) in
            scene.types_in(Internal, root, |id| types.of(id).is_none_or(|it| !it.is_saved()))
        {
            types.of(id).ok_or_else(|| {
                failed(scene.error_of(node, footlight_describe::undescribed(type_name)))
            })?;
            left_out.extend(describe(id).map(|description| description.name));
        }
        if scene.len() > MOST_NODES && scene.saved_nodes(Internal, root).len() > MOST_NODES {
            return Err(Error::new(format_args!("a subtree can have {MOST_NODES} nodes")));
        }
        let (scene, types) = (scene.clone(), types.clone());
        let text = move || Ok(crate::capture::text(&scene, root, &types).map_err(failed)?.into());
        Ok(Self(Arc::new(Parts { left_out, ..Parts::of(NAMELESS, text) })))
    }

    fn text(&self) -> Result<&str> {
        self.0.text.as_deref().map_err(Error::clone)
    }
}

impl PartialEq for Subtree {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Subtree {}

/// If one of its components cannot be written, it prints a comment that says why. Saving or spawning it then fails.
impl fmt::Display for Subtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text() {
            Ok(text) => f.write_str(text),
            Err(error) => writeln!(f, "// {error}"),
        }
    }
}

impl fmt::Debug for Subtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text().unwrap_or_default();
        write!(
            f,
            "Subtree({} bytes, {:08x})",
            text.len(),
            footlight_describe::hash_of(&text) as u32
        )
    }
}

/// In a save it is a part that follows the data. In any other RON it is its own text.
impl Serialize for Subtree {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let own = self.clone();
        let number = (!is_brief())
            .then(|| attachments::attach(|| Arc::new(move || own.0.text.clone())))
            .flatten();
        let text = match number {
            Some(number) => &format!("Part({number})"),
            None => self.text().map_err(ser::Error::custom)?,
        };
        if is_brief() {
            weigh::block(Arc::as_ptr(&self.0).addr(), text.len());
            return to.serialize_u64(footlight_describe::hash_of(&text.trim()));
        }
        let text = text.strip_suffix('\n').filter(|text| !text.contains("//")).unwrap_or(text);
        RawValue::from_ron(text).map_err(ser::Error::custom)?.serialize(to)
    }
}

/// As a save is loaded, its components are read and migrated, so that one which loads will spawn.
impl<'de> Deserialize<'de> for Subtree {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let given = Box::<RawValue>::deserialize(from)?;
        let given = given.get_ron().trim();
        let number =
            given.strip_prefix("Part(").and_then(|rest| rest.strip_suffix(')')?.parse().ok());
        let missing = || de::Error::custom(format_args!("the file has no {given}"));
        let part = number.map(|number| attachments::get(number).ok_or_else(missing)).transpose()?;
        let (file, lines_before, text) =
            part.unwrap_or_else(|| (NAMELESS.to_owned(), 0, format!("{given}\n")));
        let mut parts =
            Parts { lines_before, was_saved: true, ..Parts::of(&file, || Ok(text.into())) };
        parts.plan =
            Session::is_running().then(|| parts.read()).transpose().map_err(de::Error::custom)?;
        Ok(Self(Arc::new(parts)))
    }
}
