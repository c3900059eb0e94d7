//! One frame, as plain data.

use crate::space::Pass3;
use crate::{
    CacheKey, Color, Image, ImageId, Pixels, Quad, Rect, Shading, ShadingId, Style, Vertex,
};
use footlight_describe::Internal;
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A stretch of drawing into one target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// The image that is drawn into, or `None` for the frame itself.
    pub target: Option<ImageId>,
    /// The colour that the target is first filled with, or `None` to keep what is there.
    pub clear: Option<Color>,
    /// The pass's part of [`DrawList::batches`].
    pub batches: Range<usize>,
}

/// Primitives that are drawn in order, in one style.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// How they are drawn.
    pub style: Style,
    /// What is drawn.
    pub geometry: Geometry,
}

/// The primitives of a [`Batch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A part of [`DrawList::quads`]. They may use any mix of images.
    Quads(Range<usize>),
    /// Triangles that share an image.
    Triangles {
        /// The image.
        image: ImageId,
        /// A part of [`DrawList::vertices`], three for each triangle.
        vertices: Range<usize>,
    },
    /// One of [`DrawList::passes3`].
    Pass3(usize),
}

/// Everything that one frame shows, from back to front.
///
/// The list holds its images, so a renderer needs nothing else: it can skip a frame, draw one
/// twice, or lose its device and carry on. A primitive that reads the image which is being drawn
/// into, or whose [`ImageId`] is not in the list, is left out.
///
/// ```
/// # use footlight_draw::*;
/// # use glam::UVec2;
/// let mut list = DrawList::new(UVec2::new(320, 180), Color::BLACK);
/// list.fill(Rect::new(10.0, 10.0, 50.0, 20.0), Color::RED);
/// assert_eq!(list.quads().len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct DrawList {
    size: UVec2,
    images: Vec<Image>,
    image_ids: FxHashMap<usize, ImageId>,
    passes: Vec<Pass>,
    batches: Vec<Batch>,
    /// Those past `quad_count` are staged, or left from an earlier frame.
    quads: Vec<Quad>,
    quad_count: usize,
    vertices: Vec<Vertex>,
    shadings: Vec<Shading>,
    /// Those past `pass3_count` are empty, and kept for their memory.
    passes3: Vec<Pass3>,
    pass3_count: usize,
    targets: Vec<ImageId>,
}

impl DrawList {
    /// An empty frame of `size` pixels, filled with `clear`.
    pub fn new(size: UVec2, clear: Color) -> Self {
        let mut list = Self {
            size,
            images: vec![Image::new(Pixels::new(1, 1, Color::WHITE))],
            image_ids: FxHashMap::default(),
            passes: Vec::new(),
            batches: Vec::new(),
            quads: Vec::new(),
            quad_count: 0,
            vertices: Vec::new(),
            shadings: Vec::new(),
            passes3: Vec::new(),
            pass3_count: 0,
            targets: Vec::new(),
        };
        list.reset(size, clear);
        list
    }

    /// Starts another frame, keeping the memory of this one.
    pub fn reset(&mut self, size: UVec2, clear: Color) {
        self.size = size.min(UVec2::splat(Image::MAX_SIDE));
        self.images.truncate(1);
        self.image_ids.clear();
        self.passes.clear();
        self.batches.clear();
        self.quad_count = 0;
        self.vertices.clear();
        self.shadings.clear();
        self.passes3[..std::mem::take(&mut self.pass3_count)].iter_mut().for_each(Pass3::clear);
        self.targets.clear();
        self.begin_pass(Some(clear));
    }

    /// Adds `image` to the list, if it is not there yet, so that primitives can use it.
    pub fn image(&mut self, image: &Image) -> ImageId {
        *self.image_ids.entry(image.address()).or_insert_with(|| {
            self.images.push(image.clone());
            ImageId(self.images.len() as u32 - 1)
        })
    }

    /// Adds `shading` to the list, so that a [`Style`] can use it.
    pub fn add_shading(&mut self, shading: Shading) -> ShadingId {
        if self.shadings.last() != Some(&shading) {
            self.shadings.push(shading);
        }
        ShadingId(self.shadings.len() as u32 - 1)
    }

    /// The shading that `style` uses, if any.
    pub fn shading(&self, style: &Style) -> Option<&Shading> {
        self.shadings.get(style.shading?.0 as usize)
    }

    /// Draws all that `other` does, with the present target as its frame.
    pub fn append(&mut self, other: &Self) {
        self.append_with(
            Internal,
            other,
            |list, image| list.image(image),
            |list, style, quad, image| {
                let image = list.image(image);
                list.add_quads(style, [Quad { image, ..*quad }]);
            },
        );
    }

    /// As [`append`](Self::append), for a renderer that must change what it is given: `add_quad` adds
    /// each quad with its image, and `add_image` each image that is used in another way.
    #[doc(hidden)]
    pub fn append_with(
        &mut self,
        _: Internal,
        other: &Self,
        mut add_image: impl FnMut(&mut Self, &Image) -> ImageId,
        mut add_quad: impl FnMut(&mut Self, Style, &Quad, &Image),
    ) {
        let image_of = |id: ImageId| other.images.get(id.index());
        for pass in &other.passes {
            match pass.target.and_then(image_of) {
                Some(target) => self.push_target(target, pass.clear),
                None => self.begin_pass(pass.clear),
            }
            for Batch { style, geometry } in &other.batches[pass.batches.clone()] {
                let style = style.shading(other.shading(style).map(|shading| {
                    let extra = image_of(shading.extra)
                        .map_or(ImageId::WHITE, |image| add_image(self, image));
                    self.add_shading(Shading { extra, ..shading.clone() })
                }));
                match geometry {
                    Geometry::Quads(quads) => {
                        for quad in &other.quads[quads.clone()] {
                            image_of(quad.image)
                                .inspect(|image| add_quad(self, style, quad, image));
                        }
                    }
                    Geometry::Triangles { image, vertices } => {
                        let Some(image) = image_of(*image) else { continue };
                        let (image, triangles) = (
                            add_image(self, image),
                            other.vertices[vertices.clone()].as_chunks().0,
                        );
                        self.add_triangles(style, image, triangles.iter().copied());
                    }
                    Geometry::Pass3(index) => {
                        self.add_pass3(style).clone_from(&other.passes3[*index])
                    }
                }
            }
            if pass.target.is_some() {
                self.pop_target();
            }
        }
    }

    /// Draws `rect` in `color`.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.add_quads(Style::default(), [Quad::solid(rect, color)]);
    }

    /// Draws `quads`, in order.
    #[inline]
    pub fn add_quads(&mut self, style: Style, quads: impl IntoIterator<Item = Quad>) {
        let mut count = 0;
        for quad in quads {
            self.stage(Internal, count + 1)[count] = quad;
            count += 1;
        }
        self.add_staged_quads(Internal, style, count);
    }

    /// Room for at least `count` quads that are to be added next. A view that knows where each of its
    /// quads comes in the drawing order can so write them once, in any order. Where nothing was put,
    /// there is some leftover quad.
    #[inline]
    #[doc(hidden)]
    pub fn stage(&mut self, _: Internal, count: usize) -> &mut [Quad] {
        if self.quad_count + count > self.quads.len() {
            self.make_room(count);
        }
        &mut self.quads[self.quad_count..]
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        let filler = Quad::solid(Rect::default(), Color::TRANSPARENT);
        self.quads.resize((self.quad_count + count).next_multiple_of(256), filler);
    }

    /// Draws the first `count` staged quads. The rest stay staged, now counted from 0.
    #[doc(hidden)]
    pub fn add_staged_quads(&mut self, _: Internal, style: Style, count: usize) {
        let quads = self.quad_count..(self.quad_count + count).min(self.quads.len());
        if !quads.is_empty() {
            self.quad_count = quads.end;
            self.add_batch(style, Geometry::Quads(quads));
        }
    }

    /// Draws `triangles` from `image`, in order.
    pub fn add_triangles(
        &mut self,
        style: Style,
        image: ImageId,
        triangles: impl IntoIterator<Item = [Vertex; 3]>,
    ) {
        let start = self.vertices.len();
        self.vertices.extend(triangles.into_iter().flatten());
        if self.vertices.len() > start {
            let vertices = start..self.vertices.len();
            self.add_batch(style, Geometry::Triangles { image, vertices });
        }
    }

    /// Draws a 3D picture, and returns it to be filled in.
    pub fn add_pass3(&mut self, style: Style) -> &mut Pass3 {
        let index = self.pass3_count;
        self.pass3_count += 1;
        self.passes3.resize_with(self.passes3.len().max(self.pass3_count), Pass3::default);
        self.add_batch(style, Geometry::Pass3(index));
        &mut self.passes3[index]
    }

    /// Sends what follows into `target`, until [`pop_target`](Self::pop_target). With a `clear`
    /// colour the target is first filled with it.
    ///
    /// # Panics
    /// If `target` did not come from [`Image::target`].
    pub fn push_target(&mut self, target: &Image, clear: Option<Color>) {
        assert!(target.texels().is_none(), "only an `Image::target` can be drawn into");
        let target = self.image(target);
        self.targets.push(target);
        self.begin_pass(clear);
    }

    /// Goes back to the target that was in use before the last [`push_target`](Self::push_target).
    pub fn pop_target(&mut self) {
        if self.targets.pop().is_some() {
            self.begin_pass(None);
        }
    }

    /// The size of the frame, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The size of what is being drawn into: the frame, or a target.
    pub fn target_size(&self) -> UVec2 {
        self.targets.last().map_or(self.size, |target| self.images[target.index()].size())
    }

    /// The colour that the frame starts as.
    pub fn clear_color(&self) -> Color {
        self.passes[0].clear.unwrap_or(Color::TRANSPARENT)
    }

    /// The images that the frame uses.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// The passes, in order. The first clears the frame itself.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The batches of all the passes.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The quads of all the batches.
    pub fn quads(&self) -> &[Quad] {
        &self.quads[..self.quad_count]
    }

    /// The vertices of all the batches.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The 3D pictures of all the batches.
    pub fn passes3(&self) -> &[Pass3] {
        &self.passes3[..self.pass3_count]
    }

    fn begin_pass(&mut self, clear: Option<Color>) {
        let next = self.batches.len();
        self.passes.push(Pass { target: self.targets.last().copied(), clear, batches: next..next });
    }

    /// Extends the pass's last batch if it can, and otherwise starts another.
    fn add_batch(&mut self, style: Style, geometry: Geometry) {
        use Geometry::{Quads, Triangles};
        let pass = self.passes.last_mut().expect("`reset` begins a pass");
        let last = self.batches[pass.batches.clone()].last_mut().filter(|last| last.style == style);
        match (last.map(|batch| &mut batch.geometry), &geometry) {
            (Some(Quads(run)), Quads(more)) => run.end = more.end,
            (Some(Triangles { image, vertices }), Triangles { image: same, vertices: more })
                if image == same =>
            {
                vertices.end = more.end;
            }
            _ => {
                self.batches.push(Batch { style, geometry });
                pass.batches.end += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Blend, Cache};

    const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

    #[test]
    fn batches_break_on_style_and_target_only() {
        let mut list = DrawList::new(UVec2::ONE, Color::BLACK);
        list.fill(UNIT, Color::RED);
        list.fill(UNIT, Color::BLUE);
        list.push_target(&Image::target(UVec2::ONE), None);
        list.fill(UNIT, Color::RED);
        list.add_quads(Style::default().blend(Blend::Add), [Quad::solid(UNIT, Color::RED)]);
        list.pop_target();
        let passes: Vec<_> = list.passes().iter().map(|pass| pass.batches.clone()).collect();
        assert_eq!(passes, [0..1, 1..3, 3..3]);
        assert_eq!(list.batches()[0].geometry, Geometry::Quads(0..2));
    }

    #[test]
    fn an_image_leaves_a_cache_with_its_last_user() {
        let mut list = DrawList::new(UVec2::ONE, Color::BLACK);
        let mut cache = Cache::default();
        let image = Image::new(Pixels::new(2, 2, Color::RED));
        assert_eq!(list.image(&image), list.image(&image.clone()));
        cache.insert(&image, "kept");
        drop(image);
        assert_eq!(cache.take_unused().count(), 0);
        list.reset(UVec2::ONE, Color::BLACK);
        assert_eq!(cache.take_unused().collect::<Vec<_>>(), ["kept"]);
    }
}
