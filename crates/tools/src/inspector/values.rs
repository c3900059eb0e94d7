//! The values of what is selected, as rows. The fields of a described component can be edited.

use crate::look::INK;
use crate::look::{FAINT, RED};
use crate::words::{bounded, wrap};
use footlight_core::{LocalContext, fields_of};
use footlight_describe::Internal;
use footlight_describe::{Description, Piece, Raw, to_text};
use footlight_draw::Color;
use footlight_scene::{NodeId, Scene, Transform3};
use std::fmt::Debug;

/// The most bytes of one value that are shown.
const LONGEST_VALUE: usize = 8 << 10;
/// The most bytes of a field that can be typed over.
const LONGEST_FIELD: usize = 400;
/// How many structs deep the fields get rows of their own.
const DEEPEST: usize = 3;

pub(super) enum Value {
    /// A name, and what `Debug` prints.
    Printed(&'static str, String),
    Heading(String),
    Field(Entry),
}

#[derive(Clone)]
pub(super) struct Entry {
    /// For the `edit` command, such as `Health.left`.
    pub path: String,
    pub label: String,
    pub text: String,
    /// Its doc comment and its range.
    help: String,
}

impl Value {
    /// `value` over several lines.
    pub fn pretty(name: &'static str, value: &dyn Debug) -> Self {
        Self::Printed(
            name,
            bounded(format_args!("{value:#?}"), LONGEST_VALUE).replace("    ", "  "),
        )
    }

    /// The components of `node`.
    pub fn of(cx: &LocalContext<'_>, scene: &Scene, node: NodeId) -> Vec<Self> {
        let (types, mut values) = (cx.game.assets.types(Internal), Vec::new());
        for (held, (name, _)) in scene.values(Internal, node).zip(scene.components(node)) {
            let described = types.of(held.value.type_id()).and_then(|description| {
                let name = types.short_name(description).ok()?;
                Some((description, name, fields_of(types, scene, node, held.value)?))
            });
            match described {
                // It has its own editors.
                _ if held.value.is::<Transform3>() => {}
                Some((description, name, fields)) => {
                    values.push(Self::Heading(name.to_string()));
                    _ = fields.with(&mut |piece| {
                        add_fields(&mut values, (description, &name), "", piece);
                        Ok(())
                    });
                }
                None => {
                    let printed = bounded(format_args!("{:?}", held.printed), LONGEST_VALUE);
                    values.push(Self::Printed(name, printed));
                }
            }
        }
        values
    }
}

fn add_fields(values: &mut Vec<Value>, of: (&Description, &str), label: &str, piece: Piece<'_>) {
    let within = |outer: &str, inner: &str| [outer, inner].join(".").trim_matches('.').to_owned();
    // A variant stays whole, so that another can be typed.
    match piece.fields().filter(|_| piece.name().is_empty() && label.split('.').count() < DEEPEST) {
        Some(fields) => {
            fields.for_each(|(name, piece)| add_fields(values, of, &within(label, name), piece));
        }
        None => {
            let field = of.0.fields.iter().find(|it| label.split('.').next() == Some(it.name));
            let range = field.and_then(|it| it.range);
            let range = range.map(|(least, most)| format!(" From {least} to {most}."));
            let help = field.map_or("", |it| it.doc).to_owned() + &range.unwrap_or_default();
            let text = bounded(format_args!("{}", piece.text()), LONGEST_VALUE);
            let (path, label) = (within(of.1, label), label.to_owned());
            values.push(Value::Field(Entry { path, label, text, help }));
        }
    }
}

/// `typed` as one word of the `edit` command. What is not RON is taken for a string.
pub(super) fn as_word(typed: &str) -> String {
    let parsed = Raw::parse(typed.to_owned()).map(|raw| raw.text().to_owned());
    parsed.or_else(|_| to_text(typed)).unwrap_or_default()
}

pub(super) enum Row {
    /// A heading, which may be empty, and what follows it.
    Text(String, String, Color),
    /// The index of a [`Value::Field`].
    Field(usize),
}

/// `values` as rows of `columns` characters, under any `complaint`. The field whose path is `typed` has its help below it.
pub(super) fn rows(
    values: &[Value],
    complaint: Option<&str>,
    typed: Option<&str>,
    columns: usize,
) -> Vec<Row> {
    let plain = |color| move |part: &str| Row::Text(String::new(), part.to_owned(), color);
    let lines = |text, color| wrap(text, columns).map(plain(color));
    let mut rows = Vec::from_iter(complaint.into_iter().flat_map(|text| lines(text, RED)));
    for (index, value) in values.iter().enumerate() {
        match value {
            Value::Heading(name) => rows.push(Row::Text(name.clone(), String::new(), INK)),
            Value::Field(entry) => {
                rows.push(Row::Field(index));
                if typed == Some(&entry.path) && !entry.help.is_empty() {
                    rows.extend(lines(entry.help.trim(), FAINT));
                }
            }
            Value::Printed(name, text) => {
                let mut parts = text.lines().flat_map(|line| wrap(line, columns)).peekable();
                let first = parts.next_if(|first| first.starts_with(name));
                let rest = first.map_or("", |first| first[name.len()..].trim_start());
                rows.push(Row::Text((*name).to_owned(), rest.to_owned(), INK));
                rows.extend(parts.map(plain(INK)));
            }
        }
    }
    rows
}

impl Entry {
    /// Whether it is short enough to type over.
    pub fn can_edit(&self) -> bool {
        self.text.len() <= LONGEST_FIELD
    }
}
