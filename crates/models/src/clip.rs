//! Animations, and their values between keyframes.

use glam::{Quat, Vec4};
use std::sync::Arc;

/// One animation of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// Its name. One that the file leaves unnamed is called by its number, from `0`.
    pub name: String,
    /// Seconds from 0 to its last keyframe.
    pub duration: f32,
    /// What it moves. No two have both the same node and the same property.
    pub channels: Vec<Channel>,
}

/// The keyframes of one property of one node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Channel {
    /// Its place in [`ModelData::nodes`](crate::ModelData::nodes).
    pub node: usize,
    /// What it sets.
    pub property: Property,
    /// How it goes from one keyframe to the next.
    pub interpolation: Interpolation,
    /// There is at least one, and they never fall.
    pub(crate) times: Arc<[f32]>,
    /// `width` for each time. A cubic keyframe has three times that: tangent in, value, tangent out.
    pub(crate) values: Arc<[f32]>,
    pub(crate) width: usize,
}

/// What a [`Channel`] sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Three numbers.
    Position,
    /// The x, y, z and w of a unit quaternion.
    Rotation,
    /// Three numbers.
    Scale,
    /// A number for each morph target.
    Weights,
}

/// How a [`Channel`] goes from one keyframe to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each value until the next.
    Step,
    /// At an even rate. A rotation takes the shortest way.
    Linear,
    /// Along a Hermite spline.
    Cubic,
}

impl Channel {
    /// The times of its keyframes, in seconds.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// How many numbers it sets.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Writes its value at `seconds` to `value`, which should be [`width`](Self::width) long. Before
    /// its first keyframe and after its last, it holds still.
    pub fn sample(&self, seconds: f32, value: &mut [f32]) {
        let after = self.times.partition_point(|&time| time <= seconds);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let row = |index: usize| &self.values[index * self.width..][..self.width];
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (seconds - self.times[from]) / span } else { 0.0 };
        let mut mix = |terms: &[(f32, &[f32])]| {
            for (at, number) in value.iter_mut().enumerate().take(self.width) {
                *number = terms.iter().map(|(weight, row)| weight * row[at]).sum();
            }
        };
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => mix(&[(1.0, row(from))]),
            (Interpolation::Linear, Property::Rotation) if self.width == 4 => {
                mix(&[(1.0, &slerp(unit(row(from)), unit(row(to)), t))]);
            }
            (Interpolation::Linear, _) => {
                for ((number, from), to) in value.iter_mut().zip(row(from)).zip(row(to)) {
                    *number = from + (to - from) * t;
                }
            }
            (Interpolation::Cubic, _) => {
                let arrived = t * t * (3.0 - 2.0 * t);
                mix(&[
                    (1.0 - arrived, row(3 * from + 1)),
                    (span * t * (1.0 - t) * (1.0 - t), row(3 * from + 2)),
                    (span * t * t * (t - 1.0), row(3 * to)),
                    (arrived, row(3 * to + 1)),
                ]);
            }
        }
        if let (Property::Rotation, Some(value)) = (self.property, value.first_chunk_mut()) {
            *value = unit(value).to_array();
        }
    }
}

/// The rotation that the first four of `numbers` are a multiple of.
pub(crate) fn unit(numbers: &[f32]) -> Quat {
    Quat::from_vec4(Vec4::from_slice(numbers).normalize_or(Vec4::W))
}

/// glam's own takes its sines in a different way on each kind of processor.
fn slerp(from: Quat, to: Quat, t: f32) -> [f32; 4] {
    let (from, to) = (from.to_array(), to.to_array());
    let dot: f32 = (0..4).map(|axis| from[axis] * to[axis]).sum();
    let angle = libm::acosf(dot.abs().min(1.0));
    let [back, forth] = [1.0 - t, t].map(|share| {
        if angle < 1e-3 { share } else { libm::sinf(share * angle) / libm::sinf(angle) }
    });
    std::array::from_fn(|axis| from[axis] * back + to[axis] * forth.copysign(dot))
}
