//! Finds an adapter and opens a device on it.

use footlight_draw::{NativeWindow, RenderError};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Which adapters a [`GpuRenderer`](crate::GpuRenderer) may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adapters {
    /// Any, even a driver that emulates a GPU on the CPU.
    Any,
    /// Real hardware only.
    Hardware,
    /// wgpu's back end that accepts everything and draws nothing, for benchmarks.
    #[cfg(feature = "noop")]
    Noop,
}

/// An open device.
pub(crate) struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub vetting: crate::vetting::Vetting,
    lost: Arc<AtomicBool>,
    away: Arc<AtomicBool>,
    /// How many errors wgpu has reported.
    errors: Arc<AtomicU32>,
}

impl Gpu {
    /// Opens the best of `adapters`, with a surface on `window` if there is one.
    pub async fn open(
        adapters: Adapters,
        window: Option<&Arc<dyn NativeWindow>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), RenderError> {
        // GL is tried apart, and last, because merely loading it is slow.
        let families = match (adapters, wgpu::Backends::from_env()) {
            #[cfg(feature = "noop")]
            (Adapters::Noop, _) => vec![wgpu::Backends::NOOP],
            (_, Some(chosen)) => vec![chosen],
            _ if IN_BROWSER && cfg!(feature = "webgl") => {
                vec![wgpu::Backends::BROWSER_WEBGPU, wgpu::Backends::GL]
            }
            _ if IN_BROWSER => vec![wgpu::Backends::BROWSER_WEBGPU],
            _ => vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
        };
        let mut reasons = Vec::new();
        for backends in families {
            match Self::open_on(backends, adapters, window).await {
                Ok(opened) => return Ok(opened),
                Err(reason) => reasons.push(format!("{}: {reason}", family_name(backends))),
            }
        }
        Err(RenderError::new(format_args!("no usable GPU ({})", reasons.join("; "))))
    }

    async fn open_on(
        backends: wgpu::Backends,
        adapters: Adapters,
        window: Option<&Arc<dyn NativeWindow>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), String> {
        let mut descriptor = match window {
            Some(window) => {
                wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Arc::clone(window)))
            }
            None => wgpu::InstanceDescriptor::new_without_display_handle(),
        };
        descriptor.backends = backends;
        descriptor.flags = wgpu::InstanceFlags::empty().with_env();
        descriptor.backend_options.noop.enable = backends == wgpu::Backends::NOOP;
        let instance = wgpu::Instance::new(descriptor);

        let own_surface = || {
            let surface = window.map(|window| instance.create_surface(Arc::clone(window)));
            surface.transpose().map_err(|_| "no driver for this window")
        };
        // A canvas keeps the first kind of context that it is given, so it gets none until that is
        // known to be the one to use.
        #[cfg(target_family = "wasm")]
        let mut surface = Some(crate::browser::scratch_surface(&instance)?);
        #[cfg(not(target_family = "wasm"))]
        let mut surface = own_surface()?;
        let mut adapter = best_adapter(&instance, surface.as_ref(), adapters).await?;
        if IN_BROWSER && backends == wgpu::Backends::GL && window.is_some() {
            surface = own_surface()?;
            adapter = best_adapter(&instance, surface.as_ref(), adapters).await?;
        }
        let info = adapter.get_info();

        let limits = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: limits.max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(limits)
        };
        // A GPU that has no memory of its own can read vertices where they are written.
        let mut required_features = adapter.features() & wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
        if info.device_type == wgpu::DeviceType::DiscreteGpu {
            required_features = wgpu::Features::empty();
        }
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|error| error.to_string())?;

        if backends == wgpu::Backends::BROWSER_WEBGPU || window.is_none() {
            surface = own_surface()?;
        }

        let [lost, away] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        let errors = Arc::new(AtomicU32::new(0));
        let (count, spoilt) = (Arc::clone(&errors), Arc::clone(&lost));
        // wgpu's own handler panics, and a frame that fails is no reason to end a game.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            log::error!("GPU error: {error}");
            count.fetch_add(1, Ordering::Relaxed);
            // What could not be allocated stays in a cache, and fails each frame that uses it.
            if matches!(error, wgpu::Error::OutOfMemory { .. }) {
                spoilt.store(true, Ordering::Relaxed);
            }
        }));
        #[cfg(target_family = "wasm")]
        crate::browser::flag_lost_context(Arc::clone(&away), Arc::clone(&lost));
        Ok((
            Self {
                instance,
                adapter,
                device,
                queue,
                vetting: Default::default(),
                lost,
                away,
                errors,
            },
            surface,
        ))
    }

    pub fn is_lost(&self) -> bool {
        let flagged = || self.lost.load(Ordering::Relaxed);
        // The callback may not run until the device is polled.
        flagged() || self.poll(wgpu::PollType::Poll).is_err() || flagged()
    }

    /// Polls the device. wgpu panics if the driver answers that it is lost, and this gives an error.
    pub fn poll(&self, how: wgpu::PollType) -> Result<(), RenderError> {
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(status) => status.map(drop).map_err(RenderError::new),
            Err(_) => Err(RenderError::new("the GPU was lost")),
        }
    }

    /// Makes a `call` to wgpu that returns nothing, and says whether it worked. WebGPU reports
    /// its errors too late for this.
    pub fn succeeds(&self, call: impl FnOnce()) -> bool {
        let before = self.errors.load(Ordering::Relaxed);
        call();
        // A call on a lost device fails with no error.
        self.errors.load(Ordering::Relaxed) == before && !self.is_lost()
    }

    /// Whether a browser has taken it for now. It cannot be used, nor another opened, until it is lost.
    pub fn is_away(&self) -> bool {
        self.away.load(Ordering::Relaxed)
    }

    /// Whether it draws from buffers that can be mapped.
    pub fn shares_memory(&self) -> bool {
        self.device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS)
    }

    /// The longest side that a texture can have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

async fn best_adapter(
    instance: &wgpu::Instance,
    compatible_surface: Option<&wgpu::Surface<'_>>,
    adapters: Adapters,
) -> Result<wgpu::Adapter, String> {
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options =
        wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
    let adapter = instance.request_adapter(&options).await.map_err(|_| "no adapter")?;
    let info = adapter.get_info();
    match adapters == Adapters::Hardware && info.device_type == wgpu::DeviceType::Cpu {
        true if info.name.is_empty() => Err("the driver is a software one".to_owned()),
        true => Err(format!("{} is a software driver", info.name)),
        false => Ok(adapter),
    }
}

fn family_name(backends: wgpu::Backends) -> &'static str {
    match backends {
        wgpu::Backends::BROWSER_WEBGPU => "WebGPU",
        wgpu::Backends::GL if IN_BROWSER => "WebGL 2",
        wgpu::Backends::GL => "OpenGL",
        wgpu::Backends::PRIMARY => "Vulkan, Metal or Direct3D",
        _ => "the chosen back end",
    }
}

#[cfg(all(test, feature = "noop", not(target_family = "wasm")))]
mod tests {
    use super::*;

    #[test]
    fn a_call_fails_if_it_is_invalid_or_the_device_is_lost() {
        let (gpu, _) = pollster::block_on(Gpu::open(Adapters::Noop, None)).unwrap();
        let create = |side: u32| {
            gpu.succeeds(|| _ = crate::textures::create_view(&gpu, glam::UVec2::splat(side)))
        };
        assert_eq!([1, 0, 1].map(create), [true, false, true]);
        gpu.device.destroy();
        assert!(!create(1));
    }
}
