//! Shared, unchanging images.

use crate::{CacheKey, Color, Pixels, Region};
use glam::UVec2;
use std::fmt;
use std::sync::{Arc, LazyLock, Weak};

/// An image's place in one [`DrawList`](crate::DrawList). It is good until the list is [reset](crate::DrawList::reset).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct ImageId(pub(crate) u32);

impl ImageId {
    /// One white pixel, which every list has.
    pub const WHITE: Self = Self(0);

    /// The position in [`DrawList::images`](crate::DrawList::images).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A picture that can be drawn. Clones share it, and it leaves every renderer with the last one.
#[derive(Clone)]
pub struct Image(Arc<Shared>);

struct Shared {
    size: UVec2,
    /// `None` for a render target, whose pixels are in the renderer.
    texels: Option<Vec<[u8; 4]>>,
}

impl Image {
    /// The longest side that an image can have.
    pub const MAX_SIDE: u32 = 32_768;

    /// An image of `pixels`. An empty picture gives one transparent pixel.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(pixels: Pixels) -> Self {
        let size = pixels.size();
        if size.min_element() == 0 {
            return Self::new(Pixels::new(1, 1, Color::TRANSPARENT));
        }
        assert!(size.max_element() <= Self::MAX_SIDE, "an image of {size} pixels is too large");
        let mut texels = pixels.into_rgba();
        for texel in &mut texels {
            *texel = Color::from(*texel).premultiplied();
        }
        Self(Arc::new(Shared { size, texels: Some(texels) }))
    }

    /// The magenta checks that stand in for an image which failed to load.
    pub fn placeholder() -> Self {
        static CHECKS: LazyLock<Image> = LazyLock::new(|| {
            let checks =
                |x, y| if (x / 8 + y / 8) % 2 == 0 { Color::hex(0xff00ff) } else { Color::BLACK };
            Image::new(Pixels::from_fn(32, 32, checks))
        });
        CHECKS.clone()
    }

    /// An image to draw into, with [`DrawList::push_target`](crate::DrawList::push_target). It
    /// starts transparent, and keeps what is drawn from frame to frame unless the GPU is lost.
    pub fn target(size: UVec2) -> Self {
        let size = size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE));
        Self(Arc::new(Shared { size, texels: None }))
    }

    /// Width and height, each at least 1.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// The pixels as premultiplied RGBA, row by row, or `None` for a render target.
    #[inline]
    pub fn texels(&self) -> Option<&[[u8; 4]]> {
        self.0.texels.as_deref()
    }

    /// A copy of the pixels, or `None` for a render target.
    pub fn to_pixels(&self) -> Option<Pixels> {
        Pixels::from_premultiplied(self.size(), self.texels()?.to_vec())
    }

    /// A copy of `region`, or `None` for a render target or if none of the image is in it.
    pub fn part(&self, region: Region) -> Option<Self> {
        let region =
            Some(region.intersection(Region::whole(self.size()))).filter(|r| !r.is_empty())?;
        let rows = self
            .texels()?
            .chunks(self.size().x as usize)
            .skip(region.y.into())
            .take(region.height.into());
        let texels =
            Vec::from_iter(rows.map(|row| &row[region.x.into()..][..region.width.into()])).concat();
        Some(Self(Arc::new(Shared { size: region.size(), texels: Some(texels) })))
    }
}

impl Image {
    /// One of `texels`, which are premultiplied, if they fill `size`.
    pub(crate) fn of_texels(size: UVec2, texels: Vec<[u8; 4]>) -> Option<Self> {
        let is_fit = size.min_element() > 0 && size.max_element() <= Self::MAX_SIDE;
        let is_full = is_fit && texels.len() == size.element_product() as usize;
        is_full.then(|| Self(Arc::new(Shared { size, texels: Some(texels) })))
    }
}

impl CacheKey for Image {
    #[inline]
    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn downgrade(&self) -> Weak<dyn Send + Sync> {
        Arc::<Shared>::downgrade(&self.0)
    }
}

impl Pixels {
    /// A picture from premultiplied RGBA values, or `None` if their number does not fit `size`.
    pub fn from_premultiplied(size: UVec2, mut texels: Vec<[u8; 4]>) -> Option<Self> {
        for texel in &mut texels {
            *texel = Color::from_premultiplied(*texel).to_array();
        }
        Self::from_rgba(size.x, size.y, texels)
    }
}

/// Images are equal when one is a clone of the other.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.0.size.x, self.0.size.y)
    }
}
