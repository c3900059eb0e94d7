//! Puts a canvas on the page, and keeps its events until they are asked for.

use super::events::Listener;
use crate::web::Page;
use footlight_core::{Error, Result, WindowSettings};
use glam::{UVec2, vec2};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{CustomCursorSource, Window, WindowId};

/// One of these is the window's, and the other is winit's, which calls it from the browser's own loop.
#[derive(Clone)]
pub(super) struct Pump(Rc<Shared>);

struct Shared {
    window: Arc<Window>,
    events: RefCell<Vec<Heard>>,
    /// Only winit's side can make a cursor of it.
    cursor: Cell<Option<CustomCursorSource>>,
}

enum Heard {
    Window(WindowEvent),
    Device(DeviceEvent),
}

impl Pump {
    /// With its window, and the size of that.
    pub fn open(_: &str, _: &WindowSettings) -> Result<(Self, Arc<Window>, UVec2)> {
        let failed = |cause: &dyn std::fmt::Display| Error::new(cause).context("the page's canvas");
        let canvas = Page::find()?.canvas();
        let area = canvas.get_bounding_client_rect();
        let event_loop = EventLoop::new().map_err(|error| failed(&error))?;
        #[expect(deprecated, reason = "the replacement works only inside a loop that winit owns")]
        let window =
            event_loop.create_window(Window::default_attributes().with_canvas(Some(canvas)));
        let window = Arc::new(window.map_err(|error| failed(&error))?);
        // winit knows the size only once the browser has told it, after the game has begun.
        let size = vec2(area.width() as f32, area.height() as f32) * window.scale_factor() as f32;
        let (events, cursor) = Default::default();
        let pump = Self(Rc::new(Shared { window: Arc::clone(&window), events, cursor }));
        event_loop.spawn_app(pump.clone());
        Ok((pump, window, size.round().as_uvec2()))
    }

    /// Returns whether the display is still there.
    pub fn pump(&mut self, listener: &mut Listener) -> bool {
        for heard in self.0.events.borrow_mut().drain(..) {
            match heard {
                Heard::Window(event) => listener.on_window(event),
                Heard::Device(event) => listener.on_device(&event),
            }
        }
        true
    }

    pub fn set_cursor(&self, window: &Window, source: CustomCursorSource) {
        self.0.cursor.set(Some(source));
        window.request_redraw();
    }
}

impl ApplicationHandler for Pump {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.0.events.borrow_mut().push(Heard::Window(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.0.events.borrow_mut().push(Heard::Device(event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Rc::strong_count(&self.0) == 1 {
            event_loop.exit();
        } else if let Some(source) = self.0.cursor.take() {
            self.0.window.set_cursor(event_loop.create_custom_cursor(source));
        }
    }
}
