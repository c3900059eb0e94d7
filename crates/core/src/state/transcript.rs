//! The state written out, and the differences between two such writings, in words.

use super::{State, held};
use crate::error::shortened;
use crate::screen::Body;
use footlight_describe::Internal;
use footlight_describe::{Purpose, describe};
use footlight_scene::{Held, Transform};
use std::fmt::{Arguments, Write};

/// The differences that are told. The first is often only a symptom.
const MOST_TOLD: usize = 4;
/// Characters of a value that are shown on each side of its first difference.
const CONTEXT: usize = 80;

/// Text, because a snapshot would change along with any state that is wrongly shared.
#[derive(PartialEq)]
pub(crate) struct Transcript {
    text: String,
    /// Each part's depth, and where its name and its value end.
    parts: Vec<(usize, usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Part<'a> {
    depth: usize,
    name: &'a str,
    value: &'a str,
}

impl Transcript {
    pub fn of(state: &State<'_>) -> Self {
        let mut own = Self { text: String::new(), parts: Vec::new() };
        Purpose::Report.run(|| {
            state.screens.bodies().for_each(|body| own.add_screen(body));
            for (to, answer) in &state.screens.answers {
                own.add(0, &format!("answer for screen {to},"), held(&**answer));
            }
            own.add_sorted(0, "resource", state.resources.0.iter().map(|it| held(&**it)));
            own.add_sorted(0, "module", state.modules.iter().copied());
            for (name, rng) in ["rng", "cosmetic_rng"].into_iter().zip(state.rngs) {
                own.add_text(0, format_args!("{name}"), format_args!("{rng:?}"));
            }
        });
        own
    }

    fn add_screen(&mut self, body: &Body) {
        let Body { id, ticks, screen, scene, .. } = body;
        self.add_text(
            0,
            format_args!("screen {}", screen.name()),
            format_args!("number {id}, at {ticks}"),
        );
        self.add_text(1, format_args!("its own value"), format_args!("{}", text_of(screen.held())));
        for listed in &body.systems {
            self.add_text(
                1,
                format_args!("system {}", listed.name),
                format_args!("{}", text_of(listed.system.held())),
            );
        }
        for node in scene.nodes() {
            let tag = scene.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_");
            let shown = if scene.is_visible(node) { "visible" } else { "hidden" };
            let enabled = if scene.is_enabled(node) { "" } else { " disabled" };
            let parent = scene.parent(node);
            let summary = format_args!("{tag} {node:?} in {parent:?} {shown}{enabled}");
            self.add_text(1, format_args!("node {tag} ({node})"), summary);
            let transform = scene.get::<Transform>(node).map(|it| Held {
                value: it,
                printed: it,
                type_name: "Transform",
            });
            transform.into_iter().for_each(|transform| self.add(2, "component", transform));
            self.add_sorted(2, "component", scene.values(Internal, node));
        }
        self.add_sorted(1, "resource", body.state.0.iter().map(|it| held(&**it)));
        self.add_sorted(1, "event", body.events.waiting().into_iter().map(|(_, event)| event));
        self.add_text(1, format_args!("its past"), format_args!("{:?}", body.past));
    }

    fn add_sorted<'a>(&mut self, depth: usize, kind: &str, values: impl Iterator<Item = Held<'a>>) {
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|value| value.type_name);
        values.into_iter().for_each(|value| self.add(depth, kind, value));
    }

    fn add(&mut self, depth: usize, kind: &str, value: Held<'_>) {
        let text = text_of(value);
        if !text.is_empty() {
            self.add_text(
                depth,
                format_args!("{kind} {}", shortened(value.type_name)),
                format_args!("{text}"),
            );
        }
    }

    fn add_text(&mut self, depth: usize, name: Arguments<'_>, value: Arguments<'_>) {
        let _ = self.text.write_fmt(name);
        let middle = self.text.len();
        let _ = self.text.write_fmt(value);
        self.parts.push((depth, middle, self.text.len()));
    }

    /// Where `other` differs, with both values, which `sides` name.
    pub fn difference(&self, other: &Self, sides: [&str; 2]) -> Option<String> {
        if self == other {
            return None;
        }
        let (mut told, mut path) = (Vec::new(), Vec::new());
        let (mut own, mut others) = (self.parts(), other.parts());
        let mut tell = |place: String, values: [String; 2]| {
            let lines = [0, 1].map(|side| format!("\n    {}: {}", sides[side], values[side]));
            told.push(format!("  {place}{}{}", lines[0], lines[1]));
            told.len() < MOST_TOLD
        };
        loop {
            match (own.next(), others.next()) {
                (Some(a), Some(b)) if (a.depth, a.name) == (b.depth, b.name) => {
                    path.truncate(a.depth);
                    path.push(a.name);
                    if a.value != b.value && !tell_values(&mut tell, &path, a.value, b.value) {
                        break;
                    }
                }
                (None, None) => break,
                // From here on the two are out of step.
                (a, b) => {
                    let depth = a.iter().chain(&b).map(|part| part.depth).max().unwrap_or(0);
                    path.truncate(depth);
                    let show = |part: Option<Part<'_>>| match part.filter(|it| it.depth == depth) {
                        Some(part) => format!("{} = {}", part.name, around(part.value, 0)),
                        None => "nothing more".to_owned(),
                    };
                    let place = if depth == 0 { "the game".to_owned() } else { path.join(", ") };
                    tell(place, [show(a), show(b)]);
                    break;
                }
            }
        }
        Some(told.join("\n"))
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts.iter().scan(0, |start, &(depth, middle, end)| {
            let name = &self.text[std::mem::replace(start, end)..middle];
            Some(Part { depth, name, value: &self.text[middle..end] })
        })
    }
}

/// What the hash is made of, as text. It is empty for a value that is not hashed.
fn text_of(Held { value, printed, .. }: Held<'_>) -> String {
    match describe(value.type_id()) {
        Some(description) if description.keeps(value) => {
            description.text(value).unwrap_or_else(|it| it.to_string())
        }
        Some(_) => String::new(),
        None => format!("{printed:?}"),
    }
}

fn tell_values(
    tell: &mut impl FnMut(String, [String; 2]) -> bool,
    path: &[&str],
    a: &str,
    b: &str,
) -> bool {
    let same = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let at = a.floor_char_boundary(same);
    let fields = fields_at_end(&a[..at]).join(".");
    let field = if fields.is_empty() { String::new() } else { format!(", field {fields}") };
    tell(path.join(", ") + &field, [around(a, at), around(b, at)])
}

/// The fields that are open at the end of `text`, which is the start of a value.
fn fields_at_end(text: &str) -> Vec<&str> {
    let (mut open, mut quoted, mut escaped) = (vec![""], false, false);
    for (at, c) in text.char_indices() {
        match (c, open.last_mut()) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', _) => escaped = true,
            ('"', _) => quoted = !quoted,
            _ if quoted => {}
            ('{' | '(' | '[', _) => open.push(""),
            ('}' | ')' | ']', _) => _ = open.pop(),
            (',', Some(field)) => *field = "",
            (':' | '=', Some(field)) => {
                let mut words = text[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_');
                *field = words.next().unwrap_or_default();
            }
            _ => {}
        }
    }
    open.retain(|field| !field.is_empty());
    open
}

fn around(text: &str, at: usize) -> String {
    let start = text[..at].char_indices().nth_back(CONTEXT).map_or(0, |(start, _)| start);
    let end = text[at..].char_indices().nth(CONTEXT).map_or(text.len(), |(end, _)| at + end);
    let dots = |cut: bool| if cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len()))
}
