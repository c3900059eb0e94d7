//! The GPU renderer in a window, with the CPU's behind it.

use crate::Pixels;
use crate::draw::{CpuRenderer, DrawList, NativeWindow, RenderError, RenderStats, Renderer};
use std::sync::Arc;
use web_time::{Duration, Instant};

const IN_BROWSER: bool = cfg!(target_family = "wasm");
/// The wait between two tries of a GPU that has failed, and how long those go on. A driver that is reset or
/// updated is away for some seconds.
const RETRY: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(6));

pub(super) struct Lasting {
    renderer: Box<dyn Renderer>,
    window: Option<Arc<dyn NativeWindow>>,
    stage: Stage,
    retry: (Duration, Duration),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A browser has yet to say whether it has a GPU. With `true`, the CPU will do.
    Starting(bool),
    Drawing,
    /// With the times of the first failure and of the last.
    Failing(Instant, Instant),
    OnCpu,
}

impl Lasting {
    pub fn new(
        gpu: Box<dyn Renderer>,
        window: Option<Arc<dyn NativeWindow>>,
        falls_back: bool,
    ) -> Self {
        let stage = if IN_BROWSER { Stage::Starting(falls_back) } else { Stage::Drawing };
        Self { renderer: gpu, window, stage, retry: RETRY }
    }

    /// Waits for the GPU to come back, or gives it up.
    fn fail(&mut self, error: RenderError) -> Result<(), RenderError> {
        let now = Instant::now();
        match self.stage {
            Stage::Starting(false) | Stage::OnCpu => return Err(error),
            Stage::Starting(true) => log::info!("drawing on the CPU, because there is {error}"),
            Stage::Drawing => {
                log::warn!("{error}; trying again");
                self.stage = Stage::Failing(now, now);
                return Ok(());
            }
            Stage::Failing(first, _) if now - first < self.retry.1 => {
                self.stage = Stage::Failing(first, now);
                return Ok(());
            }
            Stage::Failing(..) => {
                log::warn!("{error}; drawing on the CPU from now on");
                #[cfg(target_family = "wasm")]
                if let (Ok(page), Some(window)) =
                    (footlight_platform::web::Page::find(), &mut self.window)
                {
                    *window = page.spare_canvas();
                }
            }
        }
        // The GPU must let go of the window first.
        (self.renderer, self.stage) = (Box::new(CpuRenderer::new()), Stage::OnCpu);
        // A window that Direct3D has presented to shows nothing else, so Windows' own software driver comes first.
        let emulated = cfg!(windows).then(|| super::gpu(self.window.clone(), false).ok()).flatten();
        self.renderer = emulated.map_or_else(|| super::cpu(self.window.clone()), Ok)?;
        log::info!("renderer: {}", self.describe());
        Ok(())
    }
}

impl Renderer for Lasting {
    fn describe(&self) -> String {
        self.renderer.describe()
    }

    fn is_ready(&mut self) -> Result<bool, RenderError> {
        if matches!(self.stage, Stage::Failing(_, last) if last.elapsed() < self.retry.0) {
            return Ok(false);
        }
        let is_ready =
            self.renderer.is_ready().or_else(|error| self.fail(error).map(|()| false))?;
        if is_ready && matches!(self.stage, Stage::Starting(_)) {
            self.stage = Stage::Drawing;
            log::info!("renderer: {}", self.describe());
        }
        Ok(is_ready)
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        let stats = self
            .renderer
            .render(list)
            .or_else(|error| self.fail(error).map(|()| RenderStats::SKIPPED))?;
        if !stats.is_skipped && matches!(self.stage, Stage::Failing(..)) {
            self.stage = Stage::Drawing;
        }
        Ok(stats)
    }

    /// A browser cannot wait for the GPU's picture. They are rare, as for a save's thumbnail.
    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        let own = (!IN_BROWSER).then(|| self.renderer.capture(list).ok()).flatten();
        own.map_or_else(|| CpuRenderer::new().capture(list), Ok)
    }

    fn set_vsync(&mut self, vsync: bool) -> bool {
        self.renderer.set_vsync(vsync)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails this many more times.
    struct Flaky(u32);

    impl Renderer for Flaky {
        fn describe(&self) -> String {
            "flaky".to_owned()
        }

        fn render(&mut self, _: &DrawList) -> Result<RenderStats, RenderError> {
            self.0 = self.0.saturating_sub(1);
            if self.0 > 0 { Err(RenderError::new("no GPU")) } else { Ok(RenderStats::default()) }
        }

        fn capture(&mut self, _: &DrawList) -> Result<Pixels, RenderError> {
            Err(RenderError::new("no GPU"))
        }
    }

    #[test]
    fn a_lost_gpu_is_tried_again_and_then_the_cpu_takes_over() {
        let list = DrawList::new(glam::UVec2::ONE, crate::Color::RED);
        for (patience, comes_back) in [(Duration::MAX, true), (Duration::ZERO, false)] {
            let mut renderer = Lasting::new(Box::new(Flaky(9)), None, false);
            renderer.retry = (Duration::ZERO, patience);
            let skipped =
                Vec::from_iter((0..10).map(|_| renderer.render(&list).unwrap().is_skipped));
            assert!(skipped[0] && !skipped[9] && (renderer.describe() == "flaky") == comes_back);
            assert_eq!(renderer.capture(&list).unwrap().get(0, 0), Some(crate::Color::RED));
        }
    }
}
