//! Stands in for a screen reader's adapter, in a build or on a system that has none.

use footlight_core::{AccessibleTree, Event};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub(super) struct Reader;

impl Reader {
    pub fn new(_: &ActiveEventLoop, _: &Window, _: &str) -> Self {
        Self
    }

    pub fn is_listening(&self) -> bool {
        false
    }

    pub fn hear(&mut self, _: &Window, _: &WindowEvent) {}

    pub fn take_requests(&mut self, _: &mut Vec<Event>) {}

    pub fn read_out(&mut self, _: AccessibleTree) {}
}
