//! What all of a screen's widgets depend on: the window, the scale, the themes and the language.

use super::Item;
use crate::board::input::Controls;
use crate::theme::Palette;
use crate::{Strings, Theme, Words, strings};
use footlight_2d::{Overlay, Project, Projection, Resolution};
use footlight_core::{Context, Handle};
use footlight_formats::ini::Value;
use glam::Vec2;
use std::fmt;
use std::sync::Arc;

/// The setting cannot make the window smaller than this many ems, or its own menu might not fit.
const LEAST_ROOM: Vec2 = Vec2::new(26.0, 14.0);

#[derive(Clone)]
pub(crate) struct Frame {
    /// A new one tells every item to start again.
    pub palette: Arc<Palette>,
    pub overlay: Projection,
    world: Projection,
    /// The window's pixels to a unit.
    pub scale: f32,
    pub grid: Grid,
    /// In units.
    pub size: Vec2,
    pub controls: Controls,
    language: String,
    setting: f32,
    revision: u64,
    plain: Projection,
    themes: [Seen<Theme>; 2],
    strings: Seen<Strings>,
}

/// The places where an edge can be: this many to a unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid(pub f32);

impl Grid {
    pub fn snap(self, length: f32) -> f32 {
        (length * self.0 + 0.501).floor() / self.0
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        point.map(|length| self.snap(length))
    }

    /// As `snap`, but what has any width keeps some.
    pub fn line(self, width: f32) -> f32 {
        if width > 0.0 { self.snap(width).max(1.0 / self.0) } else { 0.0 }
    }
}

/// An asset as it was last seen.
pub(crate) struct Seen<T>(Option<(Handle<T>, u32)>);

impl<T: Send + Sync + 'static> Seen<T> {
    pub fn of(handle: Option<&Handle<T>>) -> Self {
        Self(handle.map(|handle| (handle.clone(), handle.version())))
    }

    /// Holding the handle keeps its key from being another's.
    pub fn is(&self, handle: Option<&Handle<T>>) -> bool {
        let seen = self.0.as_ref().map(|(handle, version)| (handle.cache_key(), *version));
        seen == handle.map(|handle| (handle.cache_key(), handle.version()))
    }

    pub fn get(&self) -> Option<Arc<T>> {
        self.0.as_ref()?.0.get().ok()
    }
}

impl<T> Clone for Seen<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Frame {
    /// `old`, unless something that it depends on has changed.
    pub fn renew(old: Option<Self>, cx: &Context<'_>) -> Self {
        let (plain, world) = (cx.overlay_projection(Overlay::default()), cx.projection());
        let themes = [cx.resources.get::<Handle<Theme>>(), cx.state.get()];
        let (strings, revision) = (cx.resources.get::<Handle<Strings>>(), cx.settings.revision());
        let read = || {
            let setting = cx.settings.get("ui.scale", UiScale(1.0)).0;
            (setting, cx.settings.get("ui.language", String::new()), Controls::read(cx.settings))
        };
        if let Some(mut old) = old
            && old.plain == plain
            && old.strings.is(strings)
            && old.themes.iter().zip(themes).all(|(seen, now)| seen.is(now))
        {
            old.world = world;
            if old.revision == revision {
                return old;
            }
            let (setting, language, controls) = read();
            if setting == old.setting && language == old.language {
                return Self { revision, controls, ..old };
            }
        }

        let (setting, language, controls) = read();
        let themes = themes.map(Seen::of);
        let camera =
            cx.scene.read::<&footlight_2d::Camera>().find(|camera| camera.target.is_none());
        let resolution =
            camera.and_then(|camera| camera.resolution).or(cx.resources.get().copied());
        let usual = resolution
            .map_or(18.0, |Resolution { size, .. }| (4.0 + size.min_element() / 36.0).round());
        let palette = Palette::new(themes.iter().filter_map(Seen::get).collect(), usual);
        let pixels = plain.viewport().size().as_vec2();
        let unscaled = plain.scale() * palette.zoom;
        let most = (pixels / (LEAST_ROOM * palette.size)).min_element();
        let mut scale = (unscaled * setting).min(most.max(unscaled));
        if palette.pixel && unscaled >= 1.0 {
            scale = (scale + 0.01).floor().max(1.0);
        }
        let grid = Grid(if palette.pixel { scale.min(1.0) } else { scale });
        Self {
            palette: Arc::new(palette),
            overlay: cx.overlay_projection(Overlay::scaled(scale)),
            size: (pixels / scale * grid.0 + 0.01).floor() / grid.0,
            strings: Seen::of(strings),
            world,
            scale,
            grid,
            controls,
            language,
            setting,
            revision,
            plain,
            themes,
        }
    }

    pub fn projection(&self, item: &Item) -> Projection {
        if item.overlaid { self.overlay } else { self.world }
    }

    pub fn translate(&self, words: &Words) -> String {
        strings::translate(self.strings.get().as_deref(), &self.language, words)
    }
}

/// The setting `ui.scale`.
pub(crate) struct UiScale(pub f32);

impl Value for UiScale {
    fn parse(text: &str) -> Result<Self, String> {
        let number = f32::parse(text).ok().filter(|number| (0.5..=3.0).contains(number));
        number.map(Self).ok_or_else(|| "expected a number from 0.5 to 3".to_owned())
    }
}

impl fmt::Display for UiScale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
