//! Panels that take any size and keep their corners.

use super::cut::{Cut, Gap, Span};
use super::{Sheet, Sprite};
use crate::drawable::Drawable;
use crate::pen::Pen;
use crate::projection::round;
use crate::scratch::Forget;
use footlight_core::Handle;
use footlight_describe::Describe;
use footlight_draw::{Filter, Image, Rect, Region};
use footlight_scene::{Bundle, WorldTransform};
use glam::{Affine2, Vec2};
use std::fmt;

/// Tiles in view along one axis. If there would be more, the part is stretched.
const TILES: u32 = 1024;

/// Draws a picture at any size, in nine parts: the corners stay as they are, and the edges and the
/// middle stretch or repeat. With no insets and [`tiled`](Self::tiled), it repeats all the picture.
///
/// ```
/// # use footlight_2d::*;
/// # use footlight_core::*;
/// # fn make(cx: &mut Context) {
/// let panel = NineSlice::new(cx.assets.load("panel.png"), 120.0, 40.0).insets(4, 4, 4, 6);
/// let fence = NineSlice::named(cx.assets.load("props.aseprite"), "fence", 200.0, 16.0).tiled();
/// # }
/// ```
#[derive(Clone, PartialEq, Describe)]
#[describe(component, drawable, written = super::written::Sliced)]
#[non_exhaustive]
#[must_use]
pub struct NineSlice {
    /// The picture and its looks.
    pub sprite: Sprite,
    /// Width and height. Where the corners do not fit, they shrink.
    pub size: Vec2,
    /// The pixels of the left, top, right and bottom borders, or `None` for those of the slice.
    pub insets: Option<[u32; 4]>,
    /// Whether the edges repeat, and do not stretch.
    pub tile_edges: bool,
    /// Whether the middle repeats, and does not stretch.
    pub tile_middle: bool,
}

impl NineSlice {
    /// `image`, centred and drawn `width` by `height`. Give it [`insets`](Self::insets).
    pub fn new(image: Handle<Image>, width: f32, height: f32) -> Self {
        Self::of(Sprite::new(image), Vec2::new(width, height))
    }

    /// The slice or frame of `sheet` that is called `name`, with the borders that it was given in
    /// Aseprite or TexturePacker.
    pub fn named(sheet: Handle<Sheet>, name: &str, width: f32, height: f32) -> Self {
        Self::of(Sprite::named(sheet, name), Vec2::new(width, height))
    }

    fn of(sprite: Sprite, size: Vec2) -> Self {
        Self { sprite, size, insets: None, tile_edges: false, tile_middle: false }
    }

    /// This with borders of so many pixels of the picture.
    pub fn insets(self, left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self { insets: Some([left, top, right, bottom]), ..self }
    }

    /// This, repeating its edges and its middle.
    pub fn tiled(self) -> Self {
        Self { tile_edges: true, tile_middle: true, ..self }
    }

    /// This, made of only `region` of its picture.
    pub fn region(self, region: Region) -> Self {
        Self { sprite: self.sprite.region(region), ..self }
    }

    super::sprite_builders!();

    fn draw_cut(&self, pen: &mut Pen<'_>, world: &WorldTransform, cut: &Cut<'_>) {
        let (sprite, size, whole) = (&self.sprite, self.size, cut.size());
        let placed = pen.projection.place(world, sprite.filter == Filter::Nearest);
        let (mut corner, ..) = placed.parallelogram(size, sprite.hold(cut.pivot));
        let mut axes = [placed.x_axis, placed.y_axis];
        for (axis, flip) in [sprite.flip_x, sprite.flip_y].into_iter().enumerate() {
            if flip {
                (corner, axes[axis]) = (corner + axes[axis] * size[axis], -axes[axis]);
            }
        }
        let seen =
            pen.ink.view().transformed(Affine2::from_cols(axes[0], axes[1], corner).inverse());
        let center = match self.insets.map(|insets| insets.map(|inset| inset as f32)) {
            Some([left, top, right, bottom]) => {
                Rect { min: Vec2::new(left, top), max: whole - Vec2::new(right, bottom) }
            }
            None => cut.center.unwrap_or(Rect { min: Vec2::ZERO, max: whole }),
        };
        let [columns, rows] = [0, 1].map(|axis| Bands::new(cut, axis, center, size, seen));

        // On the renderers' own grid every sum is exact, so neighbours have the very same corners.
        let snap = |point: Vec2| round(point * 256.0) / 256.0;
        let (corner, image) = (snap(corner), pen.images.get(cut.image, pen.list).id);
        let mut lines = std::mem::take(pen.scratch.get::<Lines>());
        for ((lists, bands), axis) in lines.0.iter_mut().zip([columns, rows]).zip(axes) {
            let kinds = [(0, false), (1, self.tile_edges), (2, false), (1, self.tile_middle)];
            for (list, (band, tiled)) in lists.iter_mut().zip(kinds) {
                list.clear();
                for span in bands.spans(band, tiled) {
                    list.push((span, span.place.map(|at| snap(axis * at))));
                }
            }
        }
        let Lines([columns, rows]) = &lines;
        let parts = (0..9).map(|part| if part == 4 { (3, 3) } else { (part % 3, part / 3) });
        let parts = parts.map(|(column, row)| (&columns[column], &rows[row]));
        let room = parts.clone().map(|(columns, rows)| columns.len() * rows.len()).sum();
        let depth = pen.ink.depth;
        let mut stroke = pen.ink.stroke(pen.list, sprite.filter, sprite.blend, room);
        for (columns, rows) in parts {
            for &(along, [top, bottom]) in rows {
                for &(across, [left, right]) in columns {
                    let place = [corner + left + top, right - left, bottom - top];
                    stroke.push(cut.quad([across, along], place, image, sprite.tint), depth);
                }
            }
        }
        drop(stroke);
        *pen.scratch.get() = lines;
    }
}

/// For each axis: the spans of the three bands at the panel's edges, and those of the middle. Each has the way to its ends.
#[derive(Default)]
struct Lines([[Spans; 4]; 2]);

type Spans = Vec<(Span, [Vec2; 2])>;

impl Forget for Lines {
    fn forget(&mut self) {}
}

/// The two borders and the middle, along one axis.
struct Bands<'a> {
    cut: &'a Cut<'a>,
    axis: usize,
    /// Their four bounds in the picture.
    pixels: [f32; 4],
    /// Their four bounds in the panel.
    places: [f32; 4],
    /// The part of the panel that is in view.
    seen: [f32; 2],
}

impl<'a> Bands<'a> {
    fn new(cut: &'a Cut<'a>, axis: usize, center: Rect, size: Vec2, seen: Rect) -> Self {
        let (whole, size) = (cut.size()[axis], size[axis]);
        let first = center.min[axis].round().min(whole).max(0.0);
        let second = center.max[axis].round().min(whole).max(first);
        let borders = first + whole - second;
        let places = if size < borders {
            let meeting = size * first / borders;
            [0.0, meeting, meeting, size]
        } else {
            [0.0, first, size - (whole - second), size]
        };
        let seen = [seen.min[axis], seen.max[axis]];
        Self { cut, axis, pixels: [0.0, first, second, whole], places, seen }
    }

    #[inline]
    fn spans(&self, band: usize, tiled: bool) -> impl Iterator<Item = Span> {
        let (mut from, mut to) = (self.pixels[band], self.pixels[band + 1]);
        let (start, end) = (self.places[band], self.places[band + 1]);
        if band == 1 && from == to {
            // The borders meet in the picture, so the pixel by the join fills the gap.
            from = (from - 1.0).max(0.0);
            to = from + 1.0;
        }
        let pitch = to - from;
        let in_view = || {
            ((self.seen[0] - start) / pitch) as u32
                ..((self.seen[1].min(end) - start) / pitch).ceil() as u32
        };
        let tiles = (tiled && band == 1 && pitch > 1.0)
            .then(in_view)
            .filter(|tiles| tiles.len() <= TILES as usize);
        let tiled = tiles.is_some();
        tiles.unwrap_or(0..1).filter_map(move |tile| {
            let edge = |tile: u32| (start + tile as f32 * pitch).min(end);
            let place = if tiled { [edge(tile), edge(tile + 1)] } else { [start, end] };
            // The last tile is cut after a whole pixel, and squeezed by less than one.
            let to = if tiled { (from + (place[1] - place[0]).ceil()).min(to) } else { to };
            self.cut.span(self.axis, [from, to], place).filter(|_| place[0] < place[1])
        })
    }
}

impl Drawable for NineSlice {
    const ORDER: i32 = -6;

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let draw = |cut: Result<Cut<'_>, Gap>| match cut {
            Ok(cut) => self.draw_cut(pen, world, &cut),
            Err(Gap::Unseen) => {}
            Err(Gap::Broken(_)) => self.sprite.draw_stand_in(pen, world, Some(self.size)),
        };
        if self.size.cmpgt(Vec2::ZERO).all() {
            self.sprite.with_cut(|_| self.sprite.frame, draw);
        }
    }

    fn local_bounds(&self) -> Option<Rect> {
        let pivot = self.sprite.with_cut(|_| self.sprite.frame, |cut| cut.ok()?.pivot);
        Some(self.sprite.bounds(self.size, pivot))
    }
}

impl Bundle for NineSlice {}

impl fmt::Debug for NineSlice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NineSlice({}x{}, {:?}", self.size.x, self.size.y, self.sprite)?;
        footlight_scene::write_changed!(f, self, Self::of(self.sprite.clone(), self.size), insets tile_edges tile_middle)
    }
}
