//! A running game for the tests of physics.

use crate::stage::{Stage, game, stage};
use footlight::Bundle;
use footlight::prelude::*;
use footlight::testing::Harness;
use std::cell::RefCell;
use std::rc::Rc;

type Job = Box<dyn FnOnce(&mut Context)>;

/// A game whose screen a test can reach into between ticks, and which hears contacts of the type `C`.
pub struct Lab<C> {
    pub game: Harness,
    job: Rc<RefCell<Option<Job>>>,
    heard: Rc<RefCell<Vec<C>>>,
}

impl<C: footlight::Component> Lab<C> {
    pub fn new() -> Self {
        let (job, heard) =
            (Rc::<RefCell<Option<Job>>>::default(), Rc::<RefCell<Vec<_>>>::default());
        let (next, log) = (job.clone(), heard.clone());
        let screen = stage(|_| {}).updating(move |cx| {
            log.borrow_mut().extend(cx.events.read::<C>());
            next.take().into_iter().for_each(|job| job(cx));
        });
        Self { game: game(320, 240).test(screen), job, heard }
    }

    /// Runs one tick, with `job` as the screen's `update`.
    pub fn act<T: 'static>(&mut self, job: impl FnOnce(&mut Context) -> T + 'static) -> T {
        let result = Rc::new(RefCell::new(None));
        let place = result.clone();
        self.job.replace(Some(Box::new(move |cx| drop(place.replace(Some(job(cx)))))));
        self.game.step(1);
        result.take().unwrap()
    }

    pub fn spawn(&mut self, node: Node, components: impl Bundle + 'static) -> NodeId {
        self.act(|cx| cx.scene.spawn(node, components))
    }

    pub fn edit<T: footlight::Component>(
        &mut self,
        node: NodeId,
        edit: impl FnOnce(&mut T) + 'static,
    ) {
        self.act(move |cx| edit(cx.scene.get_mut(node).unwrap()));
    }

    pub fn step(&mut self, ticks: u64) -> &mut Self {
        self.game.step(ticks);
        self
    }

    pub fn scene(&self) -> &Scene {
        self.game.scene::<Stage>()
    }

    pub fn get<T: footlight::Component>(&self, node: NodeId) -> &T {
        self.scene().get(node).unwrap()
    }

    pub fn contacts(&mut self) -> Vec<C> {
        self.heard.take()
    }
}
