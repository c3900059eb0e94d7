//! Finds the primitives that touch each band of rows, and each tile of a band.

use crate::block::{Area, TILE_HEIGHT, TILE_WIDTH};
use crate::paint::Paint;
use crate::shape::Shape;
use crate::simd::prefetch;
use crate::texture::Texture;
use footlight_draw::{
    Batch, Cache, DrawList, Fallback, Geometry, Image, ImageId, Pass, Region, Vertex,
};
use glam::UVec2;

/// A primitive that may show.
#[derive(Clone, Copy)]
pub struct Item {
    /// Its pixels are among these, which are within its clip and the target.
    pub bounds: Area,
    batch: u32,
    /// Its place among the list's quads, or that of its first vertex.
    index: u32,
}

/// The items of each band, from back to front.
#[derive(Default)]
pub struct Bands(Vec<Vec<Item>>);

impl Bands {
    /// Sorts the primitives of `pass`, which draws into `size` pixels, leaving out those that
    /// cannot be drawn.
    pub fn sort(&mut self, list: &DrawList, pass: &Pass, size: UVec2) {
        self.0.resize_with(self.0.len().max((size.y as usize).div_ceil(TILE_HEIGHT)), Vec::new);
        self.0.iter_mut().for_each(Vec::clear);
        let readable =
            |id: ImageId| list.images().get(id.index()).filter(|_| Some(id) != pass.target);
        for batch in pass.batches.clone() {
            let Batch { style, geometry, .. } = &list.batches()[batch];
            if list.shading(style).is_some_and(|shading| shading.fallback == Fallback::Hidden) {
                continue;
            }
            let whole = Region::whole(size);
            let clip = style.clip.map_or(whole, |clip| clip.intersection(whole));
            if clip.is_empty() {
                continue;
            }
            match geometry {
                Geometry::Quads(range) => {
                    for (index, quad) in range.clone().zip(&list.quads()[range.clone()]) {
                        let Some(image) = readable(quad.image) else { continue };
                        let Region { x, y, .. } = quad.region;
                        let inside = UVec2::new(x.into(), y.into()).cmplt(image.size()).all();
                        if inside && !quad.region.is_empty() && quad.tint.a > 0 {
                            self.add(Shape::quad(quad), clip, batch, index);
                        }
                    }
                }
                Geometry::Triangles { image, vertices } if readable(*image).is_some() => {
                    for index in vertices.clone().step_by(3) {
                        let vertices = triangle(list, index);
                        if vertices.iter().all(|vertex| vertex.texel.is_finite()) {
                            self.add(Shape::triangle(vertices), clip, batch, index);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub fn items(&self, band: usize) -> &[Item] {
        &self.0[band]
    }

    #[inline(always)]
    fn add(&mut self, shape: Shape, clip: Region, batch: usize, index: usize) {
        let Some(bounds) = shape.bounds(clip) else { return };
        let item = Item { bounds, batch: batch as u32, index: index as u32 };
        let first = usize::from(bounds.top) / TILE_HEIGHT;
        for band in &mut self.0[first..usize::from(bounds.bottom).div_ceil(TILE_HEIGHT)] {
            band.push(item);
        }
    }
}

/// The items of a band that touch one of its tiles, from front to back.
///
/// They are picked out many at a time, which needs no branch, and lets their quads come into the
/// cache while those in front are drawn.
pub struct InColumn<'a> {
    list: &'a DrawList,
    left: u16,
    /// The items that have not been looked at.
    rest: &'a [Item],
    group: &'a [Item],
    /// The places in `group` of the items that are still to come.
    picked: [u8; 256],
    len: usize,
}

impl<'a> InColumn<'a> {
    /// Those of `items` that touch the tile whose first column is `left`.
    #[inline(always)]
    pub fn new(list: &'a DrawList, items: &'a [Item], left: u16) -> Self {
        Self { list, left, rest: items, group: &[], picked: [0; 256], len: 0 }
    }

    #[inline(never)]
    fn pick(&mut self) {
        (self.rest, self.group) = self.rest.split_at(self.rest.len().saturating_sub(255));
        let (left, right, mut len) = (self.left, self.left + TILE_WIDTH as u16, 0_u8);
        for (place, item) in self.group.iter().enumerate() {
            self.picked[usize::from(len)] = place as u8;
            len += u8::from((item.bounds.right > left) & (item.bounds.left < right));
        }
        self.len = len.into();
        for &place in self.picked[..self.len].iter().rev() {
            // For a triangle this is the wrong address, which does no harm.
            let index = self.group[usize::from(place)].index as usize;
            if let Some(quad) = self.list.quads().get(index) {
                prefetch(quad);
            }
        }
    }
}

impl Iterator for InColumn<'_> {
    type Item = Item;

    #[inline(always)]
    fn next(&mut self) -> Option<Item> {
        while self.len == 0 {
            if self.rest.is_empty() {
                return None;
            }
            self.pick();
        }
        self.len -= 1;
        Some(self.group[usize::from(self.picked[self.len])])
    }
}

impl Item {
    /// Its snapped corners.
    #[inline(always)]
    pub fn shape(self, list: &DrawList) -> Shape {
        let shape = match list.batches()[self.batch as usize].geometry {
            Geometry::Triangles { .. } => Shape::triangle(triangle(list, self.index as usize)),
            _ => Shape::quad(&list.quads()[self.index as usize]),
        };
        shape.snapped()
    }

    /// Its paint in the tile at `origin`, given its [`shape`](Self::shape).
    #[inline(always)]
    pub fn paint<'a>(
        self,
        list: &'a DrawList,
        textures: &'a Cache<Image, Texture>,
        shape: Shape,
        origin: UVec2,
    ) -> Paint<'a> {
        let texture = |id: ImageId| {
            textures.get(&list.images()[id.index()]).expect("a list's images are loaded first")
        };
        let (batch, index) = (&list.batches()[self.batch as usize], self.index as usize);
        if let Geometry::Triangles { image, .. } = batch.geometry {
            Paint::triangle(triangle(list, index), shape, texture(image), &batch.style, origin)
        } else {
            let quad = &list.quads()[index];
            Paint::quad(quad, shape, texture(quad.image), &batch.style, origin)
        }
    }
}

#[inline(always)]
fn triangle(list: &DrawList, first: usize) -> &[Vertex; 3] {
    list.vertices()[first..].first_chunk().expect("vertices come in threes")
}
