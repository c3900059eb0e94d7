//! The module that moves the 2D components along.

use footlight_core::{Module, Systems};

/// Gives every screen the systems behind the 2D components that change by themselves.
/// `footlight::game!` adds this module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Module2d;

impl Module for Module2d {
    fn systems(&self, systems: &mut Systems) {
        crate::drawables::drawables().for_each(|role| (role.systems)(systems));
        crate::camera::systems(systems);
        crate::shapes::systems(systems);
    }
}
