//! The simulation as snapshots hold it.
//!
//! Copies share one simulation. When one of them is to change, it takes that simulation away, and leaves the others
//! only what differs from an earlier set of colliders, which many of them share. It is put together again if it
//! is wanted.

use super::*;
use footlight_describe::weigh;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub(crate) struct Kept(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// With `apart`, it lacks its colliders.
    simulation: Arc<Simulation>,
    apart: Option<Apart>,
    /// With this, it lacks its broad phase too. As bytes that takes a third of the room, and longer to copy.
    packed: Option<Vec<u8>>,
}

impl State {
    fn whole(&self) -> Arc<Simulation> {
        let Some(apart) = &self.apart else { return Arc::clone(&self.simulation) };
        let mut whole = Simulation::clone(&self.simulation);
        apart.put_back(&mut whole.rapier.0.colliders, &mut whole.colliders);
        if let Some(bytes) = &self.packed {
            whole.rapier.0.broad_phase = postcard::from_bytes(bytes).expect("it wrote them");
        }
        Arc::new(whole)
    }

    /// Returns the simulation, and keeps as little as will make it again.
    fn give_up(&mut self) -> Arc<Simulation> {
        if self.apart.is_some() {
            return self.whole();
        }
        let Simulation { rapier, colliders, .. } = Arc::make_mut(&mut self.simulation);
        self.apart = Apart::of(&mut rapier.0.colliders, colliders);
        if self.apart.is_none() {
            return Arc::new(Simulation::clone(&self.simulation));
        }
        let world = &mut rapier.0;
        let packed = is_mostly_still(world.colliders.len(), world.bodies.len());
        self.packed = packed.then(|| postcard::to_allocvec(&world.broad_phase).ok()).flatten();
        self.packed.iter_mut().for_each(Vec::shrink_to_fit);
        let broad_phase = self.packed.as_ref().map(|_| std::mem::take(&mut world.broad_phase));
        let large = Still::take(&mut world.colliders, colliders);
        let rest = Arc::new(Simulation::clone(&self.simulation));
        let mut whole = std::mem::replace(&mut self.simulation, rest);
        let Simulation { rapier, colliders, .. } = Arc::make_mut(&mut whole);
        large.give(&mut rapier.0.colliders, colliders);
        broad_phase.into_iter().for_each(|it| rapier.0.broad_phase = it);
        whole
    }
}

impl Kept {
    pub fn new(simulation: Simulation) -> Self {
        Self(Arc::new(Mutex::new(State { simulation: Arc::new(simulation), ..State::default() })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The same for the copies that share it.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn get(&self) -> Arc<Simulation> {
        self.state().whole()
    }

    pub fn get_mut(&mut self) -> &mut Simulation {
        if Arc::get_mut(&mut self.0).is_none() {
            let simulation = self.state().give_up();
            self.0 = Arc::new(Mutex::new(State { simulation, ..State::default() }));
        }
        let state = Arc::get_mut(&mut self.0).expect("it has just been made its own");
        let state = state.get_mut().unwrap_or_else(PoisonError::into_inner);
        if state.apart.is_some() {
            *state = State { simulation: state.whole(), ..State::default() };
        }
        Arc::make_mut(&mut state.simulation)
    }

    /// Its bodies, colliders, joints and contacts.
    pub fn counts(&self) -> [usize; 4] {
        let State { simulation, apart, .. } = &*self.state();
        [
            simulation.bodies.table.len(),
            apart.as_ref().map_or(simulation.colliders.table.len(), |apart| apart.nodes),
            simulation.rapier.0.impulse_joints.len(),
            simulation.contacts.len(),
        ]
    }

    /// Tells [`weigh`] about how much a copy takes once the game has moved on. Shapes are shared, and left out.
    pub fn weigh(&self) {
        let State { simulation, apart, .. } = &*self.state();
        let world = &simulation.rapier.0;
        let parts = apart.as_ref().map_or(world.colliders.len(), |apart| apart.parts);
        let moving = match simulation.colliders.still() {
            Some(still) => {
                weigh::block(Arc::as_ptr(still).addr(), parts * PART_BYTES);
                world.bodies.len()
            }
            None => parts,
        };
        let contacts = world.narrow_phase.contact_pairs();
        let contacts = contacts.map(|pair| size_of_val(pair) + size_of_val(pair.manifolds()));
        let bytes = moving * PART_BYTES
            + parts
                * if is_mostly_still(parts, world.bodies.len()) {
                    PACKED_BYTES
                } else {
                    TREE_BYTES
                }
            + world.bodies.len() * 2 * size_of::<rapier::prelude::RigidBody>()
            + 2 * contacts.sum::<usize>();
        weigh::block(self.address(), bytes);
    }
}

/// What rapier's broad and narrow phases hold for a collider that touches nothing.
const TREE_BYTES: usize = 110 * size_of::<Vector>() / 4;
const PACKED_BYTES: usize = TREE_BYTES / 3;

fn is_mostly_still(parts: usize, bodies: usize) -> bool {
    parts > 8 * bodies
}
