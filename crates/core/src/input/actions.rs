//! The bindings that are in force, read from the settings.

use super::Binding;
use super::bindings::BindingList;
use crate::Settings;
use crate::settings::player_of;
use footlight_formats::{Warnings, did_you_mean};

#[derive(Debug, Default)]
pub(crate) struct Actions {
    /// Each with its player and its name.
    actions: Vec<(usize, String, BindingList)>,
    pub(super) dead_zone: f32,
    warnings: Warnings,
}

/// Whether `name`, in any letter case, is `known`, which is in lower case.
pub(super) fn is_named(known: &str, name: &str) -> bool {
    known.eq_ignore_ascii_case(name) || (!name.is_ascii() && known == name.to_lowercase())
}

impl Actions {
    pub fn read(settings: &Settings) -> Self {
        let action = |setting: &str| {
            let (section, name) = setting.split_once('.')?;
            let bindings = || settings.get(setting, BindingList::default());
            player_of(section).map(|player| (player, name.to_owned(), bindings()))
        };
        let actions = settings.names().filter_map(action).collect();
        Self { actions, dead_zone: settings.dead_zone(), warnings: settings.warnings.clone() }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Binding> {
        self.actions.iter().flat_map(|(.., list)| &list.0)
    }

    pub(super) fn is_single_player(&self) -> bool {
        self.actions.iter().all(|(player, ..)| *player == 0)
    }

    pub(super) fn bindings(&self, player: usize, name: &str) -> &[Binding] {
        let mut named =
            self.actions.iter().filter(|(_, known, _)| is_named(known, name)).peekable();
        if named.peek().is_none() {
            let hint = did_you_mean(name, self.actions.iter().map(|(_, name, _)| name));
            self.warnings.warn(format_args!("nothing is bound to the action `{name}`{hint}"));
        }
        named.find(|(owner, ..)| *owner == player).map_or(&[], |(.., list)| &list.0)
    }
}
