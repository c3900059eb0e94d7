//! What winit has said, kept until the window is polled.

use footlight_core::{Event, Result};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CustomCursor, CustomCursorSource, WindowId};

pub(super) enum Heard {
    Window(WindowEvent),
    Device(DeviceEvent),
    /// Text that a page has taken, which winit knows nothing of.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a page has any"))]
    Text(Event),
    Cursor(CustomCursor),
}

/// The window and its [`Handler`] share this. Neither holds a borrow across a call to the system, which
/// may call back.
#[derive(Default)]
pub(super) struct Inbox {
    pub heard: RefCell<Vec<Heard>>,
    /// Only the handler can make a cursor of it.
    pub cursor: Cell<Option<CustomCursorSource>>,
    /// When the last frame was presented, until Wayland's compositor asks for the next.
    pub presented: Cell<Option<Instant>>,
    /// The connection to the display has ended.
    pub is_cut_off: Cell<bool>,
}

type Opened = Box<dyn FnOnce(Result<super::SystemWindow>)>;

/// winit's side of a window.
pub(super) struct Handler {
    pub inbox: Rc<Inbox>,
    /// The window that is still to be opened, and who gets it.
    wanted: Option<(super::Wanted, Opened)>,
}

impl Handler {
    pub fn new(
        wanted: super::Wanted,
        opened: impl FnOnce(Result<super::SystemWindow>) + 'static,
    ) -> Self {
        Self { inbox: Rc::default(), wanted: Some((wanted, Box::new(opened))) }
    }

    fn hear(&self, heard: Heard) {
        self.inbox.heard.borrow_mut().push(heard);
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((wanted, opened)) = self.wanted.take() {
            opened(super::SystemWindow::create(event_loop, wanted, Rc::clone(&self.inbox)));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // That one answers the window's own request, and does not mean that its picture is gone.
        if event != WindowEvent::RedrawRequested || self.inbox.presented.take().is_none() {
            self.hear(Heard::Window(event));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if matches!(event, DeviceEvent::MouseMotion { .. }) {
            self.hear(Heard::Device(event));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Rc::strong_count(&self.inbox) == 1 && self.wanted.is_none() {
            event_loop.exit();
        } else if let Some(source) = self.inbox.cursor.take() {
            self.hear(Heard::Cursor(event_loop.create_custom_cursor(source)));
        }
    }
}
