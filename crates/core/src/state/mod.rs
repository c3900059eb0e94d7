//! The simulation's state as it prints, part by part, for hashing and comparing.

mod scales;
mod transcript;

pub(crate) use scales::Scales;
pub(crate) use transcript::Transcript;

use crate::screen::Body;
use crate::{Resources, Rng, Screens, Services};
use footlight_scene::{NodeId, Scene, Transform};
use std::fmt::{self, Debug, Write};
use xxhash_rust::xxh3::Xxh3Default;

/// All that is compared. Input, settings and the window are left out: they come from outside, and
/// differ between the players of one game.
pub(crate) struct State<'a> {
    pub screens: &'a Screens,
    pub resources: &'a Resources,
    pub modules: Vec<(&'static str, &'a dyn Debug)>,
    pub rngs: [&'a Rng; 2],
}

/// Takes each part, with how deep it is among the others, and its name.
type Visit<'a> = dyn FnMut(usize, fmt::Arguments<'_>, &dyn Debug) + 'a;

impl Services {
    pub(crate) fn state(&self) -> State<'_> {
        State {
            screens: &self.screens,
            resources: &self.resources,
            modules: self.modules.printed(),
            rngs: [&self.rng, &self.cosmetic_rng],
        }
    }
}

impl State<'_> {
    /// It is the same in every build of a game. So names are left out, since those of types can differ. So is
    /// a part that prints nothing, as each does that a feature of the engine adds to a game that does not use it.
    pub fn hash(&self) -> u64 {
        struct Hashing {
            hasher: Xxh3Default,
            has_printed: bool,
        }

        impl Write for Hashing {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.hasher.update(text.as_bytes());
                self.has_printed |= !text.is_empty();
                Ok(())
            }
        }

        let mut hashing = Hashing { hasher: Xxh3Default::new(), has_printed: false };
        self.visit(&mut |_, _, value| {
            // An error could only come from a game's own `Debug`, and would come on every run alike.
            let _ = write!(hashing, "{value:?}");
            if std::mem::take(&mut hashing.has_printed) {
                hashing.hasher.update(b"\n");
            }
        });
        hashing.hasher.digest()
    }

    fn visit(&self, visit: &mut Visit<'_>) {
        self.screens.bodies().for_each(|body| visit_screen(body, visit));
        for (to, answer) in &self.screens.answers {
            visit(0, format_args!("answer {}", answer.name()), &(to, answer));
        }
        for resource in &self.resources.0 {
            visit(0, format_args!("resource {}", resource.name()), resource);
        }
        for (name, module) in &self.modules {
            visit(0, format_args!("module {name}"), module);
        }
        visit(0, format_args!("rng"), self.rngs[0]);
        visit(0, format_args!("cosmetic_rng"), self.rngs[1]);
    }
}

fn visit_screen(body: &Body, visit: &mut Visit<'_>) {
    let Body { id, ticks, screen, .. } = body;
    visit(0, format_args!("screen {}", screen.name()), &format_args!("number {id}, at {ticks}"));
    visit(1, format_args!("its own value"), screen);
    for listed in &body.systems {
        visit(1, format_args!("system {}", listed.name), &listed.system);
    }
    body.scene.nodes().for_each(|node| visit_node(&body.scene, node, visit));
    for resource in &body.state.0 {
        visit(1, format_args!("resource {}", resource.name()), resource);
    }
    visit(1, format_args!("its events"), &body.events);
    visit(1, format_args!("its past"), &body.past);
}

fn visit_node(scene: &Scene, node: NodeId, visit: &mut Visit<'_>) {
    let tag = scene.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_");
    let shown = if scene.is_visible(node) { "visible" } else { "hidden" };
    let enabled = if scene.is_enabled(node) { "" } else { " disabled" };
    let parent = scene.parent(node);
    let summary = format_args!("{tag} {node:?} in {parent:?} {shown}{enabled}");
    visit(1, format_args!("node {tag} ({node})"), &summary);
    let transform = scene.get::<Transform>(node).map(|it| ("Transform", it as &dyn Debug));
    for (name, component) in transform.into_iter().chain(scene.components(node)) {
        visit(2, format_args!("component {name}"), component);
    }
}
