//! The GPU renderer in a browser, where nothing can be waited for.

use crate::Pixels;
use crate::draw::{CpuRenderer, DrawList, NativeWindow, RenderError, RenderStats, Renderer};
use std::sync::Arc;

pub(super) struct InBrowser {
    renderer: Box<dyn Renderer>,
    /// What the CPU should present to if the GPU turns out not to start.
    fallback: Option<Option<Arc<dyn NativeWindow>>>,
    started: bool,
}

impl InBrowser {
    pub fn new(gpu: Box<dyn Renderer>, fallback: Option<Option<Arc<dyn NativeWindow>>>) -> Self {
        Self { renderer: gpu, fallback, started: false }
    }
}

impl Renderer for InBrowser {
    fn describe(&self) -> String {
        self.renderer.describe()
    }

    fn is_ready(&mut self) -> Result<bool, RenderError> {
        let ready = self.renderer.is_ready().or_else(|reason| {
            let window = self.fallback.take().ok_or_else(|| reason.clone())?;
            log::info!("drawing on the CPU, because there is {reason}");
            self.renderer = super::cpu(window)?;
            Ok(true)
        })?;
        if ready && !std::mem::replace(&mut self.started, true) {
            // The canvas can have no other kind of context now.
            self.fallback = None;
            log::info!("renderer: {}", self.describe());
        }
        Ok(ready)
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        self.renderer.render(list)
    }

    /// Pictures are rare, as for a save's thumbnail, and the CPU has one at once.
    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        CpuRenderer::new().capture(list)
    }

    fn set_vsync(&mut self, vsync: bool) -> bool {
        self.renderer.set_vsync(vsync)
    }
}
