//! Settings in layers, each value knowing where it came from.

mod engine;
mod players;

pub use engine::WindowSettings;
pub(crate) use players::{MAX_PLAYERS, player_of};

use footlight_formats::Warnings;
use footlight_formats::ini::{Ini, Value};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Where a value came from. A later layer overrides an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// The engine's or the game's code.
    Default,
    /// The file that the game ships with.
    Shipped,
    /// The player's file.
    Player,
    /// `--set`, a script or a replay.
    Override,
    /// [`Settings::set`], during this run.
    Changed,
    /// The host of an online game, while that lasts.
    Host,
}

/// The engine's settings and the game's own, by `section.key` in any letter case.
///
/// A value that is not of the type asked for is warned of once, with its file, line and text, and
/// the layer below it is used.
///
/// ```
/// # use footlight_core::*;
/// fn options(cx: &mut Context) {
///     let lives = cx.settings.get("game.lives", 3);
///     if cx.input.pressed(Key::F11) {
///         let fullscreen = cx.settings.get("window.fullscreen", false);
///         cx.settings.set("window.fullscreen", !fullscreen);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    /// Shared with snapshots, as is the next.
    by_name: Arc<BTreeMap<String, Setting>>,
    /// The declared actions, each with its player, in the order of their declaring.
    pub(crate) actions: Arc<Vec<(usize, String)>>,
    /// Changes that have yet to be saved.
    pub(crate) unsaved: BTreeMap<String, String>,
    /// Differs from what it was if any value may.
    pub(crate) revision: u64,
    pub(crate) warnings: Warnings,
}

/// Checks a value's text, and gives it back in its plain form.
#[derive(Clone, Copy, Debug)]
struct Check {
    /// Makes no string of a good value, since a game may read a setting on every tick.
    fits: fn(&str) -> Result<(), String>,
    tidied: fn(&str) -> Result<String, String>,
}

#[derive(Clone, Debug, Default)]
struct Setting {
    /// Set if the setting was declared.
    check: Option<Check>,
    /// From the lowest layer up.
    values: Vec<Sourced>,
}

#[derive(Clone, Debug)]
struct Sourced {
    layer: Layer,
    place: String,
    text: String,
}

impl Settings {
    /// The engine's defaults.
    pub fn new() -> Self {
        let (by_name, actions, unsaved, warnings) = Default::default();
        let mut settings = Self { by_name, actions, unsaved, revision: 0, warnings };
        settings.declare_engine_settings();
        settings
    }

    /// The value of `name`, or `default` if no layer has one of this type.
    pub fn get<T: Value>(&self, name: &str, default: T) -> T {
        self.find(name, T::parse).unwrap_or(default)
    }

    /// Changes `name`. The engine acts on it before the next tick, and saves it to the player's file.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        let text = value.to_string();
        let values = self.by_name.get(&name.to_lowercase()).map_or(&[][..], |known| &known.values);
        let top = values.iter().rfind(|value| value.layer <= Layer::Changed);
        if top.is_none_or(|top| top.layer != Layer::Changed || top.text != text) {
            self.insert(Layer::Changed, "the game", name, &text);
            self.unsaved.insert(name.to_lowercase(), text);
        }
    }

    /// [Sets](Self::set) `name` to what the game came with, if anything: the value in the shipped file, or
    /// else the default that it was [declared](Self::declare) with.
    pub fn reset(&mut self, name: &str) {
        let values = self.by_name.get(&name.to_lowercase()).map_or(&[][..], |known| &known.values);
        if let Some(default) = values.iter().rfind(|value| value.layer <= Layer::Shipped) {
            self.set(name, default.text.clone());
        }
    }

    /// Gives `name` a default, and the first time also a type, which all its values must fit. A declared
    /// setting is checked at the start, and listed even if no file has it.
    pub fn declare<T: Value>(&mut self, name: &str, default: T) {
        let setting = Arc::make_mut(&mut self.by_name).entry(name.to_lowercase()).or_default();
        setting.check.get_or_insert(Check {
            fits: |text| T::parse(text).map(drop),
            tidied: |text| T::parse(text).map(|value| value.to_string()),
        });
        self.insert(Layer::Default, "the game's defaults", name, &default.to_string());
    }

    /// As [`declare`](Self::declare), unless `name` has a default already. A module uses it, so that a
    /// game's own default is kept.
    pub fn declare_fallback<T: Value>(&mut self, name: &str, default: T) {
        if self.by_name.get(&name.to_lowercase()).is_none_or(|setting| setting.check.is_none()) {
            self.declare(name, default);
        }
    }

    /// Adds all of `ini` to `layer`, and warns of the lines that were not understood.
    pub fn add_file(&mut self, layer: Layer, ini: &Ini) {
        const MOST_FAULTS: usize = 20;
        ini.faults().take(MOST_FAULTS).for_each(|fault| self.warnings.warn(fault));
        for entry in ini.entries() {
            self.insert(
                layer,
                &format!("{}:{}", ini.file(), entry.line),
                &entry.name,
                &entry.value,
            );
        }
    }

    /// Makes `ini` all of `layer`, as when its file has been edited. A value that is new there also
    /// takes the place of one that the game has [`set`](Self::set).
    pub fn replace_file(&mut self, layer: Layer, ini: &Ini) {
        for entry in ini.entries() {
            if let Some(Setting { values, .. }) =
                Arc::make_mut(&mut self.by_name).get_mut(&entry.name.to_lowercase())
                && layer == Layer::Player
                && !values.iter().any(|old| old.layer >= layer && old.text == *entry.value)
            {
                values.retain(|value| value.layer != Layer::Changed);
            }
        }
        self.forget(layer);
        self.add_file(layer, ini);
    }

    /// Adds one value to `layer`. Warnings about it will name `place`.
    pub fn insert(&mut self, layer: Layer, place: &str, name: &str, text: &str) {
        let values =
            &mut Arc::make_mut(&mut self.by_name).entry(name.to_lowercase()).or_default().values;
        if matches!(layer, Layer::Default | Layer::Changed) {
            values.retain(|value| value.layer != layer);
        }
        let sourced = Sourced { layer, place: place.to_owned(), text: text.to_owned() };
        values.insert(values.partition_point(|value| value.layer <= layer), sourced);
        self.revision += 1;
    }

    /// Drops all that `layer` has.
    pub fn forget(&mut self, layer: Layer) {
        self.revision += 1;
        Arc::make_mut(&mut self.by_name).retain(|_, setting| {
            setting.values.retain(|value| value.layer != layer);
            !setting.values.is_empty()
        });
    }

    /// A number that changes whenever a value may have, for code that keeps what it has read.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The name of every setting that has a value, sorted and in lower case.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Every warning so far about a setting.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.to_vec()
    }

    /// The layer, name and text of each value that does not come from code, lowest layer first.
    pub(crate) fn outside_values(&self) -> impl Iterator<Item = (Layer, &str, &str)> {
        self.by_name.iter().flat_map(|(name, setting)| {
            let outside = setting.values.iter().filter(|value| value.layer > Layer::Default);
            outside.map(|value| (value.layer, &**name, &*value.text))
        })
    }

    /// `text` in its plain form, or why it does not fit the type that `name` was declared with.
    pub(crate) fn plain(&self, name: &str, text: &str) -> Result<String, String> {
        let check = self.by_name.get(name).and_then(|setting| setting.check);
        check.map_or_else(|| Ok(text.to_owned()), |check| (check.tidied)(text))
    }

    /// Becomes `earlier`, which was saved long since, and returns whether any value may differ.
    pub(crate) fn restore(&mut self, earlier: &Self) -> bool {
        let differs = !Arc::ptr_eq(&self.by_name, &earlier.by_name);
        *self = Self { unsaved: BTreeMap::new(), ..earlier.clone() };
        differs
    }

    /// Takes all that `other` has from files and the command line, in place of its own.
    pub(crate) fn take_files_of(&mut self, other: &Self) {
        const LAYERS: [Layer; 3] = [Layer::Shipped, Layer::Player, Layer::Override];
        let is_read = |it: &(Layer, &str, &str)| LAYERS.contains(&it.0);
        if !self.outside_values().filter(is_read).eq(other.outside_values().filter(is_read)) {
            LAYERS.into_iter().for_each(|layer| self.forget(layer));
            for (name, setting) in other.by_name.iter() {
                let read = setting.values.iter().filter(|it| LAYERS.contains(&it.layer));
                read.for_each(|it| self.insert(it.layer, &it.place, name, &it.text));
            }
        }
    }

    /// Each that has been changed in this run, with its value.
    pub(crate) fn changed(&self) -> Vec<(String, String)> {
        let values = self
            .by_name
            .iter()
            .flat_map(|(name, it)| it.values.iter().map(move |value| (name, value)));
        values
            .filter(|(_, it)| it.layer == Layer::Changed)
            .map(|(name, it)| (name.clone(), it.text.clone()))
            .collect()
    }

    pub(crate) fn names_in(&self, layer: Layer) -> Vec<String> {
        let within = |setting: &Setting| setting.values.iter().any(|value| value.layer == layer);
        self.by_name
            .iter()
            .filter(|(_, setting)| within(setting))
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn find<T>(&self, name: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let setting = self.by_name.get(name).or_else(|| self.by_name.get(&name.to_lowercase()))?;
        let checked = |text: &str| {
            setting.check.map(|check| (check.fits)(text)).transpose().and_then(|_| parse(text))
        };
        let mut values = setting.values.iter().rev();
        values.find_map(|value| self.warnings.parse(&value.place, name, &value.text, checked))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

/// The values in force, as sorted `section.key = value` lines.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, setting) in self.by_name.iter() {
            let text = self
                .find(
                    name,
                    setting.check.map_or(<String as Value>::parse as _, |check| check.tidied),
                )
                .unwrap_or_default();
            writeln!(f, "{name} = {text}")?;
        }
        Ok(())
    }
}
