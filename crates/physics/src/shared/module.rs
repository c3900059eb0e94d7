//! The module that gives every screen physics.

use super::*;
use footlight_core::{Context, Module, Result, Services, Systems};

/// The setting that outlines every screen's colliders.
const DEBUG: &str = "physics.debug";

impl Module for PhysicsModule {
    fn init(&mut self, services: &mut Services) -> Result {
        services.settings.declare(DEBUG, false);
        Ok(())
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(physics);
    }
}

fn physics(cx: &mut Context<'_>) {
    let used = cx.state.get::<Physics>().is_some()
        || cx.scene.read::<&Collider>().next().is_some()
        || cx.scene.read::<&Body>().next().is_some()
        || cx.scene.read::<&Joint>().next().is_some()
        || cx.scene.read::<&Character>().next().is_some();
    if used {
        let physics = cx.state.get_or_default::<Physics>();
        physics.step(cx.scene, cx.events, cx.time.dt);
        if physics.debug || cx.settings.get(DEBUG, false) {
            outlines::show(cx);
        }
    }
}
