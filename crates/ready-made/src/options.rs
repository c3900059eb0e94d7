//! The options screen, whose every row shows and changes a setting.

use super::controls::Controls;
use super::{DIM, add, dialog, freezes};
use footlight_core::{Backdrop, Blocks, Context, Handle, Result, Screen, Settings};
use footlight_describe::Describe;
use footlight_scene::{NodeId, Scene};
use footlight_ui::{
    Arrange, Button, Choice, Class, Label, Layout, Scroll, Slider, Strings, Tabs, Toggle, UiEvent,
    UseUi, Words, em, tr,
};
use glam::UVec2;

const SIZES: [(u32, u32); 6] =
    [(640, 360), (960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440)];
const SCALES: [f32; 5] = [0.75, 1.0, 1.25, 1.5, 2.0];

/// Lets the player change the window, the volumes, the language, the controls and the game's own
/// settings. Each change applies at once and is saved.
///
/// ```
/// # use footlight_ready_made::Options;
/// let options = Options::new().toggle("Minimap", "hud.minimap").actions(["move_x", "jump"]);
/// ```
#[derive(Clone, Debug, Describe)]
#[describe(screen, menu)]
#[must_use]
pub struct Options {
    own: Vec<Row>,
    sizes: Vec<UVec2>,
    controls: Controls,
    rows: Vec<(NodeId, Row)>,
    /// Of the settings that the rows show. It depends on how a run's settings were put together.
    #[describe(skip)]
    revision: Option<u64>,
}

#[derive(Clone, Debug, Describe)]
struct Row {
    words: Words,
    setting: String,
    kind: Kind,
}

#[derive(Clone, Debug, Describe)]
enum Kind {
    Toggle,
    Slider,
    /// Each value with its words.
    Choice(Vec<(String, Words)>),
    Mode,
    Size(Vec<UVec2>),
    Scale(Vec<f32>),
}

impl Row {
    fn new(words: impl Into<Words>, setting: &str, kind: Kind) -> Self {
        Self { words: words.into(), setting: setting.to_owned(), kind }
    }

    fn spawn(&self, cx: &mut Context<'_>, page: NodeId) -> NodeId {
        let (words, tag) = (self.words.clone(), self.setting.clone());
        let options: Vec<Words> = match &self.kind {
            Kind::Toggle => return add(cx, page, tag, Toggle::new(words, false)),
            Kind::Slider => return add(cx, page, tag, Slider::new(words, 0.0)),
            Kind::Choice(options) => options.iter().map(|option| option.1.clone()).collect(),
            Kind::Mode => vec![tr("ui-windowed"), tr("ui-fullscreen")],
            Kind::Size(sizes) => {
                sizes.iter().map(|size| format!("{} x {}", size.x, size.y).into()).collect()
            }
            Kind::Scale(scales) => {
                scales.iter().map(|scale| format!("{}%", (scale * 100.0).round()).into()).collect()
            }
        };
        add(cx, page, tag, Choice::new(words, options))
    }

    fn show(&self, scene: &mut Scene, node: NodeId, settings: &Settings) {
        let name = &self.setting;
        let selected = match &self.kind {
            Kind::Toggle => {
                return scene
                    .get_mut::<Toggle>(node)
                    .into_iter()
                    .for_each(|own| own.on = settings.get(name, false));
            }
            Kind::Slider => {
                return scene
                    .get_mut::<Slider>(node)
                    .into_iter()
                    .for_each(|own| own.value = settings.get(name, 1.0));
            }
            Kind::Choice(options) => {
                let value = settings.get(name, String::new());
                let find = |value: &str| {
                    options.iter().position(|option| option.0.eq_ignore_ascii_case(value))
                };
                // A language such as de-AT is served by de.
                find(&value).or_else(|| find(value.split(['-', '_']).next()?))
            }
            Kind::Mode => Some(settings.window().fullscreen.into()),
            Kind::Size(sizes) => sizes.iter().position(|&size| size == settings.window().size),
            Kind::Scale(scales) => {
                scales.iter().position(|&scale| scale == settings.get(name, 1.0))
            }
        };
        scene
            .get_mut::<Choice>(node)
            .into_iter()
            .for_each(|choice| choice.selected = selected.unwrap_or(choice.selected));
    }

    fn save(&self, scene: &Scene, node: NodeId, settings: &mut Settings) {
        let (name, selected) =
            (&self.setting, scene.get::<Choice>(node).map_or(0, |choice| choice.selected));
        match &self.kind {
            Kind::Toggle => {
                settings.set(name, scene.get::<Toggle>(node).is_some_and(|toggle| toggle.on))
            }
            Kind::Slider => {
                settings.set(name, scene.get::<Slider>(node).map_or(1.0, |slider| slider.value))
            }
            Kind::Choice(options) => settings.set(name, &options[selected].0),
            Kind::Mode => settings.set(name, selected == 1),
            Kind::Scale(scales) => settings.set(name, scales[selected]),
            Kind::Size(sizes) => {
                settings.set("window.width", sizes[selected].x);
                settings.set("window.height", sizes[selected].y);
            }
        }
    }
}

impl Options {
    /// The engine's own options, with every action of every player.
    pub fn new() -> Self {
        let (sizes, controls) = (SIZES.map(UVec2::from).into(), Controls::default());
        Self { own: Vec::new(), sizes, controls, rows: Vec::new(), revision: None }
    }

    /// This with a switch for the game's `setting`, which is `true` or `false`.
    pub fn toggle(self, words: impl Into<Words>, setting: &str) -> Self {
        self.with(Row::new(words, setting, Kind::Toggle))
    }

    /// This with a slider for the game's `setting`, which is from 0 to 1.
    pub fn slider(self, words: impl Into<Words>, setting: &str) -> Self {
        self.with(Row::new(words, setting, Kind::Slider))
    }

    /// This with a choice for the game's `setting`. Each option is a value, and the words for it.
    pub fn choice<V: ToString, W: Into<Words>>(
        self,
        words: impl Into<Words>,
        setting: &str,
        options: impl IntoIterator<Item = (V, W)>,
    ) -> Self {
        let options = options.into_iter().map(|(value, words)| (value.to_string(), words.into()));
        self.with(Row::new(words, setting, Kind::Choice(options.collect())))
    }

    /// This, rebinding only the actions with these `names`. With none, it has no Controls tab.
    pub fn actions<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.controls.only = Some(names.into_iter().map(str::to_lowercase).collect());
        self
    }

    /// This, offering these widths and heights of window, and the one that is set.
    pub fn sizes(self, sizes: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self { sizes: sizes.into_iter().map(UVec2::from).collect(), ..self }
    }

    fn with(mut self, row: Row) -> Self {
        self.own.push(row);
        self
    }

    fn pages(&self, cx: &Context<'_>) -> Vec<(&'static str, Vec<Row>)> {
        let strings = cx.resources.get::<Handle<Strings>>().and_then(|strings| strings.get().ok());
        let languages = strings.iter().flat_map(|strings| strings.languages());
        let languages: Vec<_> =
            languages.map(|(code, name)| (code.to_owned(), name.into())).collect();
        let language = (languages.len() > 1)
            .then(|| Row::new(tr("ui-language"), "ui.language", Kind::Choice(languages)));

        let mut sizes = [&self.sizes[..], &[cx.settings.window().size]].concat();
        sizes.sort_by_key(|size| size.to_array());
        sizes.dedup();
        let mut scales = [&SCALES[..], &[cx.settings.get("ui.scale", 1.0)]].concat();
        scales.sort_by(f32::total_cmp);
        scales.dedup();
        let mut display = vec![
            Row::new(tr("ui-window-mode"), "window.fullscreen", Kind::Mode),
            Row::new(tr("ui-window-size"), "window.size", Kind::Size(sizes)),
            Row::new(tr("ui-vsync"), "window.vsync", Kind::Toggle),
            Row::new(tr("ui-scale"), "ui.scale", Kind::Scale(scales)),
        ];
        if cx.settings.window().hosted {
            display.retain(|row| !["window.size", "window.vsync"].contains(&&*row.setting));
        }
        let volume =
            |bus| Row::new(tr(format!("ui-volume-{bus}")), &format!("audio.{bus}"), Kind::Slider);
        let mut pages = vec![
            ("ui-tab-game", language.into_iter().chain(self.own.clone()).collect()),
            ("ui-tab-display", display),
            ("ui-tab-sound", ["master", "music", "effects"].map(volume).into()),
        ];
        pages.retain(|(_, rows)| !rows.is_empty());
        pages
    }

    fn show(&mut self, cx: &mut Context<'_>) {
        self.revision = Some(cx.settings.revision());
        self.rows.iter().for_each(|(node, row)| row.show(cx.scene, *node, cx.settings));
        self.controls.show(cx);
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen for Options {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column().size(em(30.0), em(21.0)));
        let (pages, rebinds) = (self.pages(cx), self.controls.gather(cx.settings));
        let titles = pages.iter().map(|page| page.0).chain(rebinds.then_some("ui-tab-controls"));
        let head = add(cx, panel, "head", Layout::row().justify(Arrange::Between));
        add(cx, head, "heading", (Label::new(tr("ui-options")), Class("heading")));
        add(cx, head, "back", Button::new(tr("ui-back")));
        let tabs = add(cx, panel, "tabs", (Tabs::new(titles.map(tr)), Layout::new().grow(1.0)));
        let page =
            |cx: &mut Context<'_>| add(cx, tabs, "page", (Scroll, Layout::column().gap(em(0.15))));
        for (_, rows) in pages {
            let page = page(cx);
            self.rows.extend(rows.into_iter().map(|row| (row.spawn(cx, page), row)));
        }
        if rebinds {
            let page = page(cx);
            self.controls.spawn(cx, page);
        }
        self.show(cx);
        cx.ui().focus(tabs);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        for event in cx.events.read::<UiEvent>() {
            if let Some((node, row)) =
                self.rows.iter().find(|(node, _)| event == UiEvent::Changed(*node))
            {
                row.save(cx.scene, *node, cx.settings);
            }
        }
        self.controls.update(cx);
        if self.revision != Some(cx.settings.revision()) {
            self.show(cx);
        }
        if cx.ui().cancelled() || cx.ui().clicked("back") {
            cx.screens.pop();
        }
        Ok(())
    }
}
