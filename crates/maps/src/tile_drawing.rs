//! Turns the tiles that are in view into quads.

use super::TileMap;
use super::sheets::{Look, is_hexagonal, oriented, placement};
use footlight_2d::Drawable;
use footlight_2d::Pen;
use footlight_2d::Placed;
use footlight_2d::tiling::{quad, seamless, seen};
use footlight_draw::{Color, Filter, ImageId, Rect, Region};
use footlight_formats::tiled::{Orientation, Tile};
use footlight_scene::WorldTransform;
use glam::{BVec2, UVec2, Vec2};
use std::cell::Cell;

thread_local! {
    /// Room to sort tiles in, kept from frame to frame.
    static SORTED: Cell<Vec<(Vec2, Tile)>> = const { Cell::new(Vec::new()) };
}

impl Drawable for TileMap {
    const ORDER: i32 = -10;

    fn systems(systems: &mut footlight_core::Systems) {
        systems.add(crate::update_maps);
    }

    fn draw(&self, pen: &mut Pen<'_>, world: &WorldTransform) {
        let placed = pen.projection.place(world, self.filter == Filter::Nearest);
        let Some(seen) = seen(pen, placed) else { return };
        let (layout, size) = (&self.layout, self.layout.cell_size);
        // Where the bottom left corner of a cell's box can be, if its tile is to show.
        let feet = Rect { min: seen.min - self.reach.max, max: seen.max - self.reach.min };
        let is_wanted = |cell, tile| {
            let Rect { min, max } = layout.cell_rect(cell);
            let foot = Vec2::new(min.x, max.y);
            (feet.contains(foot) && !self.loose.stand_for(cell, tile)).then_some(foot)
        };
        let (first, last) = layout
            .cells_in(Rect { min: feet.min - size.with_x(0.0), max: feet.max + size.with_y(0.0) });

        // The editor draws from the top of the screen down. Mostly, going by rows looks the same.
        let needs_sorting = match layout.orientation {
            Orientation::Isometric { .. } => self.reach.size().x > size.x,
            Orientation::Staggered { columns, .. } | Orientation::Hexagonal { columns, .. } => {
                columns
            }
            _ => false,
        };
        let mut sorted = SORTED.take();
        self.tiles.for_each(first, last, layout.order, |cell, tile| match is_wanted(cell, tile) {
            Some(foot) if needs_sorting => sorted.push((foot, tile)),
            Some(foot) => {
                let cut = self.cut.as_ref().filter(|cut| cell.as_uvec2().cmplt(cut.cells).all());
                self.draw_tile(pen, &placed, foot, tile, self.tint, cut.map(|cut| &cut.area));
            }
            None => {}
        });
        sorted.sort_unstable_by(|(a, _), (b, _)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        for (foot, tile) in sorted.drain(..) {
            self.draw_tile(pen, &placed, foot, tile, self.tint, None);
        }
        SORTED.set(sorted);

        let down = size.with_x(0.0);
        self.loose.for_each(
            Rect { min: feet.min - down, max: feet.max - down },
            &self.tiles,
            |it| {
                let tint = self.tint.tinted(Color::WHITE.with_alpha(it.opacity));
                let cut = self.cut.as_ref().map(|cut| &cut.area);
                self.draw_tile(pen, &placed, it.corner + down, it.tile, tint, cut);
            },
        );
    }
}

impl TileMap {
    #[inline]
    fn draw_tile(
        &self,
        pen: &mut Pen<'_>,
        placed: &Placed,
        foot: Vec2,
        tile: Tile,
        tint: Color,
        cut: Option<&Rect>,
    ) {
        let Some((sheet, own)) = self.sheets.find(tile) else { return };
        let index = match self.sheets.animated {
            true => sheet.frame(own, super::milliseconds(pen.time.screen_tick, pen.time)),
            false => own,
        };
        let look = sheet.look(index, |image| match pen.images.get(image, pen.list) {
            listed if listed.broken => UVec2::splat(1 << 24),
            listed => listed.extent.size(),
        });
        let natural = sheet.size_of(index);
        let size = if index == own { natural } else { sheet.size_showing(own, index) };
        let mut area = sheet.area(tile, size, &self.layout);
        let (image, mut region, tint) = match look {
            None => return,
            Some(Look::Solid(color)) => {
                (ImageId::WHITE, Region::new(0, 0, 1, 1), color.tinted(tint))
            }
            Some(Look::Part(image, region)) => {
                let listed = pen.images.get(image, pen.list);
                // A tile that its image's edge cuts short.
                let missing = natural - region.size().as_vec2();
                if missing != Vec2::ZERO {
                    let flips = Vec2::new(tile.flip_x().into(), tile.flip_y().into());
                    area = Rect {
                        min: area.min + missing * flips,
                        max: area.max - missing * (1.0 - flips),
                    };
                }
                (listed.id, if listed.broken { listed.extent } else { region }, tint)
            }
        };
        let mut area = Rect { min: area.min + foot, max: area.max + foot };
        if let Some(&cut) = cut
            && (area.min.cmplt(cut.min) | area.max.cmpgt(cut.max)).any()
        {
            let Some(part) = part_within(cut, area, region, tile) else { return };
            (area, region) = part;
        }
        let place = if is_hexagonal(&self.layout) && tile.sixths() != 0 {
            placed.to_affine() * placement(area, tile, &self.layout)
        } else {
            oriented(seamless(placed, area), tile, &self.layout)
        };
        pen.ink.push(pen.list, quad(place, image, region, tint), self.filter, self.blend);
    }
}

/// What is left inside `cut` of a `tile` that shows `region` over `area`, to the nearest texel.
#[cold]
fn part_within(cut: Rect, area: Rect, region: Region, tile: Tile) -> Option<(Rect, Region)> {
    let kept = Rect { min: area.min.max(cut.min), max: area.max.min(cut.max) };
    if !kept.min.cmplt(kept.max).all() {
        return None;
    }
    // As fractions of the tile, first as it is drawn and then as it is stored.
    let [from, to] = [kept.min, kept.max].map(|point| (point - area.min) / area.size());
    let flips = BVec2::new(tile.flip_x(), tile.flip_y());
    let ends = [Vec2::select(flips, 1.0 - to, from), Vec2::select(flips, 1.0 - from, to)];
    let ends = ends.map(|end| if tile.flip_diagonal() { Vec2::new(end.y, end.x) } else { end });
    let [from, to] = ends.map(|end| (end * region.size().as_vec2() + 0.5).as_uvec2());
    let from = from.min(region.size().saturating_sub(UVec2::ONE));
    let size = to.saturating_sub(from).max(UVec2::ONE);
    let (x, y) = (u32::from(region.x) + from.x, u32::from(region.y) + from.y);
    Some((kept, Region::new(x, y, size.x, size.y)))
}
