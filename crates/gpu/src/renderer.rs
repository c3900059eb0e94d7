//! The renderer: where frames go, and recovery from a lost device.

use crate::device::{Adapters, Gpu};
use crate::oversize::Splitter;
use crate::painter::{Output, Painter};
use crate::surface::WindowSurface;
use crate::{readback, textures};
use footlight_draw::{DrawList, NativeWindow, Pixels, RenderError, RenderStats, Renderer};
use glam::UVec2;
use std::sync::{Arc, mpsc};

/// Draws on the GPU, through Vulkan, Metal, Direct3D 12, OpenGL, WebGPU or WebGL 2.
///
/// The environment variable `WGPU_BACKEND` (`vulkan`, `metal`, `dx12` or `gl`) picks one of them.
pub struct GpuRenderer {
    /// `None` from when the device is lost until another is open.
    session: Option<Session>,
    opening: Option<Opening>,
    adapters: Adapters,
    window: Option<Arc<dyn NativeWindow>>,
    vsync: bool,
}

impl std::fmt::Debug for GpuRenderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.describe())
    }
}

/// Where a session arrives when it has opened.
type Opening = mpsc::Receiver<Result<Session, RenderError>>;

/// All that lasts as long as one device.
struct Session {
    painter: Painter,
    splitter: Splitter,
    surface: Option<WindowSurface>,
    offscreen: Option<wgpu::TextureView>,
    in_flight: Option<wgpu::SubmissionIndex>,
    gpu: Gpu,
}

impl GpuRenderer {
    /// Opens the best of `adapters`, to present to `window` or, with none, to draw in memory.
    /// The error says why each kind of driver could not be used. In a browser this returns at
    /// once, and that error comes from [`is_ready`](Renderer::is_ready).
    pub fn new(
        adapters: Adapters,
        window: Option<Arc<dyn NativeWindow>>,
    ) -> Result<Self, RenderError> {
        let mut renderer = Self { session: None, opening: None, adapters, window, vsync: true };
        renderer.session()?;
        Ok(renderer)
    }

    /// `None` while a browser is opening one, or has taken it away.
    fn session(&mut self) -> Result<Option<&mut Session>, RenderError> {
        // The old surface must be gone before the window can have another.
        if let Some(old) = self.session.take_if(|session| session.gpu.is_lost()) {
            log::warn!("the GPU was lost, and is being opened again");
            // A browser would otherwise keep its memory until it next collects garbage.
            old.gpu.device.destroy();
        }
        if self.session.is_none() {
            let opening = self.opening.take().unwrap_or_else(|| self.begin_opening());
            match opening.try_recv() {
                Ok(opened) => self.session = Some(opened?),
                Err(_) => self.opening = Some(opening),
            }
        }
        Ok(self.session.as_mut().filter(|session| !session.gpu.is_away()))
    }

    fn begin_opening(&self) -> Opening {
        let ((done, opening), adapters, window) =
            (mpsc::channel(), self.adapters, self.window.clone());
        let open = async move { _ = done.send(Session::open(adapters, window.as_ref()).await) };
        #[cfg(target_family = "wasm")]
        wasm_bindgen_futures::spawn_local(open);
        #[cfg(not(target_family = "wasm"))]
        pollster::block_on(open);
        opening
    }
}

impl Session {
    async fn open(
        adapters: Adapters,
        window: Option<&Arc<dyn NativeWindow>>,
    ) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::open(adapters, window).await?;
        let surface = (surface.zip(window.cloned()))
            .map(|(surface, window)| WindowSurface::new(&gpu, surface, window))
            .transpose()?;
        Ok(Self {
            painter: Painter::new(&gpu),
            splitter: Splitter::default(),
            surface,
            offscreen: None,
            in_flight: None,
            gpu,
        })
    }

    fn check_size(&self, size: UVec2) -> Result<(), RenderError> {
        let (UVec2 { x, y }, limit) = (size, self.gpu.max_side());
        if size.min_element() > 0 && size.max_element() <= limit {
            return Ok(());
        }
        Err(RenderError::new(format_args!(
            "this GPU cannot draw a frame of {x}x{y}: each side must be from 1 to {limit}"
        )))
    }

    fn paint_offscreen(&mut self, list: &DrawList) -> (wgpu::Texture, RenderStats) {
        let size = list.size();
        self.offscreen
            .take_if(|view| UVec2::new(view.texture().width(), view.texture().height()) != size);
        let view = self.offscreen.get_or_insert_with(|| textures::create_view(&self.gpu, size));
        let output = Output { view, format: textures::FORMAT };
        let list = self.splitter.split(list, self.gpu.max_side());
        let (submission, stats) = self.painter.paint(&self.gpu, list, &output);
        // With no swap chain to hold it back, the queue would grow without end. If the wait fails
        // the device is lost, which the next frame sees to.
        if let submission_index @ Some(_) = std::mem::replace(&mut self.in_flight, submission) {
            let _ = self.gpu.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        }
        (view.texture().clone(), stats)
    }
}

impl Renderer for GpuRenderer {
    fn describe(&self) -> String {
        match self.session.as_ref().map(|session| session.gpu.adapter.get_info()) {
            Some(info) if info.name.is_empty() => format!("gpu ({})", info.backend),
            Some(info) => format!("gpu ({}, {})", info.name, info.backend),
            None => "gpu (not open)".to_owned(),
        }
    }

    fn is_ready(&mut self) -> Result<bool, RenderError> {
        Ok(self.session()?.is_some())
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        if list.size().min_element() == 0 {
            return Ok(RenderStats::SKIPPED);
        }
        let vsync = self.vsync;
        let Some(session) = self.session()? else { return Ok(RenderStats::SKIPPED) };
        session.check_size(list.size())?;
        let Some(surface) = &mut session.surface else {
            return Ok(session.paint_offscreen(list).1);
        };
        surface.set_vsync(vsync);
        let Some((frame, view)) = surface.acquire(&session.gpu, list.size())? else {
            return Ok(RenderStats::SKIPPED);
        };
        let output = Output { view: &view, format: surface.format() };
        let list = session.splitter.split(list, session.gpu.max_side());
        let (_, stats) = session.painter.paint(&session.gpu, list, &output);
        session.gpu.queue.present(frame);
        Ok(stats)
    }

    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        let mut attempt = || {
            let session = self.session()?.filter(|_| !cfg!(target_family = "wasm"));
            let session = session
                .ok_or_else(|| RenderError::new("a browser cannot wait for the GPU's picture"))?;
            session.check_size(list.size())?;
            let (texture, _) = session.paint_offscreen(list);
            readback::read(&session.gpu, &texture)
        };
        // A device that was lost on the way is replaced by the second attempt.
        attempt().or_else(|_| attempt())
    }

    fn set_vsync(&mut self, vsync: bool) -> bool {
        self.vsync = vsync;
        let surface = self.session.as_ref().and_then(|session| session.surface.as_ref());
        self.window.is_some() && (vsync || surface.is_some_and(|surface| surface.always_waits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use footlight_draw::{Color, Image, Quad, Rect, Region, Style};

    /// A row of `count` images of `side` pixels, each drawn as one pixel of its own colour.
    fn swatches(count: u32, side: u32) -> (DrawList, Pixels) {
        let expected = Pixels::from_fn(count, 1, |x, _| Color::rgb(x as u8, 255 - x as u8, 7));
        let mut list = DrawList::new(expected.size(), Color::BLACK);
        for (x, &color) in expected.rgba().iter().enumerate() {
            let image = list.image(&Image::new(Pixels::new(side, side, color.into())));
            let rect = Rect::new(x as f32, 0.0, 1.0, 1.0);
            list.add_quads(
                Style::default(),
                [Quad::new(rect, image, Region::new(0, 0, side, side))],
            );
        }
        (list, expected)
    }

    #[test]
    #[ignore = "needs a GPU driver"]
    fn two_hundred_images_take_one_draw_call_and_leave_with_their_last_user() {
        let mut renderer = GpuRenderer::new(Adapters::Any, None).unwrap();
        let (mut list, expected) = swatches(200, 64);
        assert_eq!(renderer.render(&list).unwrap().draw_calls, 1);
        assert_eq!(renderer.capture(&list).unwrap().rgba(), expected.rgba());
        list.reset(UVec2::ONE, Color::BLACK);
        assert_eq!(renderer.render(&list).unwrap().images, 1);
    }

    #[test]
    #[ignore = "needs a GPU driver"]
    fn large_frames_that_grow_and_shrink_show_their_own_quads_through_a_lost_device() {
        let mut renderer = GpuRenderer::new(Adapters::Any, None).unwrap();
        for (round, rows) in (0..).zip([30, 30, 30, 90, 3, 90, 40, 40, 40, 40, 40, 40, 40]) {
            let expected = Pixels::from_fn(100, rows, |x, y| Color::rgb(x as u8, y as u8, round));
            let mut list = DrawList::new(expected.size(), Color::BLACK);
            for (index, &color) in expected.rgba().iter().enumerate() {
                let place = Rect::new((index % 100) as f32, (index / 100) as f32, 1.0, 1.0);
                list.fill(place, color.into());
            }
            if round == 8 {
                renderer.session.as_mut().unwrap().gpu.device.destroy();
            }
            renderer.render(&list).unwrap();
            assert!(renderer.capture(&list).unwrap().rgba() == expected.rgba(), "round {round}");
        }
    }

    #[test]
    #[ignore = "needs a GPU driver"]
    fn an_image_over_the_limit_is_drawn_whole() {
        let mut renderer = GpuRenderer::new(Adapters::Any, None).unwrap();
        let width = (renderer.session.as_mut().unwrap().gpu.max_side() + 100).min(Image::MAX_SIDE);
        let color = |x: u32, y: u32| Color::rgb(x as u8, (x >> 8) as u8, y as u8);
        let image = Image::new(Pixels::from_fn(width, 3, color));
        for left in [0, 2000, width - 200] {
            let mut list = DrawList::new(UVec2::new(200, 3), Color::BLACK);
            let place = Rect::new(-(left as f32), 0.0, width as f32, 3.0);
            let quad = Quad::new(place, list.image(&image), Region::whole(image.size()));
            list.add_quads(Style::default(), [quad]);
            let expected = Pixels::from_fn(200, 3, |x, y| color(left + x, y));
            assert_eq!(renderer.capture(&list).unwrap().rgba(), expected.rgba());
        }
    }

    #[test]
    #[ignore = "needs a GPU driver"]
    fn a_lost_device_is_made_again_with_its_textures() {
        let mut renderer = GpuRenderer::new(Adapters::Any, None).unwrap();
        for side in [4, 600] {
            let (list, expected) = swatches(3, side);
            renderer.render(&list).unwrap();
            renderer.session.as_mut().unwrap().gpu.device.destroy();
            renderer.render(&list).unwrap();
            assert_eq!(renderer.capture(&list).unwrap().rgba(), expected.rgba());
        }
    }

    #[test]
    #[ignore = "needs a GPU driver"]
    #[cfg(feature = "3d")]
    fn a_lost_device_is_made_again_with_its_meshes_maps_and_sky() {
        use footlight_draw::space::*;
        let (mut data, mut surface) = (MeshData::default(), Surface::default());
        data.positions =
            [[-9.0, -9.0, -1.0], [9.0, -9.0, -1.0], [0.0, 9.0, -1.0]].map(Into::into).into();
        surface.color_map = Some(Texture::new(Image::new(Pixels::new(4, 4, Color::RED))));
        let mut list = DrawList::new(UVec2::splat(8), Color::BLUE);
        let pass3 = list.add_pass3(Style::default());
        pass3.viewport = Region::new(0, 0, 8, 8);
        pass3.surfaces.push(surface);
        pass3.instances.push(Instance::new(glam::Affine3::IDENTITY, Color::WHITE));
        pass3.batches.push(MeshBatch::new(Mesh::new(data).unwrap(), 0, 0..1));

        let mut renderer = GpuRenderer::new(Adapters::Any, None).unwrap();
        let before = renderer.capture(&list).unwrap();
        assert!(before.rgba().iter().all(|pixel| pixel[0] > 200 && pixel[2] < 80));
        renderer.session.as_mut().unwrap().gpu.device.destroy();
        renderer.render(&list).unwrap();
        assert_eq!(renderer.capture(&list).unwrap().rgba(), before.rgba());
    }

    #[test]
    #[ignore = "needs a display and a GPU driver"]
    #[cfg(target_os = "linux")]
    fn a_window_is_drawn_to_again_after_its_surface_or_its_device_is_lost() {
        use winit::platform::x11::EventLoopBuilderExtX11;
        let events = winit::event_loop::EventLoop::builder().with_any_thread(true).build().unwrap();
        let (list, _) = swatches(64, 4);
        let size = winit::dpi::PhysicalSize::new(list.size().x, list.size().y);
        #[expect(deprecated, reason = "the test runs no loop")]
        let window =
            events.create_window(winit::window::Window::default_attributes().with_inner_size(size));
        let mut renderer =
            GpuRenderer::new(Adapters::Any, Some(Arc::new(window.unwrap()))).unwrap();
        assert_eq!(renderer.render(&list).unwrap().draw_calls, 1);

        renderer.session.as_mut().unwrap().surface.as_mut().unwrap().lose();
        assert_eq!(renderer.render(&list).unwrap().draw_calls, 1);

        let device = &renderer.session.as_mut().unwrap().gpu.device;
        device.destroy();
        let _ = device.poll(wgpu::PollType::wait_indefinitely());
        assert_eq!(renderer.render(&list).unwrap().draw_calls, 1);
        assert!(!renderer.session.unwrap().gpu.is_lost());
    }
}
