//! Fields by their paths, such as `Health.left` or `Particles.colors.0`.

use crate::error::excerpt;
use crate::syntax::Kind;
use crate::{Description, Error, Field, Piece, Raw, Result, Stored, describe, did_you_mean};
use std::any::Any;
use std::sync::Arc;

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
            let number =
                Self::number(step).filter(|_| !matches!(piece.kind(), Kind::Struct | Kind::Map));
            let found = match number {
                Some(number) => piece.items().nth(number),
                None => piece.steps().find(|(name, _)| name == step).map(|(_, value)| value),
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
            let index =
                description.fields.iter().position(|field| field.name == step).or_else(|| {
                    description.fields.iter().position(|it| it.former_names.contains(&step))
                });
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

impl<'a> Piece<'a> {
    /// What is directly inside it, each with the step of a path that leads there.
    pub fn steps(self) -> impl Iterator<Item = (String, Self)> {
        let (mut items, mut number) = (self.items(), 0);
        std::iter::from_fn(move || {
            number += 1;
            let step = match self.kind() {
                Kind::Struct | Kind::Map => items.next()?.text().trim_matches('"').to_owned(),
                _ => (number - 1).to_string(),
            };
            Some((step, items.next()?))
        })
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
    description.keep_skipped_fields(&mut *new, value);
    description.check_ranges(&mut *new, Some(value)).map(|()| new)
}

/// Is given a field, its new value, and its old one.
type Visit<'a> = dyn FnMut(&Field, &mut dyn Any, Option<&dyn Any>) -> Result<()> + 'a;

impl Description {
    /// Gives `new` what `old` has in the fields that are not written, at any depth.
    pub fn keep_skipped_fields(&self, new: &mut dyn Any, old: &dyn Any) {
        (self.keep_skipped)(new, old);
        let _ = self.pair_up(new, Some(old), &mut |_, new, old| {
            if let Some((description, old)) = describe((*new).type_id()).zip(old) {
                (description.keep_skipped)(new, old);
            }
            Ok(())
        });
    }

    /// Fails if a number in `new` is outside its field's range, unless `old` has that number too.
    pub fn check_ranges(&self, new: &mut dyn Any, old: Option<&dyn Any>) -> Result<()> {
        let result =
            self.pair_up(new, old, &mut |field, new, old| match field.range.zip(number(new)) {
                Some(((least, most), new))
                    if !(least..=most).contains(&new) && old.and_then(number) != Some(new) =>
                {
                    Err(Error::new(format_args!("it must be from {least} to {most}")))
                }
                _ => Ok(()),
            });
        result.map_err(|error| error.within(self.name))
    }

    fn pair_up(
        &self,
        new: &mut dyn Any,
        old: Option<&dyn Any>,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        // Fields are reached only through a value that can be changed.
        let mut copy = self.copy(old);
        walk(new, copy.as_mut().and_then(Arc::get_mut).map(Stored::value_mut), visit)
    }
}

fn walk(new: &mut dyn Any, mut old: Option<&mut dyn Any>, visit: &mut Visit<'_>) -> Result<()> {
    let Some(description) = describe((*new).type_id()) else { return Ok(()) };
    for (index, field) in description.fields.iter().enumerate() {
        for item in 0..if field.is_list { usize::MAX } else { 1 } {
            let Some(new) = (description.reach)(new, index, item) else { break };
            let old = old.as_deref_mut().and_then(|old| (description.reach)(old, index, item));
            let result = visit(field, new, old.as_deref()).and_then(|()| walk(new, old, visit));
            result.map_err(|error| error.within(field.name))?;
        }
    }
    Ok(())
}

fn number(value: &dyn Any) -> Option<f64> {
    macro_rules! first_of {
        ($($type:ty)*) => { None$(.or_else(|| value.downcast_ref::<$type>().map(|it| *it as f64)))* };
    }
    // By its digits, so that 0.1 is within a range that ends there.
    let single = value.downcast_ref::<f32>().and_then(|it| it.to_string().parse().ok());
    single.or_else(|| first_of!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f64))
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
