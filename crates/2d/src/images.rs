//! Finds each image's place in the draw list, once for each screen that is drawn.

use footlight_core::Handle;
use footlight_draw::{DrawList, Image, ImageId, Region};
use rustc_hash::FxHashMap;

/// An image that is in a draw list.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// Its id there.
    pub id: ImageId,
    /// All of the image, or nothing while it loads.
    pub extent: Region,
    /// It failed to load, and `id` is the placeholder.
    pub broken: bool,
}

/// The images that a [`Pen`](crate::Pen) has put in its draw list.
#[derive(Debug, Default)]
pub struct Images {
    by_handle: FxHashMap<usize, Listed>,
    /// Sprites mostly come in runs of one image.
    last: Option<(usize, Listed)>,
}

impl Images {
    /// Must come before the first `get` of each round of drawing.
    pub(crate) fn forget(&mut self) {
        self.by_handle.clear();
        self.last = None;
    }

    /// The image of `handle` in `list`.
    #[inline]
    pub fn get(&mut self, handle: &Handle<Image>, list: &mut DrawList) -> Listed {
        match self.last {
            Some((key, listed)) if key == handle.cache_key() => listed,
            _ => self.find(handle, list),
        }
    }

    fn find(&mut self, handle: &Handle<Image>, list: &mut DrawList) -> Listed {
        let listed = *self.by_handle.entry(handle.cache_key()).or_insert_with(|| {
            if handle.is_loading() {
                return Listed { id: ImageId::WHITE, extent: Region::default(), broken: false };
            }
            let loaded = handle.get();
            let image = &loaded.as_deref().map_or_else(|_| Image::placeholder(), Image::clone);
            Listed {
                id: list.image(image),
                extent: Region::whole(image.size()),
                broken: loaded.is_err(),
            }
        });
        self.last.insert((handle.cache_key(), listed)).1
    }
}
