//! A game's bindings as a table that a player can edit: a row for each action or end of an axis, and
//! a column for each kind of device.

use footlight_core::{Binding, PadAxis, Settings};
use footlight_describe::Describe;
use footlight_ui::{Words, tr};

/// One cell of the table.
#[derive(Clone, Debug, PartialEq, Describe)]
pub(crate) struct Slot {
    pub player: usize,
    pub action: String,
    /// Of an axis: 0 for its negative end, and 1 for its positive one.
    pub end: Option<usize>,
    pub pad: bool,
}

impl Slot {
    /// What works it now.
    pub fn buttons(&self, settings: &Settings) -> Vec<Binding> {
        let all = settings.bindings(self.player, &self.action).into_iter();
        all.filter_map(|binding| self.part_of(binding)).collect()
    }

    /// On an axis, a lone button counts as the positive end.
    fn part_of(&self, binding: Binding) -> Option<Binding> {
        let part = match (self.end, binding.ends()) {
            (Some(end), Some(ends)) => <[Binding; 2]>::from(ends)[end],
            (Some(0), None) => return None,
            _ => binding,
        };
        (part.is_pad() == self.pad).then_some(part)
    }

    /// Whether it is an end of an axis that has no pair on its device, so both ends must be asked for.
    pub fn lacks_pair(&self, settings: &Settings) -> bool {
        self.end.is_some() && Self { end: Some(0), ..self.clone() }.buttons(settings).is_empty()
    }

    /// Puts `new` in place of `old`. With no `old` it is added, and with no `new` the binding is lost.
    pub fn replace(&self, settings: &mut Settings, old: Option<Binding>, new: Option<Binding>) {
        let mut all = settings.bindings(self.player, &self.action);
        match all.iter().position(|&binding| old.is_some() && self.part_of(binding) == old) {
            Some(at) => {
                let whole = new.and_then(|new| match (self.end, all[at].ends()) {
                    (Some(0), Some((_, more))) => join(new, more),
                    (Some(_), Some((less, _))) => join(less, new),
                    _ => Some(new),
                });
                all.splice(at..=at, whole);
            }
            None => all.extend(new),
        }
        settings.rebind(self.player, &self.action, all);
    }

    pub fn name(&self) -> Words {
        let action = &self.action;
        let Some(end) = self.end else {
            return tr(format!("action-{action}")).or(sentence(action));
        };
        let (stem, ends) = match action.rsplit_once('_') {
            Some((stem, "x")) => (stem, ["left", "right"]),
            Some((stem, "y")) => (stem, ["up", "down"]),
            _ => (&**action, ["less", "more"]),
        };
        let stem = tr(format!("action-{stem}")).or(sentence(stem));
        let usual = tr(format!("ui-action-{}", ends[end])).arg("action", stem);
        tr(format!("action-{action}-{}", ["less", "more"][end])).or(usual)
    }
}

/// The two ends of one stick make its axis again, which is not just on or off.
pub(crate) fn join(less: Binding, more: Binding) -> Option<Binding> {
    let mut axes = PadAxis::ALL.iter().map(|&axis| Binding::from(axis));
    axes.find(|axis| axis.ends() == Some((less, more))).or(Binding::pair(less, more))
}

/// What a player calls `button`. The message `button-NAME`, such as `button-Pad-South`, overrides it.
pub(crate) fn button_name(button: Binding) -> Words {
    let code = button.to_string();
    let bare = ["Pad.", "Key", "Digit", "Arrow"].iter().find_map(|start| code.strip_prefix(start));
    let mut plain = String::new();
    for c in bare.unwrap_or(&code).chars().filter(|&c| c != '.') {
        if (c.is_uppercase() || c.is_ascii_digit()) && plain.ends_with(char::is_lowercase) {
            plain.push(' ');
            plain.extend(c.to_lowercase());
        } else {
            plain.push(c);
        }
    }
    tr(format!("button-{}", code.replace('.', "-")))
        .or(plain.replace("Left stick ", "L stick ").replace("Right stick ", "R stick "))
}

fn sentence(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
