//! Sprite sheets.

use super::cut::{Cut, Gap};
use super::{AnimationClip, SheetFrame, SheetSlice};
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Image, Region};
use footlight_formats::sheet::Atlas;
use footlight_formats::{did_you_mean, text};
use glam::UVec2;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// How many different wrong names and frames are logged for one sheet.
const COMPLAINTS: usize = 64;

/// The frames, clips and slices that a [`Sprite`](super::Sprite), an
/// [`Animation`](super::Animation) or a [`NineSlice`](super::NineSlice) shows.
///
/// It loads from an Aseprite file, from the JSON that Aseprite or TexturePacker exports, from an
/// animated GIF, WebP or PNG, or from a still image, which is one frame. Or it is a
/// [`grid`](Self::grid), and `into` makes a handle of it.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # fn load(cx: &mut Context) {
/// let hero: Handle<Sheet> = cx.assets.load("hero.aseprite");
/// let bat: Handle<Sheet> =
///     Sheet::grid(cx.assets.load("bat.png"), 16, 16).clip("fly", 0..4, 12.0).into();
/// # }
/// ```
#[derive(Clone, Describe)]
#[describe(value, written = Written)]
#[must_use]
pub struct Sheet {
    name: String,
    images: Vec<Handle<Image>>,
    /// In place of `frames`. Its image's size, and so its count, is not known until that loads.
    grid: Option<Grid>,
    /// A version of the grid's image, above its width and height, to spare each sprite a lock.
    #[describe(skip)]
    measured: Arc<AtomicU64>,
    frames: Vec<SheetFrame>,
    frame_names: Vec<String>,
    clips: Vec<AnimationClip>,
    slices: Vec<SheetSlice>,
    #[describe(skip)]
    by_name: BTreeMap<String, Named>,
    /// What has been logged. It is no part of a game's state.
    #[describe(skip)]
    complaints: Arc<Mutex<Vec<Complaint>>>,
    /// The bytes of the images that it made itself.
    #[describe(skip)]
    pub(super) own_bytes: usize,
}

/// The index, or else the name, that was asked for.
type Complaint = (Option<u32>, String);

#[derive(Clone, Copy, Describe)]
#[describe(short = Self { cell: UVec2::ONE, margin: 0, spacing: 0 })]
struct Grid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
}

/// The first of each kind that has a name.
#[derive(Clone, Copy, Default)]
struct Named {
    frame: Option<u32>,
    clip: Option<usize>,
    slice: Option<usize>,
}

impl Sheet {
    /// The cells of `image`, each `width` by `height`, numbered in rows from the top left. The image
    /// need not have loaded.
    pub fn grid(image: Handle<Image>, width: u32, height: u32) -> Self {
        let grid = Grid { cell: UVec2::new(width, height), margin: 0, spacing: 0 };
        Self { grid: Some(grid), ..Self::empty(image.path().to_owned(), vec![image]) }
    }

    /// This grid, beginning `pixels` from its image's top and left.
    pub fn margin(self, pixels: u32) -> Self {
        Self { grid: self.grid.map(|grid| Grid { margin: pixels, ..grid }), ..self }
    }

    /// This grid, with `pixels` between its cells.
    pub fn spacing(self, pixels: u32) -> Self {
        Self { grid: self.grid.map(|grid| Grid { spacing: pixels, ..grid }), ..self }
    }

    /// This sheet with a clip that loops over `frames`, at `fps` frames a second.
    pub fn clip(self, name: &str, frames: impl IntoIterator<Item = u32>, fps: f32) -> Self {
        self.with_clip(AnimationClip::new(name, frames, fps))
    }

    /// This sheet with `clip`, in place of any of the same name.
    pub fn with_clip(mut self, clip: AnimationClip) -> Self {
        let named = self.by_name.entry(clip.name.clone()).or_default();
        let index = *named.clip.get_or_insert(self.clips.len());
        match self.clips.get_mut(index) {
            Some(old) => *old = clip,
            None => self.clips.push(clip),
        }
        self
    }

    /// The number of frames. A grid has none until its image has loaded.
    pub fn frame_count(&self) -> u32 {
        let cells = |grid| self.cells(grid).element_product();
        self.grid.map_or(self.frames.len() as u32, cells)
    }

    /// The frame `index`, from 0.
    #[inline(always)]
    pub fn frame(&self, index: u32) -> Option<SheetFrame> {
        let Some(grid) = self.grid else { return self.frames.get(index as usize).copied() };
        let cells = self.cells(grid);
        (index < cells.element_product()).then(|| {
            let cell = UVec2::new(index % cells.x, index / cells.x);
            let corner = cell * grid.pitch() + grid.margin;
            SheetFrame::new(Region::new(corner.x, corner.y, grid.cell.x, grid.cell.y))
        })
    }

    /// The index of the frame called `name`.
    pub fn find_frame(&self, name: &str) -> Option<u32> {
        self.by_name.get(name)?.frame
    }

    /// The name of each frame, or none at all for a grid or an Aseprite file.
    pub fn frame_names(&self) -> &[String] {
        &self.frame_names
    }

    /// The clips, in the file's order.
    pub fn clips(&self) -> &[AnimationClip] {
        &self.clips
    }

    /// The clip called `name`.
    #[inline]
    pub fn find_clip(&self, name: &str) -> Option<&AnimationClip> {
        // Each animation asks on each tick, and most sheets have few clips.
        if self.clips.len() <= 16 {
            return self
                .clips
                .iter()
                .find(|clip| clip.name.len() == name.len() && clip.name.bytes().eq(name.bytes()));
        }
        self.clips.get(self.by_name.get(name)?.clip?)
    }

    /// The slices, in the file's order.
    pub fn slices(&self) -> &[SheetSlice] {
        &self.slices
    }

    /// The slice called `name`.
    pub fn find_slice(&self, name: &str) -> Option<&SheetSlice> {
        self.slices.get(self.by_name.get(name)?.slice?)
    }

    /// The images that the frames are on, by [`page`](SheetFrame::page).
    pub fn images(&self) -> &[Handle<Image>] {
        &self.images
    }

    fn empty(name: String, images: Vec<Handle<Image>>) -> Self {
        let (frames, frame_names, clips, slices, by_name, complaints) = Default::default();
        let (grid, measured, own_bytes) = Default::default();
        Self {
            name,
            images,
            grid,
            measured,
            frames,
            frame_names,
            clips,
            slices,
            by_name,
            complaints,
            own_bytes,
        }
    }

    /// `images` stand for the pages of `atlas`.
    pub(super) fn packed<P>(name: &str, atlas: Atlas<P>, images: Vec<Handle<Image>>) -> Self {
        let Atlas { frames, names, clips, slices, .. } = atlas;
        let mut by_name = BTreeMap::<_, Named>::new();
        for (index, name) in (0..).zip(&names) {
            by_name.entry(name.clone()).or_default().frame.get_or_insert(index);
        }
        for (index, clip) in clips.iter().enumerate() {
            by_name.entry(clip.name.clone()).or_default().clip.get_or_insert(index);
        }
        for (index, slice) in slices.iter().enumerate() {
            by_name.entry(slice.name.clone()).or_default().slice.get_or_insert(index);
        }
        let empty = Self::empty(name.to_owned(), images);
        Self { frames, frame_names: names, clips, slices, by_name, ..empty }
    }

    /// The grid's columns and rows.
    #[inline]
    fn cells(&self, grid: Grid) -> UVec2 {
        let room = self.image_size().saturating_sub(UVec2::splat(grid.margin));
        if grid.cell.min_element() == 0 || room.cmplt(grid.cell).any() {
            return UVec2::ZERO;
        }
        (room - grid.cell) / grid.pitch() + 1
    }

    /// That of the grid's image, or zero while it loads, which is its version 0, or if it failed.
    #[inline]
    fn image_size(&self) -> UVec2 {
        let (version, mut known) =
            (u64::from(self.images[0].version()), self.measured.load(Relaxed));
        if known >> 32 != version {
            let size = self.images[0].get().map_or(UVec2::ZERO, |image| image.size());
            known = version << 32 | u64::from(size.x << 16 | size.y);
            self.measured.store(known, Relaxed);
        }
        UVec2::new(known as u32 >> 16, known as u32 & 0xffff)
    }

    /// Whether it is a grid whose image is still to come.
    pub(super) fn is_loading(&self) -> bool {
        self.images.first().is_some_and(Handle::is_loading)
    }

    /// For how many milliseconds the frame `index` shows, unless its clip has a rate.
    pub(super) fn milliseconds(&self, index: u32) -> u32 {
        self.frames.get(index as usize).unwrap_or(&SheetFrame::new(Region::default())).milliseconds
    }

    /// The frame `index`; or the frame called `name`; or the slice called `name`, in frame `index`.
    #[inline(always)]
    pub(super) fn cut(&self, mut index: u32, name: Option<&str>) -> Result<Cut<'_>, Gap> {
        let mut slice = None;
        if let Some(name) = name {
            let named = self.by_name.get(name).copied().unwrap_or_default();
            if named.frame.is_none() && named.slice.is_none() {
                let slices = self.slices.iter().map(|slice| &slice.name);
                self.lacks("frame or slice", name, self.frame_names.iter().chain(slices));
                return Err(Gap::Broken(None));
            }
            index = named.frame.unwrap_or(index);
            slice = named.slice.map(|slice| &self.slices[slice]);
        }
        let frame = self.frame(index).ok_or_else(|| self.gap(index))?;
        let cut = Cut::new(&self.images[frame.page], frame);
        slice.map_or(Ok(cut), |slice| Ok(cut.slice(slice.at(index).ok_or(Gap::Unseen)?)))
    }

    /// Why there is no frame `index`.
    #[cold]
    fn gap(&self, index: u32) -> Gap {
        if self.is_loading() {
            return Gap::Unseen;
        }
        // An image that failed has been logged already.
        if self.images.iter().all(|image| image.get().is_ok()) {
            let cause = || format!("there is no frame {index}; it has {}", self.frame_count());
            self.complain(Some(index), "", cause);
        }
        Gap::Broken(self.grid.map(|grid| grid.cell).filter(|cell| cell.min_element() > 0))
    }

    /// Logs, once, that it has no `kind` called `name`.
    #[cold]
    pub(super) fn lacks<'a>(
        &self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a String> + Clone,
    ) {
        self.complain(None, name, || {
            let mut hint = did_you_mean(name, known.clone());
            if hint.is_empty() {
                let some: Vec<_> = known.take(20).map(|name| format!("`{name}`")).collect();
                let list = if some.is_empty() { "none".to_owned() } else { some.join(", ") };
                hint = format!("; it has {}", text::excerpt(&list));
            }
            format!("there is no {kind} `{}`{hint}", text::excerpt(name))
        });
    }

    fn complain(&self, index: Option<u32>, name: &str, cause: impl FnOnce() -> String) {
        let mut logged = self.complaints.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < COMPLAINTS && !logged.iter().any(|old| old.0 == index && old.1 == name) {
            logged.push((index, name.to_owned()));
            log::error!("{}: {}", self.name, cause());
        }
    }
}

impl Grid {
    /// From one cell's corner to the next's.
    fn pitch(self) -> UVec2 {
        self.cell.saturating_add(UVec2::splat(self.spacing))
    }
}

/// The form of one that was made in memory.
#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Written {
    images: Vec<Handle<Image>>,
    grid: Option<Grid>,
    frames: Vec<SheetFrame>,
    frame_names: Vec<String>,
    clips: Vec<AnimationClip>,
    slices: Vec<SheetSlice>,
    /// By default, the path of its first image.
    name: Option<String>,
}

impl From<&Sheet> for Written {
    fn from(sheet: &Sheet) -> Self {
        let Sheet { name, images, grid, frames, frame_names, clips, slices, .. } = sheet.clone();
        let name = images.first().is_none_or(|image| image.path() != name).then_some(name);
        Self { images, grid, frames, frame_names, clips, slices, name }
    }
}

#[doc(hidden)]
impl TryFrom<Written> for Sheet {
    type Error = &'static str;

    fn try_from(
        Written { images, grid, frames, frame_names, clips, slices, name }: Written,
    ) -> Result<Self, Self::Error> {
        let first = images.first().filter(|_| frames.iter().all(|frame| frame.page < images.len()));
        let first = first.ok_or("it needs `images`, with one for each page")?;
        let mut sheet = Self {
            grid,
            frames,
            ..Self::empty(name.unwrap_or_else(|| first.path().to_owned()), images)
        };
        for (index, name) in (0..).zip(&frame_names) {
            sheet.by_name.entry(name.clone()).or_default().frame.get_or_insert(index);
        }
        for (index, slice) in slices.iter().enumerate() {
            sheet.by_name.entry(slice.name.clone()).or_default().slice.get_or_insert(index);
        }
        Ok(clips.into_iter().fold(Self { frame_names, slices, ..sheet }, Self::with_clip))
    }
}

/// The handle prints as the path of the sheet's file, or of a grid's image.
impl From<Sheet> for Handle<Sheet> {
    fn from(sheet: Sheet) -> Self {
        Self::new(&sheet.name.clone(), sheet)
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sheet({:?})", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Animation;
    use footlight_draw::{Color, Pixels};

    struct Errors(Mutex<Vec<String>>);

    impl log::Log for Errors {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            self.0.lock().unwrap().push(record.args().to_string());
        }

        fn flush(&self) {}
    }

    #[test]
    fn each_wrong_name_or_index_is_logged_once_with_a_hint() {
        static ERRORS: Errors = Errors(Mutex::new(Vec::new()));
        log::set_logger(&ERRORS).unwrap();
        log::set_max_level(log::LevelFilter::Error);
        let image = Handle::new("hero.png", Image::new(Pixels::new(2, 1, Color::RED)));
        let sheet: Handle<Sheet> = Sheet::grid(image, 1, 1).clip("walk", 0..2, 5.0).into();
        for clip in ["wakl", "swim", "walk"].repeat(3) {
            assert_eq!(Animation::new(sheet.clone(), clip).frame(), 0);
            assert!(sheet.get().unwrap().cut(7, None).is_err());
        }
        let mut errors = ERRORS.0.lock().unwrap().clone();
        errors.retain(|error| error.starts_with("hero.png"));
        let expected = [
            "hero.png: there is no clip `wakl`; did you mean `walk`?",
            "hero.png: there is no frame 7; it has 2",
            "hero.png: there is no clip `swim`; it has `walk`",
        ];
        assert_eq!(errors, expected);
    }
}
