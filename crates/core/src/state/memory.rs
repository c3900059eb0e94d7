//! Estimates the memory that keeping an old state takes.

use super::held;
use crate::Resources;
use crate::screen::{Body, Listed};
use footlight_describe::weigh;
use footlight_scene::{Held, Scene};
use std::rc::Rc;
use std::sync::Arc;

impl Body {
    /// What it holds that `other` does not share.
    pub fn memory_apart_from(&self, other: Option<&Self>) -> usize {
        let is_same = other.is_some_and(|other| Rc::ptr_eq(&self.screen, &other.screen));
        let own = if is_same {
            0
        } else {
            value_memory(self.screen.held(), other.map(|it| it.screen.held()))
        };
        own + size_of::<Self>()
            + systems_memory(&self.systems)
            + self.scene.memory_apart_from(other.map_or(&Scene::new(), |other| &other.scene))
            + resources_apart_from(&self.state, other.map(|other| &other.state))
            + self.past.memory_apart_from(other.map(|other| &other.past))
    }
}

pub(crate) fn resources_apart_from(resources: &Resources, other: Option<&Resources>) -> usize {
    let each = resources.0.iter().map(|own| {
        match other.and_then(|it| it.0.iter().find(|it| it.id() == own.id())) {
            Some(same) if Arc::ptr_eq(own, same) => 0,
            other => value_memory(held(&**own), other.map(|other| held(&**other))),
        }
    });
    each.sum()
}

pub(crate) fn systems_memory(systems: &[Listed]) -> usize {
    size_of_val(systems)
        + systems.iter().map(|it| value_memory(it.system.held(), None)).sum::<usize>()
}

pub(crate) fn value_memory(own: Held<'_>, other: Option<Held<'_>>) -> usize {
    size_of_val(own.value)
        + weigh::owned((own.value, own.printed), other.map(|it| (it.value, it.printed)))
}
