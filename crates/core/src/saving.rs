//! The whole game as text. `docs/saves.md` describes it.

use crate::error::{guard, shortened};
use crate::module::{ModuleRole, ModuleStates};
use crate::screen::{LoadedStack, StackFile};
use crate::settings::Layer;
use crate::{
    Assets, Cursor, Error, Handle, Input, Metrics, Modules, Resources, Result, Rng, Rumble,
    Services, Window,
};
use footlight_describe::Internal;
use footlight_describe::{Appendix, Describe, Raw, Session, Tagged, Types, to_lines};
use footlight_draw::{Color, Image};
use footlight_formats::FormatError;
use footlight_scene::{Ids, NodeId, NodeNames};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Describe)]
struct File {
    game: Raw,
    appendix: Appendix,
}

#[derive(Describe)]
struct Game {
    tick: u64,
    time_scale: f32,
    seed: u64,
    rngs: [Rng; 2],
    /// With none, it looks as the game's setup left it.
    window: Option<Looks>,
    resources: Resources,
    modules: Vec<Tagged>,
    /// The resources and modules of the setup that the game has removed.
    removed: Vec<String>,
    stack: StackFile,
    run: Option<Run>,
}

#[derive(Clone, PartialEq, Describe)]
struct Looks {
    title: String,
    icon: Option<Handle<Image>>,
    clear_color: Color,
    cursor: Cursor,
    grab_cursor: bool,
}

/// What comes from outside, which only a run that starts from the file takes.
#[derive(Describe)]
struct Run {
    tick: u64,
    flags: BTreeMap<String, String>,
    /// Those that changed during the run.
    settings: Vec<(String, String)>,
    input: Input,
    rumble: Rumble,
    metrics: Metrics,
    is_focused: bool,
}

/// The game as its setup left it. A load starts from this, so that it has what a later build's setup adds.
#[derive(Default)]
pub(crate) struct Setup {
    resources: Resources,
    modules: ModuleStates,
    window: Option<Looks>,
}

impl Looks {
    fn of(window: &Window) -> Self {
        let Window { title, icon, clear_color, cursor, grab_cursor, .. } = window.clone();
        Self { title, icon, clear_color, cursor, grab_cursor }
    }
}

/// The whole game at one moment, for any thread to write. See [`Screens::capture`](crate::Screens::capture).
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Stage>>);

#[derive(Default)]
enum Stage {
    #[default]
    Asked,
    /// With a node that is left out, and that a screen or a system refers to.
    Taken(Box<(Game, Session, Option<NodeId>)>),
    /// Whoever asked for this one has what another has.
    Like(Capture),
    Written(Result<Arc<str>>),
}

impl Capture {
    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether its moment has come.
    pub fn is_taken(&self) -> bool {
        // It is locked for long only while it is being written.
        self.0.try_lock().map_or(true, |stage| !matches!(*stage, Stage::Asked))
    }

    /// The game as text, which is written the first time.
    pub fn text(&self) -> Result<Arc<str>> {
        let mut stage = self.stage();
        let text = match &*stage {
            Stage::Asked => return Err(Error::new("the game has not been captured")),
            Stage::Written(text) => return text.clone(),
            Stage::Like(other) => other.text(),
            Stage::Taken(parts) => guard(|| write(&parts.0, &parts.1, parts.2)).map_err(unsavable),
        };
        *stage = Stage::Written(text.clone());
        text
    }
}

fn unsavable(error: Error) -> Error {
    Error::new(format_args!("the game cannot be saved: {error}"))
}

/// Names nodes by their ids, and notes one that a game's own value holds and that is left out.
struct Watched<F>(F, Cell<Option<NodeId>>);

impl<F: Fn(NodeId) -> bool> NodeNames for Watched<F> {
    fn name(&self, node: NodeId) -> String {
        if self.1.get().is_none() && Session::is_in_games_type() && self.0(node) {
            self.1.set(Some(node));
        }
        Ids.name(node)
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        Ids.node(name)
    }
}

fn watching<T>(
    is_unsaved: impl Fn(NodeId) -> bool + 'static,
    write: impl FnOnce() -> footlight_describe::Result<T>,
) -> Result<(T, Option<NodeId>)> {
    let names = Rc::new(Watched(is_unsaved, Cell::new(None)));
    Ok((NodeId::with_names(Internal, names.clone(), write)?, names.1.get()))
}

fn write(game: &Game, session: &Session, dangling: Option<NodeId>) -> Result<Arc<str>> {
    let (game, another) =
        watching(game.stack.unsaved_nodes(), || session.run(|| to_lines(game, 6)))?;
    if let Some(node) = dangling.or(another) {
        footlight_formats::warn_once(format_args!(
            "the saved game refers to the node {node}, which is `Unsaved`: make it again in the screen's `loaded`"
        ));
    }
    let game = Raw::new(game);
    Ok(to_lines(&File { game, appendix: session.appendix() }, 3)?.into())
}

/// A saved game that has been read, and is ready for [`Screens::load`](crate::Screens::load).
pub struct LoadedGame {
    tick: u64,
    time_scale: f32,
    seed: u64,
    rngs: [Rng; 2],
    window: Option<Looks>,
    resources: Resources,
    modules: Modules,
    removed: Vec<String>,
    stack: LoadedStack,
    run: Option<Run>,
    /// Whether a run starts from it.
    is_start: bool,
}

impl LoadedGame {
    /// The game in the `text` of `file`. It must be called within [`Assets::deserialize`].
    pub fn read(file: &str, text: String) -> Result<Self> {
        Self::read_with(&Session::types(), file, text)
    }

    fn read_with(types: &Types, file: &str, text: String) -> Result<Self> {
        let read = || {
            let File { game, appendix } = Raw::parse(text)?.read()?;
            let session = Session::reading(types, appendix, true);
            NodeId::with_names(Internal, Rc::new(Ids), || session.run(|| Self::of(game.read()?)))
        };
        guard(|| Ok(read().map_err(|error| FormatError::described(file, &error))?))
    }

    fn of(game: Game) -> footlight_describe::Result<Self> {
        let Game { tick, time_scale, seed, rngs, window, resources, removed, run, .. } = game;
        if tick.max(run.as_ref().map_or(0, |run| run.tick)) >= 1 << 48 {
            return Err(footlight_describe::Error::new("its tick is out of range"));
        }
        let mut modules = Modules::default();
        for tagged in &game.modules {
            if let Some((description, value)) = tagged.read()? {
                description.role::<ModuleRole>().ok_or_else(|| description.is_not("a module"))?.0(
                    value,
                    &mut modules,
                );
            }
        }
        let stack = game.stack.read()?;
        Ok(Self {
            tick,
            time_scale,
            seed,
            rngs,
            window,
            resources,
            modules,
            removed,
            stack,
            run,
            is_start: false,
        })
    }

    /// This as what a run starts from, and the run's tick.
    pub(crate) fn for_start(
        file: &str,
        text: String,
        is_forgiving: bool,
        assets: &mut Assets,
    ) -> Result<(Self, u64)> {
        let types = assets.types(Internal).clone().forgiving(is_forgiving);
        let game = assets.deserialize(|| Self::read_with(&types, file, text))?;
        let tick = game.run.as_ref().map_or(game.tick, |run| run.tick);
        Ok((Self { is_start: true, ..game }, tick))
    }
}

impl Services {
    pub(crate) fn keep_setup(&mut self) {
        let (resources, modules) = (self.resources.clone(), self.modules.snapshot());
        self.setup = Setup { resources, modules, window: Some(Looks::of(&self.window)) };
    }

    /// The game as it is. `is_whole` keeps its menus, and `with_run` what comes from outside.
    pub(crate) fn capture(&self, is_whole: bool, with_run: bool) -> Capture {
        let session = Session::new(self.assets.types(Internal));
        let scenes = Vec::from_iter(self.screens.bodies().map(|body| body.scene.clone()));
        let is_unsaved = move |node| scenes.iter().any(|scene| scene.is_unsaved(Internal, node));
        let game = guard(|| watching(is_unsaved, || session.run(|| self.file(is_whole, with_run))));
        let stage = game.map_or_else(
            |it| Stage::Written(Err(unsavable(it))),
            |(game, dangling)| Stage::Taken(Box::new((game, session, dangling))),
        );
        Capture(Arc::new(Mutex::new(stage)))
    }

    fn file(&self, is_whole: bool, with_run: bool) -> footlight_describe::Result<Game> {
        let (setup, types) = (&self.setup, self.assets.types(Internal));
        // What `Game` itself sets up, such as the theme, is the build's to say until the game changes it.
        let mut resources = self.resources.clone();
        resources.0.retain(|own| {
            !(setup.resources.0.iter().any(|it| Arc::ptr_eq(it, own))
                && types.of(own.id()).is_some_and(|it| it.is_setting))
        });
        let modules = self.modules.simulated();
        let before = setup.resources.0.iter().map(|it| it.type_name());
        let before = before.chain(setup.modules.simulated().into_iter().map(|it| it.type_name));
        let now = || {
            self.resources
                .0
                .iter()
                .map(|it| it.type_name())
                .chain(modules.iter().map(|it| it.type_name))
        };
        let removed = before
            .filter(|name| !now().any(|it| it == *name))
            .map(|name| shortened(name).to_owned());
        let tagged = modules
            .iter()
            .filter(|it| size_of_val(it.value) > 0 || types.of(it.value.type_id()).is_some());
        let tagged = tagged.filter_map(|it| Tagged::of(it.value, it.type_name).transpose());
        Ok(Game {
            tick: self.time.tick,
            time_scale: self.time.scale(),
            seed: self.app.seed,
            rngs: [self.rng.clone(), self.cosmetic_rng.clone()],
            window: Some(Looks::of(&self.window))
                .filter(|looks| Some(looks) != setup.window.as_ref()),
            resources,
            modules: tagged.collect::<Result<_, _>>()?,
            removed: removed.collect(),
            stack: self.screens.file(is_whole, with_run)?,
            run: with_run.then(|| Run {
                tick: self.time.run_tick(),
                flags: self.app.flags.clone(),
                settings: self.settings.changed(),
                input: self.input.clone(),
                rumble: self.rumble.clone(),
                metrics: self.window.metrics,
                is_focused: self.window.is_focused(),
            }),
        })
    }

    /// Gives those who have asked for a capture the game as it is.
    pub(crate) fn take_captures(&mut self) {
        if !self.screens.captures.is_empty() {
            self.give_captures(&self.capture(false, false));
        }
    }

    /// Keeps the game as it is for `cleanup`, if the screens from `index` up are a part of it that can be saved.
    pub(crate) fn capture_before_closing(&mut self, index: usize) {
        let mut closing = self
            .screens
            .stack
            .iter()
            .skip(index)
            .filter_map(|it| self.assets.types(Internal).of(it.kind));
        if self.before_closing.is_none() && closing.any(|it| it.is_saved() && !it.is_menu) {
            self.before_closing = Some(self.capture(false, false));
        }
    }

    pub(crate) fn give_captures(&mut self, taken: &Capture) {
        for (_, capture) in
            self.screens.captures.drain(..).filter(|(_, capture)| !capture.is_taken())
        {
            *capture.stage() = Stage::Like(taken.clone());
        }
    }

    pub(crate) fn load(&mut self, game: &LoadedGame) -> Result {
        self.close_all_screens()?;
        let mut resources = self.setup.resources.clone();
        resources.0.retain(|it| !game.removed.iter().any(|name| name == shortened(it.type_name())));
        let types = self.assets.types(Internal);
        let unsaved =
            self.resources.0.iter().filter(|it| types.of(it.id()).is_some_and(|it| !it.is_saved()));
        unsaved.chain(&game.resources.0).for_each(|value| resources.put(Arc::clone(value)));
        self.resources = resources;
        self.modules.load(&self.setup.modules, &game.removed, &game.modules);
        [self.rng, self.cosmetic_rng] = game.rngs.clone();
        self.time.set_ticks(game.tick, self.time.run_tick());
        self.time.set_scale(game.time_scale);
        (self.app.seed, self.rumble) = (game.seed, Rumble::default());
        if let Some(looks) = game.window.as_ref().or(self.setup.window.as_ref()).cloned() {
            let window = &mut self.window;
            Looks {
                title: window.title,
                icon: window.icon,
                clear_color: window.clear_color,
                cursor: window.cursor,
                grab_cursor: window.grab_cursor,
            } = looks;
        }
        let run = game.run.as_ref().filter(|_| game.is_start);
        if let Some(run) = run {
            run.flags.iter().for_each(|(name, it)| {
                _ = self.app.flags.entry(name.clone()).or_insert(it.clone())
            });
            run.settings.iter().for_each(|(name, text)| {
                self.settings.insert(Layer::Changed, "the saved state", name, text)
            });
            (self.input, self.rumble) = (run.input.clone(), run.rumble.clone());
            self.input.set_actions(Arc::new(crate::input::Actions::read(&self.settings)));
            self.window.resume(run.metrics, run.is_focused);
        }
        self.restores += 1;
        self.open_loaded(&game.stack, run.is_some())
    }
}

impl Capture {
    /// One that can only say why there is no game to save.
    pub(crate) fn failed(cause: &str) -> Self {
        Self(Arc::new(Mutex::new(Stage::Written(Err(unsavable(Error::new(cause)))))))
    }
}
