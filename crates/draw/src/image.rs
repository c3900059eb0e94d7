//! Shared, unchanging images, and the cache in which a renderer keeps its own form of each.

use crate::{Color, Pixels, Region};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::{Arc, Weak};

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

    /// Tells images apart for as long as a strong or weak reference is held.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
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

/// What a renderer keeps for each image, without keeping the image alive.
pub struct ImageCache<T>(FxHashMap<usize, (Weak<Shared>, T)>);

impl<T> ImageCache<T> {
    /// What is kept for `image`.
    pub fn get(&self, image: &Image) -> Option<&T> {
        self.0.get(&image.address()).map(|(_, value)| value)
    }

    /// What is kept for `image`, to change.
    pub fn get_mut(&mut self, image: &Image) -> Option<&mut T> {
        self.0.get_mut(&image.address()).map(|(_, value)| value)
    }

    /// Keeps `value` for `image`, in place of any other.
    pub fn insert(&mut self, image: &Image, value: T) {
        self.0.insert(image.address(), (Arc::downgrade(&image.0), value));
    }

    /// Takes out what is kept for `image`.
    pub fn remove(&mut self, image: &Image) -> Option<T> {
        self.0.remove(&image.address()).map(|(_, value)| value)
    }

    /// Takes out the values whose images are gone.
    pub fn take_unused(&mut self) -> impl Iterator<Item = T> {
        self.0.extract_if(|_, (image, _)| image.strong_count() == 0).map(|(_, (_, value))| value)
    }

    /// The number of images for which something is kept.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for ImageCache<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}
