//! Sprites.

use super::cut::{Cut, Gap, placeholder};
use super::found::{FoundSheet, FoundSheets, sheet_of};
use super::stamps::{self, Stamp, StampKey, Stamped};
use super::{Sheet, SheetFrame};
use crate::drawable::Drawable;
use crate::images::Listed;
use crate::pen::Pen;
use crate::projection::Projection;
use crate::y_sorting::YSorting;
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Blend, Color, Filter, Image, Quad, Rect, Region};
use footlight_scene::{Bundle, Cluster, WorldTransform};
use glam::{UVec2, Vec2};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// Draws an image, a part of one, or a frame of a [`Sheet`] at its node: one pixel to a unit, unless
/// the node is scaled.
///
/// An image or sheet that is still loading is not drawn. One that failed is drawn as magenta checks.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # use footlight_draw::*;
/// # use footlight_scene::*;
/// # fn spawn(cx: &mut Context) {
/// let sprite = Sprite::new(cx.assets.load("hero.png")).region(Region::cell(2, 0, 16, 16));
/// cx.scene.spawn(Node::new("hero").at(40.0, 90.0), sprite.anchor(0.5, 1.0));
/// cx.scene.spawn(Node::new("key"), Sprite::named(cx.assets.load("items.json"), "key.png"));
/// # }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, written = super::written::Still)]
#[non_exhaustive]
#[must_use]
pub struct Sprite {
    /// The image. A sprite of a sheet draws it only if the sheet is broken or lacks the frame, and
    /// it begins as the magenta checks.
    pub image: Handle<Image>,
    /// The part of the image or the untrimmed frame to draw, or `None` for all.
    pub region: Option<Region>,
    /// Which frame of its sheet it shows, from 0, unless it names one.
    pub frame: u32,
    /// The point that is at the node's origin, from (0, 0) at top left to (1, 1) at bottom right.
    pub anchor: Vec2,
    /// Whether the pivot of its frame or slice, if that has one, takes the place of `anchor`. It
    /// then flips about the pivot.
    pub use_pivot: bool,
    /// Multiplies each pixel.
    pub tint: Color,
    /// Mirrors the picture left to right, where it stands.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, where it stands.
    pub flip_y: bool,
    /// How it is read when it is scaled, turned or between pixels.
    pub filter: Filter,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    /// Behind one pointer, so that a plain sprite stays small.
    choice: Option<Arc<Choice>>,
}

#[derive(PartialEq, Describe)]
struct Choice {
    sheet: Handle<Sheet>,
    name: Option<Box<str>>,
    /// Of the name, or 0. Sprites that were made apart can so share a stamp.
    #[describe(skip)]
    hash: u64,
}

// Its size decides how fast a hundred thousand are drawn.
const _: () = assert!(size_of::<Sprite>() <= 48);

impl Sprite {
    /// All of `image`, centred, with hard-edged pixels.
    pub fn new(image: Handle<Image>) -> Self {
        let (anchor, filter, blend) = (Vec2::splat(0.5), Filter::Nearest, Blend::Normal);
        Self {
            image,
            region: None,
            frame: 0,
            anchor,
            use_pivot: true,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            filter,
            blend,
            choice: None,
        }
    }

    /// The frame of `sheet` at the index `frame`.
    pub fn from_sheet(sheet: Handle<Sheet>, frame: u32) -> Self {
        Self {
            choice: Some(Arc::new(Choice { sheet, name: None, hash: 0 })),
            frame,
            ..Self::new(placeholder())
        }
    }

    /// The frame or the slice of `sheet` that is called `name`.
    pub fn named(sheet: Handle<Sheet>, name: &str) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(name);
        let choice = Choice { sheet, name: Some(name.into()), hash };
        Self { choice: Some(Arc::new(choice)), ..Self::new(placeholder()) }
    }

    /// The sheet that it shows a part of, if any.
    #[inline]
    pub fn sheet(&self) -> Option<&Handle<Sheet>> {
        self.choice.as_ref().map(|choice| &choice.sheet)
    }

    /// This sprite, showing only `region`.
    pub fn region(self, region: Region) -> Self {
        Self { region: Some(region), ..self }
    }

    /// This sprite with another [`anchor`](#structfield.anchor), in place of any pivot.
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Vec2::new(x, y), use_pivot: false, ..self }
    }

    /// This sprite with another [`tint`](#structfield.tint).
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// This sprite, mirrored or not along each axis.
    pub fn flip(self, flip_x: bool, flip_y: bool) -> Self {
        Self { flip_x, flip_y, ..self }
    }

    /// This sprite with another [`filter`](#structfield.filter).
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// This sprite with another [`blend`](#structfield.blend).
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// What it shows of `image`, and at what size.
    #[inline(always)]
    fn part_of(&self, image: Listed) -> (Region, UVec2) {
        match self.region {
            None => (image.extent, image.extent.size()),
            Some(region) if image.broken => (image.extent, region.size()),
            Some(region) => {
                let region = region.intersection(image.extent);
                (region, region.size())
            }
        }
    }

    #[inline(always)]
    fn quad(&self, image: Listed, projection: &Projection, world: &WorldTransform) -> Option<Quad> {
        let (region, size) = self.part_of(image);
        let placed = projection.place(world, self.filter == Filter::Nearest);
        let (origin, x_axis, y_axis) = placed.parallelogram(size.as_vec2(), self.anchor);
        let quad = Quad { origin, x_axis, y_axis, region, tint: self.tint, image: image.id };
        (!region.is_empty()).then(|| flipped(quad, self.flip_x, self.flip_y))
    }

    /// Gives `then` what is shown. `choose` picks the frame of a sheet.
    #[inline]
    pub(super) fn with_cut<T>(
        &self,
        choose: impl FnOnce(&Sheet) -> u32,
        then: impl FnOnce(Result<Cut<'_>, Gap>) -> T,
    ) -> T {
        then(self.cut(self.sheet().map(sheet_of).as_ref(), choose))
    }

    /// What is shown, given what its sheet's handle holds.
    #[inline(always)]
    fn cut<'a>(
        &'a self,
        sheet: Option<&'a FoundSheet>,
        choose: impl FnOnce(&Sheet) -> u32,
    ) -> Result<Cut<'a>, Gap> {
        let cut = match sheet {
            Some(Ok(sheet)) => sheet.cut(choose(sheet), self.name()),
            Some(Err(gap)) => Err(*gap),
            None if self.image.is_loading() => Err(Gap::Unseen),
            None => (self.image.get().map_err(|_| Gap::Broken(None)))
                .map(|image| Cut::new(&self.image, SheetFrame::new(Region::whole(image.size())))),
        };
        match (cut, self.region) {
            (Ok(cut), Some(region)) => Ok(cut.part(region)),
            (Err(Gap::Broken(_)), Some(region)) => Err(Gap::Broken(Some(region.size()))),
            (cut, _) => cut,
        }
    }

    /// The point of its box that is at the node's origin.
    #[inline(always)]
    pub(super) fn hold(&self, pivot: Option<Vec2>) -> Vec2 {
        let mirror = |share: f32, flip| if flip { 1.0 - share } else { share };
        let mirrored = |p: Vec2| Vec2::new(mirror(p.x, self.flip_x), mirror(p.y, self.flip_y));
        pivot.filter(|_| self.use_pivot).map_or(self.anchor, mirrored)
    }

    /// Its box in the node's space, if that were `size`.
    pub(super) fn bounds(&self, size: Vec2, pivot: Option<Vec2>) -> Rect {
        let min = -size * self.hold(pivot);
        Rect { min, max: min + size }
    }

    pub(super) fn frame_extent(&self, choose: impl FnOnce(&Sheet) -> u32) -> Option<Rect> {
        self.with_cut(choose, |cut| match cut {
            Ok(cut) => Some(self.bounds(cut.size(), cut.pivot)),
            Err(Gap::Unseen) => None,
            Err(Gap::Broken(size)) => {
                let own = || self.image.get().or_else(|_| placeholder().get()).ok();
                let size = size.or_else(|| Some(own()?.size()))?;
                Some(self.bounds(size.as_vec2(), None))
            }
        })
    }

    pub(super) fn draw_frame(
        &self,
        pen: &mut Pen<'_>,
        world: &WorldTransform,
        choose: impl FnOnce(&Sheet) -> u32,
    ) {
        let mut sheets = std::mem::take(pen.scratch.get::<FoundSheets>());
        match self.cut(self.sheet().map(|sheet| sheets.get(sheet)), choose) {
            Ok(cut) => self.draw_cut(pen, world, &cut),
            Err(Gap::Unseen) => {}
            Err(Gap::Broken(size)) => self.draw_stand_in(pen, world, size.map(|s| s.as_vec2())),
        }
        *pen.scratch.get() = sheets;
    }

    #[inline(always)]
    fn draw_cut(&self, pen: &mut Pen<'_>, world: &WorldTransform, cut: &Cut<'_>) {
        let Some(region) = cut.as_stored() else { return self.draw_packed(pen, world, cut) };
        let placed = pen.projection.place(world, self.filter == Filter::Nearest);
        let (origin, x_axis, y_axis) = placed.parallelogram(cut.size(), self.hold(cut.pivot));
        let image = pen.images.get(cut.image, pen.list).id;
        let quad = Quad { origin, x_axis, y_axis, region, tint: self.tint, image };
        pen.ink.push(pen.list, flipped(quad, self.flip_x, self.flip_y), self.filter, self.blend);
    }

    /// Draws a frame that was trimmed or turned, or a part of one.
    #[inline(never)]
    fn draw_packed(&self, pen: &mut Pen<'_>, world: &WorldTransform, cut: &Cut<'_>) {
        let size = cut.size();
        let span = |axis: usize| cut.span(axis, [0.0, size[axis]], [0.0, size[axis]]);
        let (Some(across), Some(along)) = (span(0), span(1)) else { return };
        // The untrimmed box is what snaps to a pixel, so that frames trimmed apart do not wobble.
        let placed = pen.projection.place(world, self.filter == Filter::Nearest);
        let (corner, ..) = placed.parallelogram(size, self.hold(cut.pivot));
        let [left, right] = across.place.map(|x| if self.flip_x { size.x - x } else { x });
        let [top, bottom] = along.place.map(|y| if self.flip_y { size.y - y } else { y });
        let (x, y) = (placed.x_axis, placed.y_axis);
        let place = [corner + x * left + y * top, x * (right - left), y * (bottom - top)];
        let image = pen.images.get(cut.image, pen.list).id;
        let quad = cut.quad([across, along], place, image, self.tint);
        pen.ink.push(pen.list, quad, self.filter, self.blend);
    }

    /// Draws all of `image`, over `size` if there is one.
    #[cold]
    pub(super) fn draw_stand_in(
        &self,
        pen: &mut Pen<'_>,
        world: &WorldTransform,
        size: Option<Vec2>,
    ) {
        let Listed { id: image, extent: region, .. } = pen.images.get(&self.image, pen.list);
        let placed = pen.projection.place(world, self.filter == Filter::Nearest);
        let size = size.unwrap_or(region.size().as_vec2());
        let (origin, x_axis, y_axis) = placed.parallelogram(size, self.anchor);
        let quad = Quad { origin, x_axis, y_axis, region, tint: self.tint, image };
        if !region.is_empty() {
            pen.ink.push(
                pen.list,
                flipped(quad, self.flip_x, self.flip_y),
                self.filter,
                self.blend,
            );
        }
    }
}

/// `quad` mirrored within the space that it covers.
#[inline(always)]
pub(super) fn flipped(mut quad: Quad, flip_x: bool, flip_y: bool) -> Quad {
    if flip_x {
        (quad.origin, quad.x_axis) = (quad.origin + quad.x_axis, -quad.x_axis);
    }
    if flip_y {
        (quad.origin, quad.y_axis) = (quad.origin + quad.y_axis, -quad.y_axis);
    }
    quad
}

impl Sprite {
    /// What its [`stamp`](Self::stamp) is known by, or `None` for a part of a frame, which has none.
    #[inline(always)]
    pub(super) fn stamp_key(&self, frame: u32) -> Option<StampKey> {
        match &self.choice {
            None => Some((self.image.cache_key(), 0)),
            Some(_) if self.region.is_some() => None,
            Some(choice) => Some((choice.sheet.cache_key(), choice.hash ^ u64::from(frame))),
        }
    }

    pub(super) fn stamp(&self, frame: u32, pen: &mut Pen<'_>) -> Option<Stamp> {
        let Some(sheet) = self.sheet() else {
            let Listed { id: image, extent: region, broken } =
                pen.images.get(&self.image, pen.list);
            let stamp = Stamp { image, region, size: region.size().as_vec2(), pivot: None };
            return (!broken && !region.is_empty()).then_some(stamp);
        };
        let cut = self.cut(Some(pen.scratch.get::<FoundSheets>().get(sheet)), |_| frame).ok()?;
        let (region, image) = (cut.as_stored()?, pen.images.get(cut.image, pen.list).id);
        Some(Stamp { image, region, size: cut.size(), pivot: cut.pivot })
    }

    /// What it shows of its sheet, if it chooses that by name.
    pub(super) fn name(&self) -> Option<&str> {
        self.choice.as_ref()?.name.as_deref()
    }
}

impl Drawable for Sprite {
    const ORDER: i32 = -5;
    const CAN_BE_SCENERY: bool = true;

    fn reach(&self, pen: &mut Pen<'_>) -> Option<Rect> {
        if let Some(sheet) = self.sheet() {
            // A slice can be hidden in a frame.
            let has_loaded = || sheet_of(sheet).is_ok_and(|sheet| !sheet.is_loading());
            return self.local_bounds().or_else(|| has_loaded().then(Rect::default));
        }
        let image = pen.images.get(&self.image, pen.list);
        (!image.extent.is_empty()).then(|| self.bounds(self.part_of(image).1.as_vec2(), None))
    }

    fn draw_clusters(clusters: &mut [Cluster<'_, Self>], sorting: &YSorting, pen: &mut Pen<'_>) {
        stamps::draw_clusters(clusters, sorting, pen);
    }

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        if self.choice.is_some() {
            return self.draw_frame(pen, world, |_| self.frame);
        }
        let image = pen.images.get(&self.image, pen.list);
        if let Some(quad) = self.quad(image, &pen.projection, world) {
            pen.ink.push(pen.list, quad, self.filter, self.blend);
        }
    }

    fn local_bounds(&self) -> Option<Rect> {
        self.frame_extent(|_| self.frame)
    }
}

impl Stamped for Sprite {
    #[inline(always)]
    fn sprite(&self) -> &Sprite {
        self
    }

    #[inline(always)]
    fn frame(&self, _: &FoundSheets) -> Option<u32> {
        Some(self.frame)
    }
}

impl Bundle for Sprite {}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({:?}", self.sheet().map_or(self.image.path(), Handle::path))?;
        let name = self.choice.as_ref().and_then(|choice| choice.name.as_ref());
        name.iter().try_for_each(|name| write!(f, ", {name:?}"))?;
        self.region.iter().try_for_each(|region| write!(f, ", region={region:?}"))?;
        if self.choice.is_some() && !self.use_pivot {
            f.write_str(", use_pivot=false")?;
        }
        let image = if self.choice.is_some() { placeholder() } else { self.image.clone() };
        footlight_scene::write_changed!(f, self, Self::new(image), image frame anchor tint flip_x flip_y filter blend)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Animation, NineSlice};
    use footlight_core::MemoryFiles;
    use footlight_draw::Pixels;

    #[test]
    fn the_extent_is_the_untrimmed_box_about_the_anchor_or_the_mirrored_pivot() {
        let pixels = Pixels::new(8, 4, Color::RED);
        let png = footlight_formats::png::encode("", &pixels).unwrap();
        let json = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2},
            "sourceSize": {"w": 20, "h": 10}, "pivot": {"x": 0.25, "y": 1}}]}"#;
        let files = MemoryFiles::default().with("a.png", png).with("a.json", json);
        let sheet = Handle::<Sheet>::load_from(files, "a.json").unwrap();
        let (image, frame) =
            (Handle::new("a", Image::new(pixels)), Sprite::from_sheet(sheet.clone(), 0));
        let plain = Sprite::new(image.clone());
        for (found, [x, y, width, height]) in [
            (plain.local_bounds(), [-4.0, -2.0, 8.0, 4.0]),
            (
                plain.region(Region::new(6, 0, 9, 3)).anchor(0.0, 1.0).local_bounds(),
                [0.0, -3.0, 2.0, 3.0],
            ),
            (frame.local_bounds(), [-5.0, -10.0, 20.0, 10.0]),
            (frame.clone().flip(true, false).local_bounds(), [-15.0, -10.0, 20.0, 10.0]),
            (frame.anchor(0.0, 0.0).local_bounds(), [0.0, 0.0, 20.0, 10.0]),
            (Sprite::from_sheet(sheet.clone(), 9).local_bounds(), [-16.0, -16.0, 32.0, 32.0]),
            (Animation::new(sheet, "").local_bounds(), [-5.0, -10.0, 20.0, 10.0]),
            (NineSlice::new(image, 30.0, 6.0).local_bounds(), [-15.0, -3.0, 30.0, 6.0]),
        ] {
            assert_eq!(found, Some(Rect::new(x, y, width, height)));
        }
    }
}
