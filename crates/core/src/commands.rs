//! Commands: lines of words that change the simulation between ticks, through the journal.

use crate::{Error, Layer, Result, Services};
use footlight_formats::{did_you_mean, text::excerpt};
use footlight_scene::{NodeId, Transform, Transform3};
use glam::{EulerRot, Quat};
use std::collections::BTreeMap;

/// The most bytes in a command's line.
pub(crate) const LONGEST_LINE: usize = 4096;
const FIELDS: [&str; 8] = ["x", "y", "z", "rotation", "scale_x", "scale_y", "visible", "enabled"];
/// What a node with a `Transform3` has too.
const FIELDS_3D: [&str; 4] = ["scale_z", "yaw", "pitch", "roll"];

type Function = Box<dyn Fn(&mut Services, &[&str]) -> Result<String>>;

/// What came of a [command](crate::Engine::add_command).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The command, as it was given.
    pub line: String,
    /// What it said, which may be nothing, or why it failed.
    pub result: Result<String>,
}

/// Each with its help, by name.
pub(crate) struct CommandList(BTreeMap<String, (String, Function)>);

impl CommandList {
    pub fn new() -> Self {
        let mut list = Self(BTreeMap::new());
        list.add("set", "KEY VALUE: change a setting for this run", Box::new(set));
        list.add(
            "edit",
            "NODE FIELD VALUE...: move, turn, scale, hide or disable a node",
            Box::new(edit),
        );
        list
    }

    pub fn add(&mut self, name: &str, help: &str, function: Function) {
        let is_word = !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c == '"');
        assert!(is_word, "a command's name is one word, and {name:?} is not");
        let old = self.0.insert(name.to_lowercase(), (help.to_owned(), function));
        assert!(old.is_none(), "there is a command `{name}` already");
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, (help, _))| (&**name, &**help))
    }

    pub fn run(&self, services: &mut Services, line: &str) -> Result<String> {
        let words = split(line)?;
        let [name, words @ ..] = &words[..] else { return Ok(String::new()) };
        let (_, function) = self.0.get(&name.to_lowercase()).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.keys());
            Error::new(format_args!("`{}` is not a command{hint}", excerpt(name)))
        })?;
        function(services, words)
    }
}

/// White space parts words, except between double quotes.
fn split(mut line: &str) -> Result<Vec<&str>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let word;
        (word, line) = match line.strip_prefix('"') {
            Some(rest) => {
                rest.split_once('"').ok_or_else(|| Error::new("this quote is never closed"))?
            }
            None if line.is_empty() => return Ok(words),
            None => line.split_once(char::is_whitespace).unwrap_or((line, "")),
        };
        words.push(word);
    }
}

fn set(services: &mut Services, words: &[&str]) -> Result<String> {
    let [name, _, ..] = words else { return Err(Error::new("expected a key and a value")) };
    let (name, text, settings) =
        (name.to_lowercase(), words[1..].join(" "), &mut services.settings);
    let known = settings.names().any(|known| known == name);
    let hint = if known { String::new() } else { did_you_mean(&name, settings.names()) };
    if !name.contains('.') {
        return Err(Error::new(format_args!("`{}` is not a `section.key`{hint}", excerpt(&name))));
    }
    let text = settings.plain(&name, &text).map_err(|cause| Error::new(cause).context(&name))?;
    settings.insert(Layer::Changed, "the `set` command", &name, &text);
    Ok(match known {
        true => format!("{name} = {text}"),
        false => format!("{name} = {text}, which is a new setting{hint}"),
    })
}

/// Changes all the fields, or none.
fn edit(services: &mut Services, words: &[&str]) -> Result<String> {
    let Some((name, changes)) =
        words.split_first().filter(|_| words.len() > 1 && words.len() % 2 == 1)
    else {
        let fields = FIELDS.join(", ");
        return Err(Error::new(format_args!(
            "expected a node, then fields and values; the fields are {fields}"
        )));
    };
    let id = name.parse::<NodeId>().ok();
    let found = services.screens.bodies_from_top().find_map(|body| {
        let scene = &body.scene;
        let named = || scene.find_path(name).or_else(|| scene.find(name));
        Some((id.filter(|&id| scene.contains(id)).or_else(named)?, body))
    });
    let (node, body) =
        found.ok_or_else(|| Error::new(format_args!("there is no node `{}`", excerpt(name))))?;
    let before: Transform = body.scene.get(node).copied().unwrap_or_default();
    let (mut transform, mut visible, mut enabled) = (before, None, None);
    let before3 = body.scene.get::<Transform3>(node).copied();
    let mut transform3 = before3;
    for &[field, value] in changes.as_chunks().0 {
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
        body.scene.insert(node, transform);
        body.scene.reset_interpolation(node);
    }
    if let Some(transform3) = transform3.filter(|_| transform3 != before3) {
        body.scene.insert(node, transform3);
        body.scene.reset_interpolation(node);
    }
    visible.into_iter().for_each(|visible| body.scene.set_visible(node, visible));
    enabled.into_iter().for_each(|enabled| body.scene.set_enabled(node, enabled));
    body.unsettled = true;
    Ok(String::new())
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
