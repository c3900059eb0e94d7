//! The registry: descriptions by type and by name.

use crate::derived::Entry;
use crate::error::excerpt;
use crate::{Description, Error, Path, Result, did_you_mean};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

/// Starts the name of one of the engine's types, where it must be told from a game's.
const ENGINE: &str = "footlight.";

struct Registry {
    by_id: FxHashMap<TypeId, &'static Description>,
    /// Former names too.
    by_name: FxHashMap<&'static str, Vec<&'static Description>>,
}

/// Nothing depends on the order of the entries, which the linker chooses.
static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry { by_id: Default::default(), by_name: Default::default() };
    for &Entry(description) in inventory::iter::<Entry> {
        registry.by_id.insert(description.id(), description);
        for name in description.former_names.iter().chain([&description.name]) {
            registry.by_name.entry(name).or_default().push(description);
        }
    }
    registry
});

/// The description that the type `id` has from its derive.
pub fn describe(id: TypeId) -> Option<&'static Description> {
    REGISTRY.by_id.get(&id).copied()
}

/// The error that the type of this full `name` has no description.
pub fn undescribed(name: &str) -> Error {
    if name.contains('<') {
        return Error::new(format_args!(
            "the generic type `{name}` is not described: wrap it in a type with `#[derive(Describe)]`, or \
             enter it with `Game::component` or `Game::unsaved_component`"
        ));
    }
    Error::new(format_args!(
        "the type `{name}` is not described: add `#[derive(Describe)]` to it, and also \
         `#[describe(unsaved)]` if it is to be left out"
    ))
}

/// The types that one game knows: all that are described, and those that it has entered itself.
#[derive(Clone, Debug, Default)]
pub struct Types(Arc<Vec<&'static Description>>, bool);

impl Types {
    /// Enters `description` for this game alone. It fails if the game has used its name or its type.
    pub fn add(&mut self, description: &'static Description) -> Result<()> {
        let is_same = |other: &Description| {
            other.id() == description.id()
                || description.is_saved() && other.name == description.name
        };
        let derived =
            describe(description.id()).filter(|it| it.is_built_in && description.is_saved());
        if let Some(other) = self.0.iter().copied().find(|other| is_same(other)).or(derived) {
            let (type_name, name) = (other.type_name(), other.name);
            return Err(Error::new(format_args!("{type_name} is registered as `{name}` already")));
        }
        Arc::make_mut(&mut self.0).push(description);
        Ok(())
    }

    /// These, and if `is_forgiving`, one that is left out for any name in a save that no type has.
    #[must_use]
    pub fn forgiving(self, is_forgiving: bool) -> Self {
        Self(self.0, is_forgiving)
    }

    /// Whether they are [`forgiving`](Self::forgiving), as they are for a game whose code is being reloaded.
    pub fn is_forgiving(&self) -> bool {
        self.1
    }

    /// The description of the type `id`.
    pub fn of(&self, id: TypeId) -> Option<&'static Description> {
        self.0.iter().copied().find(|it| it.id() == id).or_else(|| describe(id))
    }

    /// The type that a person means by `name`: the game's, or else the engine's.
    pub fn named(&self, name: &str) -> Result<&'static Description> {
        match self.find(name, name.starts_with(ENGINE))? {
            Some(found) => Ok(found),
            None => self.find(name, true)?.ok_or_else(|| self.unknown(name)),
        }
    }

    /// The type and the path that `field`, such as `Health.left`, names.
    pub fn field<'a>(&self, field: &'a str) -> Result<(&'static Description, Path<'a>)> {
        let start = if field.starts_with(ENGINE) { ENGINE.len() } else { 0 };
        let (name, path) =
            field.split_at(field[start..].find('.').map_or(field.len(), |at| start + at));
        Ok((self.named(name)?, Path(path.trim_start_matches('.'))))
    }

    /// The type whose [`full_name`](Self::full_name) is `name`.
    pub fn by_full_name(&self, name: &str) -> Result<&'static Description> {
        struct Gone;
        static GONE: Description = Description::unsaved::<Gone>("");
        match self.find(name, name.starts_with(ENGINE))? {
            None if self.1 => {
                log::warn!(
                    "`{}` is no longer in the code, and is left out; if it has a new name, give that `#[describe(was = …)]`",
                    excerpt(name)
                );
                Ok(&GONE)
            }
            found => found.ok_or_else(|| self.unknown(name)),
        }
    }

    /// The name by which a save knows the type, whatever types a later build gains.
    pub fn full_name(&self, description: &Description) -> Result<Cow<'static, str>> {
        match description.is_built_in {
            true => Ok(format!("{ENGINE}{}", description.name).into()),
            false => self.find(description.name, false).map(|_| description.name.into()),
        }
    }

    /// The shortest name by which [`named`](Self::named) finds the type.
    pub fn short_name(&self, description: &Description) -> Result<Cow<'static, str>> {
        match description.is_built_in && matches!(self.find(description.name, false), Ok(None)) {
            true => Ok(description.name.into()),
            false => self.full_name(description),
        }
    }

    /// Fails if two of the game's types have `name`.
    pub(crate) fn check_name(&self, name: &str) -> Result<()> {
        self.find(name, false).map(drop)
    }

    /// Every type, sorted by name.
    pub fn all(&self) -> Vec<&'static Description> {
        let mut all = Vec::from_iter(self.0.iter().chain(REGISTRY.by_id.values()).copied());
        all.sort_by_key(|it| (it.name, it.type_name()));
        all
    }

    fn find(&self, name: &str, is_built_in: bool) -> Result<Option<&'static Description>> {
        let name = name.strip_prefix(ENGINE).unwrap_or(name);
        if let Some(own) = self.0.iter().find(|it| it.name == name && !is_built_in) {
            return Ok(Some(own));
        }
        let known = REGISTRY.by_name.get(name).into_iter().flatten().copied();
        let known = known.filter(|it| it.is_built_in == is_built_in);
        let rank = |it: &&Description| (it.name == name, it.is_saved());
        let Some(best) = known.clone().max_by_key(rank) else { return Ok(None) };
        match known.into_iter().find(|it| rank(it) == rank(&best) && it.id() != best.id()) {
            Some(other) if best.is_saved() => {
                let mut names = [best.type_name(), other.type_name()];
                names.sort_unstable();
                Err(Error::new(format_args!(
                    "`{}` and `{}` are both called `{name}`: give one `#[describe(name = \"…\")]`",
                    names[0], names[1]
                )))
            }
            _ => Ok(Some(best)),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        if crate::is_loading() {
            return Error::new(format_args!(
                "no type is described as `{}`: give the type that took its place `#[describe(was = …)]`, or \
                 keep the name as an empty type with `#[describe(unsaved)]`",
                excerpt(name)
            ));
        }
        let hint = Some(did_you_mean(name, self.all().iter().map(|it| it.name)));
        let hint = hint.filter(|hint| !hint.is_empty());
        let hint = hint.as_deref().unwrap_or(
            "; add `#[derive(Describe)]` to it, or if it is the engine's, turn on its feature",
        );
        Error::new(format_args!("no type is described as `{}`{hint}", excerpt(name)))
    }
}
