//! The values that tweens change, and how they are reached.

use super::in_text;
use super::written::Target;
use footlight_describe::Internal;
use footlight_describe::{Description, Path, Raw, Session, describe, undescribed};
use footlight_draw::Color;
use footlight_scene::Opacity;
use footlight_scene::{Component, NodeId, Scene, Transform, Transform3};
use glam::{Vec2, Vec3, Vec4};
use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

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
pub(crate) trait Track: Send + Sync {
    /// Sets the value to what `change` makes of it, if `node` has it. Returns what was lost to
    /// rounding.
    fn update(&self, scene: &mut Scene, node: NodeId, change: &mut dyn FnMut(Vec4) -> Vec4)
    -> Vec4;

    /// Why no change to the value would show on `node`, if none would.
    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String>;

    /// What it is in text. A function's field is found on the component of `node`, or else on any in `scene`.
    fn target(&self, scene: &Scene, node: NodeId) -> Result<Target, String>;

    /// What is hashed, which must not need a scene: the component's name, and a turn's numbers.
    fn brief(&self) -> (&'static str, Vec4);
}

pub(crate) struct Field<C, V> {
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
        apply(value, change)
    }

    fn target(&self, scene: &Scene, node: NodeId) -> Result<Target, String> {
        let description = Session::types().of(TypeId::of::<C>());
        let description = description.ok_or_else(|| undescribed(type_name::<C>()).to_string())?;
        let name = Session::types().short_name(description).map_err(|error| error.to_string())?;
        if self.missing.is_some() || !description.is_saved() {
            return Ok(Target::Path(name.into()));
        }
        let plain = || {
            (&Transform::IDENTITY as &dyn Any)
                .downcast_ref()
                .or((&Transform3::IDENTITY as &dyn Any).downcast_ref())
        };
        let sample = scene
            .get::<C>(node)
            .or_else(plain)
            .or_else(|| scene.read::<&C>().include_disabled().next());
        let usual = || {
            let read = Raw::new("()".to_owned()).with(&mut |piece| description.read(piece));
            read.ok()??.downcast().ok().map(|usual: Box<C>| *usual)
        };
        let Some(mut sample) = sample.cloned().or_else(usual) else {
            let unknown = format!("its field of `{name}` cannot be told, since no node has one");
            // It does nothing to a node that is gone.
            return if node == NodeId::default() || scene.contains(node) {
                Err(unknown)
            } else {
                Ok(Target::Path(name.into()))
            };
        };
        let (place, mut axis) = (std::ptr::from_mut((self.reach)(&mut sample)).addr(), None);
        let path = Path::search(&mut sample, &mut |value| {
            let is_whole = value.is::<V>() && std::ptr::from_mut(value).addr() == place;
            let numbers =
                numbers(value).filter(|_| !is_whole && TypeId::of::<V>() == TypeId::of::<f32>());
            axis = numbers.and_then(|it| {
                it.iter().position(|number| std::ptr::from_ref(number).addr() == place)
            });
            axis.is_some() || is_whole && update_any(value, "", &mut |numbers| numbers).is_some()
        });
        let path = path.or_else(|| {
            let mut changed = sample.clone();
            apply((self.reach)(&mut changed), &mut |old| {
                Vec4::select(old.cmpeq(Vec4::ONE), Vec4::ZERO, Vec4::ONE)
            });
            in_text::path_of_change(description, &sample, &changed)
        });
        let path = path.ok_or_else(|| {
            format!("it changes a `{}` in `{name}` that no path leads to", type_name::<V>())
        })?;
        Ok(Target::Path(format!(
            "{name}{path}{}",
            axis.map_or("", |axis| [".x", ".y", ".z", ".w"][axis])
        )))
    }

    fn brief(&self) -> (&'static str, Vec4) {
        (describe(TypeId::of::<C>()).map_or("", |it| it.name), Vec4::ZERO)
    }

    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String> {
        if let Some(fault) = flatness(TypeId::of::<C>(), scene, node) {
            return Some(fault);
        }
        let is_lacking = self.missing.is_none() && !scene.has::<C>(node);
        is_lacking.then(|| format!("the node has no `{}`", type_name::<C>()))
    }
}

fn flatness(component: TypeId, scene: &Scene, node: NodeId) -> Option<String> {
    let is_flat = [TypeId::of::<Transform>(), TypeId::of::<Opacity>()].contains(&component);
    (is_flat && scene.has::<Transform3>(node))
        .then(|| "it is for 2D, and the node is in 3D".to_owned())
}

/// Returns what was lost to rounding.
#[inline]
pub(crate) fn apply<V: Tweenable>(value: &mut V, change: &mut dyn FnMut(Vec4) -> Vec4) -> Vec4 {
    let wanted = change(value.to_numbers());
    *value = V::from_numbers(wanted);
    (wanted - value.to_numbers()).max(Vec4::NEG_ONE).min(Vec4::ONE)
}

/// The numbers of a vector.
fn numbers(value: &mut dyn Any) -> Option<&mut [f32]> {
    match value {
        _ if value.is::<Vec2>() => Some(value.downcast_mut::<Vec2>()?.as_mut()),
        _ if value.is::<Vec3>() => Some(value.downcast_mut::<Vec3>()?.as_mut()),
        _ => Some(value.downcast_mut::<Vec4>()?.as_mut()),
    }
}

/// As [`apply`], to `value` or its `axis`, if that can be tweened.
fn update_any(
    value: &mut dyn Any,
    axis: &str,
    change: &mut dyn FnMut(Vec4) -> Vec4,
) -> Option<Vec4> {
    if !axis.is_empty() {
        return Some(apply(numbers(value)?.get_mut(Path::number(axis)?)?, change));
    }
    macro_rules! first_of {
        ($($type:ty)*) => { None$(.or_else(|| Some(apply(value.downcast_mut::<$type>()?, change))))* };
    }
    first_of!(f32 Vec2 Vec3 Vec4 Color)
}

/// A field of a described component, by its path.
pub(crate) struct Named(pub &'static Description, pub String);

impl Named {
    fn update_in(
        &self,
        component: &mut dyn Any,
        change: &mut dyn FnMut(Vec4) -> Vec4,
    ) -> Option<Vec4> {
        let reached = Path(&self.1).reach(component);
        let updated = reached.and_then(|(value, _, Path(axis))| update_any(value, axis, change));
        updated.or_else(|| in_text::update(self.0, component, Path(&self.1), change))
    }
}

impl Track for Named {
    fn update(
        &self,
        scene: &mut Scene,
        node: NodeId,
        change: &mut dyn FnMut(Vec4) -> Vec4,
    ) -> Vec4 {
        if self.1.is_empty()
            && self.0.id() == TypeId::of::<Opacity>()
            && !scene.has::<Opacity>(node)
        {
            scene.insert(node, Opacity(1.0));
        }
        let component = scene.value_mut(Internal, node, self.0.id());
        component.and_then(|component| self.update_in(component, change)).unwrap_or_default()
    }

    fn fault(&self, scene: &Scene, node: NodeId) -> Option<String> {
        let Self(description, path) = self;
        flatness(description.id(), scene, node).or_else(|| {
            match description.copy(scene.value(Internal, node, description.id())) {
                None if path.is_empty() && description.id() == TypeId::of::<Opacity>() => None,
                None => Some(format!("the node has no `{}`", description.name)),
                Some(mut copy) => {
                    let found = Arc::get_mut(&mut copy)
                        .and_then(|it| self.update_in(it.value_mut(), &mut |numbers| numbers));
                    found.is_none().then(|| {
                        format!(
                            "`{}.{path}` is not a number, a vector or a colour",
                            description.name
                        )
                    })
                }
            }
        })
    }

    fn target(&self, _: &Scene, _: NodeId) -> Result<Target, String> {
        let name = Session::types().short_name(self.0).map_err(|error| error.to_string())?;
        Ok(Target::Path(format!("{name}{}{}", if self.1.is_empty() { "" } else { "." }, self.1)))
    }

    fn brief(&self) -> (&'static str, Vec4) {
        (self.0.name, Vec4::ZERO)
    }
}
