//! A host's view, and the frame and renderer that stand for it in the engine.

use crate::draw::{DrawList, NativeWindow, RenderError, RenderStats, Renderer};
use crate::engine::{Appearance, Frame};
use crate::{Event, Metrics, Pixels, Result};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// Where a [`HostedGame`](crate::HostedGame) is shown.
#[derive(Clone, Debug)]
pub struct HostView {
    pub(super) window: Option<Arc<dyn NativeWindow>>,
    pub(super) metrics: Metrics,
}

impl HostView {
    /// A window or view of the system's, which the game presents to. For one that is known only by its
    /// raw handles, use a [`RawView`](crate::platform::RawView).
    pub fn window(window: Arc<dyn NativeWindow>, metrics: Metrics) -> Self {
        Self { window: Some(window), metrics }
    }

    /// Pictures in memory, which the host [takes](crate::HostedGame::take_pixels) and shows as it likes.
    pub fn pixels(metrics: Metrics) -> Self {
        Self { window: None, metrics }
    }
}

/// What passes between the host and the engine.
pub(super) struct Exchange {
    pub view: HostView,
    pub events: Vec<Event>,
    pub appearance: Appearance,
    pub copied: Option<String>,
    pub pixels: Option<Pixels>,
}

#[derive(Clone)]
pub(super) struct HostFrame(pub Rc<RefCell<Exchange>>);

impl HostFrame {
    pub fn new(view: HostView) -> Self {
        let (events, appearance, copied, pixels) = Default::default();
        Self(Rc::new(RefCell::new(Exchange { view, events, appearance, copied, pixels })))
    }

    /// `renderer`, made to leave its pictures here if there is no window for them.
    pub fn adapt(&self, renderer: Box<dyn Renderer>) -> Box<dyn Renderer> {
        match self.native_window() {
            Some(_) => renderer,
            None => Box::new(IntoPixels { renderer, frame: self.clone() }),
        }
    }
}

impl Frame for HostFrame {
    fn poll(&mut self, events: &mut Vec<Event>) -> Result {
        events.append(&mut self.0.borrow_mut().events);
        Ok(())
    }

    fn metrics(&self) -> Metrics {
        self.0.borrow().view.metrics
    }

    /// There is no knowing when a host's window has been uncovered.
    fn keeps_picture(&self) -> bool {
        self.0.borrow().view.window.is_none()
    }

    fn native_window(&self) -> Option<Arc<dyn NativeWindow>> {
        self.0.borrow().view.window.clone()
    }

    fn set_appearance(&mut self, appearance: &Appearance) {
        self.0.borrow_mut().appearance = appearance.clone();
    }

    fn copy(&mut self, text: &str) {
        self.0.borrow_mut().copied = Some(text.to_owned());
    }
}

struct IntoPixels {
    renderer: Box<dyn Renderer>,
    frame: HostFrame,
}

impl Renderer for IntoPixels {
    fn describe(&self) -> String {
        self.renderer.describe()
    }

    fn is_ready(&mut self) -> Result<bool, RenderError> {
        self.renderer.is_ready()
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        self.frame.0.borrow_mut().pixels = Some(self.renderer.capture(list)?);
        Ok(RenderStats::default())
    }

    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        self.renderer.capture(list)
    }
}
