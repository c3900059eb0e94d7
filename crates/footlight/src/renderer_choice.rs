//! Picks one of the built-in renderers.

mod lasting;

use crate::draw::{CpuRenderer, NativeWindow, RenderError, Renderer};
use crate::{Error, Result};
use std::sync::Arc;

/// Which built-in renderer to use, as `--renderer` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererChoice {
    /// A hardware GPU if there is one, and otherwise the CPU, with the reason in the log.
    Auto,
    /// The GPU, even one that a driver emulates.
    Gpu,
    /// The CPU.
    Cpu,
}

impl RendererChoice {
    /// The choice in `FOOTLIGHT_RENDERER`, if that is set.
    pub fn from_environment() -> Result<Option<Self>> {
        let value = std::env::var_os("FOOTLIGHT_RENDERER").filter(|value| !value.is_empty());
        let wrong = |cause| Error::usage(format_args!("FOOTLIGHT_RENDERER: {cause}"));
        value.map(|value| value.to_string_lossy().parse().map_err(wrong)).transpose()
    }

    /// Starts the renderer, to present to `window` or, with none, to draw in memory. If a window's GPU is lost,
    /// it is tried for some seconds, and then the CPU takes over.
    pub fn start(self, window: Option<Arc<dyn NativeWindow>>) -> Result<Box<dyn Renderer>> {
        if self == Self::Cpu {
            return Ok(cpu(window)?);
        }
        let falls_back = self == Self::Auto;
        match gpu(window.clone(), falls_back) {
            Ok(gpu) if window.is_none() && !cfg!(target_family = "wasm") => Ok(gpu),
            Ok(gpu) => Ok(Box::new(lasting::Lasting::new(gpu, window, falls_back))),
            Err(reason) if falls_back => {
                log::info!("drawing on the CPU, because there is {reason}");
                Ok(cpu(window)?)
            }
            Err(error) => Err(Error::new(format_args!("{error}; use --renderer cpu"))),
        }
    }
}

impl std::str::FromStr for RendererChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choices = [("auto", Self::Auto), ("gpu", Self::Gpu), ("cpu", Self::Cpu)];
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found
            .map(|(_, choice)| *choice)
            .ok_or_else(|| format!("expected auto, gpu or cpu, not `{text}`"))
    }
}

fn cpu(window: Option<Arc<dyn NativeWindow>>) -> Result<Box<dyn Renderer>, RenderError> {
    Ok(Box::new(window.map_or_else(|| Ok(CpuRenderer::new()), CpuRenderer::for_window)?))
}

#[cfg(feature = "gpu")]
fn gpu(
    window: Option<Arc<dyn NativeWindow>>,
    hardware_only: bool,
) -> Result<Box<dyn Renderer>, RenderError> {
    use crate::draw::{Adapters, GpuRenderer};
    Ok(Box::new(GpuRenderer::new(
        if hardware_only { Adapters::Hardware } else { Adapters::Any },
        window,
    )?))
}

#[cfg(not(feature = "gpu"))]
fn gpu(_: Option<Arc<dyn NativeWindow>>, _: bool) -> Result<Box<dyn Renderer>, RenderError> {
    Err(RenderError::new("no GPU renderer in this build, which lacks the feature `gpu`"))
}
