//! The renderer: keeps a list's images, and runs its passes in order.

use crate::bands::Bands;
use crate::blend::{pack, unpack};
use crate::simd;
#[cfg(feature = "3d")]
use crate::space::{Space, Target};
use crate::texture::Texture;
use crate::tile::Job;
use crate::window::Window;
use crate::workers::Workers;
use footlight_draw::{
    Cache, Color, DrawList, Image, NativeWindow, Pass, Pixels, RenderError, RenderStats, Renderer,
};
use glam::UVec2;
use std::fmt;
use std::sync::Arc;

/// Draws with the processor alone, in a window or in memory. See the [crate's page](crate).
pub struct CpuRenderer {
    window: Option<Window>,
    /// The last frame that was drawn in memory.
    frame: Texture,
    painter: Painter,
}

impl CpuRenderer {
    /// A renderer that draws in memory. It takes no memory and starts no thread until it is used.
    pub fn new() -> Self {
        let painter = Painter {
            textures: Cache::default(),
            bands: Bands::default(),
            workers: Workers::new(),
            #[cfg(feature = "3d")]
            space: Space::default(),
            warned_of_shaders: false,
        };
        Self { window: None, frame: Texture::default(), painter }
    }

    /// A renderer that presents to `window`, at the size of each list.
    ///
    /// # Errors
    /// If the window's system offers no way to show pixels from memory.
    pub fn for_window(window: Arc<dyn NativeWindow>) -> Result<Self, RenderError> {
        Ok(Self { window: Some(Window::new(window)?), ..Self::new() })
    }

    /// This renderer, drawing on `count` threads: the caller's, and others of its own. With 0, the
    /// default, it has one for each core, from a pool that all renderers share.
    #[must_use]
    pub fn with_threads(mut self, count: usize) -> Self {
        self.painter.workers.set_threads(count);
        self
    }

    /// The size and the rows of the last frame that was captured, or rendered with no window. Each
    /// pixel is premultiplied `0xAARRGGBB`.
    pub fn last_frame(&self) -> (UVec2, &[u32]) {
        (self.frame.size(), self.frame.pixels())
    }

    #[cfg(test)]
    pub(crate) fn with_level(mut self, level: fearless_simd::Level) -> Self {
        self.painter.workers.level = level;
        self
    }

    fn draw_in_memory(&mut self, list: &DrawList) -> Result<(), RenderError> {
        if self.frame.size() != list.size() {
            self.frame = Texture::blank(list.size())?;
        }
        if has_area(list) {
            self.painter.draw(list, self.frame.pixels_mut(), u32::MAX);
        }
        Ok(())
    }
}

impl Renderer for CpuRenderer {
    fn describe(&self) -> String {
        let (level, threads) = (self.painter.workers.level, self.painter.workers.threads());
        let plural = if threads == 1 { "" } else { "s" };
        format!("cpu ({}, {threads} thread{plural})", simd::name(level))
    }

    fn render(&mut self, list: &DrawList) -> Result<RenderStats, RenderError> {
        self.painter.load(list)?;
        match &mut self.window {
            Some(window) => window
                .present(list.size(), |pixels| self.painter.draw(list, pixels, Window::CHANNELS))?,
            None => self.draw_in_memory(list)?,
        }
        let mut stats = RenderStats::default();
        stats.draw_calls = if has_area(list) { list.batches().len() } else { 0 };
        stats.images = self.painter.textures.len();
        Ok(stats)
    }

    fn capture(&mut self, list: &DrawList) -> Result<Pixels, RenderError> {
        self.painter.load(list)?;
        self.draw_in_memory(list)?;
        let texels = self.frame.pixels().iter().map(|&pixel| unpack(pixel)).collect();
        Ok(Pixels::from_premultiplied(list.size(), texels).expect("the frame has the list's size"))
    }
}

impl Default for CpuRenderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for CpuRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe())
    }
}

fn has_area(list: &DrawList) -> bool {
    list.size().min_element() > 0
}

/// The part of a renderer that is the same wherever the frame goes.
struct Painter {
    textures: Cache<Image, Texture>,
    bands: Bands,
    workers: Workers,
    #[cfg(feature = "3d")]
    space: Space,
    warned_of_shaders: bool,
}

impl Painter {
    /// Lets go of the images that are gone, and takes in the new ones of `list`.
    fn load(&mut self, list: &DrawList) -> Result<(), RenderError> {
        self.textures.take_unused().for_each(drop);
        #[cfg(feature = "3d")]
        self.space.tidy();
        let shadings = list.batches().iter().filter_map(|batch| list.shading(&batch.style));
        let surfaces = list.passes3().iter().flat_map(|pass3| &pass3.surfaces);
        let mut shaders = (shadings.map(|shading| &shading.shader))
            .chain(surfaces.filter_map(|surface| Some(&surface.shader.as_ref()?.shader)));
        if !self.warned_of_shaders
            && let Some(shader) = shaders.next()
        {
            self.warned_of_shaders = true;
            log::warn!(
                "{}: shaders need the GPU renderer, so their fallbacks are drawn",
                shader.name()
            );
        }
        for image in list.images() {
            if self.textures.get(image).is_none() {
                self.textures.insert(image, Texture::of(image)?);
            }
        }
        Ok(())
    }

    /// Draws the passes of `list`, which is loaded. The frame's own go into `channels` of `frame`.
    /// No blend mode's colour depends on the alpha under it, so a frame can do without.
    fn draw(&mut self, list: &DrawList, frame: &mut [u32], channels: u32) {
        // Nothing reads the frame, so its clearing can wait for a pass that draws into it.
        let last = list.passes().iter().rposition(|pass| pass.target.is_none());
        let mut frame_clear = None;
        for (index, pass) in list.passes().iter().enumerate() {
            if let Some(target) = pass.target {
                let image = &list.images()[target.index()];
                let mut texture = self.textures.remove(image).expect("the list is loaded");
                self.pass(list, pass, pass.clear, image.size(), texture.pixels_mut(), u32::MAX);
                self.textures.insert(image, texture);
                #[cfg(feature = "3d")]
                self.space.outdate(image);
            } else {
                frame_clear = pass.clear.or(frame_clear);
                if !pass.batches.is_empty() || Some(index) == last {
                    self.pass(list, pass, frame_clear.take(), list.size(), frame, channels);
                }
            }
        }
    }

    /// Draws each 3D pass of `pass` over the batches before it.
    fn pass(
        &mut self,
        list: &DrawList,
        pass: &Pass,
        clear: Option<Color>,
        size: UVec2,
        pixels: &mut [u32],
        channels: u32,
    ) {
        #[cfg(feature = "3d")]
        let (pass, clear) = {
            let (mut rest, mut clear) = (pass.clone(), clear);
            for (index, batch) in pass.batches.clone().zip(&list.batches()[pass.batches.clone()]) {
                let footlight_draw::Geometry::Pass3(pass3) = batch.geometry else { continue };
                rest.batches.end = index;
                self.flat(list, &rest, clear.take(), size, pixels, channels);
                rest.batches = index + 1..pass.batches.end;
                let whole = footlight_draw::Region::whole(size);
                let clip = batch.style.clip.map_or(whole, |clip| clip.intersection(whole));
                let image = pass.target.map(|target| &list.images()[target.index()]);
                let target = Target { image, pixels, width: size.x as usize, channels };
                self.space.draw(
                    &list.passes3()[pass3],
                    clip,
                    target,
                    &self.textures,
                    &self.workers,
                );
            }
            (&{ rest }, clear)
        };
        self.flat(list, pass, clear, size, pixels, channels);
    }

    /// Draws the quads and triangles of `pass`.
    fn flat(
        &mut self,
        list: &DrawList,
        pass: &Pass,
        clear: Option<Color>,
        size: UVec2,
        pixels: &mut [u32],
        channels: u32,
    ) {
        let clear = clear.map(|color| pack(color.premultiplied()));
        if pass.batches.is_empty() {
            return clear.map_or((), |clear| pixels.fill(clear & channels));
        }
        self.bands.sort(list, pass, size);
        let Self { textures, bands, workers, .. } = self;
        workers
            .draw(&Job { list, textures, bands, width: size.x as usize, clear, channels }, pixels);
    }
}
