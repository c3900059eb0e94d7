//! The order of a step.

use super::*;
use footlight_core::Events;
use footlight_describe::Describe;
use footlight_scene::Scene;
use rapier::pipeline::PhysicsWorld;
use std::fmt;

/// All that a screen's physics holds besides its settings.
#[derive(Clone, Default, Describe)]
pub(crate) struct Simulation {
    pub rapier: Rapier,
    pub bodies: Bodies,
    pub colliders: Colliders,
    joints: Joints,
    characters: Characters,
    pub contacts: Contacts,
    seams: Seams,
    #[describe(skip)]
    ahead: Scratch<Ahead>,
    #[describe(skip)]
    pub recent: Recent,
}

#[derive(Default, Describe)]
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
        let inner = self.inner.get_mut();
        let world = &mut inner.rapier.0;
        let gravity = raw(tamed(self.gravity, LARGEST));
        if std::mem::replace(&mut world.gravity, gravity) != gravity {
            world.wake_up_all(true);
        }
        let parameters = &mut world.integration_parameters;
        parameters.dt = dt;
        parameters.normalized_allowed_linear_error = LIFT / 2.0;
        parameters.length_unit = within(self.unit, GRAIN, 10_000.0 * GRAIN);
        parameters.num_solver_iterations = self.substeps.clamp(1, 64) as usize;
        // Clusters would lend the normal of one triangle to the contacts of its neighbours.
        parameters.contact_clustering = false;
        inner.step(scene, events);
    }
}

impl Simulation {
    fn step(&mut self, scene: &mut Scene, events: &mut Events) {
        let Self { rapier: Rapier(world), bodies, colliders, characters, contacts, seams, .. } =
            self;
        self.recent.clear();
        Characters::give_bodies(scene);
        ready_transforms(scene);
        bodies.take_in(scene, world, colliders.changes());
        colliders.take_in(scene, world, bodies);
        bodies.weigh_and_push(scene, world);
        self.joints.take_in(scene, world, bodies);
        self.ahead.0.prepare(world, (bodies, colliders), seams);

        let up = -ours(world.gravity).normalize_or_zero();
        let hooks = Hooks { colliders, parameters: world.integration_parameters, seams, up };
        world.step_with_events(&hooks, &contacts.listener(colliders, bodies));
        contacts.renew_woken(world, bodies);
        colliders.end_step();
        bodies.end_forces(world);

        // Characters move among things as they will be drawn.
        characters.advance(scene, world, bodies, colliders);
        let mut foresight = contacts.foresight(colliders, bodies);
        self.ahead.0.look(scene, world, characters.steps(), (seams, &mut foresight));
        contacts.send(events);
        bodies.write_back(scene, world);
    }
}

impl Default for Physics {
    fn default() -> Self {
        let inner = Kept::default();
        Self { gravity: GRAVITY, unit: 32.0 * GRAIN, substeps: 4, debug: false, inner }
    }
}

/// Positions and velocities are left to the nodes, which print them.
impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gravity, unit, substeps, inner, .. } = self;
        let [bodies, colliders, joints, contacts] = inner.counts();
        write!(
            f,
            "Physics{SUFFIX}(gravity={gravity}, unit={unit}, substeps={substeps}, bodies={bodies}, \
             colliders={colliders}, joints={joints}, contacts={contacts})"
        )
    }
}
