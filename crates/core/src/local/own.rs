//! What a local screen owns, and how the systems of its scene are run.

use super::LocalContext;
use crate::screen::Listed;
use crate::{
    App, Commands, Context, Data, Event, Events, Flow, MemoryFiles, Modules, Past, Resources,
    Result, Rng, Rumble, Screens, Settings, Time,
};
use footlight_describe::Internal;
use footlight_scene::Scene;
use std::time::Duration;

pub(super) struct Own {
    /// Its scene's number, which no screen of the game reaches.
    pub id: u32,
    pub scene: Scene,
    pub state: Resources,
    pub events: Events,
    pub systems: Vec<Listed>,
    /// Whether any of those are the screen's, and not the modules'.
    pub has_systems: bool,
}

impl Own {
    pub fn new(index: usize) -> Self {
        let (id, (state, events, systems)) = (u32::MAX - 2 - index as u32, Default::default());
        Self {
            id,
            scene: Scene::numbered(Internal, id),
            state,
            events,
            systems,
            has_systems: false,
        }
    }
}

/// The rest of a [`Context`], which all local screens share.
pub(super) struct Common {
    pub time: Time,
    /// The seconds that a frame has lately taken, and those of all frames.
    usual_frame: f32,
    seconds: f64,
    commands: Commands,
    rumble: Rumble,
    past: Past,
    rngs: [Rng; 2],
    screens: Screens,
    data: Data,
    modules: Modules,
    app: App,
}

impl Common {
    pub fn new(app: App) -> Self {
        let (commands, rumble, past, screens, modules) = Default::default();
        let data = Data::new(Box::new(MemoryFiles::default()), None, Default::default(), None);
        let (time, rngs) = (Time::new(60), Rng::pair(app.seed));
        let (usual_frame, seconds) = (time.dt, 0.0);
        Self {
            time,
            usual_frame,
            seconds,
            commands,
            rumble,
            past,
            rngs,
            screens,
            data,
            modules,
            app,
        }
    }

    /// Makes a tick of each frame. Systems count on a steady rate, so one slow frame changes it little.
    pub fn begin_frame(&mut self, frame_time: Duration) {
        let seconds = frame_time.as_secs_f32().clamp(0.001, 0.1);
        self.usual_frame += (seconds - self.usual_frame) / 8.0;
        self.seconds += f64::from(seconds);
        let (tick, rate) = (self.time.tick + 1, self.usual_frame.recip().round());
        self.time = Time::new(rate as u32);
        (self.time.tick, self.time.screen_tick) = (tick, (self.seconds * f64::from(rate)) as u64);
    }
}

impl LocalContext<'_> {
    /// Gives `event` to this screen's systems and widgets now, and says whether one took it. Otherwise they
    /// get it after the `event` hook, unless that stops it.
    pub fn offer(&mut self, event: &Event) -> Result<Flow> {
        self.has_offered = true;
        let mut flow = Flow::Pass;
        self.each_system(|system, cx| {
            if flow == Flow::Pass {
                flow = system.get_mut().event(cx, event)?;
            }
            Ok(())
        })?;
        Ok(flow)
    }

    /// The steps of a frame: `update`, and each system that will run.
    pub(super) fn steps(&self) -> usize {
        1 + if self.is_idle() { 0 } else { self.systems.len() }
    }

    pub(super) fn run_systems(&mut self) -> Result {
        let steps = self.steps();
        self.each_system(|system, cx| {
            cx.events.begin_step(steps);
            system.get_mut().run(cx)
        })
    }

    pub(super) fn settle_systems(&mut self) -> Result {
        self.each_system(|system, cx| system.get_mut().settle(cx))
    }

    /// Widgets that have just gone leave their board to be cleared.
    fn is_idle(&self) -> bool {
        self.scene.is_empty() && self.state.0.is_empty() && !self.has_systems
    }

    fn each_system(
        &mut self,
        mut call: impl FnMut(&mut Listed, &mut Context<'_>) -> Result,
    ) -> Result {
        if self.is_idle() {
            return Ok(());
        }
        let (mut resources, mut settings) = match self.looks_like_game {
            true => (self.game.resources.clone(), self.game.settings.clone()),
            false => (Resources::default(), Settings::default()),
        };
        let (common, revision) = (&mut *self.common, settings.revision);
        let [rng, cosmetic_rng] = &mut common.rngs;
        let cx = &mut Context {
            scene: self.scene,
            commands: &mut common.commands,
            input: self.input,
            rumble: &mut common.rumble,
            events: self.events,
            state: self.state,
            past: &mut common.past,
            resources: &mut resources,
            time: &mut common.time,
            rng,
            cosmetic_rng,
            assets: self.assets,
            screens: &mut common.screens,
            settings: &mut settings,
            data: &mut common.data,
            window: self.window,
            modules: &mut common.modules,
            app: &mut common.app,
        };
        self.systems.iter_mut().try_for_each(|system| {
            let result = call(system, cx).and_then(|()| cx.run_commands());
            let has_quit = cx.app.exit_code.take().is_some();
            if has_quit || cx.screens.is_changing() || cx.settings.revision != revision {
                cx.screens.forget_changes();
                footlight_formats::warn_once(format_args!(
                    "a local screen's system cannot change the game; send a command from `update`"
                ));
            }
            result.map_err(|error| error.context(system.name))
        })
    }
}
