//! Tweens of a node's 3D transform.

use super::track::Track;
use super::written::Target;
use crate::Tween;
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene, Transform3};
use glam::{Quat, Vec3, Vec4};

impl Tween {
    /// Moves the node's [`Transform3`] to `position`.
    pub fn move_to3(position: Vec3, seconds: f32) -> Self {
        Self::to(|transform: &mut Transform3| &mut transform.position, position, seconds)
    }

    /// Moves the node's [`Transform3`] by `offset`.
    pub fn move_by3(offset: Vec3, seconds: f32) -> Self {
        Self::by(|transform: &mut Transform3| &mut transform.position, offset, seconds)
    }

    /// Takes the scale of the node's [`Transform3`] to `scale`.
    pub fn scale_to3(scale: Vec3, seconds: f32) -> Self {
        Self::to(|transform: &mut Transform3| &mut transform.scale, scale, seconds)
    }

    /// Turns the node's [`Transform3`] to `rotation`, by the shortest way.
    pub fn turn_to3(rotation: Quat, seconds: f32) -> Self {
        Self::of(Turn::To(rotation.normalize()), Vec3::ZERO, seconds, false)
    }

    /// [Turns](Transform3::turn) the node's [`Transform3`] by `radians`, which may be many turns.
    pub fn turn_by3(axis: Vec3, radians: f32, seconds: f32) -> Self {
        Self::of(Turn::About(axis), radians, seconds, true)
    }
}

#[derive(Clone, Copy, Describe)]
pub(crate) enum Turn {
    /// The value is the turn away from this rotation, as an axis that is as long as the angle.
    #[describe(name = "TurnTo")]
    To(#[describe(with = footlight_scene::rotation)] Quat),
    /// The value is an angle from where the node is now.
    #[describe(name = "TurnAbout")]
    About(Vec3),
}

impl Track for Turn {
    fn update(
        &self,
        scene: &mut Scene,
        node: NodeId,
        change: &mut dyn FnMut(Vec4) -> Vec4,
    ) -> Vec4 {
        match (scene.get_mut::<Transform3>(node), self) {
            (Some(transform), &Self::To(goal)) => {
                let away = (transform.rotation * goal.conjugate()).normalize();
                let away = if away.w < 0.0 { -away } else { away }.to_scaled_axis();
                let turned = Quat::from_scaled_axis(change(away.extend(0.0)).truncate()) * goal;
                transform.rotation = if turned.is_finite() { turned } else { transform.rotation };
            }
            (Some(transform), &Self::About(axis)) => transform.turn(axis, change(Vec4::ZERO).x),
            (None, _) => {}
        }
        Vec4::ZERO
    }

    fn target(&self, _: &Scene, _: NodeId) -> Result<Target, String> {
        Ok(Target::Turn(*self))
    }

    fn brief(&self) -> (&'static str, Vec4) {
        match *self {
            Self::To(goal) => ("to", goal.into()),
            Self::About(axis) => ("about", axis.extend(0.0)),
        }
    }

    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String> {
        (!scene.has::<Transform3>(node)).then(|| "the node has no `Transform3`".to_owned())
    }
}
