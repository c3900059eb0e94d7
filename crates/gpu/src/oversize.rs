//! Draws images that are larger than the GPU's limit, in pieces.

use footlight_describe::Internal;
use footlight_draw::{Cache, Color, DrawList, Image, Quad, Region};
use glam::{UVec2, Vec2};

/// The side of a piece. Every GPU can hold this.
const SIDE: u32 = 2048;

#[derive(Default)]
pub(crate) struct Splitter {
    /// Row by row. Each is cut out when it is first drawn.
    pieces: Cache<Image, Vec<Option<Image>>>,
    list: Option<DrawList>,
}

impl Splitter {
    /// `list`, or a copy whose quads use no image with a side over `limit`.
    pub fn split<'a>(&'a mut self, list: &'a DrawList, limit: u32) -> &'a DrawList {
        let too_large =
            |image: &Image| image.size().max_element() > limit && image.texels().is_some();
        if !list.images().iter().any(too_large) {
            self.list = None;
            self.pieces.take_unused().for_each(drop);
            return list;
        }
        let copy = self.list.get_or_insert_with(|| DrawList::new(UVec2::ZERO, Color::BLACK));
        copy.reset(list.size(), list.clear_color());
        self.pieces.take_unused().for_each(drop);
        copy.append_with(Internal, list, DrawList::image, |copy, style, quad, image| {
            if !too_large(image) {
                let image = copy.image(image);
                return copy.add_quads(style, [Quad { image, ..*quad }]);
            }
            let (grid, view) =
                ((image.size() + (SIDE - 1)) / SIDE, Region::whole(copy.target_size()).into());
            if self.pieces.get(image).is_none() {
                self.pieces.insert(image, vec![None; grid.element_product() as usize]);
            }
            let drawn = quad.region.intersection(Region::whole(image.size()));
            for (index, piece) in (0..).zip(self.pieces.get_mut(image).into_iter().flatten()) {
                let cell = Region::cell(index % grid.x, index / grid.x, SIDE, SIDE);
                let Some(part) =
                    part_of(quad, drawn, cell).filter(|part| part.bounds().overlaps(view))
                else {
                    continue;
                };
                *piece = piece.take().or_else(|| image.part(cell));
                let part = piece.as_ref().map(|piece| Quad { image: copy.image(piece), ..part });
                copy.add_quads(style, part);
            }
        });
        copy
    }
}

/// The part of `quad`, which shows `drawn`, that comes from `cell`, with its region counted from there.
fn part_of(quad: &Quad, drawn: Region, cell: Region) -> Option<Quad> {
    let shared = Some(drawn.intersection(cell)).filter(|shared| !shared.is_empty())?;
    let size = drawn.size().as_vec2();
    let start = Vec2::new((shared.x - drawn.x).into(), (shared.y - drawn.y).into()) / size;
    let share = shared.size().as_vec2() / size;
    Some(Quad {
        origin: quad.origin + quad.x_axis * start.x + quad.y_axis * start.y,
        x_axis: quad.x_axis * share.x,
        y_axis: quad.y_axis * share.y,
        region: Region { x: shared.x - cell.x, y: shared.y - cell.y, ..shared },
        ..*quad
    })
}
