//! Tells the editors' files apart by what is in them.

use super::{Item, open};

/// A kind of file that [`World::parse`](super::World::parse) reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A Tiled map.
    Map,
    /// A Tiled tileset.
    Tileset,
    /// A Tiled object template.
    Template,
    /// A Tiled world.
    World,
    /// An LDtk project.
    Project,
    /// One level of an LDtk project, in a file of its own.
    Level,
}

impl FileKind {
    /// What `bytes` are, or `None` for other XML or JSON, and for what is neither.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        open("", bytes, |root| Ok(Self::of_root(root))).ok().flatten()
    }

    pub(crate) fn of_root(root: Item<'_>) -> Option<Self> {
        let json = match root {
            Item::Json(json) => json,
            Item::Xml(element) => return Self::named(element.name()),
        };
        let has = |name| json.members().any(|(key, _)| key.text() == name);
        // A game's own data may say `"type": "map"` too, and old files have no `type`.
        let signs = [
            (Self::Project, has("defs") && (has("levels") || has("worlds"))),
            (Self::Level, has("layerInstances")),
            (Self::Map, has("layers") && (has("tilewidth") || has("tilesets"))),
            (Self::Tileset, has("tilewidth") && (has("image") || has("tiles") || has("tilecount"))),
            (Self::Template, has("object") && root.is("type", "template")),
            (Self::World, (has("maps") || has("patterns")) && root.is("type", "world")),
            (Self::World, Self::lists(root, "maps", "fileName")),
            (Self::World, Self::lists(root, "patterns", "regexp")),
        ];
        signs.into_iter().find_map(|(kind, seen)| seen.then_some(kind))
    }

    fn lists(root: Item<'_>, list: &str, member: &str) -> bool {
        root.array(list).is_ok_and(|items| items.iter().any(|item| item.raw(member).is_some()))
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Map, Self::Tileset, Self::Template].into_iter().find(|kind| kind.noun() == name)
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::World => "world",
            Self::Project => "project",
            Self::Level => "level",
        }
    }
}
