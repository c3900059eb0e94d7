//! A game inside another application, which owns the window and the loop.

mod view;

pub use view::HostView;

use crate::draw::RendererChoice;
use crate::engine::{Appearance, Engine, Frame};
use crate::launch::{self, Args, Stock};
use crate::platform::DataFolder;
use crate::{Event, Game, Metrics, Pixels, Result, Screen};
use std::time::Duration;
use view::HostFrame;

impl Game {
    /// Starts the game at `first` in a `view` of another application's, which then drives it.
    pub fn host(self, view: HostView, first: impl Screen) -> Result<HostedGame> {
        HostedGame::start(self.starting_with(first), view)
    }
}

/// A running game that a host drives. Get one from [`Game::host`]. Any number can run in a process.
///
/// ```
/// # use footlight::prelude::*;
/// # use footlight::{HostView, Metrics};
/// # #[derive(Clone, Debug)] struct Title;
/// # impl Screen for Title {}
/// # fn main() -> Result {
/// let view = HostView::pixels(Metrics::new(uvec2(320, 180), 1.0));
/// let mut game = footlight::game!("Drift").host(view, Title)?;
/// game.send(Event::KeyDown(Key::Enter));
/// game.step(std::time::Duration::from_millis(16));
/// assert_eq!(game.take_pixels().unwrap().size(), uvec2(320, 180));
/// # Ok(()) }
/// ```
pub struct HostedGame {
    engine: Engine,
    frame: HostFrame,
    /// What `--renderer` asks for.
    choice: Option<RendererChoice>,
    /// The time since the last step was spent suspended, and does not count.
    woken: bool,
    /// What the host last said of the focus.
    focused: bool,
}

footlight_core::opaque_debug!(HostedGame);

impl HostedGame {
    pub(crate) fn start(mut game: Game, view: HostView) -> Result<Self> {
        let args = Args::parse(game.args.take().unwrap_or_default(), &game.flags)?
            .without_outputs("a hosted game")?;
        let usual = || DataFolder::of_game(&game.name).inspect_err(|it| log::warn!("{it}")).ok();
        let folder = match &args.data_dir {
            Some(path) => Some(DataFolder::new(path)),
            None => (game.data.is_none() && !args.headless).then(usual).flatten(),
        };
        game.settings.declare("window.hosted", true);
        let mut launch = launch::gather(&mut game, &args, folder.as_ref())?;
        launch::schedule(&mut launch, &args, args.headless);
        let choice = args.renderer.or(RendererChoice::from_environment()?);
        let frame = HostFrame::new(view);
        let mut stock = Stock::new(game, &args, Some(Box::new(frame.clone())));
        (stock.sound, stock.gamepads) = (!args.headless, false);
        let (own, adapter) = (stock.renderer.take(), frame.clone());
        stock.renderer = Some(Box::new(move |frame| {
            let usual = || choose(choice, frame).start(frame.native_window());
            Ok(adapter.adapt(own.map_or_else(usual, |make| make(frame))?))
        }));
        let mut engine = Engine::new(launch);
        engine.install(&mut stock)?;
        Ok(Self { engine, frame, choice, woken: false, focused: true })
    }

    /// Runs one frame, `elapsed` after the last, and shows it. Returns whether the game goes on; when
    /// it does not, [`finish`](Self::finish) says why.
    pub fn step(&mut self, elapsed: Duration) -> bool {
        let woken = std::mem::take(&mut self.woken);
        self.engine.step(if woken { Duration::ZERO } else { elapsed })
    }

    /// Passes on what the player did, for the next step. Positions are in real pixels from the view's
    /// own top left corner. While the game is suspended, input is dropped.
    pub fn send(&mut self, event: Event) {
        let metrics = self.frame.metrics();
        match event {
            Event::Resized(size) => return self.resize(Metrics::new(size, metrics.scale)),
            Event::Rescaled(scale) => return self.resize(Metrics::new(metrics.size, scale)),
            Event::Focus(focused) => self.focused = focused,
            Event::PadConnected(_) | Event::PadDisconnected(_) => return self.queue(event),
            _ => {}
        }
        if !self.engine.is_suspended() {
            self.queue(event);
        }
    }

    /// Says that the view has a new size or scale. While it has no area, nothing is drawn.
    pub fn resize(&mut self, metrics: Metrics) {
        let old = std::mem::replace(&mut self.frame.0.borrow_mut().view.metrics, metrics);
        if old.scale != metrics.scale {
            self.queue(Event::Rescaled(metrics.scale));
        }
        if old.size != metrics.size {
            self.queue(Event::Resized(metrics.size));
        }
    }

    /// Stops the game until it is [resumed](Self::resume): steps do nothing, sound is held, and what it
    /// has saved is written. To the game it has lost the focus, so all that was held is released.
    pub fn suspend(&mut self) {
        if self.focused && !self.engine.is_suspended() {
            self.queue(Event::Focus(false));
        }
        self.engine.set_suspended(true);
    }

    /// Goes on from where the game was suspended, with no time having passed.
    pub fn resume(&mut self) {
        if self.engine.is_suspended() {
            self.engine.set_suspended(false);
            self.woken = true;
            if self.focused {
                self.queue(Event::Focus(true));
            }
        }
    }

    /// Moves the game to another `view`, with a new built-in renderer. The old view is let go of first,
    /// even if this fails. So before destroying a window, move the game to [pixels](HostView::pixels).
    pub fn set_view(&mut self, view: HostView) -> Result {
        drop(self.engine.take_renderer());
        self.resize(view.metrics);
        let window = view.window.clone();
        self.frame.0.borrow_mut().view = view;
        let started = choose(self.choice, &self.frame).start(window);
        let renderer = started.map_err(|error| error.context("the game's new view"))?;
        self.engine.set_renderer(self.frame.adapt(renderer));
        Ok(())
    }

    /// For a view of [pixels](HostView::pixels), the newest picture if it has changed since this was
    /// last called.
    pub fn take_pixels(&mut self) -> Option<Pixels> {
        self.frame.0.borrow_mut().pixels.take()
    }

    /// The title, cursor and text input that the game asks for. They are the host's to grant.
    pub fn appearance(&self) -> Appearance {
        self.frame.0.borrow().appearance.clone()
    }

    /// What the game has copied since this was last called, for the host's clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.frame.0.borrow_mut().copied.take()
    }

    /// Its engine, and through that its screens, resources and settings.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// As [`engine`](Self::engine), to change, as when the host sends the game to another screen.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Ends the game in good order, as dropping it does. Returns its exit status, or what went wrong.
    pub fn finish(mut self) -> Result<u8> {
        self.engine.shut_down()
    }

    fn queue(&self, event: Event) {
        self.frame.0.borrow_mut().events.push(event);
    }
}

/// Reading each picture back from a GPU costs more than most games take to draw.
fn choose(asked: Option<RendererChoice>, frame: &dyn Frame) -> RendererChoice {
    asked.unwrap_or(frame.native_window().map_or(RendererChoice::Cpu, |_| RendererChoice::Auto))
}
