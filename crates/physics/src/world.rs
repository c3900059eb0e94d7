//! One screen's physics, and the order of its step.

use crate::character::Characters;
use crate::contact::Contacts;
use crate::hooks::{Hooks, LIFT};
use crate::numbers::{LARGEST, ours, raw, tamed, within};
use crate::sync::{Bodies, Colliders, Joints};
use footlight_core::Events;
use footlight_scene::Scene;
use glam::Vec2;
use rapier2d::pipeline::PhysicsWorld;
use std::fmt;

/// A screen's physics: its settings, and questions about its colliders. It is in `cx.state`, from
/// the first tick on which the screen has a collider or a body.
///
/// Answers are about the world as the last step left it, which does not hold what was spawned or
/// moved since.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_physics::*;
/// # use glam::Vec2;
/// fn seen_from_above(cx: &mut Context) {
///     cx.state.get_or_default::<Physics>().gravity = Vec2::ZERO;
/// }
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Physics {
    /// Pixels a second squared. The default is 980 downwards.
    pub gravity: Vec2,
    /// The rough size of the game's bodies, in pixels, which its tolerances follow. The default of
    /// 32 suits bodies from about 4 to 300 pixels.
    pub unit: f32,
    /// The parts into which a step is split, from 1 to 64. The default is 4. More make tall stacks
    /// and long chains stiffer.
    pub substeps: u32,
    /// Whether colliders and joints are outlined over the screen. So does the setting
    /// `physics.debug`.
    pub debug: bool,
    pub(crate) rapier: Rapier,
    pub(crate) bodies: Bodies,
    pub(crate) colliders: Colliders,
    pub(crate) joints: Joints,
    characters: Characters,
    contacts: Contacts,
}

#[derive(Default)]
pub(crate) struct Rapier(pub PhysicsWorld);

/// The pipelines hold only working space.
impl Clone for Rapier {
    fn clone(&self) -> Self {
        let world = &self.0;
        Self(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
            ccd_solver: world.ccd_solver.clone(),
        })
    }
}

impl Physics {
    pub(crate) fn step(&mut self, scene: &mut Scene, events: &mut Events, dt: f32) {
        let Self { rapier: Rapier(world), bodies, colliders, joints, characters, contacts, .. } =
            self;
        let gravity = raw(tamed(self.gravity, LARGEST));
        if std::mem::replace(&mut world.gravity, gravity) != gravity {
            world.wake_up_all(true);
        }
        let parameters = &mut world.integration_parameters;
        parameters.dt = dt;
        parameters.normalized_allowed_linear_error = LIFT / 2.0;
        parameters.length_unit = within(self.unit, 1.0, 10_000.0);
        parameters.num_solver_iterations = self.substeps.clamp(1, 64) as usize;

        Characters::give_bodies(scene);
        bodies.take_in(scene, world);
        colliders.take_in(scene, world, bodies);
        bodies.weigh_and_push(scene, world);
        joints.take_in(scene, world, bodies);

        let up = -ours(gravity).normalize_or_zero();
        let hooks = Hooks { colliders, parameters: world.integration_parameters, up };
        world.step_with_events(&hooks, &contacts.listener(colliders, bodies));
        contacts.send(events);
        colliders.forget_removed();
        bodies.end_forces(world);

        // Characters move among things as they will be drawn.
        characters.advance(scene, world, bodies, colliders);
        bodies.write_back(scene, world);
    }
}

impl Default for Physics {
    fn default() -> Self {
        let (rapier, bodies, colliders, joints, characters, contacts) = Default::default();
        let (gravity, unit, substeps, debug) = (Vec2::new(0.0, 980.0), 32.0, 4, false);
        Self {
            gravity,
            unit,
            substeps,
            debug,
            rapier,
            bodies,
            colliders,
            joints,
            characters,
            contacts,
        }
    }
}

/// Positions and velocities are left to the nodes, which print them.
impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gravity, unit, substeps, rapier: Rapier(world), .. } = self;
        write!(
            f,
            "Physics(gravity={gravity}, unit={unit}, substeps={substeps}, bodies={}, colliders={}, \
             joints={}, contacts={})",
            self.bodies.table.len(),
            self.colliders.table.len(),
            world.impulse_joints.len(),
            self.contacts.len(),
        )
    }
}
