//! What a player would notice of a game, by which two builds are compared. Their hashes differ with any new field.

use crate::Screens;
use footlight_describe::Describe;
use footlight_scene::Transform3;
use glam::Vec3;

/// The nodes of each screen that are compared.
const MOST_NODES: usize = 2000;

/// Each screen's name and count of nodes, and the tags and places of the first that have tags.
#[derive(Clone, Describe)]
pub(crate) struct Outline(Vec<(String, usize, Places)>);

type Places = Vec<(String, Vec3)>;

impl Outline {
    pub fn of(screens: &Screens) -> Self {
        let outlines = screens.iter().map(|screen| {
            let scene = screen.scene;
            let placed = scene.nodes().filter_map(|node| {
                let tag = scene.tag(node).filter(|tag| !tag.is_empty())?;
                let place = match scene.has::<Transform3>(node) {
                    true => scene.world3(node)?.position,
                    false => scene.world(node)?.position.extend(0.0),
                };
                place.is_finite().then(|| (tag.to_owned(), place))
            });
            (screen.name.to_owned(), scene.len(), placed.take(MOST_NODES).collect())
        });
        Self(outlines.collect())
    }

    /// The first way in which `later` differs, in words.
    pub fn difference(&self, later: &Self) -> Option<String> {
        let names = |it: &Self| Vec::from_iter(it.0.iter().map(|it| &*it.0)).join(", ");
        if names(self) != names(later) {
            return Some(format!("the screens are {}, and were {}", names(later), names(self)));
        }
        let shown = |place: &Vec3| match place.z == 0.0 {
            true => format!("({:.1}, {:.1})", place.x, place.y),
            false => format!("({:.2}, {:.2}, {:.2})", place.x, place.y, place.z),
        };
        self.0.iter().zip(&later.0).find_map(|((screen, had, old), (_, has, new))| {
            let mut alike = old.iter().zip(new).take_while(|(old, new)| old.0 == new.0);
            let moved = alike.find(|(old, new)| shown(&old.1) != shown(&new.1));
            let moved = moved.map(|((tag, was), (_, is))| {
                format!("`{tag}` in {screen} is at {}, and was at {}", shown(is), shown(was))
            });
            moved.or((had != has).then(|| format!("{screen} has {has} nodes, and had {had}")))
        })
    }
}
