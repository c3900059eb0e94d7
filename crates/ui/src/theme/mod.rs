//! Themes: the asset, and what a stack of them comes to.

mod built_in;
mod file;
mod style;

pub(crate) use style::{Look, State, Style, Weights};

use file::{Colors, ColorsFile, Files};
#[cfg(feature = "sound")]
use footlight_audio::Sound;
use footlight_core::{Asset, Handle, Loader, Result};
use footlight_formats::{Warnings, json, ron};
use footlight_text::{Font, Text};
#[cfg(not(feature = "sound"))]
use no_sound::Sound;
use std::collections::BTreeMap;
use std::sync::Arc;

#[cfg(not(feature = "sound"))]
mod no_sound {
    use footlight_core::{Asset, Error, Loader, Result};

    pub(crate) struct Sound;

    impl Asset for Sound {
        fn load(_: Vec<u8>, _: &mut Loader<'_>) -> Result<Self> {
            Err(Error::new(footlight_formats::features::missing("a theme's sound", "sound")))
        }
    }
}

/// By [`Cue`].
type Sounds = [Option<Handle<Sound>>; 4];

#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Focus,
    Click,
    Change,
    Back,
}

/// How widgets look and sound, from a RON or JSON file in which every field is optional.
///
/// A `Handle<Theme>` can be a resource of the game, a resource of a screen, or a component of a widget.
/// Each lies over the one before, and the first over the default theme.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_ui::*;
/// # fn dress(cx: &mut Context) -> Result {
/// cx.resources.insert(cx.assets.load::<Theme>("theme.ron"));
/// let mint = Theme::parse("mint.ron", br##"(colors: (accent: "#7be0b0"))"##)?;
/// cx.state.insert(Handle::new("mint", mint));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Theme {
    font: Option<Handle<Font>>,
    fallbacks: Option<Vec<Handle<Font>>>,
    size: Option<f32>,
    pixel: Option<bool>,
    zoom: Option<f32>,
    spacing: Option<f32>,
    radius: Option<f32>,
    border: Option<f32>,
    transition: Option<f32>,
    colors: ColorsFile,
    sounds: Sounds,
    styles: BTreeMap<String, Style>,
}

impl Theme {
    /// The theme in `bytes`, which are RON if `file` ends in `.ron` and otherwise JSON. One that names
    /// fonts, skins or sounds must be loaded as an asset instead.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let is_ron = file.to_lowercase().ends_with(".ron");
        let parsed = if is_ron { ron::parse(file, bytes) } else { json::parse(file, bytes) }?;
        Files(None).theme(parsed).map_err(|error| error.context(file))
    }

    /// This theme with another `font`, which need not come from a file.
    #[must_use]
    pub fn with_font(self, font: Handle<Font>) -> Self {
        Self { font: Some(font), ..self }
    }
}

impl Asset for Theme {
    fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
        let parsed = loader.parse(&bytes)?;
        Files(Some(loader)).theme(parsed)
    }
}

/// A stack of themes, with every gap filled.
pub(crate) struct Palette {
    /// From the lowest up.
    themes: Vec<Arc<Theme>>,
    /// The size of text if no theme has one.
    usual_size: f32,
    font: Option<Handle<Font>>,
    fallbacks: Vec<Handle<Font>>,
    pub size: f32,
    pub pixel: bool,
    pub zoom: f32,
    pub spacing: f32,
    pub radius: f32,
    pub border: f32,
    pub transition: f32,
    pub colors: Colors,
    unknown: Warnings,
}

impl Palette {
    pub fn new(themes: Vec<Arc<Theme>>, usual_size: f32) -> Self {
        macro_rules! top {
            ($name:ident) => {
                themes.iter().rev().find_map(|theme| theme.$name.clone())
            };
        }
        let font = top!(font);
        let grid = font.as_ref().and_then(|font| font.get().ok()?.pixel_size());
        let suited = grid.map_or(usual_size, |grid| grid * (usual_size / grid).round().max(1.0));
        let size = top!(size).unwrap_or(suited);
        let pixel = top!(pixel).unwrap_or(grid.is_some());
        Self {
            usual_size,
            fallbacks: top!(fallbacks).unwrap_or_default(),
            font,
            size,
            pixel,
            zoom: top!(zoom).unwrap_or(1.0),
            spacing: top!(spacing).unwrap_or(size * if pixel { 0.4 } else { 0.45 }),
            radius: top!(radius).unwrap_or(if pixel { (size / 4.0).round() } else { size * 0.42 }),
            border: top!(border).unwrap_or(if pixel { 1.0 } else { size / 20.0 }),
            transition: top!(transition).unwrap_or(0.1),
            colors: themes
                .iter()
                .fold(Colors::DEFAULT, |colors, theme| colors.under(&theme.colors)),
            unknown: Warnings::default(),
            themes,
        }
    }

    /// This, under `theme`.
    pub fn under(&self, theme: Arc<Theme>) -> Self {
        Self::new(self.themes.iter().cloned().chain([theme]).collect(), self.usual_size)
    }

    /// The width of the line around what has the focus.
    pub fn ring(&self) -> f32 {
        if self.pixel { (self.size / 10.0).round().max(1.0) } else { self.size / 9.0 }
    }

    /// The style `name`, under that of `class`.
    pub fn style(&self, name: &str, class: Option<&str>) -> Style {
        let mut style = built_in::base(self);
        for name in (name == "modal").then_some("panel").into_iter().chain([name]).chain(class) {
            let mut usual = built_in::named(self, name);
            if name == "primary" && style.skin.is_some() {
                // A plain box would look out of place among skinned buttons.
                usual = Some(Style::default());
            }
            let own = self.themes.iter().filter_map(|theme| theme.styles.get(name));
            if usual.iter().chain(own).map(|layer| style.merge(layer)).count() == 0 {
                self.unknown.warn(format_args!("the theme has no style `{name}`"));
            }
        }
        style
    }

    /// `words` in the font and size of `style`, held by their top left corner.
    pub fn text(&self, style: &Style, words: impl Into<String>) -> Text {
        let mut text = Text::new(words).size(style.size.unwrap_or(self.size)).anchor(0.0, 0.0);
        text.font = style.font.clone().or_else(|| self.font.clone());
        text.fallbacks.clone_from(&self.fallbacks);
        text
    }

    #[cfg_attr(not(feature = "sound"), expect(dead_code, reason = "there is nothing to play"))]
    pub fn sound(&self, cue: Cue) -> Option<&Handle<Sound>> {
        self.themes.iter().rev().find_map(|theme| theme.sounds[cue as usize].as_ref())
    }
}

footlight_core::describe_handle!(Theme, "Theme");
