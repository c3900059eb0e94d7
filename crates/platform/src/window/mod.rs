//! A window on the desktop or a canvas on a page, through winit.

#[cfg_attr(target_family = "wasm", path = "../web/clipboard.rs")]
mod clipboard;
mod events;
mod fullscreen;
#[cfg_attr(target_family = "wasm", path = "../web/pump.rs")]
mod pump;

use events::Listener;
use footlight_core::{
    Appearance, Error, Event, Frame, Metrics, Result, Visibility, WindowSettings,
};
use footlight_draw::{Image, NativeWindow};
use glam::UVec2;
use pump::Pump;
use std::sync::Arc;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, CustomCursorSource, Icon, Window};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// A resizable, HiDPI-aware window. A program can open one, on its main thread. In a browser it
/// is a canvas that fills the game's place on the page.
///
/// Its events are pumped from the engine's loop, so any [`Loop`](footlight_core::Loop) can drive it.
pub struct SystemWindow {
    window: Arc<Window>,
    pump: Pump,
    listener: Listener,
    settings: WindowSettings,
    appearance: Appearance,
    minimised: bool,
    refresh_rate: Option<f32>,
    /// Whether the pointer was last asked to be held, and if so whether hidden.
    grab: Option<bool>,
    /// That was refused, as on X11 while the window manager holds the pointer, so it is asked again.
    grab_refused: bool,
}

footlight_core::opaque_debug!(SystemWindow);

impl SystemWindow {
    /// Opens the window. With no display, the error says so and names `--headless`.
    pub fn open(title: &str, settings: &WindowSettings) -> Result<Self> {
        let (pump, window, size) = Pump::open(title, settings)?;
        let scale = window.scale_factor() as f32;
        let listener = Listener { size, scale, moved: true, ..Listener::default() };
        let (settings, appearance) = (settings.clone(), Appearance::default());
        let this = Self {
            window,
            pump,
            listener,
            settings,
            appearance,
            minimised: false,
            refresh_rate: None,
            grab: None,
            grab_refused: false,
        };
        if this.settings.fullscreen {
            this.set_fullscreen();
        }
        Ok(this)
    }

    fn handle(&self) -> Option<RawWindowHandle> {
        self.window.window_handle().ok().map(|handle| handle.as_raw())
    }

    fn set_fullscreen(&self) {
        // Wayland lists modes, but lets no program switch to one.
        let is_wayland = matches!(self.handle(), Some(RawWindowHandle::Wayland(_)));
        self.window.set_fullscreen(fullscreen::choose(&self.window, &self.settings, !is_wayland));
    }

    /// Some systems resize at once, and send no event. A canvas has the size that its page gives it.
    fn resize(&mut self, size: impl Into<winit::dpi::Size>) {
        if !IN_BROWSER && let Some(size) = self.window.request_inner_size(size) {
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
        if !self.pump.pump(&mut self.listener) || self.listener.destroyed {
            return Err(Error::new(
                "the window was destroyed, or the connection to the display was lost",
            ));
        }
        // There winit drops the events that come between pumps, as that of our own resizing does.
        if cfg!(target_os = "macos") {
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
        // A browser frees the pointer on Escape, and takes it again only after a click.
        if IN_BROWSER && self.listener.events.iter().any(|it| matches!(it, Event::MouseDown(_))) {
            self.grab = None;
        }
        self.update_grab();
        events.append(&mut self.listener.events);
        Ok(())
    }

    fn metrics(&self) -> Metrics {
        Metrics::new(self.listener.size, self.listener.scale)
    }

    fn visibility(&self) -> Visibility {
        if self.minimised || self.listener.occluded {
            Visibility::Hidden
        } else {
            Visibility::Shown
        }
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
        if matches!(self.handle(), Some(RawWindowHandle::Wayland(_))) {
            let size = LogicalSize::new(settings.size.x, settings.size.y);
            let fixed = (!settings.resizable).then_some(size);
            self.window.set_min_inner_size(fixed);
            self.window.set_max_inner_size(fixed);
        }
        if (old.fullscreen, old.size, old.depth)
            != (settings.fullscreen, settings.size, settings.depth)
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
                Some(cursor) => self.pump.set_cursor(&self.window, cursor),
                None => self.window.set_cursor(CursorIcon::Default),
            }
        }
        if old.text_input.is_some() != appearance.text_input.is_some() {
            // The key that opened a field may be a dead one, as Backquote is on a German keyboard.
            self.window.reset_dead_keys();
            self.window.set_ime_allowed(appearance.text_input.is_some());
            self.listener.set_typing(appearance.text_input.is_some());
        }
        if let Some(caret) = appearance.text_input.filter(|&caret| old.text_input != Some(caret)) {
            let (corner, size) = (caret.min, caret.size());
            self.window.set_ime_cursor_area(
                PhysicalPosition::new(corner.x, corner.y),
                PhysicalSize::new(size.x, size.y),
            );
        }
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
