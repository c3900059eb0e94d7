//! Mixes clips into one pose, and gives it to a model's nodes.

use super::spawned::Record;
use crate::Morphs;
use footlight_models::{Channel, NodeData, Property};
use footlight_scene::{NodeId, Scene, Transform3};
use glam::{Quat, Vec3, Vec4};
use std::ops::Range;

/// Weighted sums of clips, for one model after another. It is empty between uses, and keeps only its memory.
#[derive(Default)]
pub(super) struct Pose {
    targets: Vec<Target>,
    /// For each of a model's nodes and its properties, the place in `targets`.
    places: Vec<[Option<u32>; 4]>,
    /// The targets' sums, one after another.
    sums: Vec<f32>,
    sample: Vec<f32>,
    /// What is to be written, each with its part of `sums`.
    finished: Vec<(NodeId, Property, Range<usize>)>,
}

/// A property of a node that some clip moves.
struct Target {
    node: usize,
    property: Property,
    sum: Range<usize>,
    weight: f32,
    /// The last layer that added to it.
    layer: Option<usize>,
}

impl Pose {
    /// Adds `weight` of `channel` at `seconds`. In each `layer`, a property's first channel counts.
    pub fn add(&mut self, channel: &Channel, seconds: f32, weight: f32, layer: usize) {
        let &Channel { node, property, .. } = channel;
        if self.places.len() <= node {
            self.places.resize(node + 1, [None; 4]);
        }
        let place = *self.places[node][property as usize].get_or_insert_with(|| {
            let sum = self.sums.len()..self.sums.len() + channel.width();
            self.sums.resize(sum.end, 0.0);
            self.targets.push(Target { node, property, sum, weight: 0.0, layer: None });
            self.targets.len() as u32 - 1
        });
        let target = &mut self.targets[place as usize];
        if target.layer.replace(layer) != Some(layer) && weight > 0.0 {
            self.sample.resize(channel.width(), 0.0);
            channel.sample(seconds, &mut self.sample);
            accumulate(&mut self.sums[target.sum.clone()], property, &self.sample, weight);
            target.weight += weight;
        }
    }

    /// Ends the pose of one model. What a property's weights lack of 1 is made up from its value at rest.
    pub fn finish(&mut self, record: &Record) {
        for Target { node, property, sum: place, weight, .. } in self.targets.drain(..) {
            self.places[node] = [None; 4];
            let sum = &mut self.sums[place.clone()];
            if weight < 1.0 {
                accumulate(
                    sum,
                    property,
                    at_rest(&record.model.data.nodes[node], property),
                    1.0 - weight,
                );
            }
            if sum.iter().all(|number| number.is_finite()) {
                self.finished.push((record.nodes[node], property, place));
            }
        }
    }

    /// Writes the poses that were finished.
    pub fn apply(&mut self, scene: &mut Scene) {
        for (node, property, sum) in self.finished.drain(..) {
            let sum = &self.sums[sum];
            if property == Property::Weights {
                if let Some(Morphs(weights)) = scene.get_mut(node) {
                    sum.clone_into(weights);
                }
            } else if let Some(transform) = scene.get_mut::<Transform3>(node) {
                match property {
                    Property::Position => transform.position = Vec3::from_slice(sum),
                    Property::Scale => transform.scale = Vec3::from_slice(sum),
                    _ => {
                        transform.rotation =
                            Quat::from_vec4(Vec4::from_slice(sum).normalize_or(Vec4::W))
                    }
                }
            }
        }
        self.sums.clear();
    }
}

fn at_rest(node: &NodeData, property: Property) -> &[f32] {
    match property {
        Property::Position => node.position.as_ref(),
        Property::Rotation => node.rotation.as_ref(),
        Property::Scale => node.scale.as_ref(),
        _ => &node.weights,
    }
}

fn accumulate(sum: &mut [f32], property: Property, value: &[f32], weight: f32) {
    // A rotation and its negative are the same, and the nearer of them is the short way round.
    let is_far =
        property == Property::Rotation && Vec4::from_slice(sum).dot(Vec4::from_slice(value)) < 0.0;
    let weight = if is_far { -weight } else { weight };
    sum.iter_mut().zip(value).for_each(|(sum, value)| *sum += value * weight);
}
