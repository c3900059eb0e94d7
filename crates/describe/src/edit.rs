//! Fields by their paths, such as `Health.left` or `Particles.colors.0`.

use crate::error::excerpt;
use crate::syntax::Kind;
use crate::{Description, Error, Field, Piece, Raw, Result, describe, did_you_mean};
use std::any::Any;

/// The way from a value to one of its fields: names and numbers, with a dot between each two.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a>(pub &'a str);

impl<'a> Path<'a> {
    fn steps(self) -> impl Iterator<Item = &'a str> {
        self.0.split('.').filter(|step| !step.is_empty())
    }

    /// The part of `piece` that it names. `x`, `y`, `z` and `w` are a tuple's first four.
    pub fn find<'b>(self, piece: Piece<'b>) -> Result<Piece<'b>> {
        self.steps().try_fold(piece, |piece, step| {
            let mut items = piece.items();
            let found = match piece.kind() {
                Kind::Struct | Kind::Map => std::iter::from_fn(|| items.next().zip(items.next()))
                    .find(|(key, _)| key.text().trim_matches('"') == step)
                    .map(|(_, value)| value),
                _ => Self::number(step).and_then(|number| items.nth(number)),
            };
            found.ok_or_else(|| {
                let names =
                    Vec::from_iter(piece.fields().into_iter().flatten().map(|(name, _)| name));
                no_field(step, &names)
            })
        })
    }

    /// The item of a tuple or a list that `step` names.
    pub fn number(step: &str) -> Option<usize> {
        ["x", "y", "z", "w"].iter().position(|axis| *axis == step).or_else(|| step.parse().ok())
    }

    /// Follows it through `value` itself, as far as the types have the derive. Returns what it came to, the
    /// field that holds that, and the rest of the path.
    pub fn reach<'b>(
        self,
        mut value: &'b mut dyn Any,
    ) -> Option<(&'b mut dyn Any, Option<&'static Field>, Self)> {
        let (mut rest, mut last) = (self.0, None);
        let split = |path: &'a str| path.split_once('.').unwrap_or((path, ""));
        while let Some(description) =
            describe((*value).type_id()).filter(|it| !it.fields.is_empty())
        {
            let (step, after) = split(rest);
            let index = description.fields.iter().position(|field| field.name == step);
            if rest.is_empty() && description.fields[0].name != "0" {
                break;
            }
            // The first field is tried too, as text leaves out a newtype, and the sprite of an animation.
            let field = &description.fields[index.unwrap_or(0)];
            rest = if index.is_some() { after } else { rest };
            let mut item = 0;
            if field.is_list {
                let Some(number) = Self::number(split(rest).0) else { break };
                (item, rest) = (number, split(rest).1);
            }
            (value, last) = ((description.reach)(value, index.unwrap_or(0), item)?, Some(field));
        }
        Some((value, last, Self(rest)))
    }

    /// Calls `visit` with each value inside `value` that a path can [reach](Self::reach), and that path, until it
    /// returns true. Returns that path.
    pub fn search(
        value: &mut dyn Any,
        visit: &mut dyn FnMut(&mut dyn Any) -> bool,
    ) -> Option<String> {
        if visit(value) {
            return Some(String::new());
        }
        let description = describe((*value).type_id())?;
        for (index, field) in description.fields.iter().enumerate() {
            for item in 0..if field.is_list { usize::MAX } else { 1 } {
                let Some(inner) = (description.reach)(value, index, item) else { break };
                if let Some(rest) = Self::search(inner, visit) {
                    let item = if field.is_list { format!(".{item}") } else { String::new() };
                    return Some(format!(".{}{item}{rest}", field.name));
                }
            }
        }
        None
    }
}

pub(crate) fn no_field(name: &str, known: &[&str]) -> Error {
    let hint = match did_you_mean(name, known) {
        hint if hint.is_empty() && !known.is_empty() => {
            format!("; the fields are {}", known.join(", "))
        }
        hint => hint,
    };
    Error::new(format_args!("there is no field `{}`{hint}", excerpt(name)))
}

/// A copy of `value` in which the field at `path` is what `text` says. Quotes may be left off a string. It must
/// be called in an [editing](crate::Session::editing) session.
pub fn with_field(
    description: &Description,
    value: &dyn Any,
    path: Path<'_>,
    text: &str,
) -> Result<Box<dyn Any>> {
    let old = Raw::parse(description.text(value)?)?;
    let (span, is_string) = old.with(&mut |piece| {
        let field = path.find(piece).map_err(|error| error.within(description.name))?;
        Ok((field.span(), field.text().starts_with('"')))
    })?;
    let read = |text: &str| {
        // It is parsed alone first, so that it cannot reach outside its field.
        let field = Raw::parse(text.to_owned())?;
        let whole = [&old.text()[..span.start], field.text(), &old.text()[span.end..]].concat();
        let new = Raw::new(whole).with(&mut |piece| description.read(piece))?;
        new.ok_or_else(|| description.is_not("saved, so it cannot be edited"))
    };
    let quoted = crate::to_text(text)?;
    let [first, second] = if is_string && text != "None" && !text.starts_with('"') {
        [&quoted, text]
    } else {
        [text, &quoted]
    };
    let mut new = read(first).or_else(|error| read(second).map_err(|_| error))?;
    (description.keep_skipped)(&mut *new, value);
    if let Some((_, Some(Field { range: Some((least, most)), .. }), Path(""))) =
        path.reach(&mut *new)
        && let Ok(number) = text.parse::<f64>()
        && !(*least..=*most).contains(&number)
    {
        let error = Error::new(format_args!("it must be from {least} to {most}"));
        return Err(error.within(path.0).within(description.name));
    }
    Ok(new)
}

/// What a value should be when its file went from `was` to `is`, and the game has it as `own`. Each field takes
/// the file's new value only if it still has the old one. All three are written in full.
pub fn merge(was: Piece<'_>, is: Piece<'_>, own: Piece<'_>) -> String {
    let is_alike = |other: Piece<'_>| other.kind() == Kind::Struct && other.name() == own.name();
    if was.text() == own.text() {
        return is.text().to_owned();
    } else if was.text() == is.text() || ![was, is, own].into_iter().all(is_alike) {
        return own.text().to_owned();
    }
    let mut text = format!("{}(", own.name());
    let added = is
        .fields()
        .into_iter()
        .flatten()
        .filter(|(name, _)| field(was, name).or(field(own, name)).is_none());
    for (name, value) in own.fields().into_iter().flatten().chain(added) {
        match (field(was, name), field(is, name)) {
            (Some(was), Some(is)) => text += &format!("{name}: {}, ", merge(was, is, value)),
            (Some(was), None) if was.text() == value.text() => {}
            _ => text += &format!("{name}: {}, ", value.text()),
        }
    }
    text + ")"
}

fn field<'a>(piece: Piece<'a>, name: &str) -> Option<Piece<'a>> {
    piece.fields()?.find(|(known, _)| *known == name).map(|(_, value)| value)
}
