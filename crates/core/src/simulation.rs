//! All of an engine's [`Services`] that a tick can change, as one value.
//!
//! What takes, restores and hashes it names every field, so a new one does not compile until it has been thought of.

use crate::assets::AssetStates;
use crate::data::DataSnapshot;
use crate::module::ModuleStates;
use crate::state::{State, resources_apart_from};
use crate::{Input, Resources, Rng, Rumble, Screens, Services, Settings, Time, Window};

/// It shares all that the game has not changed since it was taken.
pub(crate) struct Simulation {
    pub screens: Screens,
    resources: Resources,
    modules: ModuleStates,
    rngs: [Rng; 2],
    pub time: Time,
    input: Input,
    settings: Settings,
    assets: AssetStates,
    data: DataSnapshot,
    window: Window,
    rumble: Rumble,
    seed: u64,
    exit_code: Option<u8>,
}

impl Simulation {
    pub fn of(services: &Services) -> Self {
        let Services {
            app,
            assets,
            data,
            input,
            modules,
            resources,
            rng,
            cosmetic_rng,
            rumble,
            screens,
            settings,
            time,
            window,
            // No tick depends on these.
            stats: _,
            inbox: _,
            profiler: _,
            setup: _,
            before_closing: _,
            lost_nodes: _,
            rerun: _,
            restores: _,
            local_player: _,
        } = services;
        Self {
            screens: screens.snapshot(),
            resources: resources.clone(),
            modules: modules.snapshot(),
            rngs: [rng.clone(), cosmetic_rng.clone()],
            time: time.clone(),
            input: input.clone(),
            settings: settings.clone(),
            assets: assets.snapshot(),
            data: data.snapshot(),
            window: window.clone(),
            rumble: rumble.clone(),
            seed: app.seed,
            exit_code: app.exit_code,
        }
    }

    /// Makes `services` what they were. Returns whether that changed the settings.
    pub fn restore(&self, services: &mut Services) -> bool {
        let Self {
            screens,
            resources,
            modules,
            rngs,
            time,
            input,
            settings,
            assets,
            data,
            window,
            rumble,
            seed,
            exit_code,
        } = self;
        services.screens.restore(screens);
        services.modules.restore(modules);
        services.assets.restore(assets);
        services.data.restore(data);
        (services.resources, services.time) = (resources.clone(), time.clone());
        [services.rng, services.cosmetic_rng] = rngs.clone();
        (services.input, services.rumble) = (input.clone(), rumble.clone());
        (services.window, services.window.copied) = (window.clone(), None);
        (services.app.seed, services.app.exit_code) = (*seed, *exit_code);
        services.restores += 1;
        services.settings.restore(settings)
    }

    /// The parts that are hashed and compared.
    pub fn state(&self) -> State<'_> {
        let Self {
            screens,
            resources,
            modules,
            rngs,
            // These come from outside, and differ between the players of one game.
            time: _,
            input: _,
            settings: _,
            assets: _,
            data: _,
            window: _,
            rumble: _,
            seed: _,
            exit_code: _,
        } = self;
        State { screens, resources, modules: modules.simulated(), rngs: rngs.each_ref() }
    }

    /// About how many bytes its state holds that `other`'s does not share.
    pub fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        let screens = self.screens.bodies().map(|body| {
            let same = other.and_then(|other| other.screens.bodies().find(|it| it.id == body.id));
            body.memory_apart_from(same)
        });
        screens.sum::<usize>()
            + resources_apart_from(&self.resources, other.map(|it| &it.resources))
    }
}
