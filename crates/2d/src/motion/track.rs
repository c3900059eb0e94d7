//! The values that tweens change, and how they are reached.

use crate::Opacity;
use footlight_draw::Color;
use footlight_scene::{Component, NodeId, Scene, Transform, Transform3};
use glam::{Vec2, Vec3, Vec4};
use std::any::{TypeId, type_name};

/// A value that a [`Tween`](crate::Tween) can change: anything that up to four numbers describe.
pub trait Tweenable: 'static {
    /// Its numbers. Those that it does not use are 0.
    fn to_numbers(&self) -> Vec4;

    /// The value that `numbers` describe.
    fn from_numbers(numbers: Vec4) -> Self;
}

macro_rules! tweenable {
    ($($kind:ty: $to:expr, $from:expr;)*) => {$(
        impl Tweenable for $kind {
            fn to_numbers(&self) -> Vec4 {
                let to: fn(Self) -> Vec4 = $to;
                to(*self)
            }

            fn from_numbers(numbers: Vec4) -> Self {
                let from: fn(Vec4) -> Self = $from;
                from(numbers)
            }
        }
    )*};
}

tweenable! {
    f32: |value| Vec4::ZERO.with_x(value), |numbers| numbers.x;
    Vec2: |value| value.extend(0.0).extend(0.0), |numbers| numbers.truncate().truncate();
    Vec3: |value| value.extend(0.0), Vec4::truncate;
    Vec4: |value| value, |numbers| numbers;
    Color: |color| color.to_array().map(f32::from).into(), |numbers| numbers.to_array().map(|n| (n + 0.5) as u8).into();
}

/// One value of one type of component.
pub(super) trait Track: Send + Sync {
    /// Sets the value to what `change` makes of it, if `node` has it. Returns what was lost to
    /// rounding.
    fn update(&self, scene: &mut Scene, node: NodeId, change: &mut dyn FnMut(Vec4) -> Vec4)
    -> Vec4;

    /// Why no change to the value would show on `node`, if none would.
    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String>;
}

pub(super) struct Field<C, V> {
    pub reach: fn(&mut C) -> &mut V,
    /// What a node that lacks the component is given.
    pub missing: Option<C>,
}

impl<C: Component, V: Tweenable> Track for Field<C, V> {
    fn update(
        &self,
        scene: &mut Scene,
        node: NodeId,
        change: &mut dyn FnMut(Vec4) -> Vec4,
    ) -> Vec4 {
        if let Some(component) = self.missing.as_ref().filter(|_| !scene.has::<C>(node)) {
            scene.insert(node, component.clone());
        }
        let Some(value) = scene.get_mut(node).map(self.reach) else { return Vec4::ZERO };
        let wanted = change(value.to_numbers());
        *value = V::from_numbers(wanted);
        (wanted - value.to_numbers()).max(Vec4::NEG_ONE).min(Vec4::ONE)
    }

    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String> {
        let is_flat =
            [TypeId::of::<Transform>(), TypeId::of::<Opacity>()].contains(&TypeId::of::<C>());
        if is_flat && scene.has::<Transform3>(node) {
            return Some("it is for 2D, and the node is in 3D".to_owned());
        }
        let is_lacking = self.missing.is_none() && !scene.has::<C>(node);
        is_lacking.then(|| format!("the node has no `{}`", type_name::<C>()))
    }
}
