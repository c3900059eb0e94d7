//! A window's swap chain, kept in step with the size of each frame.

use crate::device::Gpu;
use footlight_draw::{NativeWindow, RenderError};
use glam::UVec2;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Current;

pub(crate) struct WindowSurface {
    /// `None` from when it is lost until it is made again.
    surface: Option<wgpu::Surface<'static>>,
    window: Arc<dyn NativeWindow>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// Whether this device has ever configured a surface on the window.
    proven: bool,
    /// It waits for the display even with no vsync, as OpenGL does on Linux.
    pub always_waits: bool,
}

impl WindowSurface {
    pub fn new(
        gpu: &Gpu,
        surface: wgpu::Surface<'static>,
        window: Arc<dyn NativeWindow>,
    ) -> Result<Self, RenderError> {
        let mut config = (surface.get_default_config(&gpu.adapter, 1, 1))
            .ok_or_else(|| RenderError::new("the GPU cannot present to this window"))?;
        // Colours are blended as sRGB values, so the target must not convert them.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let wgpu::SurfaceCapabilities { formats: offered, present_modes, .. } =
            surface.get_capabilities(&gpu.adapter);
        let always_waits =
            !cfg!(target_family = "wasm") && present_modes == [wgpu::PresentMode::Fifo];
        match offered.iter().find(|format| plain.contains(format)) {
            Some(&format) => config.format = format,
            None => config.view_formats = vec![config.format.remove_srgb_suffix()],
        }
        Ok(Self {
            surface: Some(surface),
            window,
            config,
            configured: false,
            proven: false,
            always_waits,
        })
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        use wgpu::PresentMode::{AutoNoVsync, Fifo};
        let mode = if vsync { Fifo } else { AutoNoVsync };
        self.configured &= self.config.present_mode == mode;
        self.config.present_mode = mode;
    }

    /// The next texture to draw into and a view of it, or `None` if this frame must be skipped.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
    ) -> Result<Option<(wgpu::SurfaceTexture, wgpu::TextureView)>, RenderError> {
        self.configured &= (self.config.width, self.config.height) == size.into();
        (self.config.width, self.config.height) = size.into();
        // A surface that is outdated or lost gets one more try in the same frame.
        for _ in 0..2 {
            let surface = match self.surface.take() {
                Some(surface) => surface,
                None => (gpu.instance.create_surface(Arc::clone(&self.window)))
                    .map_err(RenderError::new)?,
            };
            let surface = self.surface.insert(surface);
            // wgpu panics if a surface that it could not configure is asked for a texture.
            if !self.configured && !gpu.succeeds(|| surface.configure(&gpu.device, &self.config)) {
                self.lose();
                if self.proven || gpu.is_lost() {
                    break;
                }
                return Err(RenderError::new("the GPU cannot present to this window"));
            }
            self.proven = true;
            let current = surface.get_current_texture();
            self.configured = matches!(current, Current::Success(_));
            match current {
                Current::Success(frame) | Current::Suboptimal(frame) => {
                    let format = Some(self.config.format.remove_srgb_suffix());
                    let descriptor = wgpu::TextureViewDescriptor { format, ..Default::default() };
                    let view = frame.texture.create_view(&descriptor);
                    return Ok(Some((frame, view)));
                }
                Current::Timeout | Current::Occluded => {
                    self.configured = true;
                    break;
                }
                Current::Outdated | Current::Validation => {}
                Current::Lost => self.lose(),
            }
        }
        Ok(None)
    }

    /// Drops the surface, so that the next frame makes another.
    pub fn lose(&mut self) {
        log::warn!("the window's surface was lost, and is being made again");
        self.surface = None;
        self.configured = false;
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
    }
}
