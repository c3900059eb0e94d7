//! Pictures of the game without its menus, for the jobs that want them.

use super::Engine;
use crate::data::Subject;
use crate::error::guard;
use crate::{Blocks, Services};

impl Engine {
    /// This comes before a tick's changes to the stack, so that a game can save and leave at once.
    pub(super) fn take_pictures(&mut self) {
        if !self.services.data.outbox.wants_pictures() {
            return;
        }
        let mut outbox = std::mem::take(&mut self.services.data.outbox);
        let (services, composer) = (&mut self.services, &mut self.composer);
        services.screens.refresh();
        outbox.give_pictures(|subject| {
            let end = end_of(services, subject)?;
            guard(|| self.output.capture(&composer.compose_apart(services, end)?))
                .inspect_err(|error| log::warn!("could not take a picture: {error}"))
                .ok()
        });
        self.services.data.outbox = outbox;
    }
}

/// How many screens, from the bottom, a picture of `subject` is drawn from.
fn end_of(services: &Services, subject: Subject) -> Option<usize> {
    let stack = &services.screens.stack;
    let named = stack.iter().rposition(|place| Some(place.kind) == subject);
    let top = named.or(stack.len().checked_sub(1))?;
    let lowest = stack[..=top].iter().rposition(|it| it.blocks.contains(Blocks::DRAW)).unwrap_or(0);
    let over = named.unwrap_or(lowest) + 1;
    let is_part =
        |blocks: Blocks| !blocks.contains(Blocks::UPDATE) && !blocks.contains(Blocks::DRAW);
    Some(over + stack[over..].iter().take_while(|place| is_part(place.blocks)).count())
}
