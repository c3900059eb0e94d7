//! The simulation's state, part by part, for hashing and comparing.

mod memory;
mod outline;
mod transcript;

pub(crate) use memory::{resources_apart_from, systems_memory, value_memory};
pub(crate) use outline::Outline;
pub(crate) use transcript::Transcript;

use crate::screen::Body;
use crate::{Resources, Rng, Screens, Services};
use footlight_describe::{Internal, Stored, Types, digest, mix};
use footlight_scene::Held;
use std::any::Any;
use std::collections::BTreeSet;

/// All that is compared. Input, settings and the window are left out: they come from outside, and
/// differ between the players of one game.
pub(crate) struct State<'a> {
    pub screens: &'a Screens,
    pub resources: &'a Resources,
    pub modules: Vec<Held<'a>>,
    pub rngs: [&'a Rng; 2],
}

impl Services {
    pub(crate) fn state(&self) -> State<'_> {
        State {
            screens: &self.screens,
            resources: &self.resources,
            modules: self.modules.simulated(),
            rngs: [&self.rng, &self.cosmetic_rng],
        }
    }
}

pub(crate) fn held(value: &dyn Stored) -> Held<'_> {
    Held { value: value.value(), printed: value, type_name: value.type_name() }
}

fn hash_of(held: Held<'_>) -> u64 {
    digest(held.value, held.printed)
}

/// Hashes that are 0 do not count.
fn in_order(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().filter(|&hash| hash != 0).fold(1, mix)
}

fn in_any_order(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(1, u64::wrapping_add)
}

fn hash_resources(resources: &Resources) -> u64 {
    in_any_order(resources.0.iter().map(|value| hash_of(held(&**value))))
}

impl State<'_> {
    /// It is the same in every build of a game. So it leaves out what is not saved or prints nothing, as is all
    /// that a feature of the engine adds to a game that does not use it.
    pub fn hash(&self) -> u64 {
        let answers =
            self.screens.answers.iter().map(|(to, it)| mix((*to).into(), hash_of(held(&**it))));
        in_order([
            in_order(self.screens.bodies().map(hash_screen)),
            in_order(answers),
            hash_resources(self.resources),
            in_any_order(self.modules.iter().copied().map(hash_of)),
            in_order(self.rngs.map(|rng| digest(rng, rng))),
        ])
    }

    /// The names of the types that keep it from being saved.
    pub fn undescribed(&self, types: &Types) -> BTreeSet<&'static str> {
        let mut names = BTreeSet::new();
        let mut look = |value: Held<'_>| {
            let is_closure = value.type_name.contains("{{closure}}");
            if types.of(Any::type_id(value.value)).is_none() && !is_closure {
                names.insert(crate::error::shortened(value.type_name));
            }
        };
        for body in self.screens.bodies() {
            look(body.screen.held());
            body.systems.iter().filter(|it| !it.is_stateless).for_each(|it| look(it.system.held()));
            body.state.0.iter().for_each(|it| look(held(&**it)));
            body.events.waiting().into_iter().for_each(|(_, event)| look(event));
            let saved = body.scene.nodes().filter(|&node| !body.scene.is_unsaved(Internal, node));
            saved.flat_map(|node| body.scene.values(Internal, node)).for_each(&mut look);
        }
        self.resources.0.iter().for_each(|it| look(held(&**it)));
        self.screens.answers.iter().for_each(|(_, it)| look(held(&**it)));
        self.modules.iter().copied().filter(|it| size_of_val(it.value) > 0).for_each(look);
        names
    }
}

fn hash_screen(body: &Body) -> u64 {
    let mut events = body.events.waiting();
    events.sort_by_key(|(_, event)| Any::type_id(event.value));
    let kinds = events.chunk_by(|a, b| Any::type_id(a.1.value) == Any::type_id(b.1.value));
    let kinds =
        kinds.map(|kind| in_order(kind.iter().map(|(_, event)| hash_of(*event))).wrapping_sub(1));
    in_order([
        mix(body.ticks, u64::from(body.id) + 1),
        hash_of(body.screen.held()),
        in_order(body.systems.iter().map(|listed| hash_of(listed.system.held()))),
        body.scene.hash(),
        hash_resources(&body.state),
        in_any_order(kinds),
        digest(&(), &body.past),
    ])
}
