//! Opens a window on the desktop, and fetches its events when it is asked to.

use super::events::Listener;
use footlight_core::{Error, Result, WindowSettings};
use glam::UVec2;
use std::sync::Arc;
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{CustomCursorSource, Window, WindowId};

pub(super) struct Pump(EventLoop<()>);

impl Pump {
    /// With its window, and the size of that.
    pub fn open(title: &str, settings: &WindowSettings) -> Result<(Self, Arc<Window>, UVec2)> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !cfg!(any(windows, target_vendor = "apple"))
            && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
        {
            return Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"));
        }
        let event_loop = EventLoop::new().map_err(no_display)?;
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(settings.size.x, settings.size.y))
            .with_resizable(settings.resizable);
        // A desktop finds a window's launcher, and on Wayland its icon, by this name.
        #[cfg(target_os = "linux")]
        let attributes = {
            use winit::platform::wayland::WindowAttributesExtWayland;
            attributes.with_name(crate::plain_name(title), crate::plain_name(title))
        };
        #[expect(deprecated, reason = "the replacement works only inside a loop that winit owns")]
        let window = event_loop.create_window(attributes).map_err(no_display)?;
        let size = window.inner_size();
        Ok((Self(event_loop), Arc::new(window), UVec2::new(size.width, size.height)))
    }

    /// Returns whether the display is still there.
    pub fn pump(&mut self, listener: &mut Listener) -> bool {
        matches!(self.0.pump_app_events(Some(Duration::ZERO), listener), PumpStatus::Continue)
    }

    pub fn set_cursor(&self, window: &Window, source: CustomCursorSource) {
        window.set_cursor(self.0.create_custom_cursor(source));
    }
}

fn no_display(cause: impl std::fmt::Display) -> Error {
    // winit starts some messages with a place in its own source.
    let cause = cause.to_string();
    let rest = cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    let cause = rest.map_or(&*cause, |(_, rest)| rest);
    Error::new(format_args!(
        "there is no display to open a window on ({cause}); use --headless to run without one"
    ))
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.on_window(event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.on_device(&event);
    }
}
