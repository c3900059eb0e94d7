//! Pixels in the renderer's own form: its images, its render targets and its frame.

use crate::blend::pack;
use crate::simd::MAX_LANES;
use footlight_draw::{Image, RenderError};
use glam::UVec2;

/// Rows of premultiplied `0xAARRGGBB` pixels.
#[derive(Default)]
pub struct Texture {
    size: UVec2,
    /// The rows, then a row and a vector of padding, so that a vector can be loaded from any pixel
    /// and from its neighbours below and to the right.
    texels: Vec<u32>,
    max_alpha: u8,
}

impl Texture {
    /// A transparent texture to draw into.
    pub fn blank(size: UVec2) -> Result<Self, RenderError> {
        let too_large =
            || RenderError::new(format_args!("no memory for {}x{} pixels", size.x, size.y));
        let len = size.x as usize * (size.y as usize + 1) + MAX_LANES;
        let texels = bytemuck::try_zeroed_vec(len).map_err(|()| too_large())?;
        Ok(Self { size, texels, max_alpha: u8::MAX })
    }

    /// The pixels of `image`.
    pub fn of(image: &Image) -> Result<Self, RenderError> {
        let mut texture = Self::blank(image.size())?;
        if let Some(source) = image.texels() {
            let mut max = 0;
            for (texel, &source) in texture.texels.iter_mut().zip(source) {
                *texel = pack(source);
                max = max.max(*texel);
            }
            texture.max_alpha = (max >> 24) as u8;
        }
        Ok(texture)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// No pixel is more opaque than this.
    pub fn max_alpha(&self) -> u8 {
        self.max_alpha
    }

    /// The pixels and the padding after them.
    pub fn padded(&self) -> &[u32] {
        &self.texels
    }

    pub fn pixels(&self) -> &[u32] {
        &self.texels[..self.size.element_product() as usize]
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.texels[..self.size.element_product() as usize]
    }
}
