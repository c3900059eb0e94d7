//! The desktop's event loop. winit owns it, unless a game has a loop of its own.

use super::inbox::Handler;
use super::{PATIENCE, Spot, SystemWindow, Wanted};
use crate::real_time::Pace;
use footlight_core::{Engine, Error, Result, WindowSettings};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

/// A game that a [`Desktop`] runs.
pub trait Application: 'static {
    /// Makes the engine, once the system has given it a window.
    fn start(&mut self, window: SystemWindow) -> Result<Engine>;

    /// Shuts `engine` down, and returns the exit status. The system may end the program as soon as this returns,
    /// as it does after Cmd+Q or a log-off.
    fn end(self: Box<Self>, engine: Result<Engine>) -> u8;
}

/// A connection to the display. A program can make one, on its main thread.
pub struct Desktop(EventLoop<()>, Option<Spot>);

footlight_core::opaque_debug!(Desktop);

struct Run {
    application: Box<dyn Application>,
    engine: Result<Engine>,
    pace: Pace,
}

thread_local! {
    /// Windows calls for these from loops of its own, which winit knows nothing of.
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
    static STATUS: Cell<u8> = const { Cell::new(1) };
}

impl Desktop {
    /// With no display, the error says so and names `--headless`.
    pub fn connect() -> Result<Self> {
        Self::replacing(None)
    }

    /// As [`connect`](Self::connect). With a `spot`, its window opens there, and is hidden until it is
    /// [revealed](SystemWindow::reveal).
    pub fn replacing(spot: Option<Spot>) -> Result<Self> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !cfg!(any(windows, target_vendor = "apple"))
            && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
        {
            return Err(no_window("neither DISPLAY nor WAYLAND_DISPLAY is set"));
        }
        let builder = &mut EventLoop::builder();
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_activate_ignoring_other_apps(
            builder,
            spot.is_none(),
        );
        Ok(Self(builder.build().map_err(no_window)?, spot))
    }

    fn wanted(&self, title: &str, settings: &WindowSettings) -> Wanted {
        Wanted { replaces: self.1, ..Wanted::new(title, settings) }
    }

    /// Opens a window for `application`, steps its engine in real time to the end, and returns its exit status.
    /// The game goes on while the window is dragged or resized, and ends in order when the system does.
    pub fn run(self, title: &str, settings: &WindowSettings, application: impl Application) -> u8 {
        let mut application = Box::new(application);
        let start = move |window: Result<SystemWindow>| {
            #[cfg(windows)]
            window.iter().for_each(super::session::attach);
            let engine = window.and_then(|window| application.start(window));
            RUN.set(Some(Run { application, engine, pace: Pace::new() }));
        };
        let mut owner = Owner(Handler::new(self.wanted(title, settings), start));
        if let Err(error) = self.0.run_app(&mut owner) {
            log::debug!("the event loop has ended: {error}");
        }
        end();
        STATUS.get()
    }

    /// Opens a window that fetches its own events each time that it is polled, for any other loop.
    pub fn open(self, title: &str, settings: &WindowSettings) -> Result<SystemWindow> {
        let place = Rc::new(Cell::new(None));
        let opened = Rc::clone(&place);
        let handler = Handler::new(self.wanted(title, settings), move |it| opened.set(Some(it)));
        let mut pump = Pump(self.0, handler);
        while pump.pump() {
            if let Some(window) = place.take() {
                return window.map(|window| SystemWindow { pump: Some(pump), ..window });
            }
        }
        place.take().unwrap_or_else(|| Err(no_window("the connection has ended")))
    }
}

pub(super) fn open(title: &str, settings: &WindowSettings) -> Result<SystemWindow> {
    Desktop::connect()?.open(title, settings)
}

pub(super) struct Pump(EventLoop<()>, Handler);

impl Pump {
    /// Returns whether the display is still there.
    pub fn pump(&mut self) -> bool {
        matches!(self.0.pump_app_events(Some(Duration::ZERO), &mut self.1), PumpStatus::Continue)
    }
}

/// Runs a frame if one is due and it is not `held` back. Returns when the next is, or `None` if the game is over.
pub(super) fn step_if_due(held: Option<Instant>) -> Option<Instant> {
    RUN.with(|run| {
        // A frame may call the system, and that may call back.
        let Ok(mut run) = run.try_borrow_mut() else { return Some(Instant::now()) };
        let Run { engine, pace, .. } = run.as_mut()?;
        let engine = engine.as_mut().ok().filter(|engine| engine.is_running())?;
        let due = pace.due.max(held.unwrap_or(pace.due));
        if Instant::now() < due { Some(due) } else { pace.step(engine).then_some(pace.due) }
    })
}

/// Ends the game, unless it has ended or is in the middle of a frame.
pub(super) fn end() {
    if let Some(run) = RUN.with(|run| run.try_borrow_mut().ok()?.take()) {
        STATUS.set(run.application.end(run.engine));
    }
}

struct Owner(Handler);

impl ApplicationHandler for Owner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.resumed(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_hidden = self.0.inbox.presented.get().is_some_and(|it| it.elapsed() > PATIENCE);
        if is_hidden && event == WindowEvent::RedrawRequested {
            // It was only slow, or shows again.
            RUN.with_borrow_mut(|run| run.iter_mut().for_each(|run| run.pace.due = Instant::now()));
        }
        self.0.window_event(event_loop, id, event);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        self.0.device_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // The compositor's request for a frame wakes the loop sooner.
        match step_if_due(self.0.inbox.presented.get().map(|presented| presented + PATIENCE)) {
            Some(due) => event_loop.set_control_flow(ControlFlow::WaitUntil(due)),
            None => event_loop.exit(),
        }
        self.0.about_to_wait(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS this is Cmd+Q. Elsewhere a game that still runs has lost its display, and a frame says so.
        if !cfg!(target_os = "macos") {
            self.0.inbox.is_cut_off.set(true);
            RUN.with_borrow_mut(|run| {
                Some(run.as_mut()?.engine.as_mut().ok()?.step(Duration::ZERO))
            });
        }
        end();
    }
}

pub(super) fn attributes(
    Wanted { title, settings, replaces }: &Wanted,
) -> Result<WindowAttributes> {
    let attributes = Window::default_attributes()
        .with_title(title)
        .with_inner_size(LogicalSize::new(settings.size.x, settings.size.y))
        .with_resizable(settings.resizable)
        // macOS drops a later request if the window is not on the screen yet.
        .with_fullscreen(
            (cfg!(target_os = "macos") && settings.fullscreen)
                .then_some(Fullscreen::Borderless(None)),
        )
        // A screen reader's adapter must come before it shows.
        .with_visible(!cfg!(feature = "screen-reader"));
    // A desktop finds a window's launcher, and on Wayland its icon, by this name.
    #[cfg(target_os = "linux")]
    let attributes = {
        use winit::platform::x11::WindowAttributesExtX11;
        attributes.with_name(crate::plain_name(title), crate::plain_name(title))
    };
    Ok(replaces.iter().fold(attributes, |attributes, spot| spot.apply(attributes)))
}

pub(super) fn no_window(cause: impl std::fmt::Display) -> Error {
    // winit starts some messages with a place in its own source.
    let cause = cause.to_string();
    let rest = cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    let cause = rest.map_or(&*cause, |(_, rest)| rest);
    Error::new(format_args!(
        "there is no display to open a window on ({cause}); use --headless to run without one"
    ))
}
