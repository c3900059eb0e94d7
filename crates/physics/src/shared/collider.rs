//! What every collider has, whatever its shape.

use super::*;
use footlight_scene::Bundle;

impl Collider {
    pub(crate) const fn new(shape: ColliderShape) -> Self {
        Self {
            shape,
            offset: Vector::ZERO,
            friction: 0.5,
            bounce: 0.0,
            density: 1.0,
            sensor: false,
            one_way: false,
            layers: 1,
            mask: u32::MAX,
        }
    }

    /// This collider with another [`friction`](#structfield.friction).
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// This collider with another [`bounce`](#structfield.bounce).
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// This collider with another [`density`](#structfield.density).
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// This collider as a [`sensor`](#structfield.sensor).
    pub fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    /// This collider as a [`one_way`](#structfield.one_way) platform.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// This collider on other [`layers`](#structfield.layers).
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// This collider with another [`mask`](#structfield.mask).
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }
}

impl Bundle for Collider {}
