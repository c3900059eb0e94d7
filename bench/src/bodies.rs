//! The numbers that every engine's workloads start from.

use footlight::prelude::*;

/// The window's size.
pub const AREA: Vec2 = vec2(1280.0, 720.0);
/// Half a sprite's side.
pub const RADIUS: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Velocity(pub Vec2);

/// Something that moves, in pixels a frame.
pub struct Body {
    pub position: Vec2,
    pub velocity: Velocity,
    pub z: f32,
}

/// xorshift32, from the seed that the other engines use.
#[derive(Clone, Debug)]
pub struct Numbers(u32);

impl Numbers {
    pub const START: Self = Self(0x9e37_79b9);

    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let a = self.0 ^ self.0 << 13;
        let b = a ^ a >> 17;
        self.0 = b ^ b << 5;
        low + (high - low) * ((self.0 >> 8) as f32 / (1 << 24) as f32)
    }

    #[inline]
    pub fn body(&mut self) -> Body {
        let position =
            vec2(self.between(RADIUS, AREA.x - RADIUS), self.between(RADIUS, AREA.y - RADIUS));
        let velocity = Velocity(vec2(self.between(-4.0, 4.0), self.between(-4.0, 4.0)));
        Body { position, velocity, z: self.between(0.0, 100.0) }
    }
}

#[test]
fn the_first_body_is_the_one_that_the_other_engines_start_with() {
    let Body { position, velocity, z } = Numbers::START.clone().body();
    assert!(position.abs_diff_eq(vec2(411.109, 618.486), 1e-3) && (z - 89.922).abs() < 1e-3);
    assert!(velocity.0.abs_diff_eq(vec2(-0.134, -3.953), 1e-3));
}
