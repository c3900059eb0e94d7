//! The `edit` command: any field, read or written by its path.

use crate::screen::unshared;
use crate::{Error, Resources, Result, Services};
use footlight_describe::Internal;
use footlight_describe::{Description, Path, Raw, Session, Types, with_field};
use footlight_formats::{did_you_mean, text::excerpt};
use footlight_scene::{ComponentRole, Ids, NodeId, NodeNames, Scene, Transform, Transform3};
use glam::{EulerRot, Quat};
use std::any::Any;
use std::rc::Rc;

const FIELDS: [&str; 8] = ["x", "y", "z", "rotation", "scale_x", "scale_y", "visible", "enabled"];
/// What a node with a `Transform3` has too.
const FIELDS_3D: [&str; 4] = ["scale_z", "yaw", "pitch", "roll"];

/// Lets a person name a node of the scene by its tag or its path too.
struct Tags(Scene);

impl NodeNames for Tags {
    fn name(&self, node: NodeId) -> String {
        Ids.name(node)
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        let missing = || format!("there is no node `{}`", excerpt(name));
        Ids.node(name).or_else(|_| find(&self.0, name).ok_or_else(missing))
    }
}

fn find(scene: &Scene, name: &str) -> Option<NodeId> {
    let id = name.parse().ok().filter(|&id| scene.contains(id));
    id.or_else(|| scene.find_path(name)).or_else(|| scene.find(name))
}

/// Every field of `value` as text, if its type is described. `value` may be in `scene`.
pub fn fields_of(types: &Types, scene: &Scene, node: NodeId, value: &dyn Any) -> Option<Raw> {
    let description = types.of(value.type_id()).filter(|it| it.is_saved())?;
    let write = || {
        Session::editing(types).run(|| scene.writing(Internal, node, || description.text(value)))
    };
    Raw::parse(NodeId::with_names(Internal, Rc::new(Ids), write).ok()?).ok()
}

fn is_path(field: &str) -> bool {
    field.starts_with(char::is_uppercase) || field.starts_with("footlight.")
}

fn shown(
    types: &Types,
    scene: &Scene,
    node: NodeId,
    value: &dyn Any,
    path: Path<'_>,
) -> Result<String> {
    let fields = fields_of(types, scene, node, value)
        .ok_or_else(|| Error::new("it cannot be written as text"))?;
    Ok(fields.with(&mut |piece| Ok(path.find(piece)?.text().to_owned()))?)
}

/// `old` with `text` at `path`, or with none, the value that `text` is.
fn edited(
    services: &mut Services,
    (scene, node): (&Scene, NodeId),
    (description, path): (&Description, Path<'_>),
    old: Option<&dyn Any>,
    text: &str,
) -> Result<Box<dyn Any>> {
    let change = || match old {
        Some(old) => Ok(with_field(description, old, path, text)?),
        None if path.0.is_empty() => {
            let new = Raw::new(text.to_owned()).with(&mut |piece| description.read(piece))?;
            let mut new = new.ok_or_else(|| description.is_not("saved, so it cannot be edited"))?;
            description.check_ranges(&mut *new, None)?;
            Ok(new)
        }
        None => Err(lacking(description)),
    };
    let (session, names) =
        (Session::editing(services.assets.types(Internal)), Rc::new(Tags(scene.clone())));
    session.run(|| {
        services.assets.deserialize(|| {
            NodeId::with_names(Internal, names, || scene.writing(Internal, node, change))
        })
    })
}

fn lacking(description: &Description) -> Error {
    Error::new(format_args!("the node has no `{}`", description.name))
}

/// Changes all the fields, or none.
pub(crate) fn edit(services: &mut Services, words: &[&str]) -> Result<String> {
    let usage = || {
        let fields = FIELDS.join(", ");
        Error::new(format_args!(
            "expected a node, then fields and values; the fields are {fields}, and paths such as Health.left"
        ))
    };
    let (&name, changes) = words.split_first().ok_or_else(usage)?;
    let found = services
        .screens
        .bodies_from_top()
        .find_map(|body| Some((find(&body.scene, name)?, body.scene.clone())));
    let types = &services.assets.types(Internal).clone();
    let Some((node, mut before)) = found else {
        return match changes {
            [] | [_] if is_path(name) => {
                edit_value(services, types.field(name)?, changes.first().copied())
            }
            _ if is_path(name) && types.field(name).is_ok() => {
                Err(Error::new("a screen or a resource is edited one field at a time"))
            }
            _ => Err(Error::new(format_args!("there is no node `{}`", excerpt(name)))),
        };
    };
    if let [field] = changes
        && is_path(field)
    {
        let (description, path) = types.field(field)?;
        let value =
            before.value(Internal, node, description.id()).ok_or_else(|| lacking(description))?;
        return shown(types, &before, node, value, path);
    }
    let (changes @ [_, ..], []) = changes.as_chunks::<2>() else { return Err(usage()) };
    let (paths, own): (Vec<[&str; 2]>, Vec<_>) =
        changes.iter().partition(|[field, _]| is_path(field));
    edit_own(&mut before, node, &own)?;
    let mut values: Vec<(&ComponentRole, Box<dyn Any>)> = Vec::new();
    for [field, text] in paths {
        let (description, path) = types.field(field)?;
        let earlier = values
            .iter()
            .map(|(_, value)| &**value)
            .rfind(|value| (*value).type_id() == description.id());
        let old = earlier.or(before.value(Internal, node, description.id()));
        let new = edited(services, (&before, node), (description, path), old, text)?;
        values.push((ComponentRole::find(description)?, new));
    }
    drop(before);
    let Some(body) = services.screens.bodies_from_top().find(|body| body.scene.contains(node))
    else {
        return Ok(String::new());
    };
    edit_own(&mut body.scene, node, &own)?;
    for (role, value) in &values {
        body.scene.insert_copy(node, role, &**value);
        role.spawned.inspect(|spawned| spawned(&mut body.scene, node));
        if value.is::<Transform>() || value.is::<Transform3>() {
            body.scene.reset_interpolation(node);
        }
    }
    body.unsettled = true;
    Ok(String::new())
}

/// Shows or changes the highest screen of the type, or a resource of a screen or else of the game.
fn edit_value(
    services: &mut Services,
    (description, path): (&Description, Path<'_>),
    text: Option<&str>,
) -> Result<String> {
    let (id, none) = (description.id(), NodeId::default());
    let among = |resources: &Resources| resources.0.iter().find(|it| it.id() == id).cloned();
    let is_it = |screen: &dyn Any| screen.type_id() == id;
    let body = services
        .screens
        .bodies_from_top()
        .find(|it| is_it(it.screen.held().value) || among(&it.state).is_some());
    let (owner, scene) = body.as_ref().map(|body| (body.id, body.scene.clone())).unzip();
    let screen =
        body.as_ref().map(|body| Rc::clone(&body.screen)).filter(|it| is_it(it.held().value));
    let resource = body.and_then(|body| among(&body.state)).or_else(|| among(&services.resources));
    let old = screen.as_ref().map(|it| it.held().value).or(resource.as_ref().map(|it| it.value()));
    let missing =
        || Error::new(format_args!("there is no node, screen or resource `{}`", description.name));
    let (old, scene) = (old.ok_or_else(missing)?, scene.unwrap_or_default());
    let Some(text) = text else {
        return shown(services.assets.types(Internal), &scene, none, old, path);
    };
    let new = edited(services, (&scene, none), (description, path), Some(old), text)?;
    match services.screens.bodies_from_top().find(|body| Some(body.id) == owner) {
        Some(body) if screen.is_some() => {
            (unshared(&mut body.screen).assign(new), body.unsettled = true).0
        }
        Some(body) => (body.state.put(description.store(new)?), body.unsettled = true).0,
        None => services.resources.put(description.store(new)?),
    }
    Ok(String::new())
}

/// Changes what every node has.
fn edit_own(scene: &mut Scene, node: NodeId, changes: &[[&str; 2]]) -> Result {
    let before: Transform = scene.get(node).copied().unwrap_or_default();
    let (mut transform, mut visible, mut enabled) = (before, None, None);
    let before3 = scene.get::<Transform3>(node).copied();
    let mut transform3 = before3;
    for &[field, value] in changes {
        let wrong =
            |what| Error::new(format_args!("{field} takes {what}, not `{}`", excerpt(value)));
        let number =
            || value.parse().ok().filter(|n: &f32| n.is_finite()).ok_or_else(|| wrong("a number"));
        let switch = || value.parse::<bool>().map_err(|_| wrong("true or false"));
        if let Some(transform3) = &mut transform3
            && edit_in_3d(transform3, field, number)?
        {
            continue;
        }
        match field {
            "x" => transform.position.x = number()?,
            "y" => transform.position.y = number()?,
            "z" => transform.z = number()?,
            "rotation" => transform.rotation = number()?,
            "scale_x" => transform.scale.x = number()?,
            "scale_y" => transform.scale.y = number()?,
            "visible" => visible = Some(switch()?),
            "enabled" => enabled = Some(switch()?),
            _ if FIELDS_3D.contains(&field) => {
                return Err(Error::new(format_args!(
                    "only a node with a Transform3 has `{field}`"
                )));
            }
            _ => {
                let hint = did_you_mean(field, FIELDS.into_iter().chain(FIELDS_3D));
                return Err(Error::new(format_args!("`{}` is not a field{hint}", excerpt(field))));
            }
        }
    }
    if transform != before {
        scene.insert(node, transform);
        scene.reset_interpolation(node);
    }
    if let Some(transform3) = transform3.filter(|_| transform3 != before3) {
        scene.insert(node, transform3);
        scene.reset_interpolation(node);
    }
    visible.into_iter().for_each(|visible| scene.set_visible(node, visible));
    enabled.into_iter().for_each(|enabled| scene.set_enabled(node, enabled));
    Ok(())
}

/// Returns whether `field` is one of a 3D transform's.
fn edit_in_3d(
    transform: &mut Transform3,
    field: &str,
    number: impl Fn() -> Result<f32>,
) -> Result<bool> {
    let among = |names: [&str; 3]| names.iter().position(|name| *name == field);
    if let Some(axis) = among(["x", "y", "z"]) {
        transform.position[axis] = number()?;
    } else if let Some(axis) = among(["scale_x", "scale_y", "scale_z"]) {
        transform.scale[axis] = number()?;
    } else if let Some(axis) = among(["yaw", "pitch", "roll"]) {
        let mut angles: [f32; 3] = transform.rotation.normalize().to_euler(EulerRot::YXZ).into();
        angles[axis] = number()?;
        transform.rotation = Quat::from_euler(EulerRot::YXZ, angles[0], angles[1], angles[2]);
    } else {
        return Ok(false);
    }
    Ok(true)
}
