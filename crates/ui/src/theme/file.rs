//! A theme as its file has it.

use super::style::{Skin, Style};
use super::{Sounds, Theme};
use footlight_2d::NineSlice;
use footlight_core::{Asset, Error, Handle, Loader, Result};
use footlight_draw::Color;
use footlight_text::Font;
use glam::Vec2;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;

/// The greatest length, size or factor.
const LARGEST: f32 = 4096.0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Theme")]
pub(super) struct ThemeFile {
    font: Option<String>,
    fallbacks: Option<Vec<String>>,
    size: Option<Number<1>>,
    pixel: Option<bool>,
    zoom: Option<Number<1>>,
    spacing: Option<Number<0>>,
    radius: Option<Number<0>>,
    border: Option<Number<0>>,
    transition: Option<Number<0>>,
    colors: ColorsFile,
    sounds: SoundsFile,
    styles: BTreeMap<String, StyleFile>,
}

macro_rules! colors {
    ($($name:ident $default:literal)*) => {
        #[derive(Clone, Copy, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields, rename = "Colors")]
        pub(super) struct ColorsFile { $($name: Option<Hex>,)* }

        #[derive(Clone, Copy)]
        pub(crate) struct Colors { $(pub $name: Color,)* }

        impl Colors {
            pub(super) const DEFAULT: Self = Self {$($name: {
                let [r, g, b, a] = u32::to_be_bytes($default);
                Color::rgba(r, g, b, a)
            },)*};

            pub(super) fn under(self, file: &ColorsFile) -> Self {
                Self { $($name: file.$name.map_or(self.$name, |hex| hex.0),)* }
            }
        }
    };
}

colors! {
    text 0xeef1f8ff muted 0x98a2bdff accent 0xffc061ff on_accent 0x261a08ff screen 0x10131dff
    panel 0x1b2030ff control 0x2c344dff well 0x11141fff edge 0xb8c6ff24 danger 0xff8585ff
    scrim 0x06070ca8
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Sounds")]
struct SoundsFile {
    focus: Option<String>,
    click: Option<String>,
    change: Option<String>,
    back: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Style")]
struct StyleFile {
    fill: Option<Hex>,
    edge: Option<Hex>,
    ring: Option<Hex>,
    shadow: Option<Hex>,
    color: Option<Hex>,
    outline: Option<Hex>,
    border: Option<Number<0>>,
    radius: Option<Number<0>>,
    size: Option<Number<1>>,
    lighten: Option<Number<{ -1 }>>,
    opacity: Option<Number<0>>,
    scale: Option<Number<0>>,
    padding: Option<(Number<0>, Number<0>)>,
    offset: Option<(Number<{ -1 }>, Number<{ -1 }>)>,
    font: Option<String>,
    skin: Option<SkinFile>,
    hover: Option<StateFile>,
    focus: Option<StateFile>,
    on: Option<StateFile>,
    pressed: Option<StateFile>,
    disabled: Option<StateFile>,
}

/// A style inside another. Each takes much of the stack to read, so the format's own limit on nesting is too high.
struct StateFile(Box<StyleFile>);

impl<'de> Deserialize<'de> for StateFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        thread_local!(static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
        let depth = DEPTH.replace(DEPTH.get() + 1);
        let style = match depth {
            ..8 => Box::deserialize(deserializer),
            _ => Err(serde::de::Error::custom("states are nested over 8 deep")),
        };
        DEPTH.set(depth);
        style.map(Self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Skin")]
struct SkinFile {
    image: Option<String>,
    sheet: Option<String>,
    slice: Option<String>,
    insets: Option<(u16, u16, u16, u16)>,
    tiled: bool,
    tint: Option<Hex>,
}

#[derive(Clone, Copy, Debug)]
struct Hex(Color);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

/// With a `SIGN` of 1 it is positive, with 0 it may be zero, and with -1 it may be negative too.
#[derive(Clone, Copy)]
struct Number<const SIGN: i8>(f32);

impl<'de, const SIGN: i8> Deserialize<'de> for Number<SIGN> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (number, least) =
            (f32::deserialize(deserializer)?, [-LARGEST, 0.0, 0.1][(SIGN + 1) as usize]);
        let wrong =
            || serde::de::Error::custom(format!("expected a number from {least} to {LARGEST}"));
        (least..=LARGEST).contains(&number).then_some(Self(number)).ok_or_else(wrong)
    }
}

/// Loads the files that a theme names, if it has a loader.
pub(super) struct Files<'a, 'b>(pub Option<&'a mut Loader<'b>>);

impl Files<'_, '_> {
    fn load<T: Asset>(&mut self, path: &str) -> Result<Handle<T>> {
        let no_loader =
            || Error::new(format_args!("a theme that names `{path}` must be loaded as an asset"));
        let loader = self.0.as_mut().ok_or_else(no_loader)?;
        loader.load(&loader.resolve(path))
    }

    fn maybe<T: Asset>(&mut self, path: Option<String>) -> Result<Option<Handle<T>>> {
        path.map(|path| self.load(&path)).transpose()
    }

    pub fn theme(&mut self, file: ThemeFile) -> Result<Theme> {
        let fonts = |paths: Vec<String>| paths.iter().map(|path| self.load::<Font>(path)).collect();
        let fallbacks = file.fallbacks.map(fonts).map(|fonts: Result<Vec<_>>| fonts).transpose()?;
        let SoundsFile { focus, click, change, back } = file.sounds;
        let sounds: Sounds =
            [self.maybe(focus)?, self.maybe(click)?, self.maybe(change)?, self.maybe(back)?];
        let mut styles = BTreeMap::new();
        for (name, style) in file.styles {
            let style = self.style(style).map_err(|e| e.context(format_args!("style `{name}`")))?;
            styles.insert(name, style);
        }
        Ok(Theme {
            font: self.maybe(file.font)?,
            fallbacks,
            size: file.size.map(|number| number.0),
            pixel: file.pixel,
            zoom: file.zoom.map(|number| number.0),
            spacing: file.spacing.map(|number| number.0),
            radius: file.radius.map(|number| number.0),
            border: file.border.map(|number| number.0),
            transition: file.transition.map(|number| number.0),
            colors: file.colors,
            sounds,
            styles,
        })
    }

    fn style(&mut self, file: StyleFile) -> Result<Style> {
        let mut style = Style::default();
        macro_rules! copy {
            ($($name:ident)*) => { $(style.$name = file.$name.map(|value| value.0);)* };
        }
        copy!(fill edge ring shadow color outline border radius size lighten opacity scale);
        style.padding = file.padding.map(|(x, y)| Vec2::new(x.0, y.0));
        style.offset = file.offset.map(|(x, y)| Vec2::new(x.0, y.0));
        style.font = self.maybe(file.font)?;
        style.skin = file.skin.map(|skin| self.skin(skin)).transpose()?;
        let states = [file.hover, file.focus, file.on, file.pressed, file.disabled];
        for (state, file) in style.states.iter_mut().zip(states) {
            *state = file.map(|file| self.style(*file.0).map(Box::new)).transpose()?;
        }
        Ok(style)
    }

    fn skin(&mut self, file: SkinFile) -> Result<Skin> {
        let mut skin = match (file.image, file.sheet, file.slice) {
            (Some(image), None, None) => NineSlice::new(self.load(&image)?, 0.0, 0.0),
            (None, Some(sheet), Some(slice)) => {
                NineSlice::named(self.load(&sheet)?, &slice, 0.0, 0.0)
            }
            _ => {
                return Err(Error::new("a skin needs an `image`, or else a `sheet` and a `slice`"));
            }
        };
        skin.insets = file.insets.map(|insets| <[u16; 4]>::from(insets).map(u32::from));
        (skin.tile_edges, skin.tile_middle) = (file.tiled, file.tiled);
        Ok(Skin::new(skin.anchor(0.0, 0.0).tint(file.tint.map_or(Color::WHITE, |hex| hex.0))))
    }
}
