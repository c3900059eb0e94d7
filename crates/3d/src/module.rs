//! The module that moves the 3D cameras.

use footlight_core::{Module, Systems};

/// Gives every screen the systems behind [`Orbit`](crate::Orbit), [`Follow3`](crate::Follow3),
/// [`FirstPerson`](crate::FirstPerson) and debug lines. `footlight::game!` adds this module after physics,
/// so that a camera keeps up with a body.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Module3d;

impl Module for Module3d {
    fn systems(&self, systems: &mut Systems) {
        systems.add(crate::camera::MoveCameras).add(crate::debug::expire_lines);
    }
}
