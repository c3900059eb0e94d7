//! A window on the desktop or a canvas on a page, through winit.

#[cfg_attr(target_family = "wasm", path = "../web/clipboard.rs")]
mod clipboard;
mod events;
mod fullscreen;
mod inbox;
#[cfg_attr(any(target_family = "wasm", not(feature = "screen-reader")), path = "no_reader.rs")]
mod reader;
#[cfg(windows)]
mod session;
#[cfg(not(target_family = "wasm"))]
mod spot;
#[cfg_attr(target_family = "wasm", path = "../web/system.rs")]
mod system;

#[cfg(not(target_family = "wasm"))]
pub use {spot::Spot, system::Application, system::Desktop};
/// A page has one canvas.
#[cfg(target_family = "wasm")]
type Spot = ();

use events::Listener;
use footlight_core::{
    AccessibleTree, Appearance, Error, Event, Frame, Metrics, Result, Visibility, WindowSettings,
};
use footlight_draw::{Image, NativeWindow};
use glam::UVec2;
use inbox::{Heard, Inbox};
use reader::Reader;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, CustomCursorSource, Icon, Window};

const IN_BROWSER: bool = cfg!(target_family = "wasm");
/// A Wayland window is taken to be hidden if its compositor has not asked for a frame in this long.
const PATIENCE: Duration = Duration::from_millis(50);

/// A window that is yet to be opened.
struct Wanted {
    title: String,
    settings: WindowSettings,
    replaces: Option<Spot>,
}

impl Wanted {
    fn new(title: &str, settings: &WindowSettings) -> Self {
        Self { title: title.to_owned(), settings: settings.clone(), replaces: None }
    }
}

/// A resizable, HiDPI-aware window. A program can open one, on its main thread. In a browser it
/// is a canvas that fills the game's place on the page.
pub struct SystemWindow {
    /// Before the window, so that it is dropped first.
    reader: Reader,
    window: Arc<Window>,
    inbox: Rc<Inbox>,
    /// What fetches its events, unless winit owns the loop.
    pump: Option<system::Pump>,
    listener: Listener,
    settings: WindowSettings,
    appearance: Appearance,
    minimised: bool,
    refresh_rate: Option<f32>,
    /// Whether the pointer was last asked to be held, and if so whether hidden.
    grab: Option<bool>,
    /// That was refused, as on X11 while the window manager holds the pointer, so it is asked again.
    grab_refused: bool,
    /// Until it has taken this spot, it keeps its size.
    replaces: Option<Spot>,
}

footlight_core::opaque_debug!(SystemWindow);

impl SystemWindow {
    /// Opens the window for any [`Loop`](footlight_core::Loop) to drive: it fetches its events each time
    /// that it is polled. With no display, the error says so and names `--headless`.
    pub fn open(title: &str, settings: &WindowSettings) -> Result<Self> {
        system::open(title, settings)
    }

    fn create(event_loop: &ActiveEventLoop, wanted: Wanted, inbox: Rc<Inbox>) -> Result<Self> {
        let window = event_loop.create_window(system::attributes(&wanted)?);
        let window = Arc::new(window.map_err(system::no_window)?);
        let (size, scale) = (window.inner_size(), window.scale_factor() as f32);
        let size = UVec2::new(size.width, size.height);
        let this = Self {
            reader: Reader::new(event_loop, &window, &wanted.title),
            window,
            inbox,
            pump: None,
            listener: Listener { size, scale, moved: true, ..Listener::default() },
            settings: wanted.settings,
            appearance: Appearance::default(),
            minimised: false,
            refresh_rate: None,
            grab: None,
            grab_refused: false,
            replaces: wanted.replaces,
        };
        if this.replaces.is_none() {
            this.window.set_visible(true);
        }
        if this.settings.fullscreen {
            this.set_fullscreen();
        }
        Ok(this)
    }

    fn handle(&self) -> Option<RawWindowHandle> {
        self.window.window_handle().ok().map(|handle| handle.as_raw())
    }

    fn is_wayland(&self) -> bool {
        matches!(self.handle(), Some(RawWindowHandle::Wayland(_)))
    }

    fn set_fullscreen(&self) {
        // Wayland lists modes, but lets no program switch to one. Without the focus, a mode of its own would keep
        // the window over all the others.
        let can_switch = !self.is_wayland() && self.listener.focused != Some(false);
        fullscreen::apply(
            &self.window,
            &self.settings,
            self.settings.exclusive && can_switch && !IN_BROWSER,
        );
    }

    fn take_heard(&mut self) {
        for heard in self.inbox.heard.take() {
            match heard {
                Heard::Window(event) => {
                    self.reader.hear(&self.window, &event);
                    self.listener.on_window(event);
                }
                Heard::Device(event) => self.listener.on_device(&event),
                Heard::Text(event) => self.listener.events.push(event),
                Heard::Cursor(cursor) if self.appearance.cursor_image.is_some() => {
                    self.window.set_cursor(cursor);
                }
                Heard::Cursor(_) => {}
            }
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn place_input_method(&self, old: &Appearance) {
        use winit::window::ImePurpose::{Normal, Password};
        let Appearance { text_input, is_secret, .. } = self.appearance;
        if old.is_secret != is_secret {
            self.window.set_ime_purpose(if is_secret { Password } else { Normal });
        }
        if let Some(caret) = text_input.filter(|_| old.text_input != text_input) {
            // X11 takes no size, and puts the candidates just under the point.
            let is_x11 = matches!(self.handle(), Some(RawWindowHandle::Xlib(_)));
            let (top, size) = (if is_x11 { caret.max.y } else { caret.min.y }, caret.size());
            let corner = winit::dpi::PhysicalPosition::new(caret.min.x, top);
            self.window.set_ime_cursor_area(corner, PhysicalSize::new(size.x, size.y));
        }
    }

    #[cfg(target_family = "wasm")]
    fn place_input_method(&self, _: &Appearance) {
        crate::web::Page::find().iter().for_each(|page| page.follow(&self.appearance));
    }

    /// Some systems resize at once, and send no event. A canvas has the size that its page gives it.
    fn resize(&mut self, size: impl Into<winit::dpi::Size>) {
        if !IN_BROWSER
            && self.replaces.is_none()
            && let Some(size) = self.window.request_inner_size(size)
        {
            self.listener.size = UVec2::new(size.width, size.height);
            self.listener.events.push(Event::Resized(self.listener.size));
        }
    }

    fn update_grab(&mut self) {
        use CursorGrabMode::{Confined, Locked};
        let wanted = self.appearance.grab_cursor && self.listener.focused == Some(true);
        let grab = wanted.then_some(self.appearance.cursor_hidden);
        if std::mem::replace(&mut self.grab, grab) != grab || self.grab_refused {
            // X11 cannot lock a pointer, and macOS cannot confine one. Windows locks one even
            // outside the window, but confines a hidden one to the middle.
            let modes = grab.map_or([CursorGrabMode::None; 2], |hidden| {
                if hidden && !cfg!(windows) { [Locked, Confined] } else { [Confined, Locked] }
            });
            let ask = |mode| self.window.set_cursor_grab(mode);
            let refusal = ask(modes[0]).or_else(|_| ask(modes[1])).err();
            let is_x11 = matches!(self.handle(), Some(RawWindowHandle::Xlib(_)));
            self.listener.echoes = wanted && is_x11 && refusal.is_none();
            let warned = std::mem::replace(&mut self.grab_refused, refusal.is_some());
            if let Some(error) = refusal.filter(|_| !warned) {
                log::warn!("cannot grab the cursor: {error}");
            }
        }
    }
}

fn cursor((image, hotspot): &(Image, UVec2)) -> Option<CustomCursorSource> {
    let narrow = |point: UVec2| point.to_array().map(|value| value.min(u16::MAX.into()) as u16);
    let ([width, height], [x, y]) = (narrow(image.size()), narrow(*hotspot));
    let source = CustomCursor::from_rgba(rgba(image)?, width, height, x, y);
    source.inspect_err(|error| log::warn!("cannot use the cursor: {error}")).ok()
}

fn rgba(image: &Image) -> Option<Vec<u8>> {
    Some(image.to_pixels()?.into_rgba().into_flattened())
}

impl Frame for SystemWindow {
    fn poll(&mut self, events: &mut Vec<Event>) -> Result {
        self.listener.exposed = false;
        let (is_there, focused) =
            (self.pump.as_mut().is_none_or(|it| it.pump()), self.listener.focused);
        self.take_heard();
        if !is_there || self.inbox.is_cut_off.get() || self.listener.destroyed {
            return Err(Error::new(
                "the window was destroyed, or the connection to the display was lost",
            ));
        }
        if self.settings.exclusive
            && self.settings.fullscreen
            && focused.is_some()
            && focused != self.listener.focused
        {
            self.set_fullscreen();
        }
        // There winit drops the events that come between pumps, as that of our own resizing does.
        if cfg!(target_os = "macos") && self.pump.is_some() {
            let size = self.window.inner_size();
            if UVec2::new(size.width, size.height) != self.listener.size {
                self.listener.on_window(WindowEvent::Resized(size));
            }
        }
        // These ask the display server, so they are not asked on every frame.
        if std::mem::take(&mut self.listener.moved) || self.minimised {
            self.minimised = self.window.is_minimized() == Some(true);
            let millihertz =
                self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            self.refresh_rate =
                millihertz.map(|rate| rate as f32 / 1000.0).filter(|rate| *rate >= 20.0);
        }
        self.update_grab();
        events.append(&mut self.listener.events);
        self.reader.take_requests(events);
        Ok(())
    }

    fn metrics(&self) -> Metrics {
        Metrics::new(self.listener.size, self.listener.scale)
    }

    fn visibility(&self) -> Visibility {
        match self.inbox.presented.get() {
            _ if self.minimised || self.listener.occluded => Visibility::Hidden,
            Some(presented) if presented.elapsed() > PATIENCE => Visibility::Hidden,
            Some(_) => Visibility::Waiting,
            None => Visibility::Shown,
        }
    }

    fn will_present(&mut self) {
        self.window.pre_present_notify();
    }

    /// On Wayland a driver would wait in the next present until the compositor asks for a frame, which for a
    /// hidden window is never. So nothing is drawn until it has asked.
    fn has_presented(&mut self) {
        if self.is_wayland() {
            self.inbox.presented.set(Some(web_time::Instant::now()));
            self.window.request_redraw();
        }
    }

    fn is_read(&self) -> bool {
        self.reader.is_listening()
    }

    fn read_out(&mut self, tree: AccessibleTree) {
        self.reader.read_out(tree);
    }

    fn keeps_picture(&self) -> bool {
        !self.listener.exposed
    }

    fn native_window(&self) -> Option<Arc<dyn NativeWindow>> {
        Some(Arc::clone(&self.window) as _)
    }

    fn refresh_rate(&self) -> Option<f32> {
        self.refresh_rate
    }

    fn configure(&mut self, settings: &WindowSettings) {
        let old = std::mem::replace(&mut self.settings, settings.clone());
        self.window.set_resizable(settings.resizable);
        // There winit fixes a size by limits that it never moves or lifts.
        if self.is_wayland() {
            let size = LogicalSize::new(settings.size.x, settings.size.y);
            let fixed = (!settings.resizable).then_some(size);
            self.window.set_min_inner_size(fixed);
            self.window.set_max_inner_size(fixed);
        }
        if (old.fullscreen, old.exclusive, old.size, old.depth)
            != (settings.fullscreen, settings.exclusive, settings.size, settings.depth)
        {
            self.set_fullscreen();
            if !settings.fullscreen {
                self.resize(LogicalSize::new(settings.size.x, settings.size.y));
            }
        }
    }

    fn set_appearance(&mut self, appearance: &Appearance) {
        let old = std::mem::replace(&mut self.appearance, appearance.clone());
        if old.title != appearance.title {
            self.window.set_title(&appearance.title.replace(char::is_control, " "));
        }
        if old.icon != appearance.icon {
            let icon =
                |image: &Image| Icon::from_rgba(rgba(image)?, image.size().x, image.size().y).ok();
            self.window.set_window_icon(appearance.icon.as_ref().and_then(icon));
        }
        if old.cursor_image != appearance.cursor_image {
            match appearance.cursor_image.as_ref().and_then(cursor) {
                Some(cursor) => {
                    self.inbox.cursor.set(Some(cursor));
                    // That wakes the handler.
                    self.window.request_redraw();
                }
                None => self.window.set_cursor(CursorIcon::Default),
            }
        }
        if old.text_input.is_some() != appearance.text_input.is_some() {
            // The key that opened a field may be a dead one, as Backquote is on a German keyboard.
            self.window.reset_dead_keys();
            self.window.set_ime_allowed(appearance.text_input.is_some());
            self.listener.set_typing(appearance.text_input.is_some());
        }
        self.place_input_method(&old);
        if old.cursor_hidden != appearance.cursor_hidden {
            self.window.set_cursor_visible(!appearance.cursor_hidden);
        }
        self.update_grab();
    }

    fn copy(&mut self, text: &str) {
        self.listener.clipboard.copy(text);
    }

    fn follow(&mut self, metrics: Metrics) {
        if metrics.size != self.listener.size {
            self.resize(PhysicalSize::new(metrics.size.x, metrics.size.y));
        }
    }
}
