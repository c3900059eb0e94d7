//! Skins and animations.

use super::buffers::Buffers;
use super::schema::{self, Animation};
use super::values::Whole;
use super::{Result, each, item, unknown};
use crate::{Channel, Clip, Interpolation, ModelData, Property, SkinData};
use footlight_draw::CacheKey;
use footlight_formats::text;
use glam::{Affine3, Mat4};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub(super) fn skins(buffers: &Buffers<'_>, model: &mut ModelData) -> Result {
    model.skins = each(&buffers.document.skins, "skins", |_, skin| {
        let joints =
            each(&skin.joints, "joints", |_, &at| item(&model.nodes, "nodes", at).map(|_| at.0))?;
        let inverse_binds = match skin.inverse_bind_matrices {
            _ if joints.is_empty() => return Err("it has no joints".into()),
            Some(at) => inverse_binds(buffers, at, joints.len())
                .map_err(|cause| format!("inverseBindMatrices: {cause}"))?,
            None => vec![Affine3::IDENTITY; joints.len()].into(),
        };
        Ok(SkinData { joints, inverse_binds })
    })?;
    let mut highest = FxHashMap::default();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        let Some((mesh, skin)) = node.mesh.zip(node.skin) else { continue };
        let used = model.meshes[mesh].iter().filter_map(|part| {
            let find = || part.mesh.data().joints.as_flattened().iter().copied().max();
            *highest.entry(part.mesh.address()).or_insert_with(find)
        });
        match (used.max(), model.skins[skin].joints.len()) {
            (None, _) => node.skin = None,
            (Some(joint), count) if usize::from(joint) >= count => {
                return Err(format!(
                    "nodes[{index}]: meshes[{mesh}] uses joint {joint}, but skins[{skin}] has {count}"
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

fn inverse_binds(buffers: &Buffers<'_>, at: Whole, joints: usize) -> Result<Arc<[Affine3]>> {
    let accessor = buffers.accessor(at, &["MAT4"])?;
    if accessor.count < joints {
        let count = accessor.count;
        return Err(format!("accessors[{}] has {count} elements for {joints} joints", at.0));
    }
    let numbers = accessor.floats(Some(&Vec::from_iter(0..joints as u32)))?;
    Ok(numbers.chunks(16).map(|it| Affine3::from_mat4(Mat4::from_cols_slice(it))).collect())
}

pub(super) fn clips(buffers: &Buffers<'_>, model: &mut ModelData) -> Result {
    let mut reader = Reader { buffers, model, numbers: FxHashMap::default() };
    let mut names = FxHashSet::default();
    let clips = each(&buffers.document.animations, "animations", |index, json| {
        let mut set = FxHashSet::default();
        let channels = each(&json.channels, "channels", |_, it| reader.channel(json, it))?;
        let channels = channels.into_iter().flatten();
        let channels = Vec::from_iter(channels.filter(|it| set.insert((it.node, it.property))));
        let duration = channels.iter().filter_map(|it| it.times.last()).fold(0.0, |a, &b| b.max(a));
        let mut name = if json.name.0.is_empty() { index.to_string() } else { json.name.0.clone() };
        while !names.insert(name.clone()) {
            name = format!("{name}.{index}");
        }
        Ok(Clip { name, duration, channels })
    });
    model.clips = clips?;
    Ok(())
}

struct Reader<'a> {
    buffers: &'a Buffers<'a>,
    model: &'a mut ModelData,
    /// By accessor, and the type that it was wanted as, or none for times.
    numbers: FxHashMap<(Whole, Option<&'static str>), Arc<[f32]>>,
}

impl Reader<'_> {
    fn channel(&mut self, clip: &Animation, json: &schema::Channel) -> Result<Option<Channel>> {
        let (path, keys) = (&*json.target.path.0, item(&clip.samplers, "samplers", json.sampler)?);
        let node = json.target.node.map(|at| item(&self.model.nodes, "nodes", at)).transpose()?;
        let (property, kind, width) = match (path, node) {
            ("translation", Some(_)) => (Property::Position, "VEC3", 3),
            ("rotation", Some(_)) => (Property::Rotation, "VEC4", 4),
            ("scale", Some(_)) => (Property::Scale, "VEC3", 3),
            ("weights", Some(node)) if !node.weights.is_empty() => {
                (Property::Weights, "SCALAR", node.weights.len())
            }
            _ => {
                let path = text::excerpt(path);
                self.model.ignore(|| format!("an animation of `{path}` with nothing to move"));
                return Ok(None);
            }
        };
        let (interpolation, rows) = match keys.interpolation.as_ref().map_or("LINEAR", |it| &it.0) {
            "STEP" => (Interpolation::Step, 1),
            "LINEAR" => (Interpolation::Linear, 1),
            "CUBICSPLINE" => (Interpolation::Cubic, 3),
            other => return unknown("interpolation", other),
        };
        let times = self.read(keys.input, None).map_err(|cause| format!("input: {cause}"))?;
        let values = self.read(keys.output, Some(kind)).map_err(|it| format!("output: {it}"))?;
        let (found, wanted) = (values.len() as u64, times.len() as u64 * rows * width as u64);
        if found != wanted {
            let (at, count) = (keys.output.0, times.len());
            return Err(format!(
                "output: accessors[{at}] has {found} numbers, but {count} keyframes need {wanted}"
            ));
        }
        let node = json.target.node.unwrap_or_default().0;
        let channel = Channel { node, property, interpolation, times, values, width };
        Ok(Some(channel).filter(|it| !it.times.is_empty()))
    }

    fn read(&mut self, at: Whole, kind: Option<&'static str>) -> Result<Arc<[f32]>> {
        if let Some(known) = self.numbers.get(&(at, kind)) {
            return Ok(Arc::clone(known));
        }
        let numbers = self.buffers.accessor(at, &[kind.unwrap_or("SCALAR")])?.floats(None)?;
        if kind.is_none()
            && let Some(key) = numbers.array_windows().position(|[early, late]| late < early)
        {
            return Err(format!("accessors[{}]: time goes backward after element {key}", at.0));
        }
        Ok(Arc::clone(self.numbers.entry((at, kind)).or_insert(numbers.into())))
    }
}
