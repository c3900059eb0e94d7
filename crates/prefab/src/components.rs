//! The types that a node's fields can have, by name.

use crate::built_in;
use crate::kind::Kind;
use footlight_core::{Error, Result};
use footlight_formats::did_you_mean;
use footlight_scene::Component;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::type_name;

/// The game's own components that subtrees and prefabs can hold. It is a resource of the game, which
/// `Game::component` fills.
#[derive(Clone, Default)]
pub struct Components {
    own: Vec<Kind>,
    unsaved: Vec<&'static str>,
}

impl Components {
    /// Lets a `T` be written and read as `name`, which should never change. It fails if that is not a
    /// word that starts with a capital, or if the name or the type is taken.
    pub fn register<T: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> Result {
        self.add(Kind::of::<T>(name))
    }

    /// Says that subtrees are meant to leave `T` out, so that there is no warning when they do.
    pub fn leave_out<T: Component>(&mut self) {
        self.unsaved.push(type_name::<T>());
    }

    fn add(&mut self, kind: Kind) -> Result {
        let name = kind.name;
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let same = |other: &&Kind| other.name == name || other.component == kind.component;
        let taken = self.kinds().find(same).copied();
        let cause = match taken {
            _ if !(is_word && is_component(name)) => {
                "a name is one word, and starts with a capital".into()
            }
            Some(Kind { name, component: Some((_, type_name)), .. }) => {
                format!("{type_name} is registered as `{name}` already")
            }
            _ => {
                self.own.push(kind);
                return Ok(());
            }
        };
        Err(Error::new(format_args!("cannot register the component `{name}`: {cause}")))
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        built_in::KINDS.iter().chain(&self.own)
    }

    pub(crate) fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds().find(|kind| kind.name == name)
    }

    pub(crate) fn unknown(&self, name: &str) -> String {
        let names =
            self.kinds().map(|kind| kind.name).chain(["id", "parent", "prefab", "children"]);
        match (is_component(name), did_you_mean(name, names)) {
            (true, hint) if hint.is_empty() => {
                format!("no component is registered as `{name}`; give it to `Game::component`")
            }
            (true, hint) => format!("no component is registered as `{name}`{hint}"),
            (false, hint) => format!("a node has no field `{name}`{hint}"),
        }
    }

    /// Whether the type that a scene calls `short` is meant to be left out.
    pub(crate) fn is_unsaved(&self, short: &str) -> bool {
        self.unsaved.iter().any(|full| is_called(full, short))
    }
}

pub(crate) fn is_component(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

/// Whether a scene calls the type of this `full` name `short`.
pub(crate) fn is_called(full: &str, short: &str) -> bool {
    full.split('<').next().and_then(|path| path.rsplit("::").next()) == Some(short)
}

footlight_scene::silent_debug!(Components);
