//! Works out where each particle is, and draws it.

use super::{Area, Particles, Puff};
use crate::drawable::Drawable;
use crate::pen::Pen;
use crate::projection::round;
use footlight_draw::{Color, Filter, ImageId, Quad, Region};
use footlight_scene::WorldTransform;
use glam::{FloatExt, Vec2};
use std::f32::consts::TAU;
use std::ops::Range;

/// The points of a life at which colour and size are worked out.
const STAGES: usize = 128;

/// Numbers from 0 to 1 that depend only on a seed.
struct Dice(u64);

impl Dice {
    #[inline]
    fn new(seed: u32, index: u32) -> Self {
        Self((u64::from(seed) << 32 | u64::from(index)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    fn roll(&mut self) -> f32 {
        self.0 = (self.0 ^ self.0 >> 32).wrapping_mul(0xd134_2543_de82_ef95);
        (self.0 >> 40) as u32 as f32 / (1 << 24) as f32
    }

    #[inline]
    fn within(&mut self, range: &Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.roll()
    }
}

/// The unit vector at `angle`, to within a thousandth. It is several times quicker than the true one.
#[inline]
fn direction(angle: f32) -> Vec2 {
    // Adding and taking away this leaves the nearest whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = Vec2::new(0.25, 0.0) + angle / TAU;
    let x = turns - ((turns + ROUNDER) - ROUNDER);
    let parabola = x * (8.0 - x.abs() * 16.0);
    parabola * (0.775 + parabola.abs() * 0.225)
}

/// The value `share` of the way through `values`.
fn along<T: Copy>(values: &[T], share: f32, mix: fn(T, T, f32) -> T) -> Option<T> {
    let at = share * values.len().checked_sub(1)? as f32;
    let low = values[at as usize];
    Some(values.get(at as usize + 1).map_or(low, |&high| mix(low, high, at.fract())))
}

impl Puff {
    /// Where one starts and its velocity, in the node's space.
    #[inline]
    fn launch(&self, dice: &mut Dice) -> (Vec2, Vec2) {
        let (way, speed) = (direction(dice.within(&self.angle)), dice.within(&self.speed));
        let start = match self.area {
            Area::Point => Vec2::ZERO,
            Area::Circle(radius) => direction(dice.roll() * TAU) * (radius * dice.roll().sqrt()),
            Area::Ring(radius) => way * radius,
            Area::Rect(width, height) => {
                Vec2::new(width, height) * (Vec2::new(dice.roll(), dice.roll()) - 0.5)
            }
        };
        (start, way * speed)
    }
}

impl Drawable for Particles {
    const ORDER: i32 = -3;

    fn systems(systems: &mut footlight_core::Systems) {
        super::systems(systems);
    }

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let (image, region) = match self.image.as_ref().map(|image| pen.images.get(image, pen.list))
        {
            None => (ImageId::WHITE, Region::new(0, 0, 1, 1)),
            Some(image) => (
                image.id,
                self.region
                    .filter(|_| !image.broken)
                    .map_or(image.extent, |region| region.intersection(image.extent)),
            ),
        };
        if region.is_empty() {
            return;
        }
        let space = if self.attached { world } else { &WorldTransform::IDENTITY };
        let placed = pen.projection.place(space, self.filter == Filter::Nearest);
        let aspect = f32::from(region.height) / f32::from(region.width);
        let (dt, spins) = (pen.time.dt, self.spin != (0.0..0.0));
        let alpha = if self.state.stepped == pen.time.screen_tick { pen.alpha } else { 1.0 };
        let mut stages = [None; STAGES];

        let depth = pen.ink.depth;
        for puff in &self.state.puffs {
            let oldest = ((self.state.ticks - 1 - puff.tick) as f32 + alpha) * dt;
            let spacing = if puff.trail.is_some() { 1.0 / puff.count as f32 } else { 0.0 };
            let trail = puff.trail.unwrap_or_default();
            let start = puff.place.position + trail;
            let turn = |vector: Vec2| puff.place.x_axis * vector.x + puff.place.y_axis * vector.y;
            let mut stroke = pen.ink.stroke(pen.list, self.filter, self.blend, puff.count as usize);
            for index in 0..puff.count {
                let (mut dice, delay) = (Dice::new(puff.seed, index), index as f32 * spacing);
                let age = oldest - delay * dt;
                let share = age / dice.within(&puff.life);
                if !(0.0..1.0).contains(&share) {
                    continue;
                }
                let stage = (share * STAGES as f32) as usize % STAGES;
                let (tint, size) = *stages[stage].get_or_insert_with(|| {
                    let share = stage as f32 / (STAGES - 1) as f32;
                    let color = along(&self.colors, share, Color::lerp).unwrap_or(Color::WHITE);
                    (color, along(&self.sizes, share, FloatExt::lerp).unwrap_or(1.0))
                });
                // How far a unit of starting speed has taken it, and a unit of gravity.
                let (coasted, fallen) = if self.drag > 1e-3 {
                    let coasted = (1.0 - libm::expf(-self.drag * age)) / self.drag;
                    (coasted, (age - coasted) / self.drag)
                } else {
                    (age, age * age / 2.0)
                };
                let (offset, velocity) = puff.launch(&mut dice);
                let at = start - trail * delay
                    + turn(offset + velocity * coasted)
                    + self.gravity * fallen;

                let place = |vector: Vec2| placed.x_axis * vector.x + placed.y_axis * vector.y;
                let across = if spins {
                    direction(dice.roll() * TAU + dice.within(&self.spin) * age)
                } else {
                    Vec2::X
                };
                let (x_axis, y_axis) =
                    (place(across * size), place(across.perp() * (size * aspect)));
                let origin = placed.origin + place(at) - (x_axis + y_axis) / 2.0;
                let origin = if placed.snapped { round(origin) } else { origin };
                stroke.push(Quad { origin, x_axis, y_axis, region, tint, image }, depth);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_direction_is_near_the_true_one() {
        for angle in (-2000..2000).map(|step| step as f32 / 100.0) {
            assert!(direction(angle).distance(Vec2::from_angle(angle)) < 0.002, "{angle}");
        }
    }
}
