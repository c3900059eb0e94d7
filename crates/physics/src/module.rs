//! The module that gives every screen physics.

use crate::{Body, Character, Collider, Physics};
use footlight_core::{Context, Module, Result, Services, Systems};

/// The setting that outlines every screen's colliders.
const DEBUG: &str = "physics.debug";

/// Steps each screen's [`Physics`], after the screen's own systems. `footlight::game!` adds this
/// module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Physics2d;

impl Module for Physics2d {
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
        || cx.scene.read::<&Character>().next().is_some();
    if used {
        let physics = cx.state.get_or_default::<Physics>();
        physics.step(cx.scene, cx.events, cx.time.dt);
        if physics.debug || cx.settings.get(DEBUG, false) {
            crate::outlines::show(cx);
        }
    }
}
