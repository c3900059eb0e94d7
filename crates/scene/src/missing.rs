//! Asking for what must be there, with an error that names it.

use crate::{Component, NodeId, Query, Scene, Term};
use std::any::type_name;
use std::fmt;

/// The error that a scene lacks what was needed. `?` makes it a game's error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing(String);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Missing {}

/// `name` without the modules of any type in it.
fn without_modules(name: &str) -> String {
    let is_end = |letter: char| !letter.is_alphanumeric() && !"_:{}".contains(letter);
    name.split_inclusive(is_end).filter_map(|part| part.rsplit("::").next()).collect()
}

impl<'a, Q: Term, F: Term> Query<'a, Q, F> {
    /// Its only item. It is an error if there is none, or more than one.
    pub fn single(mut self) -> Result<Q::Item<'a>, Missing> {
        match (self.next(), self.count()) {
            (Some(item), 0) => Ok(item),
            (first, more) => {
                let count = usize::from(first.is_some()) + more;
                let filter =
                    without_modules(type_name::<F>()).replace("(), ", "").replace("()", "");
                let (query, filter) =
                    (without_modules(type_name::<Q>()), filter.replace(['(', ')'], ""));
                let wanted = [query, filter].join(" ");
                Err(Missing(format!(
                    "expected one node with `{}`, and there are {count}",
                    wanted.trim_end()
                )))
            }
        }
    }
}

impl Scene {
    /// What `Q` asks for, from the only enabled node that has it, such as the hero.
    ///
    /// ```
    /// # use footlight_scene::*;
    /// # #[derive(Clone, Debug)] struct Hero { gold: u32 }
    /// # let mut scene = Scene::new();
    /// # scene.spawn(Node::default(), (Hero { gold: 0 },));
    /// let (hero, place) = scene.single::<(&mut Hero, &Transform)>()?;
    /// # Ok::<(), Missing>(())
    /// ```
    pub fn single<Q: Term>(&mut self) -> Result<Q::Item<'_>, Missing> {
        self.query::<Q>().single()
    }

    /// As [`get_mut`](Self::get_mut), with an error that names the node and the type.
    pub fn need<T: Component>(&mut self, node: NodeId) -> Result<&mut T, Missing> {
        let name = || without_modules(type_name::<T>());
        match self.tag(node) {
            Some(_) if self.has::<T>(node) => Ok(self.get_mut(node).expect("it has one")),
            Some(tag) => Err(Missing(format!("the node `{tag}` ({node}) has no `{}`", name()))),
            None => Err(Missing(format!("the node {node} is gone, and its `{}` with it", name()))),
        }
    }

    /// As [`find`](Self::find), with an error that names the tag.
    pub fn need_node(&self, tag: &str) -> Result<NodeId, Missing> {
        self.find(tag).ok_or_else(|| {
            let hint =
                footlight_describe::did_you_mean(tag, self.nodes().filter_map(|it| self.tag(it)));
            Missing(format!("no node has the tag `{tag}`{hint}"))
        })
    }
}
