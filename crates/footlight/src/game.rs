//! The description of a game, from which it is run or tested.

use crate::engine::{Engine, Frame, Loop};
use crate::flags::{self, Flag};
use crate::{
    Bindings, Fit, LocalScreen, Module, Resolution, Result, Screen, Services, Settings, Source,
    Storage, View,
};
use footlight_describe::{Description, Types};
use footlight_draw::Renderer;
use footlight_formats::ini::Value;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) type Step = Box<dyn FnOnce(&mut Engine) -> Result>;
pub(crate) type AddTools = fn(&mut Engine, Option<crate::platform::DataFolder>, ReadLog);
pub(crate) type ReadLog = fn(&mut u64) -> Vec<(log::Level, String)>;
pub(crate) type MakeRenderer = Box<dyn FnOnce(&dyn Frame) -> Result<Box<dyn Renderer>>>;

/// The stock way to make an engine, with the usual window, renderer, flags, settings, log and crash
/// reports. Get one from [`game!`](crate::game!).
///
/// ```no_run
/// # use footlight::prelude::*;
/// # #[derive(Clone, Debug)] struct Title;
/// # impl Screen for Title {}
/// fn main() -> ExitCode {
///     footlight::game!("Drift")
///         .resolution(320, 180, Fit::Whole)
///         .bindings(Bindings::new().bind("fire", Key::Space))
///         .switch("invincible", "take no damage")
///         .run(Title)
/// }
/// ```
#[must_use = "a game does nothing until it is run or tested"]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no loop or demo"))]
pub struct Game {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) source_folder: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) flags: Vec<Flag>,
    pub(crate) args: Option<Vec<OsString>>,
    pub(crate) steps: Vec<Step>,
    pub(crate) assets: Option<Arc<dyn Source>>,
    pub(crate) asset_layers: Vec<Arc<dyn Source>>,
    pub(crate) hot_reload: Option<bool>,
    pub(crate) data: Option<Box<dyn Storage>>,
    pub(crate) frame: Option<Box<dyn Frame>>,
    pub(crate) renderer: Option<MakeRenderer>,
    pub(crate) strategy: Option<Box<dyn Loop>>,
    pub(crate) demo: Option<&'static str>,
    pub(crate) crash_reports: bool,
    pub(crate) check_determinism: bool,
    /// A function, so that a program which never asks for the tools is linked without them.
    pub(crate) tools: Option<AddTools>,
    pub(crate) commands: Vec<Step>,
    pub(crate) log: ReadLog,
    pub(crate) types: Types,
    pub(crate) state: Option<String>,
}

footlight_core::opaque_debug!(Game);

impl Game {
    /// A game whose crate is in `source_folder`. [`game!`](crate::game!) fills in the last two.
    pub fn new(name: &str, version: &str, source_folder: impl Into<PathBuf>) -> Self {
        let (settings, flags, args, steps, assets, data, frame, renderer, strategy, demo) =
            Default::default();
        let (name, version, source_folder) =
            (name.to_owned(), version.to_owned(), source_folder.into());
        Self {
            name,
            version,
            source_folder,
            settings,
            flags,
            args,
            steps,
            assets,
            data,
            frame,
            renderer,
            strategy,
            demo,
            asset_layers: Vec::new(),
            hot_reload: None,
            crash_reports: true,
            check_determinism: false,
            #[cfg(all(feature = "dev-tools", debug_assertions))]
            tools: Some(crate::tools::add_tools),
            #[cfg(not(all(feature = "dev-tools", debug_assertions)))]
            tools: None,
            commands: Vec::new(),
            log: |_| Vec::new(),
            types: Types::default(),
            state: None,
        }
    }

    /// Gives every screen a virtual [`Resolution`].
    pub fn resolution(self, width: u32, height: u32, fit: Fit) -> Self {
        self.setup(move |services| {
            services.resources.insert(Resolution::new(width, height, fit));
            Ok(())
        })
    }

    /// Gives the window the image at `path` as its icon.
    pub fn icon(self, path: &'static str) -> Self {
        self.setup(|services| {
            services.window.icon = Some(services.assets.load(path));
            Ok(())
        })
    }

    /// Gives every widget the [`Theme`](crate::Theme) at `path`.
    #[cfg(feature = "ui")]
    pub fn theme(self, path: &'static str) -> Self {
        self.asset_resource::<crate::Theme>(path)
    }

    /// Translates with the [`Strings`](crate::Strings) at `path`, which is the default language's file.
    #[cfg(feature = "ui")]
    pub fn strings(self, path: &'static str) -> Self {
        self.asset_resource::<crate::Strings>(path)
    }

    #[cfg(feature = "ui")]
    fn asset_resource<T: crate::Asset>(self, path: &'static str) -> Self {
        self.setup(|services| {
            services.resources.insert(services.assets.load::<T>(path));
            Ok(())
        })
    }

    /// Sets the default of one of the engine's settings, or declares one of the game's own.
    pub fn setting(mut self, name: &str, default: impl Value) -> Self {
        self.settings.declare(name, default);
        self
    }

    /// Declares the game's actions and axes.
    pub fn bindings(mut self, bindings: Bindings) -> Self {
        bindings.declare(&mut self.settings);
        self
    }

    /// Adds the flag `--name VALUE`, which `cx.app.flag(name)` reads. `--help` shows it with `value`
    /// as its placeholder.
    ///
    /// # Panics
    /// If the engine or the game has a flag of that name already.
    pub fn flag(mut self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        assert!(!flags::is_taken(name, &self.flags), "there is a flag `--{name}` already");
        self.flags.push(Flag { name, value, help });
        self
    }

    /// As [`flag`](Self::flag), for one that takes no value, which `cx.app.switch(name)` reads.
    pub fn switch(self, name: &'static str, help: &'static str) -> Self {
        self.flag(name, "", help)
    }

    /// Adds a module.
    pub fn module(self, module: impl Module) -> Self {
        self.setup(|services| {
            services.modules.add(module);
            Ok(())
        })
    }

    /// Adds a module whose fields are a part of the simulation, and so are in snapshots and hashes.
    pub fn simulated_module(self, module: impl Module + Clone + std::fmt::Debug) -> Self {
        self.setup(|services| {
            services.modules.add_simulated(module);
            Ok(())
        })
    }

    /// Lets the game be played online. Nothing listens until it [hosts](crate::Online::host) or
    /// [joins](crate::Online::join).
    #[cfg(feature = "net")]
    pub fn online(mut self, online: crate::Online) -> Self {
        crate::Online::declare_settings(footlight_describe::Internal, &mut self.settings);
        self.steps.push(Box::new(|engine| {
            if let Some(notices) = footlight_net::install(online, engine) {
                engine.add_local(footlight_ready_made::OnlineNotice::new(notices.menu));
            }
            Ok(())
        }));
        self
    }

    /// Lets saves and prefabs hold a serde type that cannot have [`Describe`](crate::Describe), such as another
    /// crate's or a generic one, under a `name` that should never change. The game fails to start if that is not one
    /// word that starts with a capital, or if the name or the type is registered already.
    pub fn component<T>(self, name: &'static str) -> Self
    where
        T: crate::Component + serde::Serialize + serde::de::DeserializeOwned,
    {
        self.register(crate::__describe::registered::<T>(name))
    }

    /// Leaves `T` out of saves and subtrees on purpose, as `#[describe(unsaved)]` does.
    pub fn unsaved_component<T: crate::Component>(self) -> Self {
        self.register(crate::__describe::kept(Description::unsaved::<T>("")))
    }

    fn register(mut self, description: &'static Description) -> Self {
        let name = description.name;
        let is_word = name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let result = match is_word || !description.is_saved() {
            true => self.types.add(description).map_err(|error| error.to_string()),
            false => Err("a name is one word, and starts with a capital".to_owned()),
        };
        // Leaving a type out twice is no mistake.
        match result.err().filter(|_| description.is_saved()) {
            Some(cause) => self.setup(move |_| {
                Err(crate::Error::new(format_args!(
                    "cannot register the component `{name}`: {cause}"
                )))
            }),
            None => self,
        }
    }

    /// Adds a view, which draws after the 2D one.
    pub fn view(mut self, view: impl View + 'static) -> Self {
        self.steps.push(Box::new(|engine| {
            engine.add_view(view);
            Ok(())
        }));
        self
    }

    /// Adds a local screen, over the game's others and under the tools.
    pub fn local(mut self, screen: impl LocalScreen) -> Self {
        self.steps.push(Box::new(|engine| {
            engine.add_local(screen);
            Ok(())
        }));
        self
    }

    /// Turns the console, the inspector and the game's [commands](Self::command) on or off. By
    /// default they are on in a development build, and off in a release.
    #[cfg(feature = "tools")]
    pub fn tools(self, tools: bool) -> Self {
        Self { tools: tools.then_some(crate::tools::add_tools), ..self }
    }

    /// Adds a command for the console and for scripts. `function` is given the words after `name`, and
    /// what it returns is shown. It runs between ticks, and again in a replay.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// # #[derive(Clone, Debug, Default)] struct Gold(u32);
    /// let game = footlight::game!("Drift").command("gold", "AMOUNT: fill the purse", |game, words| {
    ///     let [amount] = words else { return Err(Error::new("expected an amount")) };
    ///     game.resources.insert(Gold(amount.parse()?));
    ///     Ok(format!("you have {amount} gold"))
    /// });
    /// ```
    ///
    /// The game fails to start if `name` is not one word, is given twice, or is `set`, `edit` or `restart-screen`.
    pub fn command(
        mut self,
        name: &'static str,
        help: &'static str,
        function: impl Fn(&mut Services, &[&str]) -> Result<String> + 'static,
    ) -> Self {
        self.commands.push(Box::new(move |engine| {
            engine.add_command(name, help, function);
            Ok(())
        }));
        self
    }

    /// Adds a step that runs before any module or screen starts. If it pushes a screen, that is the
    /// first, in place of the one given to [`run`](Self::run).
    pub fn setup(mut self, step: impl FnOnce(&mut Services) -> Result + 'static) -> Self {
        self.steps.push(Box::new(|engine| step(engine.services_mut())));
        self
    }

    /// Takes these arguments in place of the program's. A test or a hosted game has none unless it
    /// gives them here.
    pub fn args<S: Into<OsString>>(self, args: impl IntoIterator<Item = S>) -> Self {
        Self { args: Some(args.into_iter().map(Into::into).collect()), ..self }
    }

    /// Starts from `state`, which [`Engine::save_state`] gave, in place of the first screen.
    pub fn load_state(self, state: impl Into<String>) -> Self {
        Self { state: Some(state.into()), ..self }
    }

    /// Reads assets from `source`, unless `--assets` names others.
    pub fn assets(self, source: impl Source + 'static) -> Self {
        Self { assets: Some(Arc::new(source)), ..self }
    }

    /// Lays `source` over the assets and any earlier layers, as for a mod: its files take the place of
    /// those with the same paths.
    pub fn asset_layer(mut self, source: impl Source + 'static) -> Self {
        self.asset_layers.push(Arc::new(source));
        self
    }

    /// Turns hot reload of assets and settings on or off. By default it is on in a window, in a
    /// development build or when the assets are in the source folder or given by `--assets`, unless a
    /// replay is being made or played. In a test, an edited asset shows on the next tick.
    pub fn hot_reload(self, hot_reload: bool) -> Self {
        Self { hot_reload: Some(hot_reload), ..self }
    }

    /// Keeps the files of `cx.data` in `storage`, in place of the data folder.
    pub fn data(self, storage: impl Storage + 'static) -> Self {
        Self { data: Some(Box::new(storage)), ..self }
    }

    /// Runs in `frame`, in place of the usual window.
    pub fn frame(self, frame: impl Frame) -> Self {
        Self { frame: Some(Box::new(frame)), ..self }
    }

    /// Draws with the renderer that `make` starts for the frame, whatever `--renderer` says.
    pub fn renderer<R: Renderer>(
        self,
        make: impl FnOnce(&dyn Frame) -> Result<R> + 'static,
    ) -> Self {
        Self { renderer: Some(Box::new(|frame| Ok(Box::new(make(frame)?)))), ..self }
    }

    /// Steps the engine with `strategy`, in place of the real-time or headless loop. A browser has
    /// its own, and does not use this.
    pub fn run_loop(self, strategy: impl Loop + 'static) -> Self {
        Self { strategy: Some(Box::new(strategy)), ..self }
    }

    /// With no display, plays the input `script` headless and saves a picture, instead of failing.
    pub fn demo(self, script: &'static str) -> Self {
        Self { demo: Some(script), ..self }
    }

    /// Turns crash reports on or off. They are on by default: each run's input is streamed to the data
    /// folder, so that a crash leaves a replay. A release build deletes that when the run ends well.
    pub fn crash_reports(self, crash_reports: bool) -> Self {
        Self { crash_reports, ..self }
    }

    /// Runs every tick twice and fails where the two differ, as `--check-determinism` does. It is for a
    /// test, with or without a [`Monkey`](crate::testing::Monkey).
    pub fn check_determinism(self) -> Self {
        Self { check_determinism: true, ..self }
    }

    pub(crate) fn starting_with(self, first: impl Screen) -> Self {
        self.setup(|services| {
            if services.screens.is_empty() {
                services.screens.push(first);
            }
            Ok(())
        })
    }
}
