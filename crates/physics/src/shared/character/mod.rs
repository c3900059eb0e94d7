//! The character controller.

use super::*;
mod advance;
mod room;
mod stride;
mod walk;

pub(crate) use advance::Characters;
pub(crate) use room::{Growing, SKIN, farthest};
pub(crate) use stride::{Footing, solids};

use footlight_scene::Bundle;
use std::fmt;

impl Character {
    pub(crate) const fn with(step_height: f32, push_force: f32) -> Self {
        Self {
            velocity: Vector::ZERO,
            gravity_scale: 1.0,
            up: UP,
            max_slope: 50.0_f32.to_radians(),
            step_height,
            push_force,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            dropping: false,
        }
    }

    /// This character with another [`gravity_scale`](#structfield.gravity_scale).
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// This character with another [`max_slope`](#structfield.max_slope).
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// This character with another [`step_height`](#structfield.step_height).
    pub const fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// This character with another [`push_force`](#structfield.push_force).
    pub const fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// What it stood on at the end of the last step.
    pub fn ground(&self) -> Option<Support> {
        self.ground
    }

    /// The wall that it ran into in the last step.
    pub fn wall(&self) -> Option<Support> {
        self.wall
    }

    /// The ceiling that it rose into in the last step.
    pub fn ceiling(&self) -> Option<Support> {
        self.ceiling
    }

    /// Whether the last step left it inside something fixed or kinematic, with no way out.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    /// Lets it fall through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.dropping = true;
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

impl Bundle for Character {}

impl fmt::Debug for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Character{SUFFIX}(velocity={}", self.velocity)?;
        for (name, surface) in
            [("ground", self.ground), ("wall", self.wall), ("ceiling", self.ceiling)]
        {
            surface.map_or(Ok(()), |surface| write!(f, ", {name}={:?}", surface.node))?;
        }
        crate::write_changed!(f, self, Self::new(),
            gravity_scale up max_slope step_height push_force crushed dropping)
    }
}
