//! What the code of `#[derive(Describe)]` names.

use crate::{Component, Module, Screen};
use footlight_core::{ModuleRole, ScreenRole};
pub use footlight_describe::*;
use footlight_scene::ComponentRole;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

/// Tells what a type can be: each inherent method is taken if it applies, and otherwise that of [`NoRole`].
pub struct RoleProbe<T>(pub PhantomData<T>);

impl<T: Component> RoleProbe<T> {
    pub fn component(&self, roles: &mut Roles) {
        roles.add(ComponentRole::of::<T>());
        roles.add(ValueRole::of::<T>());
    }
}

impl<T: Screen> RoleProbe<T> {
    pub fn screen(&self, roles: &mut Roles) {
        roles.add(ScreenRole::of::<T>());
    }
}

impl<T: Module + Clone + Debug> RoleProbe<T> {
    pub fn module(&self, roles: &mut Roles) {
        roles.add(ModuleRole::of::<T>());
    }
}

impl<T: crate::Drawable> RoleProbe<T> {
    pub fn drawable(&self, roles: &mut Roles) {
        roles.add(footlight_2d::DrawableRole::of::<T>());
    }
}

pub trait NoRole {
    fn drawable(&self, _: &mut Roles) {}
    fn component(&self, _: &mut Roles) {}
    fn screen(&self, _: &mut Roles) {}
    fn module(&self, _: &mut Roles) {}
}

impl<T> NoRole for RoleProbe<T> {}

/// The description of a serde type that a game registers as `name`.
pub(crate) fn registered<T: Component + Serialize + DeserializeOwned>(
    name: &'static str,
) -> &'static Description {
    let mut description = Description::of::<T>(name);
    description.list_roles = |roles| RoleProbe::<T>(PhantomData).component(roles);
    kept(description)
}

/// `description` for as long as the program runs. It is kept once, however many games ask.
pub(crate) fn kept(description: Description) -> &'static Description {
    static KNOWN: Mutex<Vec<&'static Description>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let found =
        known.iter().copied().find(|it| (it.id(), it.name) == (description.id(), description.name));
    found.unwrap_or_else(|| known.push_mut(Box::leak(Box::new(description))))
}
